"""The clock of a race between one person and bots."""

from collections.abc import Sequence
from random import Random

from rulekit.bots.seats import HUMAN, Seat

REACTION = 2.0
"""The seconds that a bot of pace 1 needs for its first move: a person must read, and then type."""
THOUGHT = 0.8
"""The seconds that it needs between moves, beside the action's own."""


class RaceClock:
    """It runs only when it is told that time has passed, so reading the help loses no race."""

    def __init__(self, seats: Sequence[Seat], luck: Random) -> None:
        self._seats, self._luck = seats, luck
        self._at: int | None = None
        self._busy: dict[int, float] = {}

    def open(self, at: int) -> None:
        """Starts anew unless this race is already running."""
        if at != self._at:
            self._at = at
            self._busy = {seat: self._needs(seat, 0, REACTION) for seat in range(len(self._seats))}

    def is_running(self, at: int) -> bool:
        return at == self._at

    def stop(self) -> None:
        self._at = None

    def busy_for(self, seat: int) -> float:
        return self._busy[seat]

    def elapse(self, seconds: float) -> None:
        self._busy = {seat: busy - seconds for seat, busy in self._busy.items()}

    def occupy(self, seat: int, seconds: float) -> None:
        self._busy[seat] = self._needs(seat, seconds, THOUGHT)

    def _needs(self, seat: int, action: float, thought: float) -> float:
        is_bot = self._seats[seat].player != HUMAN
        return (action + is_bot * thought * self._luck.uniform(0.7, 1.3)) / self._seats[seat].pace
