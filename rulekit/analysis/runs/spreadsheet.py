"""One row a game, as CSV."""

import csv
import io
from array import array
from collections.abc import Iterable, Iterator, Sequence

from rulekit.analysis.runs.plans import Plan
from rulekit.compiler.randomness import game_seed
from rulekit.diagnostics import printable
from rulekit.engine.playouts import OUTCOMES, seats_in
from rulekit.language.model.box import seat_letter
from rulekit.language.model.types import NO_NUMBER

Row = list[str | int]


def heading(plans: Sequence[Plan]) -> tuple[str, ...]:
    """The columns of every plan. A row leaves those empty that its own game lacks."""
    letters = [seat_letter(seat) for seat in range(max(plan.game.players for plan in plans))]
    names = [
        *(["run"] if len(plans) > 1 else []),
        *("game", "seed", "outcome", "winners", "turns", "decisions"),
        *(f"{kind} {letter}" for kind in ("bot", "payoff") for letter in letters),
        *(f"team {name}" for plan in plans for name in plan.game.rules.teams),
        *(f"role {name}" for plan in plans for name in plan.game.rules.roles),
        *(f"metric {name}" for plan in plans for name in plan.game.rules.metrics),
        *(f"action {name}" for plan in plans for name in action_names(plan)),
    ]
    return tuple(dict.fromkeys(names))


def action_names(plan: Plan) -> list[str]:
    """The built-in `pass` counts only where the rules offer it."""
    return list(dict.fromkeys([*plan.game.rules.actions, *["pass"] * plan.game.may_pass]))


def game_rows(
    plan: Plan,
    run: str,
    wanted: Sequence[str],
    numbers: range,
    columns: Sequence[str],
    rows: "array[int]",
) -> Iterator[Row]:
    seats = plan.seated(numbers.start % plan.rotations)
    fixed = {f"bot {seat_letter(at)}": str(seat) for at, seat in enumerate(seats)} | {"run": run}
    lettered = {f"payoff {at}": f"payoff {seat_letter(at)}" for at in range(len(seats))}
    names, width = [lettered.get(name, name) for name in columns], len(columns)
    for at, number in enumerate(numbers):
        found: dict[str, int] = {}
        for name, value in zip(names, rows[at * width : (at + 1) * width], strict=True):
            if value != NO_NUMBER:
                found[name] = found.get(name, 0) + value
        cells: dict[str, str | int] = {
            **found,
            **fixed,
            "game": number,
            # A spreadsheet would round so long a number. `--seed` and `int` read it as it is.
            "seed": f"{game_seed(plan.seed, plan.seed_number(number)):_}",
            "outcome": OUTCOMES[found["outcome"]] or "",
            "winners": _letters(found["winners"]),
        }
        for kind, groups in (("team", plan.game.rules.teams), ("role", plan.game.rules.roles)):
            cells |= {f"{kind} {name}": _letters(found[f"group {name}"]) for name in groups}
        yield [cells.get(name, "") for name in wanted]


def _letters(seats: int) -> str:
    return " ".join(map(seat_letter, seats_in(seats)))


def as_csv(rows: Iterable[Sequence[str | int]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def _inert(cell: str | int) -> str | int:
    """Text that a spreadsheet would run as a formula is marked as text."""
    if isinstance(cell, int):
        return cell
    text = printable(cell)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
