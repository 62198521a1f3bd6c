# cave.yaml
rulekit: 1
name: Dragon's Cave
about: Dig for gold as long as you dare. A dragon burns all that is in your bag.
players: 2-4

options:
  goal: {default: 20, one_of: 5..50, doc: The treasure that wins.}

pieces:
  cards: {each: {gold: 0..3}, copies: 5, start: cave}

zones:
  cave: {holds: cards, seen_by: nobody}
  bag: {holds: cards}

vars:
  treasure: {per: player, start: 0}

define:
  loot: sum(card.gold for card in bag)

actions:
  dig:
    doc: Take the top card of the cave.
    during: visit
    do: |
      move cave.top to bag
      if bag.top.gold == 0:
        say "A dragon! {me} runs, and leaves {loot} gold behind."
      else:
        again
  leave:
    doc: Go home with all that is in your bag.
    during: visit
    when: not bag.empty else "dig at least once"
    do: me.treasure += loot

rules:
  play: |
    take turns as p:
      turn(p)
  turn(p): |
    move bag to cave
    shuffle cave
    p must visit
    if p.treasure >= goal:
      win p

strategies:
  careful:
    leave: 1 if loot >= 6 else -1

scenarios:
  going home keeps the gold:
    given: move first(card in cave where card.gold == 3) to bag
    start: players[0] must visit
    moves: [leave]
    then: players[0].treasure == 3
  nobody goes home with an empty bag:
    refused: [leave]
  the game after move 5:
    players: 2
    seed: 680514
    moves: [{0: dig}, {0: dig}, {0: leave}, {1: dig}, {0: dig}]
    then:
      - players[0] in to_move
      - players[0].treasure == 3
      - players[1].treasure == 0
      - count(cave) == 19
      - count(bag) == 1
