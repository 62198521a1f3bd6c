"""Fits a scene to a screen: the table, the story beside or under it, and the moves."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rich.text import Text

from rulekit.engine.moves import Move
from rulekit.terminal.draw.blocks import (
    Block,
    beside,
    clipped,
    left,
    text,
    width_of,
    wrapped,
)
from rulekit.terminal.draw.look import Look
from rulekit.terminal.draw.menu import draw_menu, draw_page
from rulekit.terminal.draw.story import draw_story
from rulekit.terminal.draw.table import draw_table
from rulekit.terminal.scene import Scene

_WIDEST_TABLE = 100
_NARROWEST_STORY = 36
_SHORTEST_STORY = 2
_ROOMY = 14
_USUAL_FOOT = 7


@dataclass(frozen=True)
class Fitted:
    lines: Block
    most_scroll: int


class Layout:
    def __init__(self, look: Look, names: Sequence[str]) -> None:
        self._look, self._names = look, names
        # Every key redraws the screen, and the table is most of the work.
        self._table = lru_cache(maxsize=4)(self._draw_table)

    def fit(
        self, scene: Scene, width: int, height: int, scroll: int = 0, only: Container[Move] = ()
    ) -> Fitted:
        """Exactly `height` lines. What doesn't fit is reached by scrolling."""
        foot = self._foot(scene, width, height, only)
        room = max(height - len(foot) - 1, 1)
        if scene.page:
            body, most_scroll = _window(draw_page(scene.page, width), room, scroll)
        else:
            body, most_scroll = self._body(scene, width, height, room, scroll)
        lines = [self._head(scene, width), *body, *[Text()] * (room - len(body)), *foot]
        return Fitted([clipped(line, width) for line in lines[-height:]], most_scroll)

    def _draw_table(self, scene: Scene, width: int, height: int) -> Block:
        room = height - _USUAL_FOOT - _SHORTEST_STORY
        return draw_table(self._look, scene.view, width, self._names, scene.marks, room)

    def _head(self, scene: Scene, width: int) -> Text:
        game, turns = self._look.described, scene.view["turns"]
        title = text(" + ".join([game["title"], *game["variants"]]), "bold")
        return _rule(title + text(f"  turn {turns}" if turns else "", "dim"), width)

    def _foot(self, scene: Scene, width: int, height: int, only: Container[Move]) -> Block:
        said = [line for line in (scene.notice, scene.glance, scene.status) if line]
        lines = [_rule(text(scene.keys, "dim"), width)]
        for line in said:
            lines += [part for row in line.split("\n") for part in wrapped(row, width)]
        spare = height - len(self._table(scene, min(width, _WIDEST_TABLE), height)) - _USUAL_FOOT
        rows = min(max(spare, 3), 8)
        menu = draw_menu(self._look, scene.moves, width, rows)
        if only:
            # The screen stays still while the list narrows.
            fewer = draw_menu(self._look, scene.moves, width, len(menu), only)
            menu = fewer + [Text()] * (len(menu) - len(fewer))
        return lines + menu

    def _body(
        self, scene: Scene, width: int, height: int, room: int, scroll: int
    ) -> tuple[Block, int]:
        table = self._table(scene, min(width, _WIDEST_TABLE), height)
        # This goes by the screen and not by the room, so that a message doesn't move the table.
        if height - len(table) < _ROOMY:
            for narrow in (
                table,
                self._table(scene, max(width - _NARROWEST_STORY - 3, 20), height),
            ):
                spare = width - width_of(narrow) - 3
                is_whole = narrow is table or (
                    _ink(narrow) >= _ink(table) and _cuts(narrow) <= _cuts(table)
                )
                if (
                    spare >= _NARROWEST_STORY
                    and is_whole
                    and len(narrow) <= max(height - _USUAL_FOOT, len(table))
                ):
                    shown, most_scroll = _window(narrow, room, scroll)
                    shown = [left(line, width_of(narrow)) for line in shown]
                    edge = [text("│", "dim")] * room
                    return beside([shown, edge, self._story(scene, spare, room)], 1), most_scroll
        if len(table) + _SHORTEST_STORY >= room:
            table = [line for line in table if line]
        shown, most_scroll = _window(table, max(room - _SHORTEST_STORY, 1), scroll)
        shown += [Text()] * (room - len(shown) > 4)
        return shown + self._story(scene, width, room - len(shown)), most_scroll

    def _story(self, scene: Scene, width: int, height: int) -> Block:
        look, first = self._look.during(scene.view), max(len(scene.story) - 2 * height, 0)
        old = draw_story(look, scene.story, width, first, scene.news_from)
        for line in old:
            line.stylize("dim")
        news = draw_story(look, scene.story, width, max(first, scene.news_from))
        return (old + news)[-height:] if height > 0 else []


def _ink(block: Block) -> int:
    """Less of it means that something was cut off."""
    return sum(len(line.plain.replace(" ", "").replace("…", "")) for line in block)


def _cuts(block: Block) -> int:
    return sum(line.plain.count("…") for line in block)


def _rule(label: Text, width: int) -> Text:
    line = text("── ", "dim") + label + " " if label else Text()
    return line + text("─" * (width - line.cell_len), "dim")


def _window(lines: Block, height: int, scroll: int) -> tuple[Block, int]:
    if len(lines) <= height:
        return list(lines), 0
    shown = max(height - 1, 1)
    most = len(lines) - shown
    first = min(scroll, most)
    more = f"↑↓ scroll: lines {first + 1} to {first + shown} of {len(lines)}"
    return [*lines[first : first + shown], text(more, "reverse")][:height], most
