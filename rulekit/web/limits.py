"""What one server lets its clients ask for. docs/web.md lists these."""

import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    message_bytes: int = 16_384
    tables: int = 2000
    requests_per_second: float = 100
    request_burst: int = 1000
    setups_per_second: float = 5
    setup_burst: int = 300
    screens_per_link: int = 16
    unsent_frames: int = 100
    name_length: int = 24
    story_events: int = 200
    idle_seconds: float = 600
    """A table that nobody has used for this long leaves memory, but not the database."""
    kept_days: float = 30
    silent_seconds: float = 5
    """A page that takes longer to answer a roll call counts as away."""
    clock_seconds: tuple[int, int] = (1, 86_400)
    thinking_seconds: float = 30
    """A bot that takes longer than this plays at random from then on."""


class Refusal(Exception):
    """A request that is not granted: an HTTP status, and a reason that is fit for its sender."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status, self.reason = status, reason


class Allowance:
    """Lets a burst through at once, and after it a steady rate."""

    __slots__ = ("_burst", "_counted", "_left", "_rate")

    def __init__(self, rate: float, burst: int) -> None:
        self._rate, self._burst = rate, burst
        self._left, self._counted = float(burst), time.monotonic()

    def spend(self) -> None:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._counted) * self._rate)
        self._counted = now
        if self._left < 1:
            raise Refusal(429, f"too many requests; the limit is {self._rate:g} a second")
        self._left -= 1
