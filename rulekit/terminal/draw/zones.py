"""Draws one zone: a pile, a line, a ring, a grid, or any other board by its layout."""

from collections.abc import Sequence

from rich.text import Text

from rulekit.engine.observation.formats import (
    Zone,
)
from rulekit.terminal.draw.blocks import (
    Block,
    beside,
    centred,
    clipped,
    filled,
    flowed,
    joined,
    left,
    right,
    text,
    width_of,
)
from rulekit.terminal.draw.cells import Cells
from rulekit.terminal.draw.layouts import draw_layout, has_drawing

_ROOMY_GRID = 8


def draw_zone(cells: Cells, zone: Zone, width: int, seat: int | None) -> Block:
    """`seat` is the one who looks at it."""
    if has_drawing(cells, zone):
        drawing = draw_layout(cells, zone, width)
        return [cells.title(zone), *drawing.lines, *drawing.notes(width)]
    if zone["shape"] == "grid":
        turned_for = cells.look.zones[zone["name"]]["turned_for"]
        return _grid(cells, zone, width, seat in turned_for)
    return {"pile": _pile, "line": _line, "ring": _ring, "map": _line}[zone["shape"]](
        cells, zone, width
    )


def _pile(cells: Cells, zone: Zone, width: int) -> Block:
    items = cells.pile(zone) or [text("–", "dim")]
    if any(" " in item.plain for item in items):
        items = [item + "," for item in items[:-1]] + items[-1:]
    return filled([cells.title(zone), *items], width, hang=1)


def _line(cells: Cells, zone: Zone, width: int) -> Block:
    columns = []
    for slot in zone["slots"]:
        pair = [joined([cells.slot(slot), cells.pawns(slot)]), cells.name(slot)]
        columns.append([centred(line, width_of(pair)) for line in pair])
    return flowed([[cells.title(zone)], flowed(columns, width, 1)], width, 1)


def _grid(cells: Cells, zone: Zone, width: int, is_turned: bool) -> Block:
    across, margin, step = zone["columns"], len(str(zone["rows"])), -1 if is_turned else 1
    slots = zone["slots"]
    letters = [text(slot["name"].rstrip("0123456789"), "dim") for slot in slots[:across]]
    held = [joined([cells.contents(slot), cells.pawns(slot)]) for slot in slots]
    is_any_free = all(cell or cells.is_open(slot) for cell, slot in zip(held, slots, strict=True))
    drawn = [
        cell or (text("·", "dim") if is_any_free else cells.slot(slot))
        for cell, slot in zip(held, slots, strict=True)
    ]
    # A terminal's cells are tall, so a square board needs air between its columns.
    least = 2 if across * 3 + margin <= min(width, _ROOMY_GRID * 4) else 1
    each = min(max(width_of([*drawn, *letters]), least), max((width - margin) // across - 1, 1))
    rows = [
        [right(text(row + 1, "dim"), margin), *drawn[row * across :][:across][::step]]
        for row in reversed(range(zone["rows"]))
    ]
    lines = [
        joined([number, *(centred(_squeezed(cell, each), each) for cell in row)])
        for number, *row in (*rows[::step], [Text(" " * margin), *letters[::step]])
    ]
    return [cells.title(zone), *lines]


def _squeezed(cell: Text, width: int) -> Text:
    return clipped(joined(cell.split(" "), "") if cell.cell_len > width else cell, width)


def _ring(cells: Cells, zone: Zone, width: int) -> Block:
    slots = zone["slots"]
    margin = width_of(map(cells.name, slots))
    standing = width_of(map(cells.pawns, slots))
    spaces = [
        right(joined([cells.pawns(slot), cells.name(slot)]), margin + standing + bool(standing))
        + " "
        + cells.slot(slot)
        for slot in slots
    ]
    return _track(cells.title(zone), spaces, width)


def _track(title: Text, spaces: Sequence[Text], width: int) -> Block:
    """Clockwise from the top left, round the edge of a rectangle."""
    each = min(width_of(spaces) + 1, max((width - 4) // 2, 4))
    spaces = [left(clipped(space, each - 1), each) for space in spaces]
    across = max(min((width - 3) // each, (len(spaces) - 1) // 2), 2)
    down = max((len(spaces) - 2 * across + 1) // 2, 0)
    spaces += [Text(" " * each)] * (2 * across + 2 * down - len(spaces))
    top, falling = spaces[:across], spaces[across : across + down]
    bottom, rising = spaces[across + down : 2 * across + down], spaces[2 * across + down :]
    inner, title = (across - 2) * each, title + text(" ↻", "dim")
    is_inside = down and title.cell_len + 2 <= inner
    middle = [
        up + centred(title if is_inside and row == (down - 1) // 2 else Text(), inner) + fall
        for row, (up, fall) in enumerate(zip(reversed(rising), falling, strict=True))
    ]
    body = [Text(" ") + row for row in (joined(top, ""), *middle, joined(reversed(bottom), ""))]
    edges = [[text(mark, "dim") for mark in a + "│" * down + b] for a, b in ("╭╰", "╮╯")]
    return ([] if is_inside else [title]) + beside([edges[0], body, edges[1]], 0)
