rulekit: 1
name: Liar's Dice
about: >
  Roll in secret, then bid higher and higher on what all the dice show, until someone
  calls the other a liar. Sixes are wild.
players: 2

options:
  dice: {default: 1, one_of: 1..6, doc: How many dice each player has.}

dice:
  die: {faces: 1..6, copies: dice, start: cup}

zones:
  cup: {holds: die, per: player, seen_by: owner}

vars:
  bid_quantity: {start: 0, doc: How many dice the last bid claims.}
  bid_face: {start: 0, doc: The face that it claims.}

define:
  showing(p, face): count(d.face == face or d.face == 6 for d in p.cup)
  expected(p, face): 6 * showing(p, face) + dice * (1 if face == 6 else 2)

actions:
  bid:
    doc: Claim that at least so many of all the dice show a face. Sixes count as any face.
    during: turn
    choose: [quantity in 1..2 * dice, face in 1..6]
    when: >
      quantity > bid_quantity or quantity == bid_quantity and face > bid_face
      else "bid more dice, or as many of a higher face"
    do: |
      bid_quantity = quantity
      bid_face = face
  liar:
    doc: Doubt the last bid and lift the cups. You win if it was false, and lose if it was true.
    during: turn
    when: bid_quantity > 0 else "nobody has bid yet"
    do: |
      for d in die:
        d.face_up = true
      let found = sum(showing(p, bid_face) for p in players)
      say "The bid was {bid_quantity} × {bid_face}, and the count with wild sixes is {found}."
      win me if found < bid_quantity else me.previous

rules:
  setup: |
    for p in players:
      roll(p.cup)
  play: |
    take turns as p:
      p must turn

payoff: {sum: 0}

invariants:
  no bid claims more dice than there are: bid_quantity <= count(die)

metrics:
  last bid was true: sum(showing(p, bid_face) for p in players) >= bid_quantity

strategies:
  counter:
    doc: Expect a fair share of the other's dice. Make the safest bid, and doubt one that is too high.
    bid: expected(me, face) - 6 * quantity
    liar: 6 * bid_quantity - expected(me, bid_face) - 3

scenarios:
  a six makes a bid true:
    rolls: [3, 6]
    moves: [bid 2 3, liar]
    then: players[0] in winners
  a false bid loses:
    rolls: [3, 4]
    moves: [bid 2 3, liar]
    then: players[1] in winners
  bids rise by quantity, then by face:
    moves: [bid 1 5, bid 2 2]
    refused: [{move: bid 1 6, because: more dice}, bid 2 1, bid 2 2]
  the first player must bid:
    refused: [{move: liar, because: nobody has bid}]

look:
  ending: {won: "A true bid wins, and a false one loses."}
  actions: {bid: {prompt: "Bid how many dice show a face. Sixes are wild."}}
  labels:
    liar: call liar
    die: dice
    showing: "the number of {p}'s dice that count as {face}"
  tell:
    bid: "{me} bids {quantity} × {face}."
    liar: "{me} calls: liar!"
  zones: {cup: {size: large}}
  vars: {bid_quantity: {as: big}, bid_face: {as: big}}
  art:
    cover:
      - {use: die, at: 48 48 0.52}
      - {path: M14 8 H54 L64 78 H4 Z, fill: saddlebrown}
