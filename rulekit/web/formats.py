"""The types of all that a client is sent.

schemas/frame.schema.json has the part of the frames that is promised. The pages' types are
generated from these, by `python -m tests.web.page_types`.
"""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from rulekit.engine.description import GameFacts, OptionFacts
from rulekit.engine.observation.formats import Choice, Event, LyingPiece, Sentence, View
from rulekit.look import Look, Pictures


class Position(TypedDict):
    view: View
    legal: list[str]
    at: int
    over: bool


class Figures(TypedDict):
    scores: list[int | None]
    """The game's own: for each seat, or one for all."""
    gains: dict[str, int]
    """What a legal move would add to the var that its look `shows`."""


class Moment(Position, Figures):
    choices: list[list[Choice]]
    """Those of each legal move."""
    up: int | None
    """The one seat that may move, where chance settles a race."""


class Line(Sentence):
    """An event of the story so far, with its words alone."""

    kind: str
    chosen: NotRequired[list[str]]
    """The places that a move chose, which its words may leave out."""


class Sitter(TypedDict):
    name: str
    bot: bool


class ShownGame(GameFacts):
    """The same at every table of a game. Like the rules, it names all that is in the box."""

    look: Look
    plain_look: Look
    """For a page that fails to draw the game's own."""


class Introduction(TypedDict):
    game: ShownGame
    seats: list[Sitter]
    one_device: bool
    look_seconds: float
    speed: float


class TableFrame(Introduction, Moment):
    type: Literal["table"]
    story: list[Line]
    round: int
    unseen: list[int]
    """The indexes of the looks that this seat is owed."""


class UpdateFrame(Moment):
    type: Literal["update"]
    events: list[Event]
    pauses: list[float]
    """The seconds that a screen dwells on each event."""
    unseen: list[int]


class Answer(TypedDict):
    status: int
    at: NotRequired[int]
    reason: NotRequired[str | None]


class LooksFrame(TypedDict):
    type: Literal["looks"]
    looks: list[int]
    pieces: list[LyingPiece]
    """One that may have moved since has no `place`."""


class AnswerFrame(Answer):
    type: Literal["answer"]
    id: int | None


class HereFrame(TypedDict):
    type: Literal["here"]
    seats: list[int]


class FaultFrame(TypedDict):
    type: Literal["fault"]
    reason: str


class NoteFrame(TypedDict):
    type: Literal["note"]
    text: str


class AloudFrame(TypedDict):
    type: Literal["aloud"]
    story: list[Line]
    """As a spectator hears it."""


class RollCallFrame(TypedDict):
    type: Literal["roll_call"]
    call: int


class Wish(TypedDict):
    seat: int
    waiting: list[int]


class ArrangementsFrame(TypedDict):
    type: Literal["arrangements"]
    stand_ins: list[int]
    take_back: Wish | None


class ClockFrame(TypedDict):
    type: Literal["clock"]
    seats: list[int]
    seconds: int
    left: float
    ends_in: float | None
    """None while it stands still. It is more than `left` until the screens have caught up."""


Frame: TypeAlias = (
    TableFrame
    | UpdateFrame
    | AnswerFrame
    | HereFrame
    | FaultFrame
    | NoteFrame
    | LooksFrame
    | AloudFrame
    | RollCallFrame
    | ArrangementsFrame
    | ClockFrame
)


class Heading(TypedDict):
    title: str
    about: str
    players: str
    pictures: Pictures | None
    """None unless the game has a `cover`."""


class ShelfGame(Heading):
    name: str
    featured: bool
    ticked: list[str]


class GameList(TypedDict):
    games: list[ShelfGame]
    private: bool


class OptionField(OptionFacts):
    range: tuple[int, int] | None
    """In place of a long `one_of`."""


class Preview(GameFacts):
    options: dict[str, OptionField]
    bots: list[str]


class Invitation(TypedDict):
    token: str
    url: str


class SeatInvitation(Invitation):
    seat: int
    name: str


class OpenedTable(TypedDict):
    seats: list[SeatInvitation]
    spectator: Invitation
    url: NotRequired[str]
