"""The clock of a table that has one. When it runs out, a pass or a bot's move is made."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from rulekit.compiler.moves import PASS
from rulekit.engine.moves import Move
from rulekit.engine.state import State
from rulekit.language.english.phrases import series
from rulekit.web.limits import Refusal
from rulekit.web.table import Table

_MOST_MOVES = 100
"""For one question. `again` may keep it open for ever."""


class Clock:
    """`choose` gives a bot's move for a person's seat."""

    def __init__(
        self, table: Table, seconds: int, choose: Callable[[State, int], Awaitable[Move]]
    ) -> None:
        self._table, self._seconds, self._choose = table, seconds, choose
        self._left: float = seconds
        self._timed: tuple[int, int] | None = None
        self._shown: object = None

    async def run(self) -> None:
        table = self._table
        while True:
            changed, seats = table.changed, self._seats_in_public()
            if (question := self._question()) != self._timed:
                self._timed, self._left = question, self._seconds
            is_running = bool(seats) and self._has_company()
            # It starts when the screens have told what led up to the question.
            start = max(time.monotonic(), table.settled_from)
            end = start + self._left
            self._show(seats, end - time.monotonic() if is_running else None)
            with suppress(TimeoutError):
                async with asyncio.timeout(end - time.monotonic() if is_running else None):
                    await changed.wait()
            if is_running:
                self._left -= max(0, time.monotonic() - start)
            if is_running and self._left <= 0 and self._question() == self._timed:
                await self._run_out(self._seats_in_public())
                self._timed = self._shown = None

    def _show(self, seats: list[int], ends_in: float | None) -> None:
        """A screen that connects stirs the table, and so is told too."""
        table = self._table
        # A frame with no news would tell of an answer that is a secret.
        news = self._timed, seats, ends_in is None, table.screens.pages
        if news == self._shown:
            return
        self._shown = news
        table.screens.send_to_pages(
            {
                "type": "clock",
                "seats": seats,
                "seconds": self._seconds,
                "left": self._left,
                "ends_in": ends_in,
            }
        )

    def _question(self) -> tuple[int, int]:
        """Those who are asked together share their time, unless they must share a device."""
        table = self._table
        is_shared = table.state.manner != "single" and not table.seating.one_device
        moves = table.state.decisions if table.seating.one_device else self._moves_told
        return table.at, 0 if is_shared else moves

    @property
    def _moves_told(self) -> int:
        return self._table.state.observer(None).moves_told

    def _seats_in_public(self) -> list[int]:
        """The people who are timed, with those whose answer is not known to the others."""
        table, state = self._table, self._table.state
        if table.seating.one_device:
            return [seat for seat in table.people_playing if table.is_asked(seat)][:1]
        seats = [seat for seat in table.people_playing if seat in state.observer(None).to_move]
        if state.manner == "race":
            # Nobody can be made to win a race, so only one that can be passed up is timed.
            question = state.view(None)["question"]
            return seats if question and question["optional"] else []
        return seats

    def _has_company(self) -> bool:
        """It waits for everyone before the first move, and stands still in an empty room."""
        table = self._table
        here = [table.presence.is_here(seat) for seat in table.people_playing]
        return any(here) if self._moves_told else all(here)

    async def _run_out(self, seats: list[int]) -> None:
        table, at, moved = self._table, self._table.at, []
        is_discreet = table.state.is_secret or table.state.manner == "race"
        for seat in seats:
            for _ in range(_MOST_MOVES):
                state = table.state
                if table.at != at or not table.is_asked(seat):
                    break
                can_pass = PASS in state.legal_ids(seat)
                move = state.legal(seat)[0] if can_pass else await self._choose(state, seat)
                try:
                    await table.play(seat, str(move), at, by_bot=True, only_in=state)
                except Refusal:
                    if table.state is state:
                        break
                else:
                    moved.append(table.seating.names[seat])
        if moved:
            names = "" if is_discreet else f" for {series([*dict.fromkeys(moved)])}"
            table.screens.note(f"time ran out{names}")
