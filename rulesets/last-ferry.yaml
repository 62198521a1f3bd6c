rulekit: 1
name: Last Ferry
about: >
  Together, ferry twenty animals over the river before the crossings run out. You see everyone's
  animals but your own, and an overloaded ferry tips. All win, or all lose.
players: 2-5

options:
  crossings: {default: 7, one_of: 6..12, doc: Crossings before nightfall. Fewer are harder.}
  hints: {default: 2, one_of: 0..4, doc: Hints that the team may give before each crossing.}

pieces:
  animals:
    doc: Four of each, weighing from 1 to 5.
    list: [{weight: 1, kind: mouse}, {weight: 2, kind: goose}, {weight: 3, kind: sheep},
           {weight: 4, kind: pony}, {weight: 5, kind: bear}]
    copies: 4
    start: meadow

zones:
  meadow: {holds: animals, seen_by: nobody, doc: Animals that are still to come.}
  jetty: {holds: animals, per: player, line: [left, right], seen_by: others, doc: Your two animals face away from you.}
  ferry: {holds: animals, doc: It carries a weight of 10 at most.}
  far_bank: {holds: animals, doc: Animals that are safely across.}

vars:
  crossings_left: {start: crossings}
  hints_left: {start: hints}
  room: {start: 10, doc: The weight that the ferry can still take.}
  said: {per: jetty, one_of: [light, heavy], doc: What a hint has said of the animal here.}

define:
  at_most(spot): 2 if spot.said == light else 5

actions:
  board:
    doc: Lead one of your animals onto the ferry. If it is too heavy, the ferry tips.
    during: your_turn
    choose: spot in me.jetty where not spot.empty else "you have no animal there"
    do: |
      move spot.piece to ferry
      room -= ferry.top.weight
      spot.said = none
      if room < 0:
        tip()
      elif count(ferry) + count(far_bank) == count(animals):
        move ferry to far_bank
        win players
      fill_jetties()
  hint:
    doc: Tell a friend whether one of their animals is light (1 or 2) or heavy (3 to 5).
    during: your_turn
    choose:
      - friend in players where friend != me else "you can't see your own animals"
      - spot in friend.jetty where not spot.empty else "there is no animal there"
    when:
      - hints_left > 0 else "there are no hints left before this crossing"
      - spot.said == none else "that animal has had its hint"
    do: |
      hints_left -= 1
      spot.said = light if spot.piece.weight <= 2 else heavy
      say "It is {spot.said}."
  sail:
    doc: Send the ferry across with the animals on board.
    during: your_turn
    when: not ferry.empty else "the ferry is empty"
    do: |
      move ferry to far_bank
      next_crossing()

rules:
  setup: |
    shuffle meadow
    fill_jetties()
  play: |
    take turns as p:
      if not p.jetty.empty:
        p must your_turn
  fill_jetties: |
    for p in players:
      for spot in p.jetty where spot.empty:
        if not meadow.empty: move meadow.top to spot
  tip: |
    say "Splash! The ferry tips, the animals swim back, and this crossing is lost."
    move ferry to meadow
    shuffle meadow
    next_crossing()
  next_crossing: |
    crossings_left -= 1
    hints_left = hints
    room = 10
    if crossings_left == 0:
      say "Night falls with animals still waiting."
      win nobody

invariants:
  the ferry is never overloaded: over or (room >= 0 and room == 10 - sum(a.weight for a in ferry))
  all win or all lose: winners.empty or count(winners) == count(players)

metrics:
  animals_across: {value: count(far_bank), doc: Animals that reached the far bank.}

strategies:
  careful:
    doc: Boards only what is sure to fit, points out light animals to the next player, and sails when stuck.
    board: 10 + at_most(spot) if at_most(spot) <= room else 2 if crossings_left == 1 else -2
    hint: >
      -1 if friend != me.next or spot.piece.weight > 2 or any(s.said == light for s in friend.jetty)
      else 5 if room >= 2 else -1

scenarios:
  you see everyone's animals but your own:
    players: 3
    then: all(sees(p, a) == (p != q) for p in players for q in players for a in q.jetty.pieces)
  an animal boards, and another takes its place:
    given: swap players[0].jetty[left].piece with first(a in meadow where a.kind == pony)
    moves: [board left]
    then: room == 6 and count(players[0].jetty.pieces) == 2 and players[1] in to_move
  a hint says light or heavy, once for each animal:
    players: 3
    given: |
      swap players[2].jetty[left].piece with first(a in meadow where a.kind == goose)
      swap players[0].jetty[left].piece with first(a in meadow where a.kind == sheep)
    options: {hints: 3}
    moves: [hint C left, hint A left]
    refused: [{move: hint A left, because: had its hint}, {move: hint C right, because: your own}]
    then: players[2].jetty[left].said == light and players[0].jetty[left].said == heavy
  hints run out:
    moves: [hint B left, hint A left]
    refused: [{move: hint B right, because: no hints left}, {move: sail, because: empty}]
    then: hints_left == 0
  sailing uses a crossing, and brings the hints back:
    moves: [hint B left, board left, sail]
    then:
      - count(far_bank) == 1 and crossings_left == crossings - 1
      - hints_left == 2 and players[1].jetty[left].said == none
  a weight of ten is safe:
    given: &bears |
      swap players[0].jetty[left].piece with first(a in animals where a.kind == bear)
      swap players[1].jetty[left].piece with last(a in animals where a.kind == bear)
    moves: [board left, board left]
    then: room == 0 and count(ferry) == 2
  any more tips the ferry, and loses the crossing:
    given: *bears
    moves: [board left, board left, board right]
    then: ferry.empty and far_bank.empty and crossings_left == crossings - 1
  with the last animal on board, everyone wins:
    given: move (a in animals where a != players[0].jetty[left].piece) to far_bank
    moves: [board left]
    then: count(winners) == 2
  after the last crossing, everyone loses:
    given: crossings_left = 1
    moves: [board left, sail]
    then: over and winners.empty

look:
  score: {of: far_bank, label: animals across}
  ending: {won: All the animals are across!, lost: There were too few crossings.}
  actions:
    board: {prompt: Lead one of your animals aboard.}
    hint: {prompt: Tap a friend's animal to give a hint.}
    sail: {on: ferry}
  colours: {mouse: '#7d8591', goose: '#2f9fc4', sheep: '#3a9d4f', pony: '#d9731a', bear: '#7a4a26',
            light: '#bfe6f5', heavy: '#f0b27a'}
  icons: {mouse: 🐭, goose: 🦆, sheep: 🐑, pony: 🐴, bear: 🐻}
  labels: {animals: '{kind} ({weight})', room: room on the ferry, said: hint}
  tell:
    board: '{me} leads the animal on the {spot} aboard.'
    hint: "{me} gives {friend} a hint about the animal on the {spot}."
    sail: '{me} sends the ferry across.'
  zones: {jetty: {size: large}, ferry: {as: row, size: large}, far_bank: {as: row, size: small, sorted: [weight]}}
  vars: {room: {as: big}}
  art:
    cover:
      - {path: M52 6 V62 H16 Z M58 22 V62 H84 Z, fill: white, stroke: goose}
      - {path: M4 68 H96 L80 92 H20 Z, fill: bear}
