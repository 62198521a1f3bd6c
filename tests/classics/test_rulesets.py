"""The classic games are short, documented, and come with a strategy that is worth playing."""

import pytest
import yaml

import rulekit
from rulekit.engine.playouts import Playouts, Policy
from tests.classics.settings import NAMES

LONGER = {"hearts": 114, "chess": 120}


def _written(game):
    return game.assembly.root.span.file.text


@pytest.mark.parametrize("name", NAMES)
def test_a_classic_is_documented_and_checks_itself(name):
    game = rulekit.load(name)
    written = yaml.safe_load(_written(game))
    assert not game.warnings
    assert all(written.get(key) for key in ("about", "invariants", "scenarios", "strategies"))
    assert all(
        part["doc"] for key in ("actions", "options") for part in written.get(key, {}).values()
    )
    assert written["look"]["tell"].keys() == {a.partition("(")[0] for a in written["actions"]}


@pytest.mark.parametrize("name", NAMES)
def test_a_classic_is_as_short_as_the_docs_say(name):
    rules, _, _ = _written(rulekit.load(name)).partition("\nscenarios:")
    assert len([line for line in rules.splitlines() if line]) <= LONGER.get(name, 99)


@pytest.mark.parametrize("name", NAMES)
def test_a_classics_strategy_does_better_than_random_play_from_the_same_seat(name):
    game = rulekit.load(name, options={"play_to": 1} if name == "hearts" else None)
    games = 3000 if "poker" in name else 100

    def mean_payoff(strategy):
        policies = [Policy()] * (game.players - 1) + [Policy(strategy)]
        playouts = Playouts(game, policies, "native" if name in ("chess", "go") else "python")
        last_seat = playouts.columns.index(f"payoff {game.players - 1}")
        return sum(playouts.run(1, 0, games)[last_seat :: len(playouts.columns)]) / games

    assert mean_payoff(game.strategies[0]) > mean_payoff(None) + 0.2
