"""Random programs give what the same programs give in Python."""

import pytest

import rulekit
from tests.language.twins import twins


def trace_of(state):
    while not state.over:
        state.play(state.to_move[0], state.legal(state.to_move[0])[-1])
    return state.metrics()["trace"]


@pytest.mark.parametrize("seed", range(30))
def test_rules_mean_what_python_would(seed):
    rules, python = twins(seed)
    model = {}
    exec(python, model)
    game = rulekit.loads(rules)
    assert trace_of(game.start(seed=0)) == trace_of(game.start_state(seed=0)) == model["trace"]
