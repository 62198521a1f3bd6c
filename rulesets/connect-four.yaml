rulekit: 1
name: Connect Four
about: Drop discs into an upright grid. The first to have four in a line, in any direction, wins.
players: 2

options:
  rows: {default: 6, one_of: 2..12, doc: The height of the grid.}
  columns: {default: 7, one_of: 2..12, doc: The width of the grid.}
  connect: {default: 4, one_of: 2..12, doc: How many discs in a line win.}

zones:
  board: {grid: columns x rows}

vars:
  disc: {per: board, one_of: players, doc: Whose disc fills the space.}

define:
  supported(cell): cell.row == 0 or step(cell, south).disc != none
  run(cell, way, p): count(leading(c.disc == p for c in ray(cell, way)))
  line_through(cell, p): >
    1 + max(run(cell, directions[i], p) + run(cell, directions[i + 4], p) for i in 0..3)
  opens_a_win(cell, p): cell.row < rows - 1 and line_through(step(cell, north), p) >= connect

actions:
  drop:
    doc: Drop a disc into the lowest empty space of a column.
    choose: cell in board where cell.disc == none else "that space is taken"
    when: supported(cell) else "a disc falls to the lowest empty space of its column"
    do: |
      cell.disc = me
      if in_a_row(cell, disc) >= connect:
        win me

rules:
  play: |
    take turns as p:
      p must drop
      if turns == count(board):
        end

payoff: {sum: 0}

invariants:
  no disc floats: all(supported(cell) for cell in board where cell.disc != none)

metrics:
  percent of the grid filled: 100 * count(cell.disc != none for cell in board) / count(board)

strategies:
  blocker:
    doc: Win or block, never set up the other's win, and build long lines near the middle.
    drop: >
      200 if line_through(cell, me) >= connect
      else 100 if line_through(cell, me.next) >= connect
      else -100 if opens_a_win(cell, me.next)
      else 2 * line_through(cell, me) + line_through(cell, me.next)
      - abs(2 * cell.column + 1 - columns)

scenarios:
  four in a column win:
    moves: [drop d1, drop e1, drop d2, drop e2, drop d3, drop e3, drop d4]
    then: players[0] in winners
  a diagonal wins:
    options: {connect: 3}
    moves: [drop a1, drop b1, drop b2, drop c1, drop g1, drop c2, drop c3]
    then: players[0] in winners
  a full grid with no line is a draw:
    options: {rows: 2, columns: 2}
    moves: [drop a1, drop a2, drop b1, drop b2]
    then: over and winners.empty
  a disc can't hang in the air:
    moves: [drop d1]
    refused: [{move: drop d3, because: falls}, {move: drop d1, because: taken}]

look:
  ending: {won: The discs make a line., drawn: "The grid is full, and nobody has a line."}
  tell:
    drop: "{me} drops a disc to {cell}."
  colours: {board: '#2456b3'}
  seats: {colours: [red, gold]}
  zones: {board: {as: holes, tap: column}}
  art:
    cover:
      - {rect: 4 4 92 92 14, fill: board}
      - {path: M29 71 h0 M71 29 h0, stroke: red, width: 34}
      - {path: M71 71 h0, stroke: gold, width: 34}
      - {path: M29 29 h0, stroke: white, width: 34}
