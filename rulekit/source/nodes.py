"""A YAML document as an immutable tree in which everything knows where it was written."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

from rulekit.diagnostics import Span


@dataclass(frozen=True)
class Scalar:
    """One value. `text` is what the author wrote, without quotes or block indentation.

    Each of `runs` pairs an offset in `text` with the offset in the file from which the two
    run in step, so a mistake inside a block of rules can be pointed at.
    """

    value: str | int | float | bool | None
    text: str
    span: Span
    runs: tuple[tuple[int, int], ...] = ()

    def span_of(self, start: int, end: int) -> Span:
        """Where `text[start:end]` stands in the file."""
        if not self.runs:
            return self.span
        first = self._file_offset(start)
        return Span(self.span.file, first, self._file_offset(end - 1) + 1 if end > start else first)

    def offset_of(self, span: Span) -> int | None:
        """Where in `text` a span of the file begins, if it lies in this value."""
        if span.file != self.span.file or not self.span.start <= span.start <= self.span.end:
            return None
        begun = [run for run in self.runs if run[1] <= span.start]
        return begun[-1][0] + span.start - begun[-1][1] if begun else 0

    def split_lines(self) -> tuple["Scalar", ...]:
        """Each line that isn't blank, as a value of its own."""
        return tuple(
            Scalar(line[0], line[0], self.span_of(*line.span()), self._runs_from(line.start()))
            for line in re.finditer(r"\S.*", self.text)
        )

    def _runs_from(self, start: int) -> tuple[tuple[int, int], ...]:
        return ((0, self._file_offset(start)),) if self.runs else ()

    def _file_offset(self, offset: int) -> int:
        found = max(0, bisect_right(self.runs, offset, key=lambda run: run[0]) - 1)
        in_text, in_file = self.runs[found]
        return min(in_file + offset - in_text, len(self.span.file.text))


@dataclass(frozen=True)
class Sequence:
    items: tuple["Node", ...]
    span: Span


@dataclass(frozen=True)
class Mapping:
    """Entries in the order written. Keys are compared by their text."""

    entries: tuple[tuple[Scalar, "Node"], ...]
    span: Span

    @cached_property
    def _by_key(self) -> dict[str, tuple[Scalar, "Node"]]:
        return {entry[0].text: entry for entry in self.entries}

    def get(self, key: str) -> "Node | None":
        entry = self._by_key.get(key)
        return entry[1] if entry else None

    def entry(self, key: str) -> tuple[Scalar, "Node"]:
        """A key that is known to be there, as it was written, and its value."""
        return self._by_key[key]

    def __iter__(self) -> Iterator[tuple[Scalar, "Node"]]:
        return iter(self.entries)

    def scalar(self, key: str) -> Scalar | None:
        node = self.get(key)
        return node if isinstance(node, Scalar) and node.value is not None else None

    def text(self, key: str) -> str:
        node = self.scalar(key)
        return node.text.strip() if node else ""

    def section(self, key: str) -> "Mapping":
        """The mapping under a key; an empty one if there is none."""
        node = self.get(key)
        return node if isinstance(node, Mapping) else Mapping((), self.span)

    def several(self, key: str) -> tuple["Node", ...]:
        """What stands under a key that takes one item or a list of them."""
        node = self.get(key)
        if node is None or (isinstance(node, Scalar) and node.value is None):
            return ()
        return node.items if isinstance(node, Sequence) else (node,)

    def lines(self, key: str) -> tuple[Scalar, ...]:
        return tuple(node for node in self.several(key) if isinstance(node, Scalar))


Node: TypeAlias = Scalar | Sequence | Mapping


def to_data(node: Node) -> Any:
    """The node as plain JSON data."""
    if isinstance(node, Scalar):
        return node.value
    if isinstance(node, Sequence):
        return [to_data(item) for item in node.items]
    return {key.text: to_data(value) for key, value in node}


def leaves(node: Node | None) -> list[Scalar]:
    """Every value at any depth, without the keys."""
    if node is None or isinstance(node, Scalar):
        return [node] if node else []
    children = node.items if isinstance(node, Sequence) else [value for _, value in node]
    return [leaf for child in children for leaf in leaves(child)]
