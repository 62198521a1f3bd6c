"""The rulebook games against separate models of the same rulings, of 200,000 games each."""

from functools import cache
from statistics import fmean, pstdev

import pytest

import rulekit
from tests.games.playing import results
from tests.tolerances import near_mean, near_rate

GAMES = 200_000


@cache
def played(name, variant=None, strategy=None):
    game = rulekit.load(name, players=4, variants=[variant] if variant else [])
    return results(game, [strategy] * 4, GAMES)


def close_to_rate(reference, games):
    return near_rate(reference, games, GAMES, 0.001)


def spread_of_deviation(values):
    """What stands to the error of a standard deviation as the deviation does to that of a mean."""
    mean = fmean(values)
    return pstdev([(value - mean) ** 2 for value in values]) / (2 * pstdev(values))


@pytest.mark.parametrize(
    ("table", "mean", "deviation"),
    [
        (("kids-of-catan", None, "eager"), 25.44, 5.7),
        (("kleine-monster", None), 85.16, 35.2),
        (("kleine-monster", "tranquil"), 17.79, 6.0),
        (("kleine-monster", "name-a-colour"), 37.36, 12.4),
    ],
)
def test_a_game_lasts_as_long_as_the_reference(table, mean, deviation):
    turns = played(*table)["turns"]
    assert fmean(turns) == near_mean(mean, deviation, len(turns), GAMES, 0.01)
    assert pstdev(turns) == near_mean(deviation, spread_of_deviation(turns), len(turns), GAMES, 0.1)


@pytest.mark.parametrize(
    ("variant", "rates"),
    [
        (None, [0.25, 0.25, 0.25, 0.25]),
        ("tranquil", [0.265, 0.254, 0.245, 0.236]),
        ("name-a-colour", [0.275, 0.258, 0.241, 0.227]),
    ],
)
def test_each_seat_wins_kleine_monster_as_often_as_the_reference(variant, rates):
    winners = played("kleine-monster", variant)["winners"]
    measured = [winners.count(1 << seat) / len(winners) for seat in range(4)]
    assert measured == [close_to_rate(rate, len(winners)) for rate in rates]
    # The test can tell the edge of the first seat from none.
    assert (close_to_rate(rates[0], len(winners)) == 0.25) == (variant is None)


def test_city_hall_is_shared_as_often_as_the_reference():
    winners = played("kids-of-catan", None, "eager")["winners"]
    assert fmean(mask.bit_count() > 1 for mask in winners) == close_to_rate(0.095, len(winners))
