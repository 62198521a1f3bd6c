rulekit: 1
name: Pairs
about: >
  Turn over two cards. If they match, keep them and go again; if not, remember where they lie.
  Whoever finds the most pairs wins.
players: 2-6

options:
  rows: {default: 4, one_of: 2..6, doc: Rows of four cards on the table.}

enums:
  pictures: [sun, moon, star, heart, flower, cloud, note, crown, clover, diamond, flag, snow]

pieces:
  cards: {each: {picture: pictures}, copies: 2, start: box, doc: Two of each picture.}

zones:
  box: {holds: cards, seen_by: nobody, doc: Cards that are not on the table.}
  table: {holds: cards, grid: {columns: 4, rows: rows}, seen_by: nobody, doc: The cards lie face down.}
  won: {holds: cards, per: player, doc: The pairs you have found.}

define:
  turned: card in table.pieces where card.face_up
  alike(a, b): a.picture == b.picture
  twin_known(card): any(c != card and known(c) and alike(c, card) for c in table.pieces)

actions:
  flip:
    doc: Turn a card face up.
    choose: spot in table where not spot.empty else "that card has been won"
    when: not spot.piece.face_up else "that card is already face up"
    do: spot.piece.face_up = true

rules:
  setup: |
    move (card in box where index(card.picture) < count(table) / 2) to table
    shuffle table
  play: |
    take turns as p:
      turn(p)
      if table.empty:
        win best(count(q.won) for q in players)
  turn(p): |
    p must flip
    p must flip
    if alike(first(turned), last(turned)):
      say "A pair!"
      move turned to p.won
      up_next = p
    else:
      show turned to players
      for card in turned:
        card.face_up = false

invariants:
  at most one card waits for its twin: count(turned) <= 1
  cards are won in pairs: all(count(c in p.won where alike(c, card)) == 2 for p in players for card in p.won)

metrics:
  best_haul: {value: max(count(p.won) for p in players) / 2, doc: Pairs that the winner found.}

strategies:
  rememberer:
    doc: Takes a pair that it remembers, and otherwise tries a card that nobody has seen.
    flip: >
      1 if not known(spot.piece)
      else 2 if turned.empty and twin_known(spot.piece)
      else 2 if any(alike(card, spot.piece) for card in turned)
      else 0

scenarios:
  four rows hold eight pairs, face down:
    then: count(table.pieces) == 16 and not any(sees(p, c) for p in players for c in table.pieces)
  everyone sees the first card, and it can't be turned twice:
    moves: [flip a1]
    refused: [{move: flip a1, because: already face up}, {1: flip b1}]
    then: sees(players[1], table[a1].piece)
  a pair is kept, and its finder goes again:
    given: swap table[b1].piece with first(c in table.pieces where c != table[a1].piece and alike(c, table[a1].piece))
    moves: [flip a1, flip b1]
    refused: [{move: flip a1, because: has been won}]
    then: count(players[0].won) == 2 and players[0] in to_move
  two different cards are turned back, and the turn passes:
    given: swap table[b1].piece with first(c in table.pieces where not alike(c, table[a1].piece))
    moves: [flip a1, flip b1]
    then: turned.empty and count(table.pieces) == 16 and players[1] in to_move
  the most pairs win, whoever finds the last:
    given: |
      move (c in table.pieces where c.picture != sun) to players[1].won
      move table.pieces to players[0].won
      move players[0].won to table
    moves: [flip a1, flip b1]
    then: players[1] in winners and count(winners) == 1
  a tie is shared:
    options: {rows: 2}
    given: |
      move (c in table.pieces where c.picture in [star, heart]) to players[1].won
      move table.pieces to players[0].won
      move (c in players[0].won where c.picture == sun) to table
    moves: [flip a1, flip b1]
    then: count(winners) == 2

look:
  colours: {sun: '#e09b00', moon: '#5560b8', star: '#d9731a', heart: '#d9334a', flower: '#c94fa8',
            cloud: '#4f93c4', note: '#33333b', crown: '#8a4fc7', clover: '#2f8f46', diamond: '#12a0a0',
            flag: '#96552b', snow: '#2f6fe0'}
  icons: {sun: ☀, moon: ☾, star: ★, heart: ♥, flower: ✿, cloud: ☁, note: ♫, crown: ♛, clover: ♣,
          diamond: ♦, flag: ⚑, snow: ❄}
  labels: {won: winnings}
  tell: {flip: '{me} turns over {spot}.'}
  pieces: {cards: {as: tile}}
  zones: {box: {as: hidden}, table: {size: large}, won: {size: small}}
