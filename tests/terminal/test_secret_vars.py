"""The terminal draws secret vars, picks and teams, and a secret question shows no seat's pace."""

import re

from tests.engine import inline
from tests.engine.test_several import HAND

NOTES = """
    enums: {goods: [salt, silk]}
    vars:
      code: {per: player, start: [111, 222], seen_by: owner}
      stock: {per: [player, goods], start: 77, seen_by: owner}
    teams: {crew: players}
    actions: {wait: {}}
    rules:
      play: |
        for p in players: p must wait
        if all(p.code > p.stock[salt] for p in players): win players[0]
"""


def test_a_secret_var_is_drawn_only_for_who_sees_it_and_a_team_is_named(piped, ruleset):
    game = ruleset(inline.ruleset(NOTES))
    out = piped("play", game, "--seats", "random,human", "--speed", "100", typed=["wait"]).out
    assert "code 222" in out and "111" not in out
    assert re.search(r"salt +\? +77", out)
    assert "Victory for crew: Player A and Player B!" in out


def test_people_who_share_a_keyboard_pass_it_on_for_a_secret_var(piped, ruleset):
    game = ruleset(inline.ruleset(NOTES))
    out = piped("play", game, "--seats", "human", typed=["", "wait", "", "wait"]).out
    assert re.findall(r"keyboard to Player (.)|code (\d)", out) == [
        ("A", ""),
        ("", "1"),
        ("B", ""),
        ("", "2"),
    ]


def test_a_pick_is_marked_until_the_move_is_made(piped, ruleset):
    game = ruleset(inline.ruleset(HAND))
    typed = ["drop 2", "drop 2", "done"]
    out = piped("play", game, "--seats", "human,random", "--speed", "100", typed=typed).out
    assert "✓[2] ×2" in out and "paid 4" in out


def test_no_bot_is_named_while_a_secret_question_is_open(terminal):
    screen = terminal("play", "werewolf", "--seed", "2", "--seats", "human" + ",random" * 4)
    screen.until("Choose in secret")
    screen.child.sendline("pass")
    screen.until("Morning comes")
    night = screen.raw.partition("Morning comes")[0]
    assert "The others are choosing in secret" in night and "is moving" not in night
