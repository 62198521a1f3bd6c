rulekit: 1
name: Backgammon
about: >
  Roll two dice and bring your fifteen men round to your home, then bear them off. A man that stands
  alone can be hit, and must start again. The first with all men off wins.
players: 2

dice:
  dice: {faces: 1..6, copies: 2, start: tray}

pieces:
  men: {each: {player: players}, copies: 15, start: borne_off}

zones:
  points: {holds: men, line: 24, stack: 15, doc: The first player moves down the points and the second up.}
  bar: {holds: men, per: player, doc: Men that were hit. They must enter before any other moves.}
  borne_off: {holds: men, per: player, doc: Men that have been borne off.}
  tray: {holds: dice}

enums:
  faces: 1..6

vars:
  left: {per: faces, one_of: 0..4, start: 0, doc: How often each number may still be moved.}
  keep_open: {start: false, doc: The next move must leave the other die playable.}

define:
  # Each player counts the points from their own home, 1 to 24. The bar is 25.
  point(p, n): points[n - 1 if p == players[0] else 24 - n]
  pips(p, at): index(at) + 1 if p == players[0] else 24 - index(at)
  has(p, at): not at.empty and at.piece.player == p
  is_open(p, at): not has(p.next, at) or count(at.pieces) == 1
  hindmost(p): 25 if not p.bar.empty else first(n in reversed(0..24) where n == 0 or has(p, point(p, n)))
  to_play: n in faces where left[n] > 0
  bears_off(p, n, die): die == n and hindmost(p) <= 6 or die > n and hindmost(p) == n
  can_move(p, n, die): is_open(p, point(p, n - die)) if n > die else bears_off(p, n, die)
  can_play(p, die): >
    can_move(p, 25, die) if not p.bar.empty else any(can_move(p, pips(p, at), die) for at in points where has(p, at))
  leaves_enough(p): not keep_open or count(p.borne_off) == 15 or any(can_play(p, die) for die in to_play)

actions:
  enter:
    doc: Bring a man from the bar into the other's home.
    during: turn
    when: not me.bar.empty else "you have no man on the bar"
    choose: target in points where pips(me, target) > 18 and left[25 - pips(me, target)] > 0 else "no die takes you there"
    and_when: is_open(me, target) else "two or more of the other's men hold that point"
    afterwards: leaves_enough(me) else "you must play both dice if you can"
    do: land(me, me.bar.top, target, 25 - pips(me, target))
  move:
    doc: Move a man on by one of the dice.
    during: turn
    when: me.bar.empty else "enter your men from the bar first"
    choose:
      - origin in points where has(me, origin) else "you have no man there"
      - target in (at in points where pips(me, origin) - pips(me, at) in 1..6) where left[pips(me, origin) - pips(me, target)] > 0 else "no die takes you there"
    and_when: is_open(me, target) else "two or more of the other's men hold that point"
    afterwards: leaves_enough(me) else "you must play both dice if you can"
    do: land(me, origin.piece, target, pips(me, origin) - pips(me, target))
  bear_off:
    doc: With all your men home, take one off. A die that is too high serves for the hindmost.
    during: turn
    choose: origin in (at in points where pips(me, at) <= 6) where has(me, origin) else "you have no man there"
    when: any(bears_off(me, pips(me, origin), die) for die in to_play) else "that man can't be borne off yet"
    afterwards: leaves_enough(me) else "you must play both dice if you can"
    do: |
      left[first(die in to_play where die >= pips(me, origin))] -= 1
      move origin.piece to me.borne_off

rules:
  setup: |
    for p in players:
      for n in [24, 13, 8, 6]: move top(p.borne_off, 2 if n == 24 else 3 if n == 8 else 5) to point(p, n)
  play: |
    # Each rolls one die, and the higher begins with those two numbers.
    roll(tray)
    while tray.top.face == tray.bottom.face: roll(tray)
    take turns as p from players[0 if tray.bottom.face > tray.top.face else 1]:
      if turns > 1: roll(tray)
      play_the_dice(p, max(die.face for die in tray), min(die.face for die in tray))
      if count(p.borne_off) == 15: win p
  play_the_dice(p, high, low): |
    # A double is played four times. If only one of two dice can be played, it must be the higher.
    left[high] = 1
    left[low] = 4 if high == low else 1
    keep_open = high != low
    if keep_open and not can(p, turn):
      keep_open = false
      if can_play(p, high): left[low] = 0
      if not can(p, turn): say "{p} can't move."
    while any(to_play) and can(p, turn):
      p must turn
      keep_open = false
    for n in to_play: left[n] = 0
  land(p, man, target, die): |
    left[die] -= 1
    if has(p.next, target):
      say "{p} hits a man."
      move target.piece to p.next.bar
    move man to target

