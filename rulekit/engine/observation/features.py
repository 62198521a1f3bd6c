"""The parts of an observation tensor: what a seat sees and remembers, as numbers.

They are read from the cells, as a view is many times slower to build. The tests hold each one to
the seat's view and events.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, product
from math import prod

from rulekit.compiler.layout import Layout, seats_in
from rulekit.engine.observation.baskets import picked
from rulekit.engine.observation.views import said_to_move
from rulekit.engine.runtime import Runtime
from rulekit.language.model.box import Box, Die, Var, Zone
from rulekit.language.model.traits import Trait
from rulekit.language.model.types import Sort

Marks = Iterable[tuple[int, int]]
"""Amounts to add, each at an index into one flattened part."""
Reader = Callable[[list[int], int], Marks]


@dataclass(frozen=True)
class Feature:
    name: str
    shape: tuple[int, ...]
    read: Reader
    """Takes the cells and the seat that looks."""
    low: int = 0
    high: int = 1

    @property
    def size(self) -> int:
        return prod(self.shape)


class Features:
    """The parts of a game's tensor, one after another."""

    def __init__(self, runtime: Runtime) -> None:
        self.parts = _features_of(runtime)
        *self.starts, self.size = accumulate((part.size for part in self.parts), initial=0)
        self.readers = [(at, part.read) for at, part in zip(self.starts, self.parts, strict=True)]


def features_of(runtime: Runtime) -> Features:
    features: Features = runtime.made_once(Features, lambda: Features(runtime))
    return features


def _features_of(runtime: Runtime) -> list[Feature]:
    layout, box = runtime.layout, runtime.box
    found = list(_flow(runtime))
    for zone in box.zones:
        if zone.holds:
            found += (_pile if zone.is_heaped else _slots)(layout, zone)
    found += (_var(layout, var) for var in box.vars.values())
    found += (_var_is_seen(layout, var) for var in box.vars.values() if var.is_secret)
    found += (_die(layout, die) for die in box.dice.values())
    if layout.baskets.size:
        found.append(_basket(layout))
    return [feature for feature in found if feature.size]


def _flow(runtime: Runtime) -> Iterator[Feature]:
    layout, rules, seats = runtime.layout, runtime.program.rules, (runtime.box.players,)

    @lru_cache(256)
    def marks(mask: int) -> Marks:
        return [(seat, 1) for seat in seats_in(mask)]

    def seats_of(cell: int) -> Reader:
        return lambda cells, _: marks(cells[cell])

    def to_move(cells: list[int], seat: int) -> Marks:
        return [(asked, 1) for asked in said_to_move(runtime, cells, seat)]

    # Two places in the rules that ask alike look alike in a view.
    looks = {
        number: (asked.label, asked.manner, asked.optional, *(a.index for a in asked.actions))
        for number, asked in sorted(runtime.program.questions.items())
    }
    distinct = list(dict.fromkeys(looks.values()))
    questions = {number: distinct.index(look) for number, look in looks.items()}

    yield Feature("seat", seats, lambda _, seat: [(seat, 1)])
    yield Feature("to_move", seats, to_move)
    yield Feature("turn_of", seats, _one_hot(layout.turn_of.start, _columns(range(*seats))))
    yield Feature("question", (len(distinct),), _one_hot(layout.asked.start, questions))
    if Trait.ELIMINATION in rules.traits:
        yield Feature("out", seats, seats_of(layout.out.start))
    if rules.max_turns is not None or Trait.TURN_COUNT in rules.traits:
        turns = layout.turns
        yield Feature("turns", (1,), lambda cells, _: [(0, cells[turns.start])], 0, turns.hi)


def _columns(values: Iterable[int]) -> dict[int, int]:
    return {value: column for column, value in enumerate(dict.fromkeys(values))}


def _one_hot(cell: int, columns: dict[int, int]) -> Reader:
    marks = {value: [(column, 1)] for value, column in columns.items()}
    return lambda cells, _: marks.get(cells[cell], ())


def _die(layout: Layout, die: Die) -> Feature:
    faces = _columns(die.faces.values)
    sides = {side: faces[face] for side, face in enumerate(die.faces.values)}
    return Feature(
        f"dice.{die.name}", (len(faces),), _one_hot(layout.dice.start + die.index, sides)
    )


class _Looks:
    """A column for each face of some kinds of piece, then one for each kind's back."""

    def __init__(self, layout: Layout, kinds: Sequence[int]) -> None:
        self._layout, box = layout, layout.box
        self._faces = _columns(n for n, face in enumerate(box.faces) if face.kind in kinds)
        self.faces = len(self._faces)
        self._backs = {kind: self.faces + at for at, kind in enumerate(sorted(kinds))}
        self.width = self.faces + len(self._backs)

    def face(self, cells: list[int], piece: int) -> int:
        return self._faces[self._layout.face(cells, piece)]

    def seen(self, cells: list[int], piece: int, seat: int) -> int:
        if self._layout.seers(cells, piece) >> seat & 1:
            return self.face(cells, piece)
        return self._backs[self._layout.box.kind_of[piece].index]


def _basket(layout: Layout) -> Feature:
    looks = _Looks(layout, range(len(layout.box.kinds)))

    def read(cells: list[int], seat: int) -> Marks:
        return [(looks.seen(cells, piece, seat), 1) for piece in picked(layout, cells, seat)]

    return Feature("picked", (looks.width,), read, 0, layout.picked.hi)


