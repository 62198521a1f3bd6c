"""Draws events as sentences."""

from collections.abc import Sequence

from rich.text import Text

from rulekit.engine.observation.formats import (
    Event,
    Part,
)
from rulekit.terminal.draw.blocks import Block, joined, text, wrapped
from rulekit.terminal.draw.look import Look

_STYLES = {"turn": "bold", "end": "bold", "out": "bold", "say": "italic"}


def sentence(look: Look, event: Event) -> Text:
    """What happens within a turn is indented under it."""
    line = joined((_part(look, part) for part in event["parts"]), "")
    line.stylize_before(_STYLES.get(event["kind"], ""))
    return line if event["kind"] in ("turn", "end") else Text("  ") + line


def sentences(look: Look, story: Sequence[Event], start: int = 0, stop: int | None = None) -> Block:
    told = range(len(story))[start:stop]
    return [sentence(look, story[at]) for at in told if not _is_said_already(story, at)]


def draw_story(
    look: Look, story: Sequence[Event], width: int, start: int = 0, stop: int | None = None
) -> Block:
    return [
        part for line in sentences(look, story, start, stop) for part in wrapped(line, width, 4)
    ]


def _is_said_already(story: Sequence[Event], at: int) -> bool:
    """A move's detail is left out, unless it names a piece that the move didn't, or comes later."""
    if not at or not story[at].get("detail") or story[at - 1]["kind"] != "move":
        return False
    return _named(story[at]) <= _named(story[at - 1])


def _named(event: Event) -> set[str]:
    return {part["text"].casefold() for part in event["parts"] if "piece" in part}


def _part(look: Look, part: Part) -> Text:
    style = ""
    if "seat" in part:
        style = look.seat_colour(part["seat"])
    elif "symbol" in part:
        style = look.colour(part["symbol"])
    elif "piece" in part:
        style = look.piece_colour(part["piece"])
    return text(part["text"], style)
