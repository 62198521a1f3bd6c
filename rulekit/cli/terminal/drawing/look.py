"""How players, pieces and values appear, by a ruleset's `look`."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from rich.text import Text

from rulekit.cli.terminal.drawing.blocks import joined, text
from rulekit.engine.wording import PLACEHOLDER, player_name
from rulekit.language.box import seat_letter

Data = Mapping[str, Any]

BACK = "▒▒"
_SEAT_COLOURS = ("cyan", "magenta", "yellow", "green", "bright_blue", "red")
_TERMINAL_COLOURS = {
    **{name: name for name in ("red", "green", "yellow", "magenta", "cyan")},
    "blue": "bright_blue",
}


@cache
def terminal_colour(written: str) -> str:
    """A style that can be read on a dark or a light background; empty if it is no colour."""
    from prompt_toolkit.styles.named_colors import NAMED_COLORS

    code = written.strip().lower()
    if code in _TERMINAL_COLOURS:
        return _TERMINAL_COLOURS[code]
    code = next((value for name, value in NAMED_COLORS.items() if name.lower() == code), code)
    if re.fullmatch("#[0-9a-f]{3}", code):
        code = "#" + "".join(digit * 2 for digit in code[1:])
    if not re.fullmatch("#[0-9a-f]{6}", code):
        return ""
    parts = tuple(bytes.fromhex(code[1:]))
    if min(parts) > 215 or max(parts) < 70:
        return "default"
    lift = max(0, 150 - max(parts))
    return "#" + bytes(part + lift for part in parts).hex()


class Look:
    def __init__(self, described: Data) -> None:
        self.described, self.keys = described, described["look"] or {}
        self._labels, self._icons, self._colours = (
            {str(name): str(value) for name, value in self.section(key).items()}
            for key in ("labels", "icons", "colours")
        )

    def section(self, key: str) -> Data:
        return self.keys.get(key) or {}

    def label(self, name: str) -> str:
        label = self._labels.get(name, "")
        return label if label and not PLACEHOLDER.search(label) else name.replace("_", " ")

    def colour(self, name: str) -> str:
        """A symbol that is named as a colour has that colour."""
        return terminal_colour(self._colours.get(name, name))

    def icon(self, name: str) -> str:
        return self._icons.get(name, "")

    def seat_colour(self, seat: int) -> str:
        own = self._colours.get(seat_letter(seat), "")
        return terminal_colour(own) or _SEAT_COLOURS[seat % len(_SEAT_COLOURS)]

    def player(self, seat: int) -> Text:
        return text(player_name(seat), f"bold {self.seat_colour(seat)}")

    def token(self, seat: int) -> Text:
        """What stands for a player on a board."""
        letter = seat_letter(seat)
        return text(self.icon(letter) or letter, f"bold {self.seat_colour(seat)}")

    def symbol(self, name: str, *, short: bool = False) -> Text:
        icon, label = self.icon(name), self.label(name)
        words = icon if icon and (short or icon == label) else f"{icon} {label}".strip()
        return text(words, self.colour(name))

    def piece_colour(self, piece: Data) -> str:
        for value in (piece.get("name"), *piece.get("fields", {}).values(), piece["kind"]):
            if isinstance(value, dict) and "seat" in value:
                return self.seat_colour(value["seat"])
            if isinstance(value, str) and self.colour(value):
                return self.colour(value)
        return ""

    def piece(self, piece: Data, *, short: bool = False) -> Text:
        if piece["hidden"]:
            return text(BACK, "blue")
        face = text(self._face(piece, short), self.piece_colour(piece))
        marks = [
            self.setting(name, value) for name, value in piece.get("vars", {}).items() if value
        ]
        return face + "(" + joined(marks, ", ") + ")" if marks else face

    def _face(self, piece: Data, short: bool) -> str:
        values = [value for value in piece["fields"].values() if value is not None]
        icons = [self.icon(str(value)) for value in values]
        if len(values) > 1 and not self.icon(piece["name"]) and any(icons):
            words = [
                icon or self.value(v, short=True).plain
                for icon, v in zip(icons, values, strict=True)
            ]
            return ("" if max(map(len, words)) <= 2 else " ").join(words)
        icon = self.icon(piece["name"]) or "".join(icons) or self.icon(piece["kind"])
        if short and len(values) == 1 and isinstance(values[0], dict):
            return self.value(values[0], short=True).plain
        tells_apart = icon != self.icon(piece["kind"]) or not values
        if icon and ((short and tells_apart) or icon == piece["label"]):
            return icon
        return f"{icon} {piece['label']}".strip()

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

    def setting(self, name: str, value: Any) -> Text:
        """A var with its value. A flag that is set needs only its name."""
        if value is True:
            return text(self.label(name), "bold")
        return text(self.label(name), "dim") + " " + self.value(value)
