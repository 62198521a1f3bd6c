"""Neighbours, steps and lines. All come from tables that are made from a board before play."""

from collections.abc import Callable
from dataclasses import replace

from rulekit.compiler.ir import values
from rulekit.compiler.ir.builder import fault
from rulekit.compiler.ir.values import Expr, lookup, within
from rulekit.compiler.lowering import bit_sets, slot_tables
from rulekit.compiler.lowering.frame import Builtin, Frame
from rulekit.compiler.lowering.slot_tables import flattened, slot_rows, zones_of
from rulekit.compiler.lowering.streams import Generated, Value
from rulekit.diagnostics import listing
from rulekit.language.check import coercion
from rulekit.language.check.coercion import quoted
from rulekit.language.check.names import values_of
from rulekit.language.check.signatures import Use
from rulekit.language.model import boards, types
from rulekit.language.model.boards import COMPASS, Board
from rulekit.language.model.box import Box, Domain, Var, Zone
from rulekit.language.model.terms import Apply, Const, Keyed, Term, Values
from rulekit.language.model.traits import LinesOf
from rulekit.language.model.types import Sort, Type
from rulekit.language.syntax.tree import Misfit, Mistake

_LONGEST_TABLE = 200_000


def check_direction(use: Use, at: int) -> Type:
    kind = use.expect(at, Sort.SYMBOL)
    if not set(kind.members) <= set(use.box.directions):
        own = [use.box.symbols[way] for way in use.box.directions if way not in COMPASS]
        hint = "use `north`, `north_east`, `east` and so on" + f", or {listing(own)}" * bool(own)
        raise coercion.mismatch(use.arguments[at], "a direction", hint)
    return kind


def fixed_directions(use: Use, at: int) -> tuple[int, ...]:
    ways, listed = use.collection(at, Sort.SYMBOL).element.members, use.arguments[at]
    if not isinstance(listed, Values) or not set(ways) <= set(use.box.directions):
        hint = "write `straight`, `diagonals`, or a list such as `[north, east]`"
        raise Mistake(listed.span, "these must be directions, known before play", hint)
    return tuple(listed.values)


def require_one_board(term: Term, zones: list[Zone], others: list[Zone]) -> None:
    """The slots of one board, its edges and its corners touch each other, and no others do."""
    if len({zone.part_of or zone.name for zone in (*zones, *others)}) > 1:
        names = listing((zone.name for zone in zones), "and")
        hint = "only a board's own slots, its `edges` and its `corners` do"
        raise Mistake(term.span, f"{quoted(term.span)} never touches {names}", hint)


def _way_number(box: Box, direction: Expr) -> Expr:
    """Its position among the game's directions."""
    numbers = {way: number for number, way in enumerate(box.directions)}
    return lookup([numbers.get(way, 0) for way in range(direction.hi + 1)], direction)


def _check_rays(use: Use) -> int:
    """The length of the longest ray."""
    zones = zones_of(use.expect(0, Sort.SLOT), use.box)
    if sum(len(zone.places) * (zone.columns + zone.rows) for zone in zones) > 10 * _LONGEST_TABLE:
        raise Mistake(use.span, "this zone is too large to draw lines on", "walk it with `step`")
    return max(_longest_ray(zone.slots) for zone in zones)


def _has_lines(zone: Zone, box: Box) -> bool:
    steps = (zone.slots.step(at, way) for at in range(zone.size) for way in box.directions)
    return bool(zone.slots.offsets) or any(step >= 0 for step in steps)


def _longest_ray(board: Board) -> int:
    return (max(board.columns, board.rows) if board.offsets else len(board.names)) - 1


def _rays(frame: Frame, kind: Type, slot: Expr, way: Expr | int) -> values.Row:
    ways = frame.box.directions
    rows = slot_rows(frame, "rays", kind.zones, lambda on, at: [on.ray(at, way) for way in ways])
    return values.row(rows, slot * len(ways) + way)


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
                return _check_touching(use, 2).or_none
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
        if size <= _LONGEST_TABLE // 10 or (is_direction and not rest):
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


