"""Neighbours, steps and lines on grids, lines and rings. All come from tables made before play."""

from collections.abc import Callable, Sequence

from rulekit.compiler.ir import values
from rulekit.compiler.ir.builder import fault
from rulekit.compiler.ir.values import Expr, lookup, within
from rulekit.compiler.lowering import bit_sets
from rulekit.compiler.lowering.frame import Builtin, Frame
from rulekit.compiler.lowering.streams import Value
from rulekit.language.check import coercion
from rulekit.language.check.names import values_of
from rulekit.language.check.signatures import Use
from rulekit.language.model import types
from rulekit.language.model.box import DIRECTIONS, Box, Domain, Var, Zone
from rulekit.language.model.terms import Apply, Const, Keyed, Term, Values
from rulekit.language.model.traits import LinesOf
from rulekit.language.model.types import Sort, Type
from rulekit.language.syntax.tree import Misfit, Mistake

_OFFSETS = tuple(DIRECTIONS.values())
_COMPASS = types.symbols(tuple(range(len(_OFFSETS))))
_LONGEST_TABLE = 200_000


def _moved(box: Box, slot: int, across: int, up: int) -> int:
    place = box.places[slot]
    zone, (row, column) = place.zone, divmod(place.index, place.zone.columns)
    column = (column + across) % zone.columns if zone.shape == "ring" else column + across
    if 0 <= column < zone.columns and 0 <= row + up < zone.rows:
        return slot - place.index + (row + up) * zone.columns + column
    return -1


def _ray(box: Box, slot: int, direction: int) -> tuple[int, ...]:
    found = [slot]
    while (onward := _moved(box, found[-1], *_OFFSETS[direction])) not in (-1, slot):
        found.append(onward)
    return tuple(found[1:])


def _zones(kind: Type, box: Box) -> list[Zone]:
    return [box.zones[zone] for zone in kind.zones]


def _rows(
    frame: Frame, name: object, kind: Type, make: Callable[[int], Sequence[Sequence[int]]]
) -> tuple[tuple[int, ...], ...]:
    """`make` gives the same number of rows for each slot."""

    def table() -> tuple[tuple[int, ...], ...]:
        blank = [()] * len(make(kind.lo))
        slots = range(kind.hi + 1)
        made = (
            make(slot) if frame.box.places[slot].zone.index in kind.zones else blank
            for slot in slots
        )
        return tuple(tuple(row) for rows in made for row in rows)

    return frame.table((name, kind.zones), table)


def _check_direction(use: Use, at: int) -> None:
    kind = use.expect(at, Sort.SYMBOL)
    if not set(kind.members) <= set(_COMPASS.members):
        hint = "use `north`, `north_east`, `east` and so on"
        raise coercion.mismatch(use.arguments[at], "a direction", hint)


def _check_rays(use: Use) -> int:
    """The length of the longest ray."""
    zones = _zones(use.expect(0, Sort.SLOT), use.box)
    if sum(len(zone.places) * (zone.columns + zone.rows) for zone in zones) > 10 * _LONGEST_TABLE:
        raise Mistake(use.span, "this zone is too large to draw lines on", "walk it with `step`")
    return max(max(zone.columns, zone.rows) for zone in zones) - 1


class Directions(Builtin):
    """`directions` are `north`, `north_east`, `east` and so on round. `straight` and `diagonals`
    are four of them each. On a line or a ring, `east` counts up and `west` counts down."""

    arity = (0, 0)

    def __init__(self, name: str, members: range) -> None:
        self.name, self.forms, self._members = name, (name,), tuple(members)

    def check(self, use: Use) -> Term:
        return values_of(Domain(types.symbols(self._members), self._members), use.span)


class Step(Builtin):
    """The slot some way from another, or `none` off the edge. A ring has no edge."""

    name, arity = "step", (2, 3)
    forms = (
        "step(SLOT, DIRECTION)",
        "step(SLOT, DIRECTION, DISTANCE)",
        "step(SLOT, ACROSS)",
        "step(SLOT, ACROSS, UP)",
    )

    def check(self, use: Use) -> Type:
        slot = use.expect(0, Sort.SLOT)
        if use.expect(1, Sort.SYMBOL, Sort.NUMBER).sort is Sort.SYMBOL:
            _check_direction(use, 1)
        if len(use) == 3:
            use.expect(2, Sort.NUMBER)
        goes_round = all(zone.shape == "ring" for zone in _zones(slot, use.box))
        return (
            slot.present
            if goes_round and len(use) == 2 and use[1].sort is Sort.NUMBER
            else slot.or_none
        )

    def lower(self, frame: Frame, term: Apply) -> Value:
        box, kind = frame.box, term.arguments[0].type
        slot, way, *rest = map(frame.held, term.arguments)
        is_direction = term.arguments[1].type.sort is Sort.SYMBOL
        last = rest[0] if rest else values.expr(int(is_direction))
        ways, lasts = range(way.lo, way.hi + 1), range(last.lo, last.hi + 1)
        if (kind.hi + 1) * len(ways) * len(lasts) <= _LONGEST_TABLE // 10:
            offsets = [
                (_OFFSETS[a][0] * b, _OFFSETS[a][1] * b) if is_direction else (a, b)
                for a in ways
                for b in lasts
            ]
            rows = _rows(
                frame,
                ("step", *offsets),
                kind,
                lambda at: [[_moved(box, at, *by) for by in offsets]],
            )
            flat = frame.table(
                (id(rows), "flat"),
                lambda: tuple(to for row in rows for to in row or [-1] * len(offsets)),
            )
            at = slot * len(offsets) + ((way - way.lo) * len(lasts) + (last - last.lo))
            return within(lookup(flat, at), *term.type.bounds)
        if is_direction:
            across, up = (
                lookup([offset[axis] for offset in _OFFSETS], way) * last for axis in (0, 1)
            )
            return within(_worked_out(frame, kind, slot, across, up), *term.type.bounds)
        return within(_worked_out(frame, kind, slot, way, last), *term.type.bounds)


