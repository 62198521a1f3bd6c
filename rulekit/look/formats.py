"""A resolved look, as JSON data. A colour is `#rrggbb` or `#rrggbbaa`, or None if not given."""

from typing import Literal, TypeAlias, TypedDict

Point: TypeAlias = tuple[float, float]
PieceForm = Literal["card", "tile", "token", "figure", "die"]
SlotForm = Literal["square", "hexagon", "point", "edge", "corner"]
ZoneStyle = Literal[
    "stack", "row", "count", "chequered", "lines", "holes", "crossings", "spikes", "hidden"
]
ZoneSize = Literal["small", "medium", "large"]
VarStyle = Literal["text", "big", "count", "ground", "pawn", "picture", "hidden"]
ActionStyle = Literal["button", "big", "auto", "risky"]
Counted = Literal["var", "pieces", "slots", "slot", "payoff"]


class Outline(TypedDict):
    """An element of SVG."""

    tag: Literal["path", "circle", "ellipse", "rect"]
    attributes: dict[str, float | str]


class Shape(TypedDict):
    """`fill` and `stroke` may also be `none`, or `own` for the colour of what is drawn."""

    draws: Outline | str
    """An outline, or the name of another picture."""
    fill: str
    stroke: str | None
    width: float
    opacity: float
    at: tuple[float, float, float] | None
    """How far it is moved across and down, and its scale."""


class Pictures(TypedDict):
    """How a name is drawn. One that has no label is its own."""

    labels: dict[str, str]
    icons: dict[str, str]
    colours: dict[str, str]
    art: dict[str, list[Shape]]
    built_in_art: dict[str, list[Shape]]


class SeatLook(TypedDict):
    colour: str
    is_colour_given: bool
    mark: str | None


class SeatsLook(TypedDict):
    each: list[SeatLook]
    is_given: bool
    colour_from: str | None
    """A var of each player, which stands in for the seat's own colour."""


class CardLook(TypedDict):
    title: str
    text: str
    tags: list[str]
    fields: dict[str, int | bool | str | None]
    copies: int


class PieceLook(TypedDict):
    form: PieceForm
    face: list[str]
    back: str | None
    colour: str | None
    orders: dict[str, list[str]]
    """For each field that holds symbols, how they are sorted."""
    facings: list[str]
    """The fields that are a tile's sides, clockwise."""
    turns: str | None
    """The var that says by how many of those it is turned."""
    cards: dict[str, CardLook]
    """For pieces with titles, each different one by its name in a move, without a copy's number."""


class LinkLook(TypedDict):
    ends: tuple[Point, Point]
    is_one_way: bool


class Ruler(TypedDict):
    text: str
    at: Point


class RimSide(TypedDict):
    side: str
    ends: tuple[Point, Point]
    owner: int | str
    """A seat, or a colour."""


class Layout(TypedDict):
    """Points go to the right and down, and a slot is 1 wide."""

    form: SlotForm
    part_of: str | None
    """The zone whose edges or corners these are. They are drawn on it."""
    grows: bool
    outlines: dict[str, list[Point]]
    """By the slot's name: a polygon, the two ends of an edge, or one point."""
    links: list[LinkLook]
    rulers: list[Ruler]
    """Names along the sides. With none, each slot shows its own."""
    rim: list[RimSide]


class ZoneLook(TypedDict):
    layout: Layout | None
    style: ZoneStyle | None
    """With None, it depends on what lies there and on the room that a screen has."""
    size: ZoneSize
    holds: PieceForm | None
    sorted: list[str]
    columns: int | None
    sets_of: int
    middle: bool
    inside: str | None
    taps_columns: bool
    turned_for: list[int]
    colour: str | None


class VarLook(TypedDict):
    style: VarStyle | None
    on: str | None
    offsets: dict[str, int] | None
    """By the value of the var `by`, or else by the seat's number."""
    by: str | None
    inside: str | None
    colour: str | None


class TurnChoice(TypedDict):
    """A choice of how far a tile is turned."""

    choice: str
    tile: str | None
    """The earlier choice that is the tile, or its slot."""
    zone: str | None
    """Or else the zone on whose top it lies."""


class ActionLook(TypedDict):
    turns: TurnChoice | None
    style: ActionStyle
    on: str | None
    on_pawn: str | None
    """A var that is drawn as a pawn. A tap on the slot of one's own makes the first legal move."""
    after: float | None
    prompt: str | None
    shows: str | None
    several: int
    into: str | None
    colour: str | None


class ScoreLook(TypedDict):
    counts: Counted
    """A var's number, a zone's pieces, the slots that a player holds, or the number on one slot."""
    of: str
    at: list[str]
    is_shared: bool
    label: str
    goal: int | None


class EndingLook(TypedDict):
    won: str
    lost: str
    drawn: str
    finished: str


class BoardLook(TypedDict):
    places: dict[str, list[Point]]
    art: str | None
    turned_for: list[int]
    colour: str | None


class Look(Pictures):
    table_colour: str | None
    seats: SeatsLook
    pieces: dict[str, PieceLook]
    zones: dict[str, ZoneLook]
    vars: dict[str, VarLook]
    """Open dice too."""
    actions: dict[str, ActionLook]
    board: BoardLook | None
    score: ScoreLook | None
    ending: EndingLook
