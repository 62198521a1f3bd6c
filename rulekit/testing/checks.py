"""What must hold of every position, whatever the game."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from rulekit.diagnostics import Diagnostic, Span
from rulekit.engine.game import Match
from rulekit.engine.labels import player_name
from rulekit.engine.moves import Move
from rulekit.engine.worlds import World
from rulekit.testing.faults import Breach

OUR_BUG = "no rule can do this, so it is a bug in rulekit: please report it with this game"


@dataclass(frozen=True)
class Moment:
    """A match just after a move, or after its opening."""

    match: Match
    before: World
    move: tuple[int, Move] | None

    @property
    def world(self) -> World:
        return World.of(self.match.game, self.match)

    def luck(self) -> Random:
        """The same at the same point of the same game, so that a fault can be found again."""
        return Random(f"{self.match.seed} {self.match.decisions}")


Check = Callable[[Moment], Breach | None]
"""It may also raise RuleError."""


def invariants_hold(moment: Moment) -> Breach | None:
    for name in moment.match.broken_invariants():
        span = moment.match.game.rules.invariants[name].span
        return Breach("invariant", Diagnostic(span, f"the invariant `{name}` does not hold"))
    return None


def results_are_as_declared(moment: Moment) -> Breach | None:
    match = moment.match
    if not match.over:
        return None
    match.metrics()
    payoff, total = match.game.rules.payoff, sum(match.payoffs)
    for seat, value in enumerate(match.payoffs):
        if not payoff.lo <= value <= payoff.hi:
            message = f"{player_name(seat)} gets {value}, which is not in {payoff.lo}..{payoff.hi}"
            hint = "widen the `range`, or mend the `value`"
            if match.game.variants:
                hint += "; a variant can give its own: `payoff: {range: [LEAST, GREATEST]}`"
            return Breach("payoff", Diagnostic(_payoff_span(match, "range"), message, hint))
    if payoff.sum is not None and total != payoff.sum:
        added = ", ".join(map(str, match.payoffs))
        message = f"the payoffs ({added}) add up to {total}, not to {payoff.sum}"
        hint = "mend the `value`, or leave `sum` out if it varies"
        return Breach("payoff", Diagnostic(_payoff_span(match, "sum"), message, hint))
    return None


def _payoff_span(match: Match, key: str) -> Span:
    section = match.game.assembly.root.section("payoff")
    return (section.get(key) or section).span


def pieces_are_conserved(moment: Moment) -> Breach | None:
    """Each piece lies in just one place: the one that it is thought to be in, and that holds it."""
    box = moment.match.game.box
    for piece, (places, place) in enumerate(moment.world.whereabouts()):
        kind = box.kind_of[piece]
        if places != [place] or kind.index not in box.places[place].zone.holds:
            lying = " and in ".join(f"`{box.place_names[at]}`" for at in places) or "no place"
            message = f"`{box.piece_names[piece]}` lies in {lying}, which can't be right"
            return Breach("pieces", Diagnostic(box.spans[kind.name], message, OUR_BUG))
    return None


def strategies_can_choose(moment: Moment) -> None:
    match = moment.match
    for seat in match.to_move:
        for strategy in match.game.strategies:
            match.preferred(seat, strategy)
