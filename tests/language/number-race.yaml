rulekit: 1
name: Number race
players: 2-4
options:
  goal: {default: 10, one_of: 5..20}
enums:
  colours: [red, blue]
dice:
  die: {faces: 1..6}
pieces:
  cards: {each: {colour: colours, rank: 1..6}, start: deck}
zones:
  deck: {holds: cards, seen_by: nobody}
  hand: {holds: cards, per: player, seen_by: owner}
  table: {holds: cards, grid: 4x3}
vars:
  score: {per: player, start: 0}
  trump: {one_of: colours, start: red}
define:
  worth(card): card.rank * 2 if card.colour == trump else card.rank
actions:
  lay:
    choose:
      - card in me.hand
      - spot in table where spot.empty
    when: me.score < goal
    do: |
      move card to spot
      me.score += worth(card)
rules:
  setup: |
    shuffle deck
    for p in players:
      move top(deck, 3) to p.hand
  play: |
    take turns as p:
      turn(p)
  turn(p): |
    p may lay
    p.score += roll(die)
    if p.score >= goal:
      win p
