"""Lays pieces out edge to edge on pages, with marks for a knife and a ruler."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulekit.authoring.paper.document import INK, Document
from rulekit.authoring.paper.faces import Faces, height_of
from rulekit.authoring.paper.painter import Painter
from rulekit.authoring.paper.pen import Pen
from rulekit.authoring.paper.pieces import Batch, Piece

MARGIN = 7.5
"""Three cards of 88 mm just fit on Letter paper."""
_MARK, _BESIDE_A_MARK = 4.0, 0.6
_BETWEEN_BLOCKS = 16


@dataclass(frozen=True)
class _Block:
    """Some rows of one batch, on one page."""

    pieces: Sequence[Piece]
    columns: int
    left: float
    top: float
    width: float
    height: float
    """Of one piece, as `width` is."""

    @property
    def rows(self) -> int:
        return -(-len(self.pieces) // self.columns)

    def pens(self, document: Document, *, is_mirrored: bool = False) -> Iterator[Pen]:
        for at in range(len(self.pieces)):
            row, column = divmod(at, self.columns)
            x = self.left + column * self.width
            x = document.size[0] - x - self.width if is_mirrored else x
            yield Pen(document).at(x, self.top + row * self.height, self.width / 100)


class Sheets:
    """A batch with backs has pages of its own, each followed by the page for its other side."""

    def __init__(self, document: Document, painter: Painter, title: str) -> None:
        self._document, self._painter, self._title = document, painter, title
        self._free: float | None = None
        """Where the room that is left on this page begins."""
        self.crowded: list[tuple[Batch, Piece]] = []
        """The pieces whose words had to be made too small to read."""

    def add(self, batch: Batch, width: float) -> None:
        document, faces = self._document, Faces(self._painter, batch)
        label = self._painter.words(batch.name)
        for block in self._blocks(batch, width):
            for pen, piece in zip(block.pens(document), block.pieces, strict=True):
                # A picture may reach past its square, and must not get onto the next piece.
                with document.clipped(*pen.origin, block.width, block.height):
                    fits = faces.front(pen, piece)
                if not fits and (batch, piece) not in self.crowded:
                    self.crowded.append((batch, piece))
            self._mark(block)
            if batch.has_backs:
                document.new_page(f"{self._title}: backs of the {label}")
                for pen in block.pens(document, is_mirrored=True):
                    faces.back(pen)
            else:
                at = block.left, block.top - _MARK - 2.5
                document.write(_caption(batch, label), at, 2.8, is_centred=False)

    def _blocks(self, batch: Batch, width: float) -> Iterator[_Block]:
        """It turns the pages too."""
        (across, down), height = self._document.size, width * height_of(batch) / 100
        columns, pieces = int((across - 2 * MARGIN) / width), batch.pieces
        left, start = (across - columns * width) / 2, MARGIN + 10 * (not batch.has_backs)
        while pieces:
            if batch.has_backs or self._free is None or self._free + height > down - 2 * MARGIN:
                self._document.new_page(self._title)
                self._free = start
            rows = int((down - self._free - MARGIN * (1 if batch.has_backs else 2)) / height)
            top = (down - rows * height) / 2 if batch.has_backs else self._free
            block = _Block(pieces[: rows * columns], columns, left, top, width, height)
            yield block
            self._free = None if batch.has_backs else top + block.rows * height + _BETWEEN_BLOCKS
            pieces = pieces[rows * columns :]

    def _mark(self, block: _Block) -> None:
        columns = min(block.columns, len(block.pieces))
        xs = [block.left + at * block.width for at in range(columns + 1)]
        ys = [block.top + at * block.height for at in range(block.rows + 1)]
        cut_marks(Pen(self._document), xs, ys)


def _caption(batch: Batch, label: str) -> str:
    count = len(batch.pieces)
    if batch.form != "die":
        return f"{'markers for ' * batch.is_marker}{label}: {count} in all"
    return f"{label}: {count // batch.dice} faces" + f" for each of {batch.dice}" * (batch.dice > 1)


def cut_marks(pen: Pen, xs: Sequence[float], ys: Sequence[float]) -> None:
    """Outside the pieces, at both ends of each cut."""
    marks = []
    for end, way in ((0, -1), (-1, 1)):
        reach = way * _BESIDE_A_MARK, way * _MARK
        marks += [[(x, ys[end] + each) for each in reach] for x in xs]
        marks += [[(xs[end] + each, y) for each in reach] for y in ys]
    pen.lines(marks, INK, 0.15)
