"""Plays a bot's seat at a person's pace, thinking away from the event loop."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from random import Random

from rulekit.engine.moves import Move
from rulekit.engine.state import State
from rulekit.errors import RulekitError
from rulekit.web.limits import Refusal
from rulekit.web.seats import is_quick
from rulekit.web.table import Table

log = logging.getLogger("rulekit.web")

_TURN_SECONDS = (0.7, 1.2)
_RACE_SECONDS = (1.2, 2.4)
_RETRY_SECONDS = 1.0


class SeatedBot:
    """`searchers` limits how many bots of the whole server search at once."""

    def __init__(self, table: Table, seat: int, searchers: asyncio.Semaphore) -> None:
        self._table, self._seat, self._searchers = table, seat, searchers
        self._who, self._luck = table.seating.seats[seat], Random()
        self._has_failed = False

    async def run(self) -> None:
        table = self._table
        while True:
            while not self._is_due():
                await table.changed.wait()
            at, state, ready = table.at, table.state, self._ready_time()
            move = await self._choose(state)
            if await self._stays_open(at, ready):
                await self._play(move, state, at)

    def _is_due(self) -> bool:
        table = self._table
        # People who are still finding their link would lose every race.
        is_unfair = table.state.manner == "race" and table.absent
        return table.is_asked(self._seat) and not is_unfair

    def _ready_time(self) -> float:
        table = self._table
        span = _RACE_SECONDS if table.state.manner == "race" else _TURN_SECONDS
        delay = self._luck.uniform(*span) / self._who.pace / table.house.speed
        start = max(time.monotonic(), table.settled_from)
        return max(start + delay, table.free_from.get(self._seat, 0))

    async def _stays_open(self, at: int, until: float) -> bool:
        table = self._table
        while table.at == at and (left := until - time.monotonic()) > 0:
            with suppress(TimeoutError):
                async with asyncio.timeout(left):
                    await table.changed.wait()
        return table.at == at and table.is_asked(self._seat)

    async def _choose(self, state: State) -> Move:
        table, seat = self._table, self._seat
        if not self._has_failed:
            try:
                if is_quick(table.game, self._who):
                    return await asyncio.to_thread(table.lineup.choose, state, seat)
                async with self._searchers, asyncio.timeout(table.house.limits.thinking_seconds):
                    return await _on_own_thread(lambda: table.lineup.choose(state, seat))
            except (RulekitError, TimeoutError) as error:
                cause = str(error) or "it took too long"
                log.error("the bot `%s` plays at random from now on: %s", self._who, cause)
                self._has_failed = True
        return self._luck.choice(state.legal(seat))

    async def _play(self, move: Move, state: State, at: int) -> None:
        table = self._table
        try:
            await table.play(self._seat, str(move), at)
        except Refusal as refusal:
            if table.state is not state:
                return
            if refusal.status == 422:
                # The rules go wrong on this move, and another may get the game past it.
                self._has_failed = True
                table.screens.send_to_all({"type": "fault", "reason": refusal.reason})
            await asyncio.sleep(_RETRY_SECONDS)


async def _on_own_thread(choose: Callable[[], Move]) -> Move:
    """Not in a pool: a plugin's bot that never returns must not use up a worker or block exit."""
    chosen: Future[Move] = Future()

    def think() -> None:
        if chosen.set_running_or_notify_cancel():
            try:
                chosen.set_result(choose())
            except Exception as error:
                chosen.set_exception(error)

    threading.Thread(target=think, name="bot", daemon=True).start()
    return await asyncio.wrap_future(chosen)
