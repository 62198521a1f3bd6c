"""A variant that changes one define of a bundled game changes that one thing."""

from random import Random

import pytest

import rulekit
from rulekit.testing import fault_in, run_scenarios
from tests.games.playing import random_moves

USUAL = "1 if card.suit == hearts else 13 if card.suit == spades and card.rank == queen else 0"
MINUS_TEN = f"-10 if card.suit == diamonds and card.rank == jack else {USUAL}"


def varied(game, define, more=""):
    return rulekit.loads(f"rulekit: 1\nvariant_of: {game}\ndefine:\n  {define}\n{more}")


@pytest.mark.parametrize("cost", [MINUS_TEN, "2 if card.suit == clubs else 0"])
def test_the_cost_of_a_card_changes_no_legal_move_in_hearts(cost):
    usual, changed = rulekit.load("hearts"), varied("hearts", f"cost(card): {cost}")
    assert changed.warnings == ()
    for seed in range(6):
        ours, theirs = changed.start_state(seed), usual.start_state(seed)
        for _, (seat, move) in zip(range(180), random_moves(theirs, seed), strict=False):
            assert ours.legal(seat) == theirs.legal(seat)
            assert ours.broken_invariants() == ()
            ours.play(seat, move)


@pytest.mark.parametrize(("jack_taker", "scores"), [(2, [26, 26, -10, 26]), (0, [16, 26, 0, 26])])
def test_a_moon_is_all_the_penalty_cards_whoever_has_the_jack(jack_taker, scores):
    scenario = f"""
scenarios:
  moon:
    start: |
      for card in cards where cost(card) != 0:
        move card to players[0].trick
        for p in players[0].others:
          move first(c in cards where c.suit == clubs and c.rank == ranks[index(p)]) to p.trick
        take_trick(players[{jack_taker}] if card.suit == diamonds else players[2])
      score_hand()
    then: '{" and ".join(f"players[{at}].score == {n}" for at, n in enumerate(scores))}'
"""
    (result,) = run_scenarios(varied("hearts", f"cost(card): {MINUS_TEN}", scenario))
    assert result.failures == ()


@pytest.mark.parametrize(
    ("pack", "cost"),
    [
        ("suits: [clubs, bells, leaves, hearts]", USUAL.replace("spades", "leaves")),
        ("ranks: 2..14", USUAL.replace("queen", "12")),
        ("ranks: [2, 3, 4, 5, 6, 7, queen, ace]", USUAL.replace("13", "18")),
    ],
)
def test_in_another_pack_the_cards_that_cost_make_a_moon(pack, cost):
    more = f"""
enums:
  {pack}
scenarios:
  moon:
    start: |
      for p in players: move p.hand to deck
      for card in cards where cost(card) > 0:
        move card to players[2].trick
        for p in players[2].others: move cards[4 * index(p)] to p.trick
        take_trick(players[2])
      score_hand()
    then: all(p.score == (0 if p == players[2] else 26) for p in players)
"""
    more += "rules:\n  deal: return\n"
    (result,) = run_scenarios(varied("hearts", f"cost(card): {cost}", more))
    assert result.failures == ()


def test_a_cost_below_nought_is_led_to_a_wider_payoff_range():
    def fault(payoff):
        more = f"rules:\n  play: players[0].score = -26\n{payoff}"
        return fault_in(varied("hearts", f"cost(card): {MINUS_TEN}", more).start(0))

    assert "`payoff: {range: [LEAST, GREATEST]}`" in fault("").diagnostic.hint
    assert fault("payoff: {range: [-200, 100]}") is None


def test_a_sheet_may_mark_its_open_boxes_in_another_way():
    more = "vars:\n  sheet: {one_of: -1..50, start: -1}\n"
    game = varied("yacht", "is_open(p, box): p.sheet[box] == -1", more)
    assert game.start_state(0).broken_invariants() == ()


@pytest.mark.parametrize(
    ("game", "define"),
    [
        ("yacht", "is_open(p, box): box == first(b in boxes where p.sheet[b] == none)"),
        ("pairs", "alike(a, b): index(a.picture) / 2 == index(b.picture) / 2"),
    ],
)
def test_a_changed_define_breaks_no_invariant_that_is_about_something_else(game, define):
    match, luck = varied(game, define).start_state(1), Random(1)
    while not match.over:
        match.play(match.to_move[0], luck.choice(match.legal(match.to_move[0])))
        assert match.broken_invariants() == ()


def test_a_yacht_is_counted_whatever_it_scores():
    scenario = "after:\n  setup: players[0].sheet[yacht] = 40\n"
    game = varied("yacht", "pips: 0", scenario)
    assert game.start_state(0).metrics()["yachts"] == 1
