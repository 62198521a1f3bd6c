"""The ways to take some items of a collection."""

from collections.abc import Callable
from dataclasses import replace
from math import comb

from rulekit import limits
from rulekit.compiler.ir import steps, values
from rulekit.compiler.ir.values import Expr, expr
from rulekit.compiler.lowering import streams
from rulekit.compiler.lowering.frame import Builtin, Frame
from rulekit.compiler.lowering.streams import Generated, Value
from rulekit.language.check.coercion import SINGLE
from rulekit.language.check.signatures import Use
from rulekit.language.model import types
from rulekit.language.model.terms import Apply, Local
from rulekit.language.model.types import Sort, Type
from rulekit.language.syntax.tree import Mistake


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
            hint = "say how many at most: `subsets(COLLECTION, 0, 5)`; or choose from `several`"
            raise Mistake(use.span, f"a subset can't have more than {limits.SUBSET} items", hint)
        ways = sum(comb(kind.capacity, size) for size in range(most + 1))
        return types.many(replace(kind.sifted, capacity=most), ways, distinct=True)

    def lower(self, frame: Frame, term: Apply) -> Value:
        out, subset_type = frame.out, term.type.element
        row, most = frame.row(term.arguments[0]), subset_type.capacity
        sizes = [frame.held(size) for size in term.arguments[1:]] or [expr(0), expr(most)]

        def visit(body: Callable[[Value], None]) -> None:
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


class Several(Builtin):
    """As an action's only choice: some pieces, picked one move at a time, as in `drop c1`, and
    then `drop done`. Unlike `subsets`, it suits a hand of any size."""

    name, arity, is_picked = "several", (1, 3), True
    forms = ("several(PIECES)", "several(PIECES, NUMBER)", "several(PIECES, LEAST, MOST)")

    def check(self, use: Use) -> Type:
        if use.scope.choice != use.span:
            hint = "write `choose: some in several(...)`; anywhere else, use `subsets`"
            raise Mistake(use.span, "`several` can only be what an action chooses from", hint)
        kind = use.collection(0, Sort.PIECE)
        sizes = [use.expect(at, Sort.NUMBER) for at in range(1, len(use))]
        most = max(0, min(kind.capacity, sizes[-1].hi)) if sizes else kind.capacity
        me, seat = use.scope.names["me"]
        use.arguments.append(Local(seat, use.span, me))
        return types.many(replace(kind.sifted, capacity=most), kind.capacity + 1, distinct=True)

    def lower(self, frame: Frame, term: Apply) -> Value:
        """Gives the basket as it is, and with each piece that may be added."""
        out, baskets, kind = frame.out, frame.unit.baskets, term.type.element
        source, *written, me = term.arguments
        row, basket = frame.row(source), baskets.of(frame.held(me))
        sizes = [frame.held(size) for size in written] or [expr(0), expr(kind.capacity)]

        def visit(body: Callable[[Value], None]) -> None:
            count, held = out.hold(values.length(row)), out.hold(values.length(basket))
            most = out.hold(values.binary("min", sizes[-1], count))
            with out.if_(most >= sizes[0]), out.each(values.span(0, count + 1)) as at:
                piece = out.local(-1, -1, row.hi)
                is_open = out.local(held >= sizes[0], 0, 1)
                with out.if_(at < count):
                    out.set(piece, values.item(row, at))
                    is_new = values.negate(values.contains(basket, piece))
                    out.set(is_open, values.both(held < most, is_new))
                with out.if_(is_open):
                    chosen = streams.new_buffer(out, kind)
                    with out.each(basket) as earlier:
                        out.append(chosen, values.within(earlier, *kind.element.bounds))
                    with out.if_(at < count):
                        out.append(chosen, values.within(piece, *kind.element.bounds))
                    baskets.is_whole[chosen] = values.either(at.eq(count), held + 1 >= most)
                    body(chosen)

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


FUNCTIONS = (Subsets(), Several())
