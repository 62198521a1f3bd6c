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
from rulekit.language.model.terms import Apply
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
            hint = "say how many at most: `subsets(COLLECTION, 0, 5)`"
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


FUNCTIONS = (Subsets(),)
