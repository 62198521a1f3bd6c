"""Runs the command line in this process."""

import io
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass

from rulekit.cli.app import main


@dataclass(frozen=True)
class Result:
    code: int
    out: str
    err: str


def run(*arguments):
    out, err, code = io.StringIO(), io.StringIO(), 0
    try:
        with redirect_stdout(out), redirect_stderr(err):
            main([str(argument) for argument in arguments])
    except SystemExit as stop:
        code = stop.code or 0
    return Result(code, out.getvalue(), err.getvalue())