def _worked_out(frame: Frame, kind: Type, slot: Expr, across: Expr, up: Expr) -> Expr:
    out = frame.out
    found = out.local(-1, -1, kind.hi)
    for zone in _zones(kind, frame.box):
        with out.if_(values.both(slot >= zone.first, slot < zone.places.stop)):
            index = out.hold(within(slot - zone.first, 0, len(zone.places) - 1) % zone.size)
            column, row = index % zone.columns + across, out.hold(index // zone.columns + up)
            column = out.hold(column % zone.columns if zone.shape == "ring" else column)
            is_inside = values.both(
                values.contains(values.span(0, zone.columns), column),
                values.contains(values.span(0, zone.rows), row),
            )
            with out.if_(is_inside):
                out.set(found, slot - index + row * zone.columns + column)
    return found


class Ray(Builtin):
    """The slots beyond a slot in one direction, nearest first."""

    name, forms, arity = "ray", ("ray(SLOT, DIRECTION)",), (2, 2)

    def check(self, use: Use) -> Type:
        _check_direction(use, 1)
        return types.many(use[0].present, _check_rays(use), distinct=True, together=True)

    def lower(self, frame: Frame, term: Apply) -> Value:
        slot, direction = map(frame.held, term.arguments)
        return _rays(frame, term.arguments[0].type, slot * 8 + direction)


def _rays(frame: Frame, kind: Type, index: Expr) -> values.Row:
    rows = _rows(frame, "rays", kind, lambda at: [_ray(frame.box, at, way) for way in range(8)])
    return values.row(rows, index)


class Neighbours(Builtin):
    """The slots that touch a slot, at its corners too, or only in some directions."""

    name, forms, arity = "neighbours", ("neighbours(SLOT)", "neighbours(SLOT, DIRECTIONS)"), (1, 2)

    def check(self, use: Use) -> Type:
        slot = use.expect(0, Sort.SLOT)
        if len(use) == 2:
            ways = use.collection(1, Sort.SYMBOL).element.members
            if not isinstance(use.arguments[1], Values) or max(ways) > _COMPASS.hi:
                hint = "write `straight`, `diagonals`, or a list such as `[north, east]`"
                raise Mistake(
                    use.arguments[1].span, "these must be directions, known before play", hint
                )
        return types.many(
            slot.present, use[1].capacity if len(use) == 2 else 8, distinct=True, together=True
        )

    def lower(self, frame: Frame, term: Apply) -> Value:
        last = term.arguments[-1]
        ways = tuple(last.values) if isinstance(last, Values) else _COMPASS.members

        def around(slot: int) -> list[list[int]]:
            found = dict.fromkeys(_moved(frame.box, slot, *_OFFSETS[way]) for way in ways)
            return [[other for other in found if other not in (-1, slot)]]

        rows = _rows(frame, ("around", ways), term.arguments[0].type, around)
        return values.row(rows, frame.held(term.arguments[0]))


def _lines(box: Box, zone: Zone, length: int) -> tuple[tuple[int, ...], ...]:
    """For each slot, the straight lines of one length that pass through it, as masks."""
    runs = ((slot, *_ray(box, slot, way))[:length] for slot in zone.places for way in range(4))
    masks = sorted(
        {sum(1 << (slot - zone.first) for slot in run) for run in runs if len(run) == length}
    )
    return tuple(tuple(mask for mask in masks if mask >> at & 1) for at in range(len(zone.places)))


class InARow(Builtin):
    """The length of the longest line through a slot, straight or diagonal, on which a var has the
    same value as there."""

    name, forms, arity, takes_names = "in_a_row", ("in_a_row(SLOT, VAR)",), (2, 2), (1,)

    def check(self, use: Use) -> Type:
        longest, var = _check_rays(use), use.arguments[1]
        per = var.owner.per if isinstance(var, Keyed) and isinstance(var.owner, Var) else ()
        if var.type.sort is not Sort.VAR or len(per) != 1 or per[0].type.zones != use[0].zones:
            hint = "name a var that has `per` and this slot's zone"
            raise Mistake(var.span, "a var with one value for each slot is needed here", hint)
        assert isinstance(var, Keyed)
        use.traits.add(LinesOf(var.owner.name))
        return types.number(1, longest + 1)

    def reaches(self, frame: Frame, term: Apply, least: int) -> Expr | None:
        out, layout, (subject, var) = frame.out, frame.layout, term.arguments
        assert isinstance(var, Keyed)
        if var.owner.name not in layout.bit_sets or not 1 < least <= term.type.hi:
            return None
        zone = frame.box.zones[subject.type.zones[0]]
        lines = frame.table(("lines", zone.index, least), lambda: _lines(frame.box, zone, least))
        slot = out.hold(frame.held(subject) - zone.first)
        own = out.hold(
            bit_sets.slots_with(layout, var.owner.name, layout.vars[var.owner.name][slot])
        )
        found = out.flag(False)
        with out.each(values.row(lines, slot)) as line, out.if_((own & line).eq(line)):
            out.set(found, 1)
        return found

    def lower(self, frame: Frame, term: Apply) -> Value:
        out, (subject, var) = frame.out, term.arguments
        assert isinstance(var, Keyed)
        cells, zone = frame.layout.vars[var.owner.name], frame.box.zones[subject.type.zones[0]]
        slot = frame.held(subject)
        value, first = out.hold(cells[slot - zone.first]), out.hold(slot * 8)
        longest = out.local(1, 1, 2 * term.type.hi)
        for axis in range(4) if zone.shape == "grid" else (2,):
            length = out.local(1, 1, longest.hi)
            for way in (axis, axis + 4):
                with (
                    out.block() as broken,
                    out.each(_rays(frame, subject.type, first + way)) as other,
                ):
                    out.exit_if(cells[other - zone.first].ne(value), broken)
                    out.set(length, length + 1)
            with out.if_(length > longest):
                out.set(longest, length)
        result = values.binary("min", longest, zone.size) if zone.shape == "ring" else longest
        return within(result, 1, term.type.hi)


class Coordinate(Builtin):
    """Which row or column a slot is in, from 0 at the bottom left."""

    receivers = (Sort.SLOT,)

    def __init__(self, name: str) -> None:
        self.name, self.forms = name, (f"SLOT.{name}",)

    def check(self, use: Use) -> Type:
        counts = (
            zone.rows if self.name == "row" else zone.columns for zone in _zones(use[0], use.box)
        )
        return types.number(0, max(counts) - 1)

    def lower(self, frame: Frame, term: Apply) -> Value:
        def table() -> tuple[int, ...]:
            return tuple(
                divmod(at.index, at.zone.columns)[self.name == "column"] for at in frame.box.places
            )

        slot = frame.present(term.arguments[0])
        return within(lookup(frame.table(self.name, table), slot), 0, term.type.hi)


class Line(Builtin):
    """The slots of one row of a grid, from the left, or of one column, from the bottom."""

    arity = (2, 2)

    def __init__(self, name: str) -> None:
        self.name, self.forms = name, (f"{name}(GRID, NUMBER)",)

    def _sides(self, zone: Zone) -> tuple[int, int]:
        """How many such lines there are, and how long each is."""
        return (zone.rows, zone.columns) if self.name == "row" else (zone.columns, zone.rows)

    def check(self, use: Use) -> Type | Term:
        board, number = use.expect(0, Sort.BOARD), use.expect(1, Sort.NUMBER)
        if board.zones[1:]:
            raise Mistake(use.arguments[0].span, "which zone this is must be known before play")
        count, size = self._sides(use.box.zones[board.zones[0]])
        if isinstance(use.arguments[1], Const) and not 0 <= number.lo < count:
            hint = f"they count from 0, so the last is {count - 1}"
            raise Misfit(use.arguments[1].span, f"there is no {self.name} {number.lo}", hint)
        return types.many(use.box.slot(board), size, least=size, distinct=True, together=True)

    def lower(self, frame: Frame, term: Apply) -> Value:
        board, number = term.arguments
        zone = frame.box.zones[board.type.zones[0]]
        count, size = self._sides(zone)
        between, along = (zone.columns, 1) if self.name == "row" else (1, zone.columns)

        def table() -> tuple[tuple[int, ...], ...]:
            starts = [
                first + n * between for first in zone.places[:: zone.size] for n in range(count)
            ]
            return tuple(tuple(range(start, start + size * along, along)) for start in starts)

        instance = (frame.held(board) - zone.first) // zone.size
        site = fault(term.span, f"there is no {self.name} ", types.NUMBER, hint="they count from 0")
        at = instance * count + values.checked(frame.present(number), 0, count - 1, site)
        return values.row(frame.table((self.name, zone.index), table), frame.out.hold(at))


VALUES = (
    Directions("directions", range(8)),
    Directions("straight", range(0, 8, 2)),
    Directions("diagonals", range(1, 8, 2)),
)
FUNCTIONS = (Step(), Ray(), Neighbours(), InARow(), Line("row"), Line("column"))
FIELDS = (Coordinate("row"), Coordinate("column"))
