import pytest

import rulekit
from rulekit.terminal.typed_moves import MoveReader
from tests.terminal.rulesets import MARKS

CARDS = """
rulekit: 1
name: Cards
players: 1
enums:
  ranks: [six, seven]
  suits: [spades, hearts]
pieces:
  cards: {each: {rank: ranks, suit: suits}, start: hand}
zones:
  hand: {holds: cards}
actions:
  play_card: {during: act, choose: card in hand, do: win me}
  bid: {during: act, choose: size in 20..21, do: win me}
  fold: {during: act, do: end}
rules:
  play: players[0] must act
"""


@pytest.fixture(scope="module")
def cards():
    return rulekit.loads(CARDS)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1", "play_card six-spades"),
        ("seven-hearts", "play_card seven-hearts"),
        ("Play Card SEVEN hearts", "play_card seven-hearts"),
        ("sev h", "play_card seven-hearts"),
        ("7 s", "play_card seven-spades"),
        ("7s", "play_card seven-spades"),
        ("p 6♥", "play_card six-hearts"),
        ("b 21", "bid 21"),
        ("f", "fold"),
    ],
)
def test_enough_of_a_move_names_it(cards, typed, meant):
    reader = MoveReader(cards, {"six": "6", "seven": "7", "hearts": "♥"})
    assert str(reader.meant(cards.start(1).legal(0), typed)) == meant


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("seven", "could be"), ("s", "could be"), ("21", "for `bid 21`"), ("0", "from 1 to 7")],
)
def test_a_doubtful_move_is_not_guessed(cards, typed, reason):
    with pytest.raises(rulekit.IllegalMove, match=reason):
        MoveReader(cards, {}).meant(cards.start(1).legal(0), typed)


@pytest.mark.parametrize("typed", ["a1", "place a1", "pl a1"])
def test_a_taken_square_is_not_read_as_a_longer_name(typed):
    game = rulekit.loads(MARKS)
    match = game.start(1)
    match.play(0, "place a1")
    with pytest.raises(rulekit.IllegalMove):
        match.play(1, MoveReader(game, {}).meant(match.legal(1), typed))
