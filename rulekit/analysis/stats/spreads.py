"""What many games gave for one figure, in whole numbers, so that parts add up in any order."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from operator import mul

_MOST_BINS = 2048


@dataclass(frozen=True)
class Spread:
    """Each value counts in `1 / scale`. `bins` counts them by `value >> shift`, to stay small."""

    scale: int = 1
    count: int = 0
    total: int = 0
    squares: int = 0
    lowest: int = 0
    highest: int = 0
    shift: int = 0
    bins: Mapping[int, int] = field(default_factory=dict)

    @classmethod
    def of(cls, counts: Mapping[int, int], scale: int = 1) -> "Spread":
        """From how often each value occurred."""
        if not counts:
            return cls(scale)
        sums = list(map(mul, counts, counts.values()))
        lowest, highest = min(counts), max(counts)
        shift = _shift_for(lowest, highest)
        moments = sum(counts.values()), sum(sums), sum(map(mul, counts, sums))
        return cls(scale, *moments, lowest, highest, shift, _coarser(counts, shift))

    def __add__(self, other: "Spread") -> "Spread":
        if not (self.count and other.count):
            return self if self.count else other
        lowest, highest = min(self.lowest, other.lowest), max(self.highest, other.highest)
        shift = _shift_for(lowest, highest)
        bins = Counter(_coarser(self.bins, shift - self.shift))
        bins.update(_coarser(other.bins, shift - other.shift))
        moments = self.count + other.count, self.total + other.total, self.squares + other.squares
        return Spread(self.scale, *moments, lowest, highest, shift, dict(bins))

    @property
    def mean(self) -> float:
        return self.total / (self.count * self.scale)

    @property
    def variance(self) -> float:
        """Of the games that these are a sample of."""
        if self.count < 2:
            return 0.0
        scatter = self.count * self.squares - self.total**2
        return scatter / (self.count * (self.count - 1) * self.scale**2)

    def percentile(self, percent: int) -> int:
        """The least value that this share of the games did not exceed, to within one bin."""
        reached = 0
        for key in sorted(self.bins):
            reached += self.bins[key]
            if reached * 100 >= percent * self.count:
                return max(self.lowest, key << self.shift)
        return self.highest

    def histogram(self, most: int, span: tuple[int, int] | None = None) -> list["Bar"]:
        """At most `most` bars of equal width. Values beyond `span` count in its end bars."""
        lowest, highest = (end >> self.shift for end in span or (self.lowest, self.highest))
        width = (highest - lowest) // most + 1
        games = [0] * ((highest - lowest) // width + 1)
        for key, count in self.bins.items():
            games[(min(max(key, lowest), highest) - lowest) // width] += count
        starts = [(lowest + at * width) << self.shift for at in range(len(games) + 1)]
        return [Bar(starts[at], starts[at + 1] - 1, count) for at, count in enumerate(games)]


@dataclass(frozen=True)
class Bar:
    first: int
    last: int
    games: int


def _shift_for(lowest: int, highest: int) -> int:
    return ((highest - lowest) // _MOST_BINS).bit_length()


def _coarser(counts: Mapping[int, int], shift: int) -> dict[int, int]:
    if not shift:
        return dict(counts)
    bins: Counter[int] = Counter()
    for value, count in counts.items():
        bins[value >> shift] += count
    return dict(bins)
