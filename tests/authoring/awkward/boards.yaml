# Nonsense with no docs and no labels, on boards and with effects. Only its rulebook is read.
rulekit: 1
name: Odd board
players: 2
pieces:
  tiles:
    turns: rot
    start: bag
    list:
      - {name: bend, north: lane, east: lane, south: field, west: field}
      - {name: cross, north: lane, east: field, south: lane, west: field}
  men: {each: {player: players}, copies: 3, start: bag}
  cards:
    rows:
      - {name: Toll Gate, cost: 3, tags: [noisy]}
      - {name: Shield, cost: 0}
      - {name: Crow, cost: 1}
    start: shelf
    effects:
      while in: shelf
      toll_gate:
        after hit(q, k): 'if q != me: me.pts += k'
        add to fee(q): 1 if q != me else 0
      shield:
        before hit(q, k): 'if q == me: return'
        used: me.pts += 1
      crow:
        after used: me.pts += 1
        after claim(q): 'if q in me.others and q.next == me: q.pts -= 1'
      noisy: {used: say "Bang"}
zones:
  bag: {}
  shelf: {holds: cards, per: player}
  land: {hexagons: 3}
  paths: {edges: land}
  sites: {corners: land}
  g: {grid: 5x5, without: [c3], holds: men, stack: 2}
  table: {holds: tiles, grid: 5x5, grows: true}
  towns:
    map: [york, leeds, {name: hull, port: true}, ely]
    links:
      - {between: [york, leeds], toll: 1}
      - {between: [york, hull], toll: 2}
      - {from: hull, to: ely, toll: 1, direction: downriver}
  roads: {edges: towns}
vars:
  flag: {per: land, one_of: players}
  fence: {per: paths, start: false}
  owner_of: {per: sites, one_of: players}
  pos: {per: player, one_of: towns, start: york}
  pts: {per: player, start: 0}
define:
  cells(p): c in land where c.flag == p
  largest(p): max(count(group(c, cells(p))) for c in land)
  fee(p): 1
  adj(a, b): b in neighbours(a, diagonals)
actions:
  claim:
    during: turn
    choose: c in land where c.flag == none
    when:
      - all(o.flag != me.next for o in neighbours(c)) or any(s.owner_of == me for s in neighbours(c, sites))
    afterwards: largest(me) <= largest(me.next) + 3 and repetitions(flag) == 0
    do: |
      c.flag = me
      for e in neighbours(c, paths): e.fence = true
      step(c, east, paths).fence = false
  lay:
    during: turn
    choose: [t in tiles, s in table.frontier, r in rotations(t)]
    when: fits(t, s, r) and side(t, north, r) != side(t, opposite(north))
    do: |
      t.rot = r
      move t to s
  go:
    during: turn
    choose: t in towns where t != me.pos and distance(me.pos, t, toll) != none
    do: |
      me.pts -= distance(me.pos, t, toll) + fee(me)
      for u in path(me.pos, t) where u.port: me.pts += 1
      me.pos = t
      if step(t, downriver) == none and not between(york, t, roads).empty: hit(me.next, 2)
      used(me.shelf.top, me)
  hop:
    during: turn
    choose: [a in g where not a.empty, d in directions, "b in ray(a, d) where not b.full"]
    when:
      - a.piece.player == me and between(a, b).pieces.empty and not adj(a, b)
      - step(a, d, 2) != b or step(a, 1, -2) == b or step(a, north, 2) == none
      - distance(a, b, s in g where s.empty, straight) != 3
      - not connected(row(g, 0), column(g, a.column + 1), s in g where not s.empty, [north, east])
      - count(path(a, b, s in g where s.empty)) < 4 and b not in g[a1]..g[c1]
    do: |
      move a.pieces to b
      if in_a_row(land[c3], flag) > 2 and repetitions(g, flag, me) == 2: win me
      if distance(land[c1], land[c3], e in paths where not e.fence) > 2: end
rules:
  play: |
    take turns as p:
      if not can(p, turn): win best(largest(q) for q in players)
      p must turn
  hit(p, k): p.pts -= k
