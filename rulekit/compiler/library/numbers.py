"""Arithmetic on 32-bit whole numbers, and ranges."""

from dataclasses import replace

from rulekit import limits
from rulekit.compiler.ir import values
from rulekit.compiler.ir.builder import fault
from rulekit.compiler.ir.values import Expr
from rulekit.compiler.library.logic import order_of
from rulekit.compiler.lowering import streams
from rulekit.compiler.lowering.frame import Builtin, Frame
from rulekit.compiler.lowering.streams import Value
from rulekit.language.check import coercion
from rulekit.language.check.names import values_of
from rulekit.language.check.signatures import Use
from rulekit.language.model import types
from rulekit.language.model.box import Domain
from rulekit.language.model.terms import Apply, Const, Term, Values
from rulekit.language.model.types import INT_MAX, INT_MIN, Sort, Type
from rulekit.language.syntax.tree import Mistake


def in_range(value: Expr, term: Term) -> Expr:
    site = fault(
        term.span, f"this gives a number beyond ±{INT_MAX:,}", hint="keep the numbers smaller"
    )
    return values.checked(value, INT_MIN, INT_MAX, site)


def interval(sign: str, left: Type, right: Type) -> Type:
    result = values.binary(sign, *(values.Local(side.lo, side.hi, ()) for side in (left, right)))
    return types.number(result.lo, result.hi)


class Arithmetic(Builtin):
    """Whole numbers: `/` rounds down, and `%` is what is left. `+` also joins two collections."""

    arity = (2, 2)

    def __init__(self, name: str) -> None:
        self.name, self.forms, self._sign = name, (f"A {name} B",), name.replace("/", "//")

    def check(self, use: Use) -> Type | Term:
        if self.name == "+" and {use[0].sort, use[1].sort} <= {Sort.MANY, Sort.PILE, Sort.BOARD}:
            return self._joined(use)
        if use[0].sort is Sort.PLAYER:
            hint = "a player's neighbours are `.next` and `.previous`"
            raise coercion.mismatch(use.arguments[0], "a number", hint)
        left, right = use.expect(0, Sort.NUMBER), use.expect(1, Sort.NUMBER)
        if self.name in "/%" and right.lo == right.hi == 0:
            # An option that is 0 may be guarded by a condition.
            if use.arguments[1].span.text.isdigit():
                raise Mistake(use.span, "this divides by zero")
            return types.NUMBER
        kind = interval(self._sign, left, right)
        if all(isinstance(side, Const) and not side.type.optional for side in use.arguments):
            result = values.binary(self._sign, left.lo, right.lo).lo
            if abs(result) > INT_MAX:
                raise Mistake(use.span, f"a number can't be larger than {INT_MAX:,}")
            return Const(kind, use.span, result)
        return kind

    def _joined(self, use: Use) -> Type:
        left, right = use.collection(0, *coercion.SINGLE), use.collection(1, *coercion.SINGLE)
        item = use.unify(0, 1).element
        are_apart = (
            left.element.fresh
            and right.element.fresh
            and not {*left.element.zones} & {*right.element.zones}
        )
        distinct = left.distinct and right.distinct and are_apart
        return types.many(
            item, left.capacity + right.capacity, least=left.least + right.least, distinct=distinct
        )

    def lower(self, frame: Frame, term: Apply) -> Value:
        out = frame.out
        if term.type.sort is Sort.MANY:
            joined = streams.new_buffer(out, term.type)
            for part in term.arguments:
                frame.each(part, lambda item: streams.add(out, joined, item, term.type))
            return joined
        left, right = frame.scalars(*term.arguments, present=True)
        if self.name in "/%" and right.lo <= 0 <= right.hi:
            left, right = out.hold(left), out.hold(right)
            out.require(
                right.ne(0), fault(term.span, "this divides by zero", hint="test the divisor first")
            )
        return in_range(values.binary(self._sign, left, right), term)


class Absolute(Builtin):
    """A number without its sign."""

    name, forms = "abs", ("abs(NUMBER)",)

    def check(self, use: Use) -> Type:
        kind = use.expect(0, Sort.NUMBER)
        return types.number(max(0, kind.lo, -kind.hi), max(-kind.lo, kind.hi))

    def lower(self, frame: Frame, term: Apply) -> Value:
        value = frame.held(term.arguments[0])
        return values.within(values.binary("max", value, value * -1), 0, INT_MAX)


class Between(Builtin):
    """The numbers, symbols or slots of one zone from one to another, with both ends."""

    name, forms, arity = "..", ("LOW..HIGH",), (2, 2)

    def check(self, use: Use) -> Type | Term:
        if use[0].sort is Sort.SLOT:
            return self._slots(use)
        low, high = (use.expect(at, Sort.NUMBER, Sort.SYMBOL) for at in (0, 1))
        if Sort.SYMBOL in (low.sort, high.sort):
            return self._symbols(use)
        kind = types.many(
            types.number(low.lo, high.hi), max(0, high.hi - low.lo + 1), distinct=True
        )
        kind = replace(kind, least=min(kind.capacity, max(0, high.lo - low.hi + 1)))
        if (
            all(isinstance(end, Const) for end in use.arguments)
            and kind.capacity < limits.COLLECTION
        ):
            return Values(kind, use.span, range(low.lo, high.hi + 1))
        return kind

    def _slots(self, use: Use) -> Type:
        use.expect(1, Sort.SLOT)
        kind = use.unify(0, 1).present
        if kind.zones[1:]:
            raise Mistake(use.span, "these slots may be in different zones")
        return types.many(kind, use.box.zones[kind.zones[0]].size, distinct=True, together=True)

    def _symbols(self, use: Use) -> Term:
        order = order_of(use.unify(0, 1), use.arguments[0], use.box)
        ends = [order.index(end.value) for end in use.arguments if isinstance(end, Const)]
        if len(ends) < 2 or ends[0] > ends[1]:
            hint = "name the first and then the last, or filter the enum with `where`"
            raise Mistake(use.span, "a range of symbols must be known before play", hint)
        members = order[ends[0] : ends[1] + 1]
        return values_of(Domain(types.symbols(members), members), use.span)

    def lower(self, frame: Frame, term: Apply) -> Value:
        low, high = map(frame.held, term.arguments)
        slots = values.span(low, high + 1)
        if term.type.element.sort is Sort.SLOT:
            zone = frame.box.zones[term.type.element.zones[0]]
            is_one_board = ((low - zone.first) // zone.size).eq((high - zone.first) // zone.size)
            frame.out.require(is_one_board, fault(term.span, "these slots are in different zones"))
            slots.capacity = min(slots.capacity, zone.size)
        return slots


OPERATORS = (*map(Arithmetic, "+-*/%"), Between())
FUNCTIONS = (Absolute(),)
