"""The classic games reproduce figures that were computed with OpenSpiel."""

from fractions import Fraction
from pathlib import Path

import pytest

import rulekit
from rulekit.analysis.exact.explorer import explore
from tests.classics import figures

WITHOUT_SUITS = Path(__file__).with_name("without-suits.yaml")


def explored(name, options=None, variants=(), **how):
    game = rulekit.load(name, options=options, variants=variants)
    found = explore(game, seconds=None, **how)
    assert found.stopped == ("depth" if "depth" in how else None)
    return found


def test_tic_tac_toe_has_its_known_games_positions_and_odds():
    found = explored("tic-tac-toe")
    assert (found.games, found.positions) == (255_168, 5_478)
    assert sum(found.information_sets) == 294_778
    assert [(ending.winners, ending.games, ending.odds) for ending in found.endings] == [
        ((0,), 131_184, Fraction(737, 1260)),
        ((1,), 77_904, Fraction(121, 420)),
        ((), 46_080, Fraction(8, 63)),
    ]


@pytest.mark.parametrize(
    ("name", "depth"), [("connect-four", 7), ("othello", 6), ("breakthrough", 3), ("kalah", 6)]
)
def test_move_sequences_have_their_known_counts(name, depth):
    """`python -m benchmarks.classics` goes on to the last depth."""
    found = explored(name, depth=depth)
    assert tuple(level.sequences for level in found.levels[1:]) == figures.COUNTS[name][:depth]


@pytest.mark.parametrize(
    ("name", "variants", "histories", "information_sets", "payoff"),
    [
        ("kuhn-poker", [], 30, 6, Fraction(1, 8)),
        ("leduc-poker", [], 5_520, 468, Fraction(-5, 64)),
        ("leduc-poker", [WITHOUT_SUITS], 1_116, 144, Fraction(-5, 64)),
        ("liars-dice", [], 147_420, 12_288, Fraction(-7, 216)),
    ],
)
def test_games_with_secrets_have_their_known_size_and_random_value(
    name, variants, histories, information_sets, payoff
):
    found = explored(name, variants=variants)
    assert found.games == histories
    assert found.information_sets == (information_sets, information_sets)
    assert found.payoffs == (payoff, -payoff)


def test_kuhn_poker_is_worth_minus_an_eighteenth():
    assert figures.equilibrium(rulekit.load("kuhn-poker")) == pytest.approx(-1 / 18, abs=1e-9)


@pytest.mark.parametrize("variants", [[], [WITHOUT_SUITS]])
def test_leduc_poker_has_its_known_equilibrium(variants):
    assert round(figures.equilibrium(rulekit.load("leduc-poker", variants=variants)), 4) == -0.0856


def test_goofspiel_with_four_cards_has_its_known_odds():
    found = explored("goofspiel", {"cards": 4}, information_sets=False)
    assert (found.wins, found.draws) == ((Fraction(29, 72),) * 2, Fraction(7, 36))


def test_random_pig_has_its_known_odds_and_length():
    first_wins, decisions = figures.random_pig(100)
    assert (round(first_wins, 6), round(decisions, 3)) == (0.512658, 120.902)


@pytest.mark.parametrize(("target", "kind"), [(8, Fraction), (18, float)])
def test_exploring_all_of_a_short_pig_agrees_with_following_one_player(target, kind):
    found = explored("pig", {"target": target})
    assert isinstance(found.decisions, kind)
    assert (found.wins[0], found.decisions) == pytest.approx(figures.random_pig(target), rel=1e-9)


def test_sampled_pig_agrees_with_the_exact_figures():
    first_wins, decisions = figures.sampled_pig(50_000)
    assert figures.agrees(first_wins, 0.512658)
    assert figures.agrees(decisions, 120.902)


def test_a_random_hand_of_hearts_has_its_known_points_and_moons():
    points, moons = figures.random_hearts(50_000)
    assert figures.agrees(points, 6.637, figures.HEARTS_ERROR)
    assert figures.agrees(moons, 0.01055, figures.HEARTS_ERROR / 13)
