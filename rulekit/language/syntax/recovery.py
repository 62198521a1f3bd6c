"""Lets the parser go on past a wrong line of a block, so that the next one is found too."""

import re
from dataclasses import dataclass

from rulekit.diagnostics import Span
from rulekit.source.nodes import Scalar

_LINE = re.compile(r"^( *)([^#\s].*)", re.MULTILINE)
_NOT_CODE = re.compile(r'"[^"\n]*"|#.*')


@dataclass(frozen=True)
class Line:
    """`start` is where `text` begins in its block."""

    text: str
    start: int
    span: Span
    opens_block: bool


def line_at(block: Scalar, wrong: Span) -> Line | None:
    """None for a line that goes on from the one above, inside brackets."""
    lines = list(_LINE.finditer(block.text))
    at = block.offset_of(wrong)
    begun = [line for line in lines if at is None or line.start(2) <= at]
    if not begun or _is_open(block.text[: begun[-1].start()]):
        return None
    line, (following, *_) = begun[-1], [*lines[len(begun) :], None]
    opens_block = following is not None and len(following[1]) > len(line[1])
    return Line(line[2], line.start(2), block.span_of(*line.span(2)), opens_block)


def as_line(formula: Scalar) -> Line | None:
    """All of a value, unless it has comments, which would swallow what follows them."""
    text = formula.text.strip()
    if not text or ("#" in text and "\n" in text):
        return None
    start = formula.text.index(text)
    return Line(" ".join(text.split()), start, formula.span_of(start, start + len(text)), False)


def covered(block: Scalar, wrong: Span) -> str | None:
    """The text with a harmless line, just as long, in place of the wrong one.

    It is None where the lines around could then be blamed for no fault of their own.
    """
    line = line_at(block, wrong)
    if line is None:
        return None
    if line.opens_block and _is_open(line.text) and not line.text.rstrip().endswith(":"):
        return None
    is_branch = line.opens_block or re.match(r"(?i)(el|else,? ?|otherwise,? )?if\b", line.text)
    cover = "if x:" if line.opens_block else "if x:x" if is_branch else "x"
    if len(cover) > len(line.text):
        return None
    end = line.start + len(line.text)
    return block.text[: line.start] + cover.ljust(len(line.text)) + block.text[end:]


def _is_open(text: str) -> bool:
    code = _NOT_CODE.sub("", text)
    return sum(map(code.count, "([")) > sum(map(code.count, ")]"))
