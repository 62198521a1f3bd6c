rulekit: 1
variant_of: crazy-eights
name: Twos draw two
about: After a two, the next player draws two cards and misses a turn.

after:
  card_played(p, card): |
    if card.rank == two:
      say "{up_next} draws two cards and misses a turn."
      repeat 2:
        draw_card(up_next)
      up_next = following(up_next)

scenarios:
  the next player draws two and misses a turn:
    players: 3
    given: |
      move players[1].hand to stock
      move first(c in cards where c.rank == king) to players[1].hand
      move first(c in cards where c.rank == two and c.suit == clubs) to players[0].hand
      move first(c in cards where c.rank == five and c.suit == clubs) to discards
      suit_to_follow = clubs
    moves: [play two-clubs]
    then: count(players[1].hand) == 3 and players[2] in to_move
  with only one card to be had, one is drawn:
    given: |
      move cards to players[0].hand
      move first(c in cards where c.rank == king) to players[1].hand
      move first(c in cards where c.rank == five and c.suit == clubs) to discards
      suit_to_follow = clubs
    moves: [play two-clubs]
    then: count(players[1].hand) == 2 and count(discards) == 1
