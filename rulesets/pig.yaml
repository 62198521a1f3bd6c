rulekit: 1
name: Pig
about: Roll as often as you dare and bank the total. A 1 loses everything you have not banked.
players: 2-6

options:
  target: {default: 100, one_of: 1..1000, doc: The score that wins.}

dice:
  die: {faces: 1..6}

vars:
  score: {per: player, start: 0, doc: Points in the bank.}
  at_stake: {start: 0, doc: Points rolled this turn.}

actions:
  roll:
    doc: Roll the die. A 1 ends your turn with nothing, and any other number adds to your stake.
    during: turn
    when: me.score + at_stake < target else "you already have enough to win"
    do: |
      let pips = roll(die)
      if pips == 1:
        say "{me} is bust, with {at_stake} at stake."
        at_stake = 0
      else:
        at_stake += pips
        again
  stop:
    doc: Bank your stake, and pass the die on.
    during: turn
    do: |
      me.score += at_stake
      say "{me} banks {at_stake}, and has {me.score}."
      at_stake = 0
      if me.score >= target:
        win me

rules:
  play: |
    take turns as p:
      p must turn

payoff:
  doc: Each loser pays 1 to the winner.
  value: count(players) - 1 if me in winners else -count(winners)
  range: [-1, count(players) - 1]
  sum: 0

invariants:
  only a winner has reached the target: all(p in winners for p in players where p.score >= target)
  one point is never at stake: at_stake != 1

metrics:
  lowest score: min(p.score for p in players)

strategies:
  hold_at_20:
    doc: Roll until 20 points are at stake, where another roll stops paying on average.
    stop: 1 if at_stake >= 20 else -1

scenarios:
  stopping banks the stake:
    rolls: [4, 6]
    moves: [roll, roll, stop]
    then: players[0].score == 10 and players[1] in to_move
  a 1 loses the stake and the turn:
    rolls: [5, 1]
    moves: [roll, roll]
    then: players[0].score + at_stake == 0 and players[1] in to_move
  with enough to win, you must stop:
    options: {target: 6}
    rolls: [6]
    moves: [roll]
    refused: [{move: roll, because: enough to win}]
  banking the target wins:
    options: {target: 6}
    rolls: [6]
    moves: [roll, stop]
    then: players[0] in winners

look:
  score: {of: score, goal: target}
  ending: {won: The target is reached.}
  tell:
    roll: "{me} rolls."
    stop: "{me} stops."
  labels: {stop: stop and bank}
  vars: {at_stake: {as: big}, die: {as: big}}
  actions: {roll: {on: die, prompt: "Roll the die, but a 1 loses your stake."}, stop: {prompt: Stop and keep it.}}
  art:
    cover:
      - {use: die, fill: deeppink}
