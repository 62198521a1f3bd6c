"""Finding items in collections, and making collections from others."""

from collections.abc import Callable
from dataclasses import replace
from math import comb

from rulekit import limits
from rulekit.compiler.ir import steps, values
from rulekit.compiler.ir.builder import fault
from rulekit.compiler.ir.values import Expr, Seq, expr
from rulekit.compiler.library.logic import identified, order_of, rank
from rulekit.compiler.lowering import streams
from rulekit.compiler.lowering.frame import Builtin, Frame
from rulekit.compiler.lowering.streams import Generated, Value, scalar
from rulekit.diagnostics import did_you_mean, listing
from rulekit.language import coercion, types
from rulekit.language.coercion import SINGLE, quoted
from rulekit.language.signatures import Use
from rulekit.language.syntax import Mistake
from rulekit.language.terms import Apply, Comprehension, Const, Contents, Term, Values
from rulekit.language.types import Sort, Type

Body = Callable[[Value], None]


def check_member(use: Use, item: int, among: int) -> None:
    """Makes one argument fit the items of another."""
    box, kind = use.box, use.collection(among, *SINGLE, Sort.BOARD).element
    value = use.arguments[item] = coercion.towards(use.arguments[item], kind, box)
    use.arguments[among] = coercion.towards(use.arguments[among], types.many(value.type, 1), box)
    if value.type.sort is not use[among].element.sort:
        hint = None
        if (value.type.sort, kind.sort) == (Sort.PIECE, Sort.SLOT):
            hint = f"for what lies there, write `{use.arguments[among].span.text}.pieces`"
        elif kind.sort is Sort.PIECE:
            pieces = use.arguments[among].span.text
            hint = f"write `any(x.FIELD == {value.span.text} for x in {pieces})`"
        message = f"{quoted(value.span)} is {value.type}, so it is never in {use[among]}"
        raise Mistake(use.span, message, hint)
    coercion.require_overlap(value, use[among].element, box)


def generated_items(use: Use, *sorts: Sort) -> Type:
    """For a function that gives the `x` of `E for x in C`: the type of those items."""
    kind, generator = use.collection(0), use.arguments[0]
    if kind.element.sort not in sorts:
        wanted = " or ".join(sort.value for sort in sorts)
        raise Mistake(generator.span, f"each value here is {kind.element}, but {wanted} is needed")
    if kind.element.sort is Sort.SYMBOL:
        order_of(kind.element, generator, use.box)
    if not isinstance(generator, Comprehension):
        return kind
    source = generator.clauses[0].source.type
    if generator.clauses[1:] or source.element.sort is Sort.MANY:
        raise Mistake(generator.span, "this takes one `for`, over a plain collection")
    return replace(source.sifted, least=kind.least)


class Membership(Builtin):
    """Whether a collection has a value."""

    arity = (2, 2)

    def __init__(self, name: str) -> None:
        self.name, self.forms = name, (f"VALUE {name} COLLECTION",)

    def check(self, use: Use) -> Type:
        check_member(use, 0, 1)
        return types.FLAG

    def lower(self, frame: Frame, term: Apply) -> Value:
        found = self._found(frame, *term.arguments)
        return found if self.name == "in" else values.negate(found)

    def _found(self, frame: Frame, item: Term, among: Term) -> Expr:
        out = frame.out
        value = out.hold(identified(frame, frame.scalar(item), item))
        if isinstance(among, Contents) and item.type.sort is Sort.PIECE:
            place = frame.layout.where[values.within(value, 0, value.hi)]
            return values.both(value >= 0, place.eq(frame.held(among.zone)))
        stream = frame.stream(among)
        if isinstance(stream, Seq) and frame.knower is None:
            return values.contains(stream, value)
        found = out.flag(False)

        def compare(other: Expr) -> None:
            with out.if_(identified(frame, other, among).eq(value)):
                out.set(found, 1)
                out.exit(done)

        with out.block() as done:
            streams.each_scalar(out, stream, compare)
        return found


