"""Runs on small rulesets that Hypothesis writes, with all their faults."""

from collections import Counter
from random import Random

from hypothesis import given, note, reject
from hypothesis import strategies as st

import rulekit
from rulekit.testing.checks import pieces_are_conserved
from rulekit.testing.leaks import views_keep_secrets
from rulekit.testing.plans import Plan
from rulekit.testing.trials import run_trial
from rulekit.testing.twin_steps import passes_leave_no_trace
from tests.conformance import properties
from tests.conformance.backends import assert_same_games, limited
from tests.conformance.generated import ruleset
from tests.conformance.shelf import examples


def assert_the_engine_holds(game, luck):
    """Gives a row or a fault for each game that the back ends have played."""
    policies = luck.choice([None, limited(game)])
    results = assert_same_games(game, policies, 8, breadth=luck.random() < 0.2)
    for seed in range(2):
        checks = (pieces_are_conserved, views_keep_secrets, passes_leave_no_trace)
        trial = run_trial(game, seed, Plan(seed).mover(), lambda _, checks=checks: checks, 12)
        assert trial.check not in checks, str(trial.fault)
        for holds in properties.OF_THE_ENGINE if trial.match else ():
            holds(trial.match.rewound(luck.randint(0, len(trial.match.history))), luck)
    return results


def test_the_back_ends_and_a_match_agree_on_generated_rulesets():
    ends = Counter()

    @examples(20)
    @given(st.binary(min_size=8, max_size=8))
    def check(seed):
        note(text := ruleset(luck := Random(seed)))
        try:
            game = rulekit.loads(text)
        except rulekit.RulesetError:
            # Such as a division by zero that is plain before play.
            reject()
        for result in assert_the_engine_holds(game, luck):
            ends["played" if isinstance(result, dict) else result.message] += 1

    check()
    assert ends["played"] >= 25
    assert len(ends) > 4
