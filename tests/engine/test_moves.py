"""How moves are named, listed and refused."""

import pytest

from rulekit import IllegalMove
from tests.engine.inline import everything, game, legal, pile, play, start

RULES = """
    pieces:
      coins: {each: {worth: [1, 5]}, copies: 2, start: purse}
    zones:
      purse: {holds: coins}
      till: {holds: coins}
      board: {grid: 2x2}
    vars: {limit: 1}
    actions:
      pay:
        during: act
        choose: coin in purse
        when: coin.worth <= limit else "{coin.worth} is more than {limit}"
        do: move coin to till
      heap: {during: act, choose: 'some in subsets(purse, 2)', do: move some to till}
      hop:
        during: act
        choose: [start in board, goal in board where goal != start]
      refund: {during: act, choose: coin in till}
      later: {}
    rules:
      play: |
        players[0] must act
        players[1] must later
"""


def test_alike_pieces_are_one_choice():
    moves = [move for move in legal(start(RULES), 0) if not move.startswith("hop")]
    assert moves == ["pay 1", "heap 1,1", "heap 1,5", "heap 5,5"]


@pytest.mark.parametrize("text", ["heap 1,5", "heap 5,1", " HEAP  5 1 ", "heap 1, 5"])
def test_a_move_may_be_typed_loosely(text):
    assert sorted(pile(play(start(RULES), text).view(0), "till")) == ["1", "5"]


def test_every_id_has_a_text_that_leads_back_to_it():
    rules = game(RULES)
    assert all(rules.move(str(rules.move(n))).id == n for n in range(rules.move_count))


@pytest.mark.parametrize(
    ("seat", "move", "reason"),
    [
        (0, "pay 5", "5 is more than 1"),
        (0, "hop a1 a1", "only if the goal is not the start"),
        (0, "refund 1", "must be in the till"),
        (0, "heap 1", "you must choose exactly 2 of"),
        (0, "later", "you can't choose “later” now"),
        (0, "pass", "you can't choose “pass” now"),
        (0, "pya 1", "there is no move `pya`"),
        (0, "hop a1", "`hop START GOAL`"),
        (0, "hop a1 z9", "`z9`"),
        (0, "", "there is no move"),
        (0, 10**9, "no move with the id"),
        (0, -1, "no move with the id"),
        (0, None, "a move is a Move"),
        (0, 1.0, "a move is a Move"),
        (1, "pay 1", "waiting for Player A"),
        (2, "pay 1", "there is no seat 2"),
        (-1, "pay 1", "there is no seat -1"),
        (None, "pay 1", "there is no seat None"),
        ("0", "pay 1", "there is no seat '0'"),
        (False, "pay 1", "there is no seat False"),
    ],
)
def test_a_refusal_gives_its_reason_and_changes_nothing(seat, move, reason):
    match = start(RULES)
    before = everything(match)
    for table in (match, match.state()):
        with pytest.raises(IllegalMove) as caught:
            table.play(seat, move)
        assert reason in caught.value.reason
    assert everything(match) == before


def test_a_reason_never_holds_an_escape_code():
    with pytest.raises(IllegalMove) as caught:
        start(RULES).play(0, "\x1b[2J")
    assert "\x1b" not in caught.value.reason


def test_a_move_of_another_game_counts_by_its_text():
    other = game(RULES.replace("worth: [1, 5]", "worth: [0, 1, 5]"))
    match = play(start(RULES), (0, other.move("hop a1 b2")))
    assert str(match.history[0][1]) == "hop a1 b2"


def test_choices_say_where_each_lies():
    start_slot, goal = start(RULES).choices(0, "hop a1 b2")
    assert (start_slot["name"], goal["spots"]) == (
        "start",
        [{"place": "board-b2", "position": None}],
    )
