"""Reads the kinds of piece, and works out the fields of each piece and where it starts."""

import re
from collections import Counter
from dataclasses import replace
from itertools import product
from math import prod

from rulekit import limits
from rulekit.diagnostics import Diagnostic, Span, did_you_mean, listing, rewrite
from rulekit.language.declarations.constants import Constants, Seat, Single
from rulekit.language.declarations.domains import Domains
from rulekit.language.declarations.lookalikes import columns
from rulekit.language.model.boards import DIRECTIONS
from rulekit.language.model.box import Box, Domain, Kind, Zone
from rulekit.language.syntax.parser import canonical, require_name
from rulekit.language.syntax.tree import Mistake
from rulekit.source.nodes import Mapping, Node, Scalar, leaves

Row = dict[str, Single]

COUNTS = re.compile(
    r"\w*copies\w*|copy|(\w+_)?(count|quantity|qty)|how_many\w*|amount|num|times|number_of_\w+",
    re.IGNORECASE,
)
_WAYS = tuple(DIRECTIONS)
_TILE_SHAPES = (
    ("east", "west"),
    _WAYS[::2],
    _WAYS[1::2],
    tuple(way for way in _WAYS if way not in ("north", "south")),
    _WAYS,
)


def read_kind(name: str, node: Mapping, earlier: list[Kind], sets: int, domains: Domains) -> Kind:
    """`sets` is the number of zones that they start in, each of which gets a set of its own."""
    counted = _counted(_untitled_rows(node, domains), node, domains)
    rows = [row for row, copies in counted for _ in copies]
    names = dict.fromkeys(field for row in rows for field in row)
    first = earlier[-1].pieces.stop if earlier else 0
    require_few(first + len(rows) * sets, node.span)
    fields = {f: domains.of([row.get(f) for row in rows] * sets, node.span) for f in names}
    # Rules may still speak of what has no copies with these settings.
    unmade = [row for row, copies in counted if not copies]
    for field in dict.fromkeys(field for row in unmade for field in row):
        values = [row.get(field) for row in unmade]
        made = {row.get(field) for row in rows}
        domains.constants.absent |= {v for v in values if isinstance(v, str) and v not in made}
        if field not in fields and set(values) != {None}:
            blank = domains.of([*values, None], node.span)
            fields[field] = Domain(blank.type, (blank.values[-1],) * (len(rows) * sets))
    faces = node.get("faces")
    pieces = range(first, first + len(rows) * sets)
    return Kind(name, len(earlier), pieces, fields, domains.read(faces) if faces else None)


def _untitled_rows(node: Mapping, domains: Domains) -> list[Row]:
    """The pieces of `each` and `list` are written as their values, which are single words."""
    listed = node.entry("list")[0] if node.get("list") else None
    hint = rewrite(listed.span, "rows", "write {} in place of `list`") if listed else None
    for key, _ in node:
        if key.text in ("and_rows", "changes", "defaults", "read_as"):
            raise Mistake(key.span, f"`{key.text}` is for pieces from `rows` or a sheet", hint)
    try:
        return _rows(node, domains)
    except Mistake as mistake:
        for cell in (cell for field in ("name", "text") for cell in columns(node).get(field, ())):
            if cell.span == mistake.diagnostic.span and " " in cell.text:
                message = "a symbol is a single word, and only `rows` have titles and texts"
                raise Mistake(cell.span, message, hint) from None
        raise


def require_few(count: int, span: Span) -> None:
    if count > limits.PIECES:
        raise Mistake(span, f"a game can't have more than {limits.PIECES:,} pieces")


def _rows(node: Mapping, domains: Domains) -> list[Row]:
    each = {}
    for key, values in node.section("each"):
        each[require_name(key.text, key.span)] = _each(key, values, domains.constants)
        domains.read(values)
    require_few(prod(map(len, each.values())), node.span)
    rows = [dict(zip(each, values, strict=True)) for values in product(*each.values())]
    listed = _listed_rows(node, domains.constants)
    return listed if listed and not each else rows + listed


