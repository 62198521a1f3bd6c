rulekit: 1
name: Ludo
about: >
  Roll a six to bring a pawn out, race it once round the board, and land on others to send them
  back. The first with every pawn home wins.
players: 2-4

options:
  pawns_each: {default: 4, one_of: 1..4, doc: Pawns for each player. Fewer make a shorter game.}

dice:
  die: {faces: 1..6}

pieces:
  pawns: {each: {player: players}, copies: pawns_each, start: yard}

zones:
  yard: {holds: pawns, per: player, doc: Pawns that wait for a six.}
  track: {holds: pawns, ring: 40, doc: The way round. The players start ten spaces apart.}
  home: {holds: pawns, per: player, line: [h1, h2, h3, h4], doc: The end of your path. Nobody else can come here.}

define:
  start_of(p): track[10 * index(p)]
  # A player's path is counted from their start: 0 to 39 on the track, then 40 to 43 at home.
  path(p, n): step(start_of(p), n) if n < 40 else p.home[n - 40]
  progress(p, space): (index(space) - index(start_of(p))) % 40 if space in track else 40 + index(space)
  ahead(p, space): path(p, progress(p, space) + die.face)
  has_pawn(p, space): not space.empty and space.piece.player == p
  # Never, unless a variant lets two pawns share a space.
  joins_own_pawn(p, space): false

actions:
  enter:
    doc: With a six, bring a pawn from your yard to your start.
    during: your_move
    when:
      - die.face == 6 else "it takes a six to come out"
      - not me.yard.empty else "your yard is empty"
      - not has_pawn(me, start_of(me)) or joins_own_pawn(me, start_of(me)) else "your own pawn is on your start"
    do: land(me.yard.top, start_of(me))
  advance:
    doc: Move one of your pawns forward by the number rolled.
    during: your_move
    choose: space in track + me.home where has_pawn(me, space) else "you have no pawn there"
    when:
      - progress(me, space) + die.face < 44 else "that would go past the end of your home"
      - not has_pawn(me, ahead(me, space)) or joins_own_pawn(me, ahead(me, space)) else "that would land on your own pawn"
    do: land(space.piece, ahead(me, space))

rules:
  play: |
    take turns as p:
      turn(p)
  turn(p): |
    roll(die)
    if can(p, your_move):
      p must your_move
    else:
      say "{p} can't move."
    if count(p.home.pieces) == pawns_each:
      win p
    if die.face == 6:
      up_next = p
  land(pawn, space): |
    if not space.empty and not joins_own_pawn(pawn.player, space):
      capture(space.piece)
    move pawn to space
  capture(pawn): |
    say "{pawn.player} is sent back!"
    move pawn to pawn.player.yard

invariants:
  yards and homes hold only their own pawns: all(pawn.owner in [none, pawn.player] for pawn in pawns)

metrics:
  losers_home:
    doc: Pawns that the losers had brought home.
    value: sum(count(p.home.pieces) for p in players) - pawns_each

strategies:
  runner:
    doc: Captures if it can, then gets a pawn home, then brings one out, then runs with its leader.
    enter: 100
    advance: >
      0 if space not in track
      else 300 if not ahead(me, space).empty
      else 200 if ahead(me, space) not in track
      else 1 + progress(me, space)

scenarios:
  without a six nobody comes out:
    rolls: [5, 6]
    then: track.empty and players[1] in to_move
  a six brings a pawn to its own start, and rolls again:
    rolls: [1, 6, 3]
    moves: [enter]
    then: has_pawn(players[1], track[10]) and players[1] in to_move
  a pawn moves by the number rolled, and may jump others:
    given: |
      move players[0].yard.top to track[4]
      move players[1].yard.top to track[5]
    rolls: [3, 1]
    moves: [advance track-4]
    then: has_pawn(players[0], track[7]) and has_pawn(players[1], track[5]) and players[1] in to_move
  landing on another player's pawn sends it back:
    given: |
      move players[0].yard.top to track[4]
      move players[1].yard.top to track[7]
    start: turn(players[0])
    rolls: [3]
    moves: [advance track-4]
    then: has_pawn(players[0], track[7]) and count(players[1].yard) == 4
  coming out captures too:
    given: move players[1].yard.top to track[0]
    rolls: [6, 1]
    moves: [enter]
    then: has_pawn(players[0], track[0]) and count(players[1].yard) == 4
  a pawn never lands on one of its own:
    given: |
      move players[0].yard.top to track[0]
      move players[0].yard.top to track[6]
    rolls: [6]
    refused: [{move: advance track-0, because: your own pawn}, {move: enter, because: on your start}]
    then: players[0] in to_move
  the track goes round, and each player turns off just before their own start:
    given: move players[1].yard.top to track[39]
    rolls: [1, 6, 6, 1]
    moves: [advance track-39, advance track-5]
    then: has_pawn(players[1], players[1].home[1])
  a pawn can't go past the end of its home:
    given: |
      move players[0].yard.top to track[39]
      move players[0].yard.top to track[3]
    rolls: [5]
    refused: [{move: advance track-39, because: past the end}]
    then: players[0] in to_move
  the last pawn home wins:
    given: |
      move top(players[0].yard, 3) to players[0].home
      move players[0].yard.top to track[39]
    rolls: [4]
    moves: [advance track-39]
    then: players[0] in winners

look:
  score: {of: home, goal: pawns_each}
  ending: {won: The last pawn is home!}
  labels:
    pawns: 'pawn of {player}'
    enter: bring a pawn out
    ahead: "the space that {p} reaches from {space}"
    joins_own_pawn: "{p} joins a pawn of their own on {space}"
    path: "the space of {p}'s path numbered {n}"
  tell: {enter: '{me} brings a pawn out.', advance: '{me} moves on from {space}.'}
  seats: {colours: ['#d9453d', '#2f7fd1', '#3a9d4f', '#e8b820'], marks: pawn}
  vars: {die: {as: big}}
  actions: {enter: {on: yard}}
  art:
    cover: [{use: pawn, at: 34 0 0.72, fill: royalblue}, {use: pawn, at: -4 18 0.82, fill: tomato}]
    way_round:
      - {rect: 0 0 100 100 3, fill: '#ead7b0'}
      - {path: M2 32 H8 V30 L12 33 L8 36 V34 H2 Z, fill: '#d9453d'}
      - {path: M68 2 V8 H70 L67 12 L64 8 H66 V2 Z, fill: '#2f7fd1'}
      - {path: M98 68 H92 V70 L88 67 L92 64 V66 H98 Z, fill: '#3a9d4f'}
      - {path: M32 98 V92 H30 L33 88 L36 92 H34 V98 Z, fill: '#e8b820'}
  board:
    art: way_round
    sides: 4
    around: 5,5
    places:
      track: 0,4 > 4,4 > 4,0 5,0
      home: 1,5 > 4,5
      yard: 1,1 2,1 1,2 2,2
