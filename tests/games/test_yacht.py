from collections import Counter
from itertools import combinations_with_replacement

import rulekit
from rulekit.engine.game import Match

NUMBERS = ["ones", "twos", "threes", "fours", "fives", "sixes"]


def points(dice):
    counts = Counter(dice)
    face, most = counts.most_common(1)[0]
    return {name: n * counts[n] for n, name in enumerate(NUMBERS, 1)} | {
        "full_house": sum(dice) * (sorted(counts.values()) == [2, 3]),
        "four_of_a_kind": 4 * face * (most >= 4),
        "little_straight": 30 * (dice == (1, 2, 3, 4, 5)),
        "big_straight": 30 * (dice == (2, 3, 4, 5, 6)),
        "choice": sum(dice),
        "yacht": 50 * (most == 5),
    }


THROWS = list(combinations_with_replacement(range(1, 7), 5))


def test_every_throw_scores_rightly_in_every_box():
    game = rulekit.load("yacht", players=1)
    for dice in THROWS:
        match = Match(game, 0, rolls=[str(face) for face in dice * 12])
        for box in points(dice):
            match.play(0, f"score {box}")
        assert match.view(0)["players"][0]["tables"]["sheet"] == points(dice)
        assert match.payoffs == (sum(points(dice).values()),)


def test_a_perfect_sheet_is_worth_297():
    best = {box: max(THROWS, key=lambda dice: points(dice)[box]) for box in points(THROWS[0])}
    rolls = [str(face) for dice in best.values() for face in dice]
    match = Match(rulekit.load("yacht", players=1), 0, rolls=rolls)
    for box in best:
        match.play(0, f"score {box}")
    assert match.payoffs == (297,)