class Indexing(Builtin):
    """An item by its position from 0, or a slot by its name. On a ring, positions wrap round."""

    name, forms, arity = "[]", ("COLLECTION[POSITION]", "ZONE[NAME]"), (2, 2)

    def check(self, use: Use) -> Type | Term:
        subject, index = use.arguments
        zones = [use.box.zones[zone] for zone in subject.type.zones]
        kind = use.collection(0, *SINGLE, Sort.BOARD)
        if subject.type.sort is Sort.BOARD and index.type.sort is Sort.SYMBOL:
            names = [name for zone in zones for name in zone.slot_names]
            if not any(use.box.symbols[member] in names for member in index.type.members):
                hint = (
                    did_you_mean(index.span.text, names) or f"its slots are {listing(names, 'and')}"
                )
                raise Mistake(
                    index.span, f"{quoted(subject.span)} has no slot {quoted(index.span)}", hint
                )
            return kind.element
        at = use.expect(1, Sort.NUMBER)
        wraps = subject.type.sort is Sort.BOARD and any(zone.shape == "ring" for zone in zones)
        if not wraps and isinstance(index, Const) and not 0 <= at.lo < kind.capacity:
            # It may be guarded by a test of the number of players.
            if (
                at.lo < 0
                or kind.element.sort is not Sort.PLAYER
                or at.lo >= use.box.player_range[-1]
            ):
                hint = f"positions count from 0, so the last is {kind.capacity - 1}"
                raise Mistake(index.span, f"{quoted(subject.span)} has no position {at.lo}", hint)
        elif (
            isinstance(subject, Values)
            and isinstance(index, Const)
            and kind.element.sort is not Sort.PIECE
        ):
            value = subject.values[at.lo]
            is_number = kind.element.sort is Sort.NUMBER and not kind.element.optional
            return Const(types.number(value, value) if is_number else kind.element, use.span, value)
        return kind.element

    def lower(self, frame: Frame, term: Apply) -> Value:
        out, (subject, index), box = frame.out, term.arguments, frame.box
        row, at = frame.row(subject), frame.present(index)
        size = values.length(row)
        site = fault(
            term.span,
            f"{quoted(subject.span)} has nothing at ",
            index.type.present,
            hint="positions count from 0",
        )
        is_board = isinstance(subject, Contents) and term.type.sort is Sort.SLOT
        zones = [box.zones[zone] for zone in term.type.zones] if is_board else []
        if index.type.sort is Sort.SYMBOL:
            at, named = out.hold(at), expr(-1)
            for zone in sorted(zones, key=lambda zone: zone.first):
                table = [
                    zone.slot_names.index(s) if s in zone.slot_names else -1 for s in box.symbols
                ]
                named = values.select(
                    values.part(row) >= zone.first, values.lookup(table, at), named
                )
            named = out.hold(named)
            out.require(named >= 0, site, at)
            return values.item(row, values.within(named, 0, size.hi - 1))
        if zones and all(zone.shape == "ring" for zone in zones):
            return values.item(row, at % size)
        if isinstance(size, values.Const) and size.lo:
            return values.item(row, values.checked(at, 0, size.lo - 1, site))
        at = out.hold(at)
        out.require(values.both(at >= 0, at < size), site, at)
        return values.item(row, values.within(at, 0, size.hi - 1))


class End(Builtin):
    """The first or last item, or `none` if there is none. A pile is in order from the bottom up."""

    def __init__(self, name: str) -> None:
        self.name, self.forms = name, (f"{name}(COLLECTION)",)

    def check(self, use: Use) -> Type:
        kind = use.collection(0, *SINGLE, Sort.BOARD)
        return (
            kind.element if kind.least or kind.element.sort is Sort.FLAG else kind.element.or_none
        )

    def lower(self, frame: Frame, term: Apply) -> Value:
        out, stream = frame.out, frame.stream(term.arguments[0])
        absent = 0 if term.type.sort is Sort.FLAG else term.type.bounds[0]
        if isinstance(stream, Seq):
            size = out.hold(values.length(stream))
            at = 0 if self.name == "first" else values.within(size - 1, 0, size.hi)
            return values.select(size > 0, values.item(stream, at), absent)
        found = out.local(absent, *term.type.bounds)

        def take(item: Expr) -> None:
            out.set(found, item)
            if self.name == "first":
                out.exit(done)

        with out.block() as done:
            streams.each_scalar(out, stream, take)
        return found


