"""A refusal is a sentence, whether or not the author wrote one."""

import re

import pytest

import rulekit
from rulekit.catalogue import Catalogue
from rulekit.hooks import PluginFunction, hookimpl
from rulekit.language.english.requirements import requirements
from rulekit.language.english.speaker import Speaker
from rulekit.language.model.terms import Choosing
from rulekit.language.model.walks import parts_of
from rulekit.testing import run_scenarios
from tests.conformance.shelf import Entry
from tests.engine.inline import game, pile, ruleset, start

SHOP = """
enums: {suits: [apples, pears]}
dice: {die: {faces: 1..6}}
pieces: {cards: {each: {suit: suits, price: 1..3}, start: deck}}
zones:
  deck: {holds: cards, seen_by: nobody}
  hand: {holds: cards, per: player, seen_by: owner}
  town_board: {grid: 2x2}
vars:
  coins: {per: player, start: 0}
  has_key: {per: player, start: false}
  is_raining: false
  demand: {per: suits, start: 0}
define:
  worth(card): 2 * card.price
  affords(p, card): p.coins >= worth(card)
actions:
  rest: {during: go}
  sell:
    during: go
    choose: card in me.hand
    when: CONDITION
rules:
  setup: move first(c in cards where c.suit == pears and c.price == 2) to players[0].hand
  play: players[0] must go
look: {labels: {coins: gold coins}}
"""


def refusal(match, move):
    with pytest.raises(rulekit.IllegalMove) as caught:
        match.play(0, move)
    return caught.value.reason


@pytest.mark.parametrize(
    ("condition", "said"),
    [
        ("me.coins >= 3", "you have at least 3 gold coins"),
        ("not me.coins < 3", "you have at least 3 gold coins"),
        ("me.has_key or is_raining", "you have a key or it is raining"),
        ("not (card.suit == pears and card.price > 1)",
         "the card's suit is not pears or the card's price is at most 1"),
        ("me.hand.empty", "your hand is empty"),
        ("any(me.next.hand)", "the other player's hand is not empty"),
        ("card.price in [1, 3]", "the card's price is 1 or 3"),
        ("demand[card.suit] > 0", "the demand for the card's suit is more than 0"),
        ("affords(me, card)", "your gold coins are at least the card's worth"),
        ("count(me.hand) > 1", "there is more than 1 card in your hand"),
        ("2 * (me.coins + card.price) > 9",
         "2 times (your gold coins plus the card's price) is more than 9"),
        ("is_raining == true", "it is raining"),
        ("die.face == 6", "the die shows 6"),
        ("not any(c.suit == pears for c in me.hand)",
         "there is no card in your hand whose suit is pears"),
        ("any(not s.empty for s in town_board)",
         "there is a space on the town board that is not empty"),
    ],
)  # fmt: skip
def test_a_condition_with_no_words_of_its_own_is_put_into_english(condition, said):
    match = start(SHOP.replace("CONDITION", f"'{condition}'"))
    assert refusal(match, "sell pears-2") == f"you can do that only if {said}"


def test_an_authors_words_win_and_a_wrong_choice_says_where_to_choose():
    match = start(SHOP.replace("CONDITION", 'me.coins > card.price else "earn something first"'))
    assert refusal(match, "sell pears-2") == "earn something first"
    assert refusal(match, "sell apples-1") == "the card must be in your hand"


def test_a_made_sentence_is_the_same_whatever_is_hidden():
    rules = SHOP.replace("CONDITION", "deck.top.price > 1 and me.coins > 0")
    rules = rules.replace(
        "play: players[0] must go", "play: |\n    shuffle deck\n    players[0] must go"
    )
    matches = [start(rules, seed=seed) for seed in range(12)]
    assert {"1", "3"} <= {pile(match.full_view(), "deck")[-1][-1] for match in matches}
    assert len({refusal(match, "sell pears-2") for match in matches}) == 1


def test_a_function_that_has_no_english_is_said_by_its_name():
    class Plugin:
        @hookimpl
        def rulekit_functions(self):
            return [
                PluginFunction("lucky_number", abs, ("int",), "int", ""),
                PluginFunction("divides", lambda *_: False, ("int", "int"), "bool", ""),
            ]

    rules = ruleset(SHOP.replace("CONDITION", "'divides(2, lucky_number(card.price))'"))
    assert refusal(rulekit.loads(rules, plugins=[Plugin()]).start(0), "sell pears-2") == (
        "you can do that only if “divides” is true for 2 and the lucky number of the card's price"
    )


@pytest.mark.parametrize(
    ("move", "because", "passes"),
    [
        ("sell pears-2", "it needs `me.coins >= card.price`", True),
        ("sell pears-2", "gold coins are at least", True),
        ("sell apples-1", "is not in `me.hand`", True),
        ("sell apples-1", "me.coins", False),
    ],
)
def test_a_scenario_may_quote_the_sentence_or_the_rule(move, because, passes):
    scenario = f"scenarios: {{poor: {{refused: [{{move: {move}, because: '{because}'}}]}}}}"
    (result,) = run_scenarios(game(SHOP.replace("CONDITION", "me.coins >= card.price") + scenario))
    assert result.passed == passes


@pytest.mark.parametrize("name", [entry.name for entry in Catalogue().games()])
def test_every_condition_of_a_bundled_game_can_be_said_without_code(name):
    rules = Entry(name).fewest().rules
    speaker = Speaker(rules.box, lambda word: word.replace("_", " "), lambda *_: "something")
    actions = [part for part in parts_of(rules.main) if isinstance(part, Choosing)]
    said = [text for action in actions for _, text in requirements(speaker, action)]
    assert actions and [text for text in said if re.search(r"[][`_.=<>{}]|\w\(", text)] == []
