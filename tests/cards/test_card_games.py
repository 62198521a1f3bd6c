"""The bundled games whose cards come from a sheet."""

from statistics import fmean

import pytest

import rulekit
from rulekit.authoring.rulebook import rulebook
from rulekit.bundled import bundled_folder
from rulekit.look.resolution import look_of
from tests.games.playing import results


@pytest.mark.parametrize(
    ("name", "strategy"),
    [
        ("masquerade", "discreet"),
        ("market-town", "merchant"),
        ("duel", "bold"),
        ("gin-rummy", "tidy"),
        ("cribbage", "counter"),
    ],
)
def test_every_game_is_won_and_the_strategy_beats_random_play_from_the_second_seat(name, strategy):
    played = results(rulekit.load(name), [None, strategy], 500)
    assert 0 not in played["winners"]
    assert fmean(played["payoff 1"]) > 0.5


@pytest.mark.parametrize(("name", "most"), [("masquerade", 80), ("market-town", 150)])
def test_the_rules_fit_on_a_page_or_two(name, most):
    text = (bundled_folder("rulesets") / f"{name}.yaml").read_text("utf-8")
    assert len(text.partition("\ninvariants:")[0].splitlines()) <= most


def test_the_cost_of_a_card_can_be_set():
    game = rulekit.load("market-town", options={"library_cost": 7})
    assert look_of(game)["pieces"]["cards"]["cards"]["library"]["fields"]["cost"] == 7


def test_the_rulebook_has_each_card_with_its_text_its_effects_and_who_changed_it():
    change = "pieces: {cards: {changes: {Haggler: {cost: 5}}}}"
    book = rulebook(rulekit.loads(f"rulekit: 1\nvariant_of: market-town\nname: Dear\n{change}"))
    (section,) = (section for section in book.sections if section.key == "cards")
    (haggler,) = (item for item in section.items if item.marks)
    assert (len(section.items), haggler.title) == (22, "Haggler")
    assert haggler.text.startswith("4 copies, cost 5, ") and haggler.text.endswith("you 1 less.")
    (effect,) = haggler.sentences
    assert effect.text == "While it is in your cards in play, the card's price goes down by 1."
    assert haggler.marks == ("changed by Dear",)
