"""What a program sends to another process arrives whole."""

import copy
import json
import pickle
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

import rulekit
from rulekit import analysis, testing
from rulekit.adapters.openspiel import to_openspiel
from tests.engine.inline import game, play_out


def sent(thing):
    return pickle.loads(pickle.dumps(thing))


def test_a_state_has_the_same_future_in_another_process():
    loaded = rulekit.load("crazy-eights", players=3, variants=["reverse"])
    match = play_out(loaded.start(1), most=5)
    states = [match.state(), match.sample(0, 1), loaded.start_state(2)]
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        theirs = list(pool.map(play_out, states))
    ours = [play_out(state) for state in states]
    assert [(s.key(), s.full_view()) for s in theirs] == [(s.key(), s.full_view()) for s in ours]


def test_a_game_is_compiled_once_however_often_it_arrives():
    loaded = rulekit.load("pig")
    assert sent(loaded) is sent(loaded.start(1)).game is sent(sent(loaded))
    assert sent(loaded.with_settings(options={"target": 5})).options == {"target": 5}


def test_options_can_be_sent_and_written_but_not_changed():
    options = rulekit.load("pig").options
    assert sent(options) == copy.deepcopy(options) == json.loads(json.dumps(options))
    with pytest.raises(TypeError, match="with_settings"):
        options["target"] = 5


def test_results_arrive_with_their_figures():
    loaded = rulekit.load("kuhn-poker")
    for result in (
        analysis.compare(loaded, loaded, 10, seed=1, backend="python"),
        analysis.explore(loaded),
        testing.examine(loaded, 1),
    ):
        assert sent(result).to_dict() == result.to_dict()


def test_a_scenarios_match_arrives_as_the_scenario_arranged_it():
    match = testing.run_scenario(rulekit.load("hearts"), "you must follow suit").match
    assert sent(match).full_view() == match.full_view()


def test_a_simulations_error_brings_its_match():
    rules = "vars: {x: 0}\nactions: {go: {do: x = 1 / x}}\nrules:\n  play: players[0] must go"
    with pytest.raises(analysis.SimulationError) as caught:
        analysis.simulate(game(rules), 1, backend="python")
    error = sent(caught.value)
    assert (str(error), error.match.to_dict()) == (str(caught.value), caught.value.match.to_dict())


def test_an_openspiel_state_arrives_with_its_game():
    state = to_openspiel(rulekit.load("kuhn-poker")).new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[-1])
    for twin in (sent(state), copy.deepcopy(state), state.clone()):
        assert (twin.history(), str(twin)) == (state.history(), str(state))
        assert twin.legal_actions() == state.legal_actions()


def test_an_interrupted_run_arrives_with_what_it_had_gathered():
    run = analysis.simulate(rulekit.load("kuhn-poker"), 10, backend="python")
    assert sent(analysis.Interrupted([run])).gathered[0].to_dict() == run.to_dict()
