rulekit: 1
name: Goofspiel
about: >
  Prizes are turned up one at a time, and everyone secretly bids one card for each.
  The highest bid takes the prize, and the most points win.
players: 2-4

options:
  cards: {default: 13, one_of: 2..13, doc: "How many prizes there are, and how many bids each has."}

pieces:
  prizes: {each: {points: 1..cards, suit: [diamonds]}, start: stock}
  bids: {each: {value: 1..cards}, start: hand}

zones:
  stock: {holds: prizes, seen_by: nobody}
  on_offer: {holds: prizes}
  discards: {holds: prizes}
  won: {holds: prizes, per: player}
  hand: {holds: bids, per: player}
  played: {holds: bids, per: player}

vars:
  score: {per: player, start: 0, doc: The points of the prizes won.}

actions:
  bid:
    doc: Choose a card in secret. All bids are shown together, and each card is used once.
    choose: card in me.hand
    do: move card to me.played

rules:
  setup: shuffle stock
  play: |
    repeat cards - 1:
      move stock.top to on_offer
      players must bid
      award()
    say "The last round plays itself."
    move stock.top to on_offer
    for p in players:
      move p.hand.top to p.played
    award()
    if all(p.score == p.next.score for p in players):
      end
    win best(p.score for p in players)
  award: |
    let highest = best(p.played.top.value for p in players)
    if count(highest) == 1:
      first(highest).score += on_offer.top.points
      move on_offer.top to first(highest).won
    else:
      say "The highest bids tie, so nobody gets the prize."
      move on_offer.top to discards

payoff:
  doc: Each loser pays 1 to each winner.
  value: count(players) - count(winners) if me in winners else -count(winners)
  range: [1 - count(players), count(players) - 1]
  sum: 0

invariants:
  a score is the sum of the prizes won: >
    all(p.score == sum(prize.points for prize in p.won) for p in players)

metrics:
  points discarded: sum(prize.points for prize in discards)

strategies:
  matcher:
    doc: Bid what the prize is worth.
    bid: -abs(card.value - on_offer.top.points)

scenarios:
  the highest bid takes the prize:
    moves: [{0: bid 5}, {1: bid 9}]
    refused: [{0: bid 5}]
    then: count(players[1].won) == 1 and players[0].score == 0
  a tied prize is discarded:
    moves: [{0: bid 7}, {1: bid 7}]
    then: count(discards) == 1
  the last round plays itself:
    options: {cards: 2}
    moves: [{0: bid 1}, {1: bid 2}]
    then: over and all(count(p.won) == 1 for p in players)

look:
  ending: {won: All the prizes are gone. The most points win., drawn: All have the same points.}
  labels: {prizes: "prize of {points}", on_offer: table, won: prizes, played: used bids}
  colours: {diamonds: red}
  icons: {diamonds: ♦}
  actions: {bid: {prompt: "Choose a card in secret. The highest takes the prize."}}
  tell:
    bid: "{me} bids {card}."
  zones:
    stock: {size: small}
    on_offer: {size: large}
    played: {as: stack, middle: true}
    won: {as: count}
    discards: {as: stack, size: small}
  art:
    cover:
      - {use: card}
      - {use: diamonds, at: 18 18 0.64, fill: red}
