"""Plays one game, with checks after each move."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from rulekit.arguments import explains_arguments
from rulekit.engine.game import Game, Match
from rulekit.engine.worlds import World
from rulekit.errors import DeadEnd, RuleError
from rulekit.testing import checks, echoes, leaks, twin_steps
from rulekit.testing.checks import Check, Moment
from rulekit.testing.faults import Breach, Fault, Setting
from rulekit.testing.plans import LONGEST, Mover, following

QUICK: tuple[Check, ...] = (checks.invariants_hold, checks.results_are_as_declared)
SECRECY: tuple[Check, ...] = (
    leaks.choices_keep_secrets,
    echoes.nothing_repeats_a_secret,
    leaks.views_keep_secrets,
    twin_steps.steps_keep_secrets,
    twin_steps.passes_leave_no_trace,
)
ALL: tuple[Check, ...] = (
    *QUICK,
    checks.pieces_are_conserved,
    checks.strategies_can_choose,
    *SECRECY,
)
_CLOSE_LOOKS = 12
"""About so many of a game's first moves get every check, and later ones ever more seldom."""


@dataclass(frozen=True)
class Trial:
    match: Match | None
    fault: Fault | None = None
    check: Check | None = None
    """The one that found the fault, unless a move itself went wrong."""


def spot_checks(seed: int) -> Callable[[Match], Sequence[Check]]:
    luck = Random(seed)

    def due(match: Match) -> Sequence[Check]:
        is_close = luck.random() * (match.decisions + _CLOSE_LOOKS) < _CLOSE_LOOKS / 3
        return ALL if is_close or match.over or not match.decisions else QUICK

    return due


def run_trial(
    game: Game,
    seed: int,
    mover: Mover,
    due: Callable[[Match], Sequence[Check]],
    most: int = LONGEST,
) -> Trial:
    match, move, check, before = None, None, None, World.of(game, None)
    try:
        match = game.start(seed)
        while True:
            moment, move = Moment(match, before, move), None
            for check in due(match):
                if breach := check(moment):
                    return Trial(match, Fault(breach, Setting.of(game), seed, match), check)
            # A fault in choosing a move can only be a strategy's.
            check = checks.strategies_can_choose
            if match.over or match.decisions >= most or (move := mover(match)) is None:
                return Trial(match)
            before, check = World.of(game, match), None
            match.play(move[0], move[1].id)
    except RuleError as error:
        breach = Breach(
            "dead end" if isinstance(error, DeadEnd) else "rule error", error.diagnostic
        )
        return Trial(match, Fault(breach, Setting.of(game), seed, match, move), check)


@explains_arguments()
def fault_in(match: Match) -> Fault | None:
    """The first fault in a match, which is played again with every check at every move."""
    script = match.history
    return run_trial(match.game, match.seed, following(script), lambda _: ALL, len(script)).fault
