"""Breadth-first search over a board, and Dijkstra's where slots have a cost.

A search goes from slot to neighbouring slot, or, where it is given two zones of one board, by turns
through the one and the other. It asks whether a slot is open only when it gets there, and hands on
each slot as it is reached, so a caller that has seen enough ends it early.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from rulekit.compiler.ir import steps, values
from rulekit.compiler.ir.builder import fault
from rulekit.compiler.ir.values import Buffer, Expr, Load, Local, Region, Seq, expr, within
from rulekit.compiler.lowering import slot_tables, streams
from rulekit.compiler.lowering.frame import Frame
from rulekit.identities import frozen_node
from rulekit.language.model import terms
from rulekit.language.model.boards import Board
from rulekit.language.model.box import Var, Zone
from rulekit.language.model.terms import Term
from rulekit.language.model.types import INT_MAX, NUMBER, Type

Test = Callable[[Expr], Expr]
_STAMPS = 2**62


@frozen_node
class Route:
    """What a search may use."""

    zone: Zone
    """That of the slots at which it begins and ends."""
    through: Zone | None
    open_slots: Term | None
    """A zone of which it names no slot is open all over."""
    directions: tuple[int, ...] | None
    cost: Var | None

    @property
    def zones(self) -> tuple[Zone, ...]:
        return (self.zone, self.through) if self.through else (self.zone,)


class Search:
    """Marks are stamped with the search's number, so that none needs clearing."""

    def __init__(self, frame: Frame, term: Term, route: Route) -> None:
        self._frame, self._out, self._term, self._route = frame, frame.out, term, route
        self._lo = min(zone.first for zone in route.zones)
        self._hi = max(zone.places[-1] for zone in route.zones)
        self._most = sum(len(zone.places) for zone in route.zones)
        self._depth = frame.unit.open_searches[term]
        counter = self._region("stamp", 1, _STAMPS)[0]
        self._stamp = self._out.hold(within(counter + 1, 1, _STAMPS))
        self._out.store(counter, self._stamp)

    def _region(self, purpose: object, size: int, hi: int) -> Region:
        """One search may run inside another, even of the same line, or call a define that does."""
        frame = self._frame
        key = self._term, purpose, self._depth, frame.unit.procedures.game_over
        return frame.table(key, lambda: frame.layout.allocate(size, -1, hi, memory="work"))

    def _cell(self, purpose: object, slot: Expr, hi: int = _STAMPS) -> Load:
        return self._region(purpose, self._hi - self._lo + 1, hi)[slot - self._lo]

    def length(self, slot: Expr) -> Load:
        return self._cell("length", slot, INT_MAX)

    def previous(self, slot: Expr) -> Load:
        return self._cell("previous", slot, self._hi)

    def among(self, slots: Term, frame: Frame | None = None) -> Test:
        """A test for a slot of this search. It goes through the collection only if it must."""
        frame, out = frame or self._frame, self._out
        match slots:
            case terms.Contents():
                row = frame.row(slots)
                return lambda slot: values.contains(row, slot)
            case terms.Apply() if slots.builtin.name == "+":
                first, second = (self.among(part, frame) for part in slots.arguments)
                return lambda slot: self._joined(first(slot), lambda: second(slot), is_and=False)
            case terms.Call():
                return self.among(slots.body, frame.called(slots.parameters, slots.arguments))
            case terms.Comprehension(clauses=[clause], element=terms.Local() as item) if (
                item.binding is clause.binding and clause.condition
            ):
                source, condition = self.among(clause.source, frame), clause.condition

                def passes(slot: Expr) -> Expr:
                    own = frame.plus(clause.binding, within(slot, item.type.lo, item.type.hi))
                    return self._joined(source(slot), lambda: own.scalar(condition), is_and=True)

                return passes
            case terms.ListOf(items=[only]):
                return out.hold(frame.scalar(only)).eq

        def mark(slot: Expr) -> None:
            with out.if_(values.both(slot >= self._lo, slot <= self._hi)):
                out.store(self._cell(slots, slot), self._stamp)

        frame.each(slots, lambda slot: mark(out.hold(slot)))
        return lambda slot: self._cell(slots, slot).eq(self._stamp)

    def _joined(self, first: Expr, second: Callable[[], Expr], *, is_and: bool) -> Expr:
        if isinstance(first, values.Const):
            return second() if bool(first.lo) == is_and else first
        result = self._out.local(first, 0, 1)
        with self._out.if_(result if is_and else values.negate(result)):
            self._out.set(result, second())
        return result

    def run(self, starts: Term, body: Callable[[Expr], None], *, measures: bool = False) -> None:
        """Visits the slots that are reached, nearest first. Only a search that `measures` begins
        on slots that are not open, and knows lengths and previous slots."""
        out, route = self._out, self._route
        with self._opened():
            is_open = self._openness()
            queue = out.buffer(self._most, self._lo, self._hi)

            def begin(slot: Expr) -> None:
                with self._first_visit(slot), out.if_(expr(1) if measures else is_open(slot)):
                    out.append(queue, slot)
                    if measures:
                        out.store(self.length(slot), 0)
                        out.store(self.previous(slot), -1)

            self._frame.each(starts, lambda slot: begin(out.hold(slot)), present=True)
            with out.block() as done, out.each(values.span(0, self._most)) as at:
                out.exit_if(at >= values.length(queue), done)
                if route.cost:
                    self._bring_nearest_forward(queue, at)
                here = out.hold(values.item(queue, at))
                with out.if_(self._is_in(route.zone, here)):
                    body(within(here, route.zone.first, route.zone.places[-1]))
                with out.each(self._onward(here)) as there:
                    if measures:
                        self._measure(queue, here, there, is_open)
                    else:
                        with self._first_visit(there), out.if_(is_open(there)):
                            out.append(queue, there)

    @contextmanager
    def _opened(self) -> Iterator[None]:
        self._frame.unit.open_searches[self._term] += 1
        yield
        self._frame.unit.open_searches[self._term] -= 1

    @contextmanager
    def _first_visit(self, slot: Expr) -> Iterator[None]:
        with self._out.if_(self._cell("seen", slot).ne(self._stamp)):
            self._out.store(self._cell("seen", slot), self._stamp)
            yield

    def _is_in(self, zone: Zone, slot: Expr) -> Expr:
        return values.both(slot >= zone.first, slot <= zone.places[-1])

    def _openness(self) -> Test:
        route = self._route
        if route.open_slots is None:
            return lambda _: expr(1)
        is_named, named = self.among(route.open_slots), route.open_slots.type.element.zones
        if route.zone.index in named:
            return is_named
        return lambda slot: self._joined(
            self._is_in(route.zone, slot), lambda: is_named(slot), is_and=False
        )

    def _onward(self, here: Expr) -> Seq:
        frame, route = self._frame, self._route
        if route.through:
            key = route.zone.index, route.through.index
            rows = frame.table(key, lambda: _by_turns(frame, *route.zones))
        elif ways := route.directions:
            rows = slot_tables.slot_rows(
                frame, ways, [route.zone.index], lambda on, at: [on.neighbours(at, ways)]
            )
        else:
            rows = slot_tables.beside(frame, [route.zone.index])
        return replace(values.row(rows, here), lo=self._lo, hi=self._hi)

    def _measure(self, queue: Buffer, here: Expr, there: Local, is_open: Test) -> None:
        """A slot that is not open has the length -1."""
        out = self._out
        with self._first_visit(there):
            out.store(self.length(there), -1)
            with out.if_(is_open(there)):
                out.store(self.length(there), INT_MAX)
                out.append(queue, there)
        with out.if_(self.length(there) > self.length(here)):
            length = out.hold(self.length(here) + self._cost(there))
            with out.if_(length < self.length(there)):
                out.store(self.length(there), length)
                out.store(self.previous(there), here)

    def _cost(self, slot: Expr) -> Expr:
        out, var = self._out, self._route.cost
        if var is None:
            return self._is_in(self._route.zone, slot)
        zone, cost = self._frame.box.zones[var.per[0].type.zones[0]], out.local(0, 0, INT_MAX)
        with out.if_(self._is_in(zone, slot)):
            value = out.hold(self._frame.layout.vars[var.name][slot - zone.first])
            site = fault(self._term.span, f"a `{var.name}` on the way is ", NUMBER.or_none)
            hint = f"a cost is a number from 0 up; where the way is free, write `{var.name}: 0`"
            out.require(value >= 0, replace(site, hint=hint), value)
            out.set(cost, value)
        return cost

    def _bring_nearest_forward(self, queue: Buffer, at: Expr) -> None:
        out = self._out
        with out.each(values.span(at + 1, values.length(queue))) as other:
            first, rival = (out.hold(values.item(queue, index)) for index in (at, other))
            with out.if_(self.length(rival) < self.length(first)):
                out.emit(steps.Put(queue, rival, at))
                out.emit(steps.Put(queue, first, other))

    def way_to(self, end: Expr, kind: Type) -> Buffer:
        """The slots after the start, up to a slot that was measured, or none for -1."""
        out, zone = self._out, self._route.zone
        back, slot = streams.new_buffer(out, kind), out.local(end, -1, self._hi)
        with out.block() as done, out.each(values.span(0, self._most)):
            out.exit_if(slot < 0, done)
            here = out.hold(within(slot, self._lo, self._hi))
            out.set(slot, self.previous(here))
            with out.if_(values.both(slot >= 0, self._is_in(zone, here))):
                out.append(back, here)
        return streams.copied(out, streams.backwards(out, back), kind)


def _by_turns(frame: Frame, zone: Zone, through: Zone) -> slot_tables.Rows:
    """From each slot of either zone to those of the other that it touches."""
    found: dict[int, tuple[int, ...]] = {}
    for ours, theirs in ((zone, through), (through, zone)):

        def make(board: Board, at: int, other: Board = theirs.slots) -> list[list[int]]:
            own = board.outlines[at][-1:] if at in board.one_way else board.outlines[at]
            onward = other.touching(own)
            return [[n for n in onward if n not in other.one_way or other.outlines[n][0] in own]]

        rows = slot_tables.slot_rows(frame, "onward", [ours.index], make, theirs)
        found |= {slot: rows[slot] for slot in ours.places}
    return tuple(found.get(slot, ()) for slot in range(max(found) + 1))
