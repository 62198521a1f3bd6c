"""A long pile takes other paths through chance and looks. benchmarks/resume.py times them."""

import pytest

import rulekit
from rulekit import SaveError
from rulekit.engine.game import resumed
from tests.engine.inline import everything, pile, play, start

RULES = """
    pieces: {cards: {each: {rank: 1..300}, start: deck}}
    zones: {deck: {seen_by: nobody}, hand: {per: player, seen_by: owner}}
    actions: {draw: {do: move random(deck) to me.hand}}
    rules:
      play: |
        shuffle deck
        show deck to players[0]
        take turns as p: p must draw
"""


def test_a_save_opens_to_the_same_match():
    match = play(start(RULES), "draw", "draw", "draw")
    assert everything(rulekit.resume(match.to_dict(), game=match.game)) == everything(match)


def test_luck_is_found_by_its_meaning_when_the_seed_gives_other_luck():
    match = play(start(RULES), "draw")
    assert resumed(match.game, match.to_dict() | {"seed": "7"}).full_view() == match.full_view()


def test_a_card_that_is_no_longer_in_the_pile_cannot_be_picked():
    match = start(RULES)
    save = match.to_dict()
    save["opening"][1] = save["opening"][0]
    with pytest.raises(SaveError, match="can't give"):
        resumed(match.game, save)


def test_each_shown_card_has_its_own_position():
    match = start(RULES)
    shown = [each for e in match.events(0) if e["kind"] == "look" for each in e["pieces"]]
    by_position = {each["position"]: each["piece"]["name"] for each in shown}
    assert by_position == dict(enumerate(pile(match.full_view(), "deck")))