def _check_touching(use: Use, at: int) -> Type:
    """The type of a slot of the zone that is given, which touches the first argument."""
    zones, others = zones_of(use[0], use.box), zones_of(use[at], use.box)
    require_one_board(use.arguments[at], zones, others)
    if zones[1:] or others[1:]:
        raise Mistake(use.span, "which zones these are must be known before play")
    return replace(use.box.slot(use[at]), mine=use[0].mine)


def _on_that_side(frame: Frame, term: Apply) -> Expr:
    slot, direction, zone = term.arguments
    other, ways = zones_of(zone.type, frame.box)[0], frame.box.directions

    def make(board: Board, at: int) -> list[list[int]]:
        middle, outlines = boards.centre(board.outlines[at]), other.slots.outlines
        near = other.slots.touching(board.outlines[at]) if board is not other.slots else ()
        found = {boards.bearing(middle, boards.centre(outlines[part])): part for part in near}
        return [[found.get(way, -1) if board.is_placed else -1 for way in ways]]

    table = flattened(frame, slot_rows(frame, "sides", slot.type.zones, make, other))
    at = frame.held(slot) * len(ways) + _way_number(frame.box, frame.held(direction))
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


class Ray(Builtin):
    """The slots beyond a slot in one direction, nearest first. It ends at a hole."""

    name, forms, arity = "ray", ("ray(SLOT, DIRECTION)",), (2, 2)

    def check(self, use: Use) -> Type:
        check_direction(use, 1)
        return types.many(use[0].present, _check_rays(use), distinct=True, together=True)

    def lower(self, frame: Frame, term: Apply) -> Value:
        slot, direction = map(frame.held, term.arguments)
        return _rays(frame, term.arguments[0].type, slot, _way_number(frame.box, direction))


class Between(Builtin):
    """The slots that lie between two on a line, from the first on. There are none if the two are
    not on one line. With a board's edges or corners, the ones that both slots touch."""

    name, arity = "between", (2, 3)
    forms = ("between(SLOT, SLOT)", "between(SLOT, SLOT, ZONE)")

    def check(self, use: Use) -> Type:
        use.expect(1, Sort.SLOT)
        zones = zones_of(use.expect(0, Sort.SLOT), use.box)
        if len(use) == 3:
            return self._check_shared(use, zones[0])
        if not any(_has_lines(zone, use.box) for zone in zones):
            name = zones[0].part_of or zones[0].name
            edges = [z.name for z in use.box.zones if z.part_of == name and z is not zones[0]]
            ends = ", ".join(argument.span.text for argument in use.arguments)
            joining = f"first(between({ends}, {edges[0] if edges else 'EDGES'}))"
            hint = f"for the edge that joins two slots, write `{joining}`"
            raise Misfit(use.span, f"`{zones[0].name}` has no directions, so it has no lines", hint)
        return types.many(use[0].present, _check_rays(use), distinct=True, together=True)

    def _check_shared(self, use: Use, zone: Zone) -> Type:
        use.expect(2, Sort.BOARD)
        found, other = _check_touching(use, 2), zones_of(use[2], use.box)[0]
        if use[1].zones != use[0].zones or other is zone:
            hint = "name two slots of one zone and then another zone, as in `between(a, b, roads)`"
            raise Mistake(use.span, "these zones don't fit together", hint)
        most = max(len(other.slots.touching(own)) for own in zone.slots.outlines)
        return types.many(found, most, distinct=True, together=True)

    def _shared(self, frame: Frame, term: Apply) -> Value:
        out, (first, second, zone) = frame.out, term.arguments
        pair = zones_of(first.type, frame.box) + zones_of(zone.type, frame.box)
        rows, slot, target = slot_tables.touching(frame, *pair), *map(frame.held, (first, second))

        def visit(body: Callable[[Value], None]) -> None:
            with out.if_(slot.ne(target)), out.each(values.row(rows, slot)) as part:
                is_shared = values.contains(values.row(rows, target), part)
                with out.if_(is_shared):
                    body(part)

        return Generated(visit)

    def _to_each_slot(self, box: Box) -> Callable[[Board, int], list[tuple[int, ...]]]:
        def make(board: Board, slot: int) -> list[tuple[int, ...]]:
            rays = (board.ray(slot, way) for way in reversed(box.directions))
            found = {target: ray[:at] for ray in rays for at, target in enumerate(ray)}
            return [found.get(target, ()) for target in range(len(board.names))]

        return make

    def lower(self, frame: Frame, term: Apply) -> Value:
        if term.arguments[2:]:
            return self._shared(frame, term)
        out, kind = frame.out, term.arguments[0].type
        slot, target = map(frame.held, term.arguments)
        zone, *others = zones_of(kind, frame.box)
        is_one_board = (
            not others and zone.instances == 1 and term.arguments[1].type.zones == kind.zones
        )
        if is_one_board and zone.places.stop * zone.size <= _LONGEST_TABLE // 10:
            rows = slot_rows(frame, "between", kind.zones, self._to_each_slot(frame.box))
            return values.row(rows, out.hold(slot * zone.size + (target - zone.first)))

        def visit(body: Callable[[Value], None]) -> None:
            with out.block() as done, out.each(values.span(0, len(frame.box.directions))) as way:
                ray = _rays(frame, kind, slot, way)
                with out.if_(values.contains(ray, target)), out.each(ray) as other:
                    out.exit_if(other.eq(target), done)
                    body(other)

        return Generated(visit)


