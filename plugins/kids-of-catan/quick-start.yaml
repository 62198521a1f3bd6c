rulekit: 1
variant_of: kids-of-catan
name: Quick start
about: Buildings and pawns are handed out, and carts load themselves. Two players sit opposite each other.

remove: [actions.pick, actions.select_pawn, actions.load]

rules:
  divide_buildings: |
    shuffle unclaimed
    for p in players:
      move top(unclaimed, count(buildings) / count(players)) to p.plans
  take_places: |
    for p in players:
      p.pawn = pawns[index(p) * count(pawns) / count(players)]
    turntable = random(n in 0..15 where all(not beside_at(p, n).empty for p in players))
  load_carts(roller): |
    for p in players from roller:
      if not beside(p).empty and not carries(p, beside(p).takes):
        move beside(p).piece to p.cart

scenarios:
  buildings and pawns are handed out without a question:
    players: 3
    start: |
      divide_buildings()
      take_places()
    then:
      - all(count(p.plans) == 4 and not beside(p).empty for p in players)
      - players[2].pawn == white and to_move.empty
  two players sit opposite each other:
    start: take_places()
    then: players[0].pawn == red and players[1].pawn == white
  carts load themselves, but never two of a kind:
    players: 4
    given: |
      take_places()
      turntable = 0
      move track[4].piece to players[0].cart
    start: turn(players[0])
    rolls: [1]
    then: all(count(p.cart.pieces) == 1 for p in players) and not track[1].empty
