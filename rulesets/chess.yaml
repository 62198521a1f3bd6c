rulekit: 1
name: Chess
about: Attack the other king so that it can't get away.
players: 2

enums:
  ranks: [pawn, knight, bishop, rook, queen, king]

pieces:
  # There are enough for every pawn to become any one of them.
  men: {each: {player: players, rank: ranks}, copies: {pawn: 8, knight: 10, bishop: 10, rook: 10, queen: 9}, start: box}

zones:
  board: {holds: men, grid: 8x8}
  box: {holds: men}

vars:
  may_castle: {per: board, start: {a1: true, h1: true, a8: true, h8: true}, doc: Neither this rook nor its king has moved.}
  passed: {one_of: board, doc: "The square that a pawn has just stepped over, beside one that could take it."}
  quiet: {one_of: 0..100, start: 0, doc: Moves since a pawn moved or a man was taken.}

define:
  back_row: '[rook, knight, bishop, queen, king, bishop, knight, rook]'
  spare(p, rank): first(man in box where man.player == p and man.rank == rank)
  has(p, square): not square.empty and square.piece.player == p
  is_a(rank, square): not square.empty and square.piece.rank == rank
  across(a, b): abs(a.column - b.column)
  along(a, b): abs(a.row - b.row)
  progress(p, square): square.row if p == players[0] else 7 - square.row
  forward(p, a, b): progress(p, b) - progress(p, a)
  in_reach(a): b in board where a != b and (across(a, b) * along(a, b) in [0, 2] or across(a, b) == along(a, b))
  is_clear(a, b): between(a, b).pieces.empty
  # For squares in reach of each other.
  attacks(man, a, b): >
    across(a, b) == 1 and forward(man.player, a, b) == 1 if man.rank == pawn
    else across(a, b) <= 1 and along(a, b) <= 1 if man.rank == king
    else man.rank == knight if across(a, b) * along(a, b) == 2
    else (man.rank == queen or man.rank == (bishop if across(a, b) == along(a, b) else rook)) and is_clear(a, b)
  in_danger(p, square): any(attacks(a.piece, a, square) for a in in_reach(square) where has(p.next, a))
  in_check(p): in_danger(p, first(man in men where man.player == p and man.rank == king).slot)
  pawn_can(p, a, b): >
    b.empty and (forward(p, a, b) == 1 or progress(p, a) == 1 and progress(p, b) == 3 and is_clear(a, b))
    if across(a, b) == 0 else attacks(a.piece, a, b) and (not b.empty or b == passed)
  corner(a, b): row(board, a.row)[7 if b.column > a.column else 0]
  castles(p, a, b): >
    a.piece.rank == king and along(a, b) == 0 and across(a, b) == 2 and progress(p, a) == 0 and a.column == 4
    and corner(a, b).may_castle and has(p, corner(a, b)) and is_clear(a, corner(a, b))
    and not in_check(p) and not in_danger(p, first(between(a, b)))
  can_go(p, a, b): pawn_can(p, a, b) if a.piece.rank == pawn else attacks(a.piece, a, b) or castles(p, a, b)
  promotes(p, a, b): a.piece.rank == pawn and progress(p, b) == 7
  is_beside_a_pawn(p, square): any(has(p, s) and is_a(pawn, s) for s in neighbours(square, [east, west]))
  nobody_can_mate: >
    not any(man.rank in [pawn, rook, queen] for man in board.pieces)
    and (count(board.pieces) <= 3 or not any(man.rank == knight for man in board.pieces)
    and count(distinct((s.row + s.column) % 2 for s in board where is_a(bishop, s))) == 1)
  worth(rank): '[1, 3, 3, 5, 9, 0][index(rank)]'

