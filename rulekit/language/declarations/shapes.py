"""Reads the ways to make a board: a line, a ring, a grid or hexagons."""

import re
from collections import Counter
from dataclasses import replace

from rulekit import limits
from rulekit.diagnostics import Hint, Span, did_you_mean, rewrite
from rulekit.language.declarations.domains import Domains
from rulekit.language.model import boards
from rulekit.language.model.boards import Board, Cell
from rulekit.language.model.types import Sort
from rulekit.language.syntax.parser import canonical
from rulekit.language.syntax.tree import Mistake
from rulekit.source.nodes import Mapping, Node, Scalar, Sequence

_GRID = re.compile(r"(\d+)\s*[xX×]\s*(\d+)|(.+?)(?:\s+x\s+|\s*×\s*)(.+)")
_MOST_COLUMNS = 26 * 27
_LONGEST_SIDE = 82
"""Of a hexagon of hexagons that has no more slots than a game may."""


def read_line(node: Node, domains: Domains, *, wraps: bool) -> Board:
    constants = domains.constants
    if isinstance(node, Sequence) or isinstance(constants.value(node), tuple):
        return boards.line(slot_names(node, domains), wraps=wraps)
    size = constants.number(node, "the number of slots", 1, limits.PLACES)
    return boards.line([str(index) for index in range(size)], wraps=wraps)


def slot_names(node: Node, domains: Domains) -> list[str]:
    values = domains.constants.collection(node)
    require_distinct(values, node.span)
    if domains.of(values, node.span).type.sort is not Sort.SYMBOL:
        hint = "write how many slots there are instead; they count from 0"
        raise Mistake(node.span, "slots are named with symbols", hint)
    return [str(value) for value in values]


def read_grid(node: Node, domains: Domains) -> Board:
    return boards.lattice("square", _rectangle(node, domains))


def read_hexagons(node: Node, domains: Domains) -> Board:
    """A number is the side of a hexagon, `5x4` a rhombus, and a list the lengths of the rows."""
    number = domains.constants.number
    if isinstance(node, Sequence):
        lengths = [number(item, "a row's length", 1, 2 * _LONGEST_SIDE) for item in node.items]
    elif isinstance(node, Mapping) or _GRID.fullmatch(node.text):
        return boards.lattice("hexagon", _rectangle(node, domains))
    else:
        side = number(node, "the number of hexagons along a side", 1, _LONGEST_SIDE)
        lengths = [*range(side, 2 * side), *range(2 * side - 2, side - 1, -1)]
    # Each row lies half a slot off the one below it, as near to the middle as that allows.
    firsts = [(lengths[0] - length - row + 1) // 2 for row, length in enumerate(lengths)]
    cells = [
        (first - min(firsts) + at, row)
        for row, (first, length) in enumerate(zip(firsts, lengths, strict=True))
        for at in range(length)
    ]
    return boards.lattice("hexagon", cells)


def with_holes(board: Board, holes: tuple[Scalar, ...]) -> Board:
    """Each hole is a slot, or two with `..` for all from one corner to the other."""
    cell_of, gone = dict(zip(board.names, board.cells, strict=True)), set[Cell]()
    for hole in holes:
        names = [canonical(name.strip()) for name in hole.text.split("..", 1)]
        for name in names:
            if name not in cell_of:
                known = f"its slots go from `{board.names[0]}` to `{board.names[-1]}`"
                hint = did_you_mean(name, cell_of) if not name[-1:].isdigit() else None
                raise Mistake(hole.span, f"this board has no slot `{name}`", hint or known)
        across, up = (sorted(cell_of[name][axis] for name in names) for axis in (0, 1))
        gone |= {(c, r) for c in range(across[0], across[-1] + 1) for r in range(up[0], up[-1] + 1)}
    kept = {name: cell for name, cell in cell_of.items() if cell not in gone}
    if not kept:
        raise Mistake(holes[-1].span, "this leaves the board no slot at all")
    return replace(board, names=tuple(kept), cells=tuple(kept.values()))


def require_distinct(values: tuple[object, ...], span: Span) -> None:
    value, times = Counter(values).most_common(1)[0]
    if times > 1:
        raise Mistake(span, f"`{value}` is in this list twice", "delete one of them")


def _rectangle(node: Node, domains: Domains) -> list[Cell]:
    across, up = _sides(node)
    columns = domains.constants.number(across, "the number of columns", 1, _MOST_COLUMNS)
    rows = domains.constants.number(up, "the number of rows", 1, limits.PLACES // columns)
    return [(column, row) for row in range(rows) for column in range(columns)]


def _sides(node: Node) -> tuple[Node, Node]:
    if isinstance(node, Mapping):
        return node.get("columns") or node, node.get("rows") or node
    if isinstance(node, Scalar) and (found := _GRID.fullmatch(node.text)):
        across, up = (
            Scalar(found[group], found[group], node.span_of(*found.span(group)))
            for group in ((1, 2) if found[1] else (3, 4))
        )
        return across, up
    hint: Hint = "write it like `3x3`"
    if sides := re.fullmatch(r"\[?(\d+) *(?:by|times|[*,]) *(\d+)]?", node.span.text):
        hint = rewrite(node.span, f"{sides[1]}x{sides[2]}")
    raise Mistake(node.span, "a grid's size is its columns by its rows", hint)
