"""Conditions and comparisons."""

from dataclasses import replace

from rulekit.compiler.ir import values
from rulekit.compiler.ir.builder import fault
from rulekit.compiler.ir.values import Expr
from rulekit.compiler.lowering import streams
from rulekit.compiler.lowering.frame import Builtin, Frame
from rulekit.compiler.lowering.streams import Stream, Value
from rulekit.language.check import coercion
from rulekit.language.check.signatures import Use
from rulekit.language.model import types
from rulekit.language.model.box import Box, Domain
from rulekit.language.model.terms import Apply, Const, Term
from rulekit.language.model.traits import Trait
from rulekit.language.model.types import Sort, Type
from rulekit.language.syntax.tree import Mistake


class Connective(Builtin):
    """Joins conditions. The right one is looked at only if the left one leaves it open."""

    arity = (2, 10_000)

    def __init__(self, name: str) -> None:
        self.name, self.forms = name, (f"A {name} B",)

    def check(self, use: Use) -> Type:
        for at in range(len(use)):
            if use[at].sort is Sort.SYMBOL and at:
                hint = "write each comparison in full, or `x in [a, b]`"
                raise coercion.mismatch(use.arguments[at], "true or false", hint)
            use.expect(at, Sort.FLAG)
        return types.FLAG

    def lower(self, frame: Frame, term: Apply) -> Value:
        out, is_and = frame.out, self.name == "and"
        result = frame.scalar(term.arguments[0])
        for count, operand in enumerate(term.arguments[1:], 1):
            if values.is_const(result, not is_and):
                break
            with out.into([]) as needed:
                value = frame.scalar(operand)
            if not needed and count % 20:
                result = (values.both if is_and else values.either)(result, value)
                continue
            result = flag = out.local(result, 0, 1)
            with out.if_(flag if is_and else values.negate(flag)):
                out.body += needed
                out.set(flag, value)
        return result


class Not(Builtin):
    """The opposite of a condition."""

    name, forms = "not", ("not A",)

    def check(self, use: Use) -> Type:
        return use.expect(0, Sort.FLAG)

    def lower(self, frame: Frame, term: Apply) -> Value:
        return values.negate(frame.scalar(term.arguments[0]))


class Conditional(Builtin):
    """One of two values."""

    name, forms, arity = "if", ("A if CONDITION else B",), (3, 3)

    def check(self, use: Use) -> Type | Term:
        use.expect(1, Sort.FLAG)
        kind, condition = use.unify(0, 2), use.arguments[1]
        if isinstance(condition, Const) and kind.sort is Sort.NUMBER:
            return use.arguments[0 if condition.value else 2]
        if kind.element.sort is Sort.MANY:
            raise coercion.mismatch(use.arguments[0], "a value or a plain collection")
        return kind

    def lower(self, frame: Frame, term: Apply) -> Value:
        out, (then, condition, otherwise) = frame.out, term.arguments
        test = frame.scalar(condition)
        if isinstance(test, values.Const):
            return frame.value(then if test.lo else otherwise)
        if term.type.sort is Sort.MANY:
            return self._either_collection(frame, test, term)
        with out.into([]) as for_then:
            first = frame.scalar(then)
        with out.into([]) as for_otherwise:
            second = frame.scalar(otherwise)
        if not for_then and not for_otherwise:
            return values.select(test, first, second)
        lo, hi = min(first.lo, second.lo), max(first.hi, second.hi)
        result = out.local(lo, lo, hi)
        with out.if_(test) as fork:
            out.body += for_then
            out.set(result, first)
        with out.else_(fork):
            out.body += for_otherwise
            out.set(result, second)
        return result

    def _either_collection(self, frame: Frame, test: Expr, term: Apply) -> Value:
        out, branches = frame.out, []
        for branch in term.arguments[::2]:
            with out.into([]) as needed:
                branches.append((_as_table(frame.stream(branch)), needed))
        (first, for_first), (second, for_second) = branches
        if (
            isinstance(first, values.Row)
            and isinstance(second, values.Row)
            and not for_first + for_second
        ):
            index = values.select(test, values.part(first), values.part(second) + len(first.rows))
            joined = values.row(first.rows + second.rows, out.hold(index))
            return replace(joined, capacity=max(first.capacity, second.capacity))
        buffer = streams.new_buffer(out, term.type)
        with out.if_(test) as fork:
            out.body += for_first
            streams.each_scalar(out, first, lambda item: streams.add(out, buffer, item, term.type))
        with out.else_(fork):
            out.body += for_second
            streams.each_scalar(out, second, lambda item: streams.add(out, buffer, item, term.type))
        return buffer


