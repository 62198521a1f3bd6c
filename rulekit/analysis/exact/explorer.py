"""Exact counts and odds, from following every move and every outcome of chance."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import inf, lcm
from typing import Any

from rulekit.analysis.exact import cycles
from rulekit.analysis.exact.exploration import Ending, Exploration, Level, Odds, Stop
from rulekit.analysis.exact.position_graph import START, PositionGraph, Result, is_open
from rulekit.arguments import explains_arguments
from rulekit.diagnostics import printable
from rulekit.engine.game import Game
from rulekit.errors import RulekitError

__all__ = ["Ending", "Exploration", "Level", "explore"]

SECONDS = 60
POSITIONS = 500_000
MOST_HISTORIES = 1_000_000
"""Of what seats can have seen, at one depth. Beyond it, information sets are not counted."""

Progress = Callable[[int, int], None]
"""Is given the depth that is being worked on, and the number of positions found so far."""

_REPORT_EVERY = 0.1


@explains_arguments()
def explore(
    game: Game,
    depth: int | None = None,
    *,
    seconds: float | None = SECONDS,
    positions: int | None = POSITIONS,
    information_sets: bool = True,
    progress: Progress | None = None,
) -> Exploration:
    """Follows the game to its ends, or for `depth` moves. None lifts a budget.

    When a budget runs out, or on Ctrl-C, it returns what it has, with the reason in `stopped`.
    Leaving out `information_sets` makes a game with secrets several times quicker.
    """
    _require_amount("depth", depth, int, "a whole number, 0 or more")
    _require_amount("positions", positions, int, "a whole number, 0 or more")
    _require_amount("seconds", seconds, int | float, "a number, 0 or more")
    explorer = _Explorer(game, seconds, positions, information_sets, progress)
    try:
        return explorer.run(depth)
    except _Spent as spent:
        return replace(explorer.so_far(), stopped=spent.budget)
    except KeyboardInterrupt:
        return replace(explorer.so_far(), stopped="interrupt")


def _require_amount(name: str, value: Any, kind: Any, wanted: str) -> None:
    if value is not None and not (isinstance(value, kind) and value >= 0):
        raise RulekitError(printable(f"`{name}` must be {wanted}, not {value!r:.40}"))


class _Spent(Exception):
    def __init__(self, budget: Stop) -> None:
        self.budget = budget


@dataclass(frozen=True)
class _Tally:
    """Replaced whole after each depth, so that an interrupt never finds it half made."""

    depths: int
    positions: int
    information_sets: tuple[int, ...] | None
    results: dict[Result, tuple[int, Fraction]]
    decisions: Fraction


class _Explorer:
    """Goes one move deeper at a time. Sequences that meet in a position go on from it together."""

    def __init__(
        self,
        game: Game,
        seconds: float | None,
        positions: int | None,
        counts_sets: bool,
        progress: Progress | None,
    ) -> None:
        self._players, self._progress = game.players, progress
        self._began = self._next_report = time.monotonic()
        self._most_seconds = inf if seconds is None else seconds
        self._most_positions = inf if positions is None else positions
        self._is_open = is_open(game)
        self._graph = PositionGraph(
            game, self._tick, follows_news=counts_sets and not self._is_open
        )
        self._levels: list[Level] = []
        self._tally = _Tally(0, 0, (0,) * game.players if counts_sets else None, {}, Fraction(0))
        self._sequences = {START: 1}
        self._weights, self._total = {START: 1}, 1
        """The odds of each open position, as whole numbers over one denominator."""
        self._histories = [{START: {0}} for _ in range(game.players)]
        """For each seat and open position, the different things that it can have seen so far."""

    def run(self, depth: int | None) -> Exploration:
        may_repeat = depth is None
        while self._sequences:
            if depth is not None and len(self._levels) > depth:
                return replace(self.so_far(), stopped="depth")
            if may_repeat and self._graph.is_whole:
                grouped = cycles.groups(self._graph.ways, self._tick)
                if cycles.has_cycle(self._graph.ways, grouped):
                    return self._solved(grouped)
                may_repeat = False
            self._deepen()
        return self.so_far()

    def so_far(self) -> Exploration:
        tally = self._tally
        ends = [(result, games, odds) for result, (games, odds) in tally.results.items()]
        return Exploration(
            stopped=None,
            levels=tuple(self._levels[: tally.depths]),
            positions=tally.positions,
            information_sets=tally.information_sets,
            endings=_endings(ends),
            unfinished=Fraction(1) - sum(odds for *_, odds in ends),
            payoffs=self._payoffs(ends),
            decisions=tally.decisions,
        )

    def _solved(self, grouped: list[list[int]]) -> Exploration:
        finals, endless, decisions = cycles.solve(self._graph.ways, grouped, self._tick)
        ends = [(self._graph.results[final], 0, odds) for final, odds in finals.items()]
        return replace(
            self.so_far(),
            information_sets=None,
            endings=tuple(replace(ending, games=None) for ending in _endings(ends)),
            unfinished=endless,
            payoffs=self._payoffs(ends),
            decisions=decisions,
            repeats=True,
        )

    def _payoffs(self, ends: Sequence[tuple[Result, int, Odds]]) -> tuple[Odds, ...]:
        return tuple(
            sum((odds * result.payoffs[seat] for result, _, odds in ends), Fraction(0))
            for seat in range(self._players)
        )

    def _deepen(self) -> None:
        graph, tally, depth = self._graph, self._tally, len(self._levels)
        scale = lcm(*{graph.ways_from(position).total for position in self._sequences})
        sequences, weights = defaultdict[int, int](int), defaultdict[int, int](int)
        for position, count in self._sequences.items():
            self._tick()
            ways = graph.ways[position]
            share = self._weights[position] * (scale // ways.total)
            for target, weight in zip(ways.targets, ways.weights, strict=True):
                sequences[target] += count
                weights[target] += share * weight
        information_sets = self._information_sets()
        reached, self._total = (sum(sequences.values()), len(sequences)), self._total * scale

        ended: dict[Result, tuple[int, int]] = defaultdict(lambda: (0, 0))
        for final in sequences.keys() & graph.results.keys():
            games, weight = ended[graph.results[final]]
            ended[graph.results[final]] = games + sequences.pop(final), weight + weights.pop(final)
        results, decisions = dict(tally.results), tally.decisions
        for result, (games, weight) in ended.items():
            earlier, odds = results.get(result, (0, Fraction(0)))
            results[result] = earlier + games, odds + Fraction(weight, self._total)
            decisions += Fraction(depth * weight, self._total)

        self._sequences, self._weights = sequences, weights
        self._levels.append(Level(depth, *reached, sum(games for games, _ in ended.values())))
        self._tally = _Tally(depth + 1, len(graph), information_sets, results, decisions)

    def _information_sets(self) -> tuple[int, ...] | None:
        """With those in which the moves to the next depth are made."""
        if self._tally.information_sets is None:
            return None
        counts = list(self._tally.information_sets)
        for seat in range(self._players):
            asking = [at for at in self._sequences if seat in self._graph.ways[at].asked]
            if self._is_open:
                counts[seat] += sum(self._sequences[position] for position in asking)
            else:
                counts[seat] += len(set[int]().union(*(self._histories[seat][at] for at in asking)))
        if not self._is_open and not self._lengthen_histories():
            self._graph.follows_news, self._histories = False, []
            return None
        return tuple(counts)

    def _lengthen_histories(self) -> bool:
        """False if there are too many. Histories are numbered afresh at each depth."""
        graph, room = self._graph, MOST_HISTORIES
        for seat, histories in enumerate(self._histories):
            numbers: dict[tuple[int, bytes], int] = {}
            longer: dict[int, set[int]] = defaultdict(set)
            for position, seen in histories.items():
                ways = graph.ways[position]
                for target, news in zip(ways.targets, ways.news, strict=True):
                    if target in graph.results:
                        continue
                    self._tick()
                    if (room := room - len(seen)) < 0:
                        return False
                    longer[target].update(
                        numbers.setdefault((history, news[seat]), len(numbers)) for history in seen
                    )
            self._histories[seat] = longer
        return True

    def _tick(self) -> None:
        if len(self._graph) > self._most_positions:
            raise _Spent("positions")
        if (now := time.monotonic()) - self._began >= self._most_seconds:
            raise _Spent("seconds")
        if self._progress and now >= self._next_report:
            self._next_report = now + _REPORT_EVERY
            self._progress(len(self._levels), len(self._graph))


def _endings(ends: Iterable[tuple[Result, int, Odds]]) -> tuple[Ending, ...]:
    """Wins come first, by seat."""
    totals: dict[tuple[str, tuple[int, ...]], tuple[int, Odds]] = {}
    for result, games, odds in ends:
        earlier, share = totals.get((result.outcome, result.winners), (0, Fraction(0)))
        totals[result.outcome, result.winners] = earlier + games, share + odds
    endings = (Ending(*kind, *total) for kind, total in totals.items())
    return tuple(
        sorted(endings, key=lambda e: (not e.winners, len(e.winners), e.winners, e.outcome))
    )
