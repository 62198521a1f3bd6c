"""Tiles that turn, and whose sides must match. A side is a field that is named for a direction."""

from collections.abc import Callable

from rulekit.compiler.ir import values
from rulekit.compiler.ir.builder import fault
from rulekit.compiler.ir.values import Expr, lookup, within
from rulekit.compiler.library.board_arguments import check_direction
from rulekit.compiler.lowering.frame import Builtin, Frame
from rulekit.compiler.lowering.slot_tables import flattened, slot_rows, zones_of
from rulekit.compiler.lowering.streams import Value
from rulekit.diagnostics import Span, listing
from rulekit.language.check.coercion import quoted
from rulekit.language.check.signatures import Use
from rulekit.language.model import boards, types
from rulekit.language.model.boards import COMPASS
from rulekit.language.model.box import Box, Kind, Zone
from rulekit.language.model.terms import Apply, Term
from rulekit.language.model.types import Sort, Type
from rulekit.language.syntax.tree import Mistake

_MOST_ROTATIONS = len(COMPASS)


def _check_tile(use: Use) -> Type:
    """The type of a side."""
    kinds = [use.box.kinds[index] for index in use.expect(0, Sort.PIECE).members]
    found: Type | None = types.NONE
    for kind in kinds:
        for way in kind.facings:
            found = found and types.join(found, kind.fields[use.box.symbols[way]].type)
    span = use.arguments[0].span
    if found is types.NONE:
        hint = "give it fields that are named for directions, as in `{north: road, east: field}`"
        raise Mistake(span, f"{quoted(span)} has no sides", hint)
    if found is None:
        hint = "use symbols for all of them, or numbers for all of them"
        raise Mistake(span, f"the sides of {quoted(span)} can't be compared", hint)
    return found


def _sides(box: Box, kind: Kind, number: int, rotation: int, absent: int) -> list[int]:
    """What one piece shows in each direction, when it is turned so many steps clockwise."""
    ways, found = kind.facings, [absent] * len(COMPASS)
    for at, way in enumerate(ways):
        field = kind.fields[box.symbols[ways[(at - rotation) % len(ways)]]]
        is_blank = field.type.optional and field.values[number] == field.type.none
        found[way] = absent if is_blank else field.values[number]
    return found


def _side(frame: Frame, piece: Expr, rotation: Expr, way: Expr | int, absent: int) -> Expr:
    def table() -> tuple[int, ...]:
        return tuple(
            side
            for kind in frame.box.kinds
            for number in range(len(kind.pieces))
            for turned in range(_MOST_ROTATIONS)
            for side in _sides(frame.box, kind, number, turned, absent)
        )

    at = (piece * _MOST_ROTATIONS + rotation) * len(COMPASS) + way
    return lookup(frame.table(absent, table), at)


def _rotation(frame: Frame, piece: Expr) -> Expr:
    """As it lies now."""
    found = values.expr(0)
    for kind in frame.box.kinds:
        if kind.turns and piece.lo < kind.pieces.stop and piece.hi >= kind.pieces.start:
            is_one = values.both(piece >= kind.pieces.start, piece < kind.pieces.stop)
            found = values.select(
                is_one, frame.layout.vars[kind.turns][piece - kind.pieces.start], found
            )
    return frame.out.hold(found)


def _tile(frame: Frame, term: Term) -> Expr:
    return frame.require_known(frame.held(term), term.span)


def _asked_rotation(frame: Frame, piece: Expr, term: Apply) -> Expr:
    if len(term.arguments) < 3:
        return _rotation(frame, piece)
    site = fault(term.arguments[2].span, "a tile can't be turned by ", types.NUMBER)
    return frame.out.hold(
        values.checked(frame.present(term.arguments[2]), 0, _MOST_ROTATIONS - 1, site)
    )


def _require_same_shape(use: Use, zones: list[Zone]) -> None:
    """A square on hexagons would be compared on two of its sides alone."""
    kinds = [kind for at in use[0].members if (kind := use.box.kinds[at]).facings]
    if not all(zone.slots.offsets for zone in zones):
        return
    ways = {way for zone in zones for way in COMPASS if way in zone.slots.offsets}
    if not any(ways.issuperset(kind.facings) for kind in kinds):
        lacking = next(use.box.symbols[way] for way in kinds[0].facings if way not in ways)
        hint = f"its sides can be {listing(use.box.symbols[way] for way in sorted(ways))}"
        message = f"`{kinds[0].name}` have a side `{lacking}`, but `{zones[0].name}` has none"
        raise Mistake(use.span, message, hint)


