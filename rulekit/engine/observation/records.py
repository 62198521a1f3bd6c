"""Notes down what happens during a step, with who could see what at the time."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

from rulekit.compiler.ir.values import Mark, Site
from rulekit.compiler.layout import Layout
from rulekit.diagnostics import Span
from rulekit.engine.observation.sight import Glimpse, Noted, glimpse, noted
from rulekit.language.model.box import SOME

EVERYONE = -1


class Happening(Enum):
    """Each value is the `kind` of the sites that report it."""

    TURN = "turn"
    MOVE = "move"
    SAID = "said"
    ROLLED = "rolled"
    TOSSED = "tossed"
    MOVED = "moved"
    SHOWN = "shown"
    DISCLOSED = "disclosed"
    TURNED = "turned"
    SHUFFLED = "shuffled"
    ELIMINATED = "eliminated"
    ENDED = "ended"


_HAPPENINGS = {kind.value: kind for kind in Happening}


@dataclass(frozen=True, slots=True)
class Record:
    """One happening, before it is put into words for a seat. `kind` says what its fields mean."""

    kind: Happening
    site: Site
    numbers: tuple[int, ...] = ()
    values: tuple[Noted, ...] = ()
    pieces: tuple[tuple[Glimpse, int], ...] = ()
    """Each with where it came from, or for a look its position in its pile (else -1).

    As noted, a record has at most one. A `Story` puts them together for its seat.
    """
    audience: int = EVERYONE
    opens_step: bool = False


class Recorder:
    """The sink of generated code, for one step."""

    def __init__(self, layout: Layout) -> None:
        self._layout, self._box = layout, layout.box
        self._audience = EVERYONE
        """Of the move that is reported next."""
        self.records: list[Record] = []
        self._named: dict[int, tuple[int, Glimpse]] = {}
        """The pieces that a move has named and that are still where they were, with its record."""
        self._last_shown = 0

    def __call__(self, cells: list[int], site: Site, *shown: Any) -> None:
        if site.kind == "audience":
            self._audience = self._open(shown[0])
            return
        layout, kind = self._layout, _HAPPENINGS[site.kind]
        numbers: tuple[int, ...] = ()
        values: tuple[Noted, ...] = ()
        pieces: tuple[tuple[Glimpse, int], ...] = ()
        audience = EVERYONE
        match kind:
            case Happening.MOVED:
                piece, source, _, was_face_up = shown
                seers = self._open(
                    self._box.everyone if was_face_up else self._box.places[source].seers
                )
                seen, named = glimpse(layout, cells, piece, seers), self._named.pop(piece, None)
                if named and site.mark is Mark.CHOSEN:
                    self._name_in_move(*named, seen.seers)
                pieces = ((seen, source),)
            case Happening.SHOWN:
                piece, seats, is_placed = shown
                seen = glimpse(layout, cells, piece, self._open(seats))
                self._last_shown = (
                    position(layout, cells, piece, self._last_shown) if is_placed else -1
                )
                numbers, pieces = (seats,), ((seen, self._last_shown),)
                audience = seats if site.mark is Mark.SECRET else EVERYONE
            case Happening.TURNED:
                seen = glimpse(layout, cells, shown[0], self._open(self._box.everyone))
                numbers, pieces = (int(shown[1]),), ((seen, -1),)
            case Happening.TOSSED:
                pieces = ((glimpse(layout, cells, shown[0]), -1),)
            case Happening.MOVE:
                numbers, values = shown[:2], values_at(layout, cells, site, shown[2:])
                for piece, seen in _pieces_among(shown[2:], values):
                    self._named[piece] = len(self.records), seen
                audience, self._audience = self._audience, EVERYONE
            case Happening.SAID:
                audience, values = shown[0], values_at(layout, cells, site, shown[1:])
            case Happening.DISCLOSED:
                numbers, values = (self._open(shown[0]),), values_at(layout, cells, site, shown[1:])
                audience = shown[0] if site.mark is Mark.SECRET else EVERYONE
            case Happening.TURN:
                numbers = shown[0], cells[layout.turns.start]
            case Happening.ELIMINATED if not shown[0]:
                return
            case _:
                if kind is Happening.SHUFFLED:
                    self._named.clear()
                numbers = tuple(map(int, shown))
        self.records.append(Record(kind, site, numbers, values, pieces, audience, not self.records))

    def note_ending(self, cells: list[int], span: Span) -> None:
        """Call it when the step has run, whether or not the game is over."""
        layout = self._layout
        if layout.sight.size:
            self.records = [self._in_hindsight(record, cells) for record in self.records]
        if outcome := cells[layout.outcome.start]:
            winners = cells[layout.winners.start]
            self(cells, Site("ended", span), outcome, winners, *cells[layout.groups.cells])

    def _in_hindsight(self, record: Record, cells: list[int]) -> Record:
        """Whoever a condition now lets see a piece has seen it since it came to lie there."""

        def widened(piece: Glimpse) -> Glimpse:
            now = glimpse(self._layout, cells, piece.number, piece.seers)
            is_watched = self._box.places[now.place].zone.seen_by == SOME
            return (
                now if is_watched and (now.place, now.face) == (piece.place, piece.face) else piece
            )

        if record.kind is Happening.SAID:
            values = (
                widened(each) if isinstance(each, Glimpse) else each for each in record.values
            )
            return replace(record, values=tuple(values))
        return replace(record, pieces=tuple((widened(p), at) for p, at in record.pieces))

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