def _each(key: Scalar, values: Node, constants: Constants) -> tuple[Single, ...]:
    if key.text == "copies" and isinstance(values, Scalar) and type(values.value) is int:
        hint = "write it beside `each`, not inside it"
        raise Mistake(key.span, "here `copies` would be a field of the pieces", hint)
    return constants.collection(values)


def _listed_rows(node: Mapping, constants: Constants) -> list[Row]:
    values = {name: iter(constants.items(cells)) for name, cells in columns(node).items()}
    return [
        {require_name(key.text, key.span): next(values[key.text]) for key, _ in item}
        if isinstance(item, Mapping)
        else {"name": next(values["name"])}
        for item in node.several("list")
    ]


def _counted(rows: list[Row], node: Mapping, domains: Domains) -> list[tuple[Row, range]]:
    copies, number = node.get("copies"), domains.constants.number
    counts = [1] * len(rows)
    if isinstance(copies, Mapping):
        words = [
            {_word(value) for value in row.values()} | {*map(str, row.values())} for row in rows
        ]
        for key, written in copies:
            word, count = canonical(key.text), number(written, "`copies`", 0, limits.PIECES)
            if not any(word in row for row in words) and word not in domains.constants.absent:
                hint = did_you_mean(word, set().union(*words))
                raise Mistake(key.span, f"none of these pieces is a `{word}`", hint)
            counts = [count if word in row else n for row, n in zip(words, counts, strict=True)]
    elif (field := node.text("copies")) in columns(node) and not domains.constants.knows(field):
        cells = iter(columns(node)[field])
        for at, row in enumerate(rows):
            if canonical(field) in row:
                counts[at] = number(next(cells), f"`{field}`", 0, limits.PIECES)
                del row[canonical(field)]
    elif copies:
        is_unknown = field.isidentifier() and not domains.constants.knows(field)
        if is_unknown and (hint := did_you_mean(field, columns(node))):
            raise Mistake(copies.span, f"these pieces have no field `{field}`", hint)
        counts = [number(copies, "`copies`", 0, limits.PIECES)] * len(rows)
    require_few(sum(counts), node.span)
    return list(zip(rows, map(range, counts), strict=True))


def _word(value: Single) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def uncounted_rows(root: Mapping) -> list[Diagnostic]:
    """Warnings for rows that seem to say how many there are, in a field that no rule reads."""
    warnings = []
    for name, kind in root.section("pieces"):
        assert isinstance(kind, Mapping)
        rows = [row for row in kind.several("list") if isinstance(row, Mapping)]
        keys = {key.text: key for row in reversed(rows) for key, _ in row}
        for field, key in keys.items():
            is_count = COUNTS.fullmatch(field) and field != kind.text("copies")
            if is_count and not _is_read(field, root):
                message = f"`{field}` is only a field here, so it doesn't say how many there are"
                hint = f"to count the `{name.text}` by it, write `copies: {field}` beside `list`"
                warnings.append(Diagnostic(key.span, message, hint, "warning"))
        cells = [row.entries[0] for row in rows if len(row.entries) == 1]
        is_tally = len(cells) == len(rows) == len(keys) > 1 and all(
            isinstance(n, Scalar) and type(n.value) is int and not _is_read(key.text, root)
            for key, n in cells
        )
        if is_tally:
            key, count = cells[0][0], cells[0][1].span.text
            message = f"this is one piece with a field `{key.text}`, not {count} of them"
            hint = (
                f"write `{{name: {key.text}, copies: {count}}}`, and `copies: copies` beside `list`"
            )
            warnings.append(Diagnostic(key.span, message, hint, "warning"))
    return warnings


def _is_read(field: str, root: Mapping) -> bool:
    reading = re.compile(rf"[\w)\]]\.{re.escape(field)}\b")
    return any(reading.search(leaf.text) for leaf in leaves(root))


