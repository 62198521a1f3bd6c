"""Whether a tree has the form of a ruleset or a variant, with the place of each fault."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Literal

from rulekit.diagnostics import Diagnostic, Fix, Hint, Span
from rulekit.limits import ERRORS_SHOWN
from rulekit.source import key_hints
from rulekit.source.names import ONE_OF_THESE, SIGNED_SECTIONS, bare_name
from rulekit.source.nodes import Mapping, Node, Scalar, Sequence, to_data
from rulekit.source.reader import duplicate
from rulekit.source.schema import Fault, schema_faults

FORMAT = 1
_ABOUT_KEYS = ("additionalProperties", "propertyNames", "required")


def is_variant(root: Node) -> bool:
    """Also if `variant_of` is misspelt, so that the error is about that and nothing else."""
    return isinstance(root, Mapping) and any(
        re.fullmatch(r"varia\w{1,3}.?(of)?", key.text.casefold()) for key, _ in root
    )


def validate(root: Node, kind: Literal["ruleset", "variant"]) -> list[Diagnostic]:
    if not isinstance(root, Mapping):
        empty = isinstance(root, Scalar) and root.value is None
        message = "this file is empty" if empty else f"this file is not a {kind}"
        hint = f"a {kind} is made of `key: value` lines, and starts with `rulekit: {FORMAT}`"
        return [Diagnostic(_first_line(root.span), message, hint)]
    version = root.scalar("rulekit")
    if version and isinstance(version.value, int | float) and version.value >= FORMAT + 1:
        message = f"this file is in format {version.text}, and this rulekit reads format {FORMAT}"
        return [Diagnostic(version.span, message, "it needs a later version of rulekit")]
    faults = schema_faults(to_data(root), kind)
    located = (_locate(fault, root, kind) for fault in faults if not _follows(fault, faults))
    return list(islice(chain(located, _names_given_twice(root), _rival_keys(root)), ERRORS_SHOWN))


def _follows(fault: Fault, faults: list[Fault]) -> bool:
    """Whether a key is missing only because it is misspelt, which has its own message."""
    return fault.keyword == "required" and any(
        other.keyword == "additionalProperties"
        and other.path[:-1] == fault.path[:-1]
        and other.near == fault.path[-1]
        for other in faults
    )


def _locate(fault: Fault, root: Mapping, kind: str) -> Diagnostic:
    node: Node = root
    key: Scalar | None = None
    for step in fault.path[:-1] if fault.keyword == "required" else fault.path:
        if isinstance(node, Mapping):
            key, node = node.entry(str(step))
        elif isinstance(node, Sequence):
            key, node = None, node.items[int(step)]
    on_value = isinstance(node, Scalar) and node.text and fault.keyword not in _ABOUT_KEYS
    span = key.span if key and not on_value else _first_line(node.span)
    hint: Hint = None
    if key and fault.keyword == "additionalProperties":
        hint = key_hints.about_key(fault, key, node, root, kind)
    elif key and fault.keyword == "propertyNames":
        hint = key_hints.about_name(key)
    elif fault.keyword in ("type", "enum"):
        hint = key_hints.about_value(fault, key, node, root)
    elif fault.path == ("rulekit",) and fault.hint:
        hint = Fix(fault.hint, Span(span.file, span.start, span.start), f"rulekit: {FORMAT}\n")
    if not hint and fault.hint and fault.near:
        hint = Fix(fault.hint, span, fault.near)
    return Diagnostic(span, fault.message).with_hint(hint or fault.hint)


def _first_line(span: Span) -> Span:
    return Span(span.file, span.start, span.start + len(span.text.partition("\n")[0]))


def _names_given_twice(root: Mapping) -> Iterator[Diagnostic]:
    for section in SIGNED_SECTIONS:
        seen: dict[str, Scalar] = {}
        for key, _ in root.section(section):
            name = bare_name(key.text)
            if seen.setdefault(name, key) is not key:
                yield duplicate(key, seen[name], name)


def _rival_keys(root: Mapping) -> Iterator[Diagnostic]:
    for section, rivals in ONE_OF_THESE.items():
        for name, component in root.section(section):
            if isinstance(component, Mapping):
                given = [key for key, _ in component if key.text in rivals]
                for key in given[1:]:
                    message = f"`{name.text}` can't have both `{given[0].text}` and `{key.text}`"
                    yield Diagnostic(key.span, message, "keep one of them")
