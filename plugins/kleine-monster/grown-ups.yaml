rulekit: 1
variant_of: kleine-monster
name: Grown-ups need more
about: The grown-ups sit in the last seats, and must collect more cards than the children.

options:
  grown_ups: {default: 1, one_of: 1..3, doc: How many of the last seats are grown-ups.}
  extra_cards: {default: 2, one_of: 1..5, doc: 'Cards more that a grown-up needs, up to nine in all.'}

define:
  is_grown_up(p): index(p) >= count(players) - grown_ups
  needed(p): min(cards_to_win + extra_cards, 9) if is_grown_up(p) else cards_to_win

scenarios:
  a child still wins with four cards:
    given: move top(stock, 3) to players[0].collected
    start: collect(players[0], players[0].layout[a1])
    then: players[0] in winners
  a grown-up doesn't win with five:
    given: move top(stock, 4) to players[1].collected
    start: collect(players[1], players[1].layout[a1])
    then: winners.empty
  a grown-up wins with six:
    given: move top(stock, 5) to players[1].collected
    start: collect(players[1], players[1].layout[a1])
    then: players[1] in winners
  there can be several grown-ups:
    players: 4
    options: {grown_ups: 2}
    then: needed(players[1]) == 4 and needed(players[2]) == 6 and needed(players[3]) == 6