def _as_table(stream: Stream) -> Stream:
    if isinstance(stream, values.Range) and all(
        isinstance(end, values.Const) for end in stream.parts
    ):
        return values.row((tuple(range(stream.parts[0].lo, stream.parts[1].lo)),), 0)
    return stream


class Equality(Builtin):
    """Whether two values are the same. Two pieces are the same only if they are one piece.
    Collections can't be compared."""

    arity = (2, 2)

    def __init__(self, name: str) -> None:
        self.name, self.forms = name, (f"A {name} B",)

    def check(self, use: Use) -> Type | Term:
        if Sort.NONE in (use[0].sort, use[1].sort) and Sort.PILE in (use[0].sort, use[1].sort):
            pile = use.arguments[use[0].sort is Sort.NONE]
            if not pile.type.optional:
                raise Mistake(use.span, "a pile is never `none`", f"write `{pile.span.text}.empty`")
        for at in (0, 1):
            use.expect(at, *coercion.SINGLE_OR_BOARD)
        kind = use.unify(0, 1)
        if kind.sort is Sort.PIECE and not any(isinstance(side, Const) for side in use.arguments):
            use.traits.add(Trait.SINGLES_OUT)
        narrow, wide = sorted(use.arguments, key=lambda term: len(term.type.members))
        coercion.require_comparable(narrow, wide.type, use.box)
        if isinstance(narrow, Const) and isinstance(wide, Const) and kind.sort is not Sort.PIECE:
            return Const(
                types.FLAG, use.span, int((narrow.value == wide.value) == (self.name == "=="))
            )
        return types.FLAG

    def lower(self, frame: Frame, term: Apply) -> Value:
        sides = frame.scalars(*term.arguments)
        if not any(isinstance(side, Const) for side in term.arguments):
            sides = [identified(frame, *pair) for pair in zip(sides, term.arguments, strict=True)]
        return values.binary(self.name, *sides)


class Ordering(Builtin):
    """Compares numbers, or symbols by their order in their enum."""

    arity = (2, 2)

    def __init__(self, name: str) -> None:
        self.name, self.forms = name, (f"A {name} B",)

    def check(self, use: Use) -> Type | Term:
        for at in (0, 1):
            use.expect(at, Sort.NUMBER, Sort.SYMBOL)
        kind = use.unify(0, 1)
        if kind.sort is Sort.SYMBOL:
            order_of(kind, use.arguments[0], use.box)
        left, right = use.arguments
        if isinstance(left, Const) and isinstance(right, Const) and kind.sort is Sort.NUMBER:
            return Const(types.FLAG, use.span, values.binary(self.name, left.value, right.value).lo)
        return types.FLAG

    def lower(self, frame: Frame, term: Apply) -> Value:
        left, right = term.arguments
        is_threshold = (
            isinstance(right, Const) and right.type.sort is Sort.NUMBER and not right.type.optional
        )
        if is_threshold and isinstance(left, Apply) and isinstance(left.builtin, Builtin):
            least = right.type.lo + (self.name in (">", "<="))
            if reached := left.builtin.reaches(frame, left, least):
                return reached if self.name in (">", ">=") else values.negate(reached)
        kind = types.join(left.type, right.type) or left.type
        sides = frame.scalars(left, right, present=True)
        return values.binary(self.name, *(rank(frame, side, kind, term) for side in sides))


def order_of(kind: Type, term: Term, box: Box) -> tuple[int, ...]:
    order = box.order_of(kind)
    if order is None:
        raise Mistake(term.span, "these symbols have no order", "list them all in one enum")
    return order


def rank(frame: Frame, value: Expr, kind: Type, term: Term) -> Expr:
    """A number that orders values of a type as rules do."""
    if kind.sort is not Sort.SYMBOL:
        return value
    order = Domain(kind, order_of(kind, term, frame.box))
    return frame.position_in(order, value, kind.present, fault(term.span, "this has no order"))


def identified(frame: Frame, value: Expr, term: Term) -> Expr:
    """A strategy may tell which piece this is only if it knows it, or took it by position."""
    kind = term.type.item or term.type
    is_named = kind.sort is Sort.PIECE and not kind.placed
    return frame.require_known(value, term.span) if is_named else value


OPERATORS = (
    Connective("and"),
    Connective("or"),
    Not(),
    Conditional(),
    *map(Equality, ("==", "!=")),
    *map(Ordering, ("<", "<=", ">", ">=")),
)
