"""One run in the terminal: its progress bar, Ctrl-C, its files, and the save after a fault."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import typer

from rulekit import extras
from rulekit.analysis import Interrupted, Simulation, SimulationError
from rulekit.analysis.reports.page import Result, report
from rulekit.analysis.runs.scheduler import Progress
from rulekit.cli.simulation.files import STANDARD_OUTPUT, written
from rulekit.cli.simulation.run_flags import BackendName
from rulekit.cli.slow_back_end import note_a_slow_back_end
from rulekit.cli.waiting_bar import progress_bar
from rulekit.diagnostics import counted
from rulekit.engine.game import Game
from rulekit.errors import SaveError
from rulekit.terminal.output import complain, note, print_json

_Result = TypeVar("_Result", bound=Result)
_STOPPED = 130


@dataclass(frozen=True)
class Sitting:
    backend: BackendName
    jobs: int
    cluster: str | None
    plugins: Sequence[str]
    as_json: bool
    csv: Path | None
    report: Path | None

    def __post_init__(self) -> None:
        files = [os.path.realpath(path) for path in (self.csv, self.report) if path]
        if len({*files}) < len(files) or (self.as_json and self._prints_a_file):
            raise typer.BadParameter("each of --json, --csv and --report needs a place of its own")
        if self.cluster is not None and self.jobs > 1:
            raise typer.BadParameter("a cluster has its own workers", param_hint="--jobs")
        if self.report:
            extras.require("report", "--report")

    @property
    def _prints_a_file(self) -> bool:
        return STANDARD_OUTPUT in (self.csv, self.report)

    def run(
        self,
        games: Sequence[Game],
        measure: Callable[..., _Result],
        salvage: Callable[[Sequence[Simulation]], _Result],
        as_data: Callable[[_Result], dict[str, Any]],
        show: Callable[[_Result], None],
    ) -> None:
        """`salvage` makes a result of what was gathered before Ctrl-C."""
        if self.backend is BackendName.auto:
            note_a_slow_back_end(*games)
        is_stopped = False
        where = {"jobs": self.jobs, "cluster": self.cluster, "plugins": self.plugins}
        with written(self.report, games) as page:
            with written(self.csv, games) as csv:
                try:
                    with _bar_of_games() as progress:
                        result = measure(
                            backend=self.backend.value, csv=csv, progress=progress, **where
                        )
                except Interrupted as stop:
                    _say_stopped(stop.gathered)
                    result, is_stopped = salvage(stop.gathered), True
                except SimulationError as error:
                    leave_save(error)
                    raise typer.Exit(1) from None
            if page:
                page.write(report(result))
        if self.as_json:
            print_json(as_data(result))
        elif not self._prints_a_file:
            show(result)
            for path in filter(None, (self.csv, self.report)):
                note(f"Wrote {path}")
        if is_stopped:
            raise typer.Exit(_STOPPED)


@contextmanager
def _bar_of_games() -> Iterator[Progress]:
    with progress_bar() as show:
        yield lambda done, total: show(counted(done, "game"), done / max(total, 1))


def _say_stopped(gathered: Sequence[Simulation]) -> None:
    if not (done := sum(each.games for each in gathered)):
        note("Stopped before any game had ended.")
        raise typer.Exit(_STOPPED)
    note(f"Stopped after {done:,} of {counted(sum(each.plan.games for each in gathered), 'game')}.")


def leave_save(error: SimulationError) -> None:
    complain(error)
    if not error.match:
        note(f"It happened before the first move, in the game with --seed {error.seed}.")
        return
    name = re.sub(r"[^\w-]", "", error.match.game.name)[:60]
    path = f"fault-{name}-{error.seed}.json"
    note(f"It happened in the game with --seed {error.seed}.")
    try:
        error.match.save(path)
    except SaveError as failure:
        note(str(failure))
    else:
        note(f"To watch it up to the fault: rulekit replay {path}")