class Index(Builtin):
    """A position from 0: of a symbol in its enum, a slot in its zone, a player at the table, or a
    value in a collection (`none` if it isn't there)."""

    name, forms, arity = "index", ("index(VALUE)", "index(VALUE, COLLECTION)"), (1, 2)

    def check(self, use: Use) -> Type:
        if len(use) == 2:
            check_member(use, 0, 1)
            return types.number(0, use[1].capacity - 1).or_none
        kind = use.expect(0, Sort.SYMBOL, Sort.PLAYER, Sort.SLOT)
        if kind.sort is Sort.SYMBOL:
            return types.number(0, len(order_of(kind, use.arguments[0], use.box)) - 1)
        return types.number(
            0, max((use.box.zones[z].size for z in kind.zones), default=kind.hi + 1) - 1
        )

    def lower(self, frame: Frame, term: Apply) -> Value:
        out, subject = frame.out, term.arguments[0]
        if len(term.arguments) == 2:
            value = out.hold(identified(frame, frame.scalar(subject), subject))
            row = frame.row(term.arguments[1])
            return values.select(
                values.contains(row, value), values.position(row, value), types.NO_NUMBER
            )
        value = values.within(frame.present(subject), subject.type.lo, subject.type.hi)
        if subject.type.sort is Sort.SLOT:
            indexes = frame.table(
                "indexes", lambda: tuple(place.index for place in frame.box.places)
            )
            return values.within(values.lookup(indexes, value), 0, term.type.hi)
        return rank(frame, value, subject.type, subject)


class From(Builtin):
    """In a `for`: begins with one item, and goes round to the one before it."""

    name, forms, arity = "from", ("for x in COLLECTION from ITEM:",), (2, 2)

    def check(self, use: Use) -> Type:
        check_member(use, 1, 0)
        return use[0]

    def lower(self, frame: Frame, term: Apply) -> Value:
        out, (among, item) = frame.out, term.arguments
        row, first = frame.row(among), frame.held(item)
        site = fault(item.span, f"{quoted(item.span)} is not in {quoted(among.span)}")
        out.require(values.contains(row, first), site)
        if isinstance(among, Values) and 0 < len(among.values) <= limits.PLAYERS:
            listed = tuple(among.values)
            turned = tuple(listed[at:] + listed[:at] for at in range(len(listed)))
            return values.row(turned, out.hold(values.position(row, first)))
        start, size = out.hold(values.position(row, first)), out.hold(values.length(row))

        def visit(body: Body) -> None:
            with out.each(values.span(start, start + size)) as at:
                body(values.item(row, at % size))

        return Generated(visit)


class Leading(Builtin):
    """The items from the first one on, for as long as a condition holds."""

    name, forms = "leading", ("leading(CONDITION for x in COLLECTION)",)

    def check(self, use: Use) -> Type:
        return generated_items(use, Sort.FLAG).sifted

    def lower(self, frame: Frame, term: Apply) -> Value:
        def visit(body: Body) -> None:
            def take(item: Value, holds: Value) -> None:
                frame.out.exit_if(values.negate(scalar(holds)), done)
                body(item)

            with frame.out.block() as done:
                frame.comprehend(term.arguments[0], take)

        return Generated(visit)


class Sorted(Builtin):
    """The items from the lowest value to the highest. Equal ones keep their order."""

    name, forms = "sorted", ("sorted(COLLECTION)", "sorted(VALUE for x in COLLECTION)")

    def check(self, use: Use) -> Type:
        return generated_items(use, Sort.NUMBER, Sort.SYMBOL)

    def lower(self, frame: Frame, term: Apply) -> Value:
        out, source = frame.out, term.arguments[0]
        items = streams.new_buffer(out, term.type)
        ranks = out.buffer(items.capacity, types.INT_MIN, types.INT_MAX)

        def place(item: Value, value: Value) -> None:
            kind = source.type.element
            streams.require_room(out, items, term.type)
            ranked = rank(frame, frame.without_none(scalar(value), kind, source.span), kind, source)
            streams.sort_in(out, ranks, ranked, (items, scalar(item)))

        frame.comprehend(source, place)
        return items


