"""Draws events as sentences."""

from collections.abc import Iterable

from rich.text import Text

from rulekit.cli.terminal.drawing.blocks import Block, joined, text, wrapped
from rulekit.cli.terminal.drawing.look import Data, Look

_STYLES = {"turn": "bold", "end": "bold", "out": "bold", "say": "italic"}


def sentence(look: Look, event: Data) -> Text:
    """What happens within a turn is indented under it."""
    line = joined((_part(look, part) for part in event["parts"]), "")
    line.stylize_before(_STYLES.get(event["kind"], ""))
    return line if event["kind"] in ("turn", "end") else Text("  ") + line


def draw_story(look: Look, events: Iterable[Data], width: int) -> Block:
    return [line for event in events for line in wrapped(sentence(look, event), width, 4)]


def _part(look: Look, part: Data) -> Text:
    style = ""
    if "seat" in part:
        style = look.seat_colour(part["seat"])
    elif "symbol" in part:
        style = look.colour(part["symbol"])
    elif "piece" in part:
        style = look.piece_colour(part["piece"])
    return text(part["text"], style)
