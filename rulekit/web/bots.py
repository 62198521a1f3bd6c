"""Plays a bot's seat at a person's pace, thinking away from the event loop."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from random import Random

from rulekit.bots.lineup import Lineup, is_compiled, needs_weights
from rulekit.engine.moves import Move
from rulekit.engine.state import State
from rulekit.errors import RulekitError
from rulekit.web.coach import is_trained
from rulekit.web.limits import Refusal
from rulekit.web.seats import stand_in_for
from rulekit.web.table import Table

log = logging.getLogger("rulekit.web")

_TURN_SECONDS = (0.7, 1.2)
_RACE_SECONDS = (1.2, 2.4)
_RETRY_SECONDS = 1.0


class Thinker:
    """Chooses for some seats. `searchers` limits how many bots of the server search at once."""

    def __init__(self, table: Table, lineup: Lineup, searchers: asyncio.Semaphore) -> None:
        self._table, self.lineup, self._searchers = table, lineup, searchers
        self.failed: set[int] = set()

    async def choose(self, state: State, seat: int) -> Move:
        table, game, who = self._table, self._table.game, self.lineup.seats[seat]
        if seat not in self.failed:
            try:
                lineup = self.lineup
                if needs_weights(game, who) and not await asyncio.to_thread(is_trained, game):
                    lineup = self._understudies
                if is_compiled(game, lineup.seats[seat]):
                    return await asyncio.to_thread(lineup.choose, state, seat)
                async with self._searchers, asyncio.timeout(table.house.limits.thinking_seconds):
                    return await _on_own_thread(lambda: lineup.choose(state, seat))
            except (RulekitError, TimeoutError) as error:
                cause = str(error) or "it took too long"
                log.error("the bot `%s` plays at random from now on: %s", who, cause)
                self.failed.add(seat)
        return Random().choice(state.legal(seat))

    @cached_property
    def _understudies(self) -> Lineup:
        """They play, with the same slips, until `learned` has trained."""
        game = self._table.game
        usual = stand_in_for(game, self._table.house.speed)
        seats = [replace(usual, slips=seat.slips) for seat in self.lineup.seats]
        return Lineup(game, seats, Random().getrandbits(64))


class SeatedBot:
    def __init__(self, table: Table, seat: int, thinker: Thinker) -> None:
        self._table, self._seat, self._thinker = table, seat, thinker
        self._luck = Random()

    async def run(self) -> None:
        table = self._table
        while True:
            while not self._is_due():
                await table.changed.wait()
            at, state = table.at, table.state
            if self._rivals():
                # Its time starts when the people's screens show the race, however late that is.
                await self._stays_open(at, table.settled_from)
                if not await self._roll_call(at):
                    continue
            ready = self._ready_time()
            move = await self._thinker.choose(state, self._seat)
            # A person's move that is on its way arrives before the answer to this second call.
            if await self._stays_open(at, ready) and await self._roll_call(at):
                await self._play(move, state, at)

    def _is_due(self) -> bool:
        table, seat = self._table, self._seat
        is_ours = seat in table.lineup.bots or seat in table.arrangements.stand_ins
        if not (is_ours and table.is_asked(seat)) or table.take_back:
            return False
        return all(map(table.presence.is_here, self._rivals()))

    def _rivals(self) -> list[int]:
        """The people in this race. One who is out of it, or of the game, holds up nobody."""
        table = self._table
        racing = table.state.to_move if table.state.manner == "race" else ()
        return [seat for seat in table.people_playing if seat in racing]

    async def _roll_call(self, at: int) -> bool:
        """Whether all its rivals have answered, and none was missing on the way."""
        table = self._table
        if table.seating.one_device or not self._rivals():
            return True
        call = table.presence.call(self._rivals())
        try:
            async with asyncio.timeout(table.house.limits.silent_seconds):
                while table.at == at and self._is_due():
                    if all(table.presence.is_here(seat, call) for seat in self._rivals()):
                        return True
                    await table.changed.wait()
        except TimeoutError:
            table.presence.give_up_on(call)
        return False

    def _ready_time(self) -> float:
        table = self._table
        span = _RACE_SECONDS if table.state.manner == "race" else _TURN_SECONDS
        pace = self._thinker.lineup.seats[self._seat].pace
        delay = self._luck.uniform(*span) / pace / table.house.speed
        if table.state.observer(self._seat).is_picking:
            # How long it takes must not tell how many it picks.
            delay = 0
        start = max(time.monotonic(), table.settled_from)
        return max(start + delay, table.free_from.get(self._seat, 0))

    async def _stays_open(self, at: int, until: float) -> bool:
        table = self._table
        while table.at == at and self._is_due() and (left := until - time.monotonic()) > 0:
            with suppress(TimeoutError):
                async with asyncio.timeout(left):
                    await table.changed.wait()
        return table.at == at and self._is_due()

    async def _play(self, move: Move, state: State, at: int) -> None:
        table = self._table
        try:
            await table.play(self._seat, str(move), at, by_bot=True)
        except Refusal as refusal:
            if table.state is not state:
                return
            if refusal.status == 422:
                # The rules go wrong on this move, and another may get the game past it.
                self._thinker.failed.add(self._seat)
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
