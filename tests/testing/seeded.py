"""A sound little game, and faults to plant in it."""

from dataclasses import dataclass

import rulekit

SOUND = """\
rulekit: 1
name: Ladder
players: 2-4
options:
  goal: {default: 30, one_of: 10..40}
dice:
  die: {faces: 1..6}
pieces:
  cards: {each: {rank: 1..6}, copies: 3, start: deck}
zones:
  deck: {holds: cards, seen_by: nobody}
  hand: {holds: cards, per: player, seen_by: owner}
  table: {holds: cards}
vars:
  score: {per: player, start: 0}
  memo: 0
actions:
  climb:
    during: act
    do: me.score += roll(die)
  draw:
    during: act
    when: not deck.empty
    do: move deck.top to me.hand
  spend:
    during: act
    choose: card in me.hand
    do: |
      move card to table
      me.score += card.rank
rules:
  setup: shuffle deck
  play: |
    take turns as p:
      p must act
      if p.score >= goal:
        win p
payoff:
  value: count(players) - 1 if me in winners else -1
  range: -1..3
  sum: 0
invariants:
  no score is negative: all(p.score >= 0 for p in players)
strategies:
  climber: {climb: 1}
"""

CLIMB, DRAW = "do: me.score += roll(die)", "do: move deck.top to me.hand"
MAY_DRAW, SETUP, ACT = "when: not deck.empty", "setup: shuffle deck", "      p must act\n"


def lines(key, *statements, indent=6):
    return f"{key}: |" + "".join(f"\n{' ' * indent}{line}" for line in statements)


@dataclass(frozen=True)
class Seeded:
    """`line` is what the error must point at, and `moves` the fewest that can show the fault."""

    old: str
    new: str
    kind: str
    words: str
    line: str
    moves: int
    players: int = 2
    """The most that the shrunk game may have."""
    slack: int = 0
    """For a fault that needs a long run of luck: how many more moves the shrunk game may have."""

    @property
    def text(self):
        assert SOUND.count(self.old) == 1
        return SOUND.replace(self.old, self.new)

    def game(self):
        return rulekit.loads(self.text)


FAULTS = {
    "a hidden card decides what is legal": Seeded(
        MAY_DRAW,
        "when: not deck.empty and deck.top.rank != 6",
        *("secret", "can't see decides what is legal", "deck.top.rank != 6", 0),
    ),
    "another's hand decides what is legal": Seeded(
        "choose: card in me.hand",
        "choose: card in me.hand where all(c.rank != card.rank for c in me.next.hand)",
        *("secret", "changed places", "me.next.hand", 2),
    ),
    "a refusal names a hidden card": Seeded(
        CLIMB,
        f'when: turns != 4 or deck.empty else "wait for the {{deck.top.rank}}"\n    {CLIMB}',
        *("secret", "refusing `climb` gives a hidden piece away", "wait for the", 3),
    ),
    "a drawn card is copied to a var": Seeded(
        DRAW,
        lines("do", "memo = deck.top.rank", "move deck.top to me.hand"),
        *("secret", "`memo`, which everyone sees, tells Player B the `rank`", "memo: 0", 1),
    ),
    "the deal copies a card to a var": Seeded(
        SETUP,
        lines("setup", "shuffle deck", "memo = deck.bottom.rank", indent=4),
        *("secret", "hidden in `deck`", "memo: 0", 0),
    ),
    "a say gives a card away": Seeded(
        DRAW,
        lines("do", "let n = deck.top.rank", "move deck.top to me.hand", 'say "It is a {n}."'),
        *("secret", "this `say` tells Player B", "It is a", 1),
    ),
    "a dead end": Seeded(
        ACT,
        f"{ACT}      if p.score == 6: p must spend\n",
        *("dead end", "Player A must `spend`, but has no legal move", "p must spend", 1),
    ),
    "an empty deck": Seeded(
        f"    {MAY_DRAW}\n", "", "rule error", "none", "move deck.top to me.hand", 19
    ),
    "a game that never ends": Seeded(
        "p.score >= goal", "p.score < 0", "endless", "doesn't end", "play:", 0
    ),
    "a game that can get stuck for ever": Seeded(
        "      if p.score >= goal:\n",
        "      if p.score == 11: memo = 1\n      if p.score >= goal and memo == 0:\n",
        *("endless", "doesn't end", "play:", 3, 2, 2),
    ),
    "a rule that loops": Seeded(
        ACT,
        f"{ACT}      while count(table) == 1: memo = 0\n",
        *("rule error", "goes on too long", "while count(table)", 3),
    ),
    "an invariant that a rare roll breaks": Seeded(
        CLIMB,
        lines(
            "do", "me.score += roll(die)", "if sum(roll(die) for n in 1..4) == 24: me.score = -1"
        ),
        *("invariant", "`no score is negative` does not hold", "no score is negative", 1),
    ),
    "an invariant that breaks with four players": Seeded(
        "all(p.score >= 0 for p in players)",
        "count(p in players where not p.hand.empty) < 4",
        *("invariant", "does not hold", "no score is negative", 4, 4),
    ),
    "a division by zero at an option's end": Seeded(
        CLIMB,
        "do: me.score += roll(die) + memo / (goal - 10 + memo)",
        *("rule error", "zero", "memo / (goal", 1, 3),
    ),
    "an overflow": Seeded(
        ACT,
        f"{ACT}      memo = memo * 1000 + p.score\n",
        *("rule error", "beyond", "memo * 1000", 4),
    ),
    "a payoff outside its range": Seeded(
        "range: -1..3",
        "range: -1..2",
        "payoff",
        "gets 3, which is not in -1..2",
        "range:",
        17,
        4,
        4,
    ),
    "payoffs that don't add up": Seeded(
        "else -1", "else 0", "payoff", "add up to 1, not to 0", "sum: 0", 9, 2, 2
    ),
    "a strategy that goes wrong": Seeded(
        "{climb: 1}", "{climb: 10 / (me.score - 5)}", "rule error", "zero", "me.score - 5", 2
    ),
    "a metric that goes wrong": Seeded(
        "strategies:",
        "metrics:\n  pace: turns / count(table)\nstrategies:",
        *("rule error", "zero", "turns / count", 4, 3, 1),
    ),
    "an option with which the rules don't load": Seeded(
        "copies: 3", "copies: goal - 11", "setting", "not -1", "copies: goal - 11", 0, 3
    ),
}
