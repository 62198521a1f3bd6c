"""Choices that several players make at once, in secret."""

from itertools import permutations

import pytest

import rulekit
from rulekit import IllegalMove, TooLate, UndoError
from tests.engine.inline import everything, legal, pile, play, start, story, var

RULES = """
    vars: {digits: 0}
    actions:
      bid:
        during: act
        choose: n in 1..3
        when: n > digits % 10 or n == 1
        do: digits = digits * 10 + n
      dither: {during: act, do: again}
      quit: {during: act, do: eliminate me}
      claim: {during: act, do: win me}
    rules:
      play: |
        repeat 2:
          players must act
"""
CARDS = """
    pieces:
      cards: {each: {rank: 1..4}, start: deck}
    zones:
      deck: {holds: cards, seen_by: nobody}
      hand: {holds: cards, per: player, seen_by: owner}
    actions:
      take: {choose: card in deck, do: move card to me.hand}
      give: {choose: card in me.hand, do: move card to me.next.hand}
    rules:
      play: |
        players must take
        players must give
"""


def test_sealed_moves_arrive_in_any_order_and_take_effect_in_seat_order():
    seen = []
    for order in permutations([(0, "bid 3"), (1, "bid 2"), (2, "bid 1")]):
        match = start(RULES, 3)
        at = match.at
        for seat, move in order:
            match.play(seat, move, at=at)
        seen.append((match.view(None), match.events(None)))
        assert var(match, "digits") == 321
    assert all(each == seen[0] for each in seen)


def test_a_late_move_does_not_hit_the_next_round():
    match = start(RULES)
    at = match.at
    before = everything(play(match, (1, "bid 1"), (0, "bid 1")))
    with pytest.raises(TooLate):
        match.play(1, "bid 2", at=at)
    assert everything(match) == before


def test_nobody_chooses_twice():
    with pytest.raises(IllegalMove, match="Player B has already chosen"):
        play(start(RULES), (1, "bid 1"), (1, "bid 2"))


@pytest.mark.parametrize("seat", [0, 2, None])
def test_others_learn_only_that_a_seat_has_chosen(seat):
    matches = [play(start(RULES, 3), (1, move)) for move in ("bid 1", "bid 3", "quit")]
    assert len({str((match.view(seat), match.events(seat))) for match in matches}) == 1
    assert matches[0].to_move == (0, 2)


def test_a_sample_keeps_ones_own_sealed_move_and_redraws_the_others():
    one, other = (play(start(RULES), (1, move)) for move in ("bid 1", "bid 3"))
    assert {var(play(other.sample(1, luck), (0, "bid 1")), "digits") for luck in range(9)} == {13}
    assert all(one.sample(0, luck).key() == other.sample(0, luck).key() for luck in range(9))
    assert len({one.sample(0, luck).key() for luck in range(30)}) > 3


def test_again_asks_only_those_who_chose_it():
    match = play(start(RULES, 3), (0, "dither"), (1, "bid 2"), (2, "dither"))
    assert (match.to_move, var(match, "digits")) == ((0, 2), 2)


def test_those_who_are_out_are_not_asked():
    assert play(start(RULES, 3), (0, "bid 1"), (1, "quit"), (2, "bid 1")).to_move == (0, 2)


def test_a_win_stops_the_effects_of_later_seats():
    match = play(start(RULES), (1, "bid 2"), (0, "claim"))
    assert (match.winners, var(match, "digits")) == ((0,), 0)


def test_each_seat_may_pass():
    match = play(start(RULES.replace("must", "may")), (0, "pass"), (1, "bid 2"))
    assert "Player A passes." in story(match)
    assert var(match, "digits") == 2


def test_positions_mean_what_they_did_when_the_question_was_asked():
    match = play(start(CARDS), (0, "take #1"), (1, "take #2"))
    assert (pile(match.view(0), "hand-A"), pile(match.view(1), "hand-B")) == (["1"], ["2"])


def test_cards_that_are_passed_round_cross_each_other():
    match = play(start(CARDS), (0, "take #1"), (1, "take #2"), (0, "give 1"), (1, "give 2"))
    assert (pile(match.view(0), "hand-A"), pile(match.view(1), "hand-B")) == (["2"], ["1"])


def test_a_save_keeps_a_choice_that_is_still_sealed():
    match = rulekit.resume(play(start(RULES), (1, "bid 2")).to_dict())
    assert (match.to_move, legal(match, 1)) == ((0,), [])
    assert var(play(match, (0, "bid 3")), "digits") == 32


def test_a_choice_can_be_taken_back_only_while_it_is_sealed():
    match = play(start(RULES), (1, "bid 2"))
    match.undo()
    play(match, (1, "bid 1"), (0, "bid 1"))
    with pytest.raises(UndoError):
        match.undo()


def test_a_game_cut_short_among_sealed_moves_tells_none_of_them():
    rules = RULES + "    max_decisions: 1"
    one, other = (play(start(rules), (1, move)) for move in ("bid 1", "bid 3"))
    assert one.outcome == "truncated"
    assert (one.view(0), one.events(0)) == (other.view(0), other.events(0))
    assert one.sample(0, 1).view(0) == one.view(0)
