# Nonsense with no docs and no labels, which uses most of the language. Only its rulebook is read.
rulekit: 1
name: Odd
players: 2-4
options:
  bonus: {default: 2, one_of: 0..5}
  length: {default: short, one_of: [short, long]}
  taxes: false
enums:
  suits: [apples, pears, plums]
dice:
  d6: {faces: 1..6}
  cubes: {faces: [blank, blank, star], copies: 3, start: cup}
pieces:
  cards: {each: {suit: suits, price: 1..6}, start: deck}
  sheep: {copies: 6, start: pen}
  thieves: {each: {player: players}, copies: 2, start: pen}
  pawn: {list: [{name: big_one, wild: true}, {name: small_one, wild: false}], start: pen}
zones:
  deck: {holds: cards, seen_by: nobody}
  hand: {holds: cards, per: player, seen_by: owner}
  sold: {holds: cards}
  pen: {holds: [sheep, thieves, pawn]}
  cup: {holds: cubes, per: player, seen_by: owner}
  stall: {holds: cards, per: player, line: [left, middle, right]}
  road: {holds: cards, ring: 12}
  bin: {holds: cards, per: suits, seen_by: rich}
vars:
  gold: {per: player, start: 0}
  hp: {per: player, start: 3}
  vp: {per: player, start: 0}
  n: 0
  lives: {per: player, start: 3}
  is_raining: false
  done: {per: player, start: false}
  king: {per: player, start: false}
  has_passed: {per: player, start: false}
  fashion: {one_of: suits}
  demand: {per: suits, start: [3, 2, 1]}
  sales: {per: [player, suits], start: 0}
  owes: {per: [player, player], start: 0}
  boss: {one_of: players}
  loot: {start: 0, seen_by: rich}
  maxBid: 0
teams:
  rich: p in players where p.gold > 3
  poor: p in players where p not in rich
roles:
  lookout: first(rich)
define:
  richest: max(p.gold for p in players)
  worth(c): 2 * c.price if c.suit == plums else c.price
  ok(p, c): not (p.done and (c.price > 2 or p.king)) and not (p.gold < 1 or p.hp == 0)
  beats(a, b): a.price > b.price or a.price == b.price and a.suit > b.suit
  f(x, y): (x - (y - 1)) * (x + y) / (2 * y + 1) % 3 - -x
  game_is_over: all(p.hand.empty for p in players) or not all(p.lives > 0 for p in players)
  tie: any(p.gold == q.gold for p in players for q in players where p != q)
  nested: any(all(c.price > d.price for d in q.hand) for q in players for c in q.hand)
actions:
  sell:
    during: trade
    choose: c in me.hand where ok(me, c) and worth(c) >= min(demand[c.suit], 3)
    do: |
      move c to sold
      me.gold += worth(c) + f(1, n) if not taxes else 0
      me.sales[c.suit] += 1
      fashion = c.suit
      if beats(c, sold.bottom) == is_raining: again
  dump:
    during: trade
    choose: cs in several(me.hand, 1, 3) where all(c.suit == first(cs).suit for c in cs)
    when: sum(c.price for c in cs) + 1 > count(cs) * 2
    do: move cs to under(deck)
  two:
    during: trade
    choose: xs in subsets(me.hand, 2)
    do: |
      for x in sorted(-c.price for c in xs): move x to bin[x.suit]
  propose:
    during: trade
    choose: [c in me.hand, q in me.others, k in 1..3]
    seen_by: q
    do: |
      show c to q secretly
      if q may accept(me, k): move c to q.hand
      elif me.others may race to accept(me, k + 1): return
      else: me.owes[q] -= 1
  accept(s, k):
    when: me.gold >= k
    seconds: 2
    do: |
      me.gold -= k
      s.gold += k
  shout: {do: me.gold += 1}
  bid: {choose: b in 0..3, do: 'maxBid = max(maxBid, b)'}
  pick: {choose: 'yes_no in [true, false]', do: me.done = yes_no}
rules:
  setup: |
    shuffle deck
    for i in 0..8: move deck.top to players[i % count(players)].hand
    move deck.top to road[0]
    move deck.top to players[0].stall[left]
    move top(deck, 2) to players[1].stall
    boss = random(players)
  play: |
    take turns as p from boss:
      if game_is_over or turns > 40: break
      roll(p.cup)
      p.gold += roll(d6) + count(c.face == star for c in p.cup)
      if length == short and not taxes: p.gold += bonus
      let a = p.gold > 2 and not p.king
      let m = p.hand.pieces
      let w = p may trade
      if a != w or not (tie or nested): continue
      for q in players from p where q != p and q.next.gold > p.next.gold:
        q.has_passed = not q.has_passed
        if not q.has_passed and q.previous.out: eliminate q
      (q in players where q.gold > 0) must bid
      players may race to shout
      p may pick secretly
      repeat p.hp - 1: n += 1
      while n > 3 and p may shout: n -= 2
      if p.gold in 2..5 and fashion not in [apples, pears]: up_next = p.previous
      if fashion == none or boss != none and boss != active_player: say "Hi {p}, {n + 1} {p.hand}" to p.others
      if count(distinct(c.suit for c in m)) == 1: swap deck.top with sold.top
      if count(p.hand) > count(p.next.hand) + 1: show loot to p
      if sees(p, deck.top) and not can(p.next, trade): deck.top.face_up = true
      if index(fashion) < index(p) and abs(n) > 2 and index(n, [5, 7]) != none: end
      if not any(c.price > 3 or c.suit == plums for c in p.hand): p.king = true
      if all(c.suit != plums for c in p.hand where c.price > 1): p.vp += 2 * (n + 1)
      if not all(q.done or q.king for q in p.others): p.lives -= 1
      if any(x.wild for x in pawn) and last(reversed(sorted(suits))) == apples: n = 0
      n = count(leading(c.price < 3 for c in reversed(sold))) + sum([1, 2, n])
      n = max(c.price for c in cards where c.owner == p) - min(q.hp for q in players)
      if first(worst(q.gold for q in players where not q.out)) == lookout: win nobody
      if p.lives == 1 and p.lives != n and richest <= 0: eliminate worst(q.lives for q in players)
      if road[n + 1].empty and step(road[0], n) == road[3]: shuffle road
    if tie: win rich
    win best(q.gold + q.vp * 2 for q in players)
payoff:
  value: me.gold if me in winners else 0 - me.hp
max_turns: 50
