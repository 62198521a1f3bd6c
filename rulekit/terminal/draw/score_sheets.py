"""Draws the vars that have a value for each key, such as a score sheet."""

from collections.abc import Sequence

from rich.text import Text

from rulekit.engine.observation.formats import (
    Player,
    Value,
)
from rulekit.terminal.draw.blocks import (
    Block,
    beside,
    filled,
    joined,
    left,
    right,
    text,
    width_of,
)
from rulekit.terminal.draw.look import Look


def draw_entries(look: Look, tables: dict[str, dict[str, Value]], width: int) -> Block:
    lines = []
    for name, table in tables.items():
        entries = [
            look.symbol(key) if value is True else look.symbol(key) + " " + look.value(value)
            for key, value in table.items()
            if look.is_shown(name, value)
        ]
        if entries:
            lines += filled([text(look.label(name), "dim"), *entries], width, "  ", 2)
    return lines


def draw_sheet(look: Look, name: str, players: Sequence[Player], width: int) -> Block:
    """A row for each key and a column for each player, folded to use the width."""
    keys = list(players[0]["tables"][name])
    columns = [
        [look.letter(player["seat"])]
        + [
            look.value(player["tables"][name][key], short=True)
            if player["tables"][name][key] is not False
            else look.value(None)
            for key in keys
        ]
        for player in players
    ]
    labels = [text(look.label(name), "dim"), *map(look.symbol, keys)]
    each = max(width_of(cell for column in columns for cell in column), 2)
    head, *rows = (
        joined([left(label, width_of(labels)), *(right(cell, each) for cell in cells)])
        for label, *cells in zip(labels, *columns, strict=True)
    )
    folds = max(min((width + 3) // (head.cell_len + 3), len(rows) // 4), 1)
    tall = -(-len(rows) // folds)
    again = Text(" " * width_of(labels)) + head[len(left(labels[0], width_of(labels))) :]
    return beside(
        [[again if at else head, *rows[at : at + tall]] for at in range(0, len(rows), tall)]
    )
