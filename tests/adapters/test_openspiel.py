from random import Random

import pyspiel
import pytest
from open_spiel.python.algorithms import cfr, expected_game_score, minimax

import rulekit
from rulekit.adapters.openspiel import to_openspiel
from tests.adapters.shelf import every_setting, loaded

Kinds = pyspiel.GameType


def tiny(play, more=""):
    return to_openspiel(
        rulekit.loads(f"""
rulekit: 1
name: Tiny
players: 2
vars: {{n: 0}}
actions:
  wait: {{}}
  name: {{choose: k in 1..2, do: n += k}}
rules:
  play: |
    {play}
{more}""")
    )


def states(state):
    yield state
    for action in state.legal_actions():
        yield from states(state.child(action))


def information_sets(game, player):
    """Each with the different lists of legal actions that it has."""
    found = {}
    for state in states(game.new_initial_state()):
        if state.current_player() == player:
            legal = tuple(state.legal_actions())
            found.setdefault(state.information_state_string(), set()).add(legal)
    return found


def value(game, policy):
    return expected_game_score.policy_value(game.new_initial_state(), [policy] * 2)[0]


@every_setting
def test_openspiel_accepts_every_game(setting):
    game = to_openspiel(loaded(*setting))
    pyspiel.random_sim_test(game, num_sims=1, serialize=False, verbose=False)


def test_cfr_solves_kuhn_poker():
    game = to_openspiel(loaded("kuhn-poker"))
    solver = cfr.CFRSolver(game)
    for _ in range(150):
        solver.evaluate_and_update_policy()
    assert value(game, solver.average_policy()) == pytest.approx(-1 / 18, abs=0.001)


def test_cfr_on_leduc_poker_goes_as_on_openspiels_own():
    def exploitabilities(game):
        solver = pyspiel.CFRSolver(game)
        for _ in range(2):
            solver.evaluate_and_update_policy()
            yield pyspiel.exploitability(game, solver.average_policy())

    ours = list(exploitabilities(to_openspiel(loaded("leduc-poker"))))
    assert ours == pytest.approx(list(exploitabilities(pyspiel.load_game("leduc_poker"))))
    assert ours[1] < ours[0]


def test_minimax_finds_that_a_corner_answer_to_a_corner_loses():
    ours = loaded("tic-tac-toe")
    game = to_openspiel(ours)
    state = game.new_initial_state()
    for text in ("place a1", "place c3"):
        state.apply_action(ours.move(text).id)
    assert minimax.alpha_beta_search(game, state)[0] == 1


@pytest.mark.parametrize("player", [0, 1])
def test_kuhn_poker_has_six_information_sets_for_each_player(player):
    found = information_sets(to_openspiel(loaded("kuhn-poker")), player)
    assert [len(legal) for legal in found.values()] == [1] * 6


def test_an_information_state_begins_with_each_earlier_one_in_any_order_of_asking():
    game, luck = to_openspiel(loaded("kleine-monster")), Random(0)
    path = [game.new_initial_state()]
    while len(path) < 60 and not path[-1].is_terminal():
        path.append(path[-1].child(luck.choice(path[-1].legal_actions())))
    backwards = [state.information_state_string(0) for state in reversed(path)]
    texts = [state.information_state_string(0) for state in path]
    assert texts == backwards[::-1]
    assert all(map(str.startswith, texts[1:], texts))


def test_a_look_is_recalled_by_the_player_who_had_it_alone():
    game = to_openspiel(loaded("kleine-monster"))

    def after_a_look(first_card):
        state = game.new_initial_state()
        state.apply_action(state.legal_actions()[first_card])
        for spot in ("a1", "c3"):
            while state.is_chance_node():
                state.apply_action(state.legal_actions()[0])
            state.apply_action(state.string_to_action(f"peek {spot}"))
        return [state.information_state_string(player) for player in range(2)]

    looks = [after_a_look(card) for card in range(4)]
    assert [len(set(texts)) for texts in zip(*looks, strict=True)] == [4, 1]


def test_a_sealed_move_is_recalled_by_its_player_alone():
    state = tiny("players must name").new_initial_state()
    after = [state.child(action) for action in state.legal_actions()]
    assert [len({s.information_state_string(p) for s in after}) for p in range(2)] == [2, 1]


def test_a_var_that_has_changed_back_is_recalled():
    game = tiny("n = random(1..3)\n    players[0] must wait\n    n = 0\n    players[1] must wait")
    assert len(information_sets(game, 1)) == 3


def test_a_race_is_a_chance_node():
    state = tiny("players race to wait").new_initial_state()
    assert state.chance_outcomes() == [(0, 0.5), (1, 0.5)]
    assert state.action_to_string(1) == "Player B"
    assert state.child(1).current_player() == 1


@pytest.mark.parametrize(
    ("play", "more", "utility"),
    [
        ("win players[0]", "", Kinds.Utility.ZERO_SUM),
        ("win players", "", Kinds.Utility.GENERAL_SUM),
        ("win best(n for p in players)", "payoff: {sum: 0}", Kinds.Utility.ZERO_SUM),
        ("win players", "payoff: {sum: 2}", Kinds.Utility.GENERAL_SUM),
        ("win nobody", "", Kinds.Utility.GENERAL_SUM),
        ("win p in players where n > 0", "", Kinds.Utility.GENERAL_SUM),
        ("end", "payoff: {value: 1, sum: 2}", Kinds.Utility.CONSTANT_SUM),
    ],
)
def test_a_sum_is_claimed_only_when_it_is_sure(play, more, utility):
    assert tiny(play, more).get_type().utility == utility


@pytest.mark.parametrize(
    ("play", "is_perfect"),
    [("players[0] must name", True), ("players must name", False), ('say "Hush" to players[0]', 0)],
)
def test_sealed_choices_and_whispers_make_information_imperfect(play, is_perfect):
    information = tiny(play).get_type().information
    assert (information == Kinds.Information.PERFECT_INFORMATION) == is_perfect


def test_a_payoff_with_no_bounds_is_refused():
    with pytest.raises(rulekit.RulekitError, match=r"doesn't fit OpenSpiel.*`payoff` a `range`"):
        tiny("end", "payoff: {value: n}")


def test_an_illegal_action_is_refused_and_changes_nothing():
    state = to_openspiel(loaded("tic-tac-toe")).new_initial_state().child(1)
    with pytest.raises(rulekit.IllegalMove):
        state.apply_action(1)
    assert (state.history(), str(state)) == ([1], "place a1\n")


def test_an_observation_of_everyones_secrets_is_refused():
    wanted = pyspiel.IIGObservationType(
        perfect_recall=False, private_info=pyspiel.PrivateInfoType.ALL_PLAYERS
    )
    with pytest.raises(rulekit.RulekitError, match="all that one seat sees"):
        tiny("end").make_py_observer(wanted)
