"""The screens that watch one table. Sending never waits for any of them."""

import asyncio
import json
from collections.abc import Mapping
from contextlib import suppress

from rulekit.web.formats import Frame
from rulekit.web.limits import Limits, Refusal

try:
    import orjson

    _HAS_ORJSON = True
except ImportError:
    _HAS_ORJSON = False


def encoded(frame: Frame) -> str:
    if _HAS_ORJSON:
        # It refuses some things that JSON can hold, such as a very large number.
        with suppress(TypeError):
            return orjson.dumps(frame).decode()
    return json.dumps(frame, separators=(",", ":"))


class Screen:
    def __init__(self, seat: int | None, most_unsent: int, is_page: bool) -> None:
        self.seat, self.is_page = seat, is_page
        self.called = self.answered = 0
        """The last roll call that it was sent, and that it answered."""
        self.is_silent = False
        self.unsent: asyncio.Queue[str] = asyncio.Queue(most_unsent)
        self.dropped = asyncio.Event()

    def send(self, text: str) -> None:
        """A screen that has stopped reading is dropped. It catches up when it connects again."""
        if self.unsent.full():
            self.dropped.set()
        elif not self.dropped.is_set():
            self.unsent.put_nowait(text)


class Screens:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._all: list[Screen] = []

    def __bool__(self) -> bool:
        return bool(self._all)

    @property
    def seats(self) -> set[int | None]:
        return {screen.seat for screen in self._all}

    @property
    def pages(self) -> list[Screen]:
        """The bundled pages, which get frames that other clients don't."""
        return [screen for screen in self._all if screen.is_page]

    def of(self, seat: int | None) -> list[Screen]:
        return [screen for screen in self._all if screen.seat == seat]

    def require_room(self, seat: int | None) -> None:
        most = self._limits.screens_per_link
        if len(self.of(seat)) >= most:
            raise Refusal(429, f"this link is already open on {most} screens")

    def add(self, seat: int | None, first: str, is_page: bool = False) -> Screen:
        screen = Screen(seat, self._limits.unsent_frames, is_page)
        screen.send(first)
        self._all.append(screen)
        self.tell_who_is_here()
        return screen

    def remove(self, screen: Screen) -> None:
        self._all.remove(screen)
        self.tell_who_is_here()

    def send(self, by_seat: Mapping[int | None, str]) -> None:
        for screen in self._all:
            if screen.seat in by_seat:
                screen.send(by_seat[screen.seat])

    def send_to_all(self, frame: Frame) -> None:
        self.send(dict.fromkeys(self.seats, encoded(frame)))

    def send_to_pages(self, frame: Frame) -> None:
        text = encoded(frame)
        for screen in self.pages:
            screen.send(text)

    def note(self, text: str) -> None:
        self.send_to_pages({"type": "note", "text": text})

    def drop_all(self) -> None:
        for screen in self._all:
            screen.dropped.set()

    def tell_who_is_here(self) -> None:
        here = sorted({s.seat for s in self._all if s.seat is not None and not s.is_silent})
        self.send_to_all({"type": "here", "seats": here})
