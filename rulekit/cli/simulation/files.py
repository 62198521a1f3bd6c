"""Where a run's rows and report go: to a file, or with `-` to standard output."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from rulekit.diagnostics import printable
from rulekit.errors import RulekitError, cause_of
from rulekit.whole_files import replacement

STANDARD_OUTPUT = Path("-")


@contextmanager
def written(path: Path | None) -> Iterator[TextIO | None]:
    """It is opened before the games are played, so that a wrong path wastes none."""
    if path is None or path == STANDARD_OUTPUT:
        yield sys.stdout if path else None
        return
    try:
        with replacement(path) as file:
            yield file
    except OSError as error:
        cause = cause_of(error)
        raise RulekitError(printable(f"can't write {path}: {cause}")) from None
