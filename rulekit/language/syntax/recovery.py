"""Lets the parser go on past a wrong line of a block, so that the next one is found too."""

import re

from rulekit.diagnostics import Span
from rulekit.source.nodes import Scalar

_LINE = re.compile(r"^( *)([^#\s].*)", re.MULTILINE)
_NOT_CODE = re.compile(r'"[^"\n]*"|#.*')


def covered(block: Scalar, wrong: Span) -> str | None:
    """The text with a harmless line, just as long, in place of the wrong one.

    It is None where the lines around could then be blamed for no fault of their own.
    """
    lines = list(_LINE.finditer(block.text))
    begun = [line for line in lines if block.span_of(*line.span(2)).start <= wrong.start]
    if not begun or _is_open(block.text[: begun[-1].start()]):
        return None
    line, (following, *_) = begun[-1], [*lines[len(begun) :], None]
    opens_a_block = following is not None and len(following[1]) > len(line[1])
    if opens_a_block and _is_open(line[2]) and not line[2].rstrip().endswith(":"):
        return None
    is_branch = opens_a_block or re.match(r"(?i)(el)?if\b", line[2])
    cover = "if x:" if opens_a_block else "if x:x" if is_branch else "x"
    if len(cover) > len(line[2]):
        return None
    return block.text[: line.start(2)] + cover.ljust(len(line[2])) + block.text[line.end() :]


def _is_open(text: str) -> bool:
    code = _NOT_CODE.sub("", text)
    return sum(map(code.count, "([")) > sum(map(code.count, ")]"))
