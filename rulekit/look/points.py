"""Reads the points of a `board`."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice

from rulekit.look.formats import Point

_NUMBER = r"-?(?:\d{1,9}(?:\.\d+)?|\.\d+)"
_MOST_FOR_A_PLACE = 2000
_MOST_IN_ALL = 20_000


def places_of(written: Mapping[str, str]) -> dict[str, list[Point]]:
    places, left = {}, _MOST_IN_ALL
    for name, text in written.items():
        if points := [*islice(_walk(text), min(left, _MOST_FOR_A_PLACE))]:
            places[name], left = points, left - len(points)
    return places


def _walk(written: str) -> Iterator[Point]:
    """`0,0 > 2,0 5,5` is four points. What is not a point is skipped."""
    last, is_walking = None, False
    for found in re.finditer(rf">|({_NUMBER})\s*,\s*({_NUMBER})", written):
        if found[0] != ">":
            end = float(found[1]), float(found[2])
            x, y = last if is_walking and last else end
            across, down = end[0] - x, end[1] - y
            steps = max(int(max(abs(across), abs(down)) + 0.5), 1)
            for step in range(1, steps + 1):
                yield round(x + across * step / steps, 4), round(y + down * step / steps, 4)
            last = end
        is_walking = found[0] == ">"
