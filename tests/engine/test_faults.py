"""A rule that goes wrong in play names its line, and leaves the match as it was."""

import pickle

import pytest

from rulekit import RuleError
from rulekit.engine.playouts import PlayoutError, Playouts
from tests.engine.inline import everything, game, play, start, var

RULES = """
    dice: {die: {faces: 1..1000}}
    pieces:
      cards: {each: {rank: 1..2}, start: deck}
    zones:
      deck: {holds: cards}
      empty_pile: {holds: cards}
      row: {holds: cards, line: 1}
    vars: {n: 0, zero: 0, small: {one_of: 0..3}, phase: 0, who: {one_of: players}}
    actions:
      throw: {during: act, do: n = roll(die)}
      never: {when: zero == 1}
      risky: {when: 1 / zero == 1}
      fail:
        during: act
        do: |
          n = roll(die)
          say "This is never told."
          %s
    rules:
      play: |
        take turns as p:
          p must act
"""
FAULTS = [
    ("move empty_pile.top to deck", "there is no piece to move"),
    ("move top(deck, 3 + zero) to empty_pile", "has 2 pieces"),
    ("move deck to row", "row"),
    ("for c in deck: move c to row[0]", "already holds a piece"),
    ("n = empty_pile.top.rank", "`none`"),
    ("n = n / zero", "divides by zero"),
    ("n = n % zero", "divides by zero"),
    ("n = n + 2147483647", "beyond"),
    ("n = -2147483647 - n", "beyond"),
    ("n = sum(2147483647 - zero for c in deck)", "beyond"),
    ("small = n + 3", "`small` can't be"),
    ("n = deck[n + 1].rank", "nothing at"),
    ("n = deck[zero - 1].rank", "nothing at"),
    ("n = random(empty_pile).rank", "nothing to pick from"),
    ("who must throw", "`none`"),
    ("me must never", "Player A must `never`, but has no legal move"),
    ("while zero == 0: phase = 1 - phase", "goes on too long"),
]


@pytest.mark.parametrize(("statement", "words"), FAULTS)
def test_a_fault_names_its_line_and_changes_nothing(statement, words):
    match = start(RULES % statement)
    before, state = everything(match), match.state()
    for table in (match, state):
        with pytest.raises(RuleError) as caught:
            table.play(0, "fail")
        assert words in caught.value.diagnostic.message
        assert caught.value.diagnostic.span.line_text.strip() == statement
    assert everything(match) == before
    unharmed = var(play(start(RULES % statement), "throw"), "n")
    assert var(play(match, "throw"), "n") == var(play(state, "throw"), "n") == unharmed


@pytest.mark.parametrize("statement", [statement for statement, _ in FAULTS])
def test_both_back_ends_give_a_fault_in_the_same_words(statement):
    errors = []
    for backend in ("python", "native"):
        with pytest.raises(PlayoutError) as caught:
            Playouts(game(RULES % statement), backend=backend).run(0, 0, 5)
        errors.append((str(caught.value), caught.value.seed))
    assert errors[0] == errors[1]
    assert statement in errors[0][0]


def test_a_fault_in_the_next_questions_condition_undoes_the_move_before_it():
    match = start(RULES % "me must risky")
    before = everything(match)
    with pytest.raises(RuleError, match="1 / zero"):
        match.play(0, "fail")
    assert everything(match) == before


def test_phases_that_end_each_other_are_stopped_at_their_loop():
    rules = """
        vars: {day: true}
        rules:
          dusk: day = false
          dawn: day = true
          play: |
            take turns as p:
              dusk()
              dawn()
    """
    with pytest.raises(RuleError, match="without a decision") as caught:
        start(rules)
    assert "take turns" in caught.value.diagnostic.span.line_text


def test_a_rule_error_crosses_to_another_process_whole():
    with pytest.raises(RuleError) as caught:
        start(RULES % "n = n / zero").play(0, "fail")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
