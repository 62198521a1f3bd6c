rulekit: 1
name: Hex
about: >
  Take turns to place a stone. Red joins the bottom row to the top, and blue joins the left side to
  the right. Only one of them can.
players: 2

options:
  size: {default: 11, one_of: 2..19, doc: Cells along each side.}

zones:
  board: {hexagons: size x size}

vars:
  stone: {per: board, one_of: players, doc: Whose stone lies on the cell.}

define:
  shore(p, n): row(board, n) if p == players[0] else column(board, n)
  depth(p, cell): cell.row if p == players[0] else cell.column
  stones(p): cell in board where cell.stone == p
  has_joined(p): connected(shore(p, 0), shore(p, size - 1), stones(p))

actions:
  place:
    doc: Place a stone on a free cell.
    choose: cell in board where cell.stone == none else "that cell is taken"
    do: |
      cell.stone = me
      let chain = group(cell, stones(me))
      if any(depth(me, c) == 0 for c in chain) and any(depth(me, c) == size - 1 for c in chain):
        win me

rules:
  play: |
    take turns as p:
      p must place

payoff: {sum: 0}

invariants:
  who has joined their sides has won: all(has_joined(p) == (p in winners) for p in players)

metrics:
  cells left free: count(cell.stone == none for cell in board)

strategies:
  builder:
    doc: Fill the gaps in a line through the middle, and go round what blocks it.
    place: >
      4 * count(distinct(depth(me, n) for n in neighbours(cell) where n.stone == me))
      - 8 * count(c.stone == me for c in shore(me, depth(me, cell)))
      - abs(2 * depth(me.next, cell) - size + 1)

scenarios:
  red wins by joining the bottom row to the top:
    options: {size: 3}
    moves: [place c1, place a1, place b2, place b1, place a3]
    then: players[0] in winners
  cells that only look near are not joined:
    options: {size: 3}
    moves: [place a1, place b1, place b2, place c1, place c3]
    then: not over
  blue wins by joining the sides:
    options: {size: 2}
    moves: [place a1, place a2, place b2, place b1]
    then: players[1] in winners
  a cell takes one stone:
    moves: [place f6]
    refused: [{move: place f6, because: taken}]

look:
  ending: {won: One chain of stones joins two sides.}
  tell:
    place: "{me} places a stone on {cell}."
  seats: {colours: ['#d9453d', '#2f7fd1']}
  zones: {board: {rim: {north: 0, south: 0, east: 1, west: 1}}}
  actions: {place: {prompt: Place a stone to join the two sides of your colour.}}
  art:
    cover:
      - {path: M30 8 L52 21 V47 L30 60 L8 47 V21 Z, fill: '#d9453d'}
      - {path: M70 40 L92 53 V79 L70 92 L48 79 V53 Z, fill: '#2f7fd1'}
