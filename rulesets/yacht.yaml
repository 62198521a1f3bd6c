rulekit: 1
name: Yacht
about: >
  Roll five dice up to three times, keeping the ones you like, then fill one of the twelve boxes
  on your score sheet. The highest total wins. Alone, try to beat your best.
players: 1-6

enums:
  boxes: [ones, twos, threes, fours, fives, sixes,
          full_house, four_of_a_kind, little_straight, big_straight, choice, yacht]

dice:
  dice: {faces: 1..6, copies: 5, start: tray}

zones:
  tray: {holds: dice, doc: The five dice.}

vars:
  rolls_left: {one_of: 0..2, start: 0, doc: How often the dice may still be rolled this turn.}
  sheet:
    doc: >
      Ones to sixes count those dice. A full house (three and two) and choice count all five, and
      four of a kind counts the four. 1-2-3-4-5 and 2-3-4-5-6 are the straights, worth 30. Five alike is a yacht, worth 50.
    per: [player, boxes]
    one_of: 0..50
  total: {per: player, one_of: 0..297, start: 0, doc: All the points on a player's sheet.}

define:
  showing(n): count(die in tray where die.face == n)
  pips: sum(die.face for die in tray)
  has_exactly(size): any(showing(n) == size for n in 1..6)
  runs_from(low): all(showing(low + n) == 1 for n in 0..4)
  is_open(p, box): p.sheet[box] == none
  points(box): >
    (index(box) + 1) * showing(index(box) + 1) if box <= sixes
    else pips if box == full_house and has_exactly(3) and has_exactly(2)
    else sum(4 * n for n in 1..6 where showing(n) >= 4) if box == four_of_a_kind
    else 30 if box == little_straight and runs_from(1)
    else 30 if box == big_straight and runs_from(2)
    else pips if box == choice
    else 50 if box == yacht and has_exactly(5)
    else 0
  par(box): 2 * (index(box) + 1) if box <= sixes else 20 if box == choice else 8

actions:
  keep:
    doc: Keep some of the dice, or none, and roll the others again.
    during: your_turn
    when: rolls_left > 0 else "you have rolled three times, so fill a box"
    choose: kept in subsets(tray, 0, 4)
    do: |
      roll(die in tray where die not in kept)
      rolls_left -= 1
      again
  score:
    doc: Fill an empty box on your sheet, even with 0.
    during: your_turn
    choose: box in boxes where is_open(me, box) else "you have already filled that box"
    do: |
      me.sheet[box] = points(box)
      me.total += points(box)
      say "That scores {points(box)}, for a total of {me.total}."

rules:
  play: |
    take turns as p:
      turn(p)
      if not any(is_open(q, box) for q in players for box in boxes):
        win best(q.total for q in players)
  turn(p): |
    roll(tray)
    rolls_left = 2
    p must your_turn

payoff: {value: me.total, range: 0..297, doc: The points on your sheet.}

invariants:
  the total is the sum of the sheet: >
    all(p.total == sum(p.sheet[box] for box in boxes where p.sheet[box] != none and not is_open(p, box)) for p in players)

metrics:
  winning_total: {value: max(p.total for p in players), doc: The highest total.}
  yachts: {value: 'count(p.sheet[yacht] != none and p.sheet[yacht] > 0 for p in players)', doc: Players who scored a yacht.}

strategies:
  collector:
    doc: Keeps dice of one number, stops at a fine throw, and fills the box that does best against its par.
    keep: >
      -100 if kept.empty or any(die.face != first(kept).face for die in kept)
      else 100 + 4 * count(kept) + first(kept).face + (6 if is_open(me, boxes[first(kept).face - 1]) else 0)
    score: points(box) - par(box) + (200 if box > sixes and box != choice and points(box) > 20 else 0)

scenarios:
  kept dice stay, and the others are rolled:
    rolls: [2, 2, 5, 1, 3, 6, 6]
    moves: ['keep 2,2,5']
    then: showing(2) == 2 and showing(5) == 1 and showing(6) == 2
  there is no fourth roll:
    moves: [keep none, keep none]
    refused: [{move: keep none, because: three times}]
    then: rolls_left == 0
  a number's box counts the dice that show it, and choice counts them all:
    rolls: [4, 4, 4, 1, 2]
    then: points(fours) == 12 and points(ones) == 1 and points(sixes) == 0 and points(choice) == 15
  a full house is three and two:
    rolls: [3, 3, 3, 5, 5]
    then: points(full_house) == 19 and points(four_of_a_kind) == 0
  four of a kind counts only the four:
    rolls: [5, 5, 5, 5, 6]
    then: points(four_of_a_kind) == 20 and points(yacht) == 0
  the little straight runs from one:
    rolls: [5, 3, 1, 2, 4]
    then: points(little_straight) == 30 and points(big_straight) == 0
  the big straight runs from two:
    rolls: [5, 3, 6, 2, 4]
    then: points(big_straight) == 30 and points(little_straight) == 0
  a yacht is also four of a kind, but no full house:
    rolls: [6, 6, 6, 6, 6]
    then: points(yacht) == 50 and points(four_of_a_kind) == 24 and points(full_house) == 0
  a box is filled once, even with nothing:
    rolls: [1, 2, 3, 4, 6]
    moves: [score yacht]
    refused: [{move: score yacht, because: already filled}]
    then: players[0].sheet[yacht] == 0 and rolls_left == 2
  when all boxes are full, the highest total wins:
    players: 2
    given: |
      for p in players:
        for box in boxes where box != choice:
          p.sheet[box] = 0
    rolls: [1, 1, 2, 2, 3, 6, 6, 5, 5, 4]
    moves: [score choice, score choice]
    then: players[1] in winners and count(winners) == 1 and players[1].total == 26

look:
  score: {of: total}
  ending: {won: The sheets are full. The highest total wins.}
  actions:
    keep: {prompt: "Tap dice to keep, and roll the rest."}
    score: {shows: total, prompt: Tap a box to score it.}
  labels:
    sheet: score sheet
    keep: roll again and keep
    showing: "the number of dice that show {n}"
    has_exactly: "some face shows on exactly {size} of the dice"
    runs_from: "the dice run up from {low}"
  tell: {keep: '{me} keeps {kept} and rolls again.', score: '{me} fills the box for {box}.'}
  zones: {tray: {as: row, size: large}}
  art:
    cover:
      - {use: die, at: 0 0 0.62}
      - {use: die, at: 38 38 0.62}
