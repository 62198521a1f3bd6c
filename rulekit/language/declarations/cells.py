"""What the cells of one column of `rows` mean: numbers, flags or symbols.

A cell is read by its text alone, so it means the same in YAML and in any kind of sheet.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import Enum

from rulekit import limits
from rulekit.diagnostics import Diagnostic
from rulekit.language.declarations.constants import Constants, Single
from rulekit.language.model.types import INT_MAX
from rulekit.language.syntax.tree import Findings, Mistake
from rulekit.source.nodes import Scalar
from rulekit.source.titles import is_plain, slug, with_signs

# Three digits after a point or a comma are a thousand in one country, and a fraction in the next.
_WHOLE = re.compile(r"([-+−–]?) ?(\d{1,10}|\d{1,3}(?:[\s'’]\d{3}){1,3})(?:[.,](?:0{1,2}|0{4,}))?")
_FRACTION = re.compile(r"[-+−–]?\d*[.,]\d+")
_LIST = re.compile(r"\d{1,2}(, ?\d{1,2}){2,}|\d+((; ?|, )\d+)+")
_AMOUNT = re.compile(r"\W?\d")
_FORMULA = re.compile(r"[\w ()+*/%,<>=!-]{1,200}")
_FLAGS = {"true": True, "yes": True, "false": False, "no": False}
TICKS = frozenset("x✓✔")
_NOTHING = ("-", "–", "—", "n/a")


class _Sort(Enum):
    NUMBER = "whole number"
    FLAG = "flag"
    WORD = "word"


def whole(text: str) -> int | None:
    found = _WHOLE.fullmatch(text)
    if not found or (number := int(re.sub(r"\D", "", found[2]))) > INT_MAX:
        return None
    return number * (1 if found[1] in "+" else -1)


def is_blank(cell: Scalar | None) -> bool:
    return cell is None or cell.value is None or cell.text.strip().lower() in ("", *_NOTHING)


@dataclass
class Cells:
    constants: Constants
    findings: Findings
    listed: Collection[str]
    """The symbols of the enums. Numbers may stand among those."""
    titles: dict[str, str]
    """Gains how each symbol was typed."""

    def __post_init__(self) -> None:
        self._spellings = {with_signs(word): word for word in self.listed}

    def spelt(self, word: str) -> str:
        """As an enum has it, whatever its letter case."""
        return self._spellings.get(word, word)

    def symbol(self, text: str) -> str:
        """Prose is a symbol too, as it was typed: no rule needs to write it."""
        word = self._spellings.get(with_signs(text)) or (slug(text) if is_plain(text) else text)
        self.titles.setdefault(word, text)
        return word

    def count(self, cell: Scalar) -> int:
        value = self._value(cell)
        if type(value) is not int or not 0 <= value <= limits.PIECES:
            message = f"`{_short(cell)}` can't be a number of copies"
            raise Mistake(cell.span, message, f"write a whole number from 0 to {limits.PIECES:,}")
        return value

    def column(self, field: str, cells: Sequence[Scalar | None], is_read: bool) -> list[Single]:
        """A mixture is an error only if the rules read it: what is only shown can't be misread."""
        values = [self._value(cell) if cell else None for cell in cells]
        filled = [(c, v) for c, v in zip(cells, values, strict=True) if c and v is not None]
        if {str(value).lower() for _, value in filled} in [{tick} for tick in TICKS]:
            return [value is not None for value in values]
        sorts = {sort: [cell for cell, value in filled if _sort(value) is sort] for sort in _Sort}
        if len(filled) in (len(sorts[_Sort.NUMBER]), len(sorts[_Sort.FLAG])):
            return list(values)
        # Among words, `no` is a word, and so is the name of an option for a number.
        typed = {_Sort.WORD: sorts[_Sort.WORD], _Sort.NUMBER: [], _Sort.FLAG: []}
        for sort in (_Sort.NUMBER, _Sort.FLAG):
            is_usual = 2 * len(sorts[sort]) >= len(filled) or not sorts[_Sort.WORD]
            typed[sort] = [c for c in sorts[sort] if is_usual or whole(c.text.strip()) is not None]
        words = {with_signs(cell.text) for cell in typed[_Sort.WORD]}
        if not words or words - self._spellings.keys():
            self._report_mixture(field, typed, is_read)
        return [
            None if not cell or value is None else self._as_symbol(cell, value)
            for cell, value in zip(cells, values, strict=True)
        ]

    def _as_symbol(self, cell: Scalar, value: Single) -> str:
        text = cell.text.strip()
        if isinstance(value, str):
            return self.symbol(value)
        return self.symbol(text) if whole(text) is None else str(value)

    def _value(self, cell: Scalar) -> Single:
        text = cell.text.strip()
        if is_blank(cell) or text.lower() == "none":
            return None
        if (number := whole(text)) is not None:
            return number
        if text.lower() in _FLAGS:
            return _FLAGS[text.lower()]
        for spelling in (text, text.lower()) if _FORMULA.fullmatch(text) else ():
            if any(map(self.constants.knows, re.findall(r"\w+", spelling))):
                try:
                    value = self.constants.value(Scalar(spelling, spelling, cell.span))
                except Mistake:
                    continue
                if isinstance(value, int | str):
                    return value
        return text

    def _report_mixture(self, field: str, sorts: dict[_Sort, list[Scalar]], is_read: bool) -> None:
        usual = max(_Sort, key=lambda sort: len(sorts[sort]))
        odd = [cell for sort in _Sort if sort is not usual for cell in sorts[sort]]
        are_amounts = all(_AMOUNT.match(cell.text) for cell in sorts[_Sort.WORD])
        if is_read and sorts[_Sort.WORD] and are_amounts:
            usual, odd = _Sort.NUMBER, sorts[_Sort.WORD]
        if not odd or (usual is _Sort.WORD and not is_read):
            return
        if usual is _Sort.WORD and sorts[_Sort.NUMBER]:
            # Words such as `2*` and `X` may outnumber the plain numbers that they stand among.
            usual, odd = _Sort.NUMBER, sorts[_Sort.WORD]
        has_lists = any(_LIST.fullmatch(cell.text.strip()) for cell in odd)
        if not is_read:
            more = f", and nor are {len(odd) - 1:,} more" if odd[1:] else ""
            message = f"`{_short(odd[0])}` is no {usual.value}{more}, so `{field}` is only shown"
            self.findings.warn(odd[0].span, message, _advice(odd[0], usual, has_lists))
            return
        for cell in list({cell.text: cell for cell in reversed(odd)}.values())[::-1][:10]:
            message = f"`{_short(cell)}` is no {usual.value}, and the rules read `{field}`"
            hint = _advice(cell, usual, has_lists)
            self.findings.errors.append(Diagnostic(cell.span, message, hint))


def _advice(cell: Scalar, usual: _Sort, has_lists: bool) -> str:
    text = _short(cell)
    if has_lists and re.search("[,;]", text):
        return "a cell holds one value; give each thing that is counted a column of its own"
    if _FRACTION.fullmatch(text):
        return "write it with digits alone; for halves, count in a smaller unit"
    numbers = re.findall(r"\d+", text)
    example = "true" if usual is _Sort.FLAG else numbers[0] if len(numbers) == 1 else "0"
    return (
        f"mend the cell, or say what it counts as, with `read_as: {{'{text}': {example}}}`."
        " If this is a column of words, list them under `enums`"
    )


def _sort(value: Single) -> _Sort:
    return {bool: _Sort.FLAG, int: _Sort.NUMBER}.get(type(value), _Sort.WORD)


def _short(cell: Scalar) -> str:
    text = " ".join(cell.text.split())
    return text if len(text) <= 40 else text[:37] + "..."
