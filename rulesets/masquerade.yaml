rulekit: 1
name: Masquerade
about: Hold one guest of the ball. Draw a second, play one, and try to unmask the others. The highest still in a mask gets a rose.
players: 2-4
options: {goal: {default: 2, one_of: 1..7, doc: The roses that win.}}

pieces:
  cards:
    from: masquerade.csv
    start: deck
    effects:
      gossip: {played: me may accuse}
      footman: {played: me may peek}
      fencer: {played: me may challenge}
      chaperone: {while in: floor, add to is_safe(p): p == me}
      prankster: {played: me must startle}
      dancer: {played: me may dance}
      stranger: {played: unmask(me), discarded: unmask(me)}

zones:
  deck: {holds: cards, seen_by: nobody, doc: Its last card is drawn only because of a Prankster.}
  hand: {holds: cards, per: player, seen_by: owner}
  floor: {holds: cards, per: player, doc: 'The guest that you played last, until your next turn.'}
  gone: {holds: cards, doc: The guests who have left this dance.}
vars:
  roses: {per: player, start: 0}

define:
  masked: p in players where not p.hand.empty
  is_safe(p): false
  rivals: p in masked where p != me and not is_safe(p)
  is_scandal: any(c.name == dowager for c in me.hand) and any(c.name in [prankster, dancer] for c in me.hand)

