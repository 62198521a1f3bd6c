"""A board is data: slots, named directions between them, and outlines for drawing.

Lines, rings, grids and hexagons are lattices: a column and a row for each slot, and an offset for
each direction. A map lists its links. Edges and corners are boards too, made from another's
outlines, so two places touch where one's outline is part of the other's.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field
from functools import cached_property
from math import sqrt
from string import ascii_lowercase
from typing import Literal

from rulekit.identities import frozen_node

Cell = tuple[int, int]
Point = tuple[float, float]
"""To the right and up. The middles of two slots that share a side are 1 apart."""
Form = Literal["square", "hexagon", "point", "edge", "corner"]

DIRECTIONS = {
    "north": (0, 1),
    "north_east": (1, 1),
    "east": (1, 0),
    "south_east": (1, -1),
    "south": (0, -1),
    "south_west": (-1, -1),
    "west": (-1, 0),
    "north_west": (-1, 1),
}
"""Columns and rows for each direction. These are the first symbols of every game."""
COMPASS = tuple(range(len(DIRECTIONS)))

_LETTERS = ("n", "ne", "e", "se", "s", "sw", "w", "nw")
_ON_SQUARES = dict(enumerate(DIRECTIONS.values()))
_ON_HEXAGONS = {1: (0, 1), 2: (1, 0), 3: (1, -1), 5: (0, -1), 6: (-1, 0), 7: (-1, 1)}
_CORNERS = {
    "square": ((-1, 1), (1, 1), (1, -1), (-1, -1)),
    "hexagon": ((0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1)),
}
"""Clockwise, in whole units, so that slots which share a corner agree on it exactly."""


@frozen_node
class Link:
    ends: tuple[int, int]
    direction: int | None = None
    """The symbol for the way from its first end to its second."""
    is_one_way: bool = False


@frozen_node
class Board:
    """Slots are numbered from 0, and -1 is none."""

    form: Form
    names: tuple[str, ...]
    cells: tuple[Cell, ...]
    """Each slot's column and row."""
    offsets: Mapping[int, Cell] = field(default_factory=dict)
    """Of a lattice, for each direction that it has."""
    wraps: bool = False
    links: tuple[Link, ...] = ()
    """Of anything but a lattice."""
    given_outlines: tuple[tuple[Point, ...], ...] = ()
    is_placed: bool = True
    """If not, its outlines only tell the slots apart, and a screen must lay it out."""
    one_way: frozenset[int] = frozenset()
    """The edges that lead only from the first point of their outline to the second."""

    @cached_property
    def columns(self) -> int:
        return max(column for column, _ in self.cells) + 1

    @cached_property
    def rows(self) -> int:
        return max(row for _, row in self.cells) + 1

    @cached_property
    def slot_at(self) -> Mapping[Cell, int]:
        return {cell: slot for slot, cell in enumerate(self.cells)}

    @cached_property
    def middle(self) -> int:
        x, y = centre([centre(outline) for outline in self.outlines])
        away = [(a - x) ** 2 + (b - y) ** 2 for a, b in map(centre, self.outlines)]
        return away.index(min(away))

    def shifted(self, slot: int, across: int, up: int) -> int:
        column, row = self.cells[slot]
        column = (column + across) % self.columns if self.wraps else column + across
        return self.slot_at.get((column, row + up), -1)

    @cached_property
    def steps(self) -> Mapping[int, Sequence[int]]:
        """For each direction, where it leads from each slot."""
        slots = range(len(self.names))
        steps = {way: [self.shifted(at, *by) for at in slots] for way, by in self.offsets.items()}
        for origin, way, target in (step for link in self.links for step in steps_of(link)):
            steps.setdefault(way, [-1] * len(slots))[origin] = target
        return steps

    def step(self, slot: int, direction: int, distance: int = 1) -> int:
        """On a lattice, a longer step passes over holes."""
        if by := self.offsets.get(direction):
            return self.shifted(slot, by[0] * distance, by[1] * distance)
        onward = self.steps.get(direction if distance > 0 else opposite(direction))
        for _ in range(abs(distance)):
            slot = onward[slot] if onward and slot >= 0 else -1
        return slot

    def ray(self, slot: int, direction: int) -> tuple[int, ...]:
        onward, found = self.steps.get(direction), {slot: None}
        while onward and (slot := onward[slot]) >= 0 and slot not in found:
            found[slot] = None
        return tuple(found)[1:]

    def neighbours(self, slot: int, directions: Iterable[int] | None = None) -> tuple[int, ...]:
        if directions is None and not self.offsets:
            return self._linked[slot]
        ways = (way for way in directions or self.steps if way in self.steps)
        found = dict.fromkeys(self.steps[way][slot] for way in ways)
        return tuple(other for other in found if other not in (-1, slot))

    def beside(self, slot: int) -> tuple[int, ...]:
        """Its neighbours, but for squares that it touches only at a corner."""
        return self.neighbours(slot, COMPASS[::2] if self.form == "square" else None)

    @cached_property
    def _linked(self) -> Sequence[tuple[int, ...]]:
        found: list[dict[int, None]] = [{} for _ in self.names]
        for link in self.links:
            for origin, target in (link.ends, link.ends[::-1])[: 2 - link.is_one_way]:
                found[origin][target] = None
        return [tuple(others) for others in found]

    @cached_property
    def outlines(self) -> tuple[tuple[Point, ...], ...]:
        """A polygon for a square or a hexagon, two points for an edge, and else one."""
        if self.given_outlines:
            return self.given_outlines
        slant, height, unit = (1, 3, 0.5 / sqrt(3)) if self.form == "hexagon" else (0, 2, 0.5)
        return tuple(
            tuple(
                ((2 * column + slant * row + x) / 2, (height * row + y) * unit)
                for x, y in _CORNERS[self.form]
            )
            for column, row in self.cells
        )

    @cached_property
    def _at_point(self) -> Mapping[Point, Sequence[int]]:
        found: dict[Point, list[int]] = {}
        for slot, outline in enumerate(self.outlines):
            for point in outline:
                found.setdefault(point, []).append(slot)
        return found

    def touching(self, outline: Sequence[Point]) -> tuple[int, ...]:
        """The slots that are part of an outline, or that it is part of."""
        near = dict.fromkeys(slot for point in outline for slot in self._at_point.get(point, ()))
        theirs = set(outline)
        return tuple(
            slot for slot in near if theirs <= (own := set(self.outlines[slot])) or own <= theirs
        )


