"""The PDF, with text in any script. Lengths are millimetres, and so is the size of a font."""

import logging
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from fpdf import FPDF

from rulekit.authoring.paper.fonts import Family, Fonts
from rulekit.diagnostics import printable

Paper = Literal["a4", "letter"]

SIZES: dict[Paper, tuple[float, float]] = {"a4": (210, 297), "letter": (215.9, 279.4)}
INK = "#2b2733"
POINT = 25.4 / 72
LEADING = 1.22

_UNSEEN = re.compile("[\ufe0e\ufe0f\u00ad]")
_JOINERS = "\u200c\u200d\u200e\u200f"
_UNSHAPED = re.compile("[ -\u02ff\u2010-\u2027]*")
_UNSPACED = "\u0e00-\u0eff\u1780-\u17ff\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
_CLOSERS = "\u3001\u3002\uff0c\uff09\uff01\uff1f\u300d\u30fc"
_BREAK = "(?<=\\w\\w-)(?=[^\\W\\d]{2})|(?![^ \u2e80-\u9fff\uf900-\ufaff])"
"""After the hyphen inside a word, or at its end."""
_WORD = re.compile(
    f"(?:[\u2e80-\u9fff\uf900-\ufaff][{_CLOSERS}]*|[^ \u2e80-\u9fff\uf900-\ufaff]+?(?:{_BREAK})) *"
)
_WITHOUT_SPACES = re.compile(f"[{_UNSPACED}]")


class Document:
    def __init__(self, title: str, paper: Paper, fonts: Sequence[Path] = ()) -> None:
        # It remarks on each table of a font that it leaves out.
        logging.getLogger("fontTools").setLevel(logging.ERROR)
        self.size, self._fonts = SIZES[paper], Fonts(fonts)
        self.pdf = pdf = FPDF(format=self.size)
        pdf.set_auto_page_break(False)
        pdf.set_title(printable(title))
        pdf.c_margin = 0
        # Or an author's `{nb}` would become the number of pages.
        pdf.alias_nb_pages("")
        self.missing: set[str] = set()
        """The letters that no font has."""
        self._names: dict[Family, str] = {}
        self._families: dict[str, Family | None] = {}
        self._widths: dict[tuple[str, bool], float] = {}
        self._name(self._fonts.main)

    def new_page(self, footer: str = "", *, is_sideways: bool = False) -> None:
        self.pdf.add_page(orientation="L" if is_sideways else "P")
        text = f"{self.pdf.page}   {footer}".strip()
        size = min(6 * POINT, (self.pdf.w - 40) / self.width(text))
        self.write(text, (self.pdf.w / 2, self.pdf.h - 5.2), size, "#77737d")

    @contextmanager
    def clipped(self, x: float, y: float, width: float, height: float) -> Iterator[None]:
        # The end of a clip takes back the font too, which the library learns only from a context.
        with self.pdf.local_context(), self.pdf.rect_clip(x, y, width, height):
            yield

    def width(self, text: str, is_bold: bool = False) -> float:
        """At a size of 1."""
        if (text, is_bold) not in self._widths:
            ready = self._select(text, 10, is_bold)
            self._widths[text, is_bold] = self.pdf.get_string_width(ready) / 10
        return self._widths[text, is_bold]

    def write(
        self,
        text: str,
        at: tuple[float, float],
        size: float,
        colour: str = INK,
        is_bold: bool = False,
        *,
        is_centred: bool = True,
    ) -> None:
        """One line, with its middle or its left end at a point."""
        if not text.strip() or size <= 0:
            return
        width = self.width(text, is_bold) * size
        ready = self._select(text, size, is_bold)
        self.pdf.set_text_color(colour[:7])
        self.pdf.x, self.pdf.y = at[0] - is_centred * width / 2, at[1] - size * 0.45
        self.pdf.cell(max(width, 0.01), size, ready)

    def words(self, text: str) -> list[str]:
        """The pieces between which a line may end, each with the spaces after it."""
        return _WORD.findall(" ".join(text.split()))

    def lines(self, text: str, room: float, is_bold: bool = False) -> list[str]:
        """`room` is the width of a line, for a size of 1. A word that is wider is split."""
        lines: list[str] = []
        for paragraph in text.strip().splitlines():
            line, used = "", 0.0
            for word in self.words(paragraph):
                is_whole = self.width(word.rstrip(), is_bold) <= room
                for part in [word] if is_whole else _letters(word):
                    if line and used + self.width(part.rstrip(), is_bold) > room:
                        lines.append(line.rstrip())
                        line, used = "", 0.0
                    line, used = line + part, used + self.width(part, is_bold)
            lines.append(line.rstrip())
        return lines

    def widest_word(self, text: str, is_bold: bool) -> float:
        """Of those that must not be split: some scripts have no spaces."""
        whole = (word for word in self.words(text) if not _WITHOUT_SPACES.search(word))
        return max((self.width(word.rstrip(), is_bold) for word in whole), default=0)

    def _select(self, text: str, size: float, is_bold: bool) -> str:
        """Sets the font for a text, and gives the text as it can be printed."""
        text = unicodedata.normalize("NFC", _UNSEEN.sub("", printable(text)))
        lacking = {letter for letter in set(text) if not self._family(letter)}
        self.missing |= lacking - {*_JOINERS}
        text = "".join("?" * (c not in _JOINERS) if c in lacking else c for c in text)
        needed = dict.fromkeys(filter(None, map(self._family, text.replace(" ", ""))))
        first, *others = needed or [self._fonts.main]
        self.pdf.set_font(self._name(first), "B" if is_bold and first.bold else "", size / POINT)
        rest = dict.fromkeys([*others, self._fonts.main])
        self.pdf.set_fallback_fonts([*map(self._name, rest)], exact_match=False)
        # Shaping is slow, and Latin letters do without it.
        self.pdf.set_text_shaping(not _UNSHAPED.fullmatch(text))
        return text

    def _family(self, letter: str) -> Family | None:
        if letter not in self._families:
            self._families[letter] = self._fonts.for_letter(letter)
        return self._families[letter]

    def _name(self, family: Family) -> str:
        if family not in self._names:
            self._names[family] = name = f"font{len(self._names)}"
            self.pdf.add_font(name, "", family.plain)
            if family.bold:
                self.pdf.add_font(name, "B", family.bold)
        return self._names[family]


def _letters(word: str) -> list[str]:
    """Each with the marks that belong to it."""
    found: list[str] = []
    for letter in word:
        if found and (unicodedata.category(letter)[0] == "M" or letter in _JOINERS):
            found[-1] += letter
        else:
            found.append(letter)
    return found
