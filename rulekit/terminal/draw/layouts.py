"""Draws a board by its layout, as one picture with its edges and corners.

Each slot, edge and corner is a few letters at its middle, and the picture is made just wide enough
that none of them touch. What finds no room in it is told in notes.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil

from rich.text import Text

from rulekit.engine.observation.formats import SeenPiece, Slot, Zone
from rulekit.language.model.boards import DIRECTIONS, bearing, centre
from rulekit.look.formats import Layout, Point
from rulekit.look.layouts import rulers_of
from rulekit.terminal.draw.blocks import Block, clipped, filled, joined, text, width_of, wrapped
from rulekit.terminal.draw.canvas import Canvas, Place, least_scale
from rulekit.terminal.draw.cells import Cells
from rulekit.terminal.draw.colours import terminal_colour
from rulekit.terminal.draw.tiles import key_to_sides, side_signs

_HEXAGON_ROW = 0.866
_WIDEST_WITH_WHOLE_NAMES = 52
_TILE_LETTERS = 4
_MOST_WITH_AIR = 64


@dataclass(frozen=True)
class Drawing:
    lines: Block
    notes: Callable[[int], Block]
    """For a width."""


def has_drawing(cells: Cells, zone: Zone) -> bool:
    """A plain grid is drawn as a table."""
    layout = cells.look.zones[zone["name"]]["layout"]
    return layout is not None and bool(
        zone["shape"] != "grid" or layout["grows"] or cells.parts_of(zone)
    )


def draw_layout(cells: Cells, zone: Zone, width: int, *, is_squat: bool = False) -> Drawing:
    """With `is_squat`, it leaves out the lines between its rows if it can do without them."""
    sketch = _Sketch(cells, zone, is_squat=is_squat, is_brief=False)
    lines = sketch.draw(width)
    if width_of(lines) > (width if sketch.has_tiles else min(width, _WIDEST_WITH_WHOLE_NAMES)):
        sketch = _Sketch(cells, zone, is_squat=is_squat, is_brief=True)
        lines = sketch.draw(width)
    return Drawing(lines, sketch.notes)


class _Sketch:
    def __init__(self, cells: Cells, zone: Zone, *, is_squat: bool, is_brief: bool) -> None:
        self._cells, self._look, self._zone = cells, cells.look, zone
        self._is_squat, self._is_brief = is_squat, is_brief
        self._layout, self._parts = self._layout_of(zone), cells.parts_of(zone)
        self._side = -1 if cells.seat in self._look.zones[zone["name"]]["turned_for"] else 1
        self._outlines = {s["name"]: self._layout["outlines"][s["name"]] for s in zone["slots"]}
        self._middles = {name: centre(outline) for name, outline in self._outlines.items()}
        self._is_map = self._layout["form"] == "point"
        self._tiles = {s["name"]: tile for s in zone["slots"] if (tile := self._tile_on(s))}
        if self._is_map or self._tiles or self._layout["grows"]:
            self._is_spaced = not is_squat
        else:
            self._is_spaced = bool(self._parts)
        self.has_tiles, self._rulers = bool(self._tiles), self._layout["rulers"]
        if self._layout["grows"]:
            self._rulers = rulers_of(self._middles, is_leaning=self._layout["form"] == "hexagon")
        elif self._parts and not self._is_map:
            self._rulers = []
        heights = sorted({round(y, 2) for _, y in self._middles.values()})
        self._top, self._bottom = heights[0], heights[-1]
        self._row = max(min((b - a for a, b in pairwise(heights)), default=1), 0.5)
        if self._layout["form"] == "hexagon":
            self._row = _HEXAGON_ROW
        elif self._is_map or self._parts:
            self._row = min(self._row, 1)
        self._told: dict[str, list[Text]] = {}
        self._example: Slot | None = None

    def draw(self, width: int) -> Block:
        items = dict(self._slots())
        for place, item in self._on_sides():
            had = items.get(place, Text())
            items[place] = had if had == item else joined([had, item], "")
        items = dict(self._around()) | items
        scale = self._scale(items)
        reach = max(x for x, _ in items) - min(x for x, _ in items) + 1
        if self._is_brief and scale * reach > width + 1:
            scale = max(int((width + 1) / reach), 1)
            items = {place: clipped(item, scale - 1) for place, item in items.items()}
        canvas = Canvas(scale)
        for place, item in items.items():
            canvas.put(place, item)
        self._draw_links(canvas)
        self._draw_lines(canvas)
        return canvas.lines()

    def notes(self, width: int) -> Block:
        lines = [line for told in self._told.values() for line in filled(told, width, hang=2)]
        if self._example:
            name = self._example["name"]
            slot, _, way = name.rpartition("_")
            way = next(each for each in DIRECTIONS if way == "".join(w[0] for w in each.split("_")))
            key = f"{name} is the {way.replace('_', '-')} of {slot}."
            lines += wrapped(text(key, "dim"), width)
        for kind in dict.fromkeys(tile["kind"] for tile in self._tiles.values()):
            lines += key_to_sides(self._look, kind, width, is_in_a_row=not self._is_spaced)
        sides = {side["side"]: side["owner"] for side in self._layout["rim"]}
        for seat in sorted({owner for owner in sides.values() if isinstance(owner, int)}):
            own = [way for way in DIRECTIONS if sides.get(way) == seat]
            lines.append(self._look.player(seat) + text(f" has the {' and '.join(own)}", "dim"))
        return lines

    def _tell(self, slot: Slot, item: Text) -> None:
        if item:
            style = "bold green" if self._cells.is_open(slot) else "dim"
            self._told.setdefault(item.plain, [item + " on"]).append(text(slot["name"], style))

    def _layout_of(self, zone: Zone) -> Layout:
        layout = self._look.zones[zone["name"]]["layout"]
        assert layout
        return layout

    def _tile_on(self, slot: Slot) -> SeenPiece | None:
        if (piece := slot["piece"]) is None or piece["hidden"] is True or self._is_map:
            return None
        return piece if self._look.resolved["pieces"][piece["kind"]]["facings"] else None

    def _place(self, point: Point) -> Place:
        line = round((point[1] - self._top) / self._row * (1 + self._is_spaced))
        return round(point[0] * self._side, 2), line * self._side

    def _scale(self, items: dict[Place, Text]) -> int:
        is_hexagon, gap = self._layout["form"] == "hexagon", 1
        if self._is_map:
            # Links need room to be seen, and their fields to be written on them.
            least, gap = (4 if self._rulers else 7), 3
        elif is_hexagon and self._is_spaced:
            least, gap = 10, int(not self._is_brief)
        else:
            least = 6 if self._is_spaced else 2 if len(self._middles) > _MOST_WITH_AIR else 4
        scale = max(ceil(least_scale(items, gap) - 0.1), least)
        return scale + scale % 2 * (is_hexagon or self._is_spaced)

    def _slots(self) -> Iterator[tuple[Place, Text]]:
        cells = self._cells
        for slot in self._zone["slots"]:
            item = joined([cells.contents(slot), cells.pawns(slot)])
            if tile := self._tiles.get(slot["name"]):
                item = self._tile(slot, tile, item)
            elif self._is_dotted and not self._is_brief and not cells.is_open(slot):
                pass
            elif not self._rulers:
                item = joined([cells.name(slot), item])
            elif self._layout["grows"] and cells.is_open(slot) and not item:
                item = cells.name(slot)
            elif not item:
                item = text("·", "green" if cells.is_open(slot) else "dim")
            yield self._place(self._middles[slot["name"]]), item

    def _tile(self, slot: Slot, tile: SeenPiece, contents: Text) -> Text:
        if self._is_spaced:
            return contents[:_TILE_LETTERS] if self._is_brief else contents
        sides = joined(side_signs(self._look, tile).values(), "")
        sides.stylize("underline" if self._cells.is_changed(slot) else "")
        return sides + self._cells.pawns(slot)

    def _on_sides(self) -> Iterator[tuple[Place, Text]]:
        """The sides of tiles, and the edges and corners of a lattice."""
        for name, tile in self._tiles.items() if self._is_spaced else ():
            signs, outline = side_signs(self._look, tile), self._outlines[name]
            x, y = self._middles[name]
            for across, down in map(centre, _sides(outline)):
                way = [*DIRECTIONS][bearing((0, 0), (round(across - x, 2), round(y - down, 2)))]
                if way in signs:
                    yield self._place((across, down)), signs[way]
        for zone in () if self._is_map else self._parts:
            outlines = self._layout_of(zone)["outlines"]
            for slot in zone["slots"]:
                yield from self._part(slot, outlines[slot["name"]])

    def _part(self, slot: Slot, outline: Sequence[Point]) -> Iterator[tuple[Place, Text]]:
        cells, place = self._cells, self._place(centre(outline))
        item, is_open = joined([cells.contents(slot), cells.pawns(slot)]), cells.is_open(slot)
        if is_open and (self._tiles or not self._is_spaced):
            self._example = self._example or slot
            item, is_open = item + text("+", "bold green"), False
        if not self._is_spaced:
            self._tell(slot, item)
            return
        if outline[1:] and not self._layout["grows"] and not self._tiles:
            (x, y), (far_x, far_y) = outline
            slant = "╲" if (far_x - x) * (far_y - y) > 0 else "╱"
            sign = "─" if y == far_y else "│" if x == far_x else slant
            if self._is_dotted and item.cell_len == 1 and not item.plain.isdigit():
                item = text(sign, _style_of(item))
            elif item:
                item = text(sign * (y != far_y), _style_of(item)) + item
            elif not is_open and not self._is_dotted:
                item = text(sign, "dim")
        if is_open:
            way = slot["name"].rpartition("_")[2]
            self._example = self._example or (slot if self._is_brief else None)
            item = joined([item, text(way if self._is_brief else slot["name"], "bold green")])
        if item or not (outline[1:] or self._layout["grows"]):
            yield place, item or text("·", "dim")

    @property
    def _is_dotted(self) -> bool:
        forms = [self._layout_of(part)["form"] for part in self._parts]
        is_empty = self._look.zones[self._zone["name"]]["holds"] is None
        return forms == ["edge"] and is_empty and not self._is_map

    def _around(self) -> Iterator[tuple[Place, Text]]:
        """Rulers, the rim's upright sides, and dots."""
        lines = [self._place(point)[1] for point in self._middles.values()]
        margin = 1 + bool(self._layout["rim"] and not self._is_squat) + bool(self._tiles)
        is_leaning = self._is_map and abs(self._row - _HEXAGON_ROW) < 0.02
        is_leaning |= self._layout["form"] == "hexagon"
        open_names = {slot["name"] for slot in self._zone["slots"] if self._cells.is_open(slot)}
        for ruler in self._rulers:
            (x, line), y = self._place(ruler["at"]), ruler["at"][1]
            if not self._top - 0.1 < y < self._bottom + 0.1:
                is_below = (y > self._top) == (self._side > 0)
                line = max(lines) + margin if is_below else min(lines) - margin
            elif is_leaning:
                x += (0.55 + bool(self._layout["rim"])) * self._side * ruler["text"].isdigit()
            else:
                x -= (0.25 + bool(self._layout["rim"])) * self._side
            style = "bold green" if ruler["text"] in open_names else "dim"
            yield (x, line), text(ruler["text"], style)
        for side in self._layout["rim"]:
            (x, y), (far_x, far_y) = side["ends"]
            if x == far_x:
                beyond = x + (0.5 if far_y > y else -0.5), (y + far_y) / 2
                yield self._place(beyond), text("┃", self._ink(side["owner"]))
        for outline in self._outlines.values() if self._is_dotted else ():
            yield from ((self._place(point), text("•")) for point in outline)

    def _ink(self, owner: int | str) -> str:
        return self._look.seat_colour(owner) if isinstance(owner, int) else terminal_colour(owner)

    def _draw_lines(self, canvas: Canvas) -> None:
        """The level sides of the rim and of tiles, and the level edges that hold something."""
        lines = [self._place(point)[1] for point in self._middles.values()]
        for side in () if self._is_squat else self._layout["rim"]:
            if side["side"] in ("north", "south"):
                is_below = (side["side"] == "south") == (self._side > 0)
                line = max(lines) + 1 if is_below else min(lines) - 1
                (x, _), (far, _) = map(self._place, side["ends"])
                canvas.stroke((x, line), (far, line), self._ink(side["owner"]))
        sides = [(ends, "dim") for name in self._tiles for ends in _sides(self._outlines[name])]
        for zone in self._parts if not (self._is_map or self._tiles) else ():
            outlines = self._layout_of(zone)["outlines"]
            held = ((outlines[s["name"]], self._cells.contents(s)) for s in zone["slots"])
            sides += [((ends[0], ends[-1]), _style_of(item)) for ends, item in held if item]
        for (start, end), style in sides if self._is_spaced else ():
            if start[1] == end[1]:
                canvas.stroke(self._place(start), self._place(end), style)

    def _draw_links(self, canvas: Canvas) -> None:
        cells, links = self._cells, self._layout["links"]
        styles = ["dim"] * len(links)
        for zone in self._parts if self._is_map else ():
            for at, (slot, link) in enumerate(zip(zone["slots"], links, strict=True)):
                item = joined([cells.contents(slot), cells.pawns(slot)])
                place = self._place(centre(link["ends"]))
                styles[at] = "green" if cells.is_open(slot) else _style_of(item) or styles[at]
                if item and canvas.is_free(place, item + "  "):
                    canvas.put(place, item)
                else:
                    self._tell(slot, item)
        for link, style in zip(links, styles, strict=True):
            start, end = map(self._place, link["ends"])
            canvas.stroke(start, end, style, has_arrow=link["is_one_way"])


def _sides(outline: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    return pairwise([*outline, outline[0]])


def _style_of(item: Text) -> str:
    return next((str(span.style) for span in item.spans), "")
