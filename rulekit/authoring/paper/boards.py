"""Works out each board as a drawing, in which a slot is 1 wide."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import cos, pi, sin, tau

from rulekit.authoring.paper.painter import Painter, Seat, Value
from rulekit.authoring.paper.pen import Area
from rulekit.authoring.paper.pieces import Batch
from rulekit.engine.game import Game
from rulekit.engine.observation.formats import Slot
from rulekit.errors import RuleError
from rulekit.language.model.boards import centre
from rulekit.language.model.box import Box, Zone
from rulekit.look.formats import Layout, Point, SlotForm, ZoneStyle

_LONGEST_LINE = 8
_RING_SPACING = 1.06
_DEALS = 6
"""What is the same in so many is taken to be no matter of luck."""


@dataclass(frozen=True)
class Spot:
    """A slot, or a place for a pile or a value. With an outline of one point, it is round."""

    outline: Sequence[Point]
    name: str = ""
    form: SlotForm = "point"
    owner: Seat | None = None
    values: Mapping[str, Value] = field(default_factory=dict)
    """What its vars are when play begins."""
    pieces: tuple[tuple[str, str], ...] = ()
    """The kind and the name of each piece that lies there then."""

    @property
    def middle(self) -> Point:
        return centre(self.outline)


@dataclass(frozen=True)
class Board:
    title: str
    zones: tuple[str, ...]
    spots: tuple[Spot, ...]
    layout: Layout | None = None
    style: ZoneStyle | None = None
    colour: str | None = None
    art: str | None = None
    owner: Seat | None = None

    @property
    def bounds(self) -> Area:
        reaches = [
            (point, 0.2 + 0.45 * (len(s.outline) == 1)) for s in self.spots for point in s.outline
        ]
        reaches += [(ruler["at"], 0.3) for ruler in self.layout["rulers"]] if self.layout else []
        left, top = (min(point[axis] - reach for point, reach in reaches) for axis in (0, 1))
        right, bottom = (max(point[axis] + reach for point, reach in reaches) for axis in (0, 1))
        return Area(left, top, right - left, bottom - top)


def boards(game: Game, painter: Painter, batches: Sequence[Batch]) -> list[Board]:
    """Plain rows and grids of cards or tiles need none, and nor do tables that grow."""
    box, look = game.box, painter.look
    starts = _starts(game, painter) if any(zone.board for zone in box.zones) else {}
    places = look["board"]["places"] if look["board"] else {}
    placed: list[Spot] = []
    on_it, found = list[str](), list[Board]()
    for zone in box.zones:
        for first in zone.places[:: zone.size]:
            points = places.get(box.zone_name(box.places[first]), ())
            if len(points) >= zone.size:
                placed += _placed(box, first, points, starts)
                on_it.append(zone.name)
            elif _needs_a_board(zone, painter, batches):
                found.append(_own_board(box, painter, first, starts))
    for name, points in places.items():
        if (var := name.partition("-")[0]) in look["vars"]:
            names = [var] if len(points) == 1 else map(str, range(len(points)))
            placed += [Spot([point], each) for point, each in zip(points, names, strict=True)]
    if look["board"] and placed:
        art, colour = look["board"]["art"], look["board"]["colour"]
        found.insert(0, Board("board", tuple(on_it), tuple(placed), colour=colour, art=art))
    return found


def _needs_a_board(zone: Zone, painter: Painter, batches: Sequence[Batch]) -> bool:
    own = painter.look["zones"][zone.name]
    is_row = zone.shape in ("line", "grid") and (zone.board and zone.board.form) == "square"
    is_marked = own["style"] or own["colour"] or painter.has_art(zone.name)
    forms = {batch.form for batch in batches if zone.name in batch.zones}
    is_laid_out = is_row and forms and forms <= {"card", "tile"} and not is_marked
    is_unseen = zone.grows or zone.part_of or own["style"] == "hidden"
    return bool(zone.board) and not (is_unseen or is_laid_out)


_Starts = Mapping[str, Spot]
"""With nothing but values and pieces."""
_BARE = Spot(())


def _placed(box: Box, first: int, points: Sequence[Point], starts: _Starts) -> Iterator[Spot]:
    place = box.places[first]
    owner = None if place.owner is None else Seat(place.owner)
    if not place.zone.board:
        names = [place.zone.name] + [""] * (len(points) - 1)
        yield from (Spot([at], name, owner=owner) for at, name in zip(points, names, strict=True))
    for at, name in enumerate(place.zone.slot_names):
        start = starts.get(box.place_names[first + at], _BARE)
        yield replace(start, outline=[points[at]], name=name, owner=owner)


def _own_board(box: Box, painter: Painter, first: int, starts: _Starts) -> Board:
    place, look = box.places[first], painter.look
    zone, own = place.zone, look["zones"][place.zone.name]
    parts = [each for each in box.zones if each.part_of == zone.name]
    spots: list[Spot] = []
    for each in (zone, *parts):
        start = each.first + (first - zone.first) // zone.size * each.size
        layout = look["zones"][each.name]["layout"]
        for at, name in enumerate(each.slot_names):
            spot = starts.get(box.place_names[start + at], _BARE)
            spot = replace(spot, outline=_wound(zone, at, own["columns"]), name=name)
            if layout:
                is_named = each is zone and not layout["rulers"]
                outline, form = layout["outlines"][name], layout["form"]
                spot = replace(spot, outline=outline, name=name * is_named, form=form)
            spots.append(spot if layout or zone.shape == "ring" else replace(spot, form="square"))
    owner = None if place.owner is None else Seat(place.owner)
    title = painter.words(zone.name)
    return Board(
        f"{painter.words(owner)}'s {title}" if owner else title,
        (zone.name, *(each.name for each in parts)),
        tuple(spots),
        own["layout"],
        own["style"],
        own["colour"],
        zone.name if painter.has_art(zone.name) else None,
        owner,
    )


def _wound(zone: Zone, at: int, columns: int | None) -> list[Point]:
    """A ring goes clockwise from the top, and a line goes on in the next row."""
    if zone.shape == "ring":
        radius = max(1, _RING_SPACING / (2 * sin(pi / max(zone.size, 2))))
        return [(radius * sin(tau * at / zone.size), -radius * cos(tau * at / zone.size))]
    y, x = divmod(at, columns or _LONGEST_LINE)
    return [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]


def _starts(game: Game, painter: Painter) -> _Starts:
    """What luck doesn't decide. A game whose setup still goes wrong is printed without it."""
    try:
        views = [game.start_state(seed).full_view() for seed in range(_DEALS)]
    except RuleError:
        return {}
    found: dict[str, Spot] = {}
    for zones in zip(*(view["zones"] for view in views), strict=False):
        deals = [zone.get("slots", []) for zone in zones]
        names = [
            name
            for name in (deals[0][0]["vars"] if deals[0] else ())
            if painter.look["vars"][name]["style"] != "hidden"
            and _are_alike([[slot["vars"].get(name) for slot in deal] for deal in deals])
        ]
        is_laid_alike = _are_alike([[*map(_pieces_on, deal)] for deal in deals])
        for slot in deals[0]:
            values = {name: _value(slot["vars"].get(name)) for name in names}
            values = {name: value for name, value in values.items() if value}
            found[slot["id"]] = Spot((), values=values, pieces=_pieces_on(slot) * is_laid_alike)
    return found


def _are_alike(deals: Sequence[object]) -> bool:
    return all(deal == deals[0] for deal in deals)


def _pieces_on(slot: Slot) -> tuple[tuple[str, str], ...]:
    pieces = slot.get("pieces") or filter(None, [slot["piece"]])
    return tuple((piece["kind"], str(piece.get("name"))) for piece in pieces)


def _value(value: object) -> Value:
    if isinstance(value, dict):
        return Seat(value["seat"]) if "seat" in value else None
    return value if isinstance(value, str | int) else None
