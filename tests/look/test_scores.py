import pytest

import rulekit
from rulekit.look import look_of
from rulekit.look.gains import gains
from rulekit.look.scores import scores, why_it_ended
from rulekit.terminal.draw.look import Look
from rulekit.terminal.draw.table import draw_table

RULES = """
rulekit: 1
name: Stall
players: 2
options: {target: {default: 9}}
dice: {die: {faces: 1..6}}
pieces:
  cards: {each: {worth: 1..8}, start: stock}
zones:
  stock: {holds: cards, seen_by: nobody}
  won: {holds: cards, per: player}
  field: {line: [near, far, beyond]}
vars:
  coins: {per: player, start: [3, 1]}
  pot: {start: 7}
  holder: {per: field, one_of: players}
  seeds: {per: field, start: [5, 6, 0]}
actions:
  earn: {during: turn, choose: amount in 1..2, do: "me.coins += amount\\nroll(die)"}
  gamble: {during: turn, do: me.coins += roll(die)}
  sell: {during: turn, do: "me.coins += stock.top.worth\\nmove stock.top to me.won"}
  stop: {during: turn, do: win me}
rules:
  setup: |
    shuffle stock
    move top(stock, 4) to players[1].won
    field[far].holder = players[0]
  play: |
    take turns as p:
      p must turn
payoff: {value: 10 * me.coins, range: 0..999}
"""


def started(look, seed=1):
    game = rulekit.loads(f"{RULES}look: {look}")
    return look_of(game), game.start(seed)


@pytest.mark.parametrize(
    ("look", "expected"),
    [
        ("{}", []),
        ("{score: {of: coins}}", [3, 1]),
        ("{score: {of: pot}}", [7]),
        ("{score: {of: won}}", [0, 4]),
        ("{score: {of: won}, zones: {won: {sets_of: 2}}}", [0, 2]),
        ("{score: {of: stock}}", [4]),
        ("{score: {of: holder}}", [1, 0]),
        ("{score: {of: seeds, at: [far, near]}}", [6, 5]),
        ("{score: {of: seeds, at: [far]}}", []),
        ("{score: {of: payoff}}", [None, None]),
        ("{score: {of: nothing_here}}", []),
    ],
)
def test_a_score_is_read_from_the_view(look, expected):
    resolved, match = started(look)
    assert scores(resolved, match.view(0)) == expected


def test_a_goal_is_a_number_or_an_option():
    assert started("{score: {of: coins, goal: target}}")[0]["score"]["goal"] == 9
    assert started("{score: {of: coins, goal: 4}}")[0]["score"]["goal"] == 4


def test_the_terminal_ends_with_the_score_and_the_reason():
    look, match = started("{score: {of: payoff, label: florins}, ending: {won: The stall shuts.}}")
    assert why_it_ended(look, match.view(0)) == ""
    match.play(0, "stop")
    lines = [line.plain for line in draw_table(Look(match.game), match.view(0), 80)]
    assert "The stall shuts." in lines
    assert "florins  Player A 30  Player B 10" in lines


def test_the_terminal_counts_a_pile_in_its_sets():
    look = "{labels: {won: tricks}, zones: {won: {as: count, sets_of: 2}}}"
    match = started(look)[1]
    lines = draw_table(Look(match.game), match.view(0), 80)
    assert any("tricks 2" in line.plain for line in lines)


@pytest.mark.parametrize("seed", range(5))
def test_a_gain_is_shown_unless_it_hangs_on_luck_or_a_secret(seed):
    shown = "{shows: coins}"
    look, match = started(f"{{actions: {{earn: {shown}, gamble: {shown}, sell: {shown}}}}}", seed)
    assert gains(look, match, 0) == {"earn 1": 1, "earn 2": 2}
    assert gains(look, match, 1) == {}
