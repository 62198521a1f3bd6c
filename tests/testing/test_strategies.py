from hypothesis import find, given, settings

import rulekit
from rulekit.testing import games, matches
from tests.testing.seeded import SOUND

GAME = rulekit.loads(SOUND)
QUICK = settings(max_examples=20, derandomize=True, deadline=None, database=None)


@QUICK
@given(matches(GAME, over=True))
def test_matches_can_be_drawn_at_their_end(match):
    assert match.outcome == "won"


@QUICK
@given(matches(games(GAME), over=False))
def test_matches_can_be_drawn_at_a_decision(match):
    assert match.legal(match.to_move[0])


def test_games_vary_the_players_and_the_options():
    found = find(games(GAME), lambda game: game.options["goal"] == 40, settings=QUICK)
    assert found.options["goal"] == 40
    assert find(games(GAME), lambda game: game.players > 3, settings=QUICK).players == 4


def test_a_match_shrinks_toward_few_moves():
    def has_spent(match):
        return any(move.action == "spend" for _, move in match.history)

    match = find(matches(GAME), has_spent, settings=QUICK)
    assert [move.action for _, move in match.history].index("spend") == len(match.history) - 1