class Reversed(Builtin):
    """The items from the last to the first."""

    name, forms = "reversed", ("reversed(COLLECTION)",)

    def check(self, use: Use) -> Type | Term:
        kind, source = use.collection(0, *SINGLE), use.arguments[0]
        return replace(source, values=source.values[::-1]) if isinstance(source, Values) else kind

    def lower(self, frame: Frame, term: Apply) -> Value:
        row = frame.row(term.arguments[0])

        def visit(body: Body) -> None:
            size = frame.out.hold(values.length(row))
            with frame.out.each(values.span(0, size)) as at:
                body(values.item(row, values.within(size - at - 1, 0, size.hi)))

        return Generated(visit)


class Distinct(Builtin):
    """The items without repeats."""

    name, forms = "distinct", ("distinct(COLLECTION)",)

    def check(self, use: Use) -> Type:
        kind = use.collection(0, *SINGLE)
        different = (
            len(kind.element.members)
            if kind.element.sort is Sort.SYMBOL
            else kind.element.hi - kind.element.lo + 1
        )
        capacity = min(kind.capacity, different + kind.element.optional)
        return replace(kind, distinct=True, least=min(kind.least, 1), capacity=capacity)

    def lower(self, frame: Frame, term: Apply) -> Value:
        out, met = frame.out, streams.new_buffer(frame.out, term.type)

        def add(item: Expr) -> None:
            item = out.hold(identified(frame, item, term))
            with out.if_(values.negate(values.contains(met, item))):
                streams.add(out, met, item, term.type)

        frame.each(term.arguments[0], add)
        return met


class Subsets(Builtin):
    """Every way to take some of the items: any number, exactly so many, or from so many to so
    many. A move writes one with commas, as in `keep 2,2,5`, or as `none`."""

    name, arity = "subsets", (1, 3)
    forms = ("subsets(COLLECTION)", "subsets(COLLECTION, SIZE)", "subsets(COLLECTION, LEAST, MOST)")

    def check(self, use: Use) -> Type:
        kind = use.collection(0, *SINGLE)
        sizes = [use.expect(at, Sort.NUMBER) for at in range(1, len(use))]
        most = max(0, min(kind.capacity, sizes[-1].hi)) if sizes else kind.capacity
        if most > limits.SUBSET:
            hint = "say how many at most: `subsets(COLLECTION, 0, 5)`"
            raise Mistake(use.span, f"a subset can't have more than {limits.SUBSET} items", hint)
        ways = sum(comb(kind.capacity, size) for size in range(most + 1))
        return types.many(replace(kind.sifted, capacity=most), ways, distinct=True)

    def lower(self, frame: Frame, term: Apply) -> Value:
        out, subset_type = frame.out, term.type.element
        row, most = frame.row(term.arguments[0]), subset_type.capacity
        sizes = [frame.held(size) for size in term.arguments[1:]] or [expr(0), expr(most)]

        def visit(body: Body) -> None:
            count = out.hold(values.length(row))
            largest = out.hold(values.binary("min", values.binary("min", sizes[-1], most), count))
            with out.each(
                values.span(out.hold(values.binary("max", sizes[0], 0)), largest + 1)
            ) as size:
                indexes = out.buffer(most, 0, row.capacity, values.span(0, size))
                with out.loop() as combining:
                    subset = streams.new_buffer(out, subset_type)
                    with out.each(indexes) as at:
                        out.append(subset, values.item(row, at))
                    body(subset)
                    _next_combination(frame, indexes, size, count, combining)

        return Generated(visit)


def _next_combination(
    frame: Frame, indexes: values.Buffer, size: Expr, count: Expr, done: steps.Label
) -> None:
    """Moves on the last index that has room, and lines up those after it."""
    out = frame.out
    at = out.local(size - 1, -1, indexes.capacity)
    with out.loop(is_short=True) as searching:
        out.exit_if(at < 0, done)
        out.exit_if(values.item(indexes, at) < count - size + at, searching)
        out.set(at, at - 1)
    shift = out.hold(values.item(indexes, at) + 1 - at)
    with out.each(values.span(out.hold(at), size)) as later:
        out.emit(steps.Put(indexes, later + shift, later))


OPERATORS = (Membership("in"), Membership("not in"), Indexing(), From())
FUNCTIONS = (
    End("first"),
    End("last"),
    Index(),
    Leading(),
    Sorted(),
    Reversed(),
    Distinct(),
    Subsets(),
)
