# A format-1 ruleset with every section. Never edit it: each later release must read it as it is.
rulekit: 1
name: Orchard Run
about: Walk round the orchard, pick fruit and sell it.
players: 2-3
max_turns: 40

options:
  goal: {default: 4, one_of: 1..9, doc: Coins that win.}

enums:
  kinds: [apple, pear]

dice:
  die: {faces: [1, 2, 2]}

pieces:
  fruit: {each: {kind: kinds, worth: 1..2}, copies: 2, start: tree}

zones:
  tree: {holds: fruit, seen_by: nobody}
  basket: {holds: fruit, per: player, seen_by: owner}
  path: {ring: 5}

vars:
  coins: {per: player, start: 0}
  spot: {per: player, one_of: 0..4, start: 0}

define:
  at_market(p): p.spot >= 3

actions:
  pick:
    doc: Take the top fruit.
    during: work
    when: not tree.empty else "the tree is bare"
    do: move tree.top to me.basket
  sell:
    doc: Sell a fruit at the market.
    during: work
    seconds: 0.5
    when: at_market(me) else "you are not at the market"
    choose: item in me.basket
    do: |
      me.coins += item.worth
      move item to tree
      shuffle tree
  whistle:
    during: work
    do: say "{me} whistles."

rules:
  setup: shuffle tree
  play: |
    take turns as p:
      walk(p)
      p may work
      if p.coins >= goal:
        win p
  walk(p): p.spot = (p.spot + roll(die)) % count(path)

payoff:
  value: me.coins
  range: 0..40

invariants:
  no fruit is lost: count(tree) + sum(count(p.basket) for p in players) == 8

metrics:
  coins: sum(p.coins for p in players)

strategies:
  trader: {sell: item.worth + 1, pick: 1, whistle: -1}

scenarios:
  fruit is sold at the market:
    players: 2
    given: |
      players[0].spot = 2
      move first(f in tree where f.kind == pear and f.worth == 2) to players[0].basket
    rolls: [1, 1]
    moves: [sell pear-2]
    refused: [{move: sell apple-1, because: market}]
    then: players[0].coins == 2 and players[1].spot == 1

look:
  labels: {fruit: "{kind} worth {worth}"}
  colours: {apple: red, pear: green}
  tell: {pick: "{me} picks a fruit."}
