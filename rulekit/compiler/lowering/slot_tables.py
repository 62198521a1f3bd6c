"""Turns what a board says of each of its slots into a table for the program."""

from collections.abc import Callable, Hashable, Iterable, Sequence

from rulekit.compiler.lowering.frame import Frame
from rulekit.language.model.boards import Board
from rulekit.language.model.box import Box, Zone
from rulekit.language.model.types import Type

Rows = tuple[tuple[int, ...], ...]


def zones_of(kind: Type, box: Box) -> list[Zone]:
    return [box.zones[zone] for zone in kind.zones]


def slot_rows(
    frame: Frame,
    name: Hashable,
    zones: Sequence[int],
    make: Callable[[Board, int], Sequence[Iterable[int]]],
    into: Zone | None = None,
) -> Rows:
    """`make` gives the same number of rows for each slot. Their items are slots too, or -1.

    Those are of the slot's own zone, unless they are of the one that they lead `into`.
    """

    def table() -> Rows:
        found: dict[int, list[tuple[int, ...]]] = {}
        for zone in (frame.box.zones[index] for index in zones):
            made = [[*map(tuple, make(zone.slots, at))] for at in range(zone.size)]
            targets = (into or zone).places[:: (into or zone).size]
            for first, base in zip(zone.places[:: zone.size], targets, strict=True):
                for slot, rows in enumerate(made, first):
                    found[slot] = [tuple(base + n if n >= 0 else -1 for n in row) for row in rows]
        blank: list[tuple[int, ...]] = [()] * len(found[max(found)])
        return tuple(row for slot in range(max(found) + 1) for row in found.get(slot, blank))

    return frame.table((name, tuple(zones), into and into.index), table)


def flattened(frame: Frame, rows: Rows) -> tuple[int, ...]:
    """For rows of one length. A blank one leads nowhere."""
    width = max(map(len, rows))
    return frame.table(id(rows), lambda: tuple(to for row in rows for to in row or [-1] * width))


def beside(frame: Frame, zones: Sequence[int]) -> Rows:
    return slot_rows(frame, "beside", zones, lambda board, at: [board.beside(at)])


def touching(frame: Frame, zone: Zone, other: Zone) -> Rows:
    def make(board: Board, at: int) -> list[tuple[int, ...]]:
        return [other.slots.touching(board.outlines[at])]

    return slot_rows(frame, "touching", [zone.index], make, other)
