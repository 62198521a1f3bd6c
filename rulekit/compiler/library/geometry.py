"""Directions, steps and neighbours, from tables that are made from a board before play."""

from dataclasses import replace

from rulekit.compiler.ir import values
from rulekit.compiler.ir.values import Expr, lookup, within
from rulekit.compiler.library.board_arguments import (
    LONGEST_TABLE,
    check_direction,
    check_touching,
    fixed_directions,
    way_number,
)
from rulekit.compiler.lowering import slot_tables
from rulekit.compiler.lowering.frame import Builtin, Frame
from rulekit.compiler.lowering.slot_tables import flattened, slot_rows, zones_of
from rulekit.compiler.lowering.streams import Value
from rulekit.language.check import coercion
from rulekit.language.check.names import values_of
from rulekit.language.check.signatures import Use
from rulekit.language.model import boards, types
from rulekit.language.model.boards import COMPASS, Board
from rulekit.language.model.box import Domain, Zone
from rulekit.language.model.terms import Apply, Term, Values
from rulekit.language.model.types import Sort, Type


class Directions(Builtin):
    """`directions` are `north`, `north_east`, `east` and so on round. `straight` and `diagonals`
    are four of them each. On a line or a ring, `east` counts up and `west` counts down. Hexagons
    have no `north` and no `south`."""

    arity = (0, 0)

    def __init__(self, name: str, members: tuple[int, ...]) -> None:
        self.name, self.forms, self._members = name, (name,), members

    def check(self, use: Use) -> Term:
        return values_of(Domain(types.symbols(self._members), self._members), use.span)


class Opposite(Builtin):
    """The other way, on the compass."""

    name, forms = "opposite", ("opposite(DIRECTION)",)

    def check(self, use: Use) -> Type:
        ways = check_direction(use, 0).members
        if not set(ways) <= set(COMPASS):
            raise coercion.mismatch(use.arguments[0], "a direction of the compass")
        return types.symbols(tuple(map(boards.opposite, ways)))

    def lower(self, frame: Frame, term: Apply) -> Value:
        turned = lookup([*map(boards.opposite, COMPASS)], frame.held(term.arguments[0]))
        return within(turned, term.type.lo, term.type.hi)


class Step(Builtin):
    """The slot some way from another, or `none` off the edge or in a hole. A ring has no edge.
    With a board's edges or corners, the one that the slot has on that side."""

    name, arity = "step", (2, 3)
    forms = (
        "step(SLOT, DIRECTION)",
        "step(SLOT, DIRECTION, DISTANCE)",
        "step(SLOT, DIRECTION, ZONE)",
        "step(SLOT, ACROSS)",
        "step(SLOT, ACROSS, UP)",
    )

    def check(self, use: Use) -> Type:
        slot = use.expect(0, Sort.SLOT)
        if use.expect(1, Sort.SYMBOL, Sort.NUMBER).sort is Sort.SYMBOL:
            check_direction(use, 1)
            if len(use) == 3 and use[2].sort is Sort.BOARD:
                return check_touching(use, 2).or_none
        if len(use) == 3:
            use.expect(2, Sort.NUMBER)
        goes_round = all(zone.slots.wraps for zone in zones_of(slot, use.box))
        return (
            slot.present
            if goes_round and len(use) == 2 and use[1].sort is Sort.NUMBER
            else slot.or_none
        )

    def lower(self, frame: Frame, term: Apply) -> Value:
        out, kind = frame.out, term.arguments[0].type
        if term.arguments[-1].type.sort is Sort.BOARD:
            return within(_on_that_side(frame, term), *term.type.bounds)
        slot, way, *rest = map(frame.held, term.arguments)
        is_direction = term.arguments[1].type.sort is Sort.SYMBOL
        last = rest[0] if rest else values.expr(int(is_direction))
        size = (kind.hi + 1) * (way.hi - way.lo + 1) * (last.hi - last.lo + 1)
        if size <= LONGEST_TABLE // 10 or (is_direction and not rest):
            found = _looked_up(frame, kind, slot, way, last, is_direction)
            return within(found, *term.type.bounds)
        reached = out.local(-1, -1, kind.hi)
        for zone in zones_of(kind, frame.box):
            with out.if_(values.both(slot >= zone.first, slot < zone.places.stop)):
                own, offsets = within(slot, zone.first, zone.places[-1]), zone.slots.offsets
                if not is_direction:
                    _shift(frame, zone, own, (way, last), reached)
                elif offsets:
                    far = 2 * len(zone.places)
                    by = [offsets.get(number, (far, far)) for number in range(way.hi + 1)]
                    across, up = (lookup([own[axis] for own in by], way) * last for axis in (0, 1))
                    _shift(frame, zone, own, (across, up), reached)
                else:
                    _follow(frame, kind, own, way, last, reached)
        return within(reached, *term.type.bounds)


def _on_that_side(frame: Frame, term: Apply) -> Expr:
    slot, direction, zone = term.arguments
    other, ways = zones_of(zone.type, frame.box)[0], frame.box.directions

    def make(board: Board, at: int) -> list[list[int]]:
        middle, outlines = boards.centre(board.outlines[at]), other.slots.outlines
        near = other.slots.touching(board.outlines[at]) if board is not other.slots else ()
        found = {boards.bearing(middle, boards.centre(outlines[part])): part for part in near}
        return [[found.get(way, -1) if board.is_placed else -1 for way in ways]]

    table = flattened(frame, slot_rows(frame, "sides", slot.type.zones, make, other))
    at = frame.held(slot) * len(ways) + way_number(frame.box, frame.held(direction))
    return lookup(table, at)


