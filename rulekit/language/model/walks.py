"""Visits checked rules without regard to their order."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from typing import cast

from rulekit.language.model import terms


def parts_of(root: object, *, into_calls: bool = True) -> Iterator[object]:
    """Every term, statement and choice that `root` leads to, each once."""
    pending, seen = [root], set[int]()
    while pending:
        part = pending.pop()
        if names := _fields_of(cast(type, type(part))):
            if id(part) not in seen and (into_calls or not isinstance(part, terms.Routine)):
                seen.add(id(part))
                yield part
                pending += [getattr(part, name) for name in names]
        elif isinstance(part, tuple | list):
            pending += part
        elif part is not None and isinstance(part, Mapping):
            pending += part.values()


@cache
def _fields_of(kind: type) -> tuple[str, ...]:
    """Those that can lead on. There are none outside of checked rules."""
    if kind.__module__ != terms.__name__ or not is_dataclass(kind):
        return ()
    names = tuple(field.name for field in fields(kind))
    return tuple(name for name in names if name not in ("type", "span")) or names


def uses(root: object, name: str) -> Iterator[terms.Apply]:
    """Each use of one entry of the library."""
    for part in parts_of(root):
        if isinstance(part, terms.Apply) and part.builtin.name == name:
            yield part
