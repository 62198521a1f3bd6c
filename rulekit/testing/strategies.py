"""Hypothesis strategies for games and matches."""

from collections.abc import Collection

from hypothesis import assume
from hypothesis import strategies as st

from rulekit.arguments import explains_arguments
from rulekit.engine.game import Game, Match
from rulekit.testing.plans import LONGEST, Plan
from rulekit.testing.settings import game_at, settings_of

_PREFIX = 12


@explains_arguments()
def games(game: Game, keep: Collection[str] = ()) -> st.SearchStrategy[Game]:
    """The same rules across player counts and options, but for those named in `keep`."""
    return st.sampled_from(settings_of(game, keep)).map(lambda setting: game_at(game, setting))


def plans(game: Game) -> st.SearchStrategy[Plan]:
    # Hypothesis favours a few integers, which would play the same games again and again.
    seeds = st.binary(min_size=4, max_size=4).map(int.from_bytes)
    prefixes = st.lists(st.integers(0, 255), max_size=_PREFIX).map(tuple)
    return st.builds(Plan, seeds, prefixes, st.sampled_from([None, *game.strategies]))


@st.composite
def matches(
    draw: st.DrawFn, game: Game | st.SearchStrategy[Game], over: bool | None = None
) -> Match:
    """Matches at any point. With `over` true they have ended, and with false they have not.

    They shrink toward fewer moves, unless they must be over.
    """
    chosen = game if isinstance(game, Game) else draw(game)
    plan = draw(plans(chosen))
    match, mover = chosen.start(plan.seed), plan.mover()
    while not match.over and (over or match.decisions < LONGEST) and (move := mover(match)):
        match.play(*move)
    if over:
        return match
    last = len(match.history) - (over is False and match.over)
    assume(last >= 0)
    return match.rewound(draw(st.integers(0, last)))
