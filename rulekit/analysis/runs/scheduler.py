"""Cuts runs into batches, hands them to workers and adds up what comes back."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from typing import TextIO

from rulekit.analysis.runs import spreadsheet
from rulekit.analysis.runs.batches import Batch, Harvest
from rulekit.analysis.runs.plans import Plan, require_whole
from rulekit.analysis.runs.tables import CompiledTable, GameFault, is_all_compiled, table_for
from rulekit.analysis.runs.tallies import Tally, added, choices_tally
from rulekit.analysis.runs.workers import Pending, Processes, ThisProcess, Workers
from rulekit.analysis.stats.simulation import Simulation
from rulekit.errors import RulekitError
from rulekit.loading import Reference

Progress = Callable[[int, int], None]
"""Hears how many games are done, and of how many."""

MOST_JOBS = 256
_BATCH_SECONDS = 0.1
"""Short enough for Ctrl-C and the progress bar, and long enough to make handing out cheap."""
_MOST_CSV_ROWS = 5_000
_CHOICES_GAMES = 200
_CHOICES_DECISIONS = 20_000
"""Of long games, fewer are counted."""
_NATIVE_GAIN = 50
_WORTH_COMPILING = 300_000
"""Decisions times possible moves. It goes by no clock, so a second run wants the same code."""
_HASTY_SECONDS = 0.4
"""After Ctrl-C."""


@dataclass(frozen=True)
class Venue:
    """Where games are played, and who is told. None of it changes a figure."""

    jobs: int = 1
    cluster: str | None = None
    plugins: Sequence[Reference] = ()
    csv: TextIO | None = None
    progress: Progress | None = None


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a run. `gathered` has the first games of each simulation, up to then."""

    def __init__(self, gathered: Sequence[Simulation]) -> None:
        super().__init__()
        self.gathered = tuple(gathered)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.gathered,)


@dataclass
class _Run:
    plan: Plan
    name: str
    issued: int = 0
    batch_size: int = 1
    tally: Tally = field(default_factory=dict)
    seconds: float = 0.0

    @property
    def done(self) -> int:
        return self.tally["turns"].count if self.tally else 0


def play(plans: Sequence[Plan], names: Sequence[str], venue: Venue) -> list[Simulation]:
    """Several plans advance together, so that Ctrl-C leaves something to compare."""
    runs = [_Run(plan, name) for plan, name in zip(plans, names, strict=True)]
    columns = spreadsheet.heading(plans) if venue.csv else ()
    try:
        with closing(workers_for(venue, sum(plan.games for plan in plans))) as workers:
            workers.load(plans)
            if venue.csv:
                venue.csv.write(spreadsheet.as_csv([columns]))
            _gather(_harvests(runs, workers, columns), runs, venue)
        for run in runs:
            _count_choices(run)
    except KeyboardInterrupt:
        with suppress(KeyboardInterrupt):
            for run in runs:
                _count_choices(run, in_haste=True)
        raise Interrupted([_simulation(run) for run in runs]) from None
    return [_simulation(run) for run in runs]


def workers_for(venue: Venue, games: int) -> Workers:
    require_whole("jobs", venue.jobs, 1, MOST_JOBS)
    if venue.cluster is not None:
        if venue.jobs > 1:
            raise RulekitError("choose either several jobs or a cluster, which has its own workers")
        from rulekit.analysis.runs.cluster import Cluster

        return Cluster((), venue.plugins, venue.cluster)
    jobs = min(venue.jobs, games)
    return Processes(venue.plugins, jobs) if jobs > 1 else ThisProcess()


def _harvests(
    runs: Sequence[_Run], workers: Workers, columns: tuple[str, ...]
) -> Iterator[tuple[_Run, Harvest]]:
    """In the order of the games, so that those gathered are never just the quick ones."""
    pending: deque[tuple[_Run, int, Pending]] = deque()
    while True:
        while len(pending) < workers.room:
            at, run = min(enumerate(runs), key=lambda each: each[1].issued / each[1].plan.games)
            if not (left := run.plan.games - run.issued):
                break
            # Batches shrink toward the end, so that the workers finish together.
            size = min(run.batch_size, max(left // workers.room, run.batch_size // 8, 1), left)
            batch = Batch(range(run.issued, run.issued + size), run.name, columns)
            pending.append((run, size, workers.submit(at, batch)))
            run.issued += size
        if not pending:
            return
        run, size, wait = pending.popleft()
        harvest = wait()
        if harvest.fault:
            raise reproduced(run.plan, harvest.fault)
        fitting = int(size * min(16, _BATCH_SECONDS / max(harvest.seconds, 1e-9)))
        run.batch_size = max(1, min(fitting, _MOST_CSV_ROWS) if columns else fitting)
        yield run, harvest


def _gather(harvests: Iterator[tuple[_Run, Harvest]], runs: Sequence[_Run], venue: Venue) -> None:
    clock = None
    for run, harvest in harvests:
        # The clock starts with the first game, after the workers have loaded the rules.
        now = time.perf_counter()
        run.seconds, clock = run.seconds + (harvest.seconds if clock is None else now - clock), now
        run.tally = added(run.tally, harvest.tally)
        if venue.csv:
            venue.csv.write(harvest.csv)
        if venue.progress:
            venue.progress(sum(each.done for each in runs), sum(each.plan.games for each in runs))


def reproduced(plan: Plan, fault: GameFault) -> RulekitError:
    """A worker has only the merged text, so the error is raised again here, at its own file."""
    error = table_for(plan, fault.number % plan.rotations).reproduce(fault)
    return error or RulekitError(
        f"game {fault.number} of seed {plan.seed} hit a rule error that doesn't happen again; "
        "a plugin's function must give the same answer each time"
    )


def _simulation(run: _Run) -> Simulation:
    return Simulation(run.plan, run.name, run.done, run.seconds, run.tally)


def count_choices(played: Simulation) -> Tally:
    """Its tally, with the legal moves a decision."""
    _count_choices(run := _Run(played.plan, "", tally=dict(played.tally), seconds=played.seconds))
    return run.tally


def _count_choices(run: _Run, *, in_haste: bool = False) -> None:
    """Listing every legal move is slow, so the first games are played once more to count them."""
    if not run.done or not is_all_compiled(run.plan) or "choices" in run.tally:
        return
    fitting = int(_CHOICES_DECISIONS / (decisions := max(run.tally["decisions"].mean, 1)))
    plan, games = run.plan, min(run.done, _CHOICES_GAMES, max(fitting, _CHOICES_GAMES // 10))
    in_python = run.seconds / run.done * (1 if plan.backend == "python" else _NATIVE_GAIN)
    if in_haste and in_python > _HASTY_SECONDS / 4:
        return
    listed = games * decisions * max(plan.game.move_count, 20)
    if in_haste or listed < _WORTH_COMPILING:
        plan = replace(plan, backend="python")
    deadline = time.process_time() + _HASTY_SECONDS
    tables = [CompiledTable(plan, at, breadth=True) for at in range(min(plan.rotations, games))]
    tally: Tally = {}
    # Only a full list can show that a player has more legal moves than the engine allows.
    with suppress(GameFault):
        for number in range(games):
            if in_haste and time.process_time() > deadline:
                break
            table = tables[number % plan.rotations]
            rows = table.rows(range(number, number + 1))
            tally = added(tally, choices_tally(table.columns, rows))
        run.tally = added(run.tally, tally)
