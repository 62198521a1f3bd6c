"""What play hands to a display, and what it gets back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from rich.text import Text

from rulekit.engine.moves import Move
from rulekit.engine.observation.formats import (
    Event,
    View,
)
from rulekit.terminal.draw.marks import Marks


@dataclass(frozen=True, eq=False)
class Scene:
    """All that may be on the screen at one moment. It holds no secret of another seat."""

    view: View
    story: Sequence[Event]
    news_from: int = 0
    """The events before this one are old."""
    marks: Marks = field(default_factory=Marks)
    glance: Text | None = None
    """What a look shows. It must not outlast the scene."""
    looks: Mapping[int, Text] = field(default_factory=dict)
    """The same for a pipe: what each event shows, by its index."""
    status: Text | None = None
    notice: Text | None = None
    """The answer to what was last typed."""
    moves: Sequence[Move] = ()
    prompt: str = ""
    page: Sequence[Text] = ()
    """Something to read, in place of the table."""
    opens_at_end: bool = False
    keys: str = ""
    """A reminder of what can be typed."""
    takes_keys: bool = False
    """Each key is an entry by itself, with no Enter."""
    is_interlude: bool = False
    """People share the keyboard, and none of them has it."""


@dataclass(frozen=True)
class Entry:
    text: str
    begun_in: Scene | None = None
    """What was on the screen at its first key."""


class Display(Protocol):
    is_live: bool
    """It redraws while a line is typed, so a race can run on a clock."""

    def show(self, scene: Scene) -> None: ...

    def read(self) -> Entry:
        """Raises EOFError when there is no more, and KeyboardInterrupt for Ctrl-C."""

    def wait(self, seconds: float) -> Entry | None:
        """A pause, which an entry cuts short."""
