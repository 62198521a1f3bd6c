"""The types of all that the studio's page is sent. They may change in any release."""

from typing import Literal, TypedDict

from rulekit.authoring.formats import BookSentence, FormPart
from rulekit.web.formats import ShelfGame


class Place(TypedDict):
    line: int
    column: int


class Stretch(TypedDict):
    start: Place
    end: Place


class Replacement(Stretch):
    text: str


class Mistake(Stretch):
    severity: Literal["error", "warning"]
    message: str
    hint: str | None
    fix: Replacement | None


class Mistakes(TypedDict):
    mistakes: list[Mistake]


class OwnFile(TypedDict):
    path: str
    title: str
    variant_of: str | None


class Home(TypedDict):
    folder: str
    files: list[OwnFile]
    games: list[ShelfGame]


class Setting(TypedDict):
    folder: str
    has_editor: bool


class Stored(TypedDict):
    """A file as it is on the disk. Both are None if it is not there."""

    text: str | None
    version: str | None
    surroundings: str
    """It changes when another file of the folder does."""


class Saved(TypedDict):
    version: str | None
    """None if the file had been changed by someone else, and was left as it was."""


class Created(TypedDict):
    path: str


class NewText(TypedDict):
    text: str


class PageSentence(BookSentence):
    line: int | None
    """If it stands in the draft."""


class PageItem(TypedDict):
    title: str
    path: list[str]
    text: str
    sentences: list[PageSentence]
    marks: list[str]


class PageSection(TypedDict):
    key: str
    title: str
    items: list[PageItem]


class DifferentLine(TypedDict):
    text: str
    depth: int
    state: Literal["new", "gone", "same"]
    """One that is the same is a heading over the others."""


class Difference(TypedDict):
    title: str
    lines: list[DifferentLine]


class PageBook(TypedDict):
    title: str
    about: str
    own_title: str
    is_variant: bool
    players: int
    player_range: tuple[int, int]
    bots: list[str]
    differences: list[Difference]
    """From the plain game."""
    sections: list[PageSection]


class Reading(TypedDict):
    book: PageBook | None


class Suggestion(Replacement):
    kind: str
    detail: str
    doc: str


class Suggestions(TypedDict):
    suggestions: list[Suggestion]


class Explanation(Stretch):
    title: str
    doc: str
    sentence: str


class Explained(TypedDict):
    explanation: Explanation | None


class ShownForm(TypedDict):
    key: str
    title: str
    parts: list[FormPart]


class Forms(TypedDict):
    forms: list[ShownForm]


class Proposal(TypedDict):
    text: str
    differences: list[Difference]


class TracedLine(TypedDict):
    home: str
    code: str
    sentence: str
    line: int | None
    values: list[str]
    changes: list[str]


class BenchView(TypedDict):
    frame: str | None
    """For the table's page. None if no game could begin."""
    moves: list[tuple[int, str]]
    """Those that have been made, which may be fewer than were asked for."""
    last: str
    trace: list[TracedLine]
    asks_you: bool
    asks_a_bot: bool
    is_race: bool
    at: int
    refusal: str | None
    fault: Mistake | None


class Reason(TypedDict):
    reason: str | None


class Findings(TypedDict):
    sentences: list[str]
    extent: str
    """How many games it rests on."""
    method: str
    is_final: bool


class Ticket(TypedDict):
    name: str
    url: str
    code: list[str]
    """The rows of its QR code, with `1` for a dark square."""


class Tickets(TypedDict):
    tickets: list[Ticket]
    is_private: bool