actions:
  move:
    doc: Move one of your men, and take what stands there. To castle, move the king two squares.
    during: turn
    choose:
      - origin in board where has(me, origin) else "you have no man there"
      - target in in_reach(origin) where not has(me, target) else "your own man stands there"
    when:
      - can_go(me, origin, target) else "that man can't get there"
      - not promotes(me, origin, target) else "choose what the pawn becomes"
    afterwards: not in_check(me) else "your king would be in check"
    do: go(me, origin, target)
  promote:
    doc: Move a pawn to the far row, where it becomes another man.
    during: turn
    choose:
      - origin in row(board, 6 - 5 * index(me)) where has(me, origin) and is_a(pawn, origin) else "you have no pawn there"
      - target in neighbours(origin) where not has(me, target) and pawn_can(me, origin, target) else "that pawn can't get there"
      - rank in [queen, rook, bishop, knight]
    afterwards: not in_check(me) else "your king would be in check"
    do: |
      go(me, origin, target)
      swap target.piece with spare(me, rank)

rules:
  setup: |
    for p in players:
      for square in board where progress(p, square) < 2:
        move spare(p, pawn if progress(p, square) == 1 else back_row[square.column]) to square
  play: |
    take turns as p:
      if not can(p, turn):
        if in_check(p): win p.next
        say "{p} has no move, but is not in check."
        end
      draws(p)
      if in_check(p): say "Check!"
      p must turn
  draws(p): |
    if nobody_can_mate: say "Too few men are left to mate."
    elif quiet == 100: say "For fifty moves each, no pawn has moved and no man was taken."
    elif quiet >= 8 and repetitions(board, may_castle, passed, p) == 3: say "This position is here for the third time."
    else: return
    end
  go(p, origin, target): |
    let rank = origin.piece.rank
    let victim = step(target, 0, origin.row - target.row) if rank == pawn and target == passed else target
    quiet = 0 if rank == pawn or not victim.empty else min(quiet + 1, 100)
    if not victim.empty: move victim.piece to box
    move origin.piece to target
    if rank == king:
      if across(origin, target) == 2: move corner(origin, target).piece to first(between(origin, target))
      for square in row(board, 7 * index(p)): square.may_castle = false
    origin.may_castle = false
    target.may_castle = false
    passed = first(between(origin, target)) if rank == pawn and is_beside_a_pawn(p.next, target) else none

payoff: {sum: 0}

invariants:
  each has a king: all(count(man.player == p and man.rank == king for man in board.pieces) == 1 for p in players)
  only who is to move can be in check: over or all(p in to_move or not in_check(p) for p in players)
  no pawn stands on a back row: not any(is_a(pawn, square) for square in row(board, 0) + row(board, 7))

strategies:
  greedy:
    doc: Take the best man on offer, keep out of danger, make queens, and close in on the king.
    move: >
      10 * (worth(target.piece.rank) if not target.empty else 0)
      + 10 * worth(origin.piece.rank) * ((1 if in_danger(me, origin) else 0) - (1 if in_danger(me, target) else 0))
      + (2 if origin.piece.rank == pawn else 0)
      + (3 if any(has(me.next, s) and is_a(king, s) and attacks(origin.piece, target, s) for s in in_reach(target)) else 0)
    promote: 10 * worth(rank)

