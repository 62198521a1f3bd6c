"""Players, pieces and values as text, by the game's resolved look."""

import copy
from collections.abc import Mapping, Sequence

from rich.text import Text

from rulekit.engine.game import Game
from rulekit.engine.labels import player_name
from rulekit.engine.observation.formats import Piece, SeenPiece, Value, View
from rulekit.language.model.box import seat_letter
from rulekit.look import look_of
from rulekit.terminal.draw.blocks import joined, text
from rulekit.terminal.draw.colours import is_pale, terminal_colour
from rulekit.terminal.draw.values import fields_of, piece_in, place_in, seat_in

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
_HOLLOW = str.maketrans("●■▲★♟♞♝♜♛♚", "○□△☆♙♘♗♖♕♔")


class Look:
    def __init__(self, game: Game, *, has_colour: bool = True) -> None:
        self.described, self._has_colour, look = game.describe(), has_colour, look_of(game)
        self.zones, self.vars, self.actions = look["zones"], look["vars"], look["actions"]
        self.resolved = look
        self.places = look["board"]["places"] if look["board"] else {}
        self._labels, self.icons, self._colours = look["labels"], look["icons"], look["colours"]
        self._pieces, self._seats = look["pieces"], look["seats"]
        # The terminal's own colours suit its background better than the usual ones of a seat.
        self._seat_colours = {
            at: seat["colour"]
            for at, seat in enumerate(self._seats["each"])
            if seat["is_colour_given"]
        }

    def during(self, view: View) -> "Look":
        """With the colours that the players have chosen so far."""
        var = self._seats["colour_from"]
        if not var:
            return self
        chosen = {player["seat"]: player["vars"].get(var) for player in view["players"]}
        look = copy.copy(self)
        look._seat_colours = {
            seat: self._colours.get(name, "")
            for seat, name in chosen.items()
            if isinstance(name, str)
        }
        return look

    def label(self, name: str) -> str:
        """The key of a var's row may be several names."""
        return " ".join(self._labels.get(word, word) for word in name.split(" "))

    def colour(self, name: str) -> str:
        """Any word of a move that is named as a colour has that colour."""
        return terminal_colour(self._colours.get(name, name))

    def word_colour(self, word: str) -> str:
        """For a word of a move, which may be made of several symbols."""
        parts = (word, *word.split("-"), *word.split("_"))
        return next(filter(None, map(self.colour, parts)), "")

    def icon(self, name: str) -> str:
        return self.icons.get(name, "")

    def seat_colour(self, seat: int) -> str:
        colours = {at: terminal_colour(code) for at, code in self._seat_colours.items()}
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
        if not self._seats["is_given"]:
            return ""
        name = self._seats["each"][seat]["mark"] or "disc"
        mark = self.icon(name) or _MARKS.get(name, "")
        return self._as_owned(mark, seat)

    def _as_owned(self, sign: str, seat: int | None) -> str:
        """A white player's signs are hollow."""
        is_white = seat is not None and is_pale(self._seat_colours.get(seat, ""))
        return sign.translate(_HOLLOW) if is_white else sign

    def symbol(self, name: str, *, short: bool = False) -> Text:
        icon, label = self.icon(name), self.label(name)
        is_enough = icon and (short or icon == label or icon.isalnum())
        return text(icon if is_enough else f"{icon} {label}".strip(), self.colour(name))

    def piece_colour(self, piece: Piece) -> str:
        for value in () if piece["hidden"] else (piece["name"], *piece["fields"].values()):
            if (seat := seat_in(value)) is not None:
                return self.seat_colour(seat)
            if isinstance(value, str) and self.colour(value):
                return self.colour(value)
        return ""

    def piece(self, piece: Piece, *, short: bool = False) -> Text:
        if piece["hidden"] is True:
            return text(
                BACK, terminal_colour(self._pieces[piece["kind"]]["colour"] or "") or "blue"
            )
        face = text(
            self._as_owned(self._face(piece, short), self._owner(piece)), self.piece_colour(piece)
        )
        own = piece.get("vars", {})
        # A card with a title has no room for a count of nothing.
        marks = self.settings(own, [n for n in own if own[n] == 0] if "text" in piece else [])
        return face + "(" + joined(marks, ", ") + ")" if marks else face

    def _owner(self, piece: SeenPiece) -> int | None:
        """Unless its face shows the player's own mark."""
        seats = {name: seat_in(value) for name, value in piece["fields"].items()}
        shown = self._pieces[piece["kind"]]["face"]
        return next((s for name, s in seats.items() if s is not None and name not in shown), None)

    def rank(self, piece: Piece, field: str) -> int:
        """Where a piece goes when a pile is sorted by one field."""
        value = fields_of(piece).get(field)
        if isinstance(value, str):
            return self._pieces[piece["kind"]]["orders"][field].index(value)
        return value if isinstance(value, int) else seat_in(value) or 0

    def _face(self, piece: SeenPiece, short: bool) -> str:
        fields, shown = piece["fields"], self._pieces[piece["kind"]]["face"]
        if "text" in piece:
            return self._titled(piece, shown, short)
        values = [
            name if fields[name] is True else fields[name]
            for name in shown
            if fields[name] is not None and fields[name] is not False
        ]
        words = [self.value(value, short=True).plain for value in values]
        if any(seat_in(value) is not None for value in values):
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

    def _titled(self, card: SeenPiece, shown: list[str], short: bool) -> str:
        """As in `[2] Grey Wolf 3/2`: the first field of its face goes before the title."""
        fields = card["fields"]
        marks = [
            self.value(name if fields[name] is True else fields[name], short=True).plain
            if fields[name] is not None and fields[name] is not False
            else ""
            for name in shown
            if name != "name"
        ]
        icon, first = self.icon(str(fields["name"])), "".join(marks[:1])
        rest = "/".join(mark or "–" for mark in marks[1:]) if set(marks[1:]) - {"", "0"} else ""
        words = [first and f"[{first}]", icon, card["label"], rest]
        return icon if icon and short else " ".join(filter(None, words))

    def value(self, value: Value, *, short: bool = False) -> Text:
        match value:
            case None:
                return text("–", "dim")
            case bool():
                return text("yes" if value else "no")
            case str():
                return self.symbol(value, short=short)
            case list():
                return joined(self.value(item, short=short) for item in value)
        if (seat := seat_in(value)) is not None:
            return self.token(seat) if short else self.player(seat)
        if piece := piece_in(value):
            return self.piece(piece, short=short)
        if place := place_in(value):
            return text(place)
        return text(value, "bold")

    def is_shown(self, name: str, value: Value) -> bool:
        return value is not None and value is not False and self.vars[name]["style"] != "hidden"

    def settings(self, values: Mapping[str, Value], skipped: Sequence[str] = ()) -> list[Text]:
        """Vars with their values. A flag that is set needs only its name."""
        return [
            text(self.label(name), "bold")
            if value is True
            else text(self.label(name), "dim") + " " + self.value(value)
            for name, value in values.items()
            if self.is_shown(name, value) and name not in skipped
        ]