class Neighbours(Builtin):
    """The slots that touch a slot, at its corners too, or are linked to it; or those in some
    directions only. With a board's edges or corners, the ones that the slot touches there."""

    name, arity = "neighbours", (1, 2)
    forms = ("neighbours(SLOT)", "neighbours(SLOT, DIRECTIONS)", "neighbours(SLOT, ZONE)")

    def check(self, use: Use) -> Type:
        slot = use.expect(0, Sort.SLOT).present
        zones = zones_of(slot, use.box)
        if len(use) == 2 and use[1].sort is Sort.BOARD:
            found, others = _check_touching(use, 1), zones_of(use[1], use.box)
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


def _lines(zone: Zone, length: int) -> tuple[tuple[int, ...], ...]:
    """For each slot, the straight lines of one length that pass through it, as masks."""
    runs = (
        [first + slot for slot in (at, *zone.slots.ray(at, way))[:length]]
        for first in range(0, len(zone.places), zone.size)
        for at in range(zone.size)
        for way in COMPASS
    )
    masks = sorted({sum(1 << slot for slot in run) for run in runs if len(run) == length})
    return tuple(tuple(mask for mask in masks if mask >> at & 1) for at in range(len(zone.places)))


def var_of_slots(use: Use, at: int, zones: tuple[int, ...]) -> Var:
    """An argument that is the bare name of a var with one value for each slot of one zone."""
    var = use.arguments[at]
    if isinstance(var, Keyed) and isinstance(var.owner, Var) and var.type.sort is Sort.VAR:
        key, *others = (per.type for per in var.owner.per)
        if key.sort is Sort.SLOT and not others and key.zones[0] in zones:
            return var.owner
    hint = "name a var that has `per` and this slot's zone"
    raise Mistake(var.span, "a var with one value for each slot is needed here", hint)


