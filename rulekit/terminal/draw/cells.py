"""Draws what lies in one place: a slot with its piece, vars and pawns, or a pile's pieces."""

from collections.abc import Iterator
from itertools import groupby

from rich.text import Text

from rulekit.engine.observation.formats import (
    Piece,
    Player,
    Slot,
    View,
    Zone,
)
from rulekit.terminal.draw.blocks import joined, text
from rulekit.terminal.draw.look import BACK, Look
from rulekit.terminal.draw.marks import Marks, Spot
from rulekit.terminal.draw.values import fields_of, place_in

_LONGEST_ROW = 20
_TALLEST_STACK = 3
_LONGEST_NAMED_ROW = 12


class Cells:
    def __init__(self, look: Look, view: View, marks: Marks) -> None:
        self.look, self._view, self._marks = look, view, marks
        self.seat = view["seat"]
        self._picked = view["question"].get("picked", []) if view["question"] else []
        self._pawns: dict[str, list[Text]] = {}
        self.pawn_vars: list[str] = []
        """The vars that are drawn on a slot, and so need no line of their own."""
        for name, place, pawn in self._standing():
            self._pawns.setdefault(place, []).append(pawn)
            self.pawn_vars.append(name)

    def is_needed(self, zone: Zone) -> bool:
        """A zone that `look` hides comes back while a move or a look is about it."""
        places = {zone["id"], *(slot["id"] for slot in zone.get("slots", ()))}
        return self.look.zones[zone["name"]]["style"] != "hidden" or any(
            place in places for place, _ in (*self._marks.open, *self._marks.shown)
        )

    def parts_of(self, zone: Zone) -> list[Zone]:
        """The edges and corners that are drawn on it."""
        return [
            other
            for other in self._view["zones"]
            if self.whole_name(other) == zone["name"] and other["keys"] == zone["keys"]
            if self.is_needed(other)
        ]

    def whole_name(self, zone: Zone) -> str | None:
        layout = self.look.zones[zone["name"]]["layout"]
        return layout["part_of"] if layout else None

    def is_changed(self, slot: Slot) -> bool:
        return slot["id"] in self._marks.changed

    def title(self, zone: Zone) -> Text:
        keys = (key for key in zone["keys"] if key != {"seat": zone["owner"]})
        return joined([text(self.look.label(zone["name"]), "dim"), *map(self.look.value, keys)])

    def is_open(self, slot: Slot) -> bool:
        spots = (None, *range(len(slot.get("pieces", ()))))
        return any((slot["id"], position) in self._marks.open for position in spots)

    def name(self, slot: Slot) -> Text:
        """One that can be chosen has the name that is typed."""
        if self.is_open(slot):
            return text(slot["name"], "bold green")
        return text(self.look.label(slot["name"]), "dim")

    def pawns(self, slot: Slot) -> Text:
        pawns = joined(self._pawns.get(slot["id"], ()), "")
        pawns.stylize("reverse")
        return pawns

    def contents(self, slot: Slot) -> Text:
        """Empty if there is nothing to draw."""
        look, spot = self.look, (slot["id"], None)
        piece = self._marks.shown.get(spot) or slot["piece"]
        items = [self.piece(piece, spot, short=True)] if piece else []
        if len(slot.get("pieces", ())) > 1:
            items = [self._stack(slot)]
        for name, value in slot["vars"].items():
            if not look.is_shown(name, value):
                continue
            if isinstance(value, str) and self._is_ground(name, value, piece):
                items += [] if piece else [self._ground(value)]
            else:
                items.append(look.value(name if value is True else value, short=True))
        for name, table in slot["tables"].items():
            shown = (
                (key, value) for key, value in table.items() if value and look.is_shown(name, value)
            )
            items += [
                text(f"{key}:", "dim") + look.value(value, short=True) for key, value in shown
            ]
        cell = joined(items)
        if piece and items[1:] and look.resolved["pieces"][piece["kind"]]["form"] == "card":
            # A slot's 3 mustn't be read as a part of the card on it.
            cell = items[0] + "(" + joined(items[1:]) + ")"
        if self.is_changed(slot):
            cell.stylize("underline")
        return cell

    def slot(self, slot: Slot) -> Text:
        return self.contents(slot) or (
            text("+", "green") if self.is_open(slot) else text("·", "dim")
        )

    def piece(self, piece: Piece, spot: Spot, *, short: bool) -> Text:
        drawn = self.look.piece(self._marks.shown.get(spot, piece), short=short)
        if spot in self._marks.shown:
            drawn.stylize("bold reverse")
        elif {"place": spot[0], "position": spot[1]} in self._picked:
            drawn = text("✓", "bold green") + drawn
        elif spot[1] is not None and spot in self._marks.open and piece["hidden"]:
            drawn += text(f"#{spot[1] + 1}", "green")
        return drawn

    def pile(self, zone: Zone) -> list[Text]:
        """Its pieces from the bottom up, or as few words as will stand for them."""
        look, pieces = self.look, list(enumerate(zone["pieces"]))
        style = look.zones[zone["name"]]["style"]
        is_marked = any(place == zone["id"] for place, _ in (*self._marks.open, *self._marks.shown))
        is_seen = any(not piece["hidden"] for _, piece in pieces)
        is_long = zone["owner"] is None and len(pieces) > _LONGEST_ROW and style != "row"
        size = look.zones[zone["name"]]["sets_of"]
        if size > 1 and style in ("count", "stack") and not is_marked:
            return [text(len(pieces) // size, "bold")] if pieces else []
        if pieces and is_seen and not is_marked:
            if style == "count":
                return [text(len(pieces), "bold")]
            if style == "stack" or is_long:
                top = look.piece(pieces[-1][1])
                return [top + text(f" on {len(pieces) - 1} more" if pieces[1:] else "", "dim")]
        if (fields := look.zones[zone["name"]]["sorted"]) and is_seen:
            pieces.sort(key=lambda item: [look.rank(item[1], name) for name in fields])
        short = len(pieces) > _LONGEST_NAMED_ROW
        if short and any("text" in piece for _, piece in pieces):
            # Cards keep their titles, so those that are alike must lie together.
            firsts = [piece for _, piece in pieces]
            pieces.sort(key=lambda item: firsts.index(item[1]))
            short = False
        return _counted([self.piece(piece, (zone["id"], at), short=short) for at, piece in pieces])

    def _stack(self, slot: Slot) -> Text:
        """From the bottom up. Of a tall one, the top and how many there are."""
        faces = [self.piece(p, (slot["id"], at), short=True) for at, p in enumerate(slot["pieces"])]
        between = "" if all(face.cell_len == 1 for face in faces) else "/"
        if len(faces) <= _TALLEST_STACK:
            return joined(faces, between)
        if all(face == faces[0] for face in faces):
            return faces[0] + text(f"×{len(faces)}")
        return text(f"{len(faces)}:…", "dim") + joined(faces[-_TALLEST_STACK:], between)

    def _is_ground(self, name: str, value: str, piece: Piece | None) -> bool:
        style = self.look.vars[name]["style"]
        if style or not piece:
            return style == "ground" or not piece
        return value in fields_of(piece).values()

    def _ground(self, value: str) -> Text:
        """A space that waits for a piece mustn't look like that piece."""
        if value in self._piece_symbols():
            return text(f"({self.look.label(value)})", f"dim {self.look.colour(value)}")
        return self.look.symbol(value, short=True)

    def _piece_symbols(self) -> set[str]:
        pieces = (
            piece
            for zone in self._view["zones"]
            for piece in (
                *zone.get("pieces", ()),
                *(slot["piece"] for slot in zone.get("slots", ())),
            )
            if piece
        )
        return {v for piece in pieces for v in fields_of(piece).values() if isinstance(v, str)}

    def _standing(self) -> Iterator[tuple[str, str, Text]]:
        """Each pawn: its var, its slot's id, and its picture."""
        look, view = self.look, self._view
        slots = {slot["id"] for zone in view["zones"] for slot in zone.get("slots", ())}
        for owner in (None, *view["players"]):
            for name, value in (owner or view)["vars"].items():
                own = look.letter(owner["seat"]) if owner else text(look.icon(name) or "◆", "bold")
                if look.is_shown(name, value) and (slot := place_in(value)) and slot in slots:
                    yield "", slot, own
                elif look.vars[name]["style"] == "pawn" and type(value) is int:
                    has_offsets = look.vars[name]["offsets"]
                    for player in view["players"] if has_offsets and not owner else [owner]:
                        if place := self._counted_to(name, value, player):
                            yield name, place, look.letter(player["seat"]) if player else own

    def _counted_to(self, name: str, number: int, player: Player | None) -> str | None:
        pawn = self.look.vars[name]
        if pawn["offsets"] and player:
            key = player["vars"].get(pawn["by"]) if pawn["by"] else player["seat"]
            if (offset := pawn["offsets"].get(str(key))) is None:
                return None
            number += offset
        for zone in self._view["zones"]:
            is_ours = zone["owner"] in (None, player and player["seat"])
            if zone["name"] == pawn["on"] and is_ours and "slots" in zone:
                number = number % len(zone["slots"]) if zone["shape"] == "ring" else number
                return zone["slots"][number]["id"] if 0 <= number < len(zone["slots"]) else None
        return None


def _counted(faces: list[Text]) -> list[Text]:
    """A long run of one face is drawn once, with its number."""
    items = []
    for _, group in groupby(faces, key=lambda face: (face.plain, face.spans)):
        first, *rest = group
        is_long = len(rest) >= (2 if first.plain == BACK else 6 if first.cell_len <= 3 else 1)
        items += [first + text(f" ×{len(rest) + 1}")] if is_long else [first, *rest]
    return items
