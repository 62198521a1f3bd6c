"""Notes down what happens during a step, with who could see what at the time."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from rulekit.compiler.ir.values import Site
from rulekit.compiler.layout import Layout
from rulekit.engine.observation.sight import Glimpse, Noted, glimpse, noted

EVERYONE = -1
_MOST_PIECES = 250


@dataclass(frozen=True, slots=True)
class Record:
    """One event, before it is put into words for a seat. `site.kind` says what its fields mean."""

    site: Site
    numbers: tuple[int, ...] = ()
    values: tuple[Noted, ...] = ()
    pieces: tuple[tuple[Glimpse, int], ...] = ()
    """Each with where it came from, or for a look its position in its pile (else -1)."""
    audience: int = EVERYONE
    after: str = ""
    """The action that it directly follows."""


class Recorder:
    """The sink of generated code. Pieces that one statement moves or shows make one record."""

    def __init__(self, layout: Layout) -> None:
        self._layout, self._box = layout, layout.box
        self.records: list[Record] = []
        self._named: dict[int, tuple[int, Glimpse]] = {}
        """The pieces that a move has named and that are still where they were, with its record."""
        self._last_shown = 0

    def __call__(self, cells: list[int], site: Site, *shown: Any) -> None:
        layout = self._layout
        match site.kind:
            case "moved":
                piece, source, _, was_face_up = shown
                seers = self._open(
                    self._box.everyone if was_face_up else self._box.places[source].seers
                )
                seen, named = glimpse(layout, cells, piece, seers), self._named.pop(piece, None)
                if named and site.subject == "chosen":
                    self._name_in_move(*named, seen.seers)
                self._add_piece(Record(site), seen, source)
            case "shown":
                piece, seats, is_placed = shown
                seen = glimpse(layout, cells, piece, self._open(seats))
                self._last_shown = (
                    position(layout, cells, piece, self._last_shown) if is_placed else -1
                )
                self._add_piece(Record(site, (seats,)), seen, self._last_shown)
            case "turned":
                seen = glimpse(layout, cells, shown[0], self._open(self._box.everyone))
                self._add_piece(Record(site, (int(shown[1]),)), seen, -1)
            case "tossed":
                self._add_piece(Record(site), glimpse(layout, cells, shown[0]), -1)
            case "move":
                values = values_at(layout, cells, site, shown[2:])
                for piece, seen in _pieces_among(shown[2:], values):
                    self._named[piece] = len(self.records), seen
                self.records.append(Record(site, shown[:2], values))
            case "said":
                self.records.append(
                    Record(site, (), values_at(layout, cells, site, shown[1:]), (), shown[0])
                )
            case "turn":
                self.records.append(Record(site, (shown[0], cells[layout.turns.start])))
            case "eliminated" if not shown[0]:
                pass
            case _:
                if site.kind == "shuffled":
                    self._named.clear()
                self.records.append(Record(site, tuple(map(int, shown))))

    def _name_in_move(self, index: int, piece: Glimpse, seers: int) -> None:
        """Whoever sees a chosen piece arrive has seen which one was chosen."""

        def widened(value: Noted) -> Noted:
            if isinstance(value, tuple):
                return tuple(map(widened, value))
            return replace(piece, seers=piece.seers | seers) if value is piece else value

        record = self.records[index]
        self.records[index] = replace(record, values=tuple(map(widened, record.values)))

    def _open(self, seats: int) -> int:
        """What all players see, spectators see too."""
        return seats * 2 + 1 if seats == self._box.everyone else seats

    def _add_piece(self, record: Record, piece: Glimpse, detail: int) -> None:
        last = self.records[-1] if self.records else None
        if last and last.site.kind == "move":
            record = replace(record, after=last.site.subject)
        elif (
            last
            and (last.site, last.numbers) == (record.site, record.numbers)
            and len(last.pieces) < _MOST_PIECES
        ):
            earlier, its_detail = last.pieces[-1]
            is_moved = record.site.kind == "moved"
            if self._together(earlier.place, piece.place) and (
                not is_moved or self._together(its_detail, detail)
            ):
                record = self.records.pop()
        self.records.append(replace(record, pieces=(*record.pieces, (piece, detail))))

    def _together(self, a: int, b: int) -> bool:
        return a - self._box.places[a].index == b - self._box.places[b].index


def _pieces_among(raw: Any, value: Noted) -> Iterator[tuple[int, Glimpse]]:
    if isinstance(value, Glimpse):
        yield raw, value
    elif isinstance(value, tuple):
        for pair in zip(raw, value, strict=True):
            yield from _pieces_among(*pair)


def values_at(
    layout: Layout, cells: list[int], site: Site, shown: tuple[Any, ...]
) -> tuple[Noted, ...]:
    kinds = site.types
    return tuple(
        noted(layout, cells, kind, value) for kind, value in zip(kinds, shown, strict=True)
    )


def position(layout: Layout, cells: list[int], piece: int, near: int = 0) -> int:
    """From the bottom of its pile; -1 on a slot.

    The search widens from `near`, so that going through a pile in order takes linear time.
    """
    place = cells[layout.where.start + piece]
    if place < layout.box.slot_count:
        return -1
    pile = layout.cells_of(cells, place)
    middle, reach = pile.start + min(max(near, 0), len(pile)), 2
    while reach < len(pile):
        first = max(pile.start, middle - reach)
        if piece in (window := cells[first : min(middle + reach, pile.stop)]):
            return first + window.index(piece) - pile.start
        reach *= 8
    return cells.index(piece, pile.start) - pile.start
