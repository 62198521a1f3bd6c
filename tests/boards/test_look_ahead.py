"""`afterwards` tries a move and takes it back, and `repetitions` counts positions."""

import pytest

import rulekit
from rulekit import IllegalMove
from tests.boards.table import game, legal, refused, said
from tests.conformance.backends import assert_same_games

COUNTER = """
vars: {{total: 0, marks: {{per: player, start: 0}}}}
dice: {{die: {{faces: 1..6}}}}
pieces: {{cards: {{each: {{rank: 1..4}}, start: deck}}}}
zones:
  deck: {{seen_by: nobody}}
  hand: {{per: player, seen_by: owner}}
  heap: {{}}
actions:
  add:
    choose: n in 1..3
    afterwards: {afterwards}
    do: {do}
  wait: {{}}
"""
TURNS = "take turns as p: p must add"


def counter(do="total += n", afterwards='total != 2 else "that makes two"'):
    return COUNTER.format(do=do, afterwards=afterwards)


def test_a_move_is_legal_only_if_the_condition_holds_once_it_is_made():
    match = game(counter(), TURNS).start()
    assert legal(match) == ["add 1", "add 3"]
    with pytest.raises(IllegalMove, match=r"^that makes two$"):
        match.play(0, "add 2")
    match.play(0, "add 1")
    assert (legal(match), match.view(0)["vars"]["total"]) == (["add 2", "add 3"], 1)


def test_without_the_authors_words_the_refusal_says_afterwards():
    with pytest.raises(IllegalMove, match="only if afterwards"):
        game(counter(afterwards="total != 2"), TURNS).start().play(0, "add 2")


def test_a_trial_follows_rules_and_hooks_and_tells_nothing():
    box = counter("bump(n)") + "after: {add: total += 1}"
    match = game(box, TURNS, 'bump(n): |\n  say "tried"\n  repeat n: total += 1').start()
    assert (legal(match), said(match)) == (["add 2", "add 3"], [])


@pytest.mark.parametrize("stop", ["me must wait", "again", "win me"])
def test_a_trial_ends_at_a_question_or_with_the_game(stop):
    do = f"|\n      total += n\n      if n < 3: {stop}\n      total = 2"
    match = game(counter(do), TURNS).start()
    assert (legal(match), match.over) == (["add 1"], False)


def test_it_can_ask_whether_the_move_wins_or_leaves_the_other_a_move():
    match = game(counter("'if n == 2: win me'", "me in winners"), TURNS).start()
    assert legal(match) == ["add 2"]
    box = counter(afterwards="can(me.next, answer)")
    box += "  answer: {choose: n in 1..2, do: total -= n, afterwards: total == 0}"
    assert legal(game(box, TURNS).start()) == ["add 1", "add 2"]


def test_a_player_may_look_ahead_with_their_own_hidden_cards():
    box = counter() + (
        "  play:\n    choose: card in me.hand\n    do: move card to heap\n"
        "    afterwards: sum(c.rank for c in me.hand) < 8 and not deck.empty or heap.top.rank == 3"
    )
    match = game(box, "move deck to players[0].hand\nplayers[0] must play").start()
    assert legal(match) == ["play 3"]


@pytest.mark.parametrize(
    ("do", "afterwards", "at", "message"),
    [
        ("total += roll(die)", "total > 2", "roll(die)", "luck"),
        ("total += random(1..n)", "total > 2", "random(1..n)", "luck"),
        ("shuffle heap", "total > 2", "shuffle heap", "luck"),
        ("move deck.top to me.hand", "me.hand.top.rank > n", "deck.top", "hidden"),
        ("total += n", "total > me.next.hand.top.rank", "me.next.hand.top", "hidden"),
        ("total += n", "total > first(cards).rank", "first(cards)", "hidden"),
        ("total += n", "not can(me.next, answer)", "me.hand", "hidden"),
        ("total += n", "total > roll(die)", "roll(die)", "chance"),
        ("'if can(me, add): total += n'", "total > 2", "total > 2", "which such moves are legal"),
        ("spin(n)", "total > 2", "spin(n)", "back to itself"),
    ],
)
def test_it_may_not_read_luck_or_a_secret(do, afterwards, at, message):
    box = counter(do, afterwards) + "  answer: {choose: card in me.hand where card.rank > total}"
    found = refused(box, TURNS, "spin(n): 'if n > 0: spin(n - 1)'")
    assert (found[0], message in found[1]) == (at, True), found


