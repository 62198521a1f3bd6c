# A format-1 variant that changes and adds cards. Never edit it.
rulekit: 1
variant_of: bazaar.yaml

pieces:
  wares:
    changes:
      King's Lamp: {cost: 1, copies: 1, text: Take 5 coins.}
    effects:
      kings_lamp: {bought: me.coins += 5}
    and_from: more-wares.csv
    and_rows:
      - {name: Tin Cup, cost: 1, kind: Tin, tags: metal}

actions:
  buy:
    and_when: ware.name != tin_cup else "the cup is not for sale"

scenarios:
  the lamp is cheap and pays more:
    moves: [buy kings_lamp, buy silk_rug]
    refused: [{move: buy tin_cup, because: not for sale}]
    then: players[0].coins == 13 and players[1].coins == 7
