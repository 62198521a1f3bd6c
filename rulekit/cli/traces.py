"""Prints what `rulekit replay --trace` tells."""

from collections.abc import Iterator

from rulekit.diagnostics import printable
from rulekit.engine.game import Match
from rulekit.engine.labels import player_name
from rulekit.engine.trace import Stage, traced
from rulekit.terminal.output import print_json


def print_trace(match: Match, *, as_json: bool) -> None:
    if as_json:
        print_json({"trace": [_as_data(stage) for stage in traced(match)]})
        return
    for stage in traced(match):
        print("\n".join(map(printable, _as_text(stage))))
    if isinstance(fault := match.notes.get("fault"), str):
        print("The save ends at this fault:", *map(printable, fault.split("\n")), sep="\n")


def _as_text(stage: Stage) -> Iterator[str]:
    yield f"{player_name(stage.move[0])} plays `{stage.move[1]}`" if stage.move else "The start"
    for line in stage.lines:
        yield f"  {line.home}: {' '.join(line.span.text.split())}"
        yield from (f"      {change}" for change in line.changes)


def _as_data(stage: Stage) -> dict[str, object]:
    seat, move = stage.move or (None, None)
    lines = [
        {
            "in": line.home,
            "text": line.span.text,
            "changes": list(line.changes),
        }
        for line in stage.lines
    ]
    return {"seat": seat, "move": move and str(move), "lines": lines}
