"""Text whose cells are parted by commas, semicolons or tabs."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from rulekit.diagnostics import Diagnostic
from rulekit.source.charsets import decode
from rulekit.source.sheets.grids import Grid, capped, refusal, tidy
from rulekit.source.sheets.headings import SEARCHED_ROWS

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)


def read_separated(
    content: bytes, name: str, rank: Callable[[Grid], tuple[int, int]], warnings: list[Diagnostic]
) -> Grid:
    """The separator is the one that gives the best headings, by `rank`."""
    text = decode(content, name, warnings).lstrip("\ufeff").rstrip("\x1a\0")

    def top(separator: str) -> tuple[int, int]:
        rows = list[list[str]]()
        with suppress(csv.Error):
            for row in islice(_reader(text, separator, strict=False), SEARCHED_ROWS):
                rows.append([*map(tidy, row)])
        return rank(Grid(name, rows))

    if declared := _DECLARED.match(text):
        # Excel obeys this line and doesn't show it, so it is no row.
        separator, text = declared[1], text[declared.end() :]
    else:
        likeliest = "\t" if name.lower().endswith((".tsv", ".tab")) else ","
        separator = max(likeliest + _SEPARATORS, key=top)
    return Grid(name, capped(_rows(text, separator, name), name), separator)


def _reader(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ", strict=strict)


def _rows(text: str, separator: str, name: str) -> list[list[str]]:
    rows = list[list[str]]()
    try:
        for row in _reader(text, separator, strict=True):
            rows.append(row)
    except (csv.Error, ValueError):
        if separator == "\t":
            # Some programs put no cell of such a file in quotes, so a quote is only a letter.
            return [line.split("\t") for line in re.split(r"\r\n?|\n", text)]
        message = "a cell in this row begins with a quote, but doesn't end with one"
        hint = 'put the whole cell in quotes, and write each quote inside it twice: "a ""b"" c"'
        raise refusal(name, message, hint, len(rows)) from None
    return rows