scenarios:
  the quickest mate:
    moves: [move f2 f3, move e7 e5, move g2 g4, move d8 h4]
    then: players[1] in winners
  a pinned man stays where it is:
    moves: [move e2 e4, move e7 e5, move d1 h5]
    refused: [{move: move f7 f6, because: in check}]
  castling moves the rook too:
    moves: [move e2 e4, move e7 e5, move g1 f3, move g8 f6, move f1 c4, move f8 c5, move e1 g1]
    then: is_a(king, board[g1]) and is_a(rook, board[f1]) and board[h1].empty
  a king that has moved can't castle:
    given: move [board[f1].piece, board[g1].piece] to box
    moves: [move e1 f1, move a7 a6, move f1 e1, move a6 a5]
    refused: [move e1 g1]
  a pawn is taken in passing:
    moves: [move e2 e4, move a7 a6, move e4 e5, move d7 d5, move e5 d6]
    then: board[d5].empty and count(board.pieces) == 31
  but only at once:
    moves: [move e2 e4, move d7 d5, move e4 e5, move f7 f5, move a2 a3, move a7 a6]
    refused: [move e5 f6, move e5 d6]
  a pawn becomes what its player chooses:
    given: swap board[b2].piece with board[b7].piece
    moves: [promote b7 a8 knight]
    then: is_a(knight, board[a8]) and has(players[0], board[a8])
  the same position a third time is a draw:
    moves: [move g1 f3, move g8 f6, move f3 g1, move f6 g8, move g1 f3, move g8 f6, move f3 g1, move f6 g8]
    then: over and winners.empty
  fifty quiet moves each are a draw:
    given: quiet = 99
    moves: [move g1 f3]
    then: over and winners.empty
  no move without check is a draw:
    given: |
      move (man in board.pieces where man.rank != king and man.slot != board[d1]) to box
      move board[e8].piece to board[h8]
    moves: [move d1 d7, move h8 g8, move d7 e7, move g8 h8, move e7 f7]
    then: over and winners.empty
  a king and a knight can't mate:
    given: move (man in board.pieces where man.rank != king and man.slot != board[b1]) to box
    then: over and winners.empty

look:
  ending: {won: Checkmate!}
  actions: {move: {prompt: "Tap one of your men, and then where it goes."}}
  labels:
    men: '{rank}'
    quiet: count of quiet moves
    has: "{p} has a man on {square}"
    is_a: "the man on {square} is {rank}"
    is_clear: "the way from {a} to {b} is clear"
    forward: "{p}'s advance from {a} to {b}"
    pawn_can: "{p} can move a pawn from {a} to {b}"
    corner: "the corner that {a} reaches through {b}"
    is_beside_a_pawn: "{p} has a pawn beside {square}"
    spare: "{p}'s spare man for {rank}"
    progress: "the row of {square} as {p} counts"
  tell:
    move: "{me} moves from {origin} to {target}."
    promote: "{me} moves a pawn to {target}, and it becomes a {rank}."
  seats: {colours: [white, black]}
  pieces: {men: {as: figure, face: [rank]}}
  zones: {board: {as: chequered, turned_for: [1]}, box: {as: hidden}}
  vars: {may_castle: {as: hidden}, passed: {as: hidden}, quiet: {as: hidden}}
  icons: {pawn: ♟, knight: ♞, bishop: ♝, rook: ♜, queen: ♛, king: ♚}
  art:
    foot: [{rect: 22 80 56 11 4, stroke: gray, width: 2.5}]
    pawn: [{path: M33 80 Q44 62 43 48 A14 14 0 1 1 57 48 Q56 62 67 80 Z, stroke: gray, width: 2.5}, {use: foot}]
    knight: [{path: M30 80 Q32 62 48 48 L28 56 L19 46 L38 22 L42 10 L51 19 Q78 28 72 80 Z, stroke: gray, width: 2.5}, {circle: 42 31 3, fill: gray}, {use: foot}]
    bishop: [{path: M34 80 L41 62 Q18 44 50 16 Q82 44 59 62 L66 80 Z M58 31 L49 44, stroke: gray, width: 2.5}, {circle: 50 13 6, stroke: gray, width: 2.5}, {use: foot}]
    rook: [{path: M31 80 L35 40 L26 32 V14 H37 V22 H45 V14 H55 V22 H63 V14 H74 V32 L65 40 L69 80 Z, stroke: gray, width: 2.5}, {use: foot}]
    queen: [{path: M29 80 L12 26 L31 50 L33 15 L44 46 L50 9 L56 46 L67 15 L69 50 L88 26 L71 80 Z, stroke: gray, width: 2.5}, {use: foot}]
    king: [{path: M30 80 Q4 34 46 40 V28 H37 V20 H46 V8 H54 V20 H63 V28 H54 V40 Q96 34 70 80 Z, stroke: gray, width: 2.5}, {use: foot}]
    cover: [{use: king, at: 32 0 0.75, fill: black}, {use: knight, at: -4 20 0.8, fill: white}]
