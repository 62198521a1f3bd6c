"""What is drawn on top of a view."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from rulekit.terminal.draw.look import Data

Spot = tuple[str, int | None]
"""A place's id, and a position in it if it is a pile."""


@dataclass(frozen=True)
class Marks:
    shown: Mapping[Spot, Data] = field(default_factory=dict)
    """Pieces that are being looked at."""
    open: frozenset[Spot] = frozenset()
    """What a legal move can choose."""
    changed: frozenset[str] = frozenset()
    """The places that the latest move chose."""


def places_in(event: Data, view: Data) -> set[str]:
    """The places whose pieces an event moves, shuffles or rolls."""
    named = {
        item[key]
        for item in (event, *event.get("pieces", ()))
        for key in ("from", "to", "place")
        if key in item
    }
    zones = (zone for zone in view["zones"] if zone["id"] in named)
    return named | {slot["id"] for zone in zones for slot in zone.get("slots", ())}


def last_chosen(story: Iterable[Data]) -> frozenset[str]:
    """Give it the story with the newest event first."""
    choices: Data = next((event["choices"] for event in story if event["kind"] == "move"), {})
    return frozenset(v["place"] for v in choices.values() if isinstance(v, dict) and "place" in v)
