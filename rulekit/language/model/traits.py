"""What the library notes about a ruleset while it is checked, for the later stages to act on."""

from dataclasses import dataclass
from enum import Enum, auto


class Trait(Enum):
    """An optional part of the language that the rules use. Each costs state or time."""

    ACTIVE_PLAYER = auto()
    DIE_FACE = auto()
    ELIMINATION = auto()
    FACE_UP = auto()
    TO_MOVE = auto()
    TURN_COUNT = auto()
    UP_NEXT = auto()
    SECRET_LOOKS = auto()
    """A player may know a piece without the others knowing that."""
    LOOK_AHEAD = auto()
    """Moves are tried on the state, so even listing them writes to it for a moment."""
    SINGLES_OUT = auto()
    """The rules can tell one piece from another that looks the same."""


@dataclass(frozen=True)
class LinesOf:
    """The rules look for runs of one value in this var, which has a cell for each slot."""

    var: str


@dataclass(frozen=True)
class Positions:
    """The rules ask how often these vars and zones have been as they are."""

    names: tuple[str, ...]


AnyTrait = Trait | LinesOf | Positions
