rulekit: 1
name: Beacons
about: >
  Together, build five beacons from 1 up to 5. You see everyone's cards but your own, so you
  depend on each other's hints.
players: 2-5

options:
  most_hints: {default: 8, one_of: 1..12, doc: "The hints that you start with, and the most that you can hold."}
  most_mistakes: {default: 3, one_of: 1..9, doc: So many mistakes lose the game.}

enums:
  colours: [red, yellow, green, white, blue]

pieces:
  cards: {each: {height: 1..5, colour: colours}, copies: {1: 3, 2: 2, 3: 2, 4: 2}, start: deck}

zones:
  deck: {holds: cards, seen_by: nobody}
  hand: {holds: cards, per: player, line: 5 if count(players) < 4 else 4, seen_by: others}
  beacon: {holds: cards, per: colours}
  ashes: {holds: cards}

vars:
  score: {start: 0, one_of: 0..25, doc: The cards in all the beacons.}
  hints: {start: most_hints, one_of: 0..most_hints, doc: The hints that are left.}
  mistakes: {start: 0, one_of: 0..most_mistakes, doc: Cards that were played and didn't fit.}
  last_turns: {one_of: 0..count(players), doc: "Once the deck is empty, the turns that are left."}
  told_colour: {per: hand, one_of: colours, doc: The colour that a hint has given this card.}
  told_height: {per: hand, one_of: 1..5, doc: The number that a hint has given this card.}

define:
  needed(colour): count(beacon[colour]) + 1
  fits(card): card.height == needed(card.colour)
  might_be(place, colour): place.told_colour == none or place.told_colour == colour
  surely_fits(place): place.told_height != none
    and all(needed(c) == place.told_height for c in colours where might_be(place, c))
  is_spent(place): place.told_height != none
    and all(needed(c) > place.told_height for c in colours where might_be(place, c))

actions:
  light:
    doc: Play a card. It must be the next number of its colour's beacon, or it is a mistake.
    during: turn
    choose: place in me.hand where not place.empty else "there is no card there"
    do: |
      let card = place.piece
      if fits(card):
        move card to beacon[card.colour]
        score += 1
        if card.height == 5: hints = min(hints + 1, most_hints)
      else:
        move card to ashes
        say "It doesn't fit."
        mistakes += 1
      refill(place)
  burn:
    doc: Give up a card, to get a hint back.
    during: turn
    when: hints < most_hints else "you have all your hints"
    choose: place in me.hand where not place.empty else "there is no card there"
    do: |
      move place.piece to ashes
      hints += 1
      refill(place)
  hint_colour:
    doc: Tell a friend which of their cards have one colour.
    during: turn
    when: hints > 0 else "there is no hint left"
    choose:
      - friend in me.others
      - colour in colours where any(c.colour == colour for c in friend.hand.pieces) else "{friend} has no such card"
    do: |
      hints -= 1
      for place in friend.hand where not place.empty:
        if place.piece.colour == colour: place.told_colour = colour
  hint_height:
    doc: Tell a friend which of their cards have one number.
    during: turn
    when: hints > 0 else "there is no hint left"
    choose:
      - friend in me.others
      - height in 1..5 where any(c.height == height for c in friend.hand.pieces) else "{friend} has no such card"
    do: |
      hints -= 1
      for place in friend.hand where not place.empty:
        if place.piece.height == height: place.told_height = height

rules:
  setup: |
    shuffle deck
    for p in players: move top(deck, count(p.hand)) to p.hand
  play: |
    # When the deck runs out, everyone has one more turn.
    take turns as p:
      p must turn
      if mistakes == most_mistakes: win nobody
      if score == 25: win players
      if deck.empty: last_turns = count(players) if last_turns == none else last_turns - 1
      if last_turns == 0: end
  refill(place): |
    place.told_colour = none
    place.told_height = none
    if not deck.empty: move deck.top to place

payoff: {doc: "The score, or 0 after the last mistake.", value: 0 if mistakes == most_mistakes else score, range: 0..25}

invariants:
  each beacon counts up from 1: all(c.height == index(c, beacon[c.colour]) + 1 for k in colours for c in beacon[k])
  the score is the cards in the beacons: score == sum(count(beacon[colour]) for colour in colours)
  hints are true: all(place.told_height == none or place.told_height == place.piece.height
    for p in players for place in p.hand)

metrics:
  beacons finished: count(count(beacon[colour]) == 5 for colour in colours)

strategies:
  careful:
    doc: Plays only what surely fits, hints at cards that fit, and burns what is spent or unknown.
    light: 100 if surely_fits(place) else -100
    burn: 5 if is_spent(place) else 2 if place.told_height == none and place.told_colour == none else 0
    hint_height: 1 + 10 * count(s.piece.height == height and s.told_height == none and fits(s.piece)
      for s in friend.hand where not s.empty)
    hint_colour: 1 + 11 * count(s.piece.colour == colour and s.told_colour == none and fits(s.piece)
      and s.told_height != none and not surely_fits(s) for s in friend.hand where not s.empty)

scenarios:
  a card that fits starts a beacon:
    given: swap players[0].hand[0].piece with first(c in cards where c.colour == red and c.height == 1)
    moves: [light 0]
    then: ["count(beacon[red]) == 1", mistakes == 0, "not players[0].hand[0].empty"]
  the last mistake loses the game, and the score:
    given: |
      mistakes = 2
      swap players[0].hand[0].piece with first(c in cards where c.height == 5)
    moves: [light 0]
    then: over and winners.empty
  a hint marks the cards that it fits:
    given: swap players[1].hand[2].piece with first(c in cards where c.height == 5)
    moves: [hint_height B 5]
    then: ["players[1].hand[2].told_height == 5", hints == 7, "not sees(players[1], players[1].hand[2].piece)"]
  nothing is burnt while all the hints are left:
    refused: [{move: burn 0, because: all your hints}]
  everyone has one turn after the last card is drawn:
    given: |
      hints = 1
      move top(deck, count(deck) - 1) to ashes
    moves: [burn 0, burn 0, burn 1]
    then: over

look:
  score: {of: score, label: cards lit, goal: 25}
  ending: {won: All five beacons are burning., lost: That was one mistake too many., finished: The cards have run out.}
  labels: {cards: "{colour} {height}", hint_colour: colour, hint_height: number, height: number,
    told_colour: colour, told_height: number, place: card}
  colours: {white: '#8a8f98', yellow: '#d9a400', cards: '#26304f'}
  tell:
    light: "{me} plays a card."
    burn: "{me} burns a card."
    hint_colour: "{me} shows {friend} which cards are {colour}."
    hint_height: "{me} shows {friend} which cards are a {height}."
  pieces: {cards: {face: [height, colour], back: flame}}
  zones:
    deck: {as: count}
    beacon: {as: stack, size: small}
    ashes: {size: small, sorted: [colour, height]}
  actions:
    light: {prompt: Play a card.}
    burn: {prompt: Burn one.}
    hint_colour: {prompt: Hint at a colour.}
    hint_height: {prompt: Hint at a number.}
  art:
    flame: [{path: M50 6 C58 30 82 42 80 64 A30 30 0 0 1 20 64 C20 50 28 44 32 32 C38 40 40 44 42 48 C48 36 46 20 50 6 Z}]
    red: flame
    yellow: [{use: star}]
    green: [{use: triangle}]
    white: [{use: ring}]
    blue: [{use: square}]
    cover: [{path: M34 60 H66 L74 98 H26 Z, fill: '#6b5b4b'}, {use: flame, at: 17 -2 0.66, fill: '#e8590c'}]
