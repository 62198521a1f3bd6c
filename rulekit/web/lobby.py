"""All the tables of one server: opens them, finds them by token, and puts idle ones away."""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TypeVar

from rulekit.diagnostics import printable
from rulekit.engine.game import Match
from rulekit.errors import RulekitError
from rulekit.web import owed_looks
from rulekit.web.crew import Crew
from rulekit.web.limits import Refusal
from rulekit.web.requests import Setup
from rulekit.web.rows import DamagedRow
from rulekit.web.seats import Seating, seating_for
from rulekit.web.shelf import Shelf
from rulekit.web.store import FILE_NAME, StoreError, digest
from rulekit.web.table import House, Table, rule_fault
from rulekit.web.table_rules import started
from rulekit.web.take_backs import TakeBacks

log = logging.getLogger("rulekit.web")

T = TypeVar("T")

_TOKEN_BYTES = 18
_SEARCHERS = 2


@dataclass(frozen=True)
class Link:
    """What a token gives: one seat of one table, or with None a spectator's place."""

    table: Table
    seat: int | None
    crew: Crew
    take_backs: TakeBacks

    def own_seat(self) -> int:
        if self.seat is None:
            raise Refusal(403, "this link is for watching only")
        return self.seat


@dataclass(frozen=True)
class _Loaded:
    table: Table
    crew: Crew
    take_backs: TakeBacks
    digests: set[str] = field(default_factory=set)


class Hall:
    def __init__(self, house: House, shelf: Shelf) -> None:
        self.house, self.shelf = house, shelf
        self._loaded: dict[int, _Loaded] = {}
        self._links: dict[str, Link] = {}
        self._loading = asyncio.Lock()
        self._searchers = asyncio.Semaphore(_SEARCHERS)
        self._loader = ThreadPoolExecutor(1, "loader")

    async def slowly(self, work: Callable[[], T]) -> T:
        """Loading has a thread of its own, so it never takes those that play moves."""
        return await asyncio.get_running_loop().run_in_executor(self._loader, work)

    async def open(self, setup: Setup) -> tuple[Table, dict[int | None, str]]:
        """A new table, with a token for each person and one for spectators."""
        limits = self.house.limits
        seating, match = await self.slowly(lambda: self._deal(setup))
        tokens = {seat: secrets.token_urlsafe(_TOKEN_BYTES) for seat in (*seating.people, None)}
        try:
            added = await self.house.store.add_table(
                seating, match.to_dict(), tokens, limits.tables
            )
        except StoreError as error:
            log.error("%s", error)
            raise Refusal(503, "the table could not be stored; try again") from None
        if added is None:
            raise Refusal(503, f"this server is full: it has {limits.tables} unfinished tables")
        number, dropped = added
        if dropped in self._loaded:
            self._put_away(dropped)
        return self._seat_bots(Table(self.house, number, seating, match)).table, tokens

    async def admit(self, token: str) -> Link:
        """Counts one request against the token's rate."""
        link = self._links.get(digest(token)) or await self._find(token)
        link.table.admit(link.seat)
        return link

    async def tidy(self) -> None:
        """Runs until cancelled."""
        limits = self.house.limits
        while True:
            for number, loaded in list(self._loaded.items()):
                is_idle = time.monotonic() - loaded.table.used > limits.idle_seconds
                if is_idle and not loaded.table.is_busy:
                    self._put_away(number)
            try:
                await self.house.store.forget_unused(limits.kept_days * 86_400, set(self._loaded))
            except StoreError as error:
                log.error("%s", error)
            await asyncio.sleep(limits.idle_seconds / 4)

    def close(self) -> None:
        for number in list(self._loaded):
            self._put_away(number)
        self._loader.shutdown(cancel_futures=True)

    def _deal(self, setup: Setup) -> tuple[Seating, Match]:
        game = self.shelf.game(setup)
        seating = seating_for(game, setup, self.house.limits)
        try:
            return seating, started(game)
        except RulekitError as error:
            raise rule_fault(error) from None

    async def _find(self, token: str) -> Link:
        which = "a table"
        try:
            found = await self.house.store.link(token)
            if found is None:
                raise Refusal(404, "no table has this link; it may be mistyped, or too old")
            number, seat = found
            which = printable(f"table {number!r:.40} of {FILE_NAME}")
            loaded = self._loaded.get(number) or await self._load(number)
            if seat not in (None, *loaded.table.seating.people):
                raise DamagedRow("one of its rows in `links`")
        except RulekitError as error:
            log.error("%s can't be opened: %s", which, error)
            raise Refusal(
                503, "this table can't be opened; the server's terminal says why"
            ) from None
        loaded.digests.add(digest(token))
        link = Link(loaded.table, seat, loaded.crew, loaded.take_backs)
        return self._links.setdefault(digest(token), link)

    async def _load(self, number: int) -> _Loaded:
        async with self._loading:
            if number in self._loaded:
                return self._loaded[number]
            stored = await self.house.store.table(number)
            match = await self.slowly(lambda: self.shelf.resume(stored.save()))
            table = Table(
                self.house, number, stored.seating, match, stored.first_at, stored.arrangements
            )
            table.seen |= stored.seen
            if stored.arrangements is None:
                await owed_looks.write_off(table)
            return self._seat_bots(table)

    def _seat_bots(self, table: Table) -> _Loaded:
        crew = Crew(table, self._searchers)
        loaded = _Loaded(table, crew, TakeBacks(table, crew))
        self._loaded[table.number] = loaded
        return loaded

    def _put_away(self, number: int) -> None:
        loaded = self._loaded.pop(number)
        loaded.table.screens.drop_all()
        loaded.crew.dismiss()
        for known in loaded.digests:
            del self._links[known]
