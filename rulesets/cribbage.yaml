rulekit: 1
name: Cribbage
about: >
  Put two cards in the dealer's crib, play the rest in turn up to 31, and then count your hand.
  Fifteens, pairs and runs score. The first to the goal wins.
players: 2

options:
  play_to: {default: 121, one_of: 1..181, doc: The score that wins.}

enums:
  suits: [clubs, diamonds, hearts, spades]
  ranks: [ace, 2, 3, 4, 5, 6, 7, 8, 9, 10, jack, queen, king]

pieces:
  cards: {each: {rank: ranks, suit: suits}, start: deck}

zones:
  deck: {holds: cards, seen_by: nobody}
  hand: {holds: cards, per: player, seen_by: owner}
  crib: {holds: cards, seen_by: nobody, doc: The dealer's second hand.}
  starter: {holds: cards, doc: The card that is cut. It belongs to every hand.}
  series: {holds: cards, doc: The cards played since the count was last at 0.}
  played: {holds: cards, per: player}

vars:
  score: {per: player, start: 0}
  dealer: {one_of: players, start: 'players[0]'}
  played_by: {per: cards, one_of: players}
  total: {one_of: 0..31, start: 0, doc: The count of the series.}

define:
  pips(card): min(index(card.rank) + 1, 10)
  fifteens(some): 2 * count(sum(pips(card) for card in few) == 15 for few in subsets(some))
  pairs(some): count(a.rank == b.rank for a in some for b in some) - count(some)
  spread(some): max(index(card.rank) for card in some) - min(index(card.rank) for card in some)
  is_run(some): spread(some) == count(some) - 1 and pairs(some) == 0
  runs_of(n, some): n * count(is_run(few) for few in subsets(some, n))
  runs(some): runs_of(5, some) if runs_of(5, some) > 0 else runs_of(4, some) if runs_of(4, some) > 0 else runs_of(3, some)
  flush(four, cut, is_crib): >
    0 if any(card.suit != first(four).suit for card in four) else 5 if cut.suit == first(four).suit else 0 if is_crib else 4
  nobs(four, cut): count(card.rank == jack and card.suit == cut.suit for card in four)
  points(some): fifteens(some) + pairs(some) + runs(some)
  worth(four, cut, is_crib): points(four + [cut]) + flush(four, cut, is_crib) + nobs(four, cut)
  latest(n, card): top(series, n - 1) + [card]
  # What a card scores if it is played now.
  pegs(card): >
    (2 if total + pips(card) in [15, 31] else 0)
    + pairs([card] + leading(other.rank == card.rank for other in reversed(series)))
    + max(n if n >= 3 and is_run(latest(n, card)) else 0 for n in 1..count(series) + 1)

actions:
  give:
    doc: Put two cards in the crib.
    choose: two in several(me.hand, 2)
    do: move two to crib
  play:
    doc: Play a card, and add it to the count. The count may not pass 31.
    choose: card in me.hand where total + pips(card) <= 31 else "that would take the count past 31"
    do: |
      let won = pegs(card)
      total += pips(card)
      card.played_by = me
      move card to series
      peg(me, won)

rules:
  play: |
    while true:
      deal()
      players must give
      move deck.top to starter
      if starter.top.rank == jack: peg(dealer, 2)
      play_the_cards()
      for p in [dealer.next, dealer]: count_up(p, p.played, false)
      for card in crib: card.face_up = true
      count_up(dealer, crib, true)
      dealer = dealer.next
  deal: |
    move crib + starter to deck
    for p in players: move p.played to deck
    shuffle deck
    for p in players: move top(deck, 6) to p.hand
  play_the_cards: |
    # Who can't play is passed over. When neither can, the last card scores 1, unless it made 31.
    take turns as p from dealer.next:
      if can(p, play): p must play
      if not series.empty and not any(can(q, play) for q in players):
        up_next = series.top.played_by.next
        if total < 31: peg(series.top.played_by, 1)
        total = 0
        for card in series: move card to card.played_by.played
        if all(q.hand.empty for q in players): break
  count_up(p, four, is_crib): |
    say "{p} counts {four} with {starter.top}."
    peg(p, worth(four, starter.top, is_crib))
  peg(p, won): |
    if won > 0: say "{p} scores {won}."
    p.score += won
    if p.score >= play_to: win p

payoff: {sum: 0}

invariants:
  the count is that of the series: total == sum(pips(card) for card in series)
  the crib is empty or has four cards: count(crib) in [0, 4]

metrics:
  winning margin: abs(players[0].score - players[1].score)

strategies:
  counter:
    doc: Keeps the four cards that score most, takes the points that it can, and avoids a count of 5 or 21.
    give: points(card in me.hand where card not in two)
    play: 10 * pegs(card) - (8 if total + pips(card) in [5, 21] else 0) + pips(card) / 4

scenarios:
  the best hand scores 29:
    given: |
      move cards to deck
      move (c in cards where c.rank == 5 and c.suit != spades or c.rank == jack and c.suit == spades) to players[0].played
      move first(c in cards where c.rank == 5 and c.suit == spades) to starter
    start: count_up(players[0], players[0].played, false)
    then: players[0].score == 29
  four of a suit score in a hand, but not in the crib:
    given: |
      move (c in cards where c.suit == hearts and c.rank in [2, 4, 6, 8]) to crib
      move first(c in cards where c.rank == king and c.suit == spades) to starter
    start: count_up(players[0], crib, true)
    then: players[0].score == 0 and worth(crib, starter.top, false) == 4
  the play scores fifteens, runs in any order, pairs and the last card:
    given: |
      move (c in cards where c.suit == hearts and c.rank in [7, 6]) to players[1].hand
      move (c in cards where c.suit == clubs and c.rank in [8, 6]) to players[0].hand
    start: play_the_cards()
    moves: [play 7-hearts, play 8-clubs, play 6-hearts, play 6-clubs]
    then: players[0].score == 2 + 2 + 1 and players[1].score == 3
  the count stops at 31, and who can't play is passed over:
    given: |
      move (c in cards where c.suit == hearts and c.rank in [king, 9, 5]) to players[1].hand
      move (c in cards where c.suit == clubs and c.rank in [queen, 2, 4]) to players[0].hand
    start: play_the_cards()
    moves: [play king-hearts, play queen-clubs, play 5-hearts, play 2-clubs, play 4-clubs]
    then: players[0].score == 2 and total == 0 and players[1] in to_move

look:
  score: {of: score, label: points, goal: play_to}
  ending: {won: The goal is reached.}
  labels:
    cards: "{rank} of {suit}"
    total: count
    played: played cards
    four: hand of four
    is_run: "{some} form a run"
    worth: "the worth of {four} with {cut} and {is_crib}"
    runs_of: "the points for runs of {n} in {some}"
    runs: "the points for runs in {some}"
    pairs: "the points for pairs in {some}"
    fifteens: "the points for fifteens in {some}"
    latest: "the cards that {card} would bring to {n}"
  tell:
    give: "{me} puts two cards in the crib."
    play: "{me} plays {card}."
  actions: {play: {prompt: Play a card. The count may not pass 31., shows: score}}
  zones:
    deck: {as: hidden}
    hand: {sorted: [rank, suit]}
    series: {as: row, size: small}
    played: {size: small}
    starter: {size: small}
    crib: {size: small}
  vars: {total: {as: big}, played_by: {as: hidden}}
  art:
    cover:
      - {rect: 4 26 92 48 8, fill: '#b9824a'}
      - {path: M14 42 H88 M14 58 H88, fill: none, stroke: '#6b4423', width: 4}
      - {circle: 64 42 8, fill: '#d9453d'}
      - {circle: 40 58 8, fill: '#2f7fd1'}