payoff: {sum: 0}

invariants:
  no point has men of both: all(man.player == at.piece.player for at in points for man in at.pieces)

metrics:
  men left behind: 30 - sum(count(p.borne_off) for p in players)

strategies:
  steady:
    doc: Bear off, hit, cover your lone men, and leave none behind.
    bear_off: 50
    move: >
      (12 if has(me.next, target) else 8 if count(target.pieces) == 1 else 4 if has(me, target) else 0)
      - (6 if count(origin.pieces) == 2 else 0) + pips(me, origin) / 6

scenarios:
  the higher die begins:
    rolls: [3, 3, 2, 5]
    then: players[1] in to_move and count(to_play) == 2
  a double is played four times:
    start: play_the_dice(players[0], 2, 2)
    moves: [move 12 10, move 12 10, move 10 8, move 10 8]
    then: count(points[8].pieces) == 2 and to_play.empty
  a lone man is hit, and must enter first:
    given: move points[0].piece to points[3]
    rolls: [2, 1, 6, 2]
    moves: [move 5 3, move 5 4]
    refused: [{move: move 11 13, because: bar}]
    then: count(players[1].bar) == 1
  two men hold a point:
    rolls: [5, 1]
    refused: [{move: move 23 18, because: hold that point}]
  both dice are played if they can be:
    given: |
      move (man in men where man.player == players[0]) to players[0].borne_off
      for n in [23, 3]: move players[0].borne_off.top to points[n]
      move points[11].pieces to points[22]
    start: play_the_dice(players[0], 6, 1)
    moves: [move 3 2]
    then: left[6] == 1
  of two dice that can't both be played, the higher is:
    given: |
      move (man in men where man.player == players[0]) to players[0].borne_off
      move players[0].borne_off.top to points[23]
    start: play_the_dice(players[0], 4, 3)
    refused: [move 23 20]
  a die that is too high bears off the hindmost man:
    given: |
      move (man in men where man.player == players[0]) to players[0].borne_off
      for n in [1, 3]: move players[0].borne_off.top to points[n]
    rolls: [6, 5]
    moves: [bear_off 3, bear_off 1]
    then: players[0] in winners

look:
  labels:
    left: dice left
    has: "{p} has a man on {at}"
    is_open: "{p} may land on {at}"
    bears_off: "{p} can bear off from {n} with {die}"
    can_move: "{p} can move from {n} with {die}"
    can_play: "{p} can play {die}"
    point: "{p}'s own point numbered {n}"
    hindmost: hindmost number
    pips: "{p}'s own number for {at}"
    leaves_enough: "{p} leaves the other die playable"
  score: {of: borne_off, goal: 15}
  ending: {won: All fifteen men are off.}
  tell:
    enter: "{me} enters a man on {target}."
    move: "{me} moves from {origin} to {target}."
    bear_off: "{me} bears a man off."
  actions: {bear_off: {prompt: Take a man off.}}
  seats: {colours: [white, black]}
  colours: {points: '#c9a066'}
  zones:
    points: {as: spikes, folded: left, columns: 6, turned_for: [1]}
    bar: {as: count}
    borne_off: {as: hidden}
  vars: {keep_open: {as: hidden}, left: {as: hidden}}
  art:
    cover:
      - {path: M4 96 L20 8 L36 96 Z M64 96 L80 8 L96 96 Z, fill: '#b9824a'}
      - {path: M34 96 L50 8 L66 96 Z, fill: '#d9453d'}
      - {circle: 50 80 15, fill: white, stroke: gray, width: 2}
      - {circle: 20 80 15, fill: black}
