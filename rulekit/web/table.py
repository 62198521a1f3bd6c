"""One table in play: moves are taken one at a time, stored, and only then told."""

import asyncio
import logging
import secrets
import time
from collections.abc import Collection, Coroutine
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from rulekit.bots.lineup import Lineup
from rulekit.engine.game import Match
from rulekit.engine.state import State
from rulekit.errors import IllegalMove, RuleError, RulekitError
from rulekit.web import frames
from rulekit.web.arrangements import Arrangements, TakeBack
from rulekit.web.formats import ArrangementsFrame, Line, Position
from rulekit.web.limits import Allowance, Limits, Refusal
from rulekit.web.presence import Presence
from rulekit.web.reporter import Reporter, Turn
from rulekit.web.screens import Screen, Screens, encoded
from rulekit.web.seats import Seating
from rulekit.web.store import MoveRow, Store, StoreError
from rulekit.web.table_rules import started

log = logging.getLogger("rulekit.web")

T = TypeVar("T")

_LONGEST_HOLD = 3.0
_RUNNING: set[asyncio.Task[Any]] = set()

_Outcome = tuple[int | None, dict[int | None, str], float]
"""Of a move: who is up next, each seat's frame, and how long the screens dwell on it."""


@dataclass(frozen=True)
class House:
    """What all the tables of one server share."""

    store: Store
    limits: Limits
    speed: float = 1.0
    """Divides the pauses of bots and screens. An action's `seconds` is a rule, and stays."""


def rule_fault(error: Exception) -> Refusal:
    """The full message may name a hidden piece, so only the host's terminal gets it."""
    log.error("%s", error, exc_info=not isinstance(error, RulekitError))
    place = ""
    if isinstance(error, RuleError):
        span = error.diagnostic.span
        place = f" at line {span.line} of {Path(span.file.name).name}"
    return Refusal(422, f"the game's rules went wrong{place}; the server's terminal says how")


