rulekit: 1
name: Market Town
about: >
  Begin with ten poor cards. Each turn, play a deed and buy a card, which joins your deck. Only some of the deeds are for sale in a game.
  When the manors are gone, or any four stalls are, the round is finished and the most points win.
players: 2-4
max_turns: 200
options:
  library_cost: {default: 4, one_of: 0..8, doc: What a Library costs.}
  stalls: {default: 6, one_of: 1..15, doc: How many kinds of deed are for sale in one game.}

pieces:
  cards:
    from: market-town.csv
    defaults: {copies: 4, points: 0, coins: 0, draws: 0, plays: 0, buys: 0}
    start: market
    effects:
      while in: in_play
      sieve: {played: me may sift}
      bonfire: {played: me may burn}
      cart: {played: me may take(4)}
      scrap_heap: {trashed: 'gain(stall(shilling), me)'}
      busker: {discarded: 'draw(me, 1)'}
      mason: {played: me may rebuild}
      echo: {played: me may play_twice}
      haggler: {add to price: -1}
      surveyor: {after buy: 'if land in card.tags: gain(stall(shilling), me)'}
      fair_day: {gain: 'for p in me.others: draw(p, 1)'}
      tax_collector:
        played: |
          for p in me.others:
            if count(p.hand) > 3 and not p may defend: p must pay_tax
      moneylender:
        played: |
          for p in me.others:
            if not p may defend: gain(stall(debt), p)

zones:
  market: {holds: cards, doc: The cards for sale.}
  closed: {holds: cards, doc: The deeds that are not for sale in this game.}
  trash: {holds: cards, doc: Cards that have left the game.}
  deck: {holds: cards, per: player, seen_by: nobody}
  hand: {holds: cards, per: player, seen_by: owner}
  in_play: {holds: cards, per: player, doc: What you have played this turn.}
  discards: {holds: cards, per: player, doc: They are shuffled when your deck runs out.}

vars:
  plays: {start: 0, doc: How many more deeds may be played this turn.}
  buys: {start: 0, doc: How many more cards may be bought this turn.}
  coins: {start: 0, doc: What is left to spend this turn.}
  score: {per: player, start: 0}

define:
  price(card): card.cost
  stall(title): first(card in market where card.name == title)
  owned(p): p.deck + p.hand + p.in_play + p.discards
  deeds_for_sale: distinct(card.name for card in market where deed in card.tags)
  empty_stalls: count(distinct(card.name for card in cards where card.name != penny)) - count(distinct(card.name for card in market + closed))

actions:
  play:
    doc: Play a deed.
    choose: card in me.hand where deed in card.tags else "only deeds are played; coins count by themselves"
    do: |
      plays -= 1
      move card to me.in_play
      played(card, me)
  buy:
    doc: Buy a card.
    choose: card in market where price(card) <= coins else "that costs {price(card)}, and you have {coins}"
    when: burden not in card.tags else "that is not for sale"
    do: |
      coins -= max(0, price(card))
      buys -= 1
      gain(card, me)
  take(most): {doc: Gain a card., choose: card in market where price(card) <= most, do: 'gain(card, me)'}
  sift:
    doc: Discard some cards, and draw as many.
    choose: some in several(me.hand, 1, 12)
    do: |
      for card in some: discard(card, me)
      draw(me, count(some))
  burn: {doc: Trash up to 3 cards., choose: 'some in several(me.hand, 1, 3)', do: 'for card in some: scrap(card, me)'}
  rebuild:
    doc: Trash a coin, to gain a better card.
    choose: card in me.hand where coin in card.tags
    do: |
      scrap(card, me)
      me may take(price(card) + 3)
  play_twice:
    doc: Play a deed twice.
    choose: card in me.hand where deed in card.tags
    do: |
      move card to me.in_play
      repeat 2: played(card, me)
  defend: {doc: Show a reaction to be spared., choose: card in me.hand where reaction in card.tags, do: show card to players}
  pay_tax: {doc: Discard down to 3 cards., choose: 'some in several(me.hand, count(me.hand) - 3)', do: 'for c in some: discard(c, me)'}

