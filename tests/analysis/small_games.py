"""Rulesets whose figures can be worked out by hand."""

from rulekit.analysis import Simulation

ENDINGS = """
rulekit: 1
name: Endings
players: 2
max_turns: 3
options:
  sides: {default: 6, one_of: 1..6}
vars:
  face: {start: 0}
actions:
  throw:
    choose: n in 1..3
    do: face = random(1..sides)
  idle:
    when: face > 6
rules:
  play: |
    players[0] must throw
    if face == 1: win players[0]
    if face == 2: win players[1]
    if face == 3: win players
    if face == 4: win nobody
    if face == 5: end
    take turns as p:
      p may idle
metrics:
  low: face <= 2
  huge: face * 100000 - 300000
  even_face: first(n in [2, 4, 6] where n == face)
"""

FAULTY = """
rulekit: 1
name: Faulty
players: 2
vars:
  total: {start: 0}
actions:
  add:
    choose: n in 1..2
    do: total += n * 60 / random(0..199)
rules:
  play: |
    repeat 3:
      for p in players:
        p must add
"""

PLUGIN = """
from rulekit.hooks import PluginFunction, hookimpl

class Last:
    def choose(self, seat_view):
        return seat_view.legal[-1]

@hookimpl
def rulekit_bots():
    return {"last": Last}

@hookimpl
def rulekit_functions():
    return [PluginFunction("twice", lambda n: 2 * n, ("int",), "int")]
"""

WITH_PLUGIN = ENDINGS.replace("low: face <= 2", "low: twice(face) <= 4")


def figures(simulation: Simulation) -> dict:
    """All that must not depend on how the games were played."""
    return {k: v for k, v in simulation.to_dict().items() if k not in ("seconds", "backend")}
