rulekit: 1
variant_of: ludo
name: Blocks
about: Two of your pawns may share a space of the track. Nobody else can pass them, or land there.
zones:
  track: {stack: 2}
define:
  joins_own_pawn(p, space): has_pawn(p, space) and not space.full
  blocks(space): count(space.pieces) == 2 and not has_pawn(me, space)
actions:
  enter:
    and_when: not blocks(start_of(me)) else "a block stands on your start"
  advance:
    and_when: not any(blocks(path(me, progress(me, space) + n)) for n in 1..die.face) else "a block is in the way"
