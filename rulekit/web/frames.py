"""All that a client is ever told. Each part is built from one seat's view, moves and events."""

from collections.abc import Mapping, Sequence
from typing import Any

from rulekit.authoring.rulebook import rulebook
from rulekit.bots.seats import HUMAN
from rulekit.engine.game import Game
from rulekit.engine.observation.formats import Event
from rulekit.engine.observation.views import Memo
from rulekit.engine.state import Standing
from rulekit.language.model.box import Box, Kind
from rulekit.language.model.types import Sort
from rulekit.web import pace
from rulekit.web.seats import Seating

Frame = dict[str, Any]


def position(
    state: Standing, seat: int | None, first_at: int, up: int | None, memo: Memo | None = None
) -> Frame:
    """`up` is the one seat that may move, where chance settles a race."""
    view = state.observer(seat).view(memo)
    view["at"] += first_at
    is_free = seat is not None and up in (None, seat)
    legal = [*map(str, state.legal(seat))] if seat is not None and is_free else []
    return {"view": view, "legal": legal, "at": view["at"], "over": view["over"]}


class Choices:
    """For each legal move, what to tap.

    In a race or a sealed choice, most moves leave the other seats' choices as they were.
    """

    def __init__(self) -> None:
        self._last: dict[int, tuple[object, list[Any]]] = {}

    def of(self, state: Standing, seat: int | None, position: Frame) -> list[Any]:
        if seat is None or not position["legal"]:
            return []
        basis = position["legal"], position["view"] | {"to_move": None}
        if seat not in self._last or self._last[seat][0] != basis:
            found = [state.choices(seat, move.id) for move in state.legal(seat)]
            self._last[seat] = basis, found
        return self._last[seat][1]


def live(events: list[Event], speed: float) -> list[Frame]:
    timed = zip(events, pace.pauses(events), strict=True)
    return [{**event, "pause": round(pause / speed, 3)} for event, pause in timed]


def story(events: Sequence[Mapping[str, Any]]) -> list[Frame]:
    """Only the sentences: what a look showed is sent once, as it happens."""
    kept = "index", "kind", "text", "parts", "detail"
    return [{key: event[key] for key in kept if key in event} for event in events]


def introduction(game: Game, seating: Seating, speed: float) -> Frame:
    described = game.describe()
    del described["options"]
    return {
        "game": described | _contents(game.box),
        "seats": [
            {"name": name, "bot": seat.player != HUMAN}
            for name, seat in zip(seating.names, seating.seats, strict=True)
        ],
        "one_device": seating.one_device,
        "look_seconds": pace.LOOK_SECONDS,
        "speed": speed,
    }


def rules(game: Game) -> Frame:
    return rulebook(game).to_dict()


def _contents(box: Box) -> Frame:
    """What a view can't say while a zone is empty or its pieces are hidden."""
    return {
        "forms": {kind.name: _usual_form(kind) for kind in box.kinds},
        "holds": {zone.name: [box.kinds[kind].name for kind in zone.holds] for zone in box.zones},
        "orders": {
            kind.name: {
                name: [box.word(field.type, value) for value in field.values]
                for name, field in kind.fields.items()
                if field.type.sort is Sort.SYMBOL
            }
            for kind in box.kinds
        },
    }


def _usual_form(kind: Kind) -> str:
    if kind.sides:
        return "die"
    is_owned = any(field.type.sort is Sort.PLAYER for field in kind.fields.values())
    return "figure" if is_owned or not kind.fields else "card"
