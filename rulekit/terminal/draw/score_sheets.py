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


def _entry(look: Look, table: dict[str, Value], key: str) -> Text:
    if key not in table:
        return text("?", "dim")
    return look.value(None) if table[key] is False else look.value(table[key], short=True)


def draw_sheet(look: Look, name: str, players: Sequence[Player], width: int) -> Block:
    """A row for each key and a column for each player, folded to use the width."""
    tables = [player["tables"].get(name, {}) for player in players]
    keys = list(dict.fromkeys(key for table in tables for key in table))
    columns = [
        [look.letter(player["seat"]), *(_entry(look, table, key) for key in keys)]
        for player, table in zip(players, tables, strict=True)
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
