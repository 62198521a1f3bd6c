import pytest

import rulekit
from rulekit import UndoError
from tests.engine.inline import everything, play, start, story, var

RULES = """
    dice: {die: {faces: 1..1000}}
    pieces:
      cards: {each: {rank: 1..6}, start: deck}
    zones:
      deck: {holds: cards, seen_by: nobody}
      hand: {holds: cards, per: player, seen_by: owner}
      table: {holds: cards}
    vars: {n: 0}
    actions:
      step: {during: act, do: n += 1}
      throw: {during: act, do: n = roll(die)}
      mix: {during: act, do: shuffle deck}
      peek: {during: act, do: show deck.top to me}
      draw: {during: act, do: move deck.top to me.hand}
      flip: {during: act, do: deck.top.face_up = true}
      lay: {during: act, do: move deck.top to table}
      hear: {during: act, do: 'say "{deck.top.rank}" to me'}
      cut: {during: act, do: move deck.top to under(deck)}
      glance:
        during: act
        do: |
          move deck.top to table
          move table.top to deck
    rules:
      setup: shuffle deck
      play: |
        take turns as p:
          p must act
"""


def test_undo_gives_back_the_match_as_it_was():
    match = play(start(RULES), "throw")
    before = everything(match)
    play(match, "step", "cut", "step").undo(3)
    assert everything(match) == before


@pytest.mark.parametrize("move", ["throw", "mix", "peek", "draw", "flip", "lay", "hear", "glance"])
def test_undo_stops_at_luck_and_at_a_look(move):
    match = play(start(RULES), move, "step")
    before = everything(match)
    with pytest.raises(UndoError, match="can't be taken back"):
        match.undo(2)
    assert everything(match) == before
    match.undo()
    assert len(match.history) == 1


@pytest.mark.parametrize("move", ["peek", "glance", "draw", "lay"])
def test_a_second_look_stops_undo_too(move):
    """A person may have forgotten the first one."""
    with pytest.raises(UndoError):
        play(start(RULES), "glance", move).undo()


def test_a_forced_undo_does_not_roll_again():
    match = play(start(RULES), "throw")
    first = var(match, "n")
    match.undo(force=True)
    assert var(match, "n") == 0
    assert var(play(match, "throw"), "n") == first


def test_undo_still_stops_after_a_save_is_resumed():
    with pytest.raises(UndoError):
        rulekit.resume(play(start(RULES), "peek").to_dict()).undo()


@pytest.mark.parametrize("moves", [2, -1])
def test_no_more_can_be_taken_back_than_was_played(moves):
    with pytest.raises(UndoError):
        play(start(RULES), "step").undo(moves)


def test_a_hint_in_last_ferry_cannot_be_taken_back():
    match = play(rulekit.load("last-ferry").start(1), "hint B left")
    assert "It is heavy." in story(match, 1)
    with pytest.raises(UndoError, match="something hidden has come to light"):
        match.undo()


TELLING = """
    pieces:
      cards: {each: {rank: 1..6}, start: deck}
    zones:
      deck: {holds: cards, seen_by: nobody}
      hand: {holds: cards, per: player, seen_by: owner}
      aside: {holds: cards, per: player, seen_by: owner}
    vars: {n: 0}
    actions:
      boast: {when: me.hand.top.rank > 3}
      act: %s
    rules:
      setup: |
        shuffle deck
        for p in players: move deck.top to p.hand
      play: |
        players[0] must act
        players[1] may boast
"""


@pytest.mark.parametrize(
    "action",
    [
        "{do: 'say \"{me.hand.top.rank > 3}\"'}",
        "{do: n = me.hand.top.rank % 2}",
        "{do: 'say \"{first(cards).owner}\"'}",
        "{do: 'if first(cards) in me.hand: n = 1'}",
        "{do: 'if can(me.next, boast): n = 1'}",
        "{do: 'if deck.top.rank > 3: shuffle deck'}",
        "{do: move first(cards) to deck}",
        "{do: swap first(cards) with last(cards)}",
        "{do: 'n = index(deck.top, cards)'}",
        "{do: 'if deck.top in [first(cards)]: n = 1'}",
        "{choose: 'k in 1..6', when: me.hand.top.rank == k}",
    ],
)
def test_what_tells_anyone_of_a_hidden_piece_stops_undo_alike_in_every_deal(action):
    for seed in range(8):
        match = start(TELLING % action, seed=seed)
        match.play(0, match.legal(0)[0])
        with pytest.raises(UndoError, match="something hidden has come to light"):
            match.undo()


def test_a_payoff_that_tells_a_hidden_piece_stops_undo():
    rules = TELLING % "{do: end}" + "    payoff: {value: deck.top.rank}\n"
    with pytest.raises(UndoError):
        play(start(rules), "act").undo()


def test_a_card_that_is_only_laid_aside_can_be_taken_back():
    match = start(TELLING % "{choose: c in me.hand, do: move c to me.aside}")
    before = everything(match)
    play(match, (0, match.legal(0)[0])).undo()
    assert everything(match) == before