actions:
  play:
    doc: Play one of your two guests.
    choose: card in me.hand where card.name == dowager or not is_scandal else "the Dowager must go first"
    do: |
      move card to me.floor
      played(card, me)
  accuse:
    doc: Pick a rival, and name their guest.
    choose: [rival in rivals, guest in distinct(c.name for c in cards) where guest != gossip]
    do: 'if rival.hand.top.name == guest: unmask(rival)'
  peek: {doc: Look at a rival's guest., choose: rival in rivals, do: show rival.hand to me}
  challenge:
    doc: Compare guests with a rival.
    choose: rival in rivals
    do: |
      show me.hand + rival.hand to [me, rival]
      for p in [me, rival] where p.hand.top.rank < max(me.hand.top.rank, rival.hand.top.rank): unmask(p)
  startle:
    doc: Pick who must discard their guest.
    choose: victim in masked where not is_safe(victim)
    do: |
      move victim.hand to gone
      move deck.top to victim.hand
      discarded(gone.top, victim)
  dance: {doc: Change guests with a rival., choose: rival in rivals, do: swap me.hand.top with rival.hand.top}

rules:
  play: |
    one_dance(first(players))
    while all(p.roses < goal for p in players): one_dance(last(worst(p.roses for p in players)))
    win best(p.roses for p in players)
  one_dance(leader): |
    move (c in cards where c not in deck) to deck
    shuffle deck
    for p in players: move deck.top to p.hand
    take turns as p from leader:
      move p.floor to gone
      move deck.top to p.hand
      p must play
      if count(masked) == 1 or count(deck) <= 1: break
      up_next = first(q in p.others where q in masked)
    for p in masked: show p.hand to players
    for p in best(q.hand.top.rank for q in masked): p.roses += 1
  unmask(p): |
    say "{p} is unmasked!"
    move p.hand to gone

invariants:
  someone is still in a mask: any(masked)
  only the player in turn holds two guests: all(count(p.hand) <= 1 or p == active_player for p in players)
  nobody has more roses than it takes: all(p.roses <= goal for p in players)

metrics:
  roses: {value: sum(p.roses for p in players), doc: Roses that were given.}

strategies:
  discreet:
    doc: Keeps the higher guest, names a guest that it has seen or the likeliest, and never risks the Stranger.
    play: >
      -20 if card.name == stranger else
      -10 if card.name == fencer and all(c.rank < 5 for c in me.hand) else 10 - card.rank
    accuse: >
      100 * count(known(c) and c.name == guest for c in rival.hand)
      + (2 if guest in [footman, fencer, chaperone, prankster] else 1) - count(c.name == guest for c in gone + me.hand)
    peek: 1 if known(rival.hand.top) else 2
    challenge: (5 if me.hand.top.rank > rival.hand.top.rank else -5) if known(rival.hand.top) else me.hand.top.rank - 4
    startle: 0 if victim == me else 1
    dance: 5 - me.hand.top.rank

scenarios:
  a gossip who names the guest unmasks the rival:
    given: &seated |
      move first(c in cards where c.name == gossip) to players[0].hand
      move first(c in cards where c.name == fencer) to players[0].hand
      move first(c in cards where c.name == dancer) to players[1].hand
    start: players[0] must play
    moves: [play gossip, accuse B dancer]
    then: players[1].hand.empty and gone.top.name == dancer
  a wrong name does nothing:
    given: *seated
    start: players[0] must play
    moves: [play gossip, accuse B stranger]
    then: count(masked) == 2
  a gossip can't name a gossip:
    given: *seated
    start: players[0] must play
    moves: [play gossip]
    refused: [accuse B gossip]
  the lower guest loses a challenge:
    given: *seated
    start: players[0] must play
    moves: [play fencer, challenge B]
    then: players[0].hand.empty and not players[1].hand.empty
  a chaperone keeps rivals away:
    players: 3
    given: *seated
    start: |
      move first(c in cards where c.name == footman) to players[2].hand
      move first(c in cards where c.name == chaperone) to players[1].floor
      players[0] must play
    moves: [play fencer]
    refused: [challenge B]
    then: can(players[0], challenge)
  the dowager must go first:
    given: move (c in cards where c.name in [dowager, dancer]) to players[0].hand
    start: players[0] must play
    refused: [{move: play dancer, because: must go first}]
  a prankster makes a rival discard the stranger:
    given: |
      move (c in cards where c.name == prankster) to players[0].hand
      move (c in cards where c.name == stranger) to players[1].hand
    start: players[0] must play
    moves: [play prankster, startle B]
    then: players[1].hand.empty
  the dancer changes guests:
    given: |
      move (c in cards where c.name in [dancer, stranger]) to players[0].hand
      move (c in cards where c.name == dowager) to players[1].hand
    start: players[0] must play
    moves: [play dancer, dance B]
    then: players[0].hand.top.name == dowager and players[1].hand.top.name == stranger

look:
  colours: {table: '#3b2352', cards: '#7b2d5b', gossip: '#b5651d', footman: '#3d6b8c', fencer: '#5c6670', chaperone: '#2f7d5b',
            prankster: '#c2452d', dancer: '#b03a8c', dowager: '#6a4c9c', stranger: '#1f1f2e'}
  icons: {gossip: 💬, footman: 🕯, fencer: 🤺, chaperone: 🛡, prankster: 🎉, dancer: 💃, dowager: 👑, stranger: 🎭}
  labels: {gone: cloakroom, floor: last played}
  tell:
    play: '{me} plays {card}.'
    accuse: '{me} whispers: "{rival} is the {guest}!"'
    peek: '{me} peeks behind the mask of {rival}.'
    challenge: '{me} challenges {rival}.'
    startle: '{me} startles {victim}.'
    dance: '{me} dances with {rival}.'
  pieces: {cards: {face: [rank, name], back: cover}}
  zones: {floor: {size: small}, deck: {as: count}, gone: {as: row, size: small, sorted: [rank]}}
  score: {of: roses, goal: goal}
  ending: {won: The ball is over.}
  art:
    cover:
      - {path: M6 36 Q28 24 50 38 Q72 24 94 36 Q92 72 68 70 Q56 68 50 58 Q44 68 32 70 Q8 72 6 36 Z, fill: goldenrod}
      - {ellipse: 30 49 11 7, fill: '#3b2352'}
      - {ellipse: 70 49 11 7, fill: '#3b2352'}
