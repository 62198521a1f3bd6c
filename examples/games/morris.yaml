rulekit: 1
name: Nine Men's Morris
about: >
  Place your men, then slide them along the lines. Three in a line is a mill, and takes one of
  the other's men. Who has only two men left, or can't move, loses.
players: 2
max_turns: 400

options:
  flying: {default: true, doc: A player with three men may jump to any free point.}

pieces:
  men: {each: {player: players}, copies: 9, start: reserve}

zones:
  reserve: {holds: men, per: player}
  # Each row is one of the three squares, and goes round it from a corner.
  board: {holds: men, grid: 8x3}
  taken: {holds: men}

define:
  has(p, point): not point.empty and point.piece.player == p
  men_left(p): count(man in men where man.player == p and man not in taken)
  round(point, n): row(board, point.row)[(point.column + n) % 8]
  is_corner(point): point.column % 2 == 0
  joined(a, b): >
    b in [round(a, 1), round(a, -1)] or not is_corner(a) and b in neighbours(a, [north, south])
  side_is_held(p, middle): all(has(p, round(middle, n)) for n in -1..1)
  in_mill(p, point): >
    side_is_held(p, round(point, 1)) or side_is_held(p, round(point, -1)) if is_corner(point)
    else side_is_held(p, point) or all(has(p, q) for q in column(board, point.column))

actions:
  place:
    doc: Put a new man on a free point.
    during: turn
    when: not me.reserve.empty else "all your men are on the board"
    choose: point in board where point.empty else "that point is taken"
    do: arrive(me, me.reserve.top, point)
  slide:
    doc: Move a man along a line to the next point.
    during: turn
    choose:
      - here in board where has(me, here) else "you have no man there"
      - there in board where there.empty else "that point is taken"
    when:
      - me.reserve.empty else "place all your men first"
      - joined(here, there) or flying and men_left(me) == 3 else "no line joins those points"
    do: arrive(me, here.piece, there)
  take:
    doc: Take one of the other's men. A man in a mill is safe while any other is not.
    choose: point in board where has(me.next, point) else "that is not one of the other's men"
    when: >
      not in_mill(me.next, point) or all(in_mill(me.next, q) for q in board where has(me.next, q))
      else "that man is in a mill"
    do: move point.piece to taken

rules:
  play: |
    take turns as p:
      if men_left(p) < 3 or not can(p, turn):
        win p.next
      p must turn
  arrive(p, man, point): |
    move man to point
    if in_mill(p, point) and can(p, take):
      say "{p} makes a mill."
      p must take

invariants:
  nobody has fewer than two men: all(men_left(p) >= 2 for p in players)

metrics:
  men taken: count(taken)

scenarios:
  thirty-two lines join the points:
    then: count(joined(a, b) for a in board for b in board) == 2 * 32
  a side of a square is a mill, also round its first corner:
    moves: [place g1, place b2, place h1, place d2, place a1, take b2]
    then: count(taken) == 1 and board[b2].empty
  three in a row round a corner are no mill:
    moves: [place b1, place b2, place c1, place d3, place d1]
    refused: [take b2]
    then: players[1] in to_move
  a man in a mill is safe:
    given: |
      for point in column(board, 1):
        move players[1].reserve.top to point
    moves: [place d1, place f2, place d2, place h3, place d3]
    refused: [{move: take b1, because: mill}]
  corners of different squares are not joined:
    given: |
      move players[0].reserve.top to board[a1]
      move players[1].reserve.top to board[e3]
      move top(players[0].reserve, 8) to taken
    options: {flying: false}
    start: players[0] must turn
    refused: [{move: slide a1 a2, because: no line}]

look:
  seats: {colours: [white, black]}
  tell:
    place: "{me} puts a man on {point}."
    slide: "{me} moves from {here} to {there}."
    take: "{me} takes the man on {point}."
  board:
    art: lines
    places:
      board: >
        0,0 3,0 6,0 6,3 6,6 3,6 0,6 0,3
        1,1 3,1 5,1 5,3 5,5 3,5 1,5 1,3
        2,2 3,2 4,2 4,3 4,4 3,4 2,4 2,3
  art:
    lines:
      - path: >
          M7 7 H93 V93 H7 Z M21 21 H79 V79 H21 Z M36 36 H64 V64 H36 Z
          M50 7 V36 M50 64 V93 M7 50 H36 M64 50 H93
        fill: none
        stroke: black
        width: 0.6
