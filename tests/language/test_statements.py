"""What each statement does. The deck holds c1 to c5, from the bottom up."""

import pytest

from rulekit import IllegalMove, RuleError, TooLate
from tests.language.tiny import said, tiny, told

ACTIONS = """\
actions:
  wait: {}
  bid:
    choose: n in 1..9 where n <= me.score else "you have only {me.score}"
    do: say "{index(me)} bids {n}"
  boast: {during: brag, when: me.score > 5, do: say "boast"}
  shrug: {during: brag, do: say "shrug"}
  dither:
    during: hurry
    do: |
      zero += 1
      again
  grab: {during: hurry, do: leader = me}
  claim: {when: leader == none, do: leader = me}
  keep: {choose: 'some in subsets(bag, 0, 2)', do: move some to board}
  shift:
    choose: [chip in bag, spot in track where index(spot) < 2]
    do: move chip to spot
"""
TURNS = 'take turns as p{}:\n  say "{{index(p)}}"\n  {}\n  if turns == 5: break'
SCRIPTS = {
    "if runs the first branch that holds": (
        'for n in 1..3:\n  if n == 1:\n    say "a"\n  elif n < 3:\n    say "b"\n'
        '  elif n < 3:\n    say "x"\n  else:\n    say "c"',
        "a|b|c",
    ),
    "for goes round from an item": ('for n in [4, 5, 6] from 6: say "{n}"', "6|4|5"),
    "for begins from an item that where then drops": (
        'for p in players from players[1] where p.score < 5: say "{index(p)}"',
        "2|0",
    ),
    "for walks a pile as it was": (
        'for c in deck:\n  move c to under(deck)\nsay "{deck.top} {deck.bottom}"',
        "c1 c5",
    ),
    "for tests where before its first round": (
        'for n in 1..3 where n > zero:\n  zero = 9\n  say "{n}"',
        "1|2|3",
    ),
    "for fixes its range at the start": ('for n in 1..two:\n  two += 1\nsay "{two}"', "4"),
    "while tests before each round": ('while seven > two: seven -= 2\nsay "{seven}"', "1"),
    "repeat fixes its count at the start": ('repeat two: two += 1\nsay "{two}"', "4"),
    "repeat of less than one does nothing": ('repeat -two: say "x"\nsay "done"', "done"),
    "break and continue act on the inner loop": (
        "for a in 1..2:\n  for b in 1..9:\n    if b == 1: continue\n    if b == 3: break\n"
        '    say "{a}{b}"',
        "12|22",
    ),
    "let copies a value": ('let n = two\ntwo = 5\nn += 1\nsay "{n} {two}"', "3 5"),
    "let copies a collection": (
        'let low = c in deck where c.rank < 3\nmove deck to discard\nsay "{low}"',
        "c1 and c2",
    ),
    "let of a zone names the zone itself": (
        'let pile = deck\nmove deck.top to discard\nsay "{count(pile)}"',
        "4",
    ),
    "let may begin as none": (
        'let found = none\nfor c in deck where c.rank < 4: found = c\nsay "{found}"',
        "c3",
    ),
    "a list can grow": ('let seen = [0]\nfor n in 1..2: seen += [n]\nsay "{seen}"', "0, 1 and 2"),
    "each owner has its own var": (
        "players[1].stake[blue] += 3\nstake[players[1]][red] -= 1\n"
        'for p in players: say "{p.stake[red]} {p.stake[blue]}"',
        "0 0|-1 3|0 0",
    ),
    "move keeps the order of several pieces": (
        'move top(deck, 2) to discard\nsay "{discard.bottom} {discard.top}"',
        "c4 c5",
    ),
    "move to a piece's own pile puts it on top": (
        'move deck.bottom to deck\nsay "{deck.top}"',
        "c1",
    ),
    "move can put a piece under a pile": (
        'move deck.top to under(deck)\nsay "{deck.bottom} {deck.top}"',
        "c5 c4",
    ),
    "move fills the first empty slots": (
        'move deck.top to shelf[middle]\nmove top(deck, 2) to shelf\nsay "{shelf.pieces}"',
        "c3, c5 and c4",
    ),
    "swap keeps both places": (
        "move deck.top to shelf[left]\nswap shelf[left].piece with deck[1]\n"
        'swap deck[0] with deck[3]\nsay "{shelf[left].piece}: {deck.pieces}"',
        "c2: c4, c5, c3 and c1",
    ),
    "turns go round the table": (TURNS.format("", "zero = 0"), "0|1|2|0|1"),
    "turns begin from a player": (TURNS.format(" from players[2]", "zero = 0"), "2|0|1|2|0"),
    "up_next reverses": (TURNS.format("", "up_next = p.previous"), "0|2|1|0|2"),
    "up_next skips": (TURNS.format("", "if turns == 1: up_next = up_next.next"), "0|2|0|1|2"),
    "up_next repeats": (TURNS.format("", "if turns == 2: up_next = p"), "0|1|1|2|0"),
    "continue ends a turn": (TURNS.format("", "if turns < 3: continue"), "0|1|2|0|1"),
    "turns pass by who is out": (TURNS.format("", "eliminate players[1]"), "0|2|0|2|0"),
    "next passes by who is out": (
        'eliminate players[1]\nsay "{players[0].next} {players[1].out} {count(players)}"',
        "Player C true 3",
    ),
    "doubled braces are braces": ('say "{{two}} is {two}"', "{two} is 2"),
    "nothing runs after the end": ('say "a"\nend\nsay "b"', "a"),
}


