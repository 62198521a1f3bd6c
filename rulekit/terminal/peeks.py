"""Looks at hidden pieces: each is shown once, as it happens."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from operator import itemgetter

from rich.text import Text

from rulekit.engine.observation.formats import (
    Event,
    Piece,
    View,
)
from rulekit.terminal.draw.blocks import joined, text
from rulekit.terminal.draw.look import Look
from rulekit.terminal.draw.marks import Spot, places_in


@dataclass(frozen=True)
class Showing:
    seat: int | None
    """Whom it is for; None if it is for all."""
    pieces: Sequence[tuple[Spot, Piece]]
    """Pieces of a pile whose order is secret have the same spot."""
    on_table: Mapping[Spot, Piece]
    """Those of the pieces that can be drawn where they lay."""
    view: View
    told: int | None
    """Where the story stops while an earlier table is shown."""
    shown_by: Sequence[int]
    """For each piece, the index of the event that shows it."""

    @property
    def seconds(self) -> float:
        return min(1.2 + 0.6 * len(self.pieces), 8)

    def sentences(self, look: Look) -> dict[int, Text]:
        """One for each event that shows something, by its index."""
        each = groupby(zip(self.shown_by, self.pieces, strict=True), key=itemgetter(0))
        return {
            index: replace(self, pieces=[piece for _, piece in shown]).sentence(look)
            for index, shown in each
        }

    def sentence(self, look: Look) -> Text:
        slots = {
            slot["id"]: slot["name"]
            for zone in self.view["zones"]
            for slot in zone.get("slots", ())
        }
        faces = (
            joined([look.piece(piece), text(f"at {slots[place]}" if place in slots else "")])
            for (place, _), piece in self.pieces
        )
        who = "Everyone sees" if self.seat is None else look.player(self.seat).plain + " sees"
        return text(f"{who}: ", "bold") + joined(faces, ", ")


def showing(seat: int | None, events: Sequence[Event], before: View, after: View) -> Showing | None:
    """What one move's events show that the table after it doesn't."""
    pieces: list[tuple[Spot, Piece]] = []
    stirred_before: set[Spot] = set()
    stirred_after: set[Spot] = set()
    stirred: set[str] = set()
    shown_by: list[int] = []
    for event in events:
        if event["kind"] == "look" or (event["kind"] == "flip" and event["face_up"]):
            for item in event["pieces"]:
                if not item["piece"]["hidden"]:
                    spot = item["place"], item["position"]
                    shown = spot, item["piece"]
                    # A piece that is turned up and then shown is named once.
                    if shown in pieces and shown_by[at := pieces.index(shown)] != event["index"]:
                        del pieces[at], shown_by[at]
                    pieces.append(shown)
                    shown_by.append(event["index"])
                    stirred_before |= {spot} if item["place"] in stirred else set()
        elif event["kind"] in ("moved", "shuffle", "toss"):
            places = places_in(event, after)
            stirred |= places
            stirred_after |= {spot for spot, _ in pieces if spot[0] in places}
    if all(_is_seen(after, spot) and spot not in stirred_after for spot, _ in pieces):
        return None
    # A piece that has since moved on is drawn on the table as it was.
    view, lost = (before, stirred_before) if stirred_after else (after, stirred_after)
    on_table = {spot: piece for spot, piece in pieces if spot not in lost}
    return Showing(
        seat, pieces, on_table, view, shown_by[-1] + 1 if stirred_after else None, shown_by
    )


def _is_seen(view: View, spot: Spot) -> bool:
    place, position = spot
    there = []
    for zone in view["zones"]:
        there += [slot["piece"] for slot in zone.get("slots", ()) if slot["id"] == place]
        if zone["id"] == place and position is not None:
            there += zone.get("pieces", [])[position : position + 1]
    return any(piece and not piece["hidden"] for piece in there)
