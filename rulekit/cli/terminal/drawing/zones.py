"""Draws one zone: a pile, a line, a ring or a grid."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from rich.text import Text

from rulekit.cli.terminal.drawing.blocks import (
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
from rulekit.cli.terminal.drawing.look import BACK, Data, Look

Spot = tuple[str, int | None]
"""A place's id, and a position in it if it is a pile."""

_MOST_PIECES = 20


@dataclass(frozen=True)
class Marks:
    """What is drawn on top of a view."""

    shown: Mapping[Spot, Data] = field(default_factory=dict)
    """Pieces that are being looked at."""
    open: frozenset[Spot] = frozenset()
    """What a legal move can choose."""
    changed: frozenset[str] = frozenset()
    """The places that the latest move touched."""


class ZoneDrawer:
    def __init__(self, look: Look, view: Data, marks: Marks) -> None:
        self._look, self._view, self._marks = look, view, marks

    def draw(self, zone: Data, width: int) -> Block:
        if zone["shape"] == "pile":
            return self._pile(zone, width)
        draw = {"line": self._line, "ring": self._ring, "grid": self._grid}[zone["shape"]]
        return draw(zone, width)

    def _title(self, zone: Data) -> Text:
        keys = (key for key in zone["keys"] if key != {"seat": zone["owner"]})
        return joined([text(self._look.label(zone["name"]), "dim"), *map(self._look.value, keys)])

    def _piece(self, piece: Data, spot: Spot, *, short: bool = False) -> Text:
        drawn = self._look.piece(self._marks.shown.get(spot, piece), short=short)
        if spot in self._marks.shown:
            drawn.stylize("bold reverse")
        return drawn

    def _pile(self, zone: Data, width: int) -> Block:
        faces = []
        for at, piece in enumerate(zone["pieces"]):
            spot = zone["id"], at
            face = self._piece(piece, spot, short=len(zone["pieces"]) > 8)
            if piece["hidden"] and spot in self._marks.open:
                face += text(f"#{at + 1}", "dim")
            faces.append(face)
        items = self._counted(faces)
        if len(items) > _MOST_PIECES and zone["owner"] is None:
            items = [text(f"{len(faces)}, on top:", "dim"), faces[-1]]
        is_wordy = any(" " in item.plain for item in items)
        items = [item + "," if is_wordy else item for item in items[:-1]] + items[-1:]
        return filled([self._title(zone), *(items or [text("–", "dim")])], width, hang=2)

    @staticmethod
    def _counted(faces: list[Text]) -> list[Text]:
        """A long run of one face is drawn once, with its number."""
        items = []
        for _, group in groupby(faces, key=lambda face: (face.plain, face.spans)):
            first, *rest = group
            is_long = len(rest) >= (4 if first.plain == BACK or first.cell_len <= 2 else 1)
            items += [first + text(f"×{len(rest) + 1}")] if is_long else [first, *rest]
        return items

    def _cell(self, slot: Data, *, short: bool) -> Text:
        look, spot = self._look, (slot["id"], None)
        values = {name: v for name, v in slot["vars"].items() if v is not None and v is not False}
        piece = slot["piece"] or self._marks.shown.get(spot)
        tokens, ground = [], []
        for name, value in values.items():
            if value is True:
                ground.append(look.symbol(name, short=True))
            else:
                (ground if isinstance(value, str) else tokens).append(look.value(value, short=True))
        if piece:
            cell = joined([self._piece(piece, spot, short=short), *tokens])
        else:
            cell = joined([*ground, *tokens])
        if not cell:
            return text("+", "green") if spot in self._marks.open else text("·", "dim")
        if slot["id"] in self._marks.changed:
            cell.stylize("underline")
        return cell

    def _name(self, slot: Data) -> Text:
        is_open = (slot["id"], None) in self._marks.open
        return text(slot["name"], "bold green" if is_open else "dim")

    def _line(self, zone: Data, width: int) -> Block:
        columns = []
        for slot in zone["slots"]:
            pair = [self._cell(slot, short=True), self._name(slot)]
            columns.append([centred(line, width_of(pair)) for line in pair])
        return flowed([[self._title(zone)], flowed(columns, width, 1)], width, 1)

    def _grid(self, zone: Data, width: int) -> Block:
        across, slots = zone["columns"], zone["slots"]
        margin = len(str(zone["rows"]))
        letters = [text(slot["name"].rstrip("0123456789"), "dim") for slot in slots[:across]]
        cells = [self._cell(slot, short=True) for slot in slots]
        room = max((width - margin) // across - 1, 2)
        each = min(width_of([*cells, *letters]), room)
        cells = [centred(clipped(cell, each), each) for cell in cells]
        rows = [
            joined([right(text(row + 1, "dim"), margin), *cells[row * across :][:across]])
            for row in reversed(range(zone["rows"]))
        ]
        foot = joined([Text(" " * margin), *(centred(letter, each) for letter in letters)])
        return [self._title(zone), *rows, foot]

    def _ring(self, zone: Data, width: int) -> Block:
        slots = zone["slots"]
        margin = width_of(map(self._name, slots))
        cells = [
            right(self._name(slot), margin) + " " + self._cell(slot, short=True) for slot in slots
        ]
        return _track(self._title(zone), cells, width)


def _track(title: Text, cells: Sequence[Text], width: int) -> Block:
    """Clockwise from the top left, round the edge of a rectangle."""
    each = min(width_of(cells), max((width - 6) // 2, 4))
    cells = [left(clipped(cell, each), each) for cell in cells]
    across = max(min((width - 3) // (each + 1), (len(cells) - 1) // 2), 2)
    down = max((len(cells) - 2 * across + 1) // 2, 0)
    cells += [Text(" " * each)] * (2 * across + 2 * down - len(cells))
    top, falling = cells[:across], cells[across : across + down]
    bottom, rising = cells[across + down : 2 * across + down], cells[2 * across + down :]
    inner = (across - 2) * (each + 1) + 1
    middle = [
        up + centred(clipped(title, inner - 2) if row == (down - 1) // 2 else Text(), inner) + fall
        for row, (up, fall) in enumerate(zip(reversed(rising), falling, strict=True))
    ]
    body = [joined(top), *middle, joined(reversed(bottom))]
    edges = [[text(mark, "dim") for mark in a + "│" * down + b] for a, b in ("╭╰", "╮╯")]
    heading = [] if down and title.cell_len <= inner - 2 else [title]
    return heading + beside([edges[0], body, edges[1]], 1)
