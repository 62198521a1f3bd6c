"""Learns a small game from the first seat, on PettingZoo: python examples/learner.py [GAME]

It keeps the mean reward of each action at each observation, and knows nothing of the game.
"""

import random
import sys
from collections import defaultdict

import numpy as np

import rulekit
from rulekit.adapters.pettingzoo import to_pettingzoo

env = to_pettingzoo(rulekit.load(sys.argv[1] if sys.argv[1:] else "tic-tac-toe"))
env.reset(seed=0)
luck, means, tries = random.Random(0), defaultdict(float), defaultdict(int)


def episode(curiosity):
    """One game against random movers. It gives the learner's choices and its reward."""
    choices, earned = [], 0
    env.reset()
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, _ = env.last()
        earned += reward if agent == "player_0" else 0
        if terminated or truncated:
            env.step(None)
            continue
        legal, position = np.flatnonzero(seen["action_mask"]), seen["observation"].tobytes()
        action = luck.choice(legal)
        if agent == "player_0":
            if luck.random() >= curiosity:
                action = max(legal, key=lambda each: means.get((position, each), 0))
            choices.append((position, action))
        env.step(action)
    return choices, earned


def mean_reward(curiosity, games=500):
    return sum(episode(curiosity)[1] for _ in range(games)) / games


print(f"Mean reward at random: {mean_reward(curiosity=1):.2f}")
for _ in range(5_000):
    choices, earned = episode(curiosity=0.2)
    for choice in choices:
        tries[choice] += 1
        means[choice] += (earned - means[choice]) / tries[choice]
print(f"Mean reward after learning: {mean_reward(curiosity=0):.2f}")
