rulekit: 1
name: Othello
about: Trap lines of the other player's discs between your own to flip them. Most discs wins.
players: 2

zones:
  board: {grid: 8x8}

vars:
  disc:
    doc: Whose colour the disc on the square shows.
    per: board
    one_of: players
    start: {d5: "players[0]", e4: "players[0]", d4: "players[1]", e5: "players[1]"}

define:
  run(cell, way, p): leading(c.disc == p.next for c in ray(cell, way))
  traps(cell, way, p): >
    step(cell, way) in (c in board where c.disc == p.next)
    and closes(first(c in ray(cell, way) where c.disc != p.next), p)
  closes(cell, p): cell != none and cell.disc == p
  discs(p): count(cell.disc == p for cell in board)
  on_edge(n): n == 0 or n == 7
  by_edge(n): n <= 1 or n >= 6

actions:
  place:
    doc: Place a disc so that it traps a line of the other's discs, and flip every line it traps.
    choose: cell in board where cell.disc == none else "that square is taken"
    when: any(traps(cell, way, me) for way in directions) else "a disc there would flip nothing"
    do: |
      cell.disc = me
      for way in directions where traps(cell, way, me):
        for trapped in run(cell, way, me):
          trapped.disc = me
  pass:
    doc: With nowhere to place a disc, miss your turn.

rules:
  play: |
    take turns as p:
      if can(p, place):
        p must place
      elif can(p.next, place):
        p must pass
      elif discs(p) == discs(p.next):
        end
      else:
        win best(discs(q) for q in players)

payoff: {sum: 0}

invariants:
  every disc touches another: >
    all(any(c.disc != none for c in neighbours(cell)) for cell in board where cell.disc != none)

metrics:
  winning margin: abs(discs(players[0]) - discs(players[1]))

strategies:
  corners:
    doc: Take corners, keep off the squares beside them, and prefer the edges.
    place: >
      3 if on_edge(cell.row) and on_edge(cell.column)
      else -1 if by_edge(cell.row) and by_edge(cell.column)
      else 1 if on_edge(cell.row) or on_edge(cell.column) else 0

scenarios:
  a trapped disc is flipped:
    moves: [place d3]
    then: ["board[d4].disc == players[0]", "discs(players[0]) == 4"]
  a disc must flip something:
    refused: [{move: place a1, because: flip nothing}, {move: place d4, because: taken}, pass]
  a player with no move passes:
    moves: [place d3, place c3, place b3, place b2, place f5, place a3, place a1, place c1, pass]
    then: players[1] in to_move
  the game ends when neither can move:
    moves: [place d3, place c3, place b3, place d2, place e1, place d6, place d7, place e3, place f4]
    then: players[0] in winners and discs(players[0]) == 13
  equal numbers of discs are a draw:
    given: |
      for cell in board: cell.disc = players[cell.row % 2]
    then: over and winners.empty

look:
  labels:
    traps: "{p} traps a line from {cell} towards {way}"
    closes: "{cell} closes the line for {p}"
    run: "the discs that {p} would flip from {cell} towards {way}"
  score: {of: disc, label: discs}
  ending: {won: Nobody can move. The most discs win., drawn: Both have as many discs.}
  actions: {place: {prompt: "Place a disc that traps some of the other's."}}
  tell:
    place: "{me} places a disc on {cell}."
    pass: "{me} has no move, and passes."
  colours: {board: '#2e7d4f'}
  seats: {colours: [black, white]}
  zones: {board: {as: lines}}
  art:
    cover:
      - {use: disc, at: 0 0 0.7, fill: black}
      - {use: disc, at: 30 30 0.7, fill: white}
