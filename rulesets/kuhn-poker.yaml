rulekit: 1
name: Kuhn Poker
about: The smallest poker. Three cards, one each, an ante of one chip and a single bet.
players: 2

enums:
  ranks: [jack, queen, king]

pieces:
  cards: {each: {rank: ranks}, start: deck}

zones:
  deck: {holds: cards, seen_by: nobody}
  hand: {holds: cards, per: player, seen_by: owner}

vars:
  stake: {per: player, start: 1, doc: "Chips put in the pot, with the ante."}

actions:
  check:
    doc: Bet nothing.
    during: opening
  bet:
    doc: Put in one more chip. The other player must call or fold.
    during: opening
    do: |
      me.stake += 1
      me.next must answer
      showdown()
  call:
    doc: Match the bet, and compare cards.
    during: answer
    do: me.stake += 1
  fold:
    doc: Give up the pot without showing your card.
    during: answer
    do: win me.next

rules:
  setup: |
    shuffle deck
    for p in players:
      move deck.top to p.hand
  play: |
    for p in players:
      p must opening
    showdown()
  showdown: |
    for p in players:
      p.hand.top.face_up = true
    win best(p.hand.top.rank for p in players)

payoff:
  doc: Chips won or lost.
  value: me.next.stake if me in winners else -me.stake
  range: -2..2
  sum: 0

invariants:
  nobody stakes more than the ante and one bet: all(p.stake in 1..2 for p in players)

metrics:
  showdown: players[0].hand.top.face_up

strategies:
  honest:
    doc: Bet a king, and fold a jack.
    bet: 1 if me.hand.top.rank == king else -1
    fold: 1 if me.hand.top.rank == jack else -1

scenarios:
  the higher card wins a called bet:
    given: |
      move cards to deck
      move first(c in cards where c.rank == queen) to players[0].hand
      move first(c in cards where c.rank == king) to players[1].hand
    moves: [check, bet, call]
    then: players[1] in winners and players[0].stake == 2
  a fold loses, and shows nothing:
    moves: [bet, fold]
    then: players[0] in winners and not sees(players[1], players[0].hand.top)
  a bet can't be raised:
    moves: [bet]
    refused: [bet, check]

look:
  score: {of: payoff, label: chips won}
  ending: {won: "The better hand takes the pot, unless it folds."}
  tell:
    check: "{me} checks."
    bet: "{me} bets a chip."
    call: "{me} calls."
    fold: "{me} folds."
  labels: {stake: chips in the pot}
  icons: {jack: J, queen: Q, king: K}
  zones: {hand: {size: large}}
  art:
    cover:
      - {use: card}
      - {use: king, at: 18 18 0.64}
