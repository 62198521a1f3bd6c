"""`rulekit review`: what is wrong with a game, found by bots that learn it on the spot."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table

from rulekit.analysis import SimulationError
from rulekit.analysis.reviews import text
from rulekit.analysis.reviews.result import Review
from rulekit.analysis.reviews.session import ReviewInterrupted, review
from rulekit.analysis.runs.scheduler import MOST_JOBS
from rulekit.cli import flags
from rulekit.cli.simulation import run_flags as measuring
from rulekit.cli.simulation.files import STANDARD_OUTPUT, written
from rulekit.cli.simulation.progress import Sitting, leave_save
from rulekit.cli.simulation.results import print_heading, print_sheet, print_trimmed
from rulekit.cli.slow_back_end import note_a_slow_back_end
from rulekit.errors import SaveError, cause_of
from rulekit.shell import as_argument, command_line
from rulekit.terminal.output import console, note, plain, print_json
from rulekit.waits import waiting_for

Seconds = Annotated[float, typer.Option("--seconds", metavar="S", help="How long it may take.")]
Only = Annotated[
    str | None,
    typer.Option(
        "--only",
        metavar="WHAT",
        help="length, seats, skill, power, course, child, or one choice such as 'buy smithy'.",
    ),
]
Jobs = Annotated[
    int | None,
    typer.Option(
        "--jobs", metavar="N", min=1, max=MOST_JOBS, help="Cores to use. Default: up to 4."
    ),
]
Saves = Annotated[
    Path | None,
    typer.Option(
        "--saves", metavar="FOLDER", help="Where to save example games. Default: review-GAME."
    ),
]
_USUAL_JOBS, _STOPPED = 4, 130


def command(
    game: flags.GameName,
    seconds: Seconds = 60.0,
    only: Only = None,
    players: flags.Players = None,
    variants: flags.Variants = None,
    settings: flags.Settings = None,
    plugins: flags.Plugins = None,
    seed: flags.Seed = None,
    backend: measuring.Backend = measuring.BackendName.auto,
    jobs: Jobs = None,
    cluster: measuring.Cluster = None,
    as_json: flags.Json = False,
    report: measuring.Report = None,
    saves: Saves = None,
) -> None:
    """Let bots learn a game, and say what is wrong with it."""
    jobs = jobs or (1 if cluster is not None else min(os.cpu_count() or 1, _USUAL_JOBS))
    Sitting(backend, jobs, cluster, plugins or (), as_json, None, report)
    loaded, is_stopped = flags.load_game(game, players, variants, settings, plugins), False
    if backend is measuring.BackendName.auto:
        note_a_slow_back_end(loaded)
    with written(report, [loaded]) as page:
        try:
            with waiting_for(f"Reviewing {loaded.title}") as progress:
                found = review(
                    loaded,
                    seconds,
                    only=only,
                    seed=seed,
                    backend=backend.value,
                    jobs=jobs,
                    cluster=cluster,
                    plugins=plugins or (),
                    progress=progress,
                )
        except ReviewInterrupted as stop:
            found, is_stopped = stop.review, True
            note(f"Stopped after {found.seconds:.0f} of {seconds:g} seconds.")
            if page and not found.tables:
                note("No game was measured yet, so no report is written.")
                raise typer.Exit(_STOPPED) from None
        except SimulationError as error:
            leave_save(error)
            raise typer.Exit(1) from None
        if page:
            page.write(found.page())
    words = ["rulekit", "review", as_argument(game), *["--players", str(players)] * bool(players)]
    for flag, given in (("--variant", variants), ("--set", settings), ("--plugin", plugins)):
        words += [word for each in given or () for word in (flag, each)]
    words += ["--seed", str(found.seed), *["--seconds", f"{seconds:g}"] * (seconds != 60)]
    commands = [command_line([*words, "--only", each.only]) for each in found.findings]
    saved = [None] * len(commands) if is_stopped else _saved(found, saves)
    if as_json:
        data = found.to_dict()
        for finding, line, path in zip(data["findings"], commands, saved, strict=True):
            finding |= {"command": line, "save": path}
        print_json(data)
    elif report != STANDARD_OUTPUT:
        _show(found, commands, saved)
        if report:
            note(f"Wrote {report}")
    if is_stopped:
        raise typer.Exit(_STOPPED)


def _saved(found: Review, folder: Path | None) -> Sequence[str | None]:
    """A review is not lost for want of a place for its examples."""
    folder = folder or Path("review-" + re.sub(r"[^\w-]", "", found.game.name)[:60])
    paths: list[str | None] = [None] * len(found.findings)
    for at, finding in enumerate(found.findings):
        if match := found.example(finding):
            match.notes["finding"] = finding.text
            path = folder / f"{found.seed}-{at + 1}-{finding.kind}.json"
            try:
                folder.mkdir(parents=True, exist_ok=True)
                match.save(path)
            except (OSError, SaveError) as error:
                cause = cause_of(error) if isinstance(error, OSError) else error
                note(f"No example games are saved in {folder}: {cause}")
                break
            paths[at] = str(path)
    return paths


def _show(found: Review, commands: Sequence[str], saved: Sequence[str | None]) -> None:
    to = console()
    print_heading(to, text.title(found), text.method(found))
    for number, (finding, line, path) in enumerate(
        zip(found.findings, commands, saved, strict=True)
    ):
        grid = Table.grid(padding=(0, 1))
        grid.add_column()
        grid.add_column(overflow="fold")
        grid.add_row(f"{number + 1}.", plain(finding.text, "bold"))
        print_trimmed(to, grid)
        replay = [command_line(["rulekit", "replay", as_argument(path)])] if path else []
        for each in (line, *replay):
            to.print(plain(f"   {each}", "dim"), soft_wrap=True)
    closing = f"\n{text.correction(found)}" if found.findings else text.nothing_found(found)
    print_trimmed(to, plain(closing, "dim" if found.findings else "bold"))
    for warning in text.warnings(found):
        print_trimmed(to, plain(f"\n{warning}", "yellow"))
    for section in text.sections(found):
        to.print(plain(f"\n{section.heading}", "bold"))
        print_trimmed(to, plain(section.text))
        for sheet in section.sheets:
            print_sheet(to, sheet)
