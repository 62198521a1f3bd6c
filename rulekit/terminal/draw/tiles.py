"""Draws the sides of tiles, and a tile in each way that it can be turned."""

from functools import lru_cache

from rich.text import Text

from rulekit.engine.observation.formats import SeenPiece, View
from rulekit.language.model.boards import DIRECTIONS
from rulekit.look.tiles import sides_of, tiles_to_turn
from rulekit.terminal.draw.blocks import Block, centred, filled, flowed, joined, text, width_of
from rulekit.terminal.draw.look import Look


@lru_cache(maxsize=8)
def _signs(look: Look, kind: str) -> dict[str, Text]:
    """For each symbol on a side: its icon, or as many letters as tell it from the others."""
    own = look.resolved["pieces"][kind]
    labels = {s: look.label(s) for way in own["facings"] for s in own["orders"].get(way, ())}
    length = next(
        length
        for length in range(1, max(map(len, labels.values()), default=0) + 2)
        if len({label[:length] for label in labels.values()}) == len(set(labels.values()))
    )
    return {s: text(look.icon(s) or label[:length], look.colour(s)) for s, label in labels.items()}


def side_signs(look: Look, tile: SeenPiece, steps: int | None = None) -> dict[str, Text]:
    """By direction, clockwise."""
    signs, fields = _signs(look, tile["kind"]), tile["fields"]
    return {
        way: signs[value] if isinstance(value := fields[field], str) else look.value(value)
        for way, field in sides_of(look.resolved, tile, steps).items()
    }


def key_to_sides(look: Look, kind: str, width: int, *, is_in_a_row: bool) -> Block:
    first = look.resolved["pieces"][kind]["facings"][0].replace("_", "-")
    title = text(f"sides ↻ from {first}:" if is_in_a_row else "sides:", "dim")
    signs = [sign + " " + text(look.label(s), "dim") for s, sign in _signs(look, kind).items()]
    return filled([title, *signs], width, "  ")


def draw_turnings(look: Look, view: View, width: int) -> Block:
    """For a seat that is to choose how a tile is turned."""
    asked = view["question"]["actions"] if view["question"] else []
    choices = [turns for name in asked if (turns := look.actions[name]["turns"])]
    if not choices or view["seat"] not in (None, *view["to_move"]):
        return []
    blocks = []
    for tile in tiles_to_turn(look.resolved, view, choices[0]):
        ways = range(len(look.resolved["pieces"][tile["kind"]]["facings"]))
        pictures = [_picture(side_signs(look, tile, steps), steps) for steps in ways]
        blocks += [look.piece(tile) + text(", turned by:", "dim"), *flowed(pictures, width, 2)]
    return blocks


def _picture(signs: dict[str, Text], steps: int) -> Block:
    """Its sides, around the number that is typed."""
    at = {DIRECTIONS[way]: sign for way, sign in signs.items()} | {
        (0, 0): text(steps, "bold green")
    }
    each = width_of(at.values())
    return [
        joined(centred(at.get((across, up), Text()), each) for across in (-1, 0, 1))
        for up in (1, 0, -1)
    ]