def opposite(direction: int) -> int:
    """Only the compass has opposites. For any other direction it is -1."""
    return (direction + 4) % 8 if direction in COMPASS else -1


def steps_of(link: Link) -> list[tuple[int, int, int]]:
    """From where, in which direction, to where."""
    if link.direction is None:
        return []
    (first, second), back = link.ends, opposite(link.direction)
    has_way_back = back >= 0 and not link.is_one_way
    return [(first, link.direction, second), *[(second, back, first)] * has_way_back]


def centre(points: Sequence[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def bearing(origin: Point, target: Point) -> int:
    """The direction of the compass in whose quarter, or on whose line, the target lies."""
    signs = tuple((b - a > 1e-6) - (a - b > 1e-6) for a, b in zip(origin, target, strict=True))
    return next((way for way, offset in _ON_SQUARES.items() if offset == signs), -1)


def cell_name(cell: Cell) -> str:
    return f"{_column_name(cell[0])}{cell[1] + 1}"


def _column_name(index: int) -> str:
    return (_column_name(index // 26 - 1) if index >= 26 else "") + ascii_lowercase[index % 26]


def line(names: Sequence[str], *, wraps: bool) -> Board:
    return Board("square", tuple(names), _in_a_row(names), _ON_SQUARES, wraps)


def lattice(form: Literal["square", "hexagon"], cells: Sequence[Cell]) -> Board:
    """On hexagons a column leans to the north-east."""
    offsets = _ON_SQUARES if form == "square" else _ON_HEXAGONS
    return Board(form, tuple(map(cell_name, cells)), tuple(cells), offsets)


def network(names: Sequence[str], links: Sequence[Link], cells: Sequence[Cell] | None) -> Board:
    spots = tuple(cells or _in_a_row(names))
    points = tuple(((float(column), float(row)),) for column, row in spots)
    links = _with_bearings(links, points) if cells else links
    return Board("point", tuple(names), spots, {}, False, tuple(links), points, bool(cells))


def corners_of(board: Board) -> Board:
    names: dict[Point, str] = {}
    for name, outline in zip(board.names, board.outlines, strict=True):
        for point in outline:
            names.setdefault(point, f"{name}_{_LETTERS[bearing(centre(outline), point)]}")
    number = {point: at for at, point in enumerate(names)}
    outlines = tuple((point,) for point in names)
    links = [Link((number[a], number[b])) for a, b in _sides(board).values()]
    joined = _with_bearings(links, outlines)
    return Board("corner", tuple(names.values()), _in_a_row(names), {}, False, joined, outlines)


def edges_of(board: Board) -> Board:
    """The sides of a lattice's slots, or the links of a map. Those that meet are neighbours."""
    edges = _sides(board) if board.offsets else _named_links(board)
    meeting: dict[Point, list[int]] = {}
    for at, ends in enumerate(edges.values()):
        for point in ends:
            meeting.setdefault(point, []).append(at)
    links = tuple(Link((a, b)) for met in meeting.values() for a in met for b in met if a < b)
    one_way = frozenset(at for at, link in enumerate(board.links) if link.is_one_way)
    names, outlines = tuple(edges), tuple(edges.values())
    return Board(
        "edge", names, _in_a_row(names), {}, False, links, outlines, board.is_placed, one_way
    )


def _in_a_row(names: Iterable[object]) -> tuple[Cell, ...]:
    return tuple((column, 0) for column, _ in enumerate(names))


def _sides(board: Board) -> dict[str, tuple[Point, Point]]:
    """Each is named for the first slot that has it."""
    found: dict[frozenset[Point], tuple[str, tuple[Point, Point]]] = {}
    for name, outline in zip(board.names, board.outlines, strict=True):
        for ends in zip(outline, (*outline[1:], outline[0]), strict=True):
            letters = _LETTERS[bearing(centre(outline), centre(ends))]
            found.setdefault(frozenset(ends), (f"{name}_{letters}", ends))
    return dict(found.values())


def _named_links(board: Board) -> dict[str, tuple[Point, Point]]:
    found: dict[str, tuple[Point, Point]] = {}
    for link in board.links:
        first, second = link.ends
        name, count = (stem := f"{board.names[first]}_{board.names[second]}"), 1
        while name in found:
            name = f"{stem}_{(count := count + 1)}"
        found[name] = board.outlines[first][0], board.outlines[second][0]
    return found


def _with_bearings(links: Sequence[Link], points: Sequence[Sequence[Point]]) -> tuple[Link, ...]:
    """A link that has no direction gets the one in which it lies, unless another shares that."""
    guesses = [
        link
        if link.direction is not None
        else Link(link.ends, bearing(*(points[end][0] for end in link.ends)), link.is_one_way)
        for link in links
    ]
    targets: dict[tuple[int, int], set[int]] = {}
    for origin, way, target in (step for guess in guesses for step in steps_of(guess)):
        targets.setdefault((origin, way), set()).add(target)
    return tuple(
        guess if all(len(targets[step[:2]]) == 1 for step in steps_of(guess)) else link
        for link, guess in zip(links, guesses, strict=True)
    )
