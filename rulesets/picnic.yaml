rulekit: 1
name: Picnic
about: >
  Everyone keeps one card at the same time, and passes the rest on. Collect the sets that make
  the best picnic.
players: 2-5

options:
  rounds: {default: 3, one_of: 1..3, doc: How many picnics are packed.}

enums:
  foods: [sandwich, cake, berry, cheese, apple, lemonade]

pieces:
  cards:
    rows:
      - {name: sandwich, food: sandwich, copies: 18, text: Every two score 5.}
      - {name: cake, food: cake, copies: 18, text: Every three score 10.}
      - {name: berry, food: berry, copies: 18, text: "One to five score 1, 3, 6, 10 or 15."}
      - {name: cheese, food: cheese, copies: 12, text: "Scores 2, and 3 more with an apple."}
      - {name: apple, food: apple, copies: 12, text: "Scores 1, and 3 more with a cheese."}
      - {name: lemonade, food: lemonade, copies: 18, text: Those with the most share 6.}
    start: deck

zones:
  deck: {holds: cards, seen_by: nobody}
  hand: {holds: cards, per: player, seen_by: owner}
  basket: {holds: cards, per: player}
  eaten: {holds: cards}

vars:
  score: {per: player, start: 0, doc: Points from the picnics so far.}
  round: {start: 1, one_of: 1..rounds, doc: Which picnic this is.}

define:
  hand_size: 11 - count(players)
  packed(p, food): count(card.food == food for card in p.basket)
  worth(food, n): 5 * (n / 2) if food == sandwich
    else 10 * (n / 3) if food == cake
    else min(15, n * (n + 1) / 2) if food == berry
    else 2 * n if food == cheese
    else n if food == apple else 0
  thirstiest: best(packed(p, lemonade) for p in players where packed(p, lemonade) > 0)
  points(p): sum(worth(food, packed(p, food)) for food in foods)
    + 3 * min(packed(p, cheese), packed(p, apple))
    + (6 / count(thirstiest) if p in thirstiest else 0)

actions:
  keep:
    doc: >
      Keep one card, and pass the rest on. Two sandwiches score 5, and three cakes 10. Berries score
      1, 3, 6, 10 or 15. A cheese is 2, an apple 1, and the two together 3 more. Those with the most
      lemonade share 6.
    choose: card in me.hand
    do: move card to me.basket

rules:
  setup: |
    shuffle deck
    deal()
  play: |
    while true:
      repeat hand_size - 1:
        players must keep
        pass_hands()
      for p in players: move p.hand to p.basket
      score_round()
      if round == rounds: win best(p.score for p in players)
      round += 1
      for p in players: move p.basket to eaten
      deal()
  deal: |
    for p in players: move top(deck, hand_size) to p.hand
  pass_hands: |
    let held_back = last(players).hand.pieces
    for p in reversed(players) where p != last(players): move p.hand to p.next.hand
    move held_back to first(players).hand
  score_round: |
    for p in players:
      say "The picnic of {p} scores {points(p)}."
      p.score += points(p)

invariants:
  all have as many cards: all(count(p.hand) == count(p.next.hand) for p in players)
  no card is lost on the way round: all(count(p.hand) + count(p.basket) == hand_size for p in players)

metrics:
  winning score: max(p.score for p in players)

strategies:
  gourmet:
    doc: Keeps what adds the most now, and counts on finishing a set while there is time.
    keep: 2 * (worth(card.food, packed(me, card.food) + 1) - worth(card.food, packed(me, card.food)))
      + (5 if card.food in [sandwich, cake, berry] and count(me.hand) > 3 else 0)
      + (6 if card.food == apple and packed(me, cheese) > packed(me, apple) else 0)
      + (6 if card.food == cheese and packed(me, apple) > packed(me, cheese) else 0)

scenarios:
  cards are kept together, and the rest go to the next player:
    players: 3
    given: |
      for p in players: move p.hand to deck
      for p in players:
        repeat hand_size: move first(c in deck where c.food == foods[index(p)]) to p.hand
    moves: [keep sandwich, keep cake, keep berry]
    then: ["packed(players[0], sandwich) == 1", "all(c.food == sandwich for c in players[1].hand)",
      "all(c.food == berry for c in players[0].hand)"]
  only whole sets score:
    given: |
      for wanted in [sandwich, sandwich, sandwich, cake, cake, berry, berry, berry]:
        move first(c in deck where c.food == wanted) to players[0].basket
    start: score_round()
    then: players[0].score == 5 + 0 + 6
  cheese goes with an apple, and a tie shares the lemonade's points:
    given: |
      for wanted in [cheese, cheese, apple, lemonade]:
        move first(c in deck where c.food == wanted) to players[0].basket
      move first(c in deck where c.food == lemonade) to players[1].basket
    start: score_round()
    then: players[0].score == 4 + 1 + 3 + 3 and players[1].score == 3

look:
  score: {of: score, label: points}
  ending: {won: The best picnics win.}
  colours: {sandwich: '#c98a3c', cake: '#d6558c', berry: '#5b4b9a', cheese: '#d9a400', apple: '#c92a2a',
    lemonade: '#4f9d2f', cards: '#b23a48'}
  tell:
    keep: "{me} keeps {card}."
  zones:
    deck: {as: hidden}
    eaten: {as: hidden}
    hand: {sorted: [food]}
    basket: {sorted: [food], size: small}
  art:
    sandwich:
      - {rect: 10 26 80 18 8}
      - {rect: 6 45 88 9 4, fill: '#4f9d2f'}
      - {rect: 10 55 80 18 8}
    cake:
      - {rect: 14 44 72 42 6}
      - {rect: 14 58 72 8, fill: white}
      - {circle: 50 32 10, fill: apple}
    berry: [{circle: 33 62 20}, {circle: 68 62 20}, {circle: 50 33 20}]
    cheese:
      - {path: M8 50 L70 20 L92 46 V80 H8 Z}
      - {circle: 34 64 7, fill: white}
      - {circle: 68 56 9, fill: white}
    apple:
      - {path: M50 30 C10 12 4 66 36 88 Q50 84 64 88 C96 66 90 12 50 30 Z}
      - {path: M50 28 Q52 8 70 8 Q68 24 50 28 Z, fill: lemonade}
    lemonade:
      - {path: M24 28 H76 L68 92 H32 Z}
      - {path: M52 70 L60 12 L80 6, fill: none, stroke: apple, width: 6}
    cover: [{use: apple, at: 44 0 0.56, fill: apple}, {use: sandwich, at: 0 30 0.8, fill: sandwich}]
