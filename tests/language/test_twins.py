"""Random programs give what the same programs give in Python."""

import pytest

import rulekit
from rulekit.engine.playouts import Playouts, Policy, why_not_native
from tests.language.twins import twins


def trace_of(state):
    while not state.over:
        state.play(state.to_move[0], state.legal(state.to_move[0])[-1])
    return state.metrics()["trace"]


def trace_in_a_playout(game, backend):
    playouts = Playouts(game, [Policy("highest")] * game.players, backend, measured=True)
    return playouts.run(0, 0, 1)[playouts.columns.index("metric trace")]


@pytest.mark.parametrize("seed", range(16))
def test_rules_mean_what_python_would(seed):
    rules, python = twins(seed)
    model = {}
    exec(python, model)
    game = rulekit.loads(rules)
    assert trace_of(game.start(seed=0)) == trace_of(game.start_state(seed=0)) == model["trace"]
    for backend in ["python"] if why_not_native(game) else ["python", "native"]:
        assert trace_in_a_playout(game, backend) == model["trace"]
