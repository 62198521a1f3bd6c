"""A question with `may` is a condition."""

import pytest

import rulekit
from tests.engine.inline import game, play, start, var

GAME = """
vars: {{trail: 0, is_agreed: false, stock: 2}}
actions:
  buy: {{when: stock > 0, do: stock -= 1}}
  nod: {{}}
  chat: {{do: again}}
rules:
  note(n): trail = 10 * trail + n
  play: |
    let a = players[0]
    let b = players[1]
    {}
"""
BRANCHES = "if stock == 9: note(9)|elif a may nod: note(1)|elif stock == 9: note(8)"
BRANCHES += "|elif b may nod: note(2)|else: note(3)"


def rules(lines):
    return GAME.format(lines.replace("|", "\n    "))


@pytest.mark.parametrize(
    ("lines", "moves", "trail"),
    [
        ("while a may buy: note(1)", "buy buy", 11),
        ("while a may buy: note(1)", "buy pass", 1),
        ("while a may nod: continue|note(2)", "nod nod pass", 2),
        ("while a may nod: break|note(2)", "nod", 2),
        ("while not a may nod: note(1)", "pass pass nod", 11),
        (BRANCHES, "nod", 1),
        (BRANCHES, "pass nod", 2),
        (BRANCHES, "pass pass", 3),
        ("if a may nod and b may nod: note(1)", "pass", 0),
        ("if a may nod and b may nod: note(1)", "nod pass", 0),
        ("if a may nod and b may nod: note(1)", "nod nod", 1),
        ("if a may nod or b may nod: note(1)", "nod", 1),
        ("if (stock == 9 or a may buy) and stock == 1: note(1)", "buy", 1),
        ("if stock == 9 and a may nod: note(1)", "", 0),
        ("if a may chat: note(1)", "chat pass", 1),
        ("if players may nod: note(1)", "pass nod", 1),
        ("if players may nod: note(1)", "pass pass", 0),
        ("if players may race to nod: note(1)", "pass nod", 1),
        ("if players may race to nod: note(1)", "pass pass", 0),
        ("let did = a may nod|b may nod|if did: note(1)", "nod pass", 1),
        ("is_agreed = not a may nod|if is_agreed: note(1)", "pass", 1),
        ("for p in players:|  if p may nod: note(1)|  else: note(2)", "nod pass", 12),
    ],
)
def test_a_question_holds_if_someone_moved(lines, moves, trail):
    match = play(start(rules(lines)), *moves.split())
    assert match.over
    assert var(match, "trail") == trail


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("if a must nod: note(1)", "always holds"),
        ("note(1 if a may nod else 2)", "let agreed = a may nod"),
        ("for p in players where p may nod: note(1)", "can't be a part of a value"),
        ("stock = a may nod", "number"),
        ('say "{a may nod}"', r"can\(PLAYER, ACTION\)"),
    ],
)
def test_a_question_is_refused_where_it_could_not_be_meant(lines, message):
    with pytest.raises(rulekit.RulesetError, match=message):
        game(rules(lines))
