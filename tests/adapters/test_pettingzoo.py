import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test
from pettingzoo.test.seed_test import check_environment_deterministic

import rulekit
from rulekit.adapters.pettingzoo import to_pettingzoo
from tests.adapters.shelf import every_setting, loaded

RACE = """
rulekit: 1
name: Grab
players: 3
actions:
  grab: {do: win me}
rules:
  play: players race to grab
"""


def legal(env):
    return np.flatnonzero(env.observe(env.agent_selection)["action_mask"]).tolist()


def last_words(env):
    """For each agent of a finished game: its reward, and if it was terminated or truncated."""
    endings = {}
    for agent in env.agent_iter():
        endings[agent] = env.last(observe=False)[1:4]
        env.step(None)
    return endings


@every_setting
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
def test_pettingzoo_accepts_every_game(setting):
    game = loaded(*setting)
    api_test(to_pettingzoo(game), num_cycles=100)
    seed_test(lambda: to_pettingzoo(game), num_cycles=30)


def test_a_seed_gives_the_game_that_start_gives():
    game = loaded("kids-of-catan")
    env, match = to_pettingzoo(game), game.start(seed=7)
    env.reset(seed=np.int64(7))
    while not match.over:
        seat = match.to_move[0]
        assert (env.agent_selection, legal(env)) == (f"player_{seat}", match.legal_ids(seat))
        env.step(np.int32(legal(env)[-1]))
        match.play(seat, match.legal(seat)[-1])
    assert [ending[:2] for ending in last_words(env).values()] == [(p, True) for p in match.payoffs]


def test_resets_after_a_seed_differ_and_repeat():
    def deals():
        env = to_pettingzoo(loaded("hearts"))
        env.reset(seed=1)
        return [env.reset() or tuple(legal(env)) for _ in range(3)]

    assert deals() == deals()
    assert len(set(deals())) == 3


def test_chance_picks_who_moves_in_a_race_and_only_they_have_a_mask():
    env, movers = to_pettingzoo(rulekit.loads(RACE)), []
    for seed in range(90):
        env.reset(seed=seed)
        movers.append(env.agent_selection)
        assert [a for a in env.agents if env.observe(a)["action_mask"].any()] == movers[-1:]
    assert min(map(movers.count, env.possible_agents)) > 15


def test_a_sealed_move_is_kept_from_the_next_agent():
    env, seen = to_pettingzoo(loaded("goofspiel")), set()
    for choice in range(3):
        env.reset(seed=0)
        env.step(legal(env)[choice])
        seen.add(env.observe("player_1")["observation"].tobytes())
    assert len(seen) == 1


def test_a_stopped_game_is_truncated():
    game = rulekit.load("tic-tac-toe", variants=["turn-limit"], options={"turn_limit": 1})
    env = to_pettingzoo(game)
    env.reset()
    env.step(legal(env)[0])
    assert last_words(env) == dict.fromkeys(env.possible_agents, (0, False, True))
    with pytest.raises(rulekit.IllegalMove, match="the game is over"):
        env.step(None)


@pytest.mark.parametrize("action", [0, -1, 10**12, None, 1.0, "place a1"])
def test_an_illegal_action_is_refused_and_changes_nothing(action):
    env = to_pettingzoo(loaded("tic-tac-toe"))
    env.reset()
    with pytest.raises(rulekit.IllegalMove):
        env.step(action)
    assert (env.agent_selection, len(legal(env))) == ("player_0", 9)


def test_a_pickled_environment_plays_the_same_game():
    env = to_pettingzoo(rulekit.load("kleine-monster", players=3, variants=["tranquil"]))
    twin = pickle.loads(pickle.dumps(env))
    assert twin.metadata["name"] == "kleine-monster+tranquil"
    check_environment_deterministic(env, twin, num_cycles=10)


def test_it_must_be_reset_first():
    with pytest.raises(rulekit.RulekitError, match="call `reset` first"):
        to_pettingzoo(loaded("tic-tac-toe")).step(1)


def test_it_renders_what_a_spectator_sees():
    env = to_pettingzoo(loaded("kuhn-poker"), render_mode="ansi")
    env.reset()
    assert "in hand-A: ?cards" in env.render().splitlines()
    with pytest.raises(rulekit.RulekitError, match="'ansi' or None"):
        to_pettingzoo(env.game, render_mode="human")


def test_a_game_with_too_many_moves_is_refused_with_the_action_to_blame():
    wide = "  grab: {choose: [a in 0..999, b in 0..999, c in 0..9], do: win me}"
    game = rulekit.loads(RACE.replace("  grab: {do: win me}", wide))
    with pytest.raises(rulekit.RulekitError, match=r"10,000,001 possible moves.*split `grab`"):
        to_pettingzoo(game)


def test_a_game_with_too_large_a_table_is_refused_with_the_part_to_blame():
    box = "zones: {field: {grid: 60x60}}\nvars: {link: {per: field, one_of: field}}\n"
    with pytest.raises(rulekit.RulekitError, match=r"doesn't fit PettingZoo.*`vars.link`"):
        to_pettingzoo(rulekit.loads(RACE + box))
