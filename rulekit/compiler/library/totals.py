"""Counting, summing and comparing over a collection."""

from dataclasses import replace

from rulekit import limits
from rulekit.compiler.ir import steps, values
from rulekit.compiler.ir.values import Expr, Seq
from rulekit.compiler.library.arrangements import generated_items
from rulekit.compiler.library.logic import order_of, rank
from rulekit.compiler.library.numbers import in_range, interval
from rulekit.compiler.lowering import streams
from rulekit.compiler.lowering.frame import Builtin, Frame
from rulekit.compiler.lowering.streams import Value, scalar
from rulekit.language.check.signatures import Use
from rulekit.language.model import types
from rulekit.language.model.terms import Apply, Const, Contents, ListOf, Term, Values
from rulekit.language.model.types import INT_MAX, NO_NUMBER, Sort, Type


def _height(frame: Frame, source: Term) -> Expr | None:
    """How high a pile is says nothing of its order, so a shuffle need not be settled for it."""
    if isinstance(source, Contents) and source.zone.type.sort is Sort.PILE:
        return values.within(frame.pieces.height(frame.held(source.zone)), 0, source.type.capacity)
    return None


class Count(Builtin):
    """How many items there are, or how often a condition holds."""

    name, forms = "count", ("count(COLLECTION)", "count(CONDITION for x in COLLECTION)")

    def check(self, use: Use) -> Type | Term:
        kind, source = use.collection(0), use.arguments[0]
        if kind.element.sort is Sort.FLAG:
            return types.number(0, kind.most)
        if isinstance(source, Values):
            return Const(types.number(*[len(source.values)] * 2), use.span, len(source.values))
        return types.number(kind.least, kind.most)

    def lower(self, frame: Frame, term: Apply) -> Value:
        out, source = frame.out, term.arguments[0]
        if height := _height(frame, source):
            return height
        stream, are_flags = frame.stream(source), source.type.element.sort is Sort.FLAG
        if isinstance(stream, Seq) and not are_flags:
            return values.within(in_range(values.length(stream), term), term.type.lo, term.type.hi)
        count = out.local(0, 0, term.type.hi)

        def add(item: Value) -> None:
            with out.if_(scalar(item) if are_flags else values.expr(1)):
                out.set(count, count + 1)

        streams.each(out, stream, add)
        return values.within(count, term.type.lo, term.type.hi)


class Any(Builtin):
    """Whether a condition holds for at least one item, or whether there is any item at all."""

    name, forms = "any", ("any(CONDITION for x in COLLECTION)", "any(COLLECTION)")

    def check(self, use: Use) -> Type:
        use.collection(0)
        return types.FLAG

    def lower(self, frame: Frame, term: Apply) -> Value:
        return exists(frame, term.arguments[0], wanted=True)


class All(Builtin):
    """Whether a condition holds for every item. It does when there are none."""

    name, forms = "all", ("all(CONDITION for x in COLLECTION)",)

    def check(self, use: Use) -> Type:
        use.collection(0, Sort.FLAG)
        return types.FLAG

    def lower(self, frame: Frame, term: Apply) -> Value:
        return values.negate(exists(frame, term.arguments[0], wanted=False))


def exists(frame: Frame, source: Term, *, wanted: bool) -> Expr:
    """Whether a collection has a flag that is as wanted, or any item that is no flag."""
    if height := _height(frame, source):
        return height > 0
    out, stream, are_flags = frame.out, frame.stream(source), source.type.element.sort is Sort.FLAG
    if isinstance(stream, Seq) and not are_flags:
        return values.length(stream) > 0
    found = out.flag(False)

    def test(item: Value) -> None:
        with out.if_(scalar(item).eq(wanted) if are_flags else values.expr(1)):
            out.set(found, 1)
            out.exit(done)

    with out.block() as done:
        streams.each(out, stream, test)
    return found


