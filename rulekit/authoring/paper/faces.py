"""Draws the front and the back of any piece, 100 wide."""

from math import cos, radians, sin, sqrt
from typing import assert_never

from rulekit.authoring.paper import cards
from rulekit.authoring.paper.document import INK
from rulekit.authoring.paper.painter import Painter, Seat, Value
from rulekit.authoring.paper.pen import Area, Paint, Pen, ink_on
from rulekit.authoring.paper.pieces import Batch, Piece
from rulekit.language.model.boards import DIRECTIONS
from rulekit.look.formats import Point

_BACK = "#3d5a9e"
_EDGE = "#9a969e"
_GUIDE = "#d6d3d9"
"""For scissors. It is faint, as a knife will leave some of it on the pieces."""
_TINTS = ("#9fd08a", "#f2d27a", "#e39a7b", "#8ec2e8", "#c5a3dd", "#d9d4c7", "#7fd1c3")
_PIPS = ((4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))
_ON_A_HEXAGON = (0, 30, 90, 150, 180, 210, 270, 330)
_TO_A_CORNER = 100 / sqrt(3)


def height_of(batch: Batch) -> float:
    return cards.HEIGHT if batch.form == "card" else 2 * _TO_A_CORNER if batch.is_hexagon else 100


class Faces:
    def __init__(self, painter: Painter, batch: Batch) -> None:
        self._painter, self._batch = painter, batch
        self._look = painter.look["pieces"].get(batch.name)
        self._height = height_of(batch)

    def front(self, pen: Pen, piece: Piece) -> bool:
        """Gives whether its words can be read."""
        painter, form = self._painter, self._batch.form
        face = self._look["face"] if self._look and form != "die" else [*piece.fields]
        values = (
            name if piece.fields.get(name) is True else piece.fields.get(name) for name in face
        )
        shown: list[Value] = [value for value in values if value is not None and value is not False]
        colour = next(filter(None, map(painter.colour, piece.fields.values())), None)
        is_plain = not (self._batch.is_hexagon or (self._look and self._look["facings"]))
        fits = True
        match form:
            case "card" | "tile" if piece.print and is_plain:
                fits = cards.draw_titled(painter, pen, piece, face, self._height)
            case "card":
                fits = cards.draw_plain(painter, pen, piece, shown, colour or INK)
            case "tile":
                fits = self._tile(pen.at(0, (self._height - 100) / 2), piece, shown, colour)
            case "die":
                self._die(pen, shown[-1] if shown else None)
            case "token" | "figure":
                fits = self._token(pen, piece, shown, colour)
            case _:
                assert_never(form)
        if form in ("card", "tile", "die") and not self._batch.is_hexagon:
            # It comes last, or a picture that fills its tile would hide where that ends.
            pen.rectangle(Area(0, 0, 100, self._height), Paint(None, _GUIDE, 0.2 / pen.scale[0]))
        return fits

    def back(self, pen: Pen) -> None:
        """It leaves a white rim, since no printer lines two sides up exactly."""
        look, middle = self._look, self._height / 2
        colour = (look and look["colour"]) or _BACK
        if self._batch.is_hexagon:
            pen.at(50, middle, 0.9).polygon(_hexagon((0, 0)), Paint(colour))
        elif self._batch.form in ("token", "figure"):
            pen.circle((50, 50), 44, Paint(colour))
        else:
            pen.rectangle(Area(6, 6, 88, self._height - 12), Paint(colour), 5)
        emblem = pen.at(20, middle - 30, 0.6)
        if look and look["back"]:
            self._painter.picture(emblem, look["back"], ink_on(colour))
        else:
            emblem.polygon([(50, 14), (78, 50), (50, 86), (22, 50)], Paint(None, "#ffffff66", 9))

    def _die(self, pen: Pen, value: Value) -> None:
        numbers = [each.fields["face"] for each in self._batch.pieces]
        is_small = all(each <= len(_PIPS) for each in numbers if type(each) is int)
        if type(value) is int and value > 0 and is_small:
            for at in _PIPS[value - 1]:
                pen.circle((27 + 23 * (at % 3), 27 + 23 * (at // 3)), 9, Paint(INK))
        elif value is not None:
            self._painter.value(pen.at(10, 10, 0.8), value)

    def _token(self, pen: Pen, piece: Piece, shown: list[Value], colour: str | None) -> bool:
        painter, name, main = self._painter, self._batch.name, shown[-1] if shown else None
        colour = colour or painter.colour(piece.owner) or (self._look and self._look["colour"])
        pen.circle((50, 50), 49, Paint(None, _EDGE, 0.8))
        inner, body = pen.at(14, 14, 0.72), colour or "#e8c987"
        if (main is None or isinstance(main, Seat)) and painter.has_picture(name):
            painter.picture(inner, name, body)
        elif not self._look and not isinstance(main, Seat):
            painter.picture(inner, str(main), body)
        elif isinstance(main, Seat) and not shown[:-1]:
            painter.value(pen.at(8, 8, 0.84), main)
        elif painter.has_picture(main) and not shown[:-1]:
            # A white figure that is only a letter would vanish on paper.
            if not painter.has_art(main) and ink_on(body) == INK:
                pen.circle((50, 50), 45, Paint("#8d8994"))
            painter.value(inner, main, body)
        else:
            pen.circle((50, 50), 45, Paint(body))
            return pen.paragraph(piece.label, Area(14, 22, 72, 56), 44, ink_on(body), "bold")
        return True

    def _tile(self, pen: Pen, piece: Piece, shown: list[Value], colour: str | None) -> bool:
        painter, facings = self._painter, self._look["facings"] if self._look else []
        art = next(filter(painter.has_art, shown), None)
        is_coloured = self._batch.is_hexagon and colour and not facings
        fill = colour if colour and is_coloured else "#ffffff"
        if self._batch.is_hexagon:
            pen.polygon(_hexagon((50, 50)), Paint(fill, _EDGE, 0.5))
        if facings and art is not None:
            painter.picture(pen, str(art), painter.colour(art) or INK)
            # The rules may call a tile by its name.
            corner = (50, 96) if self._batch.is_hexagon else (17, 94)
            pen.lettering(painter.words(art), corner, 4.8, 28, INK)
        elif facings:
            self._sides(pen, piece, facings)
            return pen.paragraph(" ".join(map(painter.words, shown)), Area(32, 38, 36, 24), 9)
        else:
            ink, fits = ink_on(fill) if is_coloured else colour or INK, True
            signs = " ".join(painter.icon(value) or painter.words(value) for value in shown[:-1])
            inner = pen.at(26, 10, 0.48) if signs else pen.at(14, 14, 0.72)
            if shown and painter.has_picture(shown[-1]):
                painter.picture(inner, str(shown[-1]), ink)
            else:
                words = painter.words(shown[-1]) if shown else piece.label
                fits = inner.paragraph(words, Area(0, 0, 100, 100), 70, ink, "bold")
            return pen.paragraph(signs, Area(18, 60, 64, 30), 24, ink, "bold") and fits
        return True

    def _sides(self, pen: Pen, piece: Piece, facings: list[str]) -> None:
        """A wedge for each, in the colour of what it shows."""
        painter, orders = self._painter, self._look["orders"] if self._look else {}
        symbols = [*dict.fromkeys(symbol for way in facings for symbol in orders.get(way, ()))]
        half = _TO_A_CORNER / 2 if self._batch.is_hexagon else 20 if len(facings) > 4 else 50
        for way in facings:
            if (value := piece.fields[way]) is None or value is False:
                continue
            at = [*DIRECTIONS].index(way)
            angle = _ON_A_HEXAGON[at] if self._batch.is_hexagon else 45 * at
            rank = symbols.index(value) if value in symbols else hash(value)
            fill = painter.colour(value) or _TINTS[rank % len(_TINTS)]
            wedge = [_turned(point, angle) for point in ((0, 0), (-half, -50), (half, -50))]
            pen.polygon(wedge, Paint(fill, "#00000033", 0.5))
            sign = "" if value is True else painter.icon(value) or painter.words(value)
            pen.lettering(sign, _turned((0, -35), angle), 14, 26, ink_on(fill))


def _turned(point: Point, degrees: float) -> Point:
    """Clockwise about the tile's middle, from which the point is measured."""
    (x, y), angle = point, radians(degrees)
    return 50 + x * cos(angle) - y * sin(angle), 50 + x * sin(angle) + y * cos(angle)


def _hexagon(middle: Point) -> list[Point]:
    corners = (_turned((0, -_TO_A_CORNER), 60 * at) for at in range(6))
    return [(x - 50 + middle[0], y - 50 + middle[1]) for x, y in corners]
