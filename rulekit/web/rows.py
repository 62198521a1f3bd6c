"""Reads a table's rows back. Any cell of a database may be damaged, so each is checked."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from rulekit.bots.seats import parse_seat
from rulekit.engine import saves
from rulekit.errors import RulekitError
from rulekit.web.seats import Seating


class DamagedRow(RulekitError):
    def __init__(self, row: str) -> None:
        super().__init__(f"{row} is damaged")


@dataclass(frozen=True)
class StoredTable:
    seating: Seating
    opening: Mapping[str, Any]
    entries: list[dict[str, Any]]
    first_at: int

    def save(self) -> dict[str, Any]:
        return saves.extended(self.opening, self.entries)


def seating_cell(seating: Seating) -> str:
    seats = [*map(str, seating.seats)]
    return json.dumps({"seats": seats, "names": seating.names, "one_device": seating.one_device})


def stored_table(
    seating: object, opening: object, first_at: object, moves: Iterable[tuple[object, object]]
) -> StoredTable:
    save = saves.validated(_object(opening, "its row in `openings`"))
    entries = []
    for due, (number, cell) in enumerate(moves, 1):
        row = f"its row {due} in `moves`"
        entries.append(_object(cell, row))
        # After a lost row, the later moves might still be legal, and make another game.
        if number != due or "stream" not in entries[-1]:
            raise DamagedRow(row)
    row = "its row in `tables`"
    who = _object(seating, row)
    seats, names, one_device = map(who.get, ("seats", "names", "one_device"))
    if not (
        _is_text_for_each(seats, save["players"])
        and _is_text_for_each(names, save["players"])
        and isinstance(one_device, bool)
        and isinstance(first_at, int)
        and 0 <= first_at < 2**52
    ):
        raise DamagedRow(row)
    seated = Seating(tuple(map(parse_seat, who["seats"])), tuple(who["names"]), one_device)
    return StoredTable(seated, save, entries, first_at)


def _object(cell: object, row: str) -> dict[str, Any]:
    try:
        found = json.loads(cell) if isinstance(cell, str) else None
    except (ValueError, RecursionError):
        found = None
    if not isinstance(found, dict):
        raise DamagedRow(row)
    return found


def _is_text_for_each(found: object, players: int) -> bool:
    return isinstance(found, list) and [*map(type, found)] == [str] * players
