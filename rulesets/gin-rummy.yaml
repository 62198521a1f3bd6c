rulekit: 1
name: Gin Rummy
about: >
  Draw and discard until your ten cards make sets and runs. Knock when what is left over counts 10
  or less, and score what the other has more.
players: 2

options:
  hands: {default: 3, one_of: 1..9, doc: Hands in a game.}

enums:
  suits: [clubs, diamonds, hearts, spades]
  ranks: [ace, 2, 3, 4, 5, 6, 7, 8, 9, 10, jack, queen, king]

pieces:
  cards: {each: {rank: ranks, suit: suits}, start: stock}

zones:
  stock: {holds: cards, seen_by: nobody}
  discards: {holds: cards}
  hand: {holds: cards, per: player, seen_by: owner}
  melds: {holds: cards, doc: The sets and runs of the player who has knocked.}

vars:
  score: {per: player, start: 0}
  knocker: {one_of: players}

define:
  pips(card): min(index(card.rank) + 1, 10)
  but(some, card): other in some where other != card
  alike(some, card): count(other.rank == card.rank for other in some)
  has(some, card, n): any(other.suit == card.suit and index(other.rank) == index(card.rank) + n for other in some)
  in_a_run(some, card): has(some, card, 2) or has(some, card, -1) if has(some, card, 1) else has(some, card, -1) and has(some, card, -2)
  outside_runs(some): sum(pips(card) for card in some where not in_a_run(some, card))
  set_ranks(some): distinct(card.rank for card in some where alike(some, card) >= 3)
  fourths(some, sets): card in some where card.rank in sets and alike(some, card) == 4 and in_a_run(some, card)
  # Each choice of sets is tried, and a set of four may spare a card. The runs among the rest then follow by themselves.
  # That can take long, and gains nothing unless some card needs a set.
  deadwood(some): >
    outside_runs(some) if all(in_a_run(some, card) or alike(some, card) < 3 for card in some)
    else min(outside_runs(card in some where card.rank not in sets or card in spared)
    for sets in subsets(set_ranks(some)) for spared in subsets(fourths(some, sets), 0, 2)
    where count(distinct(card.rank for card in spared)) == count(spared))

actions:
  draw:
    doc: Draw the top card of the stock.
    during: turn
    do: |
      move stock.top to me.hand
      me must finish(none)
  take:
    doc: Take the top discard. You can't discard it again at once.
    during: turn
    do: |
      let card = discards.top
      move card to me.hand
      me must finish(card)
  discard(taken):
    doc: Discard a card.
    during: finish
    choose: card in me.hand where card != taken else "you have just taken that card"
    do: move card to discards
  knock(taken):
    doc: Discard a card and end the hand. What is in no set or run must count 10 or less.
    during: finish
    choose: card in me.hand where card != taken else "you have just taken that card"
    when: deadwood(but(me.hand, card)) <= 10 else "your loose cards would count more than 10"
    do: |
      move card to discards
      knocker = me
  lay_off:
    doc: Add a card to the sets and runs on the table, so that it doesn't count against you.
    choose: card in me.hand where deadwood(melds + [card]) == 0 else "that card fits no set or run there"
    do: move card to melds

rules:
  play: |
    # A hand in which nobody knocks ends with two cards left in the stock, and scores nothing.
    for number in 1..hands:
      deal()
      take turns as p from players[(number + 1) % 2]:
        p must turn
        if knocker != none or count(stock) == 2: break
      if knocker != none: settle(knocker, knocker.next)
    if players[0].score == players[1].score: end
    win best(p.score for p in players)
  deal: |
    knocker = none
    move discards + melds to stock
    for p in players: move p.hand to stock
    shuffle stock
    for p in players: move top(stock, 10) to p.hand
    move stock.top to discards
  settle(p, other): |
    # With no loose card it is gin, which scores 25 more. If the other has no more than the knocker, they score 25 more.
    for card in p.hand: card.face_up = true
    move p.hand to melds
    let loose = deadwood(melds)
    for card in melds:
      if pips(card) <= loose and deadwood(but(melds, card)) == loose - pips(card):
        loose -= pips(card)
        move card to p.hand
    for card in p.hand: card.face_up = true
    while not p.hand.empty and other may lay_off: continue
    for card in other.hand: card.face_up = true
    let margin = deadwood(other.hand) - deadwood(p.hand)
    let scorer = p if margin > 0 or p.hand.empty else other
    let points = abs(margin) + (25 if p.hand.empty or scorer == other else 0)
    say "{p} has {deadwood(p.hand)} loose, and {other} has {deadwood(other.hand)}. {scorer} scores {points}."
    scorer.score += points

