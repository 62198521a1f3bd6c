rulekit: 1
name: Islanders
about: >
  Settle an island. The land beside your villages gives goods when its number is rolled. Trade them,
  and build roads, villages and lighthouses. The first with enough points wins.
players: 2-4

options:
  goal: {default: 7, one_of: 3..12, doc: Points to win.}

enums:
  goods: [timber, stone, fish, flax]

dice:
  dice: {faces: 1..4, copies: 2, start: tray}

pieces:
  lands:
    start: island
    copies: count
    list:
      - {gives: timber, number: 3, count: 2}
      - {gives: timber, number: 5, count: 1}
      - {gives: timber, number: 6, count: 2}
      - {gives: stone, number: 4, count: 2}
      - {gives: stone, number: 7, count: 2}
      - {gives: stone, number: 8, count: 1}
      - {gives: fish, number: 2, count: 1}
      - {gives: fish, number: 5, count: 1}
      - {gives: fish, number: 6, count: 1}
      - {gives: fish, number: 7, count: 2}
      - {gives: flax, number: 3, count: 2}
      - {gives: flax, number: 4, count: 1}
      - {gives: flax, number: 5, count: 1}
  roads: {each: {player: players}, copies: 10, start: yard}
  villages: {each: {player: players}, copies: 6, start: camp}

zones:
  island: {holds: lands, hexagons: 3}
  paths: {holds: roads, edges: island}
  sites: {holds: villages, corners: island}
  yard: {holds: roads, per: player}
  camp: {holds: villages, per: player}
  tray: {holds: dice}

vars:
  stock: {per: [player, goods], start: 0, doc: The goods that you have.}
  score: {per: player, start: 0, doc: A point for each village and each lighthouse.}
  offers: {one_of: 0..2, start: 0, doc: Offers made in this turn.}

define:
  owns(p, spot): not spot.empty and spot.piece.player == p
  has_room(site): site.empty and neighbours(site).pieces.empty
  reaches(p, site): owns(p, site) or site.empty and any(owns(p, path) for path in neighbours(site, paths))
  has(p, needs): all(p.stock[good] > 0 for good in needs)
  yield(site): sum(4 - abs(land.number - 5) for land in neighbours(site, island).pieces)

actions:
  settle:
    doc: Place one of your first two villages on a corner. It gives a good from each land beside it.
    choose: site in sites where has_room(site) else "villages need a free corner between them"
    do: |
      found(me, site)
      for land in neighbours(site, island).pieces: me.stock[land.gives] += 1
  road:
    doc: Build a road on from one of yours, or from your village, for a timber and a stone.
    during: turn
    when: has(me, [timber, stone]) and not me.yard.empty else "a road takes a timber and a stone"
    choose: path in paths where path.empty else "there is a road already"
    and_when: any(reaches(me, site) for site in neighbours(path, sites)) else "it must join your roads or villages"
    do: |
      spend(me, [timber, stone])
      move me.yard.top to path
  village:
    doc: Build a village on your road, for a timber, a fish and a flax.
    during: turn
    when: has(me, [timber, fish, flax]) and not me.camp.empty else "a village takes a timber, a fish and a flax"
    choose: site in sites where has_room(site) else "villages need a free corner between them"
    and_when: reaches(me, site) else "none of your roads leads there"
    do: |
      spend(me, [timber, fish, flax])
      found(me, site)
  lighthouse:
    doc: Build a lighthouse, for two of each good.
    during: turn
    when: all(me.stock[good] >= 2 for good in goods) else "a lighthouse takes two of each good"
    do: |
      repeat 2: spend(me, goods)
      me.score += 1
  barter:
    doc: Give three of one good to the traders' ship, for one of another.
    during: turn
    choose:
      - given in goods where me.stock[given] >= 3 else "the ship wants three"
      - wanted in goods where wanted != given else "choose another good"
    do: |
      me.stock[given] -= 3
      me.stock[wanted] += 1
  offer:
    doc: Offer the others one good for another, at most twice a turn. The first to accept gets it.
    during: turn
    when: offers < 2 else "you have made two offers"
    choose:
      - given in goods where me.stock[given] > 0 else "you have none of that"
      - wanted in goods where wanted != given and any(p.stock[wanted] > 0 for p in me.others) else "nobody else has that"
    do: |
      offers += 1
      for friend in me.others:
        if friend may accept(me, given, wanted): return
  accept(trader, given, wanted):
    doc: Accept the offer.
    when: me.stock[wanted] > 0 else "you have none of that"
    do: |
      spend(me, [wanted])
      spend(trader, [given])
      me.stock[given] += 1
      trader.stock[wanted] += 1

