rulekit: 1
variant_of: kleine-monster
name: Family rules

define:
  needed(p): 3 if p == players[0] else cards_to_win

remove: look.score.goal

replace:
  uncover:
    old: miss(spot)
    new: |
      miss(spot)
      if not me.collected.empty:
        move me.collected.top to stock
        shuffle stock
  disappeared:
    old: say "Wrong! {me.next} has spotted a {wanted} monster."
    new: |
      say "Wrong! {me.next} has spotted a {wanted} monster."
      if not me.collected.empty:
        move me.collected.top to stock
        shuffle stock

scenarios:
  the game after move 13:
    players: 2
    seed: 698685
    moves:
      - {1: peek a1}
      - {0: peek c3}
      - {1: peek c2}
      - {1: found}
      - {1: uncover c2}
      - {0: peek c1}
      - {0: found}
      - {0: uncover c1}
      - {0: peek c2}
      - {0: found}
      - {0: uncover c2}
      - {1: peek c1}
      - {1: peek b3}
    then:
      - players[0] in to_move
      - players[1] in to_move
      - wanted == yellow
      - count(stock) == 27
      - count(players[0].collected) == 2
      - count(players[1].collected) == 1
