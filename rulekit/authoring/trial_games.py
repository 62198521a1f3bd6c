"""A few random games, which show the faults that only play can show."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from rulekit.authoring.english import for_players
from rulekit.diagnostics import Diagnostic
from rulekit.engine.game import Game, Match
from rulekit.errors import RuleError

GAMES = 5
DECISIONS = 10_000
"""For all of them together, so that a long game doesn't keep its author waiting."""
SECONDS = 5
"""Of the processor, for all the trial games of one check."""


@dataclass(frozen=True)
class Trial:
    games: int
    diagnostics: tuple[Diagnostic, ...] = ()
    seconds: float = 0.0


def try_out(game: Game, seed: int = 0, earlier: Sequence[Trial] = ()) -> Trial:
    """It has the time that the earlier trials have left."""
    began = time.process_time()
    trial = _played(game, seed, began + SECONDS - sum(each.seconds for each in earlier))
    return replace(trial, seconds=time.process_time() - began)


def _played(game: Game, seed: int, deadline: float) -> Trial:
    """Stops at the first fault. It plays matches, since a bare state skips what `say` reads."""
    luck, left, games, has_ended = Random(seed), DECISIONS, 0, False
    while games < GAMES and left > 0:
        games, match = games + 1, None
        try:
            match = game.start(seed + games)
            while not (broken := match.broken_invariants()) and not match.over and left > 0:
                if time.process_time() > deadline:
                    return Trial(games - 1, (_out_of_time(game, match),))
                seat = luck.choice(match.to_move)
                match.play(seat, luck.choice(match.legal_ids(seat)))
                left -= 1
        except RuleError as error:
            return Trial(games, (_dated(error.diagnostic, game, match),))
        if broken:
            return Trial(games, tuple(_dated(_broken(game, name), game, match) for name in broken))
        has_ended |= match.over and (match.outcome != "truncated" or _sets_a_limit(game))
    return Trial(games, () if has_ended else (_endless(game, DECISIONS - left),))


def _sets_a_limit(game: Game) -> bool:
    return any(map(game.assembly.root.get, ("max_turns", "max_decisions")))


def _dated(fault: Diagnostic, game: Game, match: Match | None) -> Diagnostic:
    when = "in a trial game" if match and match.decisions else "at the start of a trial game"
    if len(game.player_range) > 1:
        when += f" for {for_players([game.players])}"
    return replace(fault, message=f"{when}, {fault.message}")


def _broken(game: Game, invariant: str) -> Diagnostic:
    key, _ = game.assembly.root.section("invariants").entry(invariant)
    hint = "mend the rule that breaks it"
    if game.variants:
        hint += f"; if a variant means to, it can `remove` `invariants.{invariant}`"
    return Diagnostic(key.span, "this invariant does not hold", hint)


def _out_of_time(game: Game, match: Match) -> Diagnostic:
    key, _ = game.assembly.root.entry("rules")
    message = (
        f"the trial games were stopped after {SECONDS} seconds,"
        f" at move {match.decisions + 1:,} of one for {for_players([game.players])}"
    )
    hint = "look for a loop that does much at every move; `rulekit test` tries for longer"
    return Diagnostic(key.span, message, hint, "warning")


def _endless(game: Game, decisions: int) -> Diagnostic:
    key, _ = game.assembly.root.entry("rules")
    message = f"a trial game had not ended after {decisions:,} random moves"
    return Diagnostic(key.span, message, "can it reach a `win` or an `end`?", "warning")