payoff: {sum: 0}

invariants:
  a hand has ten cards, or eleven before the discard: knocker != none or all(count(p.hand) in 10..11 for p in players)
  what is melded has no loose card: deadwood(melds) == 0

metrics:
  best score: max(p.score for p in players)

strategies:
  tidy:
    doc: Takes a discard that makes a set or a run, throws what leaves least loose, and knocks at once.
    take: 1 if deadwood(me.hand + [discards.top]) < deadwood(me.hand) else -1
    discard: -deadwood(but(me.hand, card))
    knock: 100 - deadwood(but(me.hand, card))
    lay_off: 1 if deadwood(but(me.hand, card)) < deadwood(me.hand) else -1

scenarios:
  a card serves in a set or in a run, whichever leaves less:
    given: |
      move (c in cards where c.rank == 9 and c.suit != spades or c.suit == hearts and c.rank in [10, jack]) to players[0].hand
    start: say "{players[0].hand}"
    then: deadwood(players[0].hand) == 18
  gin scores 25 more, and nothing is laid off:
    given: |
      move (c in cards where c.suit == clubs and c.rank <= 10) to players[0].hand
      move (c in cards where c.rank == jack and c.suit < hearts) to players[1].hand
    start: settle(players[0], players[1])
    then: players[0].score == 45
  who lays off down to the knocker's count scores instead:
    given: |
      move (c in cards where c.suit == clubs and c.rank <= 9 or c.suit == hearts and c.rank == 5) to players[0].hand
      move (c in cards where c.suit == clubs and c.rank in [10, jack] or c.suit == spades and c.rank == 3) to players[1].hand
    start: settle(players[0], players[1])
    moves: [lay_off 10-clubs, lay_off jack-clubs, pass]
    then: players[1].score == 27
  the hand with most ways to meld can knock:
    given: |
      move (c in cards where c.rank <= 3 and c != cards[0]) to players[0].hand
      move first(c in cards where c.rank == king) to players[1].hand
    start: |
      players[0] must finish(none)
      settle(players[0], players[1])
    moves: [knock 3-clubs]
    then: players[0].score == 35
  cards can be laid off until the melds have most ways to meld:
    given: |
      move (c in cards where c.rank in [3, 4, 5] and (c.suit != spades or c.rank == 4)) to players[0].hand
      move first(c in cards where c.rank == ace) to players[0].hand
      move (c in cards where c.rank in [6, 7] or c.rank in [3, 5] and c.suit == spades) to players[1].hand
    start: settle(players[0], players[1])
    moves: [lay_off 3-spades, lay_off 5-spades, lay_off 6-clubs, lay_off 6-hearts, lay_off 6-spades, lay_off 6-diamonds, lay_off 7-clubs, pass]
    then: players[1].score == 26
  a card that is taken stays for a turn, and a poor hand can't knock:
    given: |
      move (c in cards where c.rank == king and c.suit < hearts) to players[0].hand
      move first(c in cards where c.rank == 2) to discards
    start: players[0] must turn
    moves: [take]
    refused: [{move: discard 2-clubs, because: just taken}, {move: knock king-clubs, because: more than 10}]

look:
  score: {of: score, label: points}
  ending: {won: The last hand is played., drawn: The scores are equal.}
  labels:
    cards: "{rank} of {suit}"
    take: take the discard
    knocker: knocked by
    but: "the cards of {some} other than {card}"
    alike: "the number of cards of {some} that rank with {card}"
    has: "{some} has the card that lies {n} above {card} in its suit"
    in_a_run: "{card} is in a run within {some}"
    outside_runs: "the pips of {some} that are in no run"
    deadwood: "the deadwood of {some}"
  tell:
    draw: "{me} draws."
    take: "{me} takes the discard."
    discard: "{me} discards {card}."
    knock: "{me} discards {card}, and knocks."
    lay_off: "{me} lays off {card}."
  actions:
    draw: {on: stock, prompt: Draw from the stock or take the discard.}
    take: {on: discards}
    lay_off: {prompt: 'Add a card to the sets and runs?'}
  zones:
    hand: {sorted: [suit, rank]}
    discards: {as: stack}
    melds: {as: row, size: small, sorted: [suit, rank]}
  art:
    cover: [{use: card, at: -8 6 0.8}, {use: card, at: 10 10 0.8}, {use: card, at: 28 14 0.8}, {use: diamonds, at: 44 32 0.48, fill: red}]
