import statistics
from array import array
from collections import Counter
from functools import reduce
from operator import add

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulekit.analysis.runs.tallies import Counts
from rulekit.analysis.stats.spreads import Spread
from rulekit.bots.seats import Seat

quick = settings(derandomize=True, max_examples=80, deadline=None, database=None)
values = st.one_of(
    st.lists(st.integers(-most, most) if signed else st.integers(0, most), min_size=2, max_size=30)
    for most in (3, 130, 260, 70_000, 2**31 - 2)
    for signed in (False, True)
)


@quick
@given(values, st.integers(1, 9))
def test_parts_add_up_to_the_whole_in_any_order(found, size):
    parts = [Spread.of(Counter(found[at : at + size])) for at in range(0, len(found), size)]
    assert reduce(add, parts) == reduce(add, reversed(parts)) == Spread.of(Counter(found))


@quick
@given(values)
def test_a_spread_agrees_with_the_statistics_module(found):
    spread = Spread.of(Counter(found))
    assert spread.mean == pytest.approx(statistics.mean(found))
    assert spread.variance == pytest.approx(statistics.variance(found))
    assert abs(spread.percentile(50) - statistics.median_low(found)) < 2**spread.shift
    bars = spread.histogram(7)
    assert len(bars) <= 7
    assert [bar.games for bar in bars] == [sum(b.first <= v <= b.last for v in found) for b in bars]


def test_a_spread_stays_small_however_many_values_there_are():
    assert len(Spread.of(Counter(range(0, 3_000_000, 30))).bins) <= 2049


@quick
@given(values)
def test_columns_are_counted_rightly_whatever_the_size_of_their_values(found):
    counts = Counts(("outcome", "winners", "metric m"), [Seat("random")])
    counts.add(array("q", [cell for value in found for cell in (1, 1, value)]))
    assert counts.tally()["metric m"] == Spread.of(Counter(found))
