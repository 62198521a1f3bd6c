"""Turns the cells below a sheet's headings into `rows`, as an author could have written them."""

import re

from rulekit import limits
from rulekit.diagnostics import Diagnostic, Span
from rulekit.errors import RulesetError
from rulekit.source.nodes import Mapping, Scalar, Sequence
from rulekit.source.scalars import plain_value
from rulekit.source.sheets.grids import Grid, refusal
from rulekit.source.sheets.headings import Headings
from rulekit.source.titles import slug

TOTALS = ("total", "totals", "grand_total", "sum")

_CONTROL = re.compile("[\0-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_FAILED_FORMULA = re.compile(r"#(REF!|DIV/0!|VALUE!|NAME\?|NUM!|NULL!|N/A|ERROR!|SPILL!)|Err:\d+")


def rows_of(grid: Grid, headings: Headings, warnings: list[Diagnostic]) -> Sequence:
    first, keys = headings.read(grid, warnings)
    rows, errors, unheaded = list[Mapping](), list[Diagnostic](), dict[int, Span]()
    for number, cells in enumerate(grid.rows[first + 1 :], first + 1):
        if not any(cells) or cells == grid.rows[first]:
            continue
        entries, whole = [], grid.row_span(number)
        for at, (cell, span) in enumerate(zip(cells, grid.spans(number), strict=True)):
            if cell and (key := keys.get(at)):
                entries.append((key, _scalar(cell, span)))
                errors += _faults(cell, span)
            elif cell and grid.separator and at >= len(grid.rows[first]):
                message = "this row has more cells than there are headings"
                hint = f"put quotes round a cell that has a `{grid.separator}` in it"
                errors.append(Diagnostic(span, message, hint if grid.separator != "\t" else None))
                break
            elif cell and at not in keys:
                unheaded.setdefault(at, span)
        if entries:
            rows.append(Mapping(tuple(entries), whole))
        if len(errors) >= limits.ERRORS_SHOWN:
            break
        if len(rows) > limits.PIECES:
            message = f"a game can't have more than {limits.PIECES:,} pieces"
            raise RulesetError([*errors, Diagnostic(whole, message)])
    if errors:
        raise RulesetError(errors)
    if rows[2:] and _is_total(rows[-1], rows[:-1]):
        rows.pop()
    if not rows:
        raise refusal(grid.name, "this sheet has headings, but no rows below them", row=first)
    message, hint = "this column has no heading, so it is left out", "give it one, or empty it"
    warnings += [Diagnostic(span, message, hint, "warning") for span in unheaded.values()]
    return Sequence(tuple(rows), grid.row_span(first))


def _is_total(row: Mapping, above: list[Mapping]) -> bool:
    """Only if it says so, or has no name, and each of its numbers is the sum of those above."""
    sums = {key.text: cell.value for key, cell in row if isinstance(cell, Scalar)}
    title = slug(str(sums.pop("name", "total")))

    def added(field: str) -> int:
        cells = (other.scalar(field) for other in above)
        return sum(cell.value for cell in cells if cell and isinstance(cell.value, int))

    return title in TOTALS and bool(sums) and all(n == added(field) for field, n in sums.items())


def _scalar(cell: str, span: Span) -> Scalar:
    value = plain_value(cell)
    return Scalar(value if isinstance(value, int) else cell, cell, span)


def _faults(cell: str, span: Span) -> list[Diagnostic]:
    if found := _CONTROL.search(cell):
        message = f"there is an invisible control character in this cell (U+{ord(found[0]):04X})"
        return [Diagnostic(span, message, "type the cell anew")]
    if _FAILED_FORMULA.fullmatch(cell):
        return [Diagnostic(span, "the formula of this cell has failed", "mend it, and save again")]
    return []
