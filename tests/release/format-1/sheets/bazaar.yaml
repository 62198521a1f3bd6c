# A format-1 ruleset whose cards come from sheets. Never edit it or them.
rulekit: 1
name: Bazaar
players: 2

options:
  gate_cost: 1

pieces:
  wares:
    from: wares.csv
    columns: {Card: name, Qty: copies, Notes: none}
    read_as: {X: 0}
    start: stall
    effects:
      kings_lamp: {bought: me.coins += 2}
      toll_gate:
        while in: bag
        add to price(ware, p): 0 if p == me else 1
        after buy(p): 'if p != me and shiny in ware.tags: me.coins += 1'
  guests: {from: guests.xlsx, tab: People, defaults: {tip: 0}, start: inn}

zones:
  stall: {holds: wares, seen_by: everyone}
  bag: {holds: wares, per: player}
  inn: {holds: guests}

vars:
  coins: {per: player, start: 9, seen_by: everyone}

define:
  price(ware, p): ware.cost

actions:
  buy:
    choose: ware in stall where price(ware, me) <= me.coins
    do: |
      me.coins -= price(ware, me)
      move ware to me.bag
      bought(ware, me)

rules:
  play: |
    take turns as p:
      if not p may buy: win best(q.coins for q in players)

scenarios:
  the gate makes the lamp dearer, and takes a coin for it:
    moves: [buy toll_gate, buy kings_lamp]
    then: players[0].coins == 8 and players[1].coins == 7
