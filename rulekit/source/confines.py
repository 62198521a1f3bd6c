"""Keeps a process that reads rules for a page away from files that are no part of them."""

import os
from collections.abc import Collection, Iterable
from pathlib import Path

SHEETS = (".csv", ".tsv", ".xlsx")

_folders: list[Path] = []
_rulesets: list[Path] = []


def confine(folder: Path, rulesets: Iterable[Path]) -> None:
    """From now on, rules reach only what is in `folder` and not hidden, these, and their sheets."""
    _folders[:] = [Path(os.path.realpath(folder))]
    _rulesets[:] = [Path(os.path.realpath(path)) for path in rulesets]


def is_in_reach(path: Path, suffixes: Collection[str]) -> bool:
    """A link counts as what it leads to."""
    if not _folders:
        return True
    real = Path(os.path.realpath(path))
    if real.suffix.lower() not in suffixes:
        return False
    beside = {each.parent for each in _rulesets} if real.suffix.lower() in SHEETS else ()
    return real in _rulesets or any(_shows(folder, real) for folder in (*_folders, *beside))


def _shows(folder: Path, path: Path) -> bool:
    is_inside = path.is_relative_to(folder)
    return is_inside and not any(part.startswith(".") for part in path.relative_to(folder).parts)
