"""Reads a map: its slots, the links between them, and the fields of both."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rulekit.diagnostics import did_you_mean, listing, respell
from rulekit.identities import frozen_node
from rulekit.language.declarations.domains import Domains
from rulekit.language.declarations.shapes import slot_names
from rulekit.language.model import boards
from rulekit.language.model.boards import Board, Cell, Link
from rulekit.language.syntax.parser import canonical
from rulekit.language.syntax.tree import Findings, Mistake
from rulekit.source.nodes import Mapping, Node, Scalar, Sequence

_CHAIN = re.compile(r"\s+(?:--?|–|—|(->|→|>))\s+")
_SQUARE = re.compile(r"([a-z])([1-9][0-9]?)")
_LINK_KEYS = ("between", "from", "to", "direction")
_HOW = "write it like `york - leeds`, or `york -> leeds` for one way only"


@frozen_node
class Map:
    board: Board
    slot_fields: tuple[Mapping, ...]
    link_fields: tuple[Mapping, ...]
    """For each slot and for each link, the keys that are the author's own."""


def read_map(zone: Mapping, domains: Domains, findings: Findings) -> Map:
    written = zone.entry("map")[1]
    rows = written.items if isinstance(written, Sequence) else ()
    if rows:
        written = Sequence(tuple(map(_name_of, rows)), written.span)
    names = slot_names(written, domains)
    reader = _Links(names, domains)
    for node in zone.several("links"):
        for item in node.split_lines() if isinstance(node, Scalar) else (node,):
            with findings.catching():
                reader.read(item)
    board = boards.network(names, reader.links, _as_on_a_chessboard(names))
    return Map(board, tuple(_own_keys(row, ("name",)) for row in rows), tuple(reader.fields))


def fields_as_vars(rows: tuple[Mapping, ...], zone: str) -> Iterator[tuple[Scalar, Mapping]]:
    """A field of slots is a var of their zone, which starts as written."""
    keys = {key.text: key for row in reversed(rows) for key, _ in row}
    for name, key in sorted(keys.items(), key=lambda entry: entry[1].span.start):

        def word(text: str, key: Scalar = key) -> Scalar:
            return Scalar(text, text, key.span)

        given = [cell for row in rows if (cell := row.scalar(name))]
        is_flag = all(isinstance(cell.value, bool) for cell in given)
        blank = Scalar(False, "false", key.span) if is_flag else word("none")
        starts = Sequence(tuple(row.scalar(name) or blank for row in rows), key.span)
        entries: list[tuple[Scalar, Node]] = [(word("per"), word(zone)), (word("start"), starts)]
        if not is_flag:
            different = {cell.text: cell for cell in given}.values()
            entries.append((word("one_of"), Sequence(tuple(different), key.span)))
        yield key, Mapping(tuple(entries), key.span)


def _name_of(row: Node) -> Node:
    if not isinstance(row, Mapping):
        return row
    if name := row.scalar("name"):
        return name
    raise Mistake(row.span, "this slot has no name", "write it like `{name: york, gold: 2}`")


def _own_keys(row: Node, ours: tuple[str, ...]) -> Mapping:
    entries = row.entries if isinstance(row, Mapping) else ()
    return Mapping(tuple(entry for entry in entries if entry[0].text not in ours), row.span)


def _as_on_a_chessboard(names: list[str]) -> list[Cell] | None:
    squares = [found for name in names if (found := _SQUARE.fullmatch(name))]
    cells = [(ord(found[1]) - ord("a"), int(found[2]) - 1) for found in squares]
    return cells if len(cells) == len(names) else None


class _Links:
    def __init__(self, names: list[str], domains: Domains) -> None:
        self._names, self._domains = names, domains
        self._numbers = {name: number for number, name in enumerate(names)}
        self._taken: dict[tuple[int, int], int] = {}
        self.links: list[Link] = []
        self.fields: list[Mapping] = []

    def read(self, node: Node) -> None:
        row = node if isinstance(node, Mapping) else Mapping((), node.span)
        if row.get("from") and row.get("to") and not row.get("between"):
            stops, one_way = [row.entry("from")[1], row.entry("to")[1]], [True]
        elif row.get("from") or row.get("to") or (row is node and not row.get("between")):
            hint = "write `between: [york, leeds]`, or `from` and `to` for one way only"
            raise Mistake(node.span, "this link doesn't say which slots it joins", hint)
        else:
            stops, one_way = _stops(row.get("between") or node)
        if len(stops) < 2:
            raise Mistake(node.span, "a link joins two slots", _HOW)
        direction = self._direction(row.scalar("direction"))
        for (first, second), is_one_way in zip(pairwise(stops), one_way, strict=True):
            link = Link((self._slot(first), self._slot(second)), direction, is_one_way)
            if link.ends[0] == link.ends[1]:
                raise Mistake(second.span, f"this links `{second.span.text}` to itself", _HOW)
            self._require_free(link, row.get("direction") or node)
            self.links.append(link)
            self.fields.append(_own_keys(row, _LINK_KEYS))

    def _slot(self, node: Node) -> int:
        name = canonical(node.text.strip()) if isinstance(node, Scalar) else node.span.text
        if name in self._numbers:
            return self._numbers[name]
        is_run_together = len(self._numbers.keys() & re.findall(r"\w+", name)) > 1
        known = f"add it to `map`, which has {listing(self._names, 'and', 12)}"
        hint = _HOW if is_run_together else respell(node.span, name, self._names) or known
        raise Mistake(node.span, f"this link leads to `{name}`, which is not on the map", hint)

    def _direction(self, node: Scalar | None) -> int | None:
        if node is None:
            return None
        word = canonical(node.text.strip())
        if (meant := re.sub(r"(?<=th)[- ]?(?=east|west)", "_", word.lower())) != word and (
            hint := meant in boards.DIRECTIONS and did_you_mean(word, [meant])
        ):
            raise Mistake(node.span, f"`{word}` is not a direction", hint)
        return self._domains.read(Sequence((Scalar(word, word, node.span),), node.span)).values[0]

    def _require_free(self, link: Link, node: Node) -> None:
        for origin, way, target in boards.steps_of(link):
            if (other := self._taken.setdefault((origin, way), target)) != target:
                name, word = self._names[origin], [*self._domains.symbol_ids][way]
                message = f"`{word}` from `{name}` leads to `{self._names[other]}` already"
                raise Mistake(node.span, message, "a direction leads to one slot; use another")


def _stops(node: Node) -> tuple[list[Node], list[bool]]:
    """The slots of a chain, and for each link between them whether it goes one way only."""
    if not isinstance(node, Scalar):
        items = list(node.items) if isinstance(node, Sequence) else []
        return items, [False] * (len(items) - 1)
    signs = list(_CHAIN.finditer(node.text))
    bounds = [0, *(at for sign in signs for at in sign.span()), len(node.text)]
    stops: list[Node] = [
        Scalar(node.text[start:end], node.text[start:end], node.span_of(start, end))
        for start, end in zip(bounds[::2], bounds[1::2], strict=True)
    ]
    return stops, [bool(sign[1]) for sign in signs]
