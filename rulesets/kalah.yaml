rulekit: 1
name: Kalah
about: Sow seeds round the board, one to a pit, and gather more than half of them in your store.
players: 2

zones:
  pits:
    doc: Each player's six houses, then their store.
    ring: [a1, a2, a3, a4, a5, a6, a_store, b1, b2, b3, b4, b5, b6, b_store]

vars:
  seeds: {per: pits, start: [4, 4, 4, 4, 4, 4, 0, 4, 4, 4, 4, 4, 4, 0]}

define:
  store(p): pits[a_store] if p == players[0] else pits[b_store]
  houses(p): pits[a1]..pits[a6] if p == players[0] else pits[b1]..pits[b6]
  opposite(house): pits[12 - index(house)]
  cleared(p): all(house.seeds == 0 for house in houses(p))

actions:
  sow:
    doc: >
      Empty one of your houses into the pits that follow, one seed each, skipping the other store.
      End in your store to go again. End in an empty house of yours to capture the seeds opposite.
    choose: house in houses(me) where house.seeds > 0 else "that house is empty"
    do: |
      let pit = house
      let hand = house.seeds
      house.seeds = 0
      while hand > 0:
        pit = step(pit, 1)
        if pit != store(me.next):
          pit.seeds += 1
          hand -= 1
      if pit == store(me):
        say "The last seed lands in the store."
        up_next = me
      elif pit.seeds == 1 and pit in houses(me) and opposite(pit).seeds > 0:
        say "{me} captures {opposite(pit).seeds} from {opposite(pit)}."
        gather(pit, me)
        gather(opposite(pit), me)

rules:
  play: |
    take turns as p:
      p must sow
      if cleared(p) or cleared(p.next):
        count_up()
  gather(house, p): |
    store(p).seeds += house.seeds
    house.seeds = 0
  count_up: |
    say "One side is empty. Each player stores the seeds on their own side."
    for p in players:
      for house in houses(p):
        gather(house, p)
    if store(players[0]).seeds == store(players[1]).seeds:
      end
    win best(store(p).seeds for p in players)

payoff: {sum: 0}

invariants:
  there are always 48 seeds: sum(pit.seeds for pit in pits) == 48

metrics:
  winning margin: abs(pits[a_store].seeds - pits[b_store].seeds)

strategies:
  greedy:
    doc: Go again if you can, then capture the most, and otherwise sow from nearest your store.
    sow: >
      200 + index(house) if step(house, house.seeds) == store(me)
      else 20 + opposite(step(house, house.seeds)).seeds
      if index(house) + house.seeds < index(store(me)) and step(house, house.seeds).seeds == 0
      and opposite(step(house, house.seeds)).seeds > 0
      else index(house)

scenarios:
  ending in your store gives another turn:
    moves: [sow a3]
    refused: [{move: sow a3, because: empty}, sow b1]
    then: players[0] in to_move and pits[a_store].seeds == 1
  ending in an empty house captures the seeds opposite:
    given: gather(pits[a5], players[1])
    moves: [sow a1]
    then: ["pits[a_store].seeds == 5", "pits[a5].seeds + pits[b2].seeds == 0"]
  there is no capture without seeds opposite:
    given: |
      gather(pits[a5], players[1])
      gather(pits[b2], players[1])
    moves: [sow a1]
    then: pits[a5].seeds == 1 and pits[a_store].seeds == 0
  when one side is empty, the other player keeps the rest:
    given: |
      for house in houses(players[0]) where house != pits[a6]:
        gather(house, players[0])
    moves: [sow a6]
    then: players[1] in winners and pits[b_store].seeds == 27

look:
  score: {of: seeds, at: [a_store, b_store]}
  ending: {won: The fuller store wins., drawn: Both stores hold as many seeds.}
  actions: {sow: {prompt: Tap one of your houses to sow its seeds.}}
  labels: {a_store: A's store, b_store: B's store}
  tell:
    sow: "{me} sows from {house}."
  zones: {pits: {as: holes}}
  vars: {seeds: {as: count}}
  board:
    turned_for: [1]
    places:
      pits: 1,1 > 6,1 7,0.5 6,0 > 1,0 0,0.5
  art:
    cover:
      - {circle: 50 50 44, fill: saddlebrown}
      - {path: M36 38 h0 M66 46 h0 M46 68 h0, stroke: wheat, width: 22}
