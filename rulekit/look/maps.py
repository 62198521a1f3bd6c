"""Finds a place for each slot of a map that gives none.

Stress is minimised by stochastic gradient descent (Zheng, Pawar and Goodman, 2018), from a few
fixed seeds, with each link of the compass pulled its own way. The slots then take the nearest
cells of a lattice that leave a cell free around each, so none can overlap. Last, each slot at
fault tries the cells near it. Work is counted, not timed, so a map is the same on any machine.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count
from random import Random

from rulekit.language.model.boards import COMPASS, DIRECTIONS, Board, Cell

Tie = tuple[int, int, complex]
"""Two slots, and the way of the compass from the first to the second, or 0."""

_LINK = 2.3
_ROUNDS = 24
_MOST_STARTS = 8
_MOST_PAIRS = 12_000
_MOST_TESTS = 400_000
_ASTRAY, _RUN_OVER, _CROSSING = 40, 12, 5
_WAYS = [complex(*offset) for offset in DIRECTIONS.values()]


def cells_for(board: Board) -> Sequence[Cell]:
    """To the right and up. Any two are at least 2 apart, across or up."""
    ties = tuple(
        (*link.ends, _WAYS[link.direction] if link.direction in COMPASS else 0j)
        for link in board.links
        if link.ends[0] != link.ends[1]
    )
    return _cells(len(board.names), ties)


@lru_cache(maxsize=16)
def _cells(size: int, ties: tuple[Tie, ...]) -> Sequence[Cell]:
    pairs, tries = _pairs(size, ties), []
    starts = max(min(_MOST_STARTS, _MOST_PAIRS // (3 * len(pairs) + 1)), 1)
    for seed in range(starts):
        sketch = _Sketch(_relaxed(size, ties, pairs, Random(seed)), ties)
        sketch.mend(_MOST_TESTS // starts)
        tries.append((sketch.faults, seed, sketch.spots))
        if not sketch.faults:
            break
    return [(int(spot.real), int(spot.imag)) for spot in min(tries)[2]]


def _pairs(size: int, ties: Sequence[Tie]) -> list[tuple[int, int, float]]:
    """Slots, and how far apart they should be. A large map keeps a sample of the far pairs."""
    beside: list[list[int]] = [[] for _ in range(size)]
    for a, b, _ in ties:
        beside[a].append(b)
        beside[b].append(a)
    every = size * size // (2 * _MOST_PAIRS) + 1
    pairs = {(min(a, b), max(a, b)): 1.0 for a, b, _ in ties}
    for origin in range(0, size, every):
        steps, queue = {origin: 0}, [origin]
        for slot in queue:
            for other in beside[slot]:
                if other not in steps:
                    steps[other] = steps[slot] + 1
                    queue.append(other)
        for other in range(size):
            if other != origin:
                pairs[min(origin, other), max(origin, other)] = steps.get(other, size**0.5 * 0.8)
    return [(a, b, far * _LINK) for (a, b), far in pairs.items()]


def _relaxed(
    size: int, ties: Sequence[Tie], pairs: Sequence[tuple[int, int, float]], luck: Random
) -> list[complex]:
    spots = [complex(luck.random(), luck.random()) for _ in range(size)]
    pairs, longest = list(pairs), max((far for _, _, far in pairs), default=_LINK)
    aimed = [tie for tie in ties if tie[2]]
    for done in range(_ROUNDS):
        pace = longest**2 * (0.1 * _LINK**2 / longest**2) ** (done / (_ROUNDS - 1))
        luck.shuffle(pairs)
        for a, b, far in pairs:
            gap = spots[b] - spots[a] or 0.01
            pull = gap * (1 - far / abs(gap)) * min(pace / far**2, 1) / 2
            spots[a], spots[b] = spots[a] + pull, spots[b] - pull
        for a, b, way in aimed * 4:
            pull = (spots[b] - spots[a] - 2 * way) / 2
            spots[a], spots[b] = spots[a] + pull, spots[b] - pull
    # With no compass to keep to, the long way lies across: screens are short of height.
    middle = sum(spots) / size
    slant = 1 if aimed else sum((spot - middle) ** 2 for spot in spots) ** 0.5 or 1
    return [(spot - spots[0]) * abs(slant) / slant for spot in spots]


class _Sketch:
    def __init__(self, wanted: Sequence[complex], ties: Sequence[Tie]) -> None:
        self._ties, self._tests = ties, 0
        self._taken: set[complex] = set()
        self.spots: list[complex] = []
        for spot in wanted:
            free = next(cells for reach in count(1) if (cells := [*self._free(spot, reach)]))
            self.spots.append(min(free, key=lambda cell: abs(cell - spot)))
            self._taken.add(self.spots[-1])
        self.faults = 0

    def mend(self, most_tests: int) -> None:
        for _ in range(4):
            self.faults = 0
            for slot, spot in enumerate(self.spots):
                if self._tests > most_tests:
                    self.faults += 1
                elif self._faults(slot):
                    self._taken.remove(spot)
                    scored = [(self._trial(slot, c), abs(c - spot), c) for c in self._free(spot, 3)]
                    faults, _, self.spots[slot] = min(scored, key=lambda each: each[:2])
                    self._taken.add(self.spots[slot])
                    self.faults += faults
            if not self.faults or self._tests > most_tests * 0.7:
                break

    def _free(self, near: complex, reach: int) -> Iterator[complex]:
        for across in range(-reach, reach + 1):
            for up in range(-reach, reach + 1):
                cell = complex(round(near.real) + across, round(near.imag) + up)
                if cell not in self._taken and all(cell + way not in self._taken for way in _WAYS):
                    yield cell

    def _trial(self, slot: int, cell: complex) -> int:
        self.spots[slot] = cell
        return self._faults(slot)

    def _faults(self, slot: int) -> int:
        spots, faults = self.spots, 0
        self._tests += len(self._ties)
        for a, b, way in self._ties:
            if slot not in (a, b):
                faults += _RUN_OVER * _runs_over(spots[a], spots[b], spots[slot])
                continue
            p, q = spots[a], spots[b]
            self._tests += len(spots) + len(self._ties)
            faults += _ASTRAY * bool(way and ((q - p) / way).real < 0.93 * abs((q - p) / way))
            faults += _RUN_OVER * sum(_runs_over(p, q, spot) for spot in spots)
            faults += _CROSSING * sum(_cross(p, q, spots[c], spots[d]) for c, d, _ in self._ties)
        return faults


def _runs_over(start: complex, end: complex, spot: complex) -> bool:
    along = (spot - start) / (end - start)
    return 0.01 < along.real < 0.99 and abs(along.imag) * abs(end - start) < 0.7


def _cross(a: complex, b: complex, c: complex, d: complex) -> bool:
    first, second = (b - a).conjugate(), (d - c).conjugate()
    return (first * (c - a)).imag * (first * (d - a)).imag < 0 and (second * (a - c)).imag * (
        second * (b - c)
    ).imag < 0
