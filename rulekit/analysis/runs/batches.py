"""A range of games: the unit of work for this process, another one or a cluster."""

import threading
import time
from dataclasses import dataclass, field

from rulekit.analysis.runs import spreadsheet
from rulekit.analysis.runs.plans import PackedPlan, Plan
from rulekit.analysis.runs.tables import BotTable, GameFault, table_for
from rulekit.analysis.runs.tallies import Counts, Tally, added, choices_tally
from rulekit.errors import RulekitError

_MOST_CELLS = 50_000
"""In the rows of one call, so that memory stays flat however many games a batch has."""
_CALLS_KEPT = 4


@dataclass(frozen=True)
class Batch:
    numbers: range
    run: str = ""
    csv_columns: tuple[str, ...] = ()


@dataclass(frozen=True)
class Harvest:
    """`fault` is that of the batch's first game with a rule error, and then all else is empty."""

    tally: Tally = field(default_factory=dict)
    seconds: float = 0.0
    csv: str = ""
    fault: GameFault | None = None


class Host:
    """Plays batches of one plan. Its code is generated before the first is timed."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._tables = [table_for(plan, rotation) for rotation in range(plan.rotations)]
        for table in self._tables:
            table.prepare()

    def play(self, batch: Batch) -> Harvest:
        plan, began = self._plan, time.perf_counter()
        tally: Tally = {}
        lines: dict[int, spreadsheet.Row] = {}
        faults = []
        for offset in range(min(plan.rotations, len(batch.numbers))):
            try:
                own = batch.numbers[offset :: plan.rotations]
                tally = added(tally, self._play_rotation(batch, own, lines))
            except GameFault as fault:
                faults.append(fault)
        if faults:
            return Harvest(fault=min(faults, key=lambda fault: fault.number))
        text = spreadsheet.as_csv(lines[number] for number in sorted(lines))
        return Harvest(tally, time.perf_counter() - began, text)

    def _play_rotation(
        self, batch: Batch, numbers: range, lines: dict[int, spreadsheet.Row]
    ) -> Tally:
        plan, rotation = self._plan, numbers.start % self._plan.rotations
        table, choices = self._tables[rotation], Tally()
        counts, size = (
            Counts(table.columns, plan.seated(rotation)),
            _MOST_CELLS // len(table.columns) + 1,
        )
        for start in range(0, len(numbers), size):
            rows = table.rows(part := numbers[start : start + size])
            counts.add(rows)
            if isinstance(table, BotTable):
                choices = added(choices, choices_tally(table.columns, rows))
            if wanted := batch.csv_columns:
                written = spreadsheet.game_rows(plan, batch.run, wanted, part, table.columns, rows)
                lines.update(zip(part, written, strict=True))
        return counts.tally() | choices


_hosts = threading.local()


def play_packed(call: str, packed: PackedPlan, batch: Batch) -> Harvest:
    """What a worker runs. It loads each plan of a call once, and knows it by its seed."""
    calls: dict[str, dict[int, Host]] = _hosts.__dict__
    if call not in calls and len(calls) >= _CALLS_KEPT:
        del calls[next(iter(calls))]
    kept, key = calls.setdefault(call, {}), packed.seed
    if key not in kept:
        try:
            kept[key] = Host(packed.unpacked())
        except (RulekitError, ImportError) as error:
            hint = "it needs the same rulekit, extras and plugins"
            raise RulekitError(f"a worker can't set the game up ({hint}):\n{error}") from None
    return kept[key].play(batch)
