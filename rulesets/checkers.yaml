rulekit: 1
name: Checkers
about: >
  Move forward on the dark squares, and jump the other's men to take them. If you can jump, you
  must. Who can't move loses.
players: 2

options:
  rows: {default: 8, one_of: 4..12, doc: "The board's length. Each has three rows of men, or as many as leave room."}
  columns: {default: 8, one_of: 4..12, doc: The board's width.}

zones:
  board: {grid: columns x rows}

vars:
  man: {per: board, one_of: players, doc: Whose man stands on the square.}
  crowned: {per: board, start: false, doc: It has reached the far row and may go backwards too.}
  quiet: {start: 0, doc: Moves since a man was taken.}

define:
  progress(p, square): square.row if p == players[0] else rows - 1 - square.row
  dark_squares: square in board where (square.row + square.column) % 2 == 0
  leaps(a): b in board where abs(a.row - b.row) == 2 and abs(a.column - b.column) == 2
  heads_on(p, a, b): a.crowned or progress(p, b) > progress(p, a)
  jumped(a, b): first(between(a, b))
  can_jump(p, a, b): b.man == none and jumped(a, b).man == p.next and heads_on(p, a, b)
  men(p): count(square.man == p for square in dark_squares)

actions:
  move:
    doc: Step a man diagonally forward. A crowned one may go backwards too.
    choose:
      - origin in dark_squares where origin.man == me else "you have no man there"
      - target in neighbours(origin, diagonals) where target.man == none else "that square is taken"
    when: heads_on(me, origin, target) else "only a crowned man goes backwards"
    do: |
      quiet += 1
      shift(me, origin, target)
  jump(only):
    doc: Jump over one of the other's men and take it. Jump on with the same man while you can, unless it is crowned.
    choose:
      - origin in dark_squares where origin.man == me and (only == none or origin == only) else "jump with a man that can"
      - target in leaps(origin) where can_jump(me, origin, target) else "there is no man to jump there"
    do: |
      let was_crowned = origin.crowned
      quiet = 0
      jumped(origin, target).man = none
      jumped(origin, target).crowned = false
      shift(me, origin, target)
      if target.crowned == was_crowned and any(can_jump(me, target, onward) for onward in leaps(target)): me must jump(target)

rules:
  setup: |
    for p in players:
      for square in dark_squares where progress(p, square) < min(3, (rows - 1) / 2): square.man = p
  play: |
    # Forty moves in a row that take nothing are a draw.
    take turns as p:
      if quiet == 40: end
      if can(p, jump(none)): p must jump(none)
      elif can(p, move): p must move
      else: win p.next
  shift(p, origin, target): |
    target.man = p
    target.crowned = origin.crowned or progress(p, target) == rows - 1
    origin.man = none
    origin.crowned = false

payoff: {sum: 0}

invariants:
  men stay on the dark squares: all(square in dark_squares for square in board where square.man != none)
  only men are crowned: all(square.man != none for square in board where square.crowned)

metrics:
  men left: men(players[0]) + men(players[1])

strategies:
  careful:
    doc: Keep out of reach of a jump, go for a crown, and leave the back row for last.
    move: >
      -5 if any(n.man == me.next and target in between(n, b) and (b.man == none or b == origin)
      for n in neighbours(target, diagonals) for b in leaps(n))
      else 0 if origin.crowned else progress(me, target)

scenarios:
  a jump must be taken:
    moves: [move c3 d4, move f6 e5]
    refused: [move a3 b4]
  a man jumps on while it can:
    given: |
      for square in [board[d4], board[f6]]: square.man = players[1]
      board[g7].man = none
    moves: [jump c3 e5, jump e5 g7]
    then: board[g7].man == players[0] and board[f6].man == none and players[1] in to_move
  the far row crowns a man, which may then go back:
    options: {rows: 4, columns: 4}
    given: board[d4].man = none
    start: |
      board[c3].man = players[0]
      repeat 2: players[0] must move
    moves: [move c3 d4, move d4 c3]
    then: board[c3].crowned
  forty quiet moves are a draw:
    given: quiet = 39
    moves: [move c3 d4]
    then: over and winners.empty

look:
  labels:
    quiet: count of quiet moves
    jumped: "the square between {a} and {b}"
    heads_on: "{p} may head from {a} to {b}"
    progress: "the row of {square} as {p} counts"
    onward: landing square
  score: {of: man, label: men}
  ending: {won: The other has no move left., drawn: Forty moves have taken nothing.}
  tell:
    move: "{me} moves from {origin} to {target}."
    jump: "{me} jumps from {origin} to {target}."
  actions: {move: {prompt: Step a man diagonally forward.}, jump: {prompt: You must jump over a man.}}
  seats: {colours: ['#d9453d', black]}
  zones: {board: {as: chequered, turned_for: [1]}}
  vars: {quiet: {as: hidden}, crowned: {as: picture}}
  icons: {crowned: ♛}
  art:
    crowned: [{path: M28 64 L24 36 L39 48 L50 30 L61 48 L76 36 L72 64 Z, fill: gold}]
    cover:
      - {use: disc, at: 30 0 0.7, fill: black}
      - {use: disc, at: 0 28 0.75, fill: '#d9453d'}
      - {use: crowned, at: 0 28 0.75}