rules:
  setup: |
    shuffle island
  play: |
    for p in players + reversed(players): p must settle
    take turns as p:
      produce()
      offers = 0
      while p.score < goal and p may turn: continue
      if p.score >= goal: win p
  produce: |
    # Each land with the number rolled gives a good to each village on its corners.
    roll(tray)
    for land in island.pieces where land.number == sum(die.face for die in tray):
      for home in neighbours(land.slot, sites).pieces:
        say "{home.player} gets {land.gives}."
        home.player.stock[land.gives] += 1
  found(p, site): |
    move p.camp.top to site
    p.score += 1
  spend(p, costs): |
    for good in costs: p.stock[good] -= 1

invariants:
  nobody owes goods: all(p.stock[good] >= 0 for p in players for good in goods)
  no two villages are neighbours: all(neighbours(home.slot).pieces.empty for home in sites.pieces)
  each road leads to a village of its builder: >
    all(any(owns(way.player, site) for path in group(way.slot, other in paths where owns(way.player, other))
    for site in neighbours(path, sites)) for way in paths.pieces)

metrics:
  roads built: count(paths.pieces)
  villages built: count(sites.pieces)

strategies:
  settler:
    doc: Settle rich corners, build roads only towards room, and trade what you have most of for what you lack.
    settle: yield(site) + count(distinct(land.gives for land in neighbours(site, island).pieces))
    village: 100 + yield(site)
    lighthouse: 50
    road: >
      -1 if me.camp.empty or any(has_room(site) and reaches(me, site) for site in sites)
      else 1 + max(yield(site) if has_room(site) else 0 for site in neighbours(path, sites))
    offer: me.stock[given] - me.stock[wanted] - 1 if me.stock[given] > me.stock[wanted] + 1 else -1
    barter: 1 if me.stock[given] >= 4 and me.stock[wanted] < 2 else -1
    accept: me.stock[wanted] - me.stock[given] - 2

scenarios:
  a village keeps its neighbouring corners free:
    moves: [settle c1_n]
    refused: [{move: settle c1_ne, because: free corner}]
  a village gets a good when a land beside it is rolled:
    given: |
      swap island[c1].piece with first(land in lands where land.number == 8)
      found(players[1], sites[c1_s])
    start: produce()
    rolls: [4, 4]
    then: players[1].stock[stone] == 1
  a road joins what you have, and a village stands on your road:
    given: |
      found(players[0], sites[c1_n])
      for good in goods: players[0].stock[good] = 5
    start: 'while players[0] may turn: continue'
    moves: [road c1_ne, road c1_e, village c1_se]
    refused: [{move: road c5_e, because: must join}]
    then: players[0].score == 2 and players[0].stock[timber] == 2
  an offer that is declined goes to the next player:
    players: 3
    given: |
      players[0].stock[fish] = 1
      for p in players[0].others: p.stock[flax] = 1
    start: players[0] must offer
    moves: [offer fish flax, pass, accept]
    then: players[0].stock[flax] == 1 and players[2].stock[fish] == 1 and players[1].stock[flax] == 1

look:
  labels: {lands: '{gives} {number}', roads: 'road of {player}', villages: 'village of {player}', stock: goods, barter: swap 3 for 1,
           road: build a road, village: build a village}
  score: {of: score, label: points, goal: goal}
  ending: {won: The island is settled.}
  tell:
    settle: "{me} settles."
    road: "{me} builds a road."
    village: "{me} builds a village."
    lighthouse: "{me} builds a lighthouse."
    barter: "{me} gives the ship three {given} for one {wanted}."
    offer: "{me} offers {given} for {wanted}."
    accept: "{me} gives {wanted} for {given}."
  actions:
    settle: {prompt: Choose a corner for your village.}
  colours: {island: '#6db3dd', timber: '#4f8f4a', stone: '#a9a49b', fish: '#8fd0e0', flax: '#ecd36a'}
  icons: {timber: 🌲, stone: 🪨, fish: 🐟, flax: 🌾}
  pieces: {lands: {as: tile, face: [number, gives]}}
  zones: {yard: {as: hidden}, camp: {as: hidden}}
  vars: {offers: {as: hidden}}
  art:
    villages: [{path: M16 88 V46 L50 12 L84 46 V88 Z, stroke: white, width: 7}]
    cover:
      - {path: M50 4 L90 27 V73 L50 96 L10 73 V27 Z, fill: flax}
      - {use: villages, at: 22 20 0.56, fill: '#d9453d'}
