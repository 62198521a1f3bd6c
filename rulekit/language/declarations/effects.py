"""Reads each piece's `effects`: lines that it adds to a rule, an action or a define."""

import re
from collections.abc import Iterator
from enum import Enum

from rulekit.diagnostics import did_you_mean, listing
from rulekit.identities import frozen_node
from rulekit.language.model.box import Box, Kind, Zone, tag_field
from rulekit.language.model.types import Sort
from rulekit.language.syntax.parser import canonical
from rulekit.language.syntax.tree import Findings, Mistake
from rulekit.source.names import WHILE_IN
from rulekit.source.nodes import Mapping, Node, Scalar
from rulekit.source.titles import title_word, with_signs

_TIMED = re.compile(r"(before|after|add\s+to)\s+(.*)", re.DOTALL)


class Timing(Enum):
    OWN = ""
    """When the rule is run for this very piece. The others hold while it lies in a zone."""
    BEFORE = "before"
    AFTER = "after"
    ADDED = "add to"


@frozen_node
class Effect:
    """It belongs to the pieces of a kind whose `field` has `value`."""

    kind: Kind
    field: str
    value: int
    timing: Timing
    heading: Scalar
    """Its key without the timing, as in `gain(p)`."""
    key: Scalar
    node: Node
    zones: tuple[Zone, ...]
    parameters: tuple[str, ...] = ()


def read_effects(root: Mapping, box: Box, findings: Findings) -> Iterator[Effect]:
    for name, node in root.section("pieces"):
        assert isinstance(node, Mapping)
        if not (section := node.section("effects")).entries:
            continue
        kind = box.kind_named[canonical(name.text)]
        bearers = _bearers(kind, box)
        for key, effects in section:
            found: list[Effect] = []
            with findings.catching():
                if key.text != WHILE_IN and (bearer := _bearer(key, bearers, kind, box)):
                    assert isinstance(effects, Mapping)
                    lying = effects if effects.get(WHILE_IN) else section
                    found = _of_one(kind, bearer, effects, _zones(lying, kind, box))
            yield from found


def _bearers(kind: Kind, box: Box) -> dict[str, tuple[str, int]]:
    """What a key can name: a title, else a tag, else a value of any field."""
    found: dict[str, tuple[str, int]] = {}
    for name in sorted(kind.fields, key=lambda name: name != "name"):
        field = kind.fields[name]
        if field.type.sort is Sort.SYMBOL or (field.type.sort is Sort.NUMBER and not kind.prints):
            for value in field.type.members or {*field.values} - {field.type.none}:
                found.setdefault(with_signs(box.word(field.type, value)), (name, value))
        for tag in kind.tags.values if kind.tags and name == "name" else ():
            found.setdefault(with_signs(box.symbols[tag]), (tag_field(box.symbols[tag]), 1))
    return found


def _bearer(
    key: Scalar, bearers: dict[str, tuple[str, int]], kind: Kind, box: Box
) -> tuple[str, int] | None:
    word = title_word(key.text)
    found = bearers.get(with_signs(key.text)) or bearers.get(word)
    if not found and box.absent.isdisjoint((word, key.text)):
        message = f"none of the `{kind.name}` is named `{key.text}`"
        raise Mistake(key.span, message, did_you_mean(word, bearers) or "add it, or delete this")
    return found


def _zones(holder: Mapping, kind: Kind, box: Box) -> tuple[Zone, ...]:
    fitting = {zone.name: zone for zone in box.zones if kind.index in zone.holds}
    names = [(canonical(line.text), line) for line in holder.lines(WHILE_IN)]
    for name, line in names:
        if name not in fitting:
            hint = did_you_mean(name, fitting) or f"they can lie in {listing(fitting)}"
            raise Mistake(line.span, f"`{name}` is not a zone that holds `{kind.name}`", hint)
    return tuple(fitting[name] for name in dict(names))


def _of_one(
    kind: Kind, bearer: tuple[str, int], effects: Mapping, zones: tuple[Zone, ...]
) -> list[Effect]:
    found = []
    for key, node in effects:
        if key.text == WHILE_IN:
            continue
        timed = _TIMED.fullmatch(key.text)
        timing = Timing(" ".join(timed[1].split()) if timed else "")
        if timed and not zones:
            message = "this doesn't say where the piece must lie for it to count"
            raise Mistake(key.span, message, f"add `{WHILE_IN}: ZONE` beside it")
        heading = Scalar(timed[2], timed[2], key.span_of(*timed.span(2))) if timed else key
        found.append(Effect(kind, *bearer, timing, heading, key, node, zones))
    if effects.get(WHILE_IN) and all(effect.timing is Timing.OWN for effect in found):
        message = f"`{WHILE_IN}` is for `before`, `after` and `add to`, and this piece has none"
        raise Mistake(effects.entry(WHILE_IN)[0].span, message, "add one, or delete this line")
    return found
