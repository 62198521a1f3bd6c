"""How far a sampled figure may lie from a known one. It follows from the figure and the sample."""

from dataclasses import dataclass
from math import asin, inf, pi, sin, sqrt

# Chance alone goes further in one test of a thousand, which matters when a change deals anew.
STANDARD_ERRORS = 3.3


@dataclass(eq=False)
class Within:
    """Equal to every number between its ends."""

    least: float
    most: float

    def __eq__(self, value):
        return self.least <= value <= self.most


def near_mean(known, deviation, games, known_games=inf, last_digit=0.0):
    """The known figure may itself be sampled from `known_games`, and rounded to `last_digit`."""
    reach = STANDARD_ERRORS * deviation * sqrt(1 / games + 1 / known_games) + last_digit / 2
    return Within(known - reach, known + reach)


def near_rate(known, games, known_games=inf, last_digit=0.0):
    """On the arcsine scale every rate has the same error, so a rare event is held as tightly."""
    reach = STANDARD_ERRORS * sqrt(1 / games + 1 / known_games) / 2
    least = asin(sqrt(max(known - last_digit / 2, 0))) - reach
    most = asin(sqrt(min(known + last_digit / 2, 1))) + reach
    return Within(sin(max(least, 0)) ** 2, sin(min(most, pi / 2)) ** 2)
