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
    0: ["after draw(p, n): 'if p.coins < {large}: p.coins += {small}'"],
    2: ["add to worth: {small} if p.coins > {large} else 0"],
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


def sheet_of(cards: int) -> list[list[object]]:
    rows = [[f"Card {n}", n % 6, f"What card {n} does, in words."] for n in range(cards)]
    return [["Name", "Cost", "Text"], *rows]


def cards_with_effects(cards: int, sheet: str, *, lasting: bool = False) -> str:
    """The table's game, with the cards of `sheet_of` and run from three places.

    With `lasting`, every fifth card also reacts to a draw, and as many add to a define.
    """
    effects = ["while in: spent"]
    for n in range(cards):
        lines = [re.sub(r"\bp\b", "me", line) for line in _EFFECTS[n % len(_EFFECTS)]]
        own = ["effect: |", *(f"  {line}" for line in lines), *_LASTING.get(n % 5, []) * lasting]
        effects.append(f"card_{n}:")
        effects += ["  " + line.format(n=n, small=n % 3 + 1, large=n % 7 + 2) for line in own]
    kind = [f"from: {sheet}", "effects:", *(f"  {line}" for line in effects)]
    text = _TABLE.format(titles="", cards="", actions="\n".join(_SITES), table="")
    for old, new in (
        ("enums:\n  titles: []\n", "define:\n  worth(p): p.points\n"),
        ("    list: []\n", "".join(f"    {line}\n" for line in kind)),
        ("if p.points > 20", "if worth(p) > 20"),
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
