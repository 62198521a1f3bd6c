import pytest

from rulekit import IllegalMove, RuleError, TooLate
from rulekit.engine.playouts import Playouts, Policy
from tests.engine.inline import game, legal, play, start, var
from tests.tolerances import near_rate

RULES = """
    vars:
      points: {per: player, start: 0}
      tired: {per: player, start: false}
    actions:
      grab: {during: act, when: not me.tired, do: me.points += 1}
      fumble:
        during: act
        when: not me.tired
        do: |
          me.tired = true
          again
      peer: {during: act, when: not me.tired, do: again}
      quit:
        during: act
        when: not me.tired
        do: |
          eliminate me
          again
    rules:
      play: |
        repeat 2:
          players race to act
"""
MAY = RULES.replace("race to", "may race to")
DASH = """
    actions:
      dash: {do: win me}
    rules:
      play: players race to dash
"""


def test_the_first_move_closes_a_race_and_the_second_is_too_late():
    match = start(RULES, 3)
    at = match.at
    assert (match.to_move, match.manner) == ((0, 1, 2), "race")
    match.play(2, "grab", at=at)
    with pytest.raises(TooLate):
        match.play(0, "grab", at=at)
    assert [var(match, "points", seat) for seat in range(3)] == [0, 0, 1]


def test_a_move_after_the_last_race_is_too_late_as_well():
    match = start(DASH)
    at = match.at
    match.play(1, "dash", at=at)
    with pytest.raises(TooLate):
        match.play(0, "dash", at=at)


def test_again_keeps_a_race_open_under_the_same_token():
    match = start(RULES)
    at = match.at
    match.play(0, "peer", at=at)
    match.play(1, "grab", at=at)
    assert var(match, "points", 1) == 1


def test_a_seat_with_no_move_is_not_waited_for():
    match = play(start(RULES, 3), (1, "fumble"))
    assert (match.to_move, legal(match, 1)) == ((0, 2), [])


def test_a_seat_that_goes_out_leaves_the_open_race():
    assert play(start(RULES, 3), (1, "quit")).to_move == (0, 2)


def test_a_race_that_nobody_can_run_is_a_rule_error():
    match = play(start(RULES), (0, "fumble"))
    with pytest.raises(RuleError, match="nobody in this race has a legal move"):
        match.play(1, "fumble")
    assert match.to_move == (1,)


def test_a_pass_drops_out_until_the_next_race():
    match = play(start(MAY), (0, "pass"), (1, "peer"))
    with pytest.raises(IllegalMove):
        match.play(0, "grab")
    assert play(match, (1, "grab")).to_move == (0, 1)


def test_a_race_closes_when_all_have_passed():
    assert play(start(MAY), (1, "pass"), (0, "pass"), (0, "pass"), (1, "pass")).over


@pytest.mark.parametrize("backend", ["python", "native"])
def test_without_a_clock_pace_weights_who_is_first(backend):
    playouts = Playouts(game(DASH), [Policy(pace=3), Policy()], backend)
    winners = playouts.run(0, 0, 2000)[playouts.columns.index("winners") :: len(playouts.columns)]
    assert winners.count(0b01) / 2000 == near_rate(0.75, 2000)
