# yaml-language-server: $$schema=$schema
#
# A whole small game, for you to change. Lines that start with # are comments.
# `rulekit check` finds mistakes in this file, and `rulekit play` plays it.
rulekit: 1
name: $title
about: Everyone plays a card, and the highest takes a point. Most points wins.
players: 2-4

# Settings that can be changed without editing: --set hand_size=5
options:
  hand_size: {default: 3, one_of: 1..6, doc: Cards dealt to each player.}

# What is in the box: four cards of each number.
pieces:
  cards: {each: {number: 1..6}, copies: 4, start: deck}

# Where pieces lie, and who sees them there.
zones:
  deck: {holds: cards, seen_by: nobody}
  hand: {holds: cards, per: player, seen_by: owner}
  played: {holds: cards, per: player}

# Values that everyone sees.
vars:
  points: {per: player, start: 0}

# What a player can do. `me` is whoever does it.
actions:
  lay:
    doc: Lay a card from your hand on your pile.
    choose: card in me.hand
    do: move card to me.played

# What happens. `setup` runs first, then `play`.
rules:
  setup: |
    shuffle deck
    for p in players:
      move top(deck, hand_size) to p.hand
  play: |
    take turns as p:
      p must lay
      if p == last(players):
        score_round()
      if all(q.hand.empty for q in players):
        win best(q.points for q in players)
  score_round: |
    for p in best(q.played.top.number for q in players):
      p.points += 1
      say "{p} takes a point."

# Examples, which `rulekit test` plays.
scenarios:
  the highest card takes the point:
    given: |
      move first(c in cards where c.number == 2) to players[0].played
      move first(c in cards where c.number == 5) to players[1].played
    start: score_round()
    then: players[0].points == 0 and players[1].points == 1
