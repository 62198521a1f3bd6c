"""Where the slots of a board are drawn, with its links, its rim and the names along its sides."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import dist

from rulekit.language.model.boards import COMPASS, Board, bearing, centre
from rulekit.language.model.box import Box, Zone
from rulekit.look import formats
from rulekit.look.formats import Point
from rulekit.look.maps import cells_for

_CELL_OF_A_MAP = 0.9
_ROOM_FOR_EDGES = 1.8
_BETWEEN_TWIN_LINKS = 0.5
_TO_A_RULER = 0.75
_TALLEST_STACK = 4.6
_GAP = 0.4
_CELL_NAME = re.compile(r"([a-z]{1,2})(\d+)")


@dataclass(frozen=True)
class Wishes:
    """What a zone's `look` asks of its layout."""

    has_crossings: bool = False
    folded: str = ""
    columns: int = 0
    rim: Mapping[str, int | str] = field(default_factory=dict)
    points: Sequence[Point] = ()


def layouts_of(box: Box, wishes: Mapping[str, Wishes]) -> dict[str, formats.Layout]:
    """Plain lines and rings have none: each screen winds them to suit its room."""
    found: dict[str, formats.Layout] = {}
    for zone in box.zones:
        if not zone.board or zone.part_of:
            continue
        parts, wish = [each for each in box.zones if each.part_of == zone.name], wishes[zone.name]
        if zone.board.form == "point":
            whole = _network(zone.board, wish, has_edges=bool(parts))
        elif parts or zone.grows or zone.shape in ("grid", "map"):
            whole = _lattice(zone, wish, has_parts=bool(parts))
        elif wish.folded:
            whole = _folded(zone, wish)
        else:
            continue
        found |= {zone.name: whole} | {part.name: _part(part, whole) for part in parts}
    return found


def rulers_of(middles: Mapping[str, Point], *, is_leaning: bool = False) -> list[formats.Ruler]:
    """Letters under the columns and numbers beside the rows, if the slots are named that way."""
    columns: dict[str, Point] = {}
    rows: dict[str, Point] = {}
    for name, point in sorted(middles.items(), key=lambda item: item[1][::-1]):
        if not (cell := _CELL_NAME.fullmatch(name)):
            return []
        columns[cell[1]] = rows[cell[2]] = point
    if is_leaning:
        spots = [(name, (x + _TO_A_RULER + 0.2, y)) for name, (x, y) in rows.items()]
        spots += [(name, (x - 0.5, y + 0.866)) for name, (x, y) in columns.items()]
    else:
        left, bottom = min(x for x, _ in middles.values()), max(y for _, y in middles.values())
        spots = [(name, (left - _TO_A_RULER, y)) for name, (_, y) in rows.items()]
        spots += [(name, (x, bottom + _TO_A_RULER)) for name, (x, _) in columns.items()]
    return [{"text": name, "at": _rounded(point)} for name, point in spots]


def _rounded(point: Point) -> Point:
    return round(point[0], 3) + 0.0, round(point[1], 3) + 0.0


def _downward(outline: Sequence[Point]) -> list[Point]:
    return [_rounded((x, -y)) for x, y in outline]


def _layout(form: formats.SlotForm, outlines: dict[str, list[Point]]) -> formats.Layout:
    return {
        "form": form,
        "part_of": None,
        "grows": False,
        "outlines": outlines,
        "links": [],
        "rulers": [],
        "rim": [],
    }


def _lattice(zone: Zone, wish: Wishes, *, has_parts: bool) -> formats.Layout:
    board = zone.slots
    outlines = dict(zip(board.names, map(_downward, board.outlines), strict=True))
    middles = {name: _rounded(centre(outline)) for name, outline in outlines.items()}
    layout = _layout(board.form, outlines)
    if wish.has_crossings and not has_parts:
        points = [*middles.values()]
        layout = _layout("point", {name: [point] for name, point in middles.items()})
        layout["links"] = [
            {"ends": (point, points[other]), "is_one_way": False}
            for slot, point in enumerate(points)
            for other in board.beside(slot)
            if other > slot
        ]
    layout["grows"], layout["rim"] = zone.grows, [*_rim(board, wish.rim)]
    is_plain = zone.shape == "grid" and layout["form"] == "square"
    if not (zone.grows or is_plain):
        layout["rulers"] = rulers_of(middles, is_leaning=board.form == "hexagon")
    return layout


