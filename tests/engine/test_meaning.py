"""Random programs mean the same as rules as they do in Python."""

from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

import rulekit
from tests.engine.inline import pile
from tests.engine.twins import Twins, run_python


def assert_same_end(rules, table):
    match = rulekit.loads(rules).start(0)
    while not match.over:
        match.play(0, match.legal(0)[-1])
    view = match.full_view()
    assert view["vars"] == {"a": table.a, "b": table.b, "trail": table.trail}
    assert pile(view, "left") == [str(card) for card in table.left]
    assert pile(view, "right") == [str(card) for card in table.right]


@settings(
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(st.randoms(use_true_random=True))
def test_numbers_lists_loops_and_piles_end_as_they_do_in_python(luck):
    rules, python = Twins(luck).program()
    table = run_python(python)
    # The rules need not work out a value that nothing uses, so they may miss a fault in one.
    assume(table)
    try:
        assert_same_end(rules, table)
    except rulekit.RulesetError as error:
        # A sum that is plainly wrong is refused before play, even on a line that never runs.
        assume("divides by zero" not in str(error) and "larger than" not in str(error))
        raise