def _highest_tile(frame: Frame, there: Expr, place: Type, span: Span) -> Expr:
    """What stands on a tile has no sides, and doesn't hide the tile's. -1 is none."""
    out, slot = frame.out, within(there, place.lo, place.hi)
    if not any(zone.stack for zone in zones_of(place, frame.box)):
        return out.hold(values.select(there >= 0, frame.pieces.on_slot(slot), -1))
    are_tiles = [int(bool(kind.facings)) for kind in frame.box.kinds for _ in kind.pieces]
    found = out.local(-1, -1, len(are_tiles) - 1)
    with out.if_(there >= 0), out.each(frame.pieces.all_on_slot(slot)) as piece:
        known = frame.require_known(piece, span)
        with out.if_(lookup(are_tiles, known)):
            out.set(found, known)
    return found


class Side(Builtin):
    """What a tile shows in one direction, as it is turned now, or if it were turned so many steps
    clockwise from how it is printed."""

    name, arity = "side", (2, 3)
    forms = ("side(TILE, DIRECTION)", "side(TILE, DIRECTION, ROTATION)")

    def check(self, use: Use) -> Type:
        kind = _check_tile(use)
        check_direction(use, 1)
        if len(use) == 3:
            use.expect(2, Sort.NUMBER)
        return kind.or_none if kind.sort is not Sort.FLAG else kind

    def lower(self, frame: Frame, term: Apply) -> Value:
        piece, way = _tile(frame, term.arguments[0]), frame.held(term.arguments[1])
        rotation, absent = _asked_rotation(frame, piece, term), term.type.bounds[0]
        shown = _side(frame, piece, rotation, within(way, 0, COMPASS[-1]), absent)
        return within(values.select(way > COMPASS[-1], absent, shown), *term.type.bounds)


class Fits(Builtin):
    """Whether each side of a tile would be the same as the side that faces it, if the tile lay on
    a slot. Empty slots and blank sides fit anything. Of a stack, the highest tile counts."""

    name, forms, arity = "fits", ("fits(TILE, SLOT)", "fits(TILE, SLOT, ROTATION)"), (2, 3)

    def check(self, use: Use) -> Type:
        _check_tile(use)
        _require_same_shape(use, zones_of(use.expect(1, Sort.SLOT), use.box))
        if len(use) == 3:
            use.expect(2, Sort.NUMBER)
        return types.FLAG

    def lower(self, frame: Frame, term: Apply) -> Value:
        out, (tile, place, *_), absent = frame.out, term.arguments, types.NO_NUMBER
        piece, slot = _tile(frame, tile), frame.held(place)
        rotation, fits = _asked_rotation(frame, piece, term), out.flag(True)
        ways = sorted({way for kind in tile.type.members for way in frame.box.kinds[kind].facings})
        rows = slot_rows(
            frame, "steps", place.type.zones, lambda on, at: [[on.step(at, n) for n in COMPASS]]
        )
        with out.block() as done, out.each(values.fixed_row(ways)) as way:
            there = out.hold(lookup(flattened(frame, rows), slot * len(COMPASS) + way))
            other = _highest_tile(frame, there, place.type, term.span)
            with out.if_(values.both(other >= 0, other.ne(piece))):
                other = frame.require_known(within(other, 0, other.hi), term.span)
                back = lookup([*map(boards.opposite, COMPASS)], way)
                ours = out.hold(_side(frame, piece, rotation, way, absent))
                theirs = out.hold(_side(frame, other, _rotation(frame, other), back, absent))
                are_printed = values.both(ours.ne(absent), theirs.ne(absent))
                with out.if_(values.both(ours.ne(theirs), are_printed)):
                    out.set(fits, 0)
                    out.exit(done)
        return fits


class Rotations(Builtin):
    """The steps clockwise by which a tile can be turned, from 0. Of those that leave its sides the
    same, only the first."""

    name, forms = "rotations", ("rotations(TILE)",)

    def check(self, use: Use) -> Type:
        _check_tile(use)
        most = max(len(use.box.kinds[index].facings) for index in use[0].members)
        return types.many(types.number(0, most - 1), most, least=1, distinct=True)

    def lower(self, frame: Frame, term: Apply) -> Value:
        def different(kind: Kind, sides: Callable[[int], list[int]]) -> tuple[int, ...]:
            turns = range(len(kind.facings) if kind.turns else 1)
            return tuple(sorted({tuple(sides(n)): n for n in reversed(turns)}.values()))

        def table() -> tuple[tuple[int, ...], ...]:
            box = frame.box
            return tuple(
                different(kind, lambda n: _sides(box, kind, at, n, types.NO_NUMBER))  # noqa: B023
                for kind in box.kinds
                for at in range(len(kind.pieces))
            )

        return values.row(frame.table("rotations", table), _tile(frame, term.arguments[0]))


FUNCTIONS = (Side(), Fits(), Rotations())