def _rim(board: Board, owners: Mapping[str, int | str]) -> Iterator[formats.RimSide]:
    """The sides that have no slot beyond them, by the way in which the board ends there."""
    for slot, outline in enumerate(board.outlines if owners else ()):
        for ends in zip(outline, (*outline[1:], outline[0]), strict=True):
            way = bearing(centre(outline), centre(ends))
            across, up = board.offsets[way]
            row = board.cells[slot][1] + up
            side = "east" if across > 0 or way == COMPASS[1] else "west"
            side = "south" if row < 0 else "north" if row >= board.rows else side
            if board.form == "square":
                side = ("north", "east", "south", "west")[way // 2]
            if side in owners and board.step(slot, way) < 0:
                first, second = _downward(ends)
                yield {"side": side, "ends": (first, second), "owner": owners[side]}


def _network(board: Board, wish: Wishes, *, has_edges: bool) -> formats.Layout:
    is_typed = len(wish.points) >= len(board.names)
    if is_typed:
        points = [*wish.points[: len(board.names)]]
    else:
        cells = board.cells if board.is_placed else cells_for(board)
        scale = (_ROOM_FOR_EDGES if has_edges else 1) if board.is_placed else _CELL_OF_A_MAP
        points = _downward([(x * scale, y * scale) for x, y in cells])
    middles = dict(zip(board.names, points, strict=True))
    layout = _layout("point", {name: [point] for name, point in middles.items()})
    layout["rulers"] = rulers_of(middles) if board.is_placed and not is_typed else []
    twins, drawn = Counter(frozenset(link.ends) for link in board.links), Counter[frozenset[int]]()
    for link in board.links:
        pair = frozenset(link.ends)
        (x, y), (far_x, far_y) = points[min(pair)], points[max(pair)]
        aside = (drawn[pair] - (twins[pair] - 1) / 2) * _BETWEEN_TWIN_LINKS
        aside /= dist((x, y), (far_x, far_y)) or 1
        drawn[pair] += 1
        first, second = (
            _rounded((points[end][0] + (y - far_y) * aside, points[end][1] + (far_x - x) * aside))
            for end in link.ends
        )
        layout["links"].append({"ends": (first, second), "is_one_way": link.is_one_way})
    return layout


def _part(zone: Zone, whole: formats.Layout) -> formats.Layout:
    board = zone.slots
    outlines = [[*link["ends"]] for link in whole["links"]] or [*map(_downward, board.outlines)]
    layout = _layout(board.form, dict(zip(board.names, outlines, strict=True)))
    layout["part_of"] = zone.part_of
    return layout


def _folded(zone: Zone, wish: Wishes) -> formats.Layout:
    """Along the near row to the end that is named, and back along the far one."""
    across, side = (zone.size + 1) // 2, -1 if wish.folded == "left" else 1
    depth = min(zone.stack, _TALLEST_STACK) or 1
    layout = _layout("square", {})
    for slot, name in enumerate(zone.slot_names):
        column, down = (slot, 1) if slot < across else (2 * across - 1 - slot, -1)
        x = side * (column + _GAP * (column // (wish.columns or across)))
        inner = down * (_GAP / 2 if zone.stack else 0)
        outer = inner + down * depth
        corners = (x - 0.5, outer), (x + 0.5, outer), (x + 0.5, inner), (x - 0.5, inner)
        layout["outlines"][name] = [*map(_rounded, corners)]
        layout["rulers"].append({"text": name, "at": _rounded((x, outer + down / 4))})
    return layout
