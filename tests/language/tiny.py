"""One small box of components, for tests that bring only a few lines of rules."""

from textwrap import dedent, indent

import rulekit

BOX = """\
rulekit: 1
name: Tiny
players: 3
options:
  goal: 10
enums:
  sizes: [small, medium, large]
  colours: [red, blue]
dice:
  die: {faces: 1..6}
  cubes: {faces: [2, 2, 5], copies: 2, start: cup}
pieces:
  cards: {each: {rank: 1..5}, start: deck}
  chips: {each: {colour: colours}, copies: 2, start: bag}
zones:
  deck: {holds: cards}
  discard: {holds: cards}
  hand: {holds: cards, per: player, seen_by: owner}
  bag: {holds: chips}
  cup: {holds: cubes}
  board: {holds: chips, grid: 4x3}
  shelf: {holds: cards, line: [left, middle, right]}
  track: {holds: chips, ring: 5}
vars:
  zero: 0
  two: 2
  seven: 7
  flag: true
  size: {one_of: sizes, start: medium}
  unset: {one_of: 0..9}
  leader: {one_of: players}
  score: {per: player, start: [4, 9, 4]}
  mark: {per: board, one_of: players}
  stake: {per: [player, colours], start: 0}
look:
  labels: {cards: "c{rank}"}
"""


def tiny(play, more=""):
    """`more` is further sections, or further rules if it is indented."""
    return rulekit.loads(f"{BOX}rules:\n  play: |\n{indent(dedent(play).strip(), '    ')}\n{more}")


def said(match, seat=None):
    """Without articles, which are the narrator's affair."""
    texts = [event["text"] for event in match.events(seat) if event["kind"] == "say"]
    return [text.replace("the ", "") for text in texts]


def told(play, more="", seed=0):
    return said(tiny(play, more).start(seed=seed))
