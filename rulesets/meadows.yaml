rulekit: 1
name: Meadows
about: >
  Lay tiles so that roads, towns and meadows match, and send your followers onto them. A finished
  road or town pays who has most followers there. Most points wins.
players: 2-4

enums:
  terrains: [meadow, road, town]

pieces:
  # `through` is what runs on from side to side. Any other road or town ends on the tile.
  tiles:
    turns: rotation
    copies: count
    start: bag
    list:
      - {name: gate, count: 3, north: town, east: road, south: meadow, west: road, through: road}
      - {name: lane, count: 5, north: road, east: meadow, south: road, west: meadow, through: road}
      - {name: bend, count: 6, north: meadow, east: road, south: road, west: meadow, through: road}
      - {name: fork, count: 4, north: meadow, east: road, south: road, west: road}
      - {name: farm, count: 2, north: meadow, east: meadow, south: road, west: meadow}
      - {name: wall, count: 5, north: town, east: meadow, south: meadow, west: meadow}
      - {name: drive, count: 3, north: town, east: meadow, south: road, west: meadow}
      - {name: common, count: 2, north: town, east: meadow, south: town, west: meadow}
      - {name: quarter, count: 4, north: town, east: town, south: meadow, west: meadow, through: town}
      - {name: street, count: 2, north: meadow, east: town, south: meadow, west: town, through: town}
      - {name: square, count: 1, north: town, east: town, south: road, west: town, through: town}
  followers: {each: {player: players}, copies: 5, start: camp}

zones:
  table: {holds: tiles, grid: 11x11, grows: true}
  borders: {holds: followers, edges: table, doc: A follower on the side of a tile is on the road or town there.}
  bag: {holds: tiles, seen_by: nobody}
  drawn: {holds: tiles}
  unfit: {holds: tiles, doc: Tiles that fitted nowhere.}
  camp: {holds: followers, per: player}

vars:
  terrain: {per: borders, one_of: terrains}
  score: {per: player, start: 0}

define:
  stretch(border): >
    group(border, (b in borders where b.terrain == border.terrain)
    + (spot in table where not spot.empty and spot.piece.through == border.terrain))
  is_finished(border): all(count(neighbours(b, table).pieces) == 2 for b in stretch(border))
  size(border): count(distinct(spot for b in stretch(border) for spot in neighbours(b, table) where not spot.empty))
  worth(border): size(border) * (2 if border.terrain == town and is_finished(border) else 1)
  can_be_claimed(border): border.terrain != meadow and stretch(border).pieces.empty

actions:
  lay:
    doc: Lay the tile beside another, turned so that all its sides match.
    choose: [spot in table.frontier, steps in rotations(drawn.top)]
    when: fits(drawn.top, spot, steps) else "its sides don't match there"
    do: |
      put(drawn.top, spot, steps)
      me may send(spot)
      for border in neighbours(spot, borders) where border.terrain != meadow:
        if is_finished(border): pay(border)
  send(spot):
    doc: Send a follower to a road or a town on your tile, if nobody is on it yet.
    when: not me.camp.empty else "all your followers are out"
    choose: border in neighbours(spot, borders) where can_be_claimed(border) else "choose a road or a town that is free"
    do: move me.camp.top to border

rules:
  setup: |
    put(first(tile in tiles where tile.name == gate), first(table.frontier), 0)
    shuffle bag
  play: |
    take turns as p:
      if bag.empty: break
      move bag.top to drawn
      if can(p, lay): p must lay
      else:
        move drawn to unfit
        up_next = p
    # What is unfinished pays a point a tile.
    for border in borders where not border.empty: pay(border)
    win best(p.score for p in players)
  put(tile, spot, steps): |
    tile.rotation = steps
    move tile to spot
    for way in straight: step(spot, way, borders).terrain = side(tile, way)
  pay(border): |
    # A road pays a point a tile, and a finished town two. Its followers go home.
    let there = stretch(border).pieces
    if there.empty: return
    for p in best(count(f.player == q for f in there) for q in players):
      say "{p} scores {worth(border)} for a {border.terrain}."
      p.score += worth(border)
    for follower in there: move follower to follower.player.camp

invariants:
  sides that meet are the same: all(fits(tile, tile.slot) for tile in table.pieces)
  followers stand on roads and towns: all(f.slot.terrain in [road, town] for f in borders.pieces)

