"""Visits checked rules without regard to their order."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass

from rulekit.language.model import terms


def parts_of(root: object, *, into_calls: bool = True) -> Iterator[object]:
    """Every term, statement and choice that `root` leads to, each once."""
    pending, seen = [root], set[int]()
    while pending:
        part = pending.pop()
        if id(part) in seen or (isinstance(part, terms.Routine) and not into_calls):
            continue
        seen.add(id(part))
        if isinstance(part, tuple | list):
            pending += part
        elif type(part).__module__ == terms.__name__ and is_dataclass(part):
            yield part
            pending += (getattr(part, field.name) for field in fields(part))
        elif isinstance(part, Mapping):
            pending += part.values()


def uses(root: object, name: str) -> Iterator[terms.Apply]:
    """Each use of one entry of the library."""
    for part in parts_of(root):
        if isinstance(part, terms.Apply) and part.builtin.name == name:
            yield part
