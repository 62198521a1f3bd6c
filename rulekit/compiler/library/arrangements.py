"""Collections that are made from others, in another order or with fewer items."""

from collections.abc import Callable
from dataclasses import replace

from rulekit import limits
from rulekit.compiler.ir import values
from rulekit.compiler.ir.builder import fault
from rulekit.compiler.ir.values import Expr
from rulekit.compiler.library.collections import check_member
from rulekit.compiler.library.logic import identified, order_of, rank
from rulekit.compiler.lowering import streams
from rulekit.compiler.lowering.frame import Builtin, Frame
from rulekit.compiler.lowering.streams import Generated, Value, scalar
from rulekit.language.check.coercion import SINGLE, quoted
from rulekit.language.check.signatures import Use
from rulekit.language.model import types
from rulekit.language.model.terms import Apply, Comprehension, Term, Values
from rulekit.language.model.types import Sort, Type
from rulekit.language.syntax.tree import Mistake

Body = Callable[[Value], None]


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
        kind = generated_items(use, Sort.NUMBER, Sort.SYMBOL)
        return replace(kind.sifted, least=kind.least)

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
        return streams.backwards(frame.out, frame.row(term.arguments[0]))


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


OPERATORS = (From(),)
FUNCTIONS = (Leading(), Sorted(), Reversed(), Distinct())
