"""Files as users store them. They are never written again: mend the reader instead."""

import json
import re

import pytest

import rulekit
from rulekit.catalogue import Catalogue
from rulekit.testing.scenarios import run_scenarios
from tests.authoring.running import run
from tests.release import surface
from tests.release.meaning import SAVES, standing

NAMES = sorted(path.name.partition(".")[0] for path in SAVES.glob("*.meaning.json"))
RULES = ["orchard-run.yaml", "tolls.yaml"]
WITH_SCENARIOS = [
    *RULES,
    *(
        "river-towns.yaml",
        "sheets/bazaar.yaml",
        "sheets/busy-bazaar.yaml",
    ),
    *("studio/cave.yaml", "studio/family-rules.yaml"),
]
FILES = SAVES.parent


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


@pytest.mark.parametrize("file", WITH_SCENARIOS)
def test_a_ruleset_or_variant_loads_and_its_scenarios_hold(file):
    results = run_scenarios(rulekit.load(FILES / file))
    assert results and all(result.passed for result in results), results


def test_every_key_of_a_ruleset_or_a_variant_has_a_stored_sample():
    texts = [path.read_text("utf-8") for path in FILES.rglob("*.yaml")]
    texts += [json.loads((SAVES / f"{name}.json").read_bytes())["rules"] for name in NAMES]
    stored = set(re.findall(r"(\w+):", "\n".join(texts)))
    keys = re.findall(
        r"(?m)^schema: (?:ruleset|variant)\S*\.(\w+)$", surface.RECORD.read_text("utf-8")
    )
    assert keys and set(keys) - stored == set()


def test_the_variant_that_the_studios_forms_wrote_changes_what_it_did():
    game = rulekit.load(FILES / "studio" / "family-rules.yaml")
    two = "move top(stock, 2) to players[0].collected"
    won = game.with_position({"given": two, "start": "collect(players[0], players[0].layout[a1])"})
    assert won.start().winners == (0,)
    red = "move first(card in stock where card.colour == red) to players[0].layout[a1]"
    given = f"{two}\nmove players[0].layout[a1].piece to stock\n{red}\nwanted = blue"
    match = game.with_position({"given": given, "start": "players[0] must uncover"}).start()
    match.play(0, "uncover a1")
    assert len(standing(match)["table"]["collected-A"].split()) == 1


def cards_of(file):
    zones = rulekit.load(FILES / "sheets" / file).start(0).full_view()["zones"]
    cards = (card for zone in zones for card in zone["pieces"])
    return [
        (card["label"], *card["fields"].values(), *card["tags"], card["text"]) for card in cards
    ]


def test_sheets_give_the_same_cards_also_with_a_variant_that_changes_them():
    lamp = ("King's Lamp", "kings_lamp", 3, "dark_brass", True, "metal", "shiny")
    others = [
        ("Café Pot", "café_pot", 0, "clay", False, ""),
        ("Toll Gate", "toll_gate", 2, "wood", False, "Others pay 1 more."),
    ]
    guests = [*[("Miller", "miller", 1, "")] * 2, ("Дама", "дама", 3, "")]
    assert cards_of("bazaar.yaml") == [
        *[(*lamp, "Take 2 coins.\nThen smile.")] * 2,
        *others,
        *guests,
    ]
    assert cards_of("busy-bazaar.yaml") == [
        (*lamp[:2], 1, *lamp[3:], "Take 5 coins."),
        *others,
        ("Silk Rug", "silk_rug", 2, "cloth", False, ""),
        ("Tin Cup", "tin_cup", 1, "tin", False, "metal", ""),
        *guests,
    ]


def test_the_variant_that_tune_wrote_has_its_setting():
    game = rulekit.load(FILES / "tuned-orchard.yaml")
    assert game.variants == ("turn-limit", "tuned-orchard")
    assert game.options == {"goal": 3, "turn_limit": 30}


def test_a_position_leads_to_the_same_table():
    game = rulekit.load(FILES / "orchard-run.yaml", position=FILES / "orchard-position.yaml")
    table = standing(match := game.start())["table"]
    assert (game.players, game.options, match.to_move) == (3, {"goal": 7}, (2,))
    assert (table["basket-A"], table["basket-B"], table["seat 2.coins"]) == ("apple-1", "pear-2", 3)
    assert table["tree"] == "apple-2 apple-1 apple-2 pear-1 pear-2 pear-1"


def test_a_save_from_the_terminal_has_its_seats():
    told = json.loads(run("replay", FILES / "from-the-terminal.json", "--json").out)
    assert told["seats"] == ["human", "trader:pace=2:slips=0.5"]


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