metrics:
  best score: max(p.score for p in players)
  tiles that fitted nowhere: count(unfit)

strategies:
  builder:
    doc: Lay the tile where it adds to your own roads and towns, and send followers to towns first.
    lay: >
      sum((3 if f.player == me else -2) for b in neighbours(spot, borders) where b.terrain in [road, town]
      for f in stretch(b).pieces) + count(b.terrain == town for b in neighbours(spot, borders))
    send: worth(border) + (2 if border.terrain == town else 0)

scenarios:
  a tile must match its neighbours:
    given: move first(t in bag where t.name == wall) to drawn
    start: players[0] must lay
    refused: [{move: lay f7 0, because: match}, lay a1 0]
  a town of two tiles pays four at once:
    given: move first(t in bag where t.name == wall) to drawn
    start: players[0] must lay
    moves: [lay f7 2, send f6_n]
    then: players[0].score == 4 and count(players[0].camp) == 5
  nobody joins a road that has a follower:
    given: |
      move first(t in bag where t.name == lane) to drawn
      move players[1].camp.top to borders[e6_e]
    start: players[0] must lay
    moves: [lay g6 1]
    then: count(players[0].camp) == 5 and players[0] not in to_move and size(borders[e6_e]) == 2
  a road ends at a fork, and equal followers both score:
    given: |
      put(first(t in bag where t.name == farm), table[e6], 3)
      move first(t in bag where t.name == fork) to drawn
      move players[0].camp.top to borders[e6_e]
      move players[1].camp.top to borders[f6_e]
    start: players[0] must lay
    moves: [lay g6 0, pass]
    then: players[0].score == 3 and players[1].score == 3

look:
  labels: {tiles: '{name}', drawn: tray}
  ending: {won: The last tile is laid.}
  tell:
    lay: "{me} lays the tile."
    send: "{me} sends a follower."
  actions:
    lay: {prompt: Choose where the tile goes and how it is turned.}
    send: {prompt: 'Send a follower to a road or a town?'}
  colours: {meadow: '#8fc866', road: '#f3ead2', town: '#c98b56'}
  zones: {unfit: {as: hidden}, camp: {as: count}, bag: {as: count}}
  vars: {terrain: {as: hidden}}
  art:
    followers: pawn
    grass: [{rect: 0 0 100 100, fill: meadow}]
    cap: [{path: M0 0 Q50 62 100 0 Z, fill: town, stroke: '#7a4a21', width: 3}]
    track: [{path: M50 100 V50, fill: none, stroke: road, width: 12}]
    house: [{path: M36 62 V46 L50 32 L64 46 V62 Z, fill: '#b5452f'}]
    gate: [{use: grass}, {use: cap}, {path: M0 50 H100, fill: none, stroke: road, width: 12}]
    lane: [{use: grass}, {path: M50 0 V100, fill: none, stroke: road, width: 12}]
    bend: [{use: grass}, {path: M100 50 Q50 50 50 100, fill: none, stroke: road, width: 12}]
    fork: [{use: grass}, {use: track}, {path: M0 50 H100, fill: none, stroke: road, width: 12}, {use: house}]
    farm: [{use: grass}, {use: track}, {use: house}]
    wall: [{use: grass}, {use: cap}]
    drive: [{use: grass}, {path: M50 100 V25, fill: none, stroke: road, width: 12}, {use: cap}]
    common: [{use: grass}, {use: cap}, {path: M0 100 Q50 38 100 100 Z, fill: town, stroke: '#7a4a21', width: 3}]
    quarter: [{use: grass}, {path: M0 0 Q45 55 100 100 V0 Z, fill: town, stroke: '#7a4a21', width: 3}]
    street: [{use: grass}, {path: M0 0 Q50 50 100 0 V100 Q50 50 0 100 Z, fill: town, stroke: '#7a4a21', width: 3}]
    square: [{use: grass}, {use: track}, {path: M0 0 H100 V100 Q50 45 0 100 Z, fill: town, stroke: '#7a4a21', width: 3}]
    cover: [{use: gate, at: 2 26 0.48}, {use: bend, at: 50 2 0.48}, {use: fork, at: 50 50 0.48}]
