"""What is drawn on top of a view."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from rulekit.engine.observation.formats import (
    Event,
    Piece,
    View,
)
from rulekit.terminal.draw.values import place_in

Spot = tuple[str, int | None]
"""A place's id, and a position in it if it is a pile."""


@dataclass(frozen=True)
class Marks:
    shown: Mapping[Spot, Piece] = field(default_factory=dict)
    """Pieces that are being looked at."""
    open: frozenset[Spot] = frozenset()
    """What a legal move can choose."""
    changed: frozenset[str] = frozenset()
    """The places that the latest move chose."""


def places_in(event: Event, view: View) -> set[str]:
    """The places whose pieces an event moves, shuffles or rolls."""
    named: set[str] = set()
    if event["kind"] == "moved":
        named = {place for item in event["pieces"] for place in (item["from"], item["to"])}
    elif event["kind"] == "toss":
        named = {item["place"] for item in event["pieces"]}
    elif event["kind"] == "shuffle":
        named = {event["place"]}
    zones = (zone for zone in view["zones"] if zone["id"] in named)
    return named | {slot["id"] for zone in zones for slot in zone.get("slots", ())}


def last_chosen(story: Iterable[Event]) -> frozenset[str]:
    """Give it the story with the newest event first."""
    chosen = (event["choices"].values() for event in story if event["kind"] == "move")
    return frozenset(place for value in next(chosen, ()) if (place := place_in(value)))
