from collections import Counter

import pytest
from scipy import stats

from rulekit.analysis.stats import intervals
from rulekit.analysis.stats.spreads import Spread


def wins(count, games):
    return Spread.of(+Counter({1: count, 0: games - count}))


@pytest.mark.parametrize("risk", [0.05, 0.001, 0.00001])
def test_students_reach_is_scipys(risk):
    for freedom in (1, 2, 3, 4, 9, 30, 100, 101, 5000):
        expected = stats.t.isf(risk / 2, freedom)
        assert intervals.student_reach(risk, freedom) == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize(("count", "games"), [(0, 1), (0, 50), (3, 50), (500, 1000), (20, 20)])
def test_a_rates_interval_is_scipys_wilson_interval(count, games):
    expected = stats.binomtest(count, games).proportion_ci(method="wilson")
    assert intervals.rate_interval(wins(count, games)) == pytest.approx(tuple(expected))


def test_a_change_of_mean_has_scipys_welch_interval():
    base, changed = [n * n % 17 for n in range(150)], [n * n % 43 for n in range(400)]
    expected = stats.ttest_ind(changed, base, equal_var=False).confidence_interval(0.99)
    found = intervals.mean_change_interval(*(Spread.of(Counter(v)) for v in (base, changed)), 0.01)
    assert found == pytest.approx(tuple(expected), rel=1e-4)


def test_a_change_of_rate_is_never_certain_just_because_all_games_agree():
    low, high = intervals.rate_change_interval(wins(0, 20), wins(0, 20), 0.05)
    assert -low == high == pytest.approx(stats.binomtest(0, 20).proportion_ci(method="wilson").high)
