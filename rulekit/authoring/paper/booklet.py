"""Sets the rulebook on pages."""

from collections.abc import Sequence

from rulekit.authoring.english import joined
from rulekit.authoring.paper.document import INK, LEADING, POINT, Document
from rulekit.authoring.paper.painter import Painter, Seat
from rulekit.authoring.paper.pen import Paint, Pen
from rulekit.authoring.rulebook import Item, Rulebook

_MARGIN, _INDENT, _DEEPEST = 20, 4.5, 12
_SEATS_IN_A_ROW, _SEAT_WIDTH = 6, 28
_BODY = 9.5 * POINT
_CHANGED = "#9a4a00"


class Booklet:
    def __init__(self, document: Document, painter: Painter, book: Rulebook) -> None:
        self._document, self._painter, self._book = document, painter, book
        self._y = document.size[1]

    def add(self, seats: Sequence[Seat]) -> None:
        """The rules name players by letter, so the colours of these `seats` are shown."""
        book = self._book
        self._paragraph(book.title, 24 * POINT, is_heading=True)
        self._paragraph(f"{book.about} {book.audience}", 11 * POINT, gap=3)
        for seat in seats:
            self._y += 7 * (seat.number % _SEATS_IN_A_ROW == 0)
            left = _MARGIN + seat.number % _SEATS_IN_A_ROW * _SEAT_WIDTH
            paint = Paint(self._painter.colour(seat), INK, 0.2)
            Pen(self._document).circle((left + 2.2, self._y), 2.2, paint)
            name = self._painter.words(seat)
            self._document.write(name, (left + 6, self._y), _BODY, is_centred=False)
        for section in (each for each in book.sections if each.items):
            self._paragraph(section.title, 15 * POINT, gap=7, is_heading=True)
            self._document.pdf.start_section(section.title)
            for item in section.items:
                self._item(item)

    def _item(self, item: Item) -> None:
        marks = f" [{joined(item.marks)}]" if item.marks else ""
        colour = _CHANGED if marks else INK
        if not item.title:
            self._paragraph(item.text + marks, _BODY, colour, gap=0.8, depth=1)
            return
        self._paragraph(item.title + marks, 10.5 * POINT, colour, gap=3, is_heading=True)
        self._paragraph(item.text, _BODY, gap=0.6)
        for told in item.sentences:
            text = told.text + (f" [changed by {told.by}]" if told.by else "")
            depth = min(told.depth + 1, _DEEPEST)
            self._paragraph(text, _BODY, _CHANGED if told.by else INK, gap=0.6, depth=depth)

    def _paragraph(
        self,
        text: str,
        size: float,
        colour: str = INK,
        *,
        gap: float = 0,
        depth: int = 0,
        is_heading: bool = False,
    ) -> None:
        """With a `depth`, it has a bullet."""
        document, left = self._document, _MARGIN + depth * _INDENT
        room = (document.size[0] - _MARGIN - left) / size
        for at, line in enumerate(document.lines(" ".join(text.split()), room, is_heading)):
            self._y += size * LEADING * 1.08 + gap * (not at)
            # What leads to more is not left alone at the foot of a page.
            if self._y > document.size[1] - _MARGIN - size * max(
                4 * is_heading, 1.5 * text.endswith(":")
            ):
                document.new_page(f"{self._book.title}: the rules")
                self._y = _MARGIN + size
            document.write(line, (left, self._y), size, colour, is_heading, is_centred=False)
            if depth and not at:
                document.write("•", (left - _INDENT / 2, self._y), size, colour)
