"""A sheet of terminal cells, on which words are put at points and lines are drawn between them."""

from collections.abc import Mapping
from itertools import pairwise

from rich.text import Text

from rulekit.terminal.draw.blocks import Block, text

Place = tuple[float, int]
"""Across in widths of a slot, and down in lines."""

_ARROWS = ("↖↑↗", "← →", "↙↓↘")


def least_scale(items: Mapping[Place, Text], gap: int) -> float:
    """The fewest columns for a slot that leave a gap between any two items."""
    rows = sorted(items.items(), key=lambda item: item[0][::-1])
    return max(
        (
            (first.cell_len - first.cell_len // 2 + second.cell_len // 2 + gap) / (far - near)
            for ((near, line), first), ((far, other), second) in pairwise(rows)
            if line == other
        ),
        default=1,
    )


class Canvas:
    def __init__(self, scale: float) -> None:
        self._scale = scale
        self._strokes: dict[tuple[int, int], Text] = {}
        self._words: dict[int, dict[int, Text]] = {}
        self._covered: set[tuple[int, int]] = set()

    def put(self, place: Place, item: Text) -> None:
        start, line = self._column(place) - item.cell_len // 2, place[1]
        self._words.setdefault(line, {})[start] = item
        self._covered |= {(start + at, line) for at in range(item.cell_len)}

    def is_free(self, place: Place, item: Text) -> bool:
        start = self._column(place) - item.cell_len // 2
        return not any((start + at, place[1]) in self._covered for at in range(item.cell_len))

    def stroke(self, start: Place, end: Place, style: str, *, has_arrow: bool = False) -> None:
        """Put the words first: it stops short of them."""
        x, y = self._column(start), start[1]
        across, down = self._column(end) - x, end[1] - y
        is_steep = abs(across) <= 3 * abs(down)
        steps = abs(down) if is_steep else abs(across)
        slant = "╲" if across * down > 0 else "╱"
        sign = "─" if not down else "│" if not across else slant if is_steep else "·"
        way = [(x + round(across * n / steps), y + round(down * n / steps)) for n in range(steps)]
        way = [cell for cell in way if cell not in self._covered]
        self._strokes |= dict.fromkeys(way, text(sign, style))
        if has_arrow and way:
            row = _ARROWS[1 + (down > 0) - (down < 0)]
            self._strokes[way[-1]] = text(row[1 + (across > 0) - (across < 0)], "bold")

    def lines(self) -> Block:
        rows = {line: dict(words) for line, words in self._words.items()}
        for (column, line), sign in self._strokes.items():
            if (column, line) not in self._covered:
                rows.setdefault(line, {})[column] = sign
        margin = min((column for row in rows.values() for column in row), default=0)
        lines = []
        for _, row in sorted(rows.items()):
            lines.append(Text())
            end = margin
            for column, item in sorted(row.items()):
                lines[-1].append(" " * (column - end)).append_text(item)
                end = max(column, end) + item.cell_len
        return lines

    def _column(self, place: Place) -> int:
        return int(place[0] * self._scale + 0.51 + 10**6) - 10**6
