"""The flags of the commands that play many games."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from rulekit.analysis.runs.scheduler import MOST_JOBS


class BackendName(StrEnum):
    auto = "auto"
    python = "python"
    native = "native"


Rotate = Annotated[
    bool, typer.Option("--rotate", help="Move the bots on by one seat after each game.")
]
Backend = Annotated[
    BackendName, typer.Option("--backend", help="auto takes native where it can be used.")
]
Jobs = Annotated[
    int, typer.Option("--jobs", metavar="N", min=1, max=MOST_JOBS, help="Processes to play in.")
]
Cluster = Annotated[
    str | None,
    typer.Option("--cluster", metavar="ADDRESS", help="Play on the workers of a Dask scheduler."),
]
Csv = Annotated[
    Path | None,
    typer.Option("--csv", metavar="FILE", help="Write one row a game; `-` prints them."),
]
Report = Annotated[
    Path | None, typer.Option("--report", metavar="FILE", help="Write an HTML page with charts.")
]
