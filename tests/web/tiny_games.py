"""Rulesets that each bring about one situation."""

MARKUP = "<img src=x onerror=alert(1)>"

GAMES = {
    "counting": """
rulekit: 1
name: Counting
players: 2-4
options: {goal: {default: 1000, one_of: 1..1000}}
dice: {die: {faces: 1..6}}
vars: {total: 0, luck: 0}
actions:
  add:
    choose: n in 1..3
    when: n != 3 else "three is too many"
    do: |
      total += n
      luck = (luck * 7 + roll(die)) % 100000
      if total >= goal: win me
rules:
  play: |
    take turns as p:
      p must add
""",
    "grabbing": """
rulekit: 1
name: Grabbing
players: 2-4
vars: {grabs: {per: player, start: 0}}
actions:
  grab: {during: scramble, do: me.grabs += 1}
  fumble: {during: scramble, seconds: 1, do: again}
  nap: {during: scramble, seconds: 600, do: again}
strategies: {keen: {grab: 1}}
rules:
  play: |
    repeat 60:
      players race to scramble
""",
    "stepping": """
rulekit: 1
name: Stepping
players: 2-3
vars: {steps: {per: player, start: 0}}
actions:
  walk: {during: go, do: me.steps += 1}
  leap: {during: go, do: me.steps += 10}
  finish: {during: go, do: win me}
strategies: {bold: {leap: 1}}
rules:
  play: |
    take turns as p:
      if p.steps < 30:
        p must go
      else:
        p may walk
""",
    "drawing": """
rulekit: 1
name: Drawing
players: 2
pieces: {cards: {list: [dragon], copies: 2, start: deck}}
zones: {deck: {holds: cards, seen_by: nobody}, hand: {holds: cards, per: player, seen_by: owner}}
actions: {draw: {doc: Take the top card., do: move deck.top to me.hand}}
rules:
  play: |
    repeat 2: players[0] must draw
""",
    "whispering": """
rulekit: 1
name: Whispering
players: 2
pieces: {cards: {list: [dragon], start: deck}}
zones: {deck: {holds: cards, seen_by: nobody}}
actions: {lift: {do: show deck.top to me.next}}
rules:
  play: |
    take turns as p: p must lift
""",
    "knockout": """
rulekit: 1
name: Knockout
players: 3
vars: {grabs: {per: player, start: 0}}
actions: {grab: {do: me.grabs += 1}}
rules:
  play: |
    eliminate players[0]
    players race to grab
""",
    "faulty": """
rulekit: 1
name: Faulty
players: 1
vars: {n: 0}
actions:
  spin:
    during: go
    do: |
      while n < 2:
        n = 1 - n
  step: {during: go, do: n = 0}
rules:
  play: |
    take turns as p:
      p must go
""",
    "secrets": """
rulekit: 1
name: Secrets
players: 2
pieces:
  letters: {list: [alpha], start: hand}
  parcels: {list: [bravo], start: vault}
  bombs: {list: [charlie], start: vault}
zones:
  hand: {holds: letters, seen_by: nobody}
  vault: {holds: [parcels, bombs], seen_by: nobody}
  pocket: {holds: letters, per: player, seen_by: owner}
actions:
  spy: {during: go, do: show parcels to me}
  rest: {during: go, do: say "Nothing happens."}
rules:
  setup: move letters to players[0].pocket
  play: |
    take turns as p:
      p must go
""",
    "markup": f"""
rulekit: 1
name: '{MARKUP}'
about: '{MARKUP}'
players: 1-2
zones: {{board: {{grid: 2x2}}}}
enums: {{words: [constructor, toString]}}
vars: {{word: {{per: board, one_of: words, start: constructor}}}}
actions:
  shout: {{doc: '{MARKUP}', do: 'say "{MARKUP}"'}}
rules:
  play: |
    take turns as p:
      p must shout
look:
  labels: {{shout: '{MARKUP}', board: '{MARKUP}'}}
  icons: {{toString: '{MARKUP}'}}
  colours: {{table: 'url(/x)', board: 'red; background: url(/x)'}}
  art: {{cover: [{{path: '"/><script>alert(1)</script>', fill: 'url(/x)'}}]}}
""",
    "wrong-look": """
rulekit: 1
name: Wrong look
players: 2
pieces: {cards: {each: {rank: 1..3}, start: deck}}
zones: {deck: {holds: cards}, track: {ring: 5}, row: {line: 3}}
vars: {place: 99, who: {one_of: players}, flag: true, pot: -4}
actions:
  take: {choose: card in deck, do: pot += 1}
rules:
  play: |
    take turns as p:
      p must take
look:
  colours: {cards: nonsense, table: 99999999999999999999999999}
  seats: {colours: [], marks: [missing], colour_from: missing}
  pieces: {cards: {face: [missing], back: loop}, missing: {as: die}}
  zones:
    deck: {as: hidden, sorted: [missing]}
    track: {as: stack, inside: deck}
    row: {tap: column}
  vars:
    place: {as: pawn, on: row, offsets: {a: 1}, by: missing}
    who: {as: count}
    flag: {as: pawn, inside: track}
    pot: {as: count}
  actions: {take: {on: missing}, missing: {as: big}}
  board: {art: missing, places: {track: '0,0', missing: words, pot: '0,0 > 9999999,0 >'}}
  art:
    loop: loop
    track: [{use: track}, {use: track}, {use: track}, {circle: a b}, {rect: 1 1 -5 -5}]
""",
    "plain": """
rulekit: 1
name: Plain
players: 2
enums: {fruits: [apple, pear]}
pieces: {tokens: {each: {fruit: fruits}, copies: 2, start: bag}}
zones:
  bag: {holds: tokens}
  baskets: {holds: tokens, per: player}
  shelf: {holds: tokens, line: 3}
vars: {stands: {per: player, one_of: shelf}}
actions:
  store:
    choose: [token in bag, spot in shelf where spot.empty]
    do: |
      move token to spot
      me.stands = spot
  share:
    choose: ['some in subsets(bag, 2, 2)', friend in players]
    do: move some to friend.baskets
rules:
  play: |
    players[0] must store
    players[0] must share
    win players[0]
""",
}