class Sum(Builtin):
    """All the numbers added up."""

    name, forms = "sum", ("sum(NUMBER for x in COLLECTION)", "sum(NUMBERS)")

    def check(self, use: Use) -> Type:
        kind = use.collection(0, Sort.NUMBER)
        return interval("*", kind.element, types.number(kind.least, kind.most))

    def lower(self, frame: Frame, term: Apply) -> Value:
        out, kind = frame.out, term.arguments[0].type
        # A round costs a step of the budget, so the total stays far inside 64 bits.
        rounds = kind.capacity if kind.capacity < limits.COLLECTION else limits.STEPS
        total = out.local(0, min(0, kind.element.lo) * rounds, max(0, kind.element.hi) * rounds)
        frame.each(term.arguments[0], lambda item: out.set(total, total + item), present=True)
        return values.within(in_range(total, term), term.type.lo, term.type.hi)


class Extreme(Builtin):
    """The lowest or highest number or symbol; `none` for an empty collection."""

    arity = (1, 100)

    def __init__(self, name: str) -> None:
        self.name, self.forms = name, (f"{name}(A, B)", f"{name}(VALUE for x in COLLECTION)")

    def check(self, use: Use) -> Type | Term:
        if len(use) == 1:
            kind = use.collection(0, Sort.NUMBER, Sort.SYMBOL)
            if kind.element.sort is Sort.SYMBOL:
                order_of(kind.element, use.arguments[0], use.box)
            return replace(kind.element, optional=not kind.least)
        if any(use[at].sort is Sort.SYMBOL for at in range(len(use))):
            item = use.unify(*range(len(use)))
            listed = types.many(item, len(use), least=len(use))
            use.arguments[:] = [ListOf(listed, use.span, tuple(use.arguments))]
            return self.check(use)
        result = use.expect(0, Sort.NUMBER)
        for at in range(1, len(use)):
            result = interval(self.name, result, use.expect(at, Sort.NUMBER))
        is_known = all(isinstance(argument, Const) for argument in use.arguments)
        return Const(result, use.span, result.lo) if is_known else result

    def lower(self, frame: Frame, term: Apply) -> Value:
        out, kind = frame.out, term.type
        if len(term.arguments) > 1:
            result, *others = frame.scalars(*term.arguments, present=True)
            for other in others:
                result = out.hold(values.binary(self.name, result, other))
            return result
        found = out.local(kind.none, kind.none, kind.hi)

        def compare(item: Expr) -> None:
            item = out.hold(item)
            ranks = (
                rank(frame, value, kind, term)
                for value in (item, values.within(found, kind.lo, kind.hi))
            )
            beats = values.binary("<" if self.name == "min" else ">", *ranks)
            with out.if_(values.either(found.eq(kind.none), beats)):
                out.set(found, item)

        frame.each(term.arguments[0], compare, present=True)
        return values.within(found, *kind.bounds)


class Best(Builtin):
    """Every item that ties for the highest value (`best`) or the lowest (`worst`)."""

    def __init__(self, name: str) -> None:
        self.name, self.forms = name, (f"{name}(VALUE for x in COLLECTION)",)

    def check(self, use: Use) -> Type:
        kind = generated_items(use, Sort.NUMBER, Sort.SYMBOL, Sort.FLAG)
        return replace(kind, least=min(kind.least, 1))

    def lower(self, frame: Frame, term: Apply) -> Value:
        out, source, sign = frame.out, term.arguments[0], 1 if self.name == "best" else -1
        ties, record = streams.new_buffer(out, term.type), out.local(NO_NUMBER, NO_NUMBER, INT_MAX)

        def compare(item: Value, value: Value) -> None:
            kind = source.type.element
            present = frame.without_none(scalar(value), kind, source.span)
            score = out.hold(rank(frame, present, kind, source) * sign)
            with out.if_(score > record):
                out.set(record, score)
                out.emit(steps.Fill(ties, None))
            with out.if_(score.eq(record)):
                streams.add(out, ties, scalar(item), term.type)

        frame.comprehend(source, compare)
        return ties


FUNCTIONS = (
    Count(),
    Any(),
    All(),
    Sum(),
    Extreme("min"),
    Extreme("max"),
    Best("best"),
    Best("worst"),
)