rules:
  setup: |
    while count(deeds_for_sale) > stalls:
      let title = random(deeds_for_sale)
      move (card in market where card.name == title) to closed
    for p in players:
      repeat 7: gain(stall(penny), p)
      repeat 3: gain(stall(cottage), p)
      draw(p, 5)
  play: |
    take turns as p:
      # The first player has the first pick of every stall, and a coin makes up for that.
      if turns <= count(players) and p != first(players): coins = 1
      turn(p)
      if p == last(players) and (stall(manor) == none or empty_stalls >= 4): win best(q.score for q in players)
  turn(p): |
    plays = 1
    buys = 1
    while plays > 0 and p may play: continue
    for card in p.hand where coin in card.tags:
      move card to p.in_play
      played(card, p)
    while buys > 0 and p may buy: continue
    coins = 0
    move p.in_play + p.hand to p.discards
    draw(p, 5)
  played(card, p): |
    # Any card gives what the sheet says. Then comes its own effect, if it has one.
    coins += card.coins
    plays += card.plays
    buys += card.buys
    draw(p, card.draws)
  draw(p, n): |
    repeat n:
      if p.deck.empty and not p.discards.empty:
        move p.discards to p.deck
        shuffle p.deck
      if not p.deck.empty: move p.deck.top to p.hand
  gain(card, p): |
    if card == none: return
    move card to p.discards
    p.score += card.points
  discard(card, p): |
    move card to p.discards
    discarded(card, p)
  scrap(card, p): |
    move card to trash
    p.score -= card.points
    trashed(card, p)

invariants:
  a score is the points of all that a player owns: all(p.score == sum(card.points for card in owned(p)) for p in players)
  nobody spends what they don't have: coins >= 0 and plays >= 0 and buys >= 0
  only the player in turn has cards in play: all(p.in_play.empty or p == active_player for p in players)

metrics:
  winning score: max(p.score for p in players)
  cards trashed: count(trash)

strategies:
  merchant:
    doc: Buys good coins and a few deeds at first, and land once the manors begin to go.
    play: 9 if card.plays > 0 else card.cost
    buy: &wish >
      20 if card.name == manor else
      (10 + card.points if count(c.name == manor for c in market) <= 3 else -1) if land in card.tags else
      4 * card.coins - 5 if coin in card.tags else
      card.cost if card.name in [library, moneylender, busker, fair_day] and turns <= 3 * count(players) else -1
    take: *wish
    play_twice: card.cost
    defend: 1
    sift: sum(1 if land in card.tags or card.name == debt else -2 for card in some)
    burn: sum(1 if card.name in [debt, cottage] else -2 for card in some)
    rebuild: 3 - card.coins
    pay_tax: -sum(card.coins for card in some)

