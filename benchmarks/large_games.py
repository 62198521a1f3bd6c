"""Rulesets with many rules, of the kinds that card games have."""

import re
from pathlib import Path

DECK_BUILDER = Path(__file__).with_name("deck-builder.yaml").read_text("utf-8")

_EFFECTS = (
    ["draw(p, {small})", "p.coins += {n} % 4"],
    ["for q in p.others:", "  if q.coins > {small}:", "    q.coins -= 1", "    p.coins += 1"],
    ["if count(c in p.hand where c.cost > {small}) > 1:", "  p.points += {small}"],
    ["draw(p, 1)", "p may discard"],
    ["p.points += min(3, sum(c.cost for c in p.hand) / {large})"],
)

_LASTING = {
    0: ["after draw(p, n): 'if p != me: me.coins += {small}'"],
    2: ["add to worth: {small} if p == me else 0"],
}

_TABLE = """\
rulekit: 1
name: Effects
players: 2
max_turns: 40
enums:
  titles: [{titles}]
pieces:
  cards:
    list: [{cards}]
    start: deck
zones:
  deck: {{holds: cards, seen_by: nobody}}
  hand: {{holds: cards, per: player, seen_by: owner}}
  spent: {{holds: cards}}
vars:
  coins: {{per: player, start: 0}}
  points: {{per: player, start: 0}}
actions:
  discard: {{choose: card in me.hand, do: move card to spent}}
{actions}
rules:
  setup: |
    shuffle deck
    for p in players: draw(p, 3)
  play: |
    take turns as p:
      draw(p, 1)
      p may turn
      if p.points > 20: win p
  draw(p, n): |
    repeat n:
      if deck.empty:
        move spent to deck
        shuffle deck
      if not deck.empty: move deck.top to p.hand
  effect(p, card): |
{table}
"""

_SITES = (
    '  play: {during: turn, choose: card in me.hand, do: "move card to spent\\neffect(me, card)"}',
    "  echo: {during: turn, when: not spent.empty, do: 'effect(me, spent.top)'}",
    "  recall: {during: turn, choose: 'card in top(spent, min(2, count(spent)))',"
    " do: 'effect(me, card)'}",
)


def table_of_effects(cards: int, sites: int = 1) -> str:
    """One rule that tells the cards apart, run from one to three places."""
    table = []
    for n in range(cards):
        table.append(f"{'elif' if n else 'if'} card.title == t{n}:")
        lines = _EFFECTS[n % len(_EFFECTS)]
        table += ["  " + line.format(n=n, small=n % 3 + 1, large=n % 7 + 2) for line in lines]
    return _TABLE.format(
        titles=", ".join(f"t{n}" for n in range(cards)),
        cards=", ".join(f"{{title: t{n}, cost: {n % 6}}}" for n in range(cards)),
        actions="\n".join(_SITES[:sites]),
        table="\n".join(f"    {line}" for line in table),
    )


def cards_with_effects(cards: int, sites: int = 3) -> str:
    """The same game with titled cards. Every fifth also reacts to a draw, and as many last."""
    rows, effects = [], ["while in: table"]
    for n in range(cards):
        rows.append(f"- {{name: Card {n}, cost: {n % 6}, text: What card {n} does in words.}}")
        lines = [re.sub(r"\bp\b", "me", line) for line in _EFFECTS[n % len(_EFFECTS)]]
        effects += [f"card_{n}:", "  effect: |", *(f"    {line}" for line in lines)]
        effects += [f"  {line}" for line in _LASTING.get(n % 5, ())]
        numbers = {"n": n, "small": n % 3 + 1, "large": n % 7 + 2}
        effects[-8:] = [line.format(**numbers) for line in effects[-8:]]
    kind = ["rows:", *(f"  {row}" for row in rows), "effects:", *(f"  {e}" for e in effects)]
    text = _TABLE.format(titles="", cards="", actions="\n".join(_SITES[:sites]), table="")
    for old, new in (
        ("enums:\n  titles: []\n", "define:\n  worth(p): p.points\n"),
        ("    list: []\n", "".join(f"    {line}\n" for line in kind)),
        ("zones:\n", "zones:\n  table: {holds: cards, per: player}\n"),
        ("      p may turn\n", "      p may turn\n      move spent to p.table\n"),
        ("if p.points > 20", "if worth(p) > 20"),
        ("  effect(p, card): |\n", "  effect(p, card): ''\n"),
    ):
        text = text.replace(old, new)
    return text


def many_actions(count: int) -> str:
    """So many actions, all offered at once."""
    lines = ["rulekit: 1", "name: Actions", "players: 2", "max_turns: 40", "vars:"]
    lines += [f"  v{n}: {{per: player, start: 0}}" for n in range(count)]
    lines.append("actions:")
    lines += [
        f"  a{n}: {{during: turn, choose: k in 1..3, when: me.v{n} + k < 9, do: me.v{n} += k}}"
        for n in range(count)
    ]
    return "\n".join([*lines, "rules:", "  play: |", "    take turns as p: p must turn", ""])
