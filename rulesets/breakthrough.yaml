rulekit: 1
name: Breakthrough
about: Race a pawn to the far side. Pawns step forward or diagonally, and capture only diagonally.
players: 2

options:
  rows: {default: 8, one_of: 3..12, doc: "The board's length. On 5 or fewer, each has one rank of pawns."}
  columns: {default: 8, one_of: 2..12, doc: The board's width.}

zones:
  board: {grid: columns x rows}

vars:
  pawn: {per: board, one_of: players, doc: Whose pawn stands on the square.}

define:
  ranks: 2 if rows > 5 else 1
  progress(cell, p): cell.row if p == players[0] else rows - 1 - cell.row
  ahead(cell, p): >
    neighbours(cell, [north_west, north, north_east]) if p == players[0]
    else neighbours(cell, [south_west, south, south_east])
  pawns(p): count(cell.pawn == p for cell in board)
  covered_by(cell, p): count(c.pawn == p and c.column != cell.column for c in ahead(cell, p.next))

actions:
  move:
    doc: Step a pawn one row forward, straight or diagonally. A diagonal step may capture.
    choose:
      - origin in board where origin.pawn == me else "you have no pawn there"
      - target in ahead(origin, me) where target.pawn != me else "your own pawn is in the way"
    when: target.pawn == none or target.column != origin.column else "pawns capture only diagonally"
    do: |
      let captures = target.pawn != none
      origin.pawn = none
      target.pawn = me
      if captures:
        say "{me} captures a pawn."
      if progress(target, me) == rows - 1 or captures and pawns(me.next) == 0:
        win me

rules:
  setup: |
    for p in players:
      for cell in board where progress(cell, p) < ranks:
        cell.pawn = p
  play: |
    take turns as p:
      p must move

payoff: {sum: 0}

invariants:
  nobody gains a pawn: all(pawns(p) <= ranks * columns for p in players)
  a pawn on the far row has won: >
    all(cell.pawn in winners for cell in board
    where cell.pawn != none and progress(cell, cell.pawn) == rows - 1)

metrics:
  pawns captured: 2 * ranks * columns - sum(pawns(p) for p in players)

strategies:
  careful:
    doc: Win if you can, capture intruders first, and advance only where you are covered.
    move: >
      1000 if progress(target, me) == rows - 1
      else 100 - progress(target, me) if target.pawn != none
      else -1 if covered_by(target, me.next) > 0
      else progress(target, me)

scenarios:
  a pawn captures diagonally, but not straight ahead:
    options: {rows: 3, columns: 3}
    moves: [move b1 b2]
    refused: [{move: move b3 b2, because: only diagonally}, {move: move b2 b3, because: no pawn}]
  the far row wins:
    options: {rows: 3, columns: 3}
    moves: [move b1 b2, move a3 a2, move b2 c3]
    then: players[0] in winners and pawns(players[1]) == 2
  capturing the last pawn wins:
    options: {rows: 4, columns: 2}
    given: board[b4].pawn = none
    moves: [move b1 b2, move a4 a3, move b2 a3]
    then: players[0] in winners

look:
  labels:
    progress: "the row of {cell} as {p} counts"
    ahead: "the spaces just ahead of {cell} as {p} moves"
  ending: {won: "A pawn has broken through, or taken the last one."}
  tell:
    move: "{me} moves from {origin} to {target}."
  seats: {colours: [white, black], marks: pawn}
  zones: {board: {as: chequered, turned_for: [1]}}
  art:
    cover:
      - {use: pawn, at: 32 0 0.75, fill: black}
      - {use: pawn, at: -4 20 0.8, fill: white}