class InARow(Builtin):
    """The length of the longest line through a slot, straight or diagonal, on which a var has the
    same value as there."""

    name, forms, arity, takes_names = "in_a_row", ("in_a_row(SLOT, VAR)",), (2, 2), (1,)

    def check(self, use: Use) -> Type:
        longest, zones = _check_rays(use), use[0].zones
        use.traits.add(LinesOf(var_of_slots(use, 1, () if zones[1:] else zones).name))
        return types.number(1, longest + 1)

    def reaches(self, frame: Frame, term: Apply, least: int) -> Expr | None:
        out, layout, (subject, var) = frame.out, frame.layout, term.arguments
        assert isinstance(var, Keyed)
        if var.owner.name not in layout.bit_sets or not 1 < least <= term.type.hi:
            return None
        zone = frame.box.zones[subject.type.zones[0]]
        lines = frame.table(("lines", zone.index, least), lambda: _lines(zone, least))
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
        slot, steps = frame.held(subject), zone.slots.steps
        value, longest = out.hold(cells[slot - zone.first]), out.local(1, 1, 2 * term.type.hi)
        for axis in sorted({way % 4 for way in COMPASS if max(steps.get(way, [-1])) >= 0}):
            length = out.local(1, 1, longest.hi)
            for way in (axis, axis + 4):
                with (
                    out.block() as broken,
                    out.each(_rays(frame, subject.type, slot, way)) as other,
                ):
                    out.exit_if(cells[other - zone.first].ne(value), broken)
                    out.set(length, length + 1)
            with out.if_(length > longest):
                out.set(longest, length)
        may_meet = zone.slots.wraps or not zone.slots.offsets
        return within(
            values.binary("min", longest, zone.size) if may_meet else longest, 1, term.type.hi
        )


class Coordinate(Builtin):
    """Which row or column a slot is in, from 0 at the bottom left. A column of hexagons leans to
    the north-east."""

    receivers = (Sort.SLOT,)

    def __init__(self, name: str) -> None:
        self.name, self.forms = name, (f"SLOT.{name}",)

    def check(self, use: Use) -> Type:
        counts = (
            zone.rows if self.name == "row" else zone.columns for zone in zones_of(use[0], use.box)
        )
        return types.number(0, max(counts) - 1)

    def lower(self, frame: Frame, term: Apply) -> Value:
        def table() -> tuple[int, ...]:
            places = (at for at in frame.box.places if at.zone.board)
            return tuple(at.zone.slots.cells[at.index][self.name == "row"] for at in places)

        slot = frame.present(term.arguments[0])
        return within(lookup(frame.table(self.name, table), slot), 0, term.type.hi)


class Line(Builtin):
    """The slots of one row of a board, from the left, or of one column, from the bottom."""

    arity = (2, 2)

    def __init__(self, name: str) -> None:
        self.name, self.forms = name, (f"{name}(GRID, NUMBER)",)

    def _lines(self, board: Board) -> list[list[int]]:
        is_row = self.name == "row"
        lines: list[list[int]] = [[] for _ in range(board.rows if is_row else board.columns)]
        for cell, slot in sorted(board.slot_at.items()):
            lines[cell[is_row]].append(slot)
        return lines

    def check(self, use: Use) -> Type | Term:
        board, number = use.expect(0, Sort.BOARD), use.expect(1, Sort.NUMBER)
        if board.zones[1:]:
            raise Mistake(use.arguments[0].span, "which zone this is must be known before play")
        sizes = [*map(len, self._lines(use.box.zones[board.zones[0]].slots))]
        if isinstance(use.arguments[1], Const) and not 0 <= number.lo < len(sizes):
            hint = f"they count from 0, so the last is {len(sizes) - 1}"
            raise Misfit(use.arguments[1].span, f"there is no {self.name} {number.lo}", hint)
        slot = use.box.slot(board)
        return types.many(slot, max(sizes), least=min(sizes), distinct=True, together=True)

    def lower(self, frame: Frame, term: Apply) -> Value:
        board, number = term.arguments
        zone = frame.box.zones[board.type.zones[0]]
        count = zone.rows if self.name == "row" else zone.columns

        def table() -> tuple[tuple[int, ...], ...]:
            lines, firsts = self._lines(zone.slots), zone.places[:: zone.size]
            return tuple(tuple(first + slot for slot in line) for first in firsts for line in lines)

        instance = (frame.held(board) - zone.first) // zone.size
        site = fault(term.span, f"there is no {self.name} ", types.NUMBER, hint="they count from 0")
        at = instance * count + values.checked(frame.present(number), 0, count - 1, site)
        return values.row(frame.table((self.name, zone.index), table), frame.out.hold(at))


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
FUNCTIONS = (
    Opposite(),
    Step(),
    Ray(),
    Between(),
    Neighbours(),
    InARow(),
    Line("row"),
    Line("column"),
)
FIELDS = (Coordinate("row"), Coordinate("column"), Frontier())
