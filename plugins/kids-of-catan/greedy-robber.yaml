rulekit: 1
variant_of: kids-of-catan
name: Greedy robber
about: Erik takes everything in the cart.

after:
  rob(p): |
    if not p.cart.empty:
      say "And he takes all the rest!"
      unload(p)

scenarios:
  the robber empties the cart:
    players: 4
    given: move [track[1].piece, track[2].piece, track[3].piece] to players[0].cart
    start: rob(players[0])
    moves: [put_back 3, put_back 1, put_back 2]
    then: players[0].cart.empty and count(track.pieces) == 15
