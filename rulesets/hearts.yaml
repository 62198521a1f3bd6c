rulekit: 1
name: Hearts
about: Follow suit, and avoid taking hearts and the queen of spades, unless you can take them all.
players: 4

options:
  play_to: {default: 100, one_of: 1..500, doc: The score that ends the game. 1 is a single hand.}

enums:
  suits: [clubs, diamonds, spades, hearts]
  ranks: [2, 3, 4, 5, 6, 7, 8, 9, 10, jack, queen, king, ace]
  passes: [left, right, across, hold]

pieces:
  cards: {each: {rank: ranks, suit: suits}, start: deck}

zones:
  deck: {holds: cards, seen_by: nobody}
  hand: {holds: cards, per: player, seen_by: owner}
  gift: {holds: cards, per: player, seen_by: owner}
  trick: {holds: cards, per: player}
  taken: {holds: cards, per: player, seen_by: nobody}

vars:
  score: {per: player, start: 0, doc: Points from earlier hands. The fewest win.}
  points: {per: player, start: 0, doc: "Points in this hand: 1 a heart, and 13 for the queen."}
  passing: {one_of: passes, start: left, doc: Where cards are passed before this hand.}
  led: {one_of: suits, doc: The suit to follow.}
  house_rule_points: {per: player, start: 0, doc: "How far a house rule's `cost` has moved your points in this hand."}
  house_rule_moon: {one_of: -9999..9999, doc: "What the penalty cards add up to, once a house rule's `cost` has moved any points."}

private: [its_cost, house_rule_points, house_rule_moon, usual_penalty, penalty_in_pack, penalty_taken, points_for_a_moon]

define:
  # The penalty cards break hearts, stay out of the first trick and make a moon. `cost` is the score alone, except in another pack.
  cost(card): 1 if card.suit == hearts else 13 if card.suit == spades and card.rank == queen else 0
  usual_penalty(card): 1 if card.suit == hearts else 13 if card.suit == spades and card.rank == queen else 0
  penalty_in_pack(card, its_cost): usual_penalty(card) if count(ranks) == 13 and queen in ranks and spades in suits and hearts in suits else its_cost
  penalty_taken(p): p.points - p.house_rule_points
  points_for_a_moon: 26 if house_rule_moon == none else house_rule_moon
  opens(card): card.suit == clubs and card.rank == 2
  broken: any(penalty_taken(p) > 0 for p in players)
  first_trick(p): count(p.hand) == 13
  receiver(p): p.next if passing == left else p.previous if passing == right else p.next.next

actions:
  give:
    doc: Set a card aside to pass on. All three change hands together.
    choose: card in me.hand
    do: move card to me.gift
  lead:
    doc: Play the first card of a trick. The highest card of its suit takes the trick.
    choose: card in me.hand where not first_trick(me) or opens(card) else "the two of clubs opens"
    when: broken or card.suit != hearts or all(c.suit == hearts for c in me.hand)
      else "hearts are not broken yet"
    do: |
      led = card.suit
      move card to me.trick
  follow:
    doc: Play a card of the suit led, or any card if you have none.
    choose: card in me.hand where card.suit == led or all(c.suit != led for c in me.hand)
      else "you must follow {led}"
    when: not first_trick(me) or penalty_in_pack(card, cost(card)) == 0 or all(penalty_in_pack(c, cost(c)) > 0 for c in me.hand)
      else "no points may be played on the first trick"
    do: move card to me.trick

rules:
  setup: deal()
  play: |
    while true:
      if passing != hold: pass_cards()
      play_tricks()
      score_hand()
      if any(p.score >= play_to for p in players): win worst(p.score for p in players)
      passing = passes[(index(passing) + 1) % 4]
      deal()
  deal: |
    for p in players: move p.taken to deck
    shuffle deck
    for p in players: move top(deck, 13) to p.hand
  pass_cards: |
    repeat 3: players must give
    for p in players: move p.gift to receiver(p).hand
  play_tricks: |
    take turns as leader from first(card in cards where opens(card)).owner:
      leader must lead
      for p in players from leader where p != leader: p must follow
      up_next = first(best(p.trick.top.rank for p in players where p.trick.top.suit == led))
      take_trick(up_next)
      if leader.hand.empty: break
  take_trick(taker): |
    let value = sum(cost(p.trick.top) for p in players)
    say "{taker} takes the trick. Points in it: {value}."
    taker.points += value
    taker.house_rule_points += value - sum(penalty_in_pack(p.trick.top, cost(p.trick.top)) for p in players)
    if taker.house_rule_points != 0: house_rule_moon = sum(cost(c) for c in cards where penalty_in_pack(c, cost(c)) > 0)
    for p in players: move p.trick.top to taker.taken
    led = none
  score_hand: |
    let moon = first(p in players where penalty_taken(p) == 26)
    if moon != none:
      say "{moon} shoots the moon, and the others get {points_for_a_moon} points each!"
      for p in players: p.points += -points_for_a_moon if p == moon else points_for_a_moon
    for p in players:
      p.score += p.points
      p.points = 0

