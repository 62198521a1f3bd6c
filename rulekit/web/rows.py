"""Reads a table's rows back. Any cell of a database may be damaged, so each is checked."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from rulekit.bots.seats import parse_seat
from rulekit.engine import saves
from rulekit.errors import RulekitError
from rulekit.web.arrangements import Arrangements, TakeBack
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
    arrangements: Arrangements | None
    """None for a table of format 1, which kept no account of looks."""
    seen: frozenset[tuple[int, int]]
    """The looks that have been shown, by seat and index."""

    def save(self) -> dict[str, Any]:
        return saves.extended(self.opening, self.entries)


def seating_cell(seating: Seating) -> str:
    return json.dumps({**vars(seating), "seats": [*map(str, seating.seats)]})


def arrangements_cell(arrangements: Arrangements) -> str:
    return json.dumps(asdict(arrangements), default=sorted)


def stored_table(
    heading: tuple[object, object, object, object],
    moves: Iterable[tuple[object, object]],
    looks: Iterable[tuple[Any, Any, Any]],
) -> StoredTable:
    seating, opening, first_at, arranged = heading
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
    seats, names, one_device, clock = map(who.get, ("seats", "names", "one_device", "clock"))
    if not (
        _is_text_for_each(seats, save["players"])
        and _is_text_for_each(names, save["players"])
        and isinstance(one_device, bool)
        and (clock is None or (_is_count(clock) and clock > 0))
        and isinstance(first_at, int)
        and 0 <= first_at < 2**52
    ):
        raise DamagedRow(row)
    seated = Seating(tuple(map(parse_seat, who["seats"])), tuple(who["names"]), one_device, clock)
    if arranged is None:
        return StoredTable(seated, save, entries, first_at, None, frozenset())
    settled = _arrangements(_object(arranged, row), seated.people)
    if settled is None:
        raise DamagedRow(row)
    seen = frozenset((seat, index) for round_, seat, index in looks if round_ == settled.round)
    return StoredTable(seated, save, entries, first_at, settled, seen)


def _arrangements(data: dict[str, Any], people: list[int]) -> Arrangements | None:
    def are_people(seats: object) -> bool:
        return isinstance(seats, list) and all(type(s) is int and s in people for s in seats)

    match data.get("take_back"):
        case None:
            wish = None
        case {"seat": seat, "kept": int(kept), "made": int(made), "agreed": agreed} if (
            are_people([seat]) and are_people(agreed) and 0 <= kept < made
        ):
            wish = TakeBack(seat, kept, made, frozenset(agreed))
        case _:
            return None
    if not (_is_count(data.get("round")) and are_people(data.get("stand_ins"))):
        return None
    return Arrangements(data["round"], frozenset(data["stand_ins"]), wish)


def _is_count(value: object) -> bool:
    return type(value) is int and 0 <= value < 2**31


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
