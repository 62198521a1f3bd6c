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
  layout: {holds: cards, grid: {columns: 4, rows: rows}, seen_by: nobody, doc: The cards lie face down.}
  won: {holds: cards, per: player, doc: The pairs you have found.}

define:
  turned: card in layout.pieces where card.face_up
  alike(a, b): a.picture == b.picture
  twin_known(card): any(c != card and known(c) and alike(c, card) for c in layout.pieces)

actions:
  flip:
    doc: Turn a card face up.
    choose: spot in layout where not spot.empty else "that card has been won"
    when: not spot.piece.face_up else "that card is already face up"
    do: spot.piece.face_up = true

rules:
  setup: |
    move (card in box where index(card.picture) < count(layout) / 2) to layout
    shuffle layout
  play: |
    take turns as p:
      turn(p)
      if layout.empty:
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
  cards are won in pairs: all(count(c in p.won where alike(c, card)) % 2 == 0 for p in players for card in p.won)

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
    then: count(layout.pieces) == 16 and not any(sees(p, c) for p in players for c in layout.pieces)
  everyone sees the first card, and it can't be turned twice:
    moves: [flip a1]
    refused: [{move: flip a1, because: already face up}, {1: flip b1}]
    then: sees(players[1], layout[a1].piece)
  a pair is kept, and its finder goes again:
    given: swap layout[b1].piece with first(c in layout.pieces where c != layout[a1].piece and alike(c, layout[a1].piece))
    moves: [flip a1, flip b1]
    refused: [{move: flip a1, because: has been won}]
    then: count(players[0].won) == 2 and players[0] in to_move
  two different cards are turned back, and the turn passes:
    given: swap layout[b1].piece with first(c in layout.pieces where not alike(c, layout[a1].piece))
    moves: [flip a1, flip b1]
    then: turned.empty and count(layout.pieces) == 16 and players[1] in to_move
  the most pairs win, whoever finds the last:
    given: |
      move (c in layout.pieces where c.picture != sun) to players[1].won
      move layout.pieces to players[0].won
      move players[0].won to layout
    moves: [flip a1, flip b1]
    then: players[1] in winners and count(winners) == 1
  a tie is shared:
    options: {rows: 2}
    given: |
      move (c in layout.pieces where c.picture in [star, heart]) to players[1].won
      move layout.pieces to players[0].won
      move (c in players[0].won where c.picture == sun) to layout
    moves: [flip a1, flip b1]
    then: count(winners) == 2

look:
  score: {of: won, label: pairs}
  ending: {won: All the pairs are found. The most pairs win.}
  colours: {sun: '#e09b00', moon: '#5560b8', star: '#d9731a', heart: '#d9334a', flower: '#c94fa8',
            cloud: '#4f93c4', note: '#33333b', crown: '#8a4fc7', clover: '#2f8f46', diamond: '#12a0a0',
            flag: '#96552b', snow: '#2f6fe0'}
  icons: {sun: ☀, moon: ☾, star: ★, heart: ♥, flower: ✿, cloud: ☁, note: ♫, crown: ♛, clover: ♣,
          diamond: ♦, flag: ⚑, snow: ❄}
  labels: {won: winnings}
  tell: {flip: '{me} turns over {spot}.'}
  pieces: {cards: {as: tile}}
  zones: {box: {as: hidden}, layout: {size: large}, won: {as: stack, size: small, sets_of: 2}}
  art:
    cover:
      - {use: card, at: -6 2 0.8}
      - {use: star, at: 10 18 0.48, fill: star}
      - {use: card, at: 28 18 0.8}
      - {use: star, at: 44 34 0.48, fill: star}
