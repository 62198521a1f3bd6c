rulekit: 1
name: Dots and Boxes
about: Take turns to join two dots. Who closes a box keeps it, and goes again. Most boxes wins.
players: 2

options:
  rows: {default: 3, one_of: 1..9, doc: Boxes from top to bottom.}
  columns: {default: 3, one_of: 1..9, doc: Boxes from left to right.}

zones:
  boxes: {grid: columns x rows}
  lines: {edges: boxes}

vars:
  drawn_by: {per: lines, one_of: players, doc: Who has drawn the line.}
  closed_by: {per: boxes, one_of: players, doc: Who has closed the box.}

define:
  open_sides(box): count(line.drawn_by == none for line in neighbours(box, lines))
  kept(p): count(box.closed_by == p for box in boxes)

actions:
  draw:
    doc: Draw a line between two dots.
    choose: line in lines where line.drawn_by == none else "that line is drawn already"
    do: |
      line.drawn_by = me
      for box in neighbours(line, boxes) where open_sides(box) == 0:
        say "{me} closes a box."
        box.closed_by = me
        up_next = me

rules:
  play: |
    take turns as p:
      p must draw
      if turns == count(lines):
        if kept(p) == kept(p.next): end
        win best(kept(q) for q in players)

payoff: {sum: 0}

invariants:
  a box is kept once it is closed: all((box.closed_by != none) == (open_sides(box) == 0) for box in boxes)

metrics:
  winning margin: abs(kept(players[0]) - kept(players[1]))

strategies:
  careful:
    doc: Close a box if you can, and draw no third side if you can help it.
    draw: sum([0, 4, -1, 0, 0][open_sides(box)] for box in neighbours(line, boxes))

scenarios:
  who closes a box goes again:
    moves: [draw a1_n, draw a1_e, draw a1_s, draw a1_w]
    then: boxes[a1].closed_by == players[1] and players[1] in to_move
  one line can close two boxes:
    options: {rows: 1, columns: 2}
    moves: [draw a1_n, draw a1_s, draw a1_w, draw b1_n, draw b1_s, draw b1_e, draw a1_e]
    then: kept(players[0]) == 2 and players[0] in winners
  who closes the last boxes may take them all:
    options: {rows: 1, columns: 2}
    moves: [draw a1_n, draw a1_s, draw a1_w, draw a1_e, draw b1_n, draw b1_s, draw b1_e]
    then: over and kept(players[1]) == 2
  a line is drawn once:
    moves: [draw b2_n]
    refused: [{move: draw b2_n, because: already}]

look:
  score: {of: closed_by, label: boxes}
  ending: {won: All the boxes are closed., drawn: Both have as many boxes.}
  tell:
    draw: "{me} draws a line."
  colours: {boxes: '#fffaf0'}
  seats: {marks: [square, square]}
  art:
    cover:
      - {rect: 18 18 64 64, fill: '#f6c6c2'}
      - {path: M18 82 V18 H82 V82, fill: none, stroke: '#2f7fd1', width: 8}
      - {path: M18 82 H82, fill: none, stroke: '#d9453d', width: 8}
