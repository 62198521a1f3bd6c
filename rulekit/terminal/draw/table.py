"""Draws a whole view: the dice and vars, the shared zones, and the players side by side."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from rulekit.engine.observation.formats import (
    Player,
    Vars,
    View,
    Zone,
)
from rulekit.language.model.box import seat_letter
from rulekit.look.scores import scores, why_it_ended
from rulekit.terminal.draw.blocks import (
    GAP,
    Block,
    beside,
    clipped,
    filled,
    flowed,
    joined,
    left,
    spaced,
    text,
    width_of,
    wrapped,
)
from rulekit.terminal.draw.board import draw_board
from rulekit.terminal.draw.cards import draw_texts
from rulekit.terminal.draw.cells import Cells
from rulekit.terminal.draw.layouts import draw_layout, has_drawing
from rulekit.terminal.draw.look import Look
from rulekit.terminal.draw.marks import Marks
from rulekit.terminal.draw.score_sheets import draw_entries, draw_sheet
from rulekit.terminal.draw.tiles import draw_turnings
from rulekit.terminal.draw.zones import draw_zone

_NARROWEST_PANEL = 17


def draw_table(
    look: Look,
    view: View,
    width: int,
    names: Sequence[str] = (),
    marks: Marks | None = None,
    height: int = 100,
) -> Block:
    """`names` says who sits in each seat. A tall board is fitted to `height`, if it can be."""
    lines = _Table(look.during(view), view, names, marks or Marks(), width).draw(width, height)
    return [clipped(line, width) for line in lines]


class _Table:
    def __init__(
        self, look: Look, view: View, names: Sequence[str], marks: Marks, width: int
    ) -> None:
        self._look, self._view, self._names = look, view, names
        self._cells = cells = Cells(look, view, marks)
        zones = [
            zone
            for zone in view["zones"]
            if not cells.whole_name(zone)
            and any(map(cells.is_needed, (zone, *cells.parts_of(zone))))
        ]
        self._board, placed = draw_board(cells, zones, width)
        self._zones = [zone for zone in zones if zone["id"] not in placed]
        shared = (zone for zone in self._zones if zone["owner"] is None)
        self._drawn = next((zone for zone in shared if has_drawing(cells, zone)), None)
        """The board that may have the rest beside it."""

    def draw(self, width: int, height: int) -> Block:
        tries = []
        for lines in self._arrangements(width):
            tries.append((sum(map(bool, lines)), lines))
            if tries[-1][0] <= height:
                break
        return min(tries, key=lambda each: each[0])[1]

    def _arrangements(self, width: int) -> Iterator[Block]:
        """All in a column; and then with more and more of it beside a board."""
        texts = draw_texts(self._look, self._view, width)
        yield spaced(
            [*self._middle(self._zones, width), self._players(width) + texts, self._result(width)]
        )
        if (board := self._drawn) is None:
            return
        others = [zone for zone in self._zones if zone is not board]
        for is_squat in (False, True):
            drawing = draw_layout(self._cells, board, width, is_squat=is_squat)
            lines = drawing.lines
            rest = width - width_of(lines) - GAP
            room = rest if rest >= _NARROWEST_PANEL else width
            notes = drawing.notes(room)
            side = [line for block in (*self._middle(others, room), notes) for line in block]
            top = beside([lines, side]) if room == rest else lines + side
            yield spaced([top, self._players(width) + texts, self._result(width)])
            if room == rest:
                players = [line for line in self._players(room) if line]
                yield spaced([beside([lines, side + players]) + texts, self._result(width)])

    def _middle(self, zones: Sequence[Zone], width: int) -> tuple[Block, Block]:
        look, view = self._look, self._view
        dice = [
            text(look.label(name), "dim") + " [" + look.value(face) + "]"
            for name, face in view["dice"].items()
            if look.is_shown(name, face)
        ]
        status = filled([*dice, *self._settings(view)], width, " " * GAP)
        shared = [zone for zone in zones if zone["owner"] is None]
        boards = [self._board] + [self._zone(z, width) for z in shared if z["shape"] != "pile"]
        piles = [self._zone(zone, width) for zone in shared if zone["shape"] == "pile"]
        sheets = [
            draw_sheet(look, name, view["players"], width)
            for name in dict.fromkeys(name for each in view["players"] for name in each["tables"])
            if look.vars[name]["style"] != "hidden"
        ]
        common = flowed([status, *piles], width) + flowed(boards, width)
        common += draw_entries(look, view["tables"], width)
        return common + draw_turnings(look, view, width), flowed(sheets, width)

    def _result(self, width: int) -> Block:
        look, view = self._look, self._view
        if not view["over"]:
            return []
        why, score = why_it_ended(look.resolved, view), look.resolved["score"]
        lines = wrapped(text(why, "bold"), width) if why else []
        if score:
            figures = [
                joined([Text() if score["is_shared"] else look.player(seat), look.value(figure)])
                for seat, figure in enumerate(scores(look.resolved, view))
            ]
            lines += filled([text(score["label"], "dim"), *figures], width, "  ")
        return lines

    def _zone(self, zone: Zone, width: int) -> Block:
        return draw_zone(self._cells, zone, width, self._view["seat"])

    def _settings(self, holder: Vars) -> list[Text]:
        return self._look.settings(holder["vars"], self._cells.pawn_vars)

    def _heading(self, player: Player) -> Text:
        look, seat, view = self._look, player["seat"], self._view
        sign = "✓" if seat in view["winners"] else "▸" if seat in view["to_move"] else " "
        who = "out" if player["out"] else self._names[seat] if self._names else ""
        token = look.token(seat)
        token = Text() if token.plain == seat_letter(seat) else token
        return text(sign, "bold") + joined([look.player(seat), token, text(who, "dim")])

    def _panel(self, player: Player, width: int) -> Block:
        zones = [zone for zone in self._zones if zone["owner"] == player["seat"]]
        body = filled(self._settings(player), width - 1, "  ")
        body += [line for zone in zones for line in self._zone(zone, width - 1)]
        if self._drawn and all(zone["shape"] == "pile" for zone in zones):
            body = filled(body, width - 1, "  ")
        return [clipped(self._heading(player), width), *(Text(" ") + line for line in body)]

    def _players(self, width: int) -> Block:
        players = self._view["players"]
        rows = -(-len(players) // max((width + 2) // (_NARROWEST_PANEL + 2), 1))
        across = -(-len(players) // rows)
        if rows == 1:
            return self._row(players, width)
        panels = [self._panel(player, (width + 2) // across - 2) for player in players]
        each = max(map(width_of, panels))
        even = [[left(line, each) for line in panel] for panel in panels]
        return spaced(beside(even[at : at + across], 2) for at in range(0, len(even), across))

    def _row(self, players: Sequence[Player], width: int) -> Block:
        """The narrow panels take what they need, and the others share the rest."""
        panels = [self._panel(player, width) for player in players]
        room = width - 2 * (len(players) - 1)
        for done, at in enumerate(sorted(range(len(panels)), key=lambda at: width_of(panels[at]))):
            share = room // (len(panels) - done)
            if width_of(panels[at]) > share:
                panels[at] = self._panel(players[at], share)
            room -= width_of(panels[at])
        return beside(panels, 2 + min(room // len(panels), 2))
