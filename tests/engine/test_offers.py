"""An offer between players is a question inside an action, whose answer is a condition."""

from rulekit.testing import examine
from tests.engine.inline import game, legal, pile, play, start

MARKET = """
    pieces:
      goods: {each: {name: [wool, ore]}, start: hand}
    zones:
      hand: {holds: goods, per: player, seen_by: owner}
    actions:
      propose:
        choose: [given in me.hand, wanted in kinds]
        do: |
          for friend in me.others:
            if friend may accept(me, wanted):
              move given to friend.hand
              break
      accept(asker, wanted):
        choose: card in me.hand where card.name == wanted
        do: move card to asker.hand
    enums: {kinds: [wool, ore]}
    rules:
      play: |
        repeat 2: players[0] must propose
"""


def hands(match):
    return [sorted(pile(match.full_view(), f"hand-{seat}")) for seat in "ABC"]


def test_the_first_to_accept_trades_and_who_declines_keeps_all():
    match = play(start(MARKET, 3), "propose wool ore", "pass", "accept ore")
    assert hands(match) == [["ore", "ore"], ["ore", "wool"], ["wool", "wool"]]


def test_an_offer_that_all_decline_changes_nothing():
    assert (
        hands(play(start(MARKET, 3), "propose wool ore", "pass", "pass")) == [["ore", "wool"]] * 3
    )


def test_who_cannot_accept_is_asked_all_the_same():
    match = play(start(MARKET, 3), "propose wool ore", "accept ore", "propose ore ore")
    assert match.to_move == (1,) and legal(match, 1) == ["pass"]
    assert examine(game(MARKET, 3), games=5).fault is None
