"""The tabs of an xlsx file, with what each cell shows."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time
from typing import Any

from rulekit import limits
from rulekit.errors import RulesetError
from rulekit.source.sheets.grids import Grid, capped, refusal

SAVE_AS = "save it as xlsx or CSV"

_MERGED = re.compile(rb"<(?:\w+:)?mergeCell\s+ref=[\"']([A-Z]+[0-9]+:[A-Z]+[0-9]+)")


class Workbook:
    def __init__(self, content: bytes, name: str) -> None:
        from openpyxl import load_workbook

        self._name = name
        with self._reading():
            self._require_small(content)
            # One of them has what each formula last gave, and the other says where formulas are.
            self._values, self._formulas = (
                load_workbook(io.BytesIO(content), read_only=True, data_only=only, keep_links=False)
                for only in (True, False)
            )
        self.tabs = {tab.title: tab.sheet_state == "visible" for tab in self._values.worksheets}
        """Whether each is shown."""

    def top(self, tab: str, rows: int) -> Grid:
        with self._reading():
            found = self._tab(self._values, tab).iter_rows(max_row=rows, values_only=True)
            return Grid(self._name, capped(([*map(_shown, row)] for row in found), self._name))

    def grid(self, tab: str) -> Grid:
        with self._reading():
            rows = capped(self._rows(tab), self._name)
            self._fill_merged(tab, rows)
        for row in rows:
            while row and not row[-1]:
                row.pop()
        return Grid(self._name, rows)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            with warnings.catch_warnings():
                # They are about styles and extensions, which say nothing of a card.
                warnings.simplefilter("ignore")
                yield
        except RulesetError:
            raise
        except Exception:
            # A damaged file ends in whatever error the zip, XML or cell reader meets first.
            message = "this is not an xlsx workbook, or it is damaged"
            raise refusal(self._name, message, SAVE_AS) from None

    def _require_small(self, content: bytes) -> None:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            parts = [part for part in archive.infolist() if "/media/" not in part.filename]
        if sum(part.file_size for part in parts) > limits.WORKBOOK_BYTES:
            message = f"unpacked, this workbook is larger than {limits.WORKBOOK_BYTES:,} bytes"
            raise refusal(self._name, message, "keep only the cards in it, or save them as CSV")

    def _tab(self, book: Any, title: str) -> Any:
        tab = book[title]
        # Some programs state a size that is too small, and rows would be lost.
        tab.reset_dimensions()
        return tab

    def _rows(self, tab: str) -> Iterator[list[str]]:
        values, formulas = (self._tab(book, tab).rows for book in (self._values, self._formulas))
        for number, (shown, typed) in enumerate(zip(values, formulas, strict=True)):
            for cell, formula in zip(shown, typed, strict=True):
                # A formula that gives an empty text is marked as text.
                if formula.data_type == "f" and cell.value is None and cell.data_type == "n":
                    message = f"the formula in {formula.coordinate} was saved without its result"
                    hint = "open the file in a spreadsheet program, and save it again"
                    raise refusal(self._name, message, hint, number)
            yield [_shown(cell.value) for cell in shown]

    def _fill_merged(self, tab: str, rows: list[list[str]]) -> None:
        """A cell that is merged down several rows belongs to each of them."""
        from openpyxl.utils.cell import range_boundaries

        # Read row by row, openpyxl doesn't tell of merged cells.
        with self._tab(self._values, tab)._get_source() as source:
            ranges = _MERGED.findall(source.read())
        room = limits.SHEET_CELLS
        for found in ranges:
            column, first, _, last = (n or 1 for n in range_boundaries(found.decode()))
            cell = "".join(rows[first - 1][column - 1 : column]) if first <= len(rows) else ""
            for row in rows[first:last] if cell else ():
                if (room := room - column) < 0:
                    raise refusal(self._name, "this sheet has too many merged cells", row=first - 1)
                if any(row):
                    row += [""] * (column - len(row))
                    row[column - 1] = cell


def _shown(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case float():
            # As many digits as a spreadsheet shows, so a sum that is nearly 3 is 3.
            return f"{value:.15g}"
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case str():
            return value.replace("_x000D_", "")
    return str(value)
