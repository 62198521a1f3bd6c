"""Keeps the names that a game lists under `private` out of a variant's way."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rulekit.source.names import name_at
from rulekit.source.nodes import Mapping, Node, Scalar, Sequence

_WORD = re.compile(r"\w+")


def out_of_the_way(game: Mapping, variant: Mapping) -> Mapping:
    """The game, with another name for each private one that the variant has a use for."""
    private = [line.text for line in game.lines("private")]
    wanted = set(_words(variant)) if private else set()
    if wanted.isdisjoint(private):
        return game
    taken, others = wanted | set(_words(game)), {}
    for name in filter(wanted.__contains__, private):
        other = name
        while other in taken:
            other = f"own_{other}"
        taken.add(other)
        others[name] = other
    return _renamed_mapping(game, others)


def public_part(game: Mapping) -> Mapping:
    private = {line.text for line in game.lines("private")}

    def public(title: str, section: Node) -> Node:
        if not (private and isinstance(section, Mapping)):
            return section
        kept = (entry for entry in section if name_at((title,), entry[0].text) not in private)
        return Mapping(tuple(kept), section.span)

    return Mapping(tuple((key, public(key.text, value)) for key, value in game), game.span)


def _words(node: Node) -> Iterator[str]:
    if isinstance(node, Scalar):
        yield from _WORD.findall(node.text)
        return
    parts = node.items if isinstance(node, Sequence) else [p for entry in node for p in entry]
    for part in parts:
        yield from _words(part)


def _renamed(node: Node, others: dict[str, str]) -> Node:
    if isinstance(node, Scalar):
        return _renamed_scalar(node, others)
    if isinstance(node, Sequence):
        return Sequence(tuple(_renamed(item, others) for item in node.items), node.span)
    return _renamed_mapping(node, others)


def _renamed_mapping(node: Mapping, others: dict[str, str]) -> Mapping:
    entries = ((_renamed_scalar(key, others), _renamed(value, others)) for key, value in node)
    return Mapping(tuple(entries), node.span)


def _renamed_scalar(node: Scalar, others: dict[str, str]) -> Scalar:
    text = _WORD.sub(lambda word: others.get(word[0], word[0]), node.text)
    # The text no longer runs in step with the file, so a message points at all of it.
    return node if text == node.text else replace(node, value=text, text=text, runs=())
