"""What is too costly is blamed where it stands, and what plays as a match can be simulated."""

import pytest

import rulekit
from rulekit import RuleError
from tests.conformance.backends import assert_same_games


def loads(text):
    heading = "rulekit: 1\nname: Costs\nplayers: 2\nmax_turns: 2\nzones: {board: {grid: 8x8}}\n"
    return rulekit.loads(heading + "vars: {x: 0, big: 2147483647}\n" + text)


def asking(action, how="must", more=""):
    return loads(f"actions:\n  go: {action}\n{more}rules:\n  play: 'take turns as p: p {how} go'")


SLOW = "sum(x for n in 1..(2000 + x)) == 0"
RARE = "b in board where a == first(board) and b == a"


@pytest.mark.parametrize(
    "action",
    [
        f"{{choose: ['a in board', '{RARE}'], when: '{SLOW}'}}",
        f"{{choose: ['a in board where {SLOW}', '{RARE}']}}",
    ],
)
def test_a_rare_move_behind_a_slow_condition_can_be_simulated(action):
    results = assert_same_games(asking(action), None, 2)
    assert [result["decisions"] for result in results] == [2, 2]


def test_each_metric_has_the_steps_that_it_has_in_a_match():
    metrics = "".join(f"  m{n}: sum(x for n in 1..(1000000 + x))\n" for n in range(4))
    (result,) = assert_same_games(asking("{}", more="metrics:\n" + metrics), None, 1)
    assert result["metric m3"] == 0


@pytest.mark.parametrize(
    ("action", "how", "blamed"),
    [
        (
            "{choose: ['a in 1..2', 'b in subsets(1..300, 3) where x < 0']}",
            "may",
            "subsets(1..300, 3)",
        ),
        ("{when: 'x == 0 and any(x < 0 for n in 1..big)'}", "must", "any(x < 0 for n in 1..big)"),
        (
            "{do: 'x = count(x < 0 for a in board for b in board for c in board for d in board)'}",
            "must",
            "count(x < 0 for a in board for b in board for c in board for d in board)",
        ),
    ],
)
def test_a_costly_expression_is_blamed_and_not_the_line_that_leads_to_it(action, how, blamed):
    with pytest.raises(RuleError, match="this takes more than 5,000,000 steps") as raised:
        asking(action, how).start(1).play(0, "go")
    assert raised.value.diagnostic.span.text == blamed


def test_an_endless_loop_is_blamed_and_not_the_long_one_inside_it():
    with pytest.raises(RuleError, match="this loop goes on too long") as raised:
        loads("rules:\n  play: |\n    while true:\n      x = sum(x for n in 1..9000)").start(1)
    assert raised.value.diagnostic.span.text == "while true"


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("index(big, -big..big)", None),
        ("index(1, -big..big)", None),
        ("index(0, -big..big)", 2147483647),
        ("index(300000, 0..big) + 1", 300001),
        ("1 if index(300000, 0..big) > 200000 else 0", 1),
        ("(0..big)[300000]", 300000),
        ("(-big..big)[big]", 0),
        ("count(-big..big)", None),
        ("count(1..big)", 2147483647),
        ("last(-big..big)", 2147483647),
        ("first(reversed(-big..big))", 2147483647),
        ("random(-big..big)", None),
        ("count(sorted(-big..big))", None),
        ("count((1..big) + [1])", None),
        ("count(distinct(0..big))", None),
    ],
)
def test_a_range_as_wide_as_numbers_go_gives_the_same_on_both_back_ends(value, expected):
    game = loads(
        f"metrics: {{x: x}}\nactions: {{go: {{do: 'x = {value}'}}}}\n"
        "rules:\n  play: players[0] must go"
    )
    (result,) = assert_same_games(game, None, 1)
    assert (result["metric x"] if isinstance(result, dict) else None) == expected
