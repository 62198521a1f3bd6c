"""Draws a whole view: the dice and vars, the shared zones, and the players side by side."""

from collections.abc import Sequence

from rich.text import Text

from rulekit.cli.terminal.drawing.blocks import (
    GAP,
    Block,
    beside,
    clipped,
    filled,
    flowed,
    joined,
    right,
    spaced,
    text,
    width_of,
)
from rulekit.cli.terminal.drawing.look import Data, Look
from rulekit.cli.terminal.drawing.zones import Marks, ZoneDrawer

_NARROWEST_PANEL = 17


def draw_table(
    look: Look, view: Data, width: int, names: Sequence[str] = (), marks: Marks | None = None
) -> Block:
    """`names` says who sits in each seat."""
    lines = _Table(look, view, names, marks or Marks()).draw(width)
    return [clipped(line, width) for line in lines]


class _Table:
    def __init__(self, look: Look, view: Data, names: Sequence[str], marks: Marks) -> None:
        self._look, self._view, self._names = look, view, names
        self._zones = ZoneDrawer(look, view, marks)

    def draw(self, width: int) -> Block:
        look, view = self._look, self._view
        dice = [
            text(look.label(name), "dim") + " [" + look.value(face) + "]"
            for name, face in view["dice"].items()
            if face is not None
        ]
        shared = [zone for zone in view["zones"] if zone["owner"] is None]
        boards = [self._zones.draw(zone, width) for zone in shared if zone["shape"] != "pile"]
        piles = [self._zones.draw(zone, width) for zone in shared if zone["shape"] == "pile"]
        status = filled([*dice, *self._settings(view)], width, " " * GAP)
        common = [
            *status,
            *flowed(boards, width),
            *flowed(piles, width),
            *self._tables(view, width),
        ]
        return spaced([common, self._players(width)])

    def _settings(self, holder: Data) -> list[Text]:
        return [
            self._look.setting(name, value)
            for name, value in holder["vars"].items()
            if value is not None and value is not False
        ]

    def _tables(self, holder: Data, width: int) -> Block:
        look, lines = self._look, []
        for name, table in holder["tables"].items():
            entries = [
                look.symbol(key)
                if value is True
                else look.symbol(key) + " " + right(look.value(value), 1)
                for key, value in table.items()
                if value is not False
            ]
            if entries:
                lines += filled([text(look.label(name), "dim"), *entries], width, "  ", 2)
        return lines

    def _heading(self, player: Data) -> Text:
        seat, view = player["seat"], self._view
        sign = "★" if seat in view["winners"] else "▸" if seat in view["to_move"] else " "
        who = "out" if player["out"] else self._names[seat] if self._names else ""
        return text(sign, "bold") + joined([self._look.player(seat), text(who, "dim")])

    def _panel(self, player: Data, width: int) -> Block:
        zones = [zone for zone in self._view["zones"] if zone["owner"] == player["seat"]]
        body = filled(self._settings(player), width - 1, "  ")
        body += [line for zone in zones for line in self._zones.draw(zone, width - 1)]
        body += self._tables(player, width - 1)
        return [clipped(self._heading(player), width), *(Text(" ") + line for line in body)]

    def _players(self, width: int) -> Block:
        players = self._view["players"]
        rows = -(-len(players) // max((width + 2) // (_NARROWEST_PANEL + 2), 1))
        across = -(-len(players) // rows)
        return [
            line
            for first in range(0, len(players), across)
            for line in self._row(players[first : first + across], width)
        ]

    def _row(self, players: Sequence[Data], width: int) -> Block:
        """The narrow panels take what they need, and the others share the rest."""
        panels = [self._panel(player, width) for player in players]
        room = width - 2 * (len(players) - 1)
        for done, at in enumerate(sorted(range(len(panels)), key=lambda at: width_of(panels[at]))):
            share = room // (len(panels) - done)
            if width_of(panels[at]) > share:
                panels[at] = self._panel(players[at], share)
            room -= width_of(panels[at])
        return beside(panels, 2 + min(room // len(panels), 2))