def test_a_variant_that_replaces_an_afterwards_is_warned():
    variant = "rulekit: 1\nvariant_of: chess\nactions: {move: {afterwards: quiet < 9}}"
    (warning,) = rulekit.loads(variant).warnings
    assert "drops `not in_check(me)`" in warning.message


BUSY = """
pieces: {chips: {each: {value: 1..6}, start: bag}}
zones: {bag: {}, row: {line: 4}, heaps: {line: 2, stack: 6}}
vars: {mark: {per: row, one_of: players}, total: 0}
actions:
  wait: {during: turn}
  stir:
    during: turn
    choose: [chip in chips, slot in row]
    when: chip.slot != slot
    afterwards: (total + sum(c.value for c in row.pieces) + in_a_row(slot, mark)) % 3 != 0
    do: |
      if not slot.empty: move slot.piece to heaps[chip.value % 2]
      move chip to slot
      for other in neighbours(slot): other.mark = me
      if in_a_row(slot, mark) >= 3: move heaps.pieces to under(bag)
      total += chip.value
metrics: {sum: total}
"""


def test_both_back_ends_take_back_all_that_a_trial_does():
    played = game(BUSY, "repeat 20:\n  for p in players: p must turn")
    assert len({row["metric sum"] for row in assert_same_games(played, None, 20)}) > 5


def test_the_legal_moves_are_those_after_which_the_condition_holds():
    play = 'take turns as p:\n  p must turn\n  say "{CONDITION}"'
    condition = "(total + sum(c.value for c in row.pieces)) % 3 != 0"
    box = BUSY.replace(" + in_a_row(slot, mark))", ")")
    strict = game(box, play.replace("CONDITION", condition)).start()
    loose = game(box.replace("afterwards:", "doc:"), play.replace("CONDITION", condition)).start()
    for step in range(15):
        seat, kept = strict.to_move[0], ["wait"]
        for move in legal(loose)[:-1]:
            tried = loose.rewound(len(loose.history))
            tried.play(seat, move)
            kept += [move] * (said(tried)[-1] == "true")
        assert legal(strict) == sorted(kept)
        for match in (strict, loose):
            match.play(seat, kept[step * 7 % len(kept)])


LAMPS = """
pieces: {chips: {each: {colour: [red]}, copies: 2, start: row}}
zones: {row: {line: 3}, hand: {per: player, seen_by: owner}}
vars: {lit: false, count: 0}
actions:
  flip: {during: turn, do: lit = not lit}
  trade: {during: turn, do: 'swap row[0].piece with row[1].piece'}
  shift: {during: turn, do: 'move row[1].piece to row[2]'}
"""


def test_repetitions_counts_the_turns_that_began_alike():
    play = """
    take turns as p:
      count += 1
      say "{repetitions(lit, row)} {repetitions(lit, row, p)} {repetitions(lit)}"
      p must turn
    """
    match = game(LAMPS, play).start()
    for move in ("flip", "flip", "trade", "shift"):
        match.play(match.to_move[0], move)
    assert said(match) == ["1 1 1", "1 1 1", "2 2 2", "3 1 3", "1 1 4"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [("hand", "is secret"), ("lit, 3", "the name of a var"), ("players[0]", "the name of a var")],
)
def test_only_whole_public_vars_and_zones_repeat(arguments, message):
    assert message in refused(LAMPS, f"let n = repetitions({arguments})")[1]
