rulekit: 1
variant_of: kids-of-catan
name: Kind robber
about: Erik has mended his ways. He takes nothing, and fetches you a resource that you lack.
conflicts: [greedy-robber]

actions:
  wish:
    doc: Have Erik fetch a resource from anywhere on the track.
    choose: space in track where not space.empty else "there is no resource there"
    when: not carries(me, space.takes) else "your cart already holds one of those"
    do: move space.piece to me.cart

rules:
  rob(p): p may wish

scenarios:
  Erik fetches a resource that you lack:
    players: 4
    given: &wood move track[1].piece to players[0].cart
    start: rob(players[0])
    moves: [wish 8]
    then: carries(players[0], wood) and carries(players[0], grain) and track[8].empty
  he doesn't fetch a second of a kind:
    players: 4
    given: *wood
    start: rob(players[0])
    refused: [{move: wish 4, because: already holds}]
    then: players[0] in to_move
  a full cart is left alone:
    players: 4
    given: move [track[1].piece, track[2].piece, track[3].piece] to players[0].cart
    start: rob(players[0])
    then: loaded(players[0]) and to_move.empty

look:
  tell: {wish: 'Erik fetches {me} a present from {space}.'}
