"""Draws a board on one page, or on several that are cut and taped together."""

from collections.abc import Sequence
from itertools import product
from math import ceil, dist, floor

from rulekit.authoring.paper.boards import Board, Spot
from rulekit.authoring.paper.document import INK, Document
from rulekit.authoring.paper.faces import Faces
from rulekit.authoring.paper.painter import Painter, Seat
from rulekit.authoring.paper.pen import Area, Paint, Pen, ink_on
from rulekit.authoring.paper.pieces import Batch
from rulekit.authoring.paper.sheets import cut_marks
from rulekit.look.formats import Layout, Point

_MARGIN = 12
_WOOD = "#f3e6c8"
_LINE = 0.025


def slot_size(document: Document, board: Board, least: float, most: float) -> float:
    """As large as fits on the fewest pages on which a slot can be `least` wide."""
    bounds, (across, down, is_sideways) = board.bounds, _pages(document, board.bounds, least)
    width, height = _room(document, is_sideways)
    return min(most, across * width / bounds.width, down * height / bounds.height)


class Posters:
    """Small boards share a page."""

    def __init__(
        self, document: Document, painter: Painter, title: str, cut_outs: Sequence[Batch]
    ) -> None:
        self._document, self._painter, self._title = document, painter, title
        self._free: float | None = None
        self._small = {
            (batch.name, piece.name): (Faces(painter, batch), piece)
            for batch in cut_outs
            for piece in batch.pieces
            if batch.form in ("token", "figure")
        }

    def add(self, board: Board, slot: float) -> None:
        document, bounds = self._document, board.bounds
        width, height, room = bounds.width * slot, bounds.height * slot, _room(document, False)
        if width <= room[0] and height <= room[1] / 2 - _MARGIN:
            if self._free is None or self._free + height > room[1] + _MARGIN:
                document.new_page(self._title)
                self._free = 1.5 * _MARGIN
            window = Area((document.pdf.w - width) / 2, self._free, width, height)
            document.write(board.title, (document.pdf.w / 2, window.y - 3), 2.8)
            self._draw(board, slot, window, (0, 0))
            self._free += height + 1.5 * _MARGIN
            return
        self._free, (across, down, is_sideways) = None, _pages(document, bounds, slot)
        width, height = width / across, height / down
        for row, column in product(range(down), range(across)):
            part = f", row {row + 1} of {down}, column {column + 1} of {across}"
            footer = f"{self._title}: {board.title}{part * (across * down > 1)}"
            document.new_page(footer, is_sideways=is_sideways)
            left, top = (document.pdf.w - width) / 2, (document.pdf.h - height) / 2
            self._draw(board, slot, Area(left, top, width, height), (column * width, row * height))

    def _draw(self, board: Board, slot: float, window: Area, skipped: Point) -> None:
        page, bounds = Pen(self._document), board.bounds
        pen = page.at(window.x - skipped[0], window.y - skipped[1], slot).at(-bounds.x, -bounds.y)
        with self._document.clipped(window.x, window.y, window.width, window.height):
            _Drawing(self._painter, board, pen).draw()
            for spot in board.spots:
                self._set_up(pen, spot)
        cut_marks(page, (window.x, window.x + window.width), (window.y, window.y + window.height))

    def _set_up(self, pen: Pen, spot: Spot) -> None:
        """Small, so that it isn't taken for a piece that is still there."""
        if spot.pieces and spot.pieces[-1] in self._small and not spot.values:
            (x, y), (faces, piece) = spot.middle, self._small[spot.pieces[-1]]
            pen.circle((x, y + 0.05), 0.22, Paint("#ffffff"))
            faces.front(pen.at(x - 0.22, y - 0.17, 0.0044), piece)
            if len(spot.pieces) > 1:
                pen.circle((x + 0.24, y + 0.24), 0.15, Paint("#ffffff", INK, _LINE / 3))
                pen.lettering(str(len(spot.pieces)), (x + 0.24, y + 0.24), 0.2, 0.24)


def _room(document: Document, is_sideways: bool) -> Point:
    width, height = (side - 2 * _MARGIN for side in document.size)
    return (height, width) if is_sideways else (width, height)


def _pages(document: Document, bounds: Area, slot: float) -> tuple[int, int, bool]:
    """How many across and down, and whether they lie sideways."""

    def needed(is_sideways: bool) -> tuple[int, int, bool]:
        width, height = _room(document, is_sideways)
        counts = bounds.width * slot / width, bounds.height * slot / height
        return ceil(counts[0] - 1e-6), ceil(counts[1] - 1e-6), is_sideways

    is_wide = bounds.width > bounds.height * 1.05
    return min(needed(is_wide), needed(not is_wide), key=lambda pages: pages[0] * pages[1])