class Table:
    """Rules run on worker threads, so slow ones hold up this table alone."""

    state: State
    """The last position that is stored. The match runs ahead of it during a move."""
    match: Match
    reporter: Reporter
    """Like the match, and like `arrange` and `begin_anew`, it is for one who holds the lock."""
    _up: int | None

    def __init__(
        self,
        house: House,
        number: int,
        seating: Seating,
        match: Match,
        first_at: int = 0,
        arrangements: Arrangements | None = None,
    ) -> None:
        self.house, self.number, self.seating, self.game = house, number, seating, match.game
        self.lineup = Lineup(self.game, seating.seats, secrets.randbits(64))
        self.screens = Screens(house.limits)
        self.presence = Presence(self.screens, self.stir)
        self.arrangements = arrangements or Arrangements()
        self.seen: set[tuple[int, int]] = set()
        """The looks that have been shown, by seat and index."""
        self.used = time.monotonic()
        self.changed = asyncio.Event()
        """Set, and then replaced, at each change."""
        self.lock = asyncio.Lock()
        self._allowances: dict[int | None, Allowance] = {}
        self._seconds = {name: a["seconds"] for name, a in self.game.describe()["actions"].items()}
        self._held: set[int] = set()
        self._begin(match, first_at)

    @property
    def at(self) -> int:
        """Rises on through a rematch, so a move of the last game can't land in the next."""
        return self._first_at + self.state.at

    @property
    def is_busy(self) -> bool:
        return self.lock.locked() or bool(self.screens)

    @property
    def people_playing(self) -> list[int]:
        return [seat for seat in self.seating.people if seat not in self.arrangements.stand_ins]

    @property
    def take_back(self) -> TakeBack | None:
        return self.arrangements.open_take_back(self.state.decisions)

    def is_asked(self, seat: int) -> bool:
        return seat in self.state.to_move and self._up in (None, seat)

    def admit(self, seat: int | None) -> None:
        """Counts a request against the rate of its link."""
        limits, self.used = self.house.limits, time.monotonic()
        if seat not in self._allowances:
            self._allowances[seat] = Allowance(limits.requests_per_second, limits.request_burst)
        self._allowances[seat].spend()

    async def position(self, seat: int | None) -> Position:
        up = self._turn.up_for(seat)
        return await asyncio.to_thread(frames.position, self.state, seat, self._first_at, up)

    async def watch(self, seat: int | None, is_page: bool) -> Screen:
        async with self.lock:
            self.screens.require_room(seat)
            welcome = await asyncio.to_thread(self._welcome, seat)
            screen = self.screens.add(seat, welcome, is_page)
            if is_page:
                screen.send(encoded(self._arranged()))
            self.stir()
            return screen

    def leave(self, screen: Screen) -> None:
        self.screens.remove(screen)
        self.used = time.monotonic()
        self.stir()

    async def play(
        self,
        seat: int,
        move: str,
        at: int | None,
        *,
        by_bot: bool = False,
        only_in: State | None = None,
    ) -> int:
        """Returns the next `at`, once the move is stored."""
        asked_at = self.at if at is None else at
        self._require_open(asked_at)
        if seat in self.arrangements.stand_ins and not by_bot:
            raise Refusal(422, "a bot is playing for you; take your seat back first")
        await self._until_free(seat)
        return await to_its_end(self._play(seat, move, asked_at, only_in))

    async def rematch(self) -> None:
        await to_its_end(self._rematch())

    async def arrange(self, wanted: Arrangements, note: str = "") -> None:
        try:
            await self.house.store.arrange(self.number, wanted)
        except StoreError as error:
            raise not_stored(error) from None
        swapped = wanted.stand_ins ^ self.arrangements.stand_ins
        self.arrangements = wanted
        seats, turn = swapped & self.screens.seats, self._turn
        self.screens.send(
            await asyncio.to_thread(lambda: {s: self.reporter.update(s, turn) for s in seats})
        )
        self._announce(note)

    async def begin_anew(
        self, match: Match, first_at: int, arrangements: Arrangements, note: str = ""
    ) -> None:
        self.arrangements = arrangements
        self._begin(match, first_at)
        seats = self.screens.seats
        self.screens.send(await asyncio.to_thread(lambda: {s: self._welcome(s) for s in seats}))
        self._announce(note)

    async def open_story(self, since: int) -> list[Line]:
        async with self.lock:
            return await asyncio.to_thread(self.reporter.open_story, since)

    def _arranged(self) -> ArrangementsFrame:
        wish, waiting = self.take_back, self.arrangements.yet_to_agree(self.people_playing)
        return {
            "type": "arrangements",
            "stand_ins": sorted(self.arrangements.stand_ins),
            "take_back": {"seat": wish.seat, "waiting": waiting} if wish else None,
        }

    def _announce(self, note: str = "") -> None:
        self.screens.send_to_pages(self._arranged())
        if note:
            self.screens.note(note)
        self.stir()

    @property
    def _turn(self) -> Turn:
        return Turn(self._up, self.arrangements.stand_ins)

    async def _until_free(self, seat: int) -> None:
        """A move that comes a little early waits for its seat, and has not arrived until then."""
        left = self.free_from.get(seat, 0) - time.monotonic()
        if left <= 0:
            return
        if left > _LONGEST_HOLD or seat in self._held:
            raise _still_busy(left)
        self._held.add(seat)
        try:
            while (left := self.free_from.get(seat, 0) - time.monotonic()) > 0:
                await asyncio.sleep(left)
        finally:
            self._held.remove(seat)

    async def _play(self, seat: int, move: str, at: int, only_in: State | None) -> int:
        async with self.lock:
            self._require_open(at if only_in in (None, self.state) else -1)
            if (left := self.free_from.get(seat, 0) - time.monotonic()) > 0:
                raise _still_busy(left)
            if seat in self.state.to_move and self._up is not None and self._up != seat:
                raise Refusal(422, f"on one device, {self.seating.names[self._up]} goes next")
            match, watching = self.match, self.screens.seats

            def advance() -> tuple[MoveRow, _Outcome]:
                outcome = self._advance(seat, move, watching)
                return MoveRow(match.decisions, match.last_entry(), match.over), outcome

            try:
                up, told, pause = await self.house.store.add_move(self.number, advance)
            except StoreError as error:
                await asyncio.to_thread(self._undo_last)
                raise not_stored(error) from None
            now, had_wish = time.monotonic(), self.take_back
            self.state, self._up = match.state(), up
            self._faults.clear()
            self.settled_from = now + pause
            self.free_from[seat] = now + self._seconds.get(match.last_entry()["move"].split()[0], 0)
            self.screens.send(told)
            if had_wish:
                self._announce("play has gone on, so the move stands")
            self.stir()
            return self.at

    def _require_open(self, at: int) -> None:
        if at != self.at:
            raise Refusal(409, "too late: that question has closed")

    def _advance(self, seat: int, move: str, watching: Collection[int | None]) -> _Outcome:
        match = self.match
        attempt = seat, move
        if attempt in self._faults:
            raise Refusal(422, self._faults[attempt])
        hearers = {*watching}
        # Bots wait as long as a spectator would if a secret is asked, or if nobody watches.
        if None not in hearers and (self.state.is_secret or not hearers):
            hearers.add(None)
            self.reporter.catch_up([None])
        try:
            match.play(seat, move)
        except IllegalMove as refused:
            raise Refusal(422, refused.reason) from None
        except Exception as error:
            # A plugin that listens to events can fail after the move is made.
            if match.decisions != self.state.decisions:
                self._undo_last()
            # A rule that loops is costly, and would go wrong in the same way again.
            self._faults[attempt] = rule_fault(error).reason
            raise Refusal(422, self._faults[attempt]) from None
        try:
            up = self._next_up()
            news, turn = self.reporter.news(hearers), Turn(up, self.arrangements.stand_ins)
            # A frame that brings no news would itself tell of an answer that is a secret.
            counts = {each.observer(None).moves_told for each in (self.state, match)}
            is_untold = up is None and len(counts) == 1
            told = {
                each: self.reporter.update(each, turn, news[each])
                for each in watching
                if each == seat or not is_untold
            }
        except BaseException:
            self._undo_last()
            raise
        # A bot that waited for some seat's secret look would tell of it.
        waited_for = [news[None]] if self.state.is_secret else news.values()
        return up, told, max(sum(each.pauses) for each in waited_for)

    def _undo_last(self) -> None:
        self.match.undo(force=True)
        self.reporter.catch_up(self.reporter.heard)

    def _welcome(self, seat: int | None) -> str:
        introduction = frames.introduction(self.game, self.seating, self.house.speed)
        round_ = self.arrangements.round
        return self.reporter.welcome(seat, self._turn, introduction, round_, self.seen)

    def _next_up(self) -> int | None:
        is_drawn = self.seating.one_device and self.match.manner == "race"
        return self.lineup.next_on_one_screen(self.match) if is_drawn else None

    def _begin(self, match: Match, first_at: int) -> None:
        self.lineup.sit_down(match)
        self.match, self._first_at = match, first_at
        self.state = match.state()
        self._up = self._next_up()
        self.reporter = Reporter(match, first_at, self.house.speed, self.house.limits.story_events)
        self._faults: dict[tuple[int, str], str] = {}
        self.free_from: dict[int, float] = {}
        self.settled_from = 0.0
        """When screens will have finished showing the last move."""

    async def _rematch(self) -> None:
        async with self.lock:
            if not self.state.over:
                raise Refusal(409, "a game is being played at this table")
            settled = Arrangements(self.arrangements.round + 1, self.arrangements.stand_ins)
            try:
                match = await asyncio.to_thread(started, self.game, self.match)
                await self.house.store.start_again(
                    self.number, match.to_dict(), self.at + 1, settled
                )
            except StoreError as error:
                raise not_stored(error) from None
            except RulekitError as error:
                raise rule_fault(error) from None
            self.seen.clear()
            await self.begin_anew(match, self.at + 1, settled)

    def stir(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()


async def to_its_end(work: Coroutine[Any, Any, T]) -> T:
    """Cancelling the caller must not leave a move played but not stored."""
    task = asyncio.create_task(work)
    _RUNNING.add(task)
    task.add_done_callback(_RUNNING.discard)
    task.add_done_callback(lambda done: done.cancelled() or done.exception())
    return await asyncio.shield(task)


def _still_busy(seconds: float) -> Refusal:
    return Refusal(429, f"you are still busy with your last move, for {seconds:.1f} seconds")


def not_stored(error: StoreError) -> Refusal:
    log.error("%s", error)
    return Refusal(503, "that could not be stored, so it has not happened; try again")
