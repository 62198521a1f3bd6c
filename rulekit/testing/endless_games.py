"""Tells a game that can't end from one that is only long."""

from rulekit.diagnostics import Diagnostic
from rulekit.engine.game import Game, Match
from rulekit.engine.playouts import OUTCOMES, PlayoutError, Playouts, Policy
from rulekit.testing.faults import Breach, Fault, Setting

_TRIES = (100,) * 100 + (1_000,) * 10 + (10_000,) * 2
"""How many moves each may take. An end may be near but unlikely, or sure but far off."""
_SLIPS = 0.05


def is_cut_short(match: Match) -> bool:
    """`max_turns` is a rule of the game, but `max_decisions` only stops a game that won't end."""
    limit = match.game.rules.max_decisions
    return match.outcome == "truncated" and match.decisions >= limit


def fault_of(match: Match) -> Fault | None:
    """If no end is found from where a match stands: the first point of which that is so."""
    if match.over and not is_cut_short(match):
        return None
    moves = len(match.history) - match.over
    if _can_end(match.rewound(moves)):
        return None
    free, step = -1, 1
    while moves - free > 1:
        # The trap is most often near the start, and rewinding to there is cheap.
        middle = min(free + step, (free + moves) // 2)
        if _can_end(match.rewound(middle)):
            free, step = middle, step * 2
        else:
            moves = middle
    return Fault(_breach(match.game), Setting.of(match.game), match.seed, match.rewound(moves))


def _can_end(match: Match) -> bool:
    game, limit = match.game, match.game.rules.max_decisions
    for strategy in (None, *game.strategies):
        playouts = Playouts(game, [Policy(strategy, slips=_SLIPS)] * game.players, "python")
        for seed, length in enumerate(_TRIES):
            try:
                row = playouts.run_from(match, seed, 1, most_moves=length)
            except PlayoutError:
                # It is a fault of another kind, which is for the checks of each move to find.
                return True
            result = dict(zip(playouts.columns, row, strict=True))
            if OUTCOMES[result["outcome"]] != "truncated" or result["decisions"] < limit:
                return True
    return False


def _breach(game: Game) -> Breach:
    rules = game.assembly.root.section("rules")
    play = next(key for key, _ in rules if key.text.strip("() ") == "play")
    tries = len(_TRIES) * (len(game.strategies) + 1)
    longest = min(max(_TRIES), game.rules.max_decisions)
    message = (
        f"from here the game doesn't end: {tries} tries of up to {longest:,} moves all went on"
    )
    hint = "add a rule that ends it, or set `max_turns` if it may really go on for ever"
    return Breach("endless", Diagnostic(play.span, message, hint))
