# A format-1 variant. Never edit it: each later release must read it as it is.
rulekit: 1
variant_of: orchard-run
name: Tolls
about: Leaving the gate costs a coin, a sale earns one more, and nobody whistles.
requires: [turn-limit]
conflicts: [open-hands]

options:
  goal: 6

remove: [actions.whistle]

before:
  walk(p): |
    if p.spot == 0 and p.coins > 0:
      p.coins -= 1

after:
  sell: me.coins += 1

scenarios:
  a toll is paid and a sale earns more:
    given: |
      players[0].spot = 2
      players[1].coins = 1
      move first(f in tree where f.kind == pear and f.worth == 2) to players[0].basket
    rolls: [1, 1]
    moves: [sell pear-2]
    then: players[0].coins == 3 and players[1].coins == 0 and goal == 6
