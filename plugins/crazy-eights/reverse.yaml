rulekit: 1
variant_of: crazy-eights
name: Aces reverse
about: An ace turns the direction of play round.

vars:
  backwards: {start: false, doc: Whether play goes anticlockwise.}

define:
  following(p): p.previous if backwards else p.next

after:
  card_played(p, card): |
    if card.rank == ace:
      say "Play turns round."
      backwards = not backwards
      up_next = following(p)

scenarios:
  after an ace, play goes the other way and stays that way:
    players: 4
    given: |
      move (c in cards where c.rank == ace) to players[0].hand
      move first(c in cards where c.rank == five and c.suit == clubs) to discards
      suit_to_follow = clubs
    moves: [play ace-clubs, {3: draw}]
    then: players[2] in to_move
  a second ace turns it back:
    players: 4
    given: |
      move (c in cards where c.rank == ace) to players[0].hand
      move first(c in cards where c.rank == ace and c.suit == hearts) to players[3].hand
      move first(c in cards where c.rank == five and c.suit == clubs) to discards
      suit_to_follow = clubs
    moves: [play ace-clubs, {3: play ace-hearts}]
    then: players[0] in to_move and not backwards
