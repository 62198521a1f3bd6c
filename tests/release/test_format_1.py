"""Files from the first release. They are never written again: mend the reader instead."""

import json

import pytest

import rulekit
from rulekit.catalogue import Catalogue
from rulekit.testing.scenarios import run_scenarios
from tests.release.meaning import SAVES, standing

NAMES = sorted(path.name.partition(".")[0] for path in SAVES.glob("*.meaning.json"))
RULES = ["orchard-run.yaml", "tolls.yaml"]


def test_every_bundled_game_has_a_save():
    missing = {game.name for game in Catalogue().games()} - set(NAMES)
    assert not missing, "run `python -m tests.release.record`"


@pytest.mark.parametrize("name", NAMES)
def test_a_save_opens_to_the_same_position_and_the_same_future(name):
    meaning = json.loads((SAVES / f"{name}.meaning.json").read_text("utf-8"))
    match = rulekit.resume(SAVES / f"{name}.json")
    assert match.history and not match.over
    assert standing(match) == meaning["opens to"]
    for seat, _, move in (line.partition(" ") for line in meaning["moves"]):
        match.play(int(seat), move)
    assert standing(match) == meaning["lead to"]


@pytest.mark.parametrize("file", RULES)
def test_a_ruleset_or_variant_loads_and_its_scenario_holds(file):
    (result,) = run_scenarios(rulekit.load(SAVES.with_name(file)))
    assert result.passed, result


def test_a_variant_merges_as_it_did():
    game = rulekit.load(SAVES.with_name("tolls.yaml"))
    assert (game.name, game.variants) == ("orchard-run", ("turn-limit", "tolls"))
    assert {str(move) for move in game.start(0).legal(0)} == {"pass", "pick"}
    with pytest.raises(rulekit.RulekitError, match="open-hands"):
        rulekit.load(SAVES.with_name("tolls.yaml"), variants=["open-hands"])


@pytest.mark.parametrize("file", RULES)
def test_rules_in_a_later_format_are_refused_for_that_alone(file):
    text = SAVES.with_name(file).read_text("utf-8").replace("rulekit: 1", "rulekit: 2\nnovelty: 1")
    with pytest.raises(rulekit.RulesetError, match=r"format 2") as refusal:
        rulekit.loads(text)
    assert len(refusal.value.diagnostics) == 1


def test_a_save_in_a_later_format_is_refused_for_that_alone():
    save = json.loads((SAVES / "tolls.json").read_text("utf-8"))
    with pytest.raises(rulekit.SaveError, match=r"format 2, from a later rulekit"):
        rulekit.resume(save | {"format": 2, "novelty": 1})