def play(rules, *moves):
    match = tiny(rules, ACTIONS).start(seed=0)
    for seat, move in moves:
        match.play(seat, move)
    return match


def legal(match, seat):
    return [str(move) for move in match.legal(seat)]


@pytest.mark.parametrize("behaviour", SCRIPTS)
def test_a_statement_does_what_the_reference_says(behaviour):
    rules, story = SCRIPTS[behaviour]
    assert "|".join(told(rules)) == story


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("move discard.top to deck", "there is no piece to move"),
        ("move deck to shelf", "`shelf` has no empty slot left"),
        ("repeat 2: move deck.top to shelf[left]", "already"),
        ("swap deck.top with bag.top", "hold"),
        ("unset = seven + seven", "14"),
        ("for n in 1..3 from seven: zero = n", "`seven` is not in `1..3`"),
        ("up_next = players[0]", "`up_next` can only be set during a turn"),
        ("eliminate players\ntake turns as p: p must wait", "everyone is out"),
        ("players[0] must boast", "no legal move"),
    ],
)
def test_what_cannot_be_done_is_a_fault(rules, message):
    with pytest.raises(RuleError) as raised:
        play(rules)
    assert message in raised.value.diagnostic.message


def test_return_leaves_one_rule_and_after_still_runs():
    more = (
        '  inner(n): |\n    for i in 1..9:\n      if i > n: return\n      say "{i}"\n'
        'before:\n  inner: say "<{n}"\nafter:\n  inner(m): say "{m}>"\n'
    )
    assert told('inner(2)\nsay "on"', more) == ["<2", "1", "2", "2>", "on"]


def test_a_parameter_keeps_the_value_that_it_was_given():
    more = '  bump(n): |\n    two += 1\n    say "{n} {two}"\n'
    assert told("bump(two)", more) == ["2 3"]


def test_a_define_is_worked_out_afresh_each_time():
    assert told('say "{twice}"\ntwo = 5\nsay "{twice}"', "define: {twice: 2 * two}") == ["4", "10"]


def test_an_authors_name_wins_over_the_librarys():
    assert told('say "{abs(-1)} {turns}"', "define: {abs(n): n * 2, turns: 9}") == ["-2 9"]


@pytest.mark.parametrize("zone", ["deck", "shelf"])
def test_shuffle_gives_every_order(zone):
    rules = f"""
        move top(deck, 2) to discard
        move deck to {zone}
        repeat 60:
          shuffle {zone}
          say "{{{zone}.pieces}}"
    """
    assert len(set(told(rules))) == 6


def test_show_gives_one_look_to_those_named():
    match = play("move deck.top to players[0].hand\nshow players[0].hand to players[1]")
    looks = [[e for e in match.events(seat) if e["kind"] == "look"] for seat in (1, 2)]
    assert "c5" in str(looks[0]) and "c5" not in str(looks[1])
    assert "c5" not in str(match.view(1))


def test_say_reaches_only_those_named_and_keeps_secrets():
    rules = 'let c = deck.top\nmove c to players[0].hand\nsay "psst" to players[1]\nsay "{c}"'
    assert [said(play(rules), seat) for seat in (0, 1)] == [["c5"], ["psst", "a card"]]