def _looked_up(
    frame: Frame, kind: Type, slot: Expr, way: Expr, last: Expr, is_direction: bool
) -> Expr:
    ways, lasts = range(way.lo, way.hi + 1), range(last.lo, last.hi + 1)

    def make(board: Board, at: int) -> list[list[int]]:
        move = board.step if is_direction else board.shifted
        return [[move(at, a, b) for a in ways for b in lasts]]

    table = flattened(frame, slot_rows(frame, (is_direction, ways, lasts), kind.zones, make))
    at = (way - way.lo) * len(lasts) + (last - last.lo)
    return lookup(table, slot * (len(ways) * len(lasts)) + at)


def _shift(
    frame: Frame, zone: Zone, slot: Expr, by: tuple[Expr, Expr], reached: values.Local
) -> None:
    out, board = frame.out, zone.slots
    index = out.hold((slot - zone.first) % zone.size)
    column, row = (
        lookup([cell[axis] for cell in board.cells], index) + by[axis] for axis in (0, 1)
    )
    column, row = out.hold(column % board.columns if board.wraps else column), out.hold(row)
    is_inside = values.both(
        values.contains(values.span(0, board.columns), column),
        values.contains(values.span(0, board.rows), row),
    )
    cells = [(c, r) for r in range(board.rows) for c in range(board.columns)]
    with out.if_(is_inside):
        at = within(row * board.columns + column, 0, len(cells) - 1)
        target = out.hold(lookup([board.slot_at.get(cell, -1) for cell in cells], at))
        out.set(reached, values.select(target < 0, -1, slot - index + target))


def _follow(
    frame: Frame, kind: Type, slot: Expr, way: Expr, distance: Expr, reached: values.Local
) -> None:
    out = frame.out
    sign = out.hold(values.select(distance < 0, -1, 1))
    out.set(reached, slot)
    with out.block() as off, out.each(values.span(0, distance * sign)):
        out.set(reached, _looked_up(frame, kind, within(reached, 0, kind.hi), way, sign, True))
        out.exit_if(reached < 0, off)


class Neighbours(Builtin):
    """The slots that touch a slot, at its corners too, or are linked to it; or those in some
    directions only. With a board's edges or corners, the ones that the slot touches there."""

    name, arity = "neighbours", (1, 2)
    forms = ("neighbours(SLOT)", "neighbours(SLOT, DIRECTIONS)", "neighbours(SLOT, ZONE)")

    def check(self, use: Use) -> Type:
        slot = use.expect(0, Sort.SLOT).present
        zones = zones_of(slot, use.box)
        if len(use) == 2 and use[1].sort is Sort.BOARD:
            found, others = check_touching(use, 1), zones_of(use[1], use.box)
            if others != zones:
                most = max(len(others[0].slots.touching(own)) for own in zones[0].slots.outlines)
                return types.many(found, most, distinct=True, together=True)
            del use.arguments[1]
        if len(use) == 2:
            most = len(fixed_directions(use, 1))
        else:
            maps = (zone.slots for zone in zones if not zone.slots.offsets)
            most = max([8, *(len(on.neighbours(at)) for on in maps for at in range(len(on.names)))])
        return types.many(slot, most, distinct=True, together=True)

    def lower(self, frame: Frame, term: Apply) -> Value:
        kind, last = term.arguments[0].type, term.arguments[-1]
        if last.type.sort is Sort.BOARD:
            pair = zones_of(kind, frame.box) + zones_of(last.type, frame.box)
            rows = slot_tables.touching(frame, *pair)
        else:
            ways = tuple(last.values) if isinstance(last, Values) else None
            rows = slot_rows(
                frame, ("around", ways), kind.zones, lambda on, at: [on.neighbours(at, ways)]
            )
        return values.row(rows, frame.held(term.arguments[0]))


class Frontier(Builtin):
    """The empty slots that share a side with one that holds a piece. While no piece lies in the
    zone, its middle slot."""

    name, forms, receivers = "frontier", ("ZONE.frontier",), (Sort.BOARD,)

    def check(self, use: Use) -> Type:
        use.piece_in(0)
        return replace(use.collection(0), least=0)

    def lower(self, frame: Frame, term: Apply) -> Value:
        out, on_slot, kind = frame.out, frame.pieces.on_slot, term.type.element
        slots, rows = frame.row(term.arguments[0]), slot_tables.beside(frame, kind.zones)
        found, is_bare = out.buffer(term.type.capacity, kind.lo, kind.hi), out.flag(True)
        with out.each(slots) as slot, out.if_(on_slot(slot) >= 0):
            out.set(is_bare, 0)
            with out.each(values.row(rows, slot)) as other:
                is_new = values.negate(values.contains(found, other))
                with out.if_(values.both(on_slot(other) < 0, is_new)):
                    out.append(found, other)
        with out.if_(is_bare):
            middles = slot_rows(frame, "middle", kind.zones, lambda on, _: [[on.middle]])
            out.append(found, lookup(flattened(frame, middles), values.item(slots, 0)))
        return found


VALUES = (
    Directions("directions", COMPASS),
    Directions("straight", COMPASS[::2]),
    Directions("diagonals", COMPASS[1::2]),
)
FUNCTIONS = (Opposite(), Step(), Neighbours())
FIELDS = (Frontier(),)
