"""Deals anew all that one seat doesn't know."""

from collections.abc import Mapping
from random import Random

from rulekit.engine.runtime import Runtime
from rulekit.language.model.types import Sort


def unknown_pieces(runtime: Runtime, cells: list[int], seat: int | None) -> list[int]:
    """A spectator knows only what lies open."""
    layout = runtime.layout
    if seat is None:
        return [
            p for p in range(layout.know.size) if not layout.seers(cells, p) >> runtime.box.players
        ]
    return [piece for piece, mask in enumerate(cells[layout.know.cells]) if not mask >> seat & 1]


def exchanged(runtime: Runtime, cells: list[int], stand_ins: Mapping[int, int]) -> list[int]:
    """The state with each piece replaced by its stand-in, wherever it lies or is named."""
    layout, result = runtime.layout, cells.copy()
    for region in (layout.where, layout.know, layout.face_up):
        if start := region.start if region.size else 0:
            for piece, stand_in in stand_ins.items():
                result[start + stand_in] = cells[start + piece]
    regions = [
        layout.vars[var.name] for var in runtime.box.vars.values() if var.type.sort is Sort.PIECE
    ]
    for region in (layout.cells, *regions):
        result[region.cells] = map(stand_ins.get, cells[region.cells], cells[region.cells])
    for kept in runtime.program.kept(cells):
        for cell in kept.cells(cells) if kept.holds_pieces else ():
            result[cell] = stand_ins.get(cells[cell], cells[cell])
    return result


def redealt(runtime: Runtime, cells: list[int], seat: int | None, luck: Random) -> list[int]:
    """The result depends only on what the seat knows, and on `luck`."""
    layout, box = runtime.layout, runtime.box
    unknown, stand_ins, sides = (
        set(unknown_pieces(runtime, cells, seat)),
        dict[int, int](),
        dict[int, int](),
    )
    lying = [piece for piece in cells[layout.cells.cells] if piece in unknown] if unknown else []
    for kind in box.kinds:
        here = lying if len(box.kinds) == 1 else [piece for piece in lying if piece in kind.pieces]
        dealt = sorted(here)
        luck.shuffle(dealt)
        stand_ins.update(zip(here, dealt, strict=True))
        if kind.die_faces:
            sides.update(
                (die, kind.sides.index(luck.choice(kind.die_faces.values))) for die in dealt
            )
    result = exchanged(runtime, cells, stand_ins) if stand_ins else cells.copy()
    for die, side in sides.items():
        result[layout.showing.start + die] = side
    for other, move in enumerate(cells[layout.sealed.cells]):
        if move >= 0 and other != seat:
            result[layout.sealed.start + other] = luck.choice(runtime.listed(result, other) or [-1])
    return result
