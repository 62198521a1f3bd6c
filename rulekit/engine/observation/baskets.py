"""What a seat has picked so far, toward a choice of `several`. No other seat learns of it."""

from random import Random

from rulekit.compiler.layout import Layout
from rulekit.engine.runtime import Runtime


def basket_cells(layout: Layout, seat: int) -> slice:
    room = layout.baskets.size // layout.box.players
    return slice(layout.baskets.start + seat * room, layout.baskets.start + (seat + 1) * room)


def picked(layout: Layout, cells: list[int], seat: int | None) -> list[int]:
    own = [] if seat is None else cells[basket_cells(layout, seat)]
    return [piece for piece in own if piece >= 0]


def empty_others(layout: Layout, cells: list[int], seat: int | None) -> None:
    for other in range(layout.picked.size):
        if other != seat:
            _fill(layout, cells, other, 0, [])


def any_answer(runtime: Runtime, cells: list[int], seat: int, luck: Random) -> int:
    """A random move that answers the question, after any picks that it takes; -1 if none does."""
    while (move := luck.choice(runtime.listed(cells, seat) or [-1])) > 0:
        moves = runtime.program.moves.action_of(move)
        if not moves.action.is_picked:
            break
        (before, _), (_, shown) = [(None, ()), *runtime.explain(cells, seat, move)][-2:]
        if not (before and before.kind == "unfinished"):
            break
        _fill(runtime.layout, cells, seat, moves.index, list(shown[2]))
    return move


def _fill(layout: Layout, cells: list[int], seat: int, action: int, pieces: list[int]) -> None:
    own = basket_cells(layout, seat)
    cells[own] = pieces + [-1] * (own.stop - own.start - len(pieces))
    cells[layout.picked.start + seat], cells[layout.picking.start + seat] = len(pieces), action
