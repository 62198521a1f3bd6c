rulekit: 1
name: Go
about: >
  Place stones to wall off ground, and take stones that have no free point beside them. When both
  pass, who has more stones and ground wins.
players: 2

options:
  size: {default: 9, one_of: 2..19, doc: Points along each side.}
  komi: {default: 7, one_of: 0..20, doc: "White's extra points, for going second. White also wins a tie."}
  superko: {default: false, doc: "No move may bring back an earlier position. Without this, such a move is a draw."}

zones:
  board: {grid: size x size}

vars:
  stone: {per: board, one_of: players, doc: Whose stone lies on the point.}
  ko: {one_of: board, doc: Where a stone was just taken that can't be put back at once.}
  passes: {one_of: 0..2, start: 0, doc: Passes in a row.}
  score: {per: player, start: 0, doc: "Stones, ground and komi, counted at the end."}

define:
  beside(point): neighbours(point, straight)
  chain(point): group(point, other in board where other.stone == point.stone)
  breathes(point, but): any(n.stone == none and n != but for s in chain(point) for n in beside(s))
  stones(p): point in board where point.stone == p
  reach(p): group(stones(p), point in board where point.stone != p.next)
  area(p): 0 if stones(p).empty else count(board) - count(reach(p.next))
  is_eye(point, p): all(n.stone == p for n in beside(point))

actions:
  place:
    doc: Place a stone on a free point, and take every chain that it leaves without a free point beside it.
    during: turn
    choose: point in board where point.stone == none else "that point is taken"
    when:
      - point != ko else "you can't take back at once; play somewhere else first"
      - >
        any(n.stone == none or (n.stone == me) == breathes(n, point) for n in beside(point))
        else "your stone would have no free point beside it"
    afterwards: not superko or repetitions(stone) == 0 else "that would bring back an earlier position"
    do: |
      let in_an_eye = is_eye(point, me.next)
      let taken = 0
      point.stone = me
      passes = 0
      for n in beside(point):
        if n.stone == me.next and not breathes(n, none):
          for captive in chain(n):
            captive.stone = none
            taken += 1
            ko = captive
      if taken > 0: say "{me} takes {taken}."
      if taken != 1 or not in_an_eye: ko = none
  pass:
    doc: Place no stone. When both have passed, the game is counted.
    during: turn
    do: |
      ko = none
      passes += 1

rules:
  play: |
    # A game that goes on for two turns a point is counted as it stands.
    take turns as p:
      p must turn
      if passes == 0 and repetitions(stone) > 0:
        say "This position has been here before."
        end
      if passes == 2 or turns == 2 * size * size:
        count_up()
  count_up: |
    for p in players:
      p.score = area(p) + komi * index(p)
    win players[0] if players[0].score > players[1].score else players[1]

payoff: {sum: 0}

invariants:
  every chain has a free point beside it: >
    all(count(group(s in stones(p) where any(n.stone == none for n in beside(s)), stones(p))) == count(stones(p))
    for p in players)

metrics:
  stones at the end: count(point.stone != none for point in board)

strategies:
  hunter:
    doc: Take stones, never fill your own eyes, and pass only when nothing else is left.
    place: >
      -1 if is_eye(point, me)
      else 3 if any(n.stone == me.next and not breathes(n, point) for n in beside(point))
      else 2 if count(n.stone == none for n in beside(point)) > 1 else 1

scenarios:
  a stone with no free point beside it is taken:
    moves: [place a2, place a1, place b1]
    then: board[a1].stone == none
  no stone may be placed where it can't breathe:
    moves: [place a2, pass, place b1]
    refused: [{move: place a1, because: no free point}]
  a ko is not taken back at once:
    moves: [place b1, place c1, place a2, place d2, place b3, place c3, place c2, place b2]
    refused: [{move: place c2, because: take back}]
  but it may be after a move elsewhere:
    moves: [place b1, place c1, place a2, place d2, place b3, place c3, place c2, place b2, place e5, place e6, place c2]
    then: board[b2].stone == none
  a position that comes back is a draw:
    options: {size: 2}
    moves: [place a1, place b2, place b1, place a2, place a1, place b1, place a1]
    then: over and winners.empty
  with superko it can't come back:
    options: {size: 2, superko: true}
    moves: [place a1, place b2, place b1, place a2, place a1, place b1]
    refused: [{move: place a1, because: earlier position}]
  ground counts for who alone reaches it:
    options: {size: 3, komi: 0}
    moves: [place b1, place c2, place b2, pass, place b3, pass, pass]
    then: players[0].score == 6 and players[1].score == 1 and players[0] in winners

look:
  labels:
    breathes: "{point} has a free point beside its chain (besides {but})"
    is_eye: "{point} is an eye of {p}"
  ending: {won: The stones and the ground are counted., drawn: A position has come back.}
  actions: {place: {prompt: Place a stone on a free point.}}
  tell:
    place: "{me} places a stone on {point}."
    pass: "{me} passes."
  colours: {board: '#dcb35c'}
  seats: {colours: [black, white]}
  zones: {board: {as: crossings}}
  vars: {ko: {as: hidden}, passes: {as: hidden}}
  art:
    cover:
      - {rect: 4 4 92 92 6, fill: '#dcb35c'}
      - {path: M4 33 H96 M4 67 H96 M33 4 V96 M67 4 V96, fill: none, stroke: black, width: 2}
      - {circle: 33 33 16, fill: black}
      - {circle: 67 67 16, fill: white}
