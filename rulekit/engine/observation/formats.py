"""The types of what a seat is given. Each agrees with its part of a file in schemas/."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

Manner = Literal["single", "sealed", "race"]
SeenBy = Literal["everyone", "owner", "others", "nobody", "some"]
Outcome = Literal["won", "drawn", "truncated"]


class SeatValue(TypedDict):
    seat: int


class PlaceValue(TypedDict):
    place: str


class PieceValue(TypedDict):
    piece: "Piece"


Value: TypeAlias = "int | bool | str | SeatValue | PlaceValue | PieceValue | list[Value] | None"
"""A symbol is a string."""


class Vars(TypedDict):
    """Those with one value, and those with a value for each key. A secret one is left out."""

    vars: dict[str, Value]
    tables: dict[str, dict[str, Value]]


class HiddenPiece(TypedDict):
    kind: str
    hidden: Literal[True]


class SeenPiece(TypedDict):
    kind: str
    hidden: Literal[False]
    name: str
    label: str
    fields: dict[str, Value]
    text: NotRequired[str]
    tags: NotRequired[list[str]]
    vars: NotRequired[dict[str, Value]]
    tables: NotRequired[dict[str, dict[str, Value]]]


Piece: TypeAlias = HiddenPiece | SeenPiece


class Slot(Vars):
    id: str
    name: str
    piece: Piece | None
    pieces: NotRequired[list[Piece]]
    """Where a slot holds a stack: all of it from the bottom up, and `piece` is its top."""


class Zone(TypedDict):
    """A pile has `pieces`. The other shapes have `columns`, `rows` and `slots`."""

    id: str
    name: str
    owner: int | None
    keys: list[Value]
    shape: Literal["pile", "line", "ring", "grid", "map"]
    seen_by: SeenBy
    pieces: NotRequired[list[Piece]]
    columns: NotRequired[int]
    rows: NotRequired[int]
    slots: NotRequired[list[Slot]]


class Player(Vars):
    seat: int
    name: str
    out: bool


class Question(TypedDict):
    label: str
    manner: Manner
    optional: bool
    actions: list[str]
    picked: NotRequired[list["Spot"]]


class View(Vars):
    format: Literal[1]
    seat: int | None
    at: int
    turns: int
    turn_of: int | None
    to_move: list[int]
    question: Question | None
    over: bool
    outcome: Outcome | None
    winners: list[int]
    teams: NotRequired[list[str]]
    payoffs: list[int] | None
    players: list[Player]
    zones: list[Zone]
    dice: dict[str, Value]


class Part(TypedDict):
    """A piece of a sentence, with what it names."""

    text: str
    seat: NotRequired[int]
    symbol: NotRequired[str]
    place: NotRequired[str]
    piece: NotRequired[Piece]


class LyingPiece(TypedDict):
    piece: Piece
    place: str
    position: int | None


MovedPiece = TypedDict("MovedPiece", {"piece": Piece, "from": str, "to": str})


class Sentence(TypedDict):
    """What every event has."""

    index: int
    text: str
    parts: list[Part]
    detail: NotRequired[Literal[True]]


class TurnEvent(Sentence):
    kind: Literal["turn"]
    seat: int
    number: int


class MoveEvent(Sentence):
    kind: Literal["move"]
    seat: int
    action: str
    move: str
    choices: dict[str, Value]


class RollEvent(Sentence):
    kind: Literal["roll"]
    die: str
    face: Value


class TossEvent(Sentence):
    kind: Literal["toss"]
    pieces: list[LyingPiece]


class MovedEvent(Sentence):
    kind: Literal["moved"]
    pieces: list[MovedPiece]


class LookEvent(Sentence):
    kind: Literal["look"]
    seats: list[int]
    pieces: list[LyingPiece]


class FlipEvent(Sentence):
    kind: Literal["flip"]
    face_up: bool
    pieces: list[LyingPiece]


class ShuffleEvent(Sentence):
    kind: Literal["shuffle"]
    place: str


class SayEvent(Sentence):
    kind: Literal["say"]


class OutEvent(Sentence):
    kind: Literal["out"]
    seats: list[int]


class EndEvent(Sentence):
    kind: Literal["end"]
    outcome: Outcome
    winners: list[int]
    teams: NotRequired[list[str]]


Event: TypeAlias = (
    TurnEvent
    | MoveEvent
    | RollEvent
    | TossEvent
    | MovedEvent
    | LookEvent
    | FlipEvent
    | ShuffleEvent
    | SayEvent
    | OutEvent
    | EndEvent
)


class Spot(TypedDict):
    """Where on the table to find what is chosen. In a pile, `position` counts from the bottom."""

    place: str
    position: int | None


class Choice(TypedDict):
    """One choice of a legal move. For several things, `value` and `spots` are in one order."""

    name: str
    word: str
    label: str
    value: Value
    spots: list[Spot]
