rulekit: 1
name: Battleship
about: Hide your fleet, then take turns to fire at the other's sea. The first to sink every ship wins.
players: 2

options:
  size: {default: 10, one_of: 7..12, doc: Squares along each side of a sea.}

enums:
  ships: [carrier, battleship, cruiser, submarine, destroyer]
  results: [miss, hit]

zones:
  sea: {grid: size x size, per: player}

vars:
  ship: {per: sea, one_of: ships, seen_by: viewer == owner or over, doc: The ship that lies on the square.}
  shot: {per: sea, one_of: results}
  sunk: {per: player, one_of: 0..5, start: 0, doc: The other's ships that you have sunk.}

define:
  length(vessel): '[5, 4, 3, 3, 2][index(vessel)]'
  spans(a, b): 1 + abs(a.row - b.row + a.column - b.column) if a.row == b.row or a.column == b.column else 0
  hits_beside(square): count(n.shot == hit for n in neighbours(square, straight))

actions:
  hide(vessel):
    doc: Hide a ship. Tap the square of one end, and then that of the other.
    seen_by: nobody
    choose:
      - bow in me.sea where bow.ship == none else "a ship lies there already"
      - stern in me.sea where spans(bow, stern) == length(vessel) else "this ship is {length(vessel)} squares long"
    when: stern.ship == none and all(s.ship == none for s in between(bow, stern)) else "another ship is in the way"
    do: |
      for square in [bow, stern] + between(bow, stern): square.ship = vessel
  fire:
    doc: Fire at a square of the other's sea.
    choose: square in me.next.sea where square.shot == none else "you have fired there already"
    do: |
      if square.ship == none:
        square.shot = miss
        say "A miss."
      else:
        square.shot = hit
        say "A hit!"
        for vessel in ships:
          if square.ship == vessel and all(s.shot == hit for s in me.next.sea where s.ship == vessel):
            say "The {vessel} sinks!"
            me.sunk += 1

rules:
  play: |
    for vessel in ships:
      say "Hide your {vessel}, which is {length(vessel)} squares long."
      players must hide(vessel)
    take turns as p:
      p must fire
      if p.sunk == count(ships): win p

payoff: {sum: 0}

invariants:
  only ships are hit: all((s.shot == hit) == (s.ship != none) for p in players for s in p.sea where s.shot != none)

metrics:
  shots: turns

strategies:
  hunter:
    doc: Fire beside a hit, best in line with two, and else at every other square.
    fire: >
      4 * hits_beside(square) + (square.row + square.column) % 2
      + 8 * count(count(leading(s.shot == hit for s in ray(square, way))) > 1 for way in straight)

scenarios:
  ships may not cross:
    moves: [hide a3 e3, hide a1 a5]
    refused: [{move: hide c1 c4, seat: 0, because: in the way}]
  a ship sinks when all its squares are hit:
    moves: [hide a1 e1, hide a1 e1, hide a2 d2, hide a2 d2, hide a3 c3, hide a3 c3, hide a4 c4, hide a4 c4,
      hide a5 b5, hide a5 b5, fire a5, fire j9, fire b5, fire a1]
    then: players[0].sunk == 1 and players[1].sunk == 0 and players[0].sea[j9].shot == miss

look:
  labels:
    spans: "the length from {a} to {b}"
  score: {of: sunk, label: ships sunk, goal: 5}
  ending: {won: The whole fleet is sunk.}
  tell:
    hide: "{me} hides a ship from {bow} to {stern}."
    fire: "{me} fires at {square}."
  actions: {hide: {prompt: "Tap one end of the ship, and then the other."}}
  colours:
    {sea: '#7fb8e0', carrier: '#59636e', battleship: '#68737f', cruiser: '#778390', submarine: '#4a535c', destroyer: '#8793a0'}
  icons: {carrier: C, battleship: B, cruiser: R, submarine: S, destroyer: D, miss: ○, hit: ✕}
  vars: {ship: {as: ground}}
  art:
    miss: [{circle: 50 50 20, fill: white}]
    hit: [{use: star, fill: orangered}]
    cover:
      - {rect: 0 62 100 34 8, fill: '#7fb8e0'}
      - {path: M6 52 H94 L80 74 H18 Z M32 52 V36 H44 V22 H54 V36 H68 V52 Z, fill: '#59636e'}
