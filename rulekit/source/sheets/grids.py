"""A sheet's cells as text, in the rows that a spreadsheet program shows."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from rulekit import limits
from rulekit.diagnostics import Diagnostic, SourceFile, Span
from rulekit.errors import RulesetError

_INVISIBLE = re.compile("[\u200b\u2060\ufeff\xad]")
_LINE_END = re.compile("[ \t\xa0]*(?:\r\n|[\r\n\x0b\u2028\u2029])")


@dataclass(frozen=True)
class Grid:
    """Rows and columns count from 0. A file whose rows are split at a `separator` can slip."""

    name: str
    rows: Sequence[Sequence[str]]
    separator: str | None = None

    @cached_property
    def _file(self) -> SourceFile:
        """One line for each row, even if a cell has several, so that a line's number is a row's."""
        between = self.separator if self.separator in (",", ";") else "|"
        lines = (between.join(row).replace("\n", " ") for row in self.rows)
        return SourceFile(self.name, "\n".join(lines))

    def spans(self, row: int) -> list[Span]:
        start, found = self._file.line_starts[row], []
        for cell in self.rows[row]:
            found.append(Span(self._file, start, start + len(cell)))
            start += len(cell) + 1
        return found

    def row_span(self, row: int) -> Span:
        start = self._file.line_starts[row]
        return Span(self._file, start, start + len(" ".join(self.rows[row])))


def tidy(cell: str) -> str:
    """Without what its author can't see."""
    if not (cell.isascii() and cell.isprintable()):
        cell = _LINE_END.sub("\n", _INVISIBLE.sub("", cell)).replace("\t", " ")
        cell = unicodedata.normalize("NFC", cell)
    return cell.strip()


def refusal(name: str, message: str, hint: str | None = None, row: int = 0) -> RulesetError:
    file = SourceFile(name, "\n" * row)
    return RulesetError([Diagnostic(Span(file, row, row), message, hint)])


def capped(rows: Iterable[Sequence[str]], name: str) -> list[list[str]]:
    """Stops at the first row past a limit. A formatted but empty row costs nothing."""
    found, cells = list[list[str]](), 0
    for row in rows:
        cells += len(row) + 1
        if cells > limits.SHEET_CELLS or max(map(len, row), default=0) > limits.CELL_CHARACTERS:
            message = f"this sheet has more than {limits.SHEET_CELLS:,} cells"
            if cells <= limits.SHEET_CELLS:
                message = f"a cell here has more than {limits.CELL_CHARACTERS:,} characters"
            raise refusal(name, message, "keep only the cards in it", len(found))
        found.append([tidy(cell) if cell else "" for cell in row])
    return found
