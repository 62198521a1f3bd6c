"""Rectangles of text, measured in terminal cells, and ways to put them together."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from rich.console import Console
from rich.text import Text

from rulekit.diagnostics import printable

Block = list[Text]

GAP = 3
# Terminals disagree on the width of joined and modified emoji, but not on that of their parts.
_JOINERS = re.compile("[\u200d\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]")
_WRAPPER = Console(width=80)


def text(words: object, style: str = "") -> Text:
    """The one way in for an author's or a player's words: one line, with nothing to obey."""
    made = Text()
    made.append(printable(_JOINERS.sub("", str(words))), style)
    return made


def joined(items: Iterable[Text], between: str = " ") -> Text:
    return Text(between).join(item for item in items if item)


def width_of(block: Iterable[Text]) -> int:
    return max((line.cell_len for line in block), default=0)


def left(line: Text, width: int) -> Text:
    return line + " " * (width - line.cell_len)


def right(line: Text, width: int) -> Text:
    return Text(" " * (width - line.cell_len)) + line


def centred(line: Text, width: int) -> Text:
    return left(Text(" " * ((width - line.cell_len) // 2)) + line, width)


def clipped(line: Text, width: int) -> Text:
    line = line.copy()
    line.rstrip()
    line.truncate(max(width, 1), overflow="ellipsis")
    return line


def wrapped(line: Text, width: int, hang: int = 0) -> Block:
    """Lines after the first are indented by `hang`."""
    if line.cell_len <= width:
        return [line]
    first, *rest = line.wrap(_WRAPPER, max(width - hang, 2), overflow="fold")
    return [first, *(Text(" " * hang) + more for more in rest)]


def filled(items: Iterable[Text], width: int, between: str = " ", hang: int = 0) -> Block:
    """As many items on each line as fit. An item is split only if it fits on no line."""
    lines: Block = []
    for item in items:
        if lines and lines[-1].cell_len + len(between) + item.cell_len <= width:
            lines[-1] = lines[-1] + between + item
        else:
            lines += wrapped(Text(" " * hang * bool(lines)) + item, width, hang)
    return lines


def beside(blocks: Sequence[Block], gap: int = GAP) -> Block:
    widths = [width_of(block) for block in blocks]
    rows = zip_longest(*blocks, fillvalue=Text())
    lines = [Text(" " * gap).join(map(left, row, widths)) for row in rows]
    for line in lines:
        line.rstrip()
    return lines


def flowed(blocks: Iterable[Block], width: int, gap: int = GAP) -> Block:
    """Side by side while they fit, and then on a new row."""
    rows: list[Block] = []
    for block in filter(None, blocks):
        if rows and width_of(rows[-1]) + gap + width_of(block) <= width:
            rows[-1] = beside([rows[-1], block], gap)
        else:
            rows.append(block)
    return [line for row in rows for line in row]


def spaced(blocks: Iterable[Block]) -> Block:
    """One under another, with an empty line between."""
    return [line for block in blocks if block for line in (Text(), *block)][1:]


def in_columns(items: Sequence[Text], width: int) -> Block:
    """Read across, in columns of one width."""
    each = width_of(items)
    return filled((left(item, each) for item in items), width, "  ")


def refusal(error: Exception) -> Text:
    reason = str(error).rstrip(".")
    return text(f"{reason[:1].upper()}{reason[1:]}{'' if reason[-1:] in '?!' else '.'}", "red")
