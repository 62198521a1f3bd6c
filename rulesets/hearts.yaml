rulekit: 1
name: Hearts
about: >
  Follow suit and avoid winning tricks with hearts, a point each, or the queen of spades, 13.
  Or take them all, to shoot the moon. The fewest points win.
players: 4

options:
  play_to:
    doc: The game ends after the hand in which someone reaches this score. 1 is a single hand.
    default: 100
    one_of: 1..500

enums:
  suits: [clubs, diamonds, spades, hearts]
  ranks: [two, three, four, five, six, seven, eight, nine, ten, jack, queen, king, ace]
  passes: [left, right, across, hold]

pieces:
  cards: {each: {rank: ranks, suit: suits}, start: deck}

zones:
  deck: {holds: cards, seen_by: nobody}
  hand: {holds: cards, per: player, seen_by: owner}
  gift: {holds: cards, per: player, seen_by: owner}
  trick: {holds: cards}
  taken: {holds: cards, per: player, seen_by: nobody}

vars:
  score: {per: player, start: 0, doc: Points from earlier hands.}
  points: {per: player, start: 0, doc: Points taken in this hand.}
  passing: {one_of: passes, start: left}
  led: {one_of: suits, doc: The suit to follow.}
  tricks: {start: 0, doc: Tricks finished in this hand.}
  broken: {start: false, doc: Whether a heart or the queen of spades has been played.}

define:
  cost(card): 1 if card.suit == hearts else 13 if card.suit == spades and card.rank == queen else 0
  opener: first(card in cards where card.rank == two and card.suit == clubs)
  has(p, suit): any(card.suit == suit for card in p.hand)
  receiver(p): p.next if passing == left else p.previous if passing == right else p.next.next
  top_rank: max(card.rank for card in trick where card.suit == led)

actions:
  give:
    doc: Set a card aside to pass on. All three change hands together.
    choose: card in me.hand
    do: move card to me.gift
  lead:
    doc: Play the first card of a trick.
    choose: card in me.hand
    when:
      - tricks > 0 or card == opener else "the two of clubs leads the first trick"
      - >
        broken or card.suit != hearts or all(c.suit == hearts for c in me.hand)
        else "hearts are not broken yet"
    do: |
      led = card.suit
      move card to trick
  follow:
    doc: Play a card of the suit led, or any card if you have none.
    choose: card in me.hand where card.suit == led or not has(me, led) else "you must follow {led}"
    when: >
      tricks > 0 or cost(card) == 0 or all(cost(c) > 0 for c in me.hand)
      else "no points may be played on the first trick"
    do: move card to trick

rules:
  play: |
    while all(p.score < play_to for p in players):
      deal()
      if passing != hold:
        pass_cards()
      play_tricks()
      score_hand()
      passing = passes[(index(passing) + 1) % 4]
    win worst(p.score for p in players)
  deal: |
    for p in players:
      move p.taken to deck
    shuffle deck
    for p in players:
      move top(deck, 13) to p.hand
  pass_cards: |
    repeat 3:
      players must give
    for p in players:
      move p.gift to receiver(p).hand
  play_tricks: |
    tricks = 0
    broken = false
    take turns as p from opener.owner:
      if trick.empty:
        p must lead
      else:
        p must follow
      if count(trick) == 4:
        finish_trick(p.next)
        if tricks == 13:
          break
  finish_trick(leader): |
    let highest = first(best(card.rank for card in trick where card.suit == led))
    let taker = players[(index(leader) + index(highest, trick)) % 4]
    let value = sum(cost(card) for card in trick)
    say "{taker} takes the trick, worth {value}."
    taker.points += value
    broken = broken or value > 0
    move trick to taker.taken
    led = none
    tricks += 1
    up_next = taker
  score_hand: |
    let moon = first(p in players where p.points == 26)
    if moon != none:
      say "{moon} shoots the moon!"
    for p in players:
      p.score += p.points if moon == none else 26 - p.points
      p.points = 0

payoff:
  doc: Minus your points.
  value: -me.score
  range: [-25 - play_to, 0]

invariants:
  every hand adds 26 points, or 78: sum(p.score for p in players) % 26 == 0
  points are those of the cards taken: >
    over or all(p.points == sum(cost(card) for card in p.taken) for p in players)

metrics:
  moon in the last hand: any(sum(cost(card) for card in p.taken) == 26 for p in players)

strategies:
  ducker:
    doc: Pass high cards, lead low, stay just under the trick, and throw points when you can't follow.
    give: index(card.rank) + (13 if card.suit == spades and card.rank >= queen else 0)
    lead: -index(card.rank) - cost(card)
    follow: >
      index(card.rank) + 4 * cost(card) if card.suit != led or card.rank < top_rank
      else -1 - index(card.rank) - cost(card)

look:
  labels: {cards: "{rank} of {suit}", gift: cards to pass, taken: tricks won, give: pass on}
  colours: {clubs: black, diamonds: red, spades: black, hearts: red}
  icons: {clubs: ♣, diamonds: ♦, spades: ♠, hearts: ♥}
  tell:
    give: "{me} sets aside {card}."
    lead: "{me} leads the {card}."
    follow: "{me} plays the {card}."
