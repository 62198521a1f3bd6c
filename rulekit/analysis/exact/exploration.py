"""What exploring a game has found."""

from dataclasses import asdict, dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal

Odds = Fraction | float
"""A float only where a large game goes round in circles."""
Stop = Literal["depth", "positions", "seconds", "interrupt"]


@dataclass(frozen=True)
class Level:
    """All that `depth` moves can lead to, with the chance before and after each."""

    depth: int
    sequences: int
    positions: int
    finished: int
    """The sequences after which the game is over."""


@dataclass(frozen=True)
class Ending:
    outcome: str
    winners: tuple[int, ...]
    games: int | None
    """None where there is no limit to how long a game can be."""
    odds: Odds


@dataclass(frozen=True)
class Exploration:
    """Odds are for seats that pick evenly among their legal moves.

    If it was `stopped`, every figure is for the `levels` that were completed. Games that go on
    beyond them make up `unfinished`, and add nothing to `payoffs` or `decisions`.
    """

    stopped: Stop | None
    levels: tuple[Level, ...]
    positions: int
    information_sets: tuple[int, ...] | None
    """For each seat. None if they weren't asked for, are too many to count, or have no end."""
    endings: tuple[Ending, ...]
    unfinished: Odds
    payoffs: tuple[Odds, ...]
    decisions: Odds
    repeats: bool = False
    """Positions can come again, so the odds are solved for, and `levels` are only the first."""

    @property
    def games(self) -> int | None:
        return None if self.repeats else sum(level.finished for level in self.levels)

    @property
    def wins(self) -> tuple[Odds, ...]:
        """Each seat's odds. A shared win counts for each winner."""
        return tuple(
            sum((ending.odds for ending in self.endings if seat in ending.winners), Fraction(0))
            for seat in range(len(self.payoffs))
        )

    @property
    def draws(self) -> Odds:
        return sum((end.odds for end in self.endings if end.outcome == "drawn"), Fraction(0))

    def to_dict(self) -> dict[str, Any]:
        sets = self.information_sets or [None] * len(self.payoffs)
        return {
            "format": 1,
            "stopped": self.stopped,
            "repeats": self.repeats,
            "games": self.games,
            "positions": self.positions,
            "levels": [asdict(level) for level in self.levels],
            "endings": [
                {
                    "outcome": ending.outcome,
                    "winners": list(ending.winners),
                    "games": ending.games,
                    "odds": _number(ending.odds),
                }
                for ending in self.endings
            ],
            "seats": [
                {"wins": _number(wins), "payoff": _number(payoff), "information_sets": count}
                for wins, payoff, count in zip(self.wins, self.payoffs, sets, strict=True)
            ],
            "draws": _number(self.draws),
            "unfinished": _number(self.unfinished),
            "decisions": _number(self.decisions),
        }


def as_fraction(odds: Odds) -> str | None:
    if isinstance(odds, float):
        return None
    # `str` refuses a whole number of more than 4,300 digits, and Decimal doesn't.
    above, below = Decimal(odds.numerator), Decimal(odds.denominator)
    return f"{above}" if below == 1 else f"{above}/{below}"


def _number(odds: Odds) -> dict[str, Any]:
    return {"fraction": as_fraction(odds), "value": float(odds)}
