"""Waits for an author to save a file."""

import os
import time
from collections.abc import Iterable, Mapping
from pathlib import Path

_PAUSE = 0.2

Stamp = tuple[int, int, int] | None


def stamps(paths: Iterable[Path]) -> dict[Path, Stamp]:
    return {path: _stamp(path) for path in paths}


def wait_for_change(seen: Mapping[Path, Stamp]) -> None:
    """Returns once the files are still again: an editor may save in several steps."""
    while (now := stamps(seen)) == seen:
        time.sleep(_PAUSE)
    while True:
        time.sleep(_PAUSE)
        before, now = now, stamps(seen)
        if now == before:
            return


def _stamp(path: Path) -> Stamp:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
