"""The bots that need no search."""

from dataclasses import dataclass

from rulekit.bots.view import SeatView
from rulekit.engine.moves import Move


class RandomBot:
    def choose(self, seat_view: SeatView) -> Move:
        return seat_view.random.choice(seat_view.legal)


@dataclass(frozen=True)
class StrategyBot:
    strategy: str

    def choose(self, seat_view: SeatView) -> Move:
        return seat_view.random.choice(seat_view.preferred(self.strategy))
