"""Draws the zones that `look.board` lays out together."""

from collections.abc import Sequence

from rich.text import Text

from rulekit.engine.observation.formats import (
    Slot,
    Zone,
)
from rulekit.look.formats import Point
from rulekit.terminal.draw.blocks import Block, centred, joined, text, width_of
from rulekit.terminal.draw.cells import Cells

_TALLEST = 17
_WIDEST_SQUARE = 4


def draw_board(cells: Cells, zones: Sequence[Zone], width: int) -> tuple[Block, set[str]]:
    """The drawing and the ids of the zones in it; nothing if it won't suit a terminal."""
    drawn: list[tuple[Point, Text]] = []
    placed = set()
    for zone in zones:
        points = [(round(x, 2), round(y, 2)) for x, y in cells.look.places.get(zone["id"], ())]
        if "slots" in zone and len(points) == len(zone["slots"]):
            items = [_slot(cells, zone, slot) for slot in zone["slots"]]
        elif "pieces" in zone and 1 < len(points) >= len(zone["pieces"]):
            pieces = enumerate(zone["pieces"])
            items = [cells.piece(piece, (zone["id"], at), short=True) for at, piece in pieces]
            items += [text("·", _tint(cells, zone))] * (len(points) - len(items))
        else:
            continue
        drawn += zip(points, items, strict=True)
        placed.add(zone["id"])
    at = dict(drawn)
    columns, rows = (sorted({point[axis] for point in at}) for axis in (0, 1))
    widths = {x: width_of(cell for point, cell in drawn if point[0] == x) for x in columns}
    if (each := width_of(at.values())) <= _WIDEST_SQUARE:
        widths = dict.fromkeys(columns, each)
    gap = " " if each <= _WIDEST_SQUARE else "  "
    if len(at) < len(drawn) or len(rows) > _TALLEST:
        return [], set()
    lines = [
        joined((centred(at.get((x, y), Text()), widths[x]) for x in columns), gap) for y in rows
    ]
    if width_of(lines) > width:
        return [], set()
    return lines, placed


def _tint(cells: Cells, zone: Zone) -> str:
    return "dim" if zone["owner"] is None else f"dim {cells.look.seat_colour(zone['owner'])}"


def _slot(cells: Cells, zone: Zone, slot: Slot) -> Text:
    """A piece covers its slot's name, unless a move needs that name."""
    pawns = cells.pawns(slot)
    contents, name = joined([cells.contents(slot), pawns]), cells.name(slot)
    if contents and not (slot["piece"] or pawns):
        return name + text(":", "dim") + contents
    if not contents:
        return name if cells.is_open(slot) else text(slot["name"], _tint(cells, zone))
    return contents + name if cells.is_open(slot) else contents