def _lying(layout: Layout, zone: Zone, cells: list[int]) -> Iterator[tuple[int, list[int]]]:
    """Each of a zone's places that holds something, counted from 0, with its pieces."""
    for row, place in enumerate(zone.places):
        if held := layout.cells_of(cells, place):
            yield row, cells[held.start : held.stop]


def _zone_axes(zone: Zone) -> tuple[int, ...]:
    own = {"pile": (), "grid": (zone.rows, zone.columns)}.get(zone.shape, (zone.size,))
    return (*(len(key.values) for key in zone.per), *own)


def _pieces(layout: Layout, zone: Zone, looks: _Looks, most: int) -> Iterator[Feature]:
    def lying(cells: list[int], seat: int) -> Marks:
        for row, pieces in _lying(layout, zone, cells):
            for piece in pieces:
                yield row * looks.width + looks.seen(cells, piece, seat), 1

    def remembered(cells: list[int], seat: int) -> Marks:
        for row, pieces in _lying(layout, zone, cells):
            for piece in pieces:
                if (cells[layout.know.start + piece] & ~layout.seers(cells, piece)) >> seat & 1:
                    yield row * looks.faces + looks.face(cells, piece), 1

    name, axes = f"zones.{zone.name}", _zone_axes(zone)
    yield Feature(name, (*axes, looks.width), lying, 0, most)
    if zone.seen_by != "everyone":
        yield Feature(f"{name}.remembered", (*axes, looks.faces), remembered, 0, most)


def _slots(layout: Layout, zone: Zone) -> Iterator[Feature]:
    return _pieces(layout, zone, _Looks(layout, zone.holds), 1)


def _pile(layout: Layout, zone: Zone) -> Iterator[Feature]:
    looks, room = _Looks(layout, zone.holds), layout.box.capacity(zone)

    def top(cells: list[int], seat: int) -> Marks:
        for row, pieces in _lying(layout, zone, cells):
            yield row * looks.width + looks.seen(cells, pieces[-1], seat), 1

    def order(cells: list[int], seat: int) -> Marks:
        for row, pieces in _lying(layout, zone, cells):
            first, seen = row * looks.width, (looks.seen(cells, piece, seat) for piece in pieces)
            yield from {first + column: height for height, column in enumerate(seen, 1)}.items()

    yield from _pieces(layout, zone, looks, room)
    if zone.seen_by != "nobody" or layout.face_up.size:
        name, shape = f"zones.{zone.name}", (*_zone_axes(zone), looks.width)
        yield Feature(f"{name}.top", shape, top)
        yield Feature(f"{name}.order", shape, order, 0, room)


def _var_axes(box: Box, var: Var) -> Iterator[int]:
    for key in var.per:
        zone = box.zones[key.type.zones[0]] if key.type.sort is Sort.SLOT else None
        yield from _zone_axes(zone) if zone else (len(key.values),)


def _var(layout: Layout, var: Var) -> Feature:
    kind, held = var.type, layout.vars[var.name].cells
    name, axes, low, high = f"vars.{var.name}", tuple(_var_axes(layout.box, var)), 0, 1

    def amounts(cells: list[int], _: int) -> Marks:
        return enumerate(cells[held])

    def amounts_or_none(cells: list[int], _: int) -> Marks:
        return [
            (2 * at + 1, 1) if value == kind.none else (2 * at, value)
            for at, value in enumerate(cells[held])
        ]

    def pieces(cells: list[int], seat: int) -> Marks:
        named = ((at, piece) for at, piece in enumerate(cells[held]) if piece >= 0)
        return [(at * width + looks.seen(cells, piece, seat), 1) for at, piece in named]

    def choices(cells: list[int], _: int) -> Marks:
        return [(at * width + columns[v], 1) for at, v in enumerate(cells[held]) if v in columns]

    read: Reader
    if kind.sort in (Sort.NUMBER, Sort.FLAG):
        read, width = (amounts_or_none, 2) if kind.optional else (amounts, 1)
        low, high = min(kind.lo, 0), max(kind.hi, 1)
    elif kind.sort is Sort.PIECE:
        looks = _Looks(layout, kind.members)
        read, width = pieces, looks.width
    else:
        assert var.one_of
        columns = _columns(value for value in var.one_of.values if value != kind.none)
        read, width = choices, len(columns)
    if var.is_secret:
        read = _where_seen(layout, var, read, width)
    return Feature(name, (*axes, width), _going_with_pieces(layout, var, read, width), low, high)


def _where_seen(layout: Layout, var: Var, read: Reader, width: int) -> Reader:
    sight = layout.secret_vars[var.name].sight.start
    return lambda cells, seat: [
        mark for mark in read(cells, seat) if cells[sight + mark[0] // width] >> seat & 1
    ]


def _var_is_seen(layout: Layout, var: Var) -> Feature:
    read = _where_seen(layout, var, lambda *_: [(at, 1) for at in range(var.size)], 1)
    return Feature(f"vars.{var.name}.seen", (*_var_axes(layout.box, var), 1), read)


def _going_with_pieces(layout: Layout, var: Var, read: Reader, width: int) -> Reader:
    """As in a view, a value that belongs to a piece is seen only with the piece."""
    axis = next((at for at, key in enumerate(var.per) if key.type.sort is Sort.PIECE), None)
    if axis is None:
        return read
    holders = [keys[axis] for keys in product(*(key.values for key in var.per))]
    return lambda cells, seat: [
        mark
        for mark in read(cells, seat)
        if layout.seers(cells, holders[mark[0] // width]) >> seat & 1
    ]
