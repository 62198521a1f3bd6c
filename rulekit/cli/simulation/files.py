"""Writes a result's file so that an older one stays whole until the new one is."""

import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from rulekit.diagnostics import printable
from rulekit.errors import RulekitError

STANDARD_OUTPUT = Path("-")


@contextmanager
def written(path: Path | None) -> Iterator[TextIO | None]:
    """It is opened before the games are played, so that a wrong path wastes none."""
    if path is None or path == STANDARD_OUTPUT:
        yield sys.stdout if path else None
        return
    # A device or a pipe can't be replaced, only written to.
    is_special = os.path.exists(path) and not os.path.isfile(path)
    target = Path(os.path.realpath(path))
    draft = path if is_special else target.parent / f".{secrets.token_hex(6)}.writing"
    try:
        with open(draft, "w", encoding="utf-8", newline="") as file:
            yield file
        if not is_special:
            os.replace(draft, target)
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise RulekitError(printable(f"can't write {path}: {cause}")) from None
    finally:
        if not is_special:
            with suppress(OSError):
                draft.unlink()
