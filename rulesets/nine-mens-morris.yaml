rulekit: 1
name: Nine Men's Morris
about: >
  Place your men, then slide them along the lines. Three in a line is a mill, and takes one of
  the other's men. Who has only two men left, or can't move, loses.
players: 2

options:
  flying: {default: true, doc: A player with three men may jump to any free point.}

pieces:
  men: {each: {player: players}, copies: 9, start: reserve}

zones:
  reserve: {holds: men, per: player}
  board:
    holds: men
    map: [a1, d1, g1, b2, d2, f2, c3, d3, e3, a4, b4, c4, e4, f4, g4, c5, d5, e5, b6, d6, f6, a7, d7, g7]
    links:
      - a1 - d1 - g1 - g4 - g7 - d7 - a7 - a4 - a1
      - b2 - d2 - f2 - f4 - f6 - d6 - b6 - b4 - b2
      - c3 - d3 - e3 - e4 - e5 - d5 - c5 - c4 - c3
      - d1 - d2 - d3
      - d5 - d6 - d7
      - a4 - b4 - c4
      - e4 - f4 - g4
  taken: {holds: men, per: player, doc: The other's men that you have taken.}

define:
  has(p, point): not point.empty and point.piece.player == p
  men_left(p): 9 - count(p.next.taken)
  holds_the_line(p, point, way): all(has(p, q) for q in ray(point, way)) and all(has(p, q) for q in ray(point, opposite(way)))
  in_mill(p, point): holds_the_line(p, point, north) or holds_the_line(p, point, east)
  flies(p): flying and men_left(p) == 3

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
    when: [me.reserve.empty else "place all your men first", not flies(me) else "your men fly now"]
    choose:
      - here in board where has(me, here) else "you have no man there"
      - there in neighbours(here) where there.empty else "that point is taken"
    do: arrive(me, here.piece, there)
  fly:
    doc: With only three men left, move one to any free point.
    during: turn
    when: me.reserve.empty and flies(me) else "only who has three men left may fly"
    choose:
      - here in board where has(me, here) else "you have no man there"
      - there in board where there.empty else "that point is taken"
    do: arrive(me, here.piece, there)
  take:
    doc: Take one of the other's men. A man in a mill is safe while any other is not.
    choose: point in board where has(me.next, point) else "that is not one of the other's men"
    when: >
      not in_mill(me.next, point) or all(in_mill(me.next, q) for q in board where has(me.next, q))
      else "that man is in a mill"
    do: move point.piece to me.taken

rules:
  play: |
    # After 100 turns each, it is a draw.
    take turns as p:
      if men_left(p) < 3 or not can(p, turn): win p.next
      if turns > 200: end
      p must turn
  arrive(p, man, point): |
    move man to point
    if in_mill(p, point):
      say "{p} makes a mill."
      p must take

payoff: {sum: 0}

invariants:
  no man is lost: all(count(has(p, point) for point in board) + count(p.reserve) == men_left(p) for p in players)

metrics:
  men taken: sum(count(p.taken) for p in players)

strategies:
  miller:
    doc: Close a mill, or else spoil one, or else take a point with many lines.
    fly: 20 if in_mill(me, there) else 10 if in_mill(me.next, there) else 0
    place: 20 if in_mill(me, point) else 10 if in_mill(me.next, point) else count(neighbours(point))
    slide: >
      20 if any(holds_the_line(me, there, way) and here not in ray(there, way) + ray(there, opposite(way)) for way in [north, east])
      else 10 if in_mill(me.next, there) else 5 if in_mill(me, here) else 0

scenarios:
  thirty-two lines join the points:
    then: sum(count(neighbours(point)) for point in board) == 2 * 32
  a side of a square is a mill:
    moves: [place a1, place b2, place d1, place d2, place g1, take b2]
    then: count(players[0].taken) == 1 and board[b2].empty
  three in a row round a corner are no mill:
    moves: [place d1, place b2, place g1, place d3, place g4]
    refused: [take b2]
    then: players[1] in to_move
  a man in a mill is safe:
    given: |
      for point in [board[d1], board[d2], board[d3]]:
        move players[1].reserve.top to point
    moves: [place a4, place f2, place b4, place g7, place c4]
    refused: [{move: take d1, because: mill}]
  a man slides only along a line:
    given: |
      move players[0].reserve.top to board[a1]
      move players[0].reserve to players[1].taken
    options: {flying: false}
    start: players[0] must turn
    refused: [slide a1 b2]
  with three men left, one may fly:
    given: |
      move top(players[0].reserve, 3) to board
      move players[0].reserve to players[1].taken
    moves: [fly a1 e5]
    then: has(players[0], board[e5])

look:
  labels:
    has: "{p} has a man on {point}"
    in_mill: "{p} has a mill through {point}"
    holds_the_line: "{p} holds the whole line through {point} towards {way}"
  seats: {colours: [white, black]}
  score: {of: taken, label: men taken}
  ending: {won: The other has two men left or can't move., drawn: A hundred turns each have gone by.}
  actions: {take: {prompt: Take one of the other's men.}}
  zones: {taken: {as: hidden}, reserve: {as: count}}
  tell:
    place: "{me} puts a man on {point}."
    slide: "{me} moves from {here} to {there}."
    fly: "{me} flies from {here} to {there}."
    take: "{me} takes the man on {point}."
  art:
    cover:
      - {path: M8 8 H92 V92 H8 Z M30 30 H70 V70 H30 Z M50 8 V30 M50 70 V92 M8 50 H30 M70 50 H92, fill: none, stroke: saddlebrown, width: 4}
      - {circle: 30 30 11, fill: black}
      - {circle: 70 70 11, fill: white, stroke: gray, width: 2}
