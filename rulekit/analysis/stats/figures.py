"""One measured thing, with its name for programs and its words for people."""

from dataclasses import dataclass
from math import floor, inf, log10
from typing import Any, Literal

from rulekit.analysis.stats.intervals import Interval, mean_interval, rate_interval
from rulekit.analysis.stats.spreads import Spread

Topic = Literal[
    "length", "bot", "team", "role", "seat", "ending", "metric", "choices", "action", "payoff"
]


@dataclass(frozen=True)
class Figure:
    """`name` is its path in the JSON, such as `turns.mean`. `subject` is whose figure it is."""

    name: str
    topic: Topic
    subject: str
    label: str
    spread: Spread
    is_rate: bool = False
    bounds: Interval = (-inf, inf)
    """What the rules allow, and so no interval need go beyond."""

    @property
    def value(self) -> float | None:
        return self.spread.mean if self.spread.count else None

    @property
    def interval(self) -> Interval | None:
        """The truth lies in it 95 times in 100."""
        if not self.spread.count:
            return None
        found = rate_interval(self.spread) if self.is_rate else mean_interval(self.spread)
        least, most = self.bounds
        if not found or not least <= self.spread.mean <= most:
            return found
        return max(found[0], least), min(found[1], most)

    def estimate(self, key: str) -> dict[str, Any]:
        return {key: self.value, f"{key}_ci": self.interval and list(self.interval)}

    def summary(self) -> dict[str, Any]:
        spread = self.spread
        summary = self.estimate("mean") | {"games": spread.count}
        if not spread.count or spread.scale > 1:
            return summary
        return summary | {
            "sd": spread.variance**0.5,
            "min": spread.lowest,
            "p10": spread.percentile(10),
            "median": spread.percentile(50),
            "p90": spread.percentile(90),
            "max": spread.highest,
            "histogram": [
                {"from": bar.first, "to": bar.last, "games": bar.games}
                for bar in spread.histogram(30)
            ],
        }

    def written(self, value: float | None, sign: str = "", interval: Interval | None = None) -> str:
        """With no more digits than the games can bear out."""
        if value is None:
            return "-"
        low, high = interval or self.interval or (0.0, 0.0)
        width = (high - low) * (100 if self.is_rate else 1)
        fewest = 1 if self.is_rate or not self.spread.count or abs(self.spread.mean) >= 5 else 2
        digits = min(3, max(fewest, -floor(log10(width / 2)))) if width else 2
        text = f"{value:{sign}z,.{digits}{'%' if self.is_rate else 'f'}}"
        return text if width else text.removesuffix(".00")

    @property
    def value_text(self) -> str:
        return self.written(self.value)

    @property
    def interval_text(self) -> str:
        if not self.interval or self.interval[0] == self.interval[1]:
            return ""
        return " to ".join(map(self.written, self.interval))
