"""Folding and intervals: all later stages drop checks on the strength of them."""

import operator

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulekit.compiler.backends.python_values import Expressions
from rulekit.compiler.ir import values

ARITHMETIC = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">=": operator.ge,
    "min": min,
    "max": max,
}


@st.composite
def leaves(draw):
    """An expression, the value that it must have, and the values of its variables."""
    lo, value, hi = sorted(draw(st.lists(st.integers(-6, 6), min_size=3, max_size=3)))
    if draw(st.booleans()):
        return values.expr(value), value, {}
    local = values.Local(lo, hi, ())
    return local, value, {local: value}


def combined(sign, left, right):
    if sign in ("//", "%") and right[1] == 0:
        return left
    expected = int(ARITHMETIC[sign](left[1], right[1]))
    return values.binary(sign, left[0], right[0]), expected, left[2] | right[2]


def chosen(test, then, otherwise):
    holds = values.both(test[0] > 0, values.negate(then[0].eq(1)))
    expected = then[1] if test[1] > 0 and then[1] != 1 else otherwise[1]
    return values.select(holds, then[0], otherwise[0]), expected, test[2] | then[2] | otherwise[2]


TREES = st.recursive(
    leaves(),
    lambda inner: (
        st.builds(combined, st.sampled_from(sorted(ARITHMETIC)), inner, inner)
        | st.builds(chosen, inner, inner, inner)
    ),
    max_leaves=8,
)


def worked_out(node, known):
    writer = Expressions()
    source = writer.write(node)
    return eval(source, writer.constants | {writer.write(name): n for name, n in known.items()})


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(TREES)
def test_a_folded_expression_keeps_its_value_and_lies_in_its_interval(tree):
    node, expected, known = tree
    assert worked_out(node, known) == expected
    assert node.lo <= expected <= node.hi


@pytest.mark.parametrize("table", [(5, 5, 5), (3, 4, 5), (0, 2, 1), (9, 1, 2), (2, 1, 0)])
@pytest.mark.parametrize("lo", [0, 1, 2])
def test_a_lookup_gives_the_item_whether_or_not_its_table_is_folded_away(table, lo):
    index = values.Local(lo, 2, ())
    node = values.lookup(table, index)
    assert [worked_out(node, {index: at}) for at in range(lo, 3)] == list(table[lo:])


def test_a_check_is_not_folded_away_with_its_value():
    checked = values.checked(values.Local(0, 9, ()), 0, 5, site=None)
    assert (checked * 0).may_fail
    assert not values.checked(values.Local(0, 5, ()), 0, 5, site=None).may_fail