scenarios:
  everyone begins with seven pennies and three cottages:
    then: all(count(owned(p)) == 10 and p.score == 3 and count(p.deck) == 5 for p in players)
  a card must be paid for:
    given: coins = 4
    start: players[0] must buy
    refused: [{move: buy farm, because: costs 5}]
  only six kinds of deed are for sale, and no debt:
    given: coins = 9
    start: players[0] must buy
    refused: [{move: buy debt, because: not for sale}]
    then: count(deeds_for_sale) == 6 and empty_stalls == 0
  all but the first player have a coin more in their first turn:
    given: |
      for p in players: move p.hand to p.discards
      move first(card in players[1].discards where card.name == penny) to players[1].hand
    moves: [pass, pass]
    refused: [{move: buy shilling, because: you have 2}]
  an echo plays a library twice:
    options: &every_deed {stalls: 15}
    given: |
      move top(market, 6) to players[0].deck
      move [stall(echo), stall(library)] to players[0].hand
    start: turn(players[0])
    moves: [play echo, play_twice library]
    then: count(players[0].deck) == 2 and plays == 0
  an echo of an echo plays two deeds twice each:
    options: *every_deed
    given: |
      repeat 2: move [stall(echo), stall(busker)] to players[0].hand
      plays = 1
    start: players[0] must play
    moves: [play echo, play_twice echo, play_twice busker, play_twice busker]
    then: coins == 12
  a tax collector leaves three cards, and a discarded busker draws one:
    options: *every_deed
    given: |
      move players[1].hand to players[1].deck
      repeat 4: move stall(shilling) to players[1].hand
      move stall(busker) to players[1].hand
    start: played(stall(tax_collector), players[0])
    moves: [pass, pay_tax shilling, pay_tax busker]
    then: count(players[1].hand) == 4 and count(players[1].discards) == 2 and coins == 3
  a watchdog spares its owner alone:
    options: *every_deed
    players: 3
    given: move stall(watchdog) to players[1].hand
    start: played(stall(moneylender), players[0])
    moves: [defend watchdog, pass]
    then: players[1].score == 3 and players[2].score == 2
  a trashed scrap heap leaves a shilling:
    options: *every_deed
    given: move stall(scrap_heap) to players[0].hand
    start: played(stall(bonfire), players[0])
    moves: [burn scrap_heap, burn done]
    then: trash.top.name == scrap_heap and players[0].discards.top.name == shilling
  a mason turns a shilling into something for up to six:
    options: *every_deed
    given: move stall(shilling) to players[0].hand
    start: played(stall(mason), players[0])
    moves: [rebuild shilling]
    refused: [take manor]
    then: trash.top.name == shilling and players[0] in to_move
  two hagglers take two off a price, and a surveyor adds a shilling to land:
    options: *every_deed
    given: |
      repeat 2: move stall(haggler) to players[0].in_play
      move stall(surveyor) to players[0].in_play
      coins = 6
      buys = 1
    start: |
      take turns as p: p must buy
    moves: [buy manor]
    then: coins == 0 and players[0].score == 9 and players[0].discards.top.name == shilling
  a fair day lets the others draw when it is gained, not when it is played:
    options: *every_deed
    start: |
      gain(stall(fair_day), players[0])
      played(stall(fair_day), players[0])
    then: count(players[1].hand) == 6 and coins == 2 and buys == 1
  the last manor ends the game, once the round is finished:
    given: |
      repeat 7: gain(stall(manor), players[1])
      repeat 3: move stall(sovereign) to players[0].hand
    moves: [pass, buy manor, pass, pass]
    then: over and players[1] in winners and count(winners) == 1

look:
  colours: {table: '#35553c', cards: '#7a4a25', penny: '#a8632c', shilling: '#6f7b85', sovereign: '#a67c00', cottage: '#3f8a4a',
            farm: '#3f8a4a', manor: '#3f8a4a', debt: '#6d3b8c', watchdog: '#2f6db0', tax_collector: '#b23a30', moneylender: '#b23a30'}
  icons: {penny: ①, shilling: ②, sovereign: ③, cottage: 🏠, farm: 🚜, manor: 🏰, debt: 📜, sieve: 🧺, bonfire: 🔥, watchdog: 🐕, inn: 🍺,
          cart: 🛒, scrap_heap: 🔩, busker: 🎻, library: 📚, tax_collector: 🧾, mason: 🔨, echo: 📣, haggler: 🤝, moneylender: 💰,
          surveyor: 📐, fair_day: 🎪}
  labels: {in_play: cards in play, score: points}
  tell:
    play: '{me} plays {card}.'
    buy: '{me} buys {card}.'
    take: '{me} gains {card}.'
    play_twice: '{me} plays {card} twice.'
    defend: '{me} shows {card}, and is spared.'
  pieces: {cards: {face: [cost, name], back: cover}}
  zones:
    market: {as: row, size: small, sorted: [cost, name]}
    hand: {sorted: [name]}
    in_play: {middle: true, size: small}
    discards: {as: stack}
    trash: {as: stack}
    closed: {as: hidden}
  vars: {coins: {as: big}}
  actions: {pass: {as: auto}}
  ending: {won: The market has sold out.}
  art:
    cover:
      - {rect: 18 44 64 42 3, fill: '#f3e3c3'}
      - {path: M10 46 L20 16 H80 L90 46 Z, fill: '#b23a30'}
      - {path: M34 16 H46 L45 46 H29 Z M56 16 H68 L73 46 H57 Z, fill: white}
      - {circle: 50 66 12, fill: goldenrod}
