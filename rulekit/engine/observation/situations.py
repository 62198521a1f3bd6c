"""A position as one seat knows it, small and quick enough to file a search's records under."""

from collections.abc import Hashable

from rulekit.compiler.layout import mask_of
from rulekit.engine.observation import baskets, secret_vars
from rulekit.engine.observation.samples import piece_cells
from rulekit.engine.observation.views import said_to_move
from rulekit.engine.runtime import Runtime

_UNKNOWN = -7


def situation(runtime: Runtime, cells: list[int], seat: int) -> Hashable:
    layout = runtime.layout
    seen = cells[: layout.position_size]
    seen[layout.sealed.cells] = [0] * layout.sealed.size
    for cell in secret_vars.unknown_cells(layout, cells, seat):
        seen[cell] = _UNKNOWN
    baskets.empty_others(layout, seen, seat)
    if layout.know.size:
        pieces = piece_cells(runtime)
        faces = {
            piece: layout.face(cells, piece) if knowers >> seat & 1 else _UNKNOWN
            for piece, knowers in enumerate(cells[layout.know.cells])
        }
        seen[layout.showing.cells] = [0] * layout.showing.size
        for region in pieces.naming:
            seen[region] = map(faces.get, seen[region], seen[region])
        for piece in cells[layout.cells.cells] if pieces.own else ():
            for cell in pieces.own.get(piece, ()):
                seen.append(_UNKNOWN if faces[piece] == _UNKNOWN else seen[cell])
                seen[cell] = 0
    if untold := cells[layout.untold.start]:
        seen[layout.waiting.start] = mask_of(said_to_move(runtime, cells, seat))
    return seat, cells[layout.decisions.start] - untold, hash(tuple(seen))
