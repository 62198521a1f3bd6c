"""Who is at a table. An open socket is no proof: its phone may be asleep, or out of reach."""

import time
from collections.abc import Callable

from rulekit.web.screens import Screens, encoded

_POLLED_SECONDS = 30


class Presence:
    """The bundled page answers a roll call once it has shown all that it was sent before it."""

    def __init__(self, screens: Screens, changed: Callable[[], None]) -> None:
        self._screens, self._changed = screens, changed
        self._polled: dict[int, float] = {}
        self._calls = 0

    def polled(self, seat: int | None) -> None:
        """A program with no socket is here for a while after it asks for its position, or moves."""
        if seat is not None:
            was_here = self.is_here(seat)
            self._polled[seat] = time.monotonic() + _POLLED_SECONDS
            if not was_here:
                self._changed()

    def is_here(self, seat: int, call: int = 0) -> bool:
        """With a `call`, a page must also have answered that one."""
        return time.monotonic() < self._polled.get(seat, 0) or any(
            not screen.is_silent and (not screen.is_page or screen.answered >= call)
            for screen in self._screens.of(seat)
        )

    def call(self, seats: list[int]) -> int:
        self._calls += 1
        text = encoded({"type": "roll_call", "call": self._calls})
        for seat in seats:
            for screen in self._screens.of(seat):
                if screen.is_page:
                    screen.called = self._calls
                    screen.send(text)
        return self._calls

    def give_up_on(self, call: int) -> None:
        """Pages that have not answered count as away until they do."""
        late = [s for s in self._screens.pages if s.called >= call > s.answered and not s.is_silent]
        for screen in late:
            screen.is_silent = True
        if late:
            self._screens.tell_who_is_here()
