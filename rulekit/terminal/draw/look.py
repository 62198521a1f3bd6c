"""How players, pieces and values appear, by a ruleset's `look`."""

import copy
from collections.abc import Mapping, Sequence
from typing import Any

from rich.text import Text

from rulekit.engine.game import Game
from rulekit.engine.labels import player_name
from rulekit.language.check.placeholders import PLACEHOLDER
from rulekit.language.model.box import seat_letter
from rulekit.terminal.draw.blocks import joined, text
from rulekit.terminal.draw.colours import is_pale, terminal_colour

Data = Mapping[str, Any]

BACK = "▆▆"
"""Short of a cell's top, so that the rows of a grid don't run together."""
_SEAT_COLOURS = ("cyan", "magenta", "yellow", "green", "blue", "red")
_MARKS = {
    "disc": "●",
    "ring": "○",
    "cross": "✕",
    "square": "■",
    "triangle": "▲",
    "star": "★",
    "pawn": "♟",
}
_HOLLOW = dict(zip("●■▲★♟", "○□△☆♙", strict=True))


class Look:
    def __init__(self, game: Game, *, has_colour: bool = True) -> None:
        self.described, box = game.describe(), game.box
        self._keys, self._has_colour = self.described["look"] or {}, has_colour
        self._ranks = {
            box.symbols[symbol]: at
            for order in reversed(box.orders)
            for at, symbol in enumerate(order)
        }
        self._labels, self._icons, self._colours = (
            {str(name): str(value) for name, value in self.section(key).items()}
            for key in ("labels", "icons", "colours")
        )
        self._seat_colours = dict(enumerate(map(str, self.section("seats").get("colours") or ())))

    def section(self, key: str) -> Data:
        return self._keys.get(key) or {}

    def of(self, section: str, name: str, key: str) -> Any:
        """One setting of one zone, var, action or kind of piece."""
        return (self.section(section).get(name) or {}).get(key)

    def during(self, view: Data) -> "Look":
        """With the colours that the players have chosen so far."""
        var = self.section("seats").get("colour_from")
        if not var:
            return self
        chosen = {player["seat"]: player["vars"].get(var) for player in view["players"]}
        look = copy.copy(self)
        look._seat_colours = {seat: name for seat, name in chosen.items() if isinstance(name, str)}
        return look

    def label(self, name: str) -> str:
        label = self._labels.get(name, "")
        return label if label and not PLACEHOLDER.search(label) else name.replace("_", " ")

    def colour(self, name: str) -> str:
        """A symbol that is named as a colour has that colour."""
        return terminal_colour(self._colours.get(name, name))

    def word_colour(self, word: str) -> str:
        """For a word of a move, which may be made of several symbols."""
        parts = (word, *word.split("-"), *word.split("_"))
        return next(filter(None, map(self.colour, parts)), "")

    @property
    def icons(self) -> Mapping[str, str]:
        return self._icons

    def icon(self, name: str) -> str:
        return self._icons.get(name, "")

    def seat_colour(self, seat: int) -> str:
        colours = {at: self.colour(name) for at, name in self._seat_colours.items()}
        # Black and white are both drawn in the terminal's own ink, so they need other colours.
        own = colours.get(seat) if len(set(colours.values())) == len(colours) else ""
        return own or terminal_colour(_SEAT_COLOURS[seat % len(_SEAT_COLOURS)])

    def player(self, seat: int) -> Text:
        return text(player_name(seat), f"bold {self.seat_colour(seat)}")

    def letter(self, seat: int) -> Text:
        return text(seat_letter(seat), f"bold {self.seat_colour(seat)}")

    def token(self, seat: int) -> Text:
        """A player's mark; or their letter, where marks would look alike on this terminal."""
        seats = range(self.described["players"])
        looks = [(self._mark(at), self._has_colour and self.seat_colour(at)) for at in seats]
        mark = looks[seat][0] if len(set(looks)) == len(looks) else ""
        return text(mark or seat_letter(seat), f"bold {self.seat_colour(seat)}")

    def _mark(self, seat: int) -> str:
        if not self.section("seats"):
            return ""
        marks = self.section("seats").get("marks") or ()
        name = str(marks[seat]) if seat < len(marks) else "disc"
        mark, colour = self.icon(name) or _MARKS.get(name, ""), self._seat_colours.get(seat, "")
        return _HOLLOW.get(mark, mark) if is_pale(self._colours.get(colour, colour)) else mark

    def symbol(self, name: str, *, short: bool = False) -> Text:
        icon, label = self.icon(name), self.label(name)
        is_enough = icon and (short or icon == label or icon.isalnum())
        return text(icon if is_enough else f"{icon} {label}".strip(), self.colour(name))

    def piece_colour(self, piece: Data) -> str:
        for value in (piece.get("name"), *piece.get("fields", {}).values()):
            if isinstance(value, dict) and "seat" in value:
                return self.seat_colour(value["seat"])
            if isinstance(value, str) and self.colour(value):
                return self.colour(value)
        return ""

    def piece(self, piece: Data, *, short: bool = False) -> Text:
        if piece["hidden"]:
            return text(BACK, self.colour(piece["kind"]) or "blue")
        face = text(self._face(piece, short), self.piece_colour(piece))
        marks = self.settings(piece.get("vars", {}))
        return face + "(" + joined(marks, ", ") + ")" if marks else face

    def rank(self, piece: Data, field: str) -> tuple[int, str]:
        """Where a piece goes when a pile is sorted by one field."""
        value = piece.get("fields", {}).get(field)
        if isinstance(value, int):
            return value, ""
        return self._ranks.get(str(value), 0), str(value)

    def _face(self, piece: Data, short: bool) -> str:
        fields = piece["fields"]
        shown = self.of("pieces", piece["kind"], "face") or fields
        values = [
            name if fields[name] is True else fields[name]
            for name in shown
            if fields.get(name) is not None and fields[name] is not False
        ]
        words = [self.value(value, short=True).plain for value in values]
        if any(isinstance(value, dict) and "seat" in value for value in values):
            return "".join(words) if max(map(len, words)) <= 2 else " ".join(words)
        if len(values) == 1 and isinstance(values[0], int) and not self.icon(piece["kind"]):
            return f"[{values[0]}]"
        own = self.icon(piece["name"]) if len(values) != 1 else ""
        icons = [self.icon(value) for value in values if isinstance(value, str)]
        if len(values) > 1 and not own and any(icons):
            return "".join(words) if max(map(len, words)) <= 2 else " ".join(words)
        icon = own or "".join(icons) or ("" if values else self.icon(piece["kind"]))
        if icon and (short or icon.isalnum() or icon == piece["label"]):
            return icon
        return f"{icon or self.icon(piece['kind'])} {piece['label']}".strip()

    def value(self, value: Any, *, short: bool = False) -> Text:
        match value:
            case None:
                return text("–", "dim")
            case bool():
                return text("yes" if value else "no")
            case str():
                return self.symbol(value, short=short)
            case {"seat": seat}:
                return self.token(seat) if short else self.player(seat)
            case {"piece": piece}:
                return self.piece(piece, short=short)
            case {"place": place}:
                return text(place)
            case list():
                return joined(self.value(item, short=short) for item in value)
        return text(value, "bold")

    def is_shown(self, name: str, value: Any) -> bool:
        return value is not None and value is not False and self.of("vars", name, "as") != "hidden"

    def settings(self, values: Data, skipped: Sequence[str] = ()) -> list[Text]:
        """Vars with their values. A flag that is set needs only its name."""
        return [
            text(self.label(name), "bold")
            if value is True
            else text(self.label(name), "dim") + " " + self.value(value)
            for name, value in values.items()
            if self.is_shown(name, value) and name not in skipped
        ]
