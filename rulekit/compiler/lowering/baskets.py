"""The pieces that each seat has picked so far, toward a choice of `several`.

Such a choice takes one move for each piece. Until the last, a move only adds to the seat's basket
and nobody else is told. The last one is the action's move, and chooses the whole basket.
"""

from rulekit.compiler.ir import features, values
from rulekit.compiler.ir.builder import Builder
from rulekit.compiler.ir.values import Cells, Expr, Seq, expr, within
from rulekit.compiler.layout import Layout


class Baskets:
    def __init__(self, out: Builder, layout: Layout) -> None:
        self._out, self._layout = out, layout
        self._room = layout.baskets.size // layout.box.players
        self.is_whole: dict[object, Expr] = {}
        """For each value of such a choice, whether the move ends the picking."""

    def of(self, seat: Expr) -> Cells:
        cells = self._layout.baskets
        return Cells(0, cells.hi, (seat * self._room, self._layout.picked[seat]), self._room, cells)

    def is_open_to(self, seat: Expr, action: int) -> Expr:
        """A seat that has begun to pick for one action can't turn to another."""
        if not self._room:
            return expr(1)
        begun = self._layout.picking[seat]
        return values.either(begun.eq(0), begun.eq(action))

    def fill(self, seat: Expr, action: int, pieces: Seq) -> None:
        out, layout = self._out, self._layout
        last = out.hold(within(values.length(pieces) - 1, 0, self._room - 1))
        out.store(layout.baskets[seat * self._room + last], values.item(pieces, last))
        out.store(layout.picked[seat], last + 1)
        out.store(layout.picking[seat], action)
        with out.unless(features.PLAYOUT):
            out.store(layout.untold[0], layout.untold[0] + 1)

    def empty(self, seat: Expr) -> None:
        out, layout = self._out, self._layout
        with out.each(values.span(0, out.hold(layout.picked[seat]))) as at:
            out.store(layout.baskets[seat * self._room + at], -1)
        out.store(layout.picked[seat], 0)
        out.store(layout.picking[seat], 0)
