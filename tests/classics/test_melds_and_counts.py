"""Gin rummy's melds and deadwood are OpenSpiel's, and cribbage has the known scores."""

from random import Random

import pyspiel
import pytest

import rulekit
from rulekit.engine.playouts import Playouts

SUITS = ("spades", "clubs", "diamonds", "hearts")
RANKS = ("ace", *range(2, 11), "jack", "queen", "king")
GIN = """
rulekit: 1
variant_of: gin-rummy
actions:
  add: {choose: card in discards, do: 'move card to players[0].hand'}
rules:
  play: |
    move stock to discards
    repeat 11: players[0] must add
metrics:
  loose: deadwood(players[0].hand)
"""
EVERY_HAND = """
rulekit: 1
variant_of: cribbage
max_decisions: 300000
enums: {scores: 0..29}
vars: {hands: {per: scores, start: 0}}
actions: {wait: {}}
rules:
  play: |
    for a in 0..51:
      for b in a + 1..51:
        for c in b + 1..51:
          for d in c + 1..51:
            players[0] must wait
            tally([cards[a], cards[b], cards[c], cards[d]])
  tally(four): |
    for cut in cards where cut.suit == spades and cut not in four:
      hands[worth(four, cut, false)] += 1
metrics:
"""


@pytest.mark.parametrize("ranks", [4, 6, 13])
def test_deadwood_and_melds_agree_with_openspiel(ranks):
    """Hands from few ranks are full of sets and runs that cross."""
    game, theirs, luck = rulekit.loads(GIN), pyspiel.gin_rummy.GinRummyUtils(13, 4, 10), Random(1)
    melds = 0
    for _ in range(150):
        state, low = game.start_state(0), luck.randint(0, 13 - ranks)
        pack = [13 * suit + rank for suit in range(4) for rank in range(low, low + ranks)]
        hand = luck.sample(pack, 10)
        for size, card in enumerate(hand, 1):
            state.play(0, f"add {RANKS[card % 13]}-{SUITS[card // 13]}")
            if 3 <= size <= 5:
                is_meld = theirs.is_rank_meld(hand[:size]) or theirs.is_suit_meld(hand[:size])
                assert (state.metrics()["loose"] == 0) == is_meld
                melds += is_meld
        assert state.metrics()["loose"] == theirs.min_deadwood(hand)
    assert melds or ranks == 13


def test_of_all_cribbage_hands_the_best_scores_29_and_none_19():
    """Each suit of the starter gives the same, so a quarter of the 12,994,800 are counted."""
    game = rulekit.loads(EVERY_HAND + "".join(f"  s{n}: hands[{n}]\n" for n in range(30)))
    playouts = Playouts(game, backend="native", measured=True)
    row = dict(zip(playouts.columns, playouts.run(0, 0, 1), strict=True))
    hands = [4 * row[f"metric s{score}"] for score in range(30)]
    assert [score for score, count in enumerate(hands) if not count] == [19, 25, 26, 27]
    assert (sum(hands), hands[0], hands[28], hands[29]) == (12_994_800, 1_009_008, 76, 4)
