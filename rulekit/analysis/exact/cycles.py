"""Solves for the odds of a game whose positions can come again."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from rulekit.analysis.exact.exploration import Odds
from rulekit.analysis.exact.position_graph import START, Ways

MOST_FOR_FRACTIONS = 5_000
"""With more positions than this, fractions grow to thousands of digits, so floats are used."""


def groups(ways: Mapping[int, Ways], tick: Callable[[], None]) -> list[list[int]]:
    """Sets of positions that can all reach each other. Each comes before those that it leads to."""
    found: list[list[int]] = []
    order, done, open_ = {START: 0}, set[int](), [START]
    # Gabow's method: `bounds` holds the order of the first position of each group still open.
    path, bounds = [(START, iter(ways[START].targets))], [0]
    while path:
        tick()
        position, targets = path[-1]
        for target in targets:
            if target not in ways or target in done:
                continue
            if target not in order:
                order[target] = len(open_)
                bounds.append(len(open_))
                open_.append(target)
                path.append((target, iter(ways[target].targets)))
                break
            while bounds[-1] > order[target]:
                bounds.pop()
        else:
            path.pop()
            if bounds[-1] == order[position]:
                first = bounds.pop()
                found.append(open_[first:])
                done.update(found[-1])
                del open_[first:]
    return found[::-1]


def has_cycle(ways: Mapping[int, Ways], grouped: list[list[int]]) -> bool:
    return any(len(group) > 1 or group[0] in ways[group[0]].targets for group in grouped)


def solve(
    ways: Mapping[int, Ways], grouped: list[list[int]], tick: Callable[[], None]
) -> tuple[dict[int, Odds], Odds, Odds]:
    """The odds of each final position, the odds of never ending, and the mean number of decisions.

    Decisions made where the game can no longer be left or ended are not counted.
    """
    one: Any = Fraction(1) if len(ways) <= MOST_FOR_FRACTIONS else 1.0
    arriving: dict[int, Any] = defaultdict(int, {START: one})
    endless, decisions = 0 * one, -one
    for group in grouped:
        inside = set(group)
        entering = {position: arriving.pop(position, 0) for position in group}
        if all(target in inside for position in group for target in ways[position].targets):
            endless += sum(entering.values())
            continue
        chances = {position: _chances(ways[position], one) for position in group}
        for position, visits in _visits(chances, entering, tick):
            decisions += visits
            for target, chance in chances[position].items():
                if target not in inside:
                    arriving[target] += visits * chance
    return dict(arriving), endless, decisions


def _chances(ways: Ways, one: Any) -> dict[int, Any]:
    weights: dict[int, int] = defaultdict(int)
    for target, weight in zip(ways.targets, ways.weights, strict=True):
        weights[target] += weight
    return {target: type(one)(Fraction(weight, ways.total)) for target, weight in weights.items()}


def _visits(
    chances: dict[int, dict[int, Any]], entering: dict[int, Any], tick: Callable[[], None]
) -> Iterator[tuple[int, Any]]:
    """How often each position of one group is met, on average.

    Positions are taken out one by one, and the ways through each are joined up without it.
    """
    outside = -1
    onward: dict[int, dict[int, Any]] = {position: defaultdict(int) for position in chances}
    sources: dict[int, set[int]] = defaultdict(set)
    for position, targets in chances.items():
        for target, chance in targets.items():
            onward[position][target if target in chances else outside] += chance
            sources[target].add(position)
    taken = []
    for position in reversed(chances):
        targets = onward.pop(position)
        targets.pop(position, None)
        # A sum, not 1 minus the chance of staying, which would lose a float's digits.
        leaving = sum(targets.values())
        feeding = {s: onward[s].pop(position) for s in sources.pop(position, ()) if s in onward}
        for target, chance in targets.items():
            tick()
            share = chance / leaving
            sources[target].update(feeding)
            for source, fed in feeding.items():
                onward[source][target] += fed * share
            if target != outside:
                entering[target] += entering[position] * share
        taken.append((position, feeding, leaving))
    visits: dict[int, Any] = {}
    for position, feeding, leaving in reversed(taken):
        tick()
        returning = sum(visits[source] * fed for source, fed in feeding.items())
        visits[position] = (entering[position] + returning) / leaving
        yield position, visits[position]
