rulekit: 1
name: Deck builder
about: Ten action cards, to measure how long a game of cards with effects takes to compile.
players: 2-4
max_turns: 120

pieces:
  cards:
    list:
      - {title: penny, cost: 0, money: 1, worth: 0, acts: false}
      - {title: shilling, cost: 3, money: 2, worth: 0, acts: false}
      - {title: crown, cost: 6, money: 3, worth: 0, acts: false}
      - {title: hut, cost: 2, money: 0, worth: 1, acts: false}
      - {title: farm, cost: 5, money: 0, worth: 3, acts: false}
      - {title: manor, cost: 8, money: 0, worth: 6, acts: false}
      - {title: sieve, cost: 2, money: 0, worth: 0, acts: true}
      - {title: fence, cost: 2, money: 0, worth: 0, acts: true}
      - {title: bonfire, cost: 2, money: 0, worth: 0, acts: true}
      - {title: inn, cost: 3, money: 0, worth: 0, acts: true}
      - {title: bench, cost: 3, money: 0, worth: 0, acts: true}
      - {title: forge, cost: 4, money: 0, worth: 0, acts: true}
      - {title: raid, cost: 4, money: 0, worth: 0, acts: true}
      - {title: mason, cost: 4, money: 0, worth: 0, acts: true}
      - {title: echo, cost: 4, money: 0, worth: 0, acts: true}
      - {title: mint, cost: 5, money: 0, worth: 0, acts: true}
    copies: {penny: 46, shilling: 20, crown: 15, hut: 20, farm: 8, manor: 8, sieve: 10, fence: 10, bonfire: 10,
      inn: 10, bench: 10, forge: 10, raid: 10, mason: 10, echo: 10, mint: 10}
    start: supply

zones:
  supply: {holds: cards}
  ashes: {holds: cards}
  deck: {holds: cards, per: player, seen_by: nobody}
  hand: {holds: cards, per: player, seen_by: owner}
  played: {holds: cards, per: player}
  spent: {holds: cards, per: player}

vars:
  plays: 0
  buys: 0
  coins: 0

define:
  worth_in(pile): sum(c.worth for c in pile)
  points(p): worth_in(p.deck) + worth_in(p.hand) + worth_in(p.played) + worth_in(p.spent)

actions:
  play:
    choose: card in me.hand where card.acts
    do: |
      plays -= 1
      move card to me.played
      if card.title == echo:
        me may play_twice
      else:
        effect(me, card)
      if plays > 0: again
  play_twice:
    choose: card in me.hand where card.acts and card.title != echo
    do: |
      move card to me.played
      effect(me, card)
      effect(me, card)
  buy:
    choose: card in supply where card.cost <= coins
    do: |
      coins -= card.cost
      buys -= 1
      move card to me.spent
      if buys > 0: again
  exchange:
    choose: some in subsets(me.hand, 1, 2)
    do: |
      move some to me.spent
      draw(me, count(some))
  burn:
    choose: card in me.hand
    do: move card to ashes
  discard:
    choose: card in me.hand
    do: move card to me.spent
  gain(most):
    choose: card in supply where card.cost <= most
    do: move card to me.spent
  rebuild:
    choose: card in me.hand
    do: |
      move card to ashes
      me may gain(card.cost + 2)
  refine:
    choose:
      - old in me.hand where old.money > 0
      - new in supply where new.money > 0 and new.cost <= old.cost + 3
    do: |
      move old to ashes
      move new to me.hand

rules:
  setup: |
    for p in players:
      repeat 7: move first(c in supply where c.title == penny) to p.spent
      repeat 3: move first(c in supply where c.title == hut) to p.spent
      draw(p, 5)
  play: |
    take turns as p:
      plays = 1
      buys = 1
      coins = 0
      p may play
      coins += sum(c.money for c in p.hand)
      p may buy
      move p.hand to p.spent
      move p.played to p.spent
      draw(p, 5)
      if not any(c.title == manor for c in supply):
        win (q in players where points(q) == max(points(r) for r in players))
  draw(p, n): |
    repeat n:
      if p.deck.empty:
        move p.spent to p.deck
        shuffle p.deck
      if not p.deck.empty: move p.deck.top to p.hand
  effect(p, card): |
    if card.title == sieve:
      plays += 1
      p may exchange
    elif card.title == fence:
      draw(p, 2)
    elif card.title == bonfire:
      repeat 4: p may burn
    elif card.title == inn:
      draw(p, 1)
      plays += 2
    elif card.title == bench:
      p may gain(4)
    elif card.title == forge:
      draw(p, 3)
    elif card.title == raid:
      coins += 2
      for q in p.others where not any(c.title == fence for c in q.hand):
        while count(q.hand) > 3: q must discard
    elif card.title == mason:
      p may rebuild
    elif card.title == mint:
      p may refine

strategies:
  greedy:
    buy: card.cost
    play: 1
