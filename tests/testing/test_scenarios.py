import pytest

from rulekit.testing import run_scenarios
from tests.engine import inline

RULES = """
    options: {goal: 10}
    dice: {die: {faces: 1..6}}
    vars:
      score: {per: player, start: 0}
    actions:
      throw:
        during: act
        do: me.score += roll(die)
      stop:
        during: act
        when: me.score >= goal else "you are not there yet"
        do: win me
    rules:
      play: |
        take turns as p:
          p must act
    scenarios:
      example: %s
"""


def result(scenario):
    (only,) = run_scenarios(inline.game(RULES % scenario, "2-3"))
    return only


@pytest.mark.parametrize(
    "scenario",
    [
        "{rolls: [4, 2], moves: [throw, {1: throw}], then: 'players[1].score == 2'}",
        "{given: 'players[0].score = 10', moves: [stop], then: over}",
        "{options: {goal: 0}, players: 3, moves: [stop], then: count(players) == 3}",
        "{refused: [stop, {1: throw}, {move: stop, because: not there}]}",
        "{start: 'players[1] must throw', rolls: [6], moves: [throw], then: not over}",
    ],
)
def test_a_true_scenario_passes(scenario):
    assert result(scenario).failures == ()


@pytest.mark.parametrize(
    ("scenario", "words", "marked"),
    [
        ("{moves: [throw], then: over}", "does not hold", "over"),
        ("{moves: [stop]}", "you are not there yet", "stop"),
        ("{refused: [throw]}", "should be refused", "throw"),
        ("{refused: [trow]}", "not a move of the game", "trow"),
        ("{refused: [{move: stop, because: tired}]}", "for another reason", "tired"),
        ("{rolls: [1, 2], moves: [throw]}", "never made", "2"),
        ("{rolls: [7], moves: [throw]}", "can't give `7`", "roll(die)"),
        ("{moves: [{5: throw}]}", "no seat 5", "5"),
    ],
)
def test_a_false_scenario_fails_at_its_place(scenario, words, marked):
    (failure,) = result(scenario).failures
    assert words in failure.message
    assert failure.span.text == marked
