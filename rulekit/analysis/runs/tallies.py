"""Turns rows into the spread of each figure, with no Python step for each game."""

import sys
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial, reduce
from math import lcm
from operator import add

from rulekit.analysis.stats.spreads import Spread
from rulekit.bots.seats import Seat
from rulekit.engine.playouts import OUTCOMES, mask_of
from rulekit.language.model.types import NO_NUMBER

Tally = dict[str, Spread]
"""By the figure's name, such as `turns`, `wins 0`, `bot wins random` or `action roll`."""

_WON = OUTCOMES.index("won")
_THOUSANDTHS = 1000
_BYTES_FROM_LOWEST = range(8) if sys.byteorder == "little" else range(7, -1, -1)
_SIGNS = bytes(128) + b"\xff" * 128


def added(tally: Tally, more: Mapping[str, Spread]) -> Tally:
    return tally | {
        name: tally[name] + part if name in tally else part for name, part in more.items()
    }


class Counts:
    """How often each value has come up in each column, for one seating."""

    def __init__(self, columns: Sequence[str], seats: Sequence[Seat]) -> None:
        self._columns, self._players = columns, len(seats)
        self._bots: dict[str, list[int]] = defaultdict(list)
        for at, seat in enumerate(seats):
            self._bots[str(seat)].append(at)
        self._sums: dict[str, list[int]] = defaultdict(list)
        """For each figure, the columns that add up to it."""
        self._groups: dict[int, Counter[tuple[int, int]]] = {}
        """For the column of each team and role, how often it had some seats and some won."""
        for at, name in enumerate(columns):
            if name.startswith("group "):
                self._groups[at] = Counter()
            else:
                self._sums[name].append(at)
        self._sums.pop("breadth", None)
        for bot, held in self._bots.items():
            if len(self._bots) > 1 and len(held) > 1:
                self._sums[f"bot payoff {bot}"] = [columns.index(f"payoff {at}") for at in held]
        self._counts: dict[str, Counter[int]] = {name: Counter() for name in self._sums}

    def add(self, rows: "array[int]") -> None:
        width, raw = len(self._columns), rows.tobytes()
        for at, counts in self._groups.items():
            winners = rows[self._columns.index("winners") :: width]
            counts.update(zip(rows[at::width], winners, strict=True))
        for name, places in self._sums.items():
            small = _small_values(raw, places[0], width) if len(places) == 1 else None
            columns: Iterable[Iterable[int]] = (rows[at::width] for at in places)
            self._counts[name].update(small or reduce(partial(map, add), columns))

    def tally(self) -> Tally:
        counts, players = dict(self._counts), self._players
        outcomes, winners = counts.pop("outcome"), counts.pop("winners")
        for name in counts:
            counts[name].pop(NO_NUMBER, None)
        tally = {name: Spread.of(found) for name, found in counts.items()}
        tally["drawn"] = _derived(outcomes, OUTCOMES.index("drawn").__eq__)
        tally["unfinished"] = _derived(outcomes, OUTCOMES.index("truncated").__eq__)
        tally["shared"] = _derived(winners, lambda mask: mask.bit_count() > 1)
        lost = outcomes[_WON] - (winners.total() - winners[0])
        tally["lost"] = Spread.of(+Counter({1: lost, 0: outcomes.total() - lost}))
        for seat in range(players):
            tally[f"wins {seat}"] = _derived(winners, partial(_wins, 1 << seat))
            tally[f"edge {seat}"] = _derived(winners, partial(_edge, seat, players), players)
        for at, pairs in self._groups.items():
            tally[self._columns[at]] = _group_wins(pairs, players)
        for bot, held in self._bots.items():
            tally[f"bot wins {bot}"] = _derived(winners, partial(_wins, mask_of(held)), len(held))
            if len(self._bots) > 1:
                own = counts.get(f"bot payoff {bot}") or counts[f"payoff {held[0]}"]
                tally[f"bot payoff {bot}"] = Spread.of(own, len(held))
        return tally


def choices_tally(columns: Sequence[str], rows: "array[int]") -> Tally:
    """Each game's mean number of legal moves at a decision."""
    breadths, decisions = (rows[columns.index(n) :: len(columns)] for n in ("breadth", "decisions"))
    pairs = zip(breadths, decisions, strict=True)
    means = Counter(round(_THOUSANDTHS * breadth / made) for breadth, made in pairs if made)
    return {"choices": Spread.of(means, _THOUSANDTHS)}


def _small_values(raw: bytes, column: int, width: int) -> dict[int, int] | None:
    """Counts a column as bytes, which is faster than Counter. None unless each value fits one."""
    low, *higher = (raw[8 * column + at :: 8 * width] for at in _BYTES_FROM_LOWEST)
    is_signed = higher[0] != bytes(len(low))
    if higher != [low.translate(_SIGNS) if is_signed else higher[0]] * len(higher):
        return None
    counts = {}
    while low:
        value, rest = int.from_bytes(low[:1], signed=is_signed), low.translate(None, low[:1])
        counts[value], low = len(low) - len(rest), rest
    return counts


def _derived(counts: Counter[int], figure: Callable[[int], int], scale: int = 1) -> Spread:
    found: Counter[int] = Counter()
    for value, count in counts.items():
        found[int(figure(value))] += count
    return Spread.of(found, scale)


def _group_wins(pairs: Counter[tuple[int, int]], players: int) -> Spread:
    """The share of its players who won, in each game in which it had any."""
    shares, whole = Counter[int](), lcm(*range(1, players + 1))
    for (seats, winners), count in pairs.items():
        if seats:
            shares[whole * _wins(seats, winners) // seats.bit_count()] += count
    return Spread.of(shares, whole)


def _wins(seats: int, winners: int) -> int:
    return (seats & winners).bit_count()


def _edge(seat: int, players: int, winners: int) -> int:
    """A seat's win less that of the average seat."""
    return players * (winners >> seat & 1) - winners.bit_count()
