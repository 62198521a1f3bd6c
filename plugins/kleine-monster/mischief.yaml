rulekit: 1
variant_of: kleine-monster
name: Monster mischief
about: On the monster face, the big monster first mixes up the cards of whoever is in the lead.

define:
  leaders: p in best(count(q.collected) for q in players) where not p.collected.empty

before:
  monster_rolled(roller): |
    for p in leaders:
      say "The big monster mixes up {p}'s cards!"
      shuffle p.layout

scenarios:
  the leader's cards are mixed up, and the others' stay:
    given: &sorted |
      for p in players:
        move p.layout.pieces to stock
      move (c in stock where c.colour == red and index(c, cards) < 4) to players[0].layout
      move (c in stock where c.colour == red and index(c, cards) < 8) to players[1].layout
      for p in players:
        for spot in p.layout where spot.empty:
          move first(c in stock where c.colour == blue) to spot
      move stock.top to players[1].collected
    start: turn(players[0])
    rolls: [monster]
    then:
      - all(players[0].layout[n].piece.colour == red for n in 0..3)
      - not all(players[1].layout[n].piece.colour == red for n in 0..3)
  on a colour nothing is mixed:
    given: *sorted
    start: turn(players[0])
    rolls: [green]
    then: all(players[1].layout[n].piece.colour == red for n in 0..3)
  before anyone has collected a card, nobody leads:
    then: leaders.empty
