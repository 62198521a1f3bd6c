import pytest

from rulekit import IllegalMove, RuleError
from tests.engine.inline import legal, play, start, story, var

RULES = """
    vars: {n: 0}
    actions:
      wait: {during: act}
      quit: {during: act, do: eliminate me}
      oust: {during: act, choose: other in players, do: eliminate other}
      skip: {during: act, do: up_next = me.next.next}
      stay: {during: act, do: up_next = me}
      back: {during: act, do: up_next = me.previous}
      tick:
        during: act
        do: |
          n += 1
          again
      stop: {during: act, do: end}
      claim: {during: act, do: win me}
      share: {during: act, do: win players}
      wreck: {during: act, do: win nobody}
    rules:
      play: |
        take turns as p:
          p must act
"""


def movers(*moves, players=4):
    match = start(RULES, players)
    return [play(match, move).to_move[0] for move in moves]


def test_turns_go_round_in_seat_order():
    assert movers("wait", "wait", "wait", "wait") == [1, 2, 3, 0]


def test_up_next_skips_repeats_or_goes_back_for_one_turn():
    assert movers("skip", "stay", "back", "wait") == [2, 2, 1, 2]


def test_turns_pass_over_those_who_are_out():
    assert movers("oust B", "quit", "wait", "wait") == [2, 3, 0, 3]


def test_next_and_previous_pass_over_those_who_are_out():
    assert movers("oust B", "back", "skip") == [2, 0, 3]


def test_the_last_player_left_goes_on_taking_turns():
    assert movers("quit", "wait", "wait", players=2) == [1, 1, 1]


def test_a_turn_loop_with_nobody_in_it_is_a_rule_error():
    match = play(start(RULES), "quit")
    with pytest.raises(RuleError, match="everyone is out") as caught:
        match.play(1, "quit")
    assert "take turns" in caught.value.diagnostic.span.line_text
    assert [player["out"] for player in match.view(0)["players"]] == [True, False]


def test_turns_can_begin_with_any_player_even_one_who_is_out():
    rules = RULES.replace("take turns as p:", "take turns as p from players[2]:")
    assert start(rules, 4).to_move == (2,)
    assert start(rules + "      setup: eliminate players[2]\n", 4).to_move == (3,)


def test_again_asks_the_same_question_within_the_same_turn():
    match = start(RULES)
    at = match.at
    play(match, "tick", "tick")
    assert (match.to_move, match.at, match.turns, match.decisions) == ((0,), at, 1, 2)
    assert var(match, "n") == 2
    assert play(match, "wait").at != at


def test_an_inner_turn_loop_gives_the_turn_back_when_it_ends():
    inner = "take turns as q from p.next:\n            q must wait\n            break\n"
    match = start(RULES.replace("p must act\n", f"{inner}          p must act\n"), 3)
    assert (match.to_move, match.view(0)["turn_of"]) == ((1,), 1)
    assert (play(match, "wait").to_move, match.view(0)["turn_of"]) == ((0,), 0)
    assert play(match, "wait").to_move == (2,)


@pytest.mark.parametrize(
    ("move", "outcome", "winners", "payoffs", "words"),
    [
        ("claim", "won", (0,), (1, -1), "Player A wins!"),
        ("share", "won", (0, 1), (1, 1), "Player A and Player B win!"),
        ("wreck", "won", (), (-1, -1), "Nobody wins."),
        ("stop", "drawn", (), (0, 0), "The game is a draw."),
    ],
)
def test_each_ending_has_its_result(move, outcome, winners, payoffs, words):
    match = play(start(RULES), move)
    assert (match.outcome, match.winners, match.payoffs) == (outcome, winners, payoffs)
    assert (match.to_move, legal(match, 0), story(match)[-1]) == ((), [], words)
    with pytest.raises(IllegalMove, match="the game is over"):
        match.play(0, "wait")


def test_max_turns_allows_just_so_many_turns():
    match = play(start(RULES + "    max_turns: 3"), "wait", "wait")
    assert not match.over
    assert (play(match, "wait").outcome, match.turns, match.payoffs) == ("truncated", 3, (0, 0))


def test_max_decisions_stops_even_a_turn_that_never_ends():
    match = play(start(RULES + "    max_decisions: 3"), "tick", "tick", "tick")
    assert (match.outcome, match.to_move) == ("truncated", ())