@pytest.mark.parametrize(
    ("rules", "outcome", "payoffs"),
    [
        ("win players[1]", "won", (-1, 1, -1)),
        ("win worst(p.score for p in players)", "won", (1, -1, 1)),
        ("win nobody", "won", (-1, -1, -1)),
        ("end", "drawn", (0, 0, 0)),
        ("zero = 1", "drawn", (0, 0, 0)),
    ],
)
def test_an_ending_gives_its_result(rules, outcome, payoffs):
    match = play(rules)
    assert (match.outcome, match.payoffs) == (outcome, payoffs)


def test_payoff_and_max_turns_replace_the_defaults():
    more = "max_turns: 4\npayoff: {value: me.score, range: 0..20}"
    assert tiny("win nobody", more).start().payoffs == (4, 9, 4)
    match = tiny("take turns as p: zero += 1", more).start()
    assert (match.outcome, match.turns) == ("truncated", 4)


def test_must_offers_what_choose_allows_and_gives_its_reason():
    match = play("players[0] must bid")
    assert legal(match, 0) == ["bid 1", "bid 2", "bid 3", "bid 4"]
    with pytest.raises(IllegalMove, match="you have only 4"):
        match.play(0, "bid 5")


def test_a_label_offers_all_its_actions():
    assert legal(play("players[1] must brag"), 1) == ["boast", "shrug"]
    assert legal(play("players[0] must brag"), 0) == ["shrug"]


def test_may_adds_pass_and_skips_who_has_no_move():
    match = play("for p in players: p may boast")
    assert match.to_move == (1,) and legal(match, 1) == ["pass", "boast"]


def test_pieces_that_look_alike_are_one_choice():
    assert legal(play("players[0] must shift"), 0) == [
        f"shift {chip} {spot}" for chip in ("red", "blue") for spot in (0, 1)
    ]
    kept = {"none", "red", "blue", "red,red", "red,blue", "blue,blue"}
    assert set(legal(play("players[0] must keep"), 0)) == {f"keep {some}" for some in kept}


def test_sealed_moves_take_effect_in_seat_order_once_all_are_in():
    match = play("players must bid", (2, "bid 3"), (0, "bid 1"))
    assert said(match) == [] and match.to_move == (1,)
    match.play(1, "bid 9")
    assert said(match) == ["0 bids 1", "1 bids 9", "2 bids 3"]


def test_sealed_moves_are_all_chosen_from_the_same_state():
    match = play('players must claim\nsay "{leader}"', *((seat, "claim") for seat in range(3)))
    assert said(match) == ["Player C"]


def test_again_keeps_a_race_open_and_any_other_move_closes_it():
    match = play('players race to hurry\nsay "{leader} {zero}"\nplayers[0] must wait')
    at = match.at
    for seat, move in [(0, "dither"), (1, "dither"), (2, "grab")]:
        match.play(seat, move, at=at)
    assert said(match) == ["Player C 2"]
    with pytest.raises(TooLate):
        match.play(0, "grab", at=at)


def test_a_race_that_may_be_passed_closes_when_all_have_passed():
    match = play("players may race to grab", (1, "pass"))
    assert match.to_move == (0, 2)
    match.play(0, "pass"), match.play(2, "pass")
    assert match.over


def test_who_is_out_is_left_out_of_races_and_sealed_choices():
    for question in ("players must wait", "players race to wait"):
        assert play(f"eliminate players[1]\n{question}").to_move == (0, 2)


def test_loops_and_lets_go_on_after_a_question():
    rules = """
        let total = 0
        for c in deck where c.rank > 3:
          players[0] must wait
          total += c.rank
          move c to discard
        say "{total}"
    """
    assert said(play(rules, (0, "wait"), (0, "wait"))) == ["9"]


def test_after_an_action_has_its_choices_and_also_follows_again():
    more = ACTIONS + 'after:\n  dither: say "dithered"\n  bid: say "{me} said {n}"\n'
    match = tiny("players[0] must hurry\nplayers[0] must bid", more).start(seed=0)
    for move in ("dither", "grab", "bid 2"):
        match.play(0, move)
    assert said(match) == ["dithered", "0 bids 2", "Player A said 2"]


def test_a_piece_that_the_chooser_cannot_see_is_chosen_by_its_position():
    more = "actions:\n  steal: {choose: card in me.next.hand}\n"
    match = tiny("move top(deck, 2) to players[1].hand\nplayers[0] must steal", more).start()
    assert legal(match, 0) == ["steal #1", "steal #2"]
