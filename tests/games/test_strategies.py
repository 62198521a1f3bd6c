from math import sqrt
from statistics import fmean, variance

import pytest

import rulekit
from rulekit.compiler.layout import OUTCOMES
from tests.games.playing import results

GAMES = 4000


def assert_pays_more(better, worse):
    ours, theirs = better["payoff 0"], worse["payoff 0"]
    error = sqrt((variance(ours) + variance(theirs)) / len(ours))
    assert fmean(ours) - fmean(theirs) > 3 * error


@pytest.mark.parametrize(
    ("name", "variants", "strategy"),
    [
        ("kleine-monster", [], "searcher"),
        ("kleine-monster", ["tranquil"], "searcher"),
        ("kleine-monster", ["name-a-colour"], "searcher"),
        ("kids-of-catan", [], "eager"),
        ("kids-of-catan", ["kind-robber", "quick-start"], "planner"),
        ("pairs", [], "rememberer"),
        ("slapjack", [], "watchful"),
        ("go-fish", [], "listener"),
        ("crazy-eights", ["skip", "reverse", "draw-two"], "thrifty"),
        ("yacht", [], "collector"),
        ("ludo", [], "runner"),
    ],
)
def test_games_end_by_themselves_and_the_strategy_beats_random_play(name, variants, strategy):
    game = rulekit.load(name, players=4, variants=variants)
    at_random = results(game, [None] * 4, GAMES)
    assert set(at_random["outcome"]) == {OUTCOMES.index("won")}
    assert_pays_more(results(game, [strategy, None, None, None], GAMES), at_random)


def test_a_careful_team_beats_a_random_one_and_hints_help_it():
    game = rulekit.load("last-ferry", players=3)
    careful = results(game, ["careful"] * 3, GAMES)
    assert set(careful["winners"]) == {0b000, 0b111}
    assert_pays_more(careful, results(game, [None] * 3, GAMES))
    silent = game.with_settings(options={"hints": 0})
    assert_pays_more(careful, results(silent, ["careful"] * 3, GAMES))
