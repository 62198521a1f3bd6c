rulekit: 1
variant_of: crazy-eights
name: Queens skip
about: After a queen, the next player misses a turn.

after:
  card_played(p, card): |
    if card.rank == queen:
      say "{up_next} is skipped."
      up_next = following(up_next)

scenarios:
  a queen skips the next player:
    players: 3
    given: &queens |
      move (c in cards where c.rank in [queen, king]) to players[0].hand
      move first(c in cards where c.rank == five and c.suit == clubs) to discards
      suit_to_follow = clubs
    moves: [play queen-clubs]
    then: players[2] in to_move
  with two players, a queen is another turn:
    given: *queens
    moves: [play queen-clubs]
    then: players[0] in to_move
  other cards skip nobody:
    players: 3
    given: *queens
    moves: [play king-clubs]
    then: players[1] in to_move