class _Drawing:
    def __init__(self, painter: Painter, board: Board, pen: Pen) -> None:
        self._painter, self._board, self._pen = painter, board, pen
        self._ground = board.colour or _WOOD
        self._ink = INK if board.art else ink_on(self._ground)

    def draw(self) -> None:
        painter, board, pen, bounds = self._painter, self._board, self._pen, self._board.bounds
        if board.art:
            stretched = pen.at(bounds.x, bounds.y, bounds.width / 100, bounds.height / 100)
            own = painter.colour(board.owner) or painter.colour(board.art) or INK
            painter.picture(stretched, board.art, own)
        else:
            pen.rectangle(bounds, Paint(self._ground))
        if board.layout:
            self._links(board.layout)
        spots = [spot for spot in board.spots if self._is_on_this_page(spot)]
        for spot in spots:
            self._floor(spot)
        if board.layout:
            self._rim_and_rulers(board.layout)
        for spot in spots:
            self._marks(spot)

    def _is_on_this_page(self, spot: Spot) -> bool:
        pdf, reach = self._pen.document.pdf, 3 * self._pen.scale[0]
        x, y = self._pen.on_page(*spot.middle)
        return -reach < x < pdf.w + reach and -reach < y < pdf.h + reach

    def _links(self, layout: Layout) -> None:
        if layout["links"]:
            self._pen.lines([link["ends"] for link in layout["links"]], self._ink, 1.6 * _LINE)
        for (x, y), (far_x, far_y) in (k["ends"] for k in layout["links"] if k["is_one_way"]):
            length = dist((x, y), (far_x, far_y)) or 1
            across, down = (far_x - x) / length, (far_y - y) / length
            head = [
                (far_x - across * back - down * aside, far_y - down * back + across * aside)
                for back, aside in ((0.72, 0.12), (0.47, 0), (0.72, -0.12))
            ]
            self._pen.polygon(head, Paint(self._ink))

    def _rim_and_rulers(self, layout: Layout) -> None:
        for side in layout["rim"]:
            owner = side["owner"]
            colour = self._painter.colour(Seat(owner)) if isinstance(owner, int) else owner
            self._pen.lines([side["ends"]], colour or INK, 0.13)
        for ruler in layout["rulers"]:
            self._pen.lettering(
                self._painter.words(ruler["text"]), ruler["at"], 0.26, 0.9, self._ink
            )

    def _floor(self, spot: Spot) -> None:
        pen, style, (x, y) = self._pen, self._board.style, spot.middle
        grounds = (v for n, v in spot.values.items() if self._style_of(n) == "ground")
        tint = next(filter(None, map(self._painter.colour, (*grounds, spot.owner))), None)
        edge = Paint(tint and tint[:7] + "77", self._ink, _LINE)
        if spot.form == "edge":
            return
        if spot.form == "corner":
            pen.circle((x, y), 0.09, Paint("#ffffff", INK, _LINE))
        elif len(spot.outline) == 1 and style != "crossings":
            radius = 0.46 if spot.name or not self._board.layout else 0.2
            pen.circle((x, y), radius, Paint("#ffffff"))
            pen.circle((x, y), radius, Paint(edge.fill, INK, _LINE))
        elif style == "spikes":
            ys = sorted((point[1] for point in spot.outline), key=abs)
            is_dark = self._board.spots.index(spot) % 2
            spike = [(x - 0.5, ys[-1]), (x + 0.5, ys[-1]), (x, ys[0])]
            pen.polygon(spike, Paint("#00000066" if is_dark else "#ffffffaa", INK, _LINE / 2))
        elif style == "holes":
            pen.circle((x, y), 0.43, Paint("#ffffff", INK, _LINE))
        elif len(spot.outline) > 1:
            is_dark = style == "chequered" and (floor(x + 0.25) - floor(y + 0.75)) % 2 == 0
            pen.polygon(spot.outline, Paint("#6b3f1866", self._ink, _LINE) if is_dark else edge)

    def _marks(self, spot: Spot) -> None:
        painter, pen, (x, y) = self._painter, self._pen, spot.middle
        is_white = len(spot.outline) == 1 or self._board.style == "holes"
        ink, notes = INK if is_white else self._ink, list[str]()
        for name, value in spot.values.items():
            if isinstance(value, Seat) or painter.has_picture(value):
                size = 0.56 if self._style_of(name) == "ground" else 0.3
                painter.value(pen.at(x - size / 2, y - size / 2 + 0.05, size / 100), value, ink)
            else:
                label = painter.words(name)
                is_named = self._style_of(name) != "ground" and not isinstance(value, str)
                said = f"{label} {value}" if is_named else painter.words(value)
                notes.append(label if value is True else said)
        if notes and spot.form == "edge":
            pen.circle((x, y), 0.27, Paint(self._ground))
        if notes:
            room = 0.25 if spot.form == "edge" else 0.36
            pen.paragraph("\n".join(notes), Area(x - room, y - 0.17, 2 * room, 0.4), 0.17, ink)
        is_place = is_white and not spot.values and not spot.name.isdigit()
        if is_place and self._board.style != "holes":
            pen.paragraph(painter.words(spot.name), Area(x - 0.38, y - 0.25, 0.76, 0.5), 0.2, ink)
        else:
            pen.lettering(painter.words(spot.name), (x, y - 0.31), 0.15, 0.56, ink)

    def _style_of(self, var: str) -> str | None:
        return self._painter.look["vars"][var]["style"]
