"""Wherever a plugin's code runs, `sys.exit` in it is a fault of that plugin, and ends nothing."""

import pytest

import rulekit
from rulekit.analysis import simulate

RULES = """
rulekit: 1
name: One step
players: 1
vars: {total: {start: 0}}
actions:
  step: {choose: n in 1..2, do: total = sample(n)}
rules:
  play: |
    for p in players:
      p must step
      win p
"""
PLUGIN = """
import sys
from rulekit.hooks import HouseRule, PluginFunction, hookimpl

def reach(place):
    if place == "PLACE":
        sys.exit(0)

class Bot:
    def __init__(self):
        reach("factory")

    def choose(self, seat_view):
        return reach("choose") or seat_view.legal[0]

@hookimpl
def rulekit_bots():
    return {"mine": Bot}

@hookimpl
def rulekit_functions():
    return [PluginFunction("sample", lambda _: reach("function") or 1, ("int",), "int")]

@hookimpl
def rulekit_variants():
    return [HouseRule("same", lambda _: reach("house rule") or {}, "Same", "No change.")]

@hookimpl
def rulekit_event():
    reach("listener")
"""


@pytest.mark.parametrize(
    ("place", "blamed"),
    [
        ("factory", "the bot `mine`"),
        ("choose", "the bot `mine`"),
        ("function", "`sample`, from the plugin leaver"),
        ("house rule", "the plugin `leaver`"),
        ("listener", "the plugin `leaver`"),
    ],
)
def test_a_plugin_that_exits_is_named(tmp_path, place, blamed):
    (plugin := tmp_path / "leaver.py").write_text(PLUGIN.replace("PLACE", place))
    with pytest.raises(rulekit.RulekitError, match=f"{blamed}.*SystemExit"):
        game = rulekit.loads(RULES, variants=["same"], plugins=[plugin])
        simulate(game, 3, seats="mine")
        game.start(seed=1).play(0, "step 1")
