rulekit: 1
name: Oware
about: >
  Sow the seeds of one of your houses round the board. Where the last ones make two or three on the
  other side, you take them. Who takes more than half wins.
players: 2

options:
  houses: {default: 6, one_of: 2..8, doc: Houses on each side.}
  seeds_each: {default: 4, one_of: 1..6, doc: Seeds in each house at the start.}

zones:
  board: {ring: 2 * houses}

vars:
  seeds: {per: board, start: seeds_each}
  score: {per: player, start: 0, doc: Seeds taken.}

define:
  half: houses * seeds_each
  side(p): board[houses * index(p)]..board[houses * index(p) + houses - 1]
  seeds_of(p): sum(house.seeds for house in side(p))
  is_ripe(p, house): house not in side(p) and house.seeds in 2..3

actions:
  sow:
    doc: Sow one of your houses, a seed at a time, passing over that house itself.
    choose: house in side(me) where house.seeds > 0 else "that house is empty"
    when: >
      index(house) % houses + house.seeds >= houses or seeds_of(me.next) > 0
      else "the other side is empty, so you must sow seeds into it"
    do: |
      let last = house
      let handful = house.seeds
      house.seeds = 0
      repeat handful:
        last = step(last, 1)
        if last == house: last = step(last, 1)
        last.seeds += 1
      if is_ripe(me, last): reap(me, last)

rules:
  play: |
    # With no move left, or when a position comes back, each takes the seeds on their own side.
    take turns as p:
      if any(q.score > half for q in players) or not can(p, sow) or repetitions(seeds, p) > 1:
        share_out()
      p must sow
  reap(p, last): |
    # A move that would take all the other's seeds takes none.
    let ripe = leading(is_ripe(p, house) for house in [last] + ray(last, west))
    let crop = sum(house.seeds for house in ripe)
    if crop < seeds_of(p.next):
      say "{p} takes {crop} seeds."
      p.score += crop
      for house in ripe: house.seeds = 0
  share_out: |
    for p in players:
      p.score += seeds_of(p)
      for house in side(p): house.seeds = 0
    if players[0].score == half: end
    win best(p.score for p in players)

payoff: {sum: 0}

invariants:
  no seed is lost: sum(p.score + seeds_of(p) for p in players) == 2 * half

metrics:
  winning margin: abs(players[0].score - players[1].score)

strategies:
  reaper:
    doc: Make two or three on the other side, or else empty your houses that could be taken.
    sow: >
      5 if step(house, house.seeds) not in side(me) and step(house, house.seeds).seeds in 1..2
      else 1 if house.seeds <= 2 else 0

scenarios:
  twos and threes are taken from the last house back:
    given: |
      board[7].seeds = 1
      board[8].seeds = 2
      board[9].seeds = 9
    moves: [sow 4]
    then: players[0].score == 5 and board[6].seeds == 5
  a long sowing passes over its own house:
    given: |
      board[0].seeds = 12
      board[2].seeds = 0
      board[3].seeds = 0
    moves: [sow 0]
    then: board[0].seeds == 0 and board[1].seeds == 6
  an empty side must be fed:
    options: {houses: 2, seeds_each: 1}
    given: |
      for house in board: house.seeds = [1, 3, 0, 0][index(house)]
    refused: [{move: sow 0, because: other side is empty}]
  a move that would take everything takes nothing:
    options: {houses: 2, seeds_each: 2}
    given: |
      for house in board: house.seeds = [4, 2, 1, 1][index(house)]
    moves: [sow 1]
    then: players[0].score == 0 and seeds_of(players[1]) == 4

look:
  labels: {score: seeds}
  ending: {won: The seeds are counted., drawn: Each has half of the seeds.}
  tell:
    sow: "{me} sows from {house}."
  actions: {sow: {prompt: Tap one of your houses to sow its seeds.}}
  colours: {board: '#b9824a'}
  zones: {board: {as: holes, folded: right, turned_for: [1]}}
  vars: {seeds: {as: count}}
  art:
    cover:
      - {rect: 2 22 96 56 26, fill: '#b9824a'}
      - {circle: 28 50 17, fill: '#6b4423'}
      - {circle: 72 50 17, fill: '#6b4423'}
      - {ellipse: 24 47 6 4, fill: '#c9d98a'}
      - {ellipse: 32 56 6 4, fill: '#c9d98a'}
      - {ellipse: 72 50 6 4, fill: '#c9d98a'}
