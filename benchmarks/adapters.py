"""The adapters beside PettingZoo's own board games, and OpenSpiel's CFR on our poker games."""

import time
import warnings
from random import Random
from statistics import median

import numpy as np
import pyspiel

import rulekit
from rulekit.adapters.openspiel import to_openspiel
from rulekit.adapters.pettingzoo import to_pettingzoo

ROUNDS, STEPS = 5, 4_000
POKER = {
    "kuhn-poker": ("kuhn_poker", -1 / 18, (10, 100, 1000)),
    "leduc-poker": ("leduc_poker", -0.0856, (10, 30, 100, 300)),
}


def steps_per_second(env, seed):
    """Random legal moves in the usual loop, which asks for an observation at every step."""
    luck, steps, start = Random(seed), 0, time.process_time()
    env.reset(seed=seed)
    while steps < STEPS:
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(luck.choice(np.flatnonzero(seen["action_mask"])))
                steps += 1
        env.reset()
    return steps / (time.process_time() - start)


def stepping():
    with warnings.catch_warnings(action="ignore"):
        from pettingzoo.classic import connect_four_v3, tictactoe_v3

    print("| Moves a second | rulekit | PettingZoo | Ratio | Without its wrappers | Ratio |")
    print("|---|---|---|---|---|---|")
    for name, peer in (("tic-tac-toe", tictactoe_v3), ("connect-four", connect_four_v3)):
        envs = to_pettingzoo(rulekit.load(name)), peer.env(), peer.raw_env()
        rounds = [[steps_per_second(env, seed) for env in envs] for seed in range(ROUNDS)]
        ours, *theirs = map(median, zip(*rounds, strict=True))
        beside = " | ".join(f"{rate:,.0f} | {ours / rate:.2f}" for rate in theirs)
        print(f"| `{name}` | {ours:,.0f} | {beside} |")


def solved(game, stops):
    """The first player's value and the exploitability of CFR's average policy, at each stop."""
    solver = pyspiel.CFRSolver(game)
    for iteration in range(1, stops[-1] + 1):
        solver.evaluate_and_update_policy()
        if iteration in stops:
            policy = solver.average_policy()
            value = pyspiel.expected_returns(game.new_initial_state(), policy, -1, True)[0]
            yield value, pyspiel.exploitability(game, policy)


def solving():
    print("| CFR | Iterations | Value | Equilibrium | Exploitability | On OpenSpiel's own game |")
    print("|---|---|---|---|---|---|")
    for name, (peer, equilibrium, stops) in POKER.items():
        games = to_openspiel(rulekit.load(name)), pyspiel.load_game(peer)
        runs = zip(stops, *(solved(game, stops) for game in games), strict=True)
        for stop, (value, ours), (_, theirs) in runs:
            figures = " | ".join(f"{figure:.4f}" for figure in (value, equilibrium, ours, theirs))
            print(f"| `{name}` | {stop} | {figures} |", flush=True)


if __name__ == "__main__":
    stepping()
    print()
    solving()