def sets_needed(node: Mapping, zone: Mapping, domains: Domains) -> int:
    """One set for each instance of the start zone, unless a field says where a piece belongs."""
    names = domains.constants.names
    fields = [set(_each(*entry, domains.constants)) for entry in node.section("each")]
    keys = [names.get("players" if k.text == "player" else k.text) for k in zone.lines("per")]
    return prod(
        len(values)
        for values in keys
        if isinstance(values, tuple) and not any(_belongs(field, values) for field in fields)
    )


def _belongs(field: set[Single], keys: tuple[Single, ...]) -> bool:
    return field == set(keys) or (isinstance(keys[0], Seat) and field <= set(keys))


def _misspelt_sides(kind: Kind) -> list[tuple[str, str]]:
    """Fields such as `northeast`, and `ne` where several are as short, with what was meant."""
    joined = {way.replace("_", ""): way for way in DIRECTIONS}
    short = {"".join(part[0] for part in way.split("_")): way for way in DIRECTIONS}
    meant = joined | short if len(short.keys() & kind.fields) > 1 else joined
    return [(f, meant[f]) for f in kind.fields if f in meant and meant[f] not in kind.fields]


def rotation_var(kind: Kind, name: Scalar) -> Mapping:
    """The declaration of the var that `turns` names."""
    sides = [way for way in DIRECTIONS if way in kind.fields]
    if misspelt := _misspelt_sides(kind):
        message = f"`{kind.name}` can't turn, since `{misspelt[0][0]}` is no direction"
        hint = f"write {listing((way for _, way in misspelt), 'and')}"
        raise Mistake(name.span, message, hint)
    if not sides:
        hint = "give them fields that are named for directions, as in `{north: road, east: field}`"
        raise Mistake(name.span, f"`{kind.name}` have no sides to turn", hint)
    # A turn takes each side to the next, so one that is missing would be skipped.
    shape = next(shape for shape in _TILE_SHAPES if {*sides} <= {*shape})
    if missing := [way for way in shape if way not in sides]:
        message = f"`{kind.name}` can't turn, since none of them has {listing(missing)}"
        raise Mistake(name.span, message, "give each side a value on at least one of them")
    texts = {"per": kind.name, "one_of": f"0..{len(kind.facings) - 1}", "start": "0"}
    words = ((Scalar(k, k, name.span), Scalar(v, v, name.span)) for k, v in texts.items())
    return Mapping(tuple(words), name.span)


def with_starts(kind: Kind, zone: Zone, start: Scalar, box: Box, taken: Counter[int]) -> Kind:
    """`taken` counts the pieces that each instance of a zone has been given so far."""
    if kind.index not in zone.holds:
        message = f"`{zone.name}` doesn't hold `{kind.name}`"
        raise Mistake(start.span, message, "add them to its `holds`")
    matching = {
        at: field
        for at, per in enumerate(zone.per)
        for field in reversed(list(kind.fields.values()))
        if field.type.sort is per.type.sort and set(field.values) == set(per.values)
    }
    by_keys: dict[tuple[int, ...], list[int]] = {}
    for first in zone.places[:: zone.size]:
        by_keys.setdefault(tuple(box.places[first].keys[at] for at in matching), []).append(first)
    starts = []
    for number in range(len(kind.pieces)):
        homes = by_keys[tuple(field.values[number] for field in matching.values())]
        home = homes[number * len(homes) // len(kind.pieces)]
        if zone.shape != "pile" and taken[home] == zone.size * max(zone.stack, 1):
            message = f"`{zone.name}` has too few slots for all the `{kind.name}`"
            raise Mistake(start.span, message, "start them in a pile, and lay them out in `setup`")
        starts.append(home if zone.shape == "pile" else home + taken[home] % zone.size)
        taken[home] += 1
    return replace(kind, starts=tuple(starts))
