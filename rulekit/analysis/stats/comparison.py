"""What a change did to a game, and how sure that is."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil, floor, log10
from typing import Any

from rulekit.analysis.stats.figures import Figure
from rulekit.analysis.stats.intervals import (
    RISK,
    Interval,
    mean_change_interval,
    rate_change_interval,
)
from rulekit.analysis.stats.simulation import Simulation

FEWEST_GAMES = 10
"""With fewer on either side, a figure is not compared."""
NOTICEABLE_RATE, NOTICEABLE_SHARE = 0.03, 0.05
"""A player might notice three points of a rate, or a twentieth of a game's length."""


@dataclass(frozen=True)
class Difference:
    """All the intervals of one comparison hold together 95 times in 100."""

    base: Figure
    changed: Figure
    interval: Interval

    @property
    def change(self) -> float:
        return self.changed.spread.mean - self.base.spread.mean

    @property
    def significant(self) -> bool:
        return not self.interval[0] <= 0 <= self.interval[1]

    @property
    def noticeable(self) -> float | None:
        """The least change that would matter at the table, where that can be said."""
        if self.base.topic == "length":
            return NOTICEABLE_SHARE * self.base.spread.mean or None
        return NOTICEABLE_RATE if self.base.is_rate else None

    @property
    def is_open(self) -> bool:
        """No change is shown, but one that matters isn't ruled out either."""
        widest = max(map(abs, self.interval))
        return not self.significant and self.noticeable is not None and widest > self.noticeable

    def to_dict(self) -> dict[str, Any]:
        return {
            "figure": self.base.name,
            "base": self.base.value,
            "changed": self.changed.value,
            "change": self.change,
            "ci": list(self.interval),
            "significant": self.significant,
        }


@dataclass(frozen=True)
class Comparison:
    """`figures_compared` is how many the risk of a false claim is shared among."""

    base: Simulation
    changed: Simulation
    figures_compared: int

    @cached_property
    def differences(self) -> tuple[Difference, ...]:
        """Those that are real come first."""
        risk, found = RISK / max(1, self.figures_compared), []
        for base, changed in _pairs(self.base, self.changed):
            interval = rate_change_interval if base.is_rate else mean_change_interval
            found.append(Difference(base, changed, interval(base.spread, changed.spread, risk)))
        return tuple(sorted(found, key=lambda difference: not difference.significant))

    @property
    def games_needed(self) -> int | None:
        """About how many games a side would settle what is open; None if nothing is."""
        games = min(self.base.games, self.changed.games)
        # An interval half as wide as what is noticeable either shows it or rules it out.
        factors = [
            ((each.interval[1] - each.interval[0]) / each.noticeable) ** 2
            for each in self.differences
            if each.is_open and each.noticeable
        ]
        if not factors:
            return None
        needed = games * max(2, *factors)
        unit: int = 10 ** floor(log10(needed))
        return ceil(needed / unit) * unit

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": 1,
            "base": self.base.to_dict(),
            "changed": self.changed.to_dict(),
            "differences": [difference.to_dict() for difference in self.differences],
            "games_needed": self.games_needed,
        }


def comparisons(simulations: Sequence[Simulation]) -> list[Comparison]:
    """Each later simulation against the first, corrected for all of them at once (Bonferroni)."""
    base, *others = simulations
    figures = sum(_varies(*pair) for changed in others for pair in _pairs(base, changed))
    return [Comparison(base, changed, figures) for changed in others]


def _pairs(base: Simulation, changed: Simulation) -> list[tuple[Figure, Figure]]:
    """A seat is not the same seat at a table of another size."""
    is_same_table = base.game.players == changed.game.players
    return [
        (figure, changed[name])
        for name, figure in base.figures.items()
        if name in changed.figures
        and (figure.subject, figure.is_rate) == (changed[name].subject, changed[name].is_rate)
        and (is_same_table or not name.startswith("seats."))
        and min(figure.spread.count, changed[name].spread.count) >= FEWEST_GAMES
    ]


def _varies(base: Figure, changed: Figure) -> bool:
    """A figure that is the same in every game can give no false claim, so takes no share."""
    sides = base.spread, changed.spread
    return any(side.variance for side in sides) or sides[0].mean != sides[1].mean
