"""A display that takes the whole terminal, and leaves nothing in its scrollback.

It draws and reads keys in a thread of its own, so a line can be typed while a bot thinks.
"""

import _thread
import os
import queue
import signal
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from time import monotonic
from typing import Any, Self

from prompt_toolkit import ANSI, Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, Window
from prompt_toolkit.layout import Layout as Windows
from prompt_toolkit.layout.processors import AfterInput, BeforeInput
from prompt_toolkit.output import ColorDepth
from rich.console import Console
from rich.text import Text

from rulekit.engine.game import Game
from rulekit.engine.moves import Move
from rulekit.terminal.draw.blocks import text
from rulekit.terminal.draw.look import Look
from rulekit.terminal.layout import Layout
from rulekit.terminal.pages import COMMANDS
from rulekit.terminal.scene import Entry, Scene
from rulekit.terminal.typed_moves import MoveReader

_POLL_SECONDS = 0.05
_MOST_NARROWED = 2000


class Screen:
    is_live = True

    def __init__(self, game: Game, look: Look, names: Sequence[str]) -> None:
        self._reader, self._layout = MoveReader(game, look.icons), Layout(look, names)
        self._scene: Scene | None = None
        self._begun_in: Scene | None = None
        self._entries: queue.SimpleQueue[Entry | None] = queue.SimpleQueue()
        self._scroll = self._most_scroll = 0
        self._line = Buffer(multiline=False, on_text_changed=self._note_beginning)
        self._painter = Console(force_terminal=True, color_system="truecolor", no_color=False)
        self._app = self._application()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._is_up = threading.Event()
        self._failure: Exception | None = None

    def __enter__(self) -> Self:
        # Being told to stop must still give the terminal back.
        self._on_term = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        self._thread.start()
        self._is_up.wait()
        return self

    def __exit__(self, *_: object) -> None:
        on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
        if loop := self._app.loop:
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(self._stop)
        self._thread.join(5)
        signal.signal(signal.SIGINT, on_interrupt)
        signal.signal(signal.SIGTERM, self._on_term)
        if self._failure:
            raise self._failure

    def show(self, scene: Scene) -> None:
        if self._scene and bool(scene.page) != bool(self._scene.page):
            self._scroll = sys.maxsize if scene.opens_at_end else 0
        self._scene = scene
        self._app.invalidate()

    def read(self) -> Entry:
        while not (entry := self.wait(60)):
            pass
        return entry

    def wait(self, seconds: float) -> Entry | None:
        end = monotonic() + seconds
        while True:
            try:
                # In short waits, since Ctrl-C from another thread doesn't end a long one.
                entry = self._entries.get(timeout=min(max(end - monotonic(), 0), _POLL_SECONDS))
            except queue.Empty:
                if not self._thread.is_alive():
                    raise EOFError from None
                if monotonic() >= end:
                    return None
            else:
                if entry is None:
                    raise EOFError
                return entry

    def _run(self) -> None:
        try:
            self._app.run(self._is_up.set, set_exception_handler=False, handle_sigint=False)
        except (EOFError, OSError):
            pass  # The terminal has gone, which `wait` reports.
        except Exception as error:
            self._failure = error
        finally:
            self._is_up.set()

    def _stop(self) -> None:
        if self._app.is_running and not self._app.is_done:
            # Some terminals have no second screen to leave, or copy it to their scrollback.
            self._scene = None
            self._app.exit()

    def _application(self) -> "Application[None]":
        prompt = BeforeInput(self._prompt, style="bold")
        line = BufferControl(self._line, [prompt, AfterInput(self._preview, style="dim")])
        windows = [Window(FormattedTextControl(self._draw)), Window(line, height=1)]
        is_rich = os.environ.get("COLORTERM") in ("truecolor", "24bit")
        return Application(
            Windows(HSplit(windows), focused_element=line),
            key_bindings=self._bindings(),
            full_screen=True,
            erase_when_done=True,
            color_depth=ColorDepth.from_env() or (ColorDepth.TRUE_COLOR if is_rich else None),
        )

    def _prompt(self) -> str:
        scene = self._scene
        return "" if not scene or scene.takes_keys else text(f"{scene.prompt}> ").plain

    def _fitting(self, scene: Scene) -> list[Move]:
        typed = self._line.text.strip()
        if not 0 < len(scene.moves) <= _MOST_NARROWED or typed in COMMANDS:
            return []
        return [move for move in self._reader.fitting(scene.moves, typed) if move in scene.moves]

    def _preview(self) -> str:
        moves = self._fitting(self._scene) if self._scene else []
        is_news = len(moves) == 1 and str(moves[0]) != self._line.text.strip()
        return text(f"   → {moves[0]}").plain if is_news else ""

    def _draw(self) -> ANSI:
        scene, size = self._scene, self._app.output.get_size()
        if scene is None:
            return ANSI("")
        only = () if self._line.text.strip().isdecimal() else set(self._fitting(scene))
        fitted = self._layout.fit(scene, size.columns, max(size.rows - 1, 1), self._scroll, only)
        self._most_scroll = fitted.most_scroll
        with self._painter.capture() as painted:
            self._painter.print(Text("\n").join(fitted.lines), end="", soft_wrap=True)
        return ANSI(painted.get())

    def _note_beginning(self, line: Buffer) -> None:
        self._begun_in = (self._begun_in or self._scene) if line.text else None

    def _enter(self) -> None:
        if (
            self._scene
            and self._scene.page
            and not self._line.text
            and self._scroll < self._most_scroll
        ):
            self._scroll_by(self._page())
            return
        self._entries.put(Entry(self._line.text, self._begun_in or self._scene))
        self._clear()

    def _clear(self) -> None:
        self._line.reset()
        self._begun_in = None

    def _page(self) -> int:
        return max(self._app.output.get_size().rows - 5, 1)

    def _scroll_by(self, lines: int) -> None:
        self._scroll = max(min(min(self._scroll, self._most_scroll) + lines, self._most_scroll), 0)

    def _interrupt(self) -> None:
        self._clear()
        _thread.interrupt_main()

    def _paste(self, event: KeyPressEvent) -> None:
        self._line.insert_text(text(event.data.strip()).plain)

    def _bindings(self) -> KeyBindings:
        keys = KeyBindings()
        takes_keys = Condition(lambda: bool(self._scene and self._scene.takes_keys))

        def bind(key: str, act: Any, *arguments: object, when: Any = True) -> None:
            keys.add(key, filter=when)(lambda _: act(*arguments))

        bind("enter", self._enter, when=~takes_keys)
        bind("c-c", self._interrupt)
        bind("c-d", self._entries.put, None, when=Condition(lambda: not self._line.text))
        bind("up", self._scroll_by, -1)
        bind("down", self._scroll_by, 1)
        bind("pageup", lambda: self._scroll_by(-self._page()))
        bind("pagedown", lambda: self._scroll_by(self._page()))
        for name in ("enter", "left", "right", "home", "end"):
            bind(name, self._entries.put, Entry(name), when=takes_keys)
        keys.add("<any>", filter=takes_keys)(lambda event: self._entries.put(Entry(event.data)))
        keys.add("<bracketed-paste>")(self._paste)
        return keys
