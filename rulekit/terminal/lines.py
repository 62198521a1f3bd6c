"""A display that only adds lines, for pipes and for terminals that can't be redrawn."""

import io
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace

from rich.text import Text

from rulekit.terminal.draw.blocks import text, wrapped
from rulekit.terminal.draw.look import Look
from rulekit.terminal.draw.menu import draw_menu, draw_page
from rulekit.terminal.draw.story import draw_story
from rulekit.terminal.draw.table import draw_table
from rulekit.terminal.output import console
from rulekit.terminal.scene import Entry, Scene

_MENU_LINES = 12


class Lines:
    is_live = False

    def __init__(self, look: Look, names: Sequence[str]) -> None:
        self._look, self._names, self._console = look, names, console()
        self._width, self._is_watched = self._console.width, sys.stdout.isatty()
        self._told: dict[int | None, int] = {}
        self._drawn: object = None
        self._prompt = ""
        self._glance: list[Text] = []
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")

    def show(self, scene: Scene) -> None:
        for index, seen in () if self._is_watched else scene.looks.items():
            if index >= self._told.get(scene.view["seat"], 0):
                self._tell(replace(scene, story=scene.story[: index + 1]))
            self._print(wrapped(text("  ") + seen, self._width, 4))
        self._tell(scene)
        self._prompt = scene.prompt
        self._glance = wrapped(scene.glance, self._width - 1) if scene.glance else []
        if scene.page:
            self._print(draw_page(scene.page, self._width))
        is_new = bool(scene.moves) and self._drawn != (scene.view, scene.moves)
        if is_new:
            self._drawn = scene.view, scene.moves
            self._table(scene)
        self.say(scene.notice)
        if scene.prompt and (is_new or not scene.moves):
            self._print(wrapped(scene.status, self._width) if scene.status else [])
            self._print(draw_menu(self._look, scene.moves, self._width, _MENU_LINES))

    def read(self) -> Entry:
        self._console.print(text(f"{self._prompt}> "), end="", soft_wrap=True)
        try:
            line = sys.stdin.readline() if sys.stdin else ""
        except OSError:
            line = ""
        if not line or not (self._is_watched and sys.stdin.isatty()):
            self._console.print(text(line.strip()), soft_wrap=True)
        if not line:
            raise EOFError
        return Entry(line.strip())

    def wait(self, seconds: float) -> None:
        """A terminal that can do nothing else can still write over a look."""
        for part in (self._glance or [Text()]) if self._is_watched else ():
            self._console.print(part, end="")
            try:
                time.sleep(seconds)
            finally:
                print(f"\r{' ' * part.cell_len}\r" if part else "", end="", flush=True)

    def heading(self) -> None:
        game = self._look.described
        self.say(text(" + ".join([game["title"], *game["variants"]]), "bold"))

    def close(self, scene: Scene, most: int | None = None) -> None:
        """The rest of the story, or its last events, and the table as it was left."""
        if most:
            self._told[scene.view["seat"]] = max(len(scene.story) - most, 0)
        self._tell(scene)
        self._table(scene)

    def say(self, line: Text | None) -> None:
        """Never broken, so that a command in it can be copied."""
        if line:
            self._console.print(line, soft_wrap=True)

    def _tell(self, scene: Scene) -> None:
        seat = scene.view["seat"]
        if not scene.is_interlude:
            look = self._look.during(scene.view)
            self._print(draw_story(look, scene.story, self._width, self._told.get(seat, 0)))
        if scene.prompt or not scene.is_interlude:
            self._told[seat] = len(scene.story)

    def _table(self, scene: Scene) -> None:
        table = draw_table(self._look, scene.view, self._width, self._names, scene.marks)
        self._print([Text(), *table, Text()])

    def _print(self, lines: Iterable[Text]) -> None:
        for line in lines:
            line = line.copy()
            line.rstrip()
            self._console.print(line, soft_wrap=True)
