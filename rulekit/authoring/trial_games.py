"""A few random games, which show the faults that only play can show."""

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from rulekit.authoring.english import for_players
from rulekit.diagnostics import Diagnostic
from rulekit.engine.game import Game, Match
from rulekit.engine.trace import with_values
from rulekit.errors import RuleError
from rulekit.source.names import bare_name

GAMES = 5
DECISIONS = 10_000
"""For all of them together, so that a long game doesn't keep its author waiting."""
SECONDS = 5
"""Of the processor, for all the trial games of one check."""
_CHANGES_NAMED = 3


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
        games, match, move = games + 1, None, None
        try:
            match = game.start(seed + games)
            while not (broken := match.broken_invariants()) and not match.over and left > 0:
                if time.process_time() > deadline:
                    return Trial(games - 1, (_out_of_time(game, match),))
                seat = luck.choice(match.to_move)
                move = seat, game.move(luck.choice(match.legal_ids(seat)))
                match.play(seat, move[1].id)
                left, move = left - 1, None
        except RuleError as error:
            fault = with_values(error.diagnostic, game, match or seed + games, move)
            return Trial(games, (_dated(fault, game, match),))
        if broken:
            return Trial(games, tuple(_dated(_broken(match, name), game, match) for name in broken))
        has_ended |= match.over and (match.outcome != "truncated" or _sets_a_limit(game))
    return Trial(games, () if has_ended else (_endless(game, DECISIONS - left),))


def _sets_a_limit(game: Game) -> bool:
    return any(map(game.assembly.root.get, ("max_turns", "max_decisions")))


def _dated(fault: Diagnostic, game: Game, match: Match | None) -> Diagnostic:
    when = "in a trial game" if match and match.decisions else "at the start of a trial game"
    if len(game.player_range) > 1:
        when += f" for {for_players([game.players])}"
    hint = "; ".join(filter(None, (_changes_to_look_at(fault, game), fault.hint)))
    return replace(fault, message=f"{when}, {fault.message}", hint=hint or None)


def _changes_to_look_at(fault: Diagnostic, game: Game) -> str | None:
    """A variant's author can't mend a line of the game's own file, and seldom needs to."""
    changes = game.assembly.changes
    if not changes or fault.span.file != game.assembly.root.span.file:
        return None
    places = [f"`{'.'.join(change.path[:2])}` at {change.span}" for change in changes]
    more = " and elsewhere" * (len(places) > _CHANGES_NAMED)
    named = ", ".join(places[:_CHANGES_NAMED]) + more
    return f"this line is the game's own, so look first at the change to {named}"


def _broken(match: Match, invariant: str) -> Diagnostic:
    game = match.game
    key, test = game.assembly.root.section("invariants").entry(invariant)
    hint = "mend the rule that breaks it"
    if game.variants:
        if keeper := _rule_about(test.span.text, game):
            hint = f"`{keeper}` is about the same things, so your lines may need to run it"
        hint += f"; only if this is no longer to be true, `remove` `invariants.{invariant}`"
    fault = Diagnostic(key.span, "this invariant does not hold", hint)
    return with_values(fault, game, match, where=game.rules.invariants[invariant].span)


def _rule_about(test: str, game: Game) -> str | None:
    """The one small rule that names all the zones, vars and defines that an invariant does."""
    root = game.assembly.root
    names = {
        bare_name(k.text) for part in ("zones", "vars", "define") for k, _ in root.section(part)
    }
    read = names.intersection(re.findall(r"\w+", test))
    rules = [
        key.text
        for key, lines in root.section("rules")
        if key.text not in ("setup", "play")
        and key.span.file == lines.span.file == root.span.file
        and read.issubset(re.findall(r"\w+", lines.span.text))
    ]
    return rules[0] if len(rules) == 1 and len(read) > 1 else None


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
