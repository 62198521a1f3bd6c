"""Finds a sheet's row of headings, and the field that each column is."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from rulekit.diagnostics import Diagnostic, did_you_mean, listing
from rulekit.errors import RulesetError
from rulekit.source.nodes import Mapping, Scalar
from rulekit.source.sheets.grids import Grid, refusal
from rulekit.source.titles import field_name, with_signs

SEARCHED_ROWS = 50

_LIKE_A_NAME = re.compile(r"title|card|card_?(name|title)|(common|english)_name|name_en(glish)?")


def _has_a_number_above_numbers(rows: Sequence[Sequence[str]]) -> bool:
    """Whether there are columns of numbers, and the first row has a number in each of them."""
    columns = zip_longest(*rows, fillvalue="")
    tops = [top for top, *below in columns if "".join(below).isdecimal()]
    return bool(tops) and all(map(str.isdecimal, tops))


class Headings:
    """`columns` is the author's: it gives a heading another field, or `none`."""

    def __init__(self, columns: Mapping) -> None:
        self._columns = {with_signs(k.text): (k, v) for k, v in columns if isinstance(v, Scalar)}

    def rank(self, grid: Grid) -> tuple[int, int]:
        """How good the best row of headings is."""
        return max(map(self._rank, grid.rows[:SEARCHED_ROWS]), default=(0, 0))

    def _rank(self, row: Sequence[str]) -> tuple[int, int]:
        fields = [self._field(cell) for cell in row if cell]
        has_name = 2 if "name" in fields else any(map(_LIKE_A_NAME.fullmatch, fields))
        return has_name, len(fields)

    def _field(self, heading: str) -> str:
        if given := self._columns.get(with_signs(heading)):
            is_left_out = given[1].value is None or given[1].text == "none"
            return "" if is_left_out else field_name(given[1].text)
        return field_name(heading)

    def read(self, grid: Grid, warnings: list[Diagnostic]) -> tuple[int, dict[int, Scalar | None]]:
        """Their row, and the key of each column that has a heading. None leaves it out."""
        ranks = [*map(self._rank, grid.rows[:SEARCHED_ROWS])]
        if not any(filled for _, filled in ranks):
            raise refusal(grid.name, "this sheet is empty", "give it headings, such as `name`")
        row = ranks.index(max(ranks))
        cells, spans = grid.rows[row], grid.spans(row)
        fields = {at: self._field(cell) for at, cell in enumerate(cells) if cell}
        self._require_known(cells)
        if not ranks[row][0]:
            widest = max(filled for _, filled in ranks)
            row = next(at for at, (_, filled) in enumerate(ranks) if 2 * filled > widest)
            if _has_a_number_above_numbers(grid.rows[row : row + SEARCHED_ROWS]):
                message = "this looks like a card, so the sheet has no row of headings"
                hint = "put one above it, such as `name`, `cost` and `text`"
                raise RulesetError([Diagnostic(grid.row_span(row), message, hint)])
            example = next(filter(None, grid.rows[row]))[:40]
            hint = f"rename the column of titles, or write `columns: {{{example}: name}}`"
            message = "this sheet has no column with the heading `name`"
            raise RulesetError([Diagnostic(grid.row_span(row), message, hint)])
        if "name" not in fields.values():
            at = next(at for at, field in fields.items() if _LIKE_A_NAME.fullmatch(field))
            fields[at], message = "name", f"no heading is `name`, so `{cells[at]}` is read as it"
            hint = f"to say so, write `columns: {{{cells[at]}: name}}` beside `from`"
            warnings.append(Diagnostic(spans[at], message, hint, "warning"))
        keys, first, uses = dict[int, Scalar | None](), dict[str, str](), Counter[str]()
        for at, field in fields.items():
            heading = with_signs(cells[at])
            if not field and heading in self._columns:
                keys[at] = None
                continue
            field = stem = field or f"column_{at + 1}"
            if uses[stem]:
                message = f"two columns would be the field `{stem}`"
                hint = "give one of them another heading"
                if first[stem] == heading or stem in ("name", "copies", "text", "tags"):
                    raise RulesetError([Diagnostic(spans[at], message, hint)])
                while field in uses or field in fields.values():
                    field += "_2"
                message += f", so this one is `{field}`"
                hint += f", or write `columns: {{{cells[at]}: FIELD}}` beside `from`"
                warnings.append(Diagnostic(spans[at], message, hint, "warning"))
            uses[field], first[field] = 1, heading
            keys[at] = Scalar(field, field, spans[at])
        return row, keys

    def _require_known(self, cells: Sequence[str]) -> None:
        """Only a near miss is refused, as the same `columns` may serve several sheets."""
        known = {*map(with_signs, cells)}
        others = [cell for cell in cells if cell and with_signs(cell) not in self._columns]
        for heading, (key, value) in self._columns.items():
            is_backwards = with_signs(value.text) in known and heading in ("name", "copies", "text")
            if heading in known:
                continue
            if is_backwards:
                hint: str | None = f"the heading comes first: `{value.text}: {key.text}`"
            elif not (hint := did_you_mean(key.text, others)):
                continue
            message = f"the sheet has no heading `{key.text}`, only {listing(filter(None, cells))}"
            raise RulesetError([Diagnostic(key.span, message, hint)])