after:
  score_hand: |
    for p in players: p.house_rule_points = 0

payoff: {doc: Minus your points., value: -me.score, range: [-25 - play_to, 0]}

invariants:
  every hand adds 26 points, or 78: house_rule_moon != none or sum(p.score for p in players) % 26 == 0
  points match the cards taken: over or all(p.points == sum(cost(c) for c in p.taken) for p in players)

metrics:
  moon in the last hand: any(sum(penalty_in_pack(card, cost(card)) for card in p.taken) == 26 for p in players)

strategies:
  ducker:
    doc: Pass high cards, lead low, stay just under the trick, and throw points when you can't follow.
    give: index(card.rank) + (13 if card.suit == spades and card.rank >= queen else 0)
    lead: -index(card.rank) - cost(card)
    follow: index(card.rank) + 4 * cost(card) if card.suit != led
      or any(c.suit == led and c.rank > card.rank for p in players for c in p.trick)
      else -1 - index(card.rank) - cost(card)

scenarios:
  three cards pass to the left:
    given: &one_suit_each |
      for card in cards: move card to players[index(card.suit)].hand
    moves: [
      give 2-clubs, give 2-diamonds, give 2-spades, give 2-hearts,
      give 6-clubs, give 6-diamonds, give 6-spades, give 6-hearts,
      give 10-clubs, give 10-diamonds, give 10-spades, give 10-hearts]
    refused: [{move: lead 6-clubs, because: two of clubs}]
    then: ["players[1] in to_move", "count(c.suit == clubs for c in players[1].hand) == 3"]
  no points fall on the first trick:
    given: *one_suit_each
    start: play_tricks()
    moves: [lead 2-clubs, follow ace-diamonds]
    refused: [{move: follow queen-spades, because: first trick}]
  a hand of hearts must play one, and that breaks them:
    given: *one_suit_each
    start: play_tricks()
    moves: [lead 2-clubs, follow ace-diamonds, follow ace-spades, follow ace-hearts]
    then: players[0].points == 1 and broken
  you must follow suit:
    given: &mixed_hands |
      for card in cards: move card to players[(index(card.rank) + index(card.suit)) % 4].hand
    start: play_tricks()
    moves: [lead 2-clubs]
    refused: [{move: follow 2-diamonds, because: follow clubs}]
  the highest card leads next, but not a heart:
    given: *mixed_hands
    start: play_tricks()
    moves: [lead 2-clubs, follow 3-clubs, follow queen-clubs, follow 5-clubs]
    refused: [{move: lead 5-hearts, because: not broken}]
    then: players[2] in to_move
  a moon gives the others 26:
    start: |
      players[2].points = 26
      score_hand()
    then: all(p.score == (0 if p == players[2] else 26) for p in players)

look:
  score: {of: score, label: points}
  ending: {won: The fewest points win.}
  actions:
    give: {several: 3, into: gift, prompt: Choose three cards to pass on.}
  labels:
    cards: "{rank} of {suit}"
    gift: cards to pass
    taken: tricks
    give: pass on
    trick: side of the table
    led: suit led
    points: this hand
    penalty_in_pack: "the penalty for {card}"
    broken: hearts are broken
    first_trick: "{p} is at the first trick"
  tell:
    give: "{me} sets aside {card}."
    lead: "{me} leads {card}."
    follow: "{me} plays {card}."
  zones:
    deck: {as: hidden}
    hand: {sorted: [suit, rank]}
    gift: {size: small}
    trick: {middle: true}
    taken: {as: count, sets_of: 4}
  vars:
    house_rule_points: {as: hidden}
    house_rule_moon: {as: hidden}
  art:
    cover:
      - {use: card, at: -6 2 0.8}
      - {use: spades, at: 10 18 0.48, fill: black}
      - {use: card, at: 28 18 0.8}
      - {use: hearts, at: 44 34 0.48, fill: red}
