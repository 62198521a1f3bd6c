"""Reads the values that vars start with."""

from collections.abc import Iterator

from rulekit.diagnostics import did_you_mean
from rulekit.language.check import coercion
from rulekit.language.check.expressions import Expressions
from rulekit.language.check.scope import Scope
from rulekit.language.model.box import Box, Domain, Var
from rulekit.language.model.terms import Const, Term
from rulekit.language.model.types import Sort
from rulekit.language.syntax.parser import canonical
from rulekit.language.syntax.tree import Mistake
from rulekit.source.nodes import Mapping, Node, Scalar, Sequence

Start = tuple[Var, tuple[int, ...], Term]


def read_starts(var: Var, check: Expressions) -> list[Start]:
    starts: list[Start] = []
    with check.context.findings.catching():
        for node, cells in _spread(var.start, var.per, 0, var.size, check.box):
            starts.append((var, cells, _value(node, var, check)))
    return starts


def _value(node: Scalar, var: Var, check: Expressions) -> Term:
    word = canonical(node.text)
    named = (
        var.one_of and var.type.sort in (Sort.SYMBOL, Sort.SLOT) and _words(var.one_of, check.box)
    )
    if named and word in named:
        return Const(var.type, node.span, var.one_of.values[named[word][0]] if var.one_of else 0)
    return coercion.fitted(check.formula(node, Scope({}, "a `start`")), var.type, check.box)


def _spread(
    node: Node | None, keys: tuple[Domain, ...], first: int, size: int, box: Box
) -> Iterator[tuple[Scalar, tuple[int, ...]]]:
    """Each written value, with the cells that it is for."""
    if node is None or isinstance(node, Scalar):
        yield from [(node, tuple(range(first, first + size)))] if node else []
        return
    if not keys:
        hint = "add `per`, to have one value for each player, slot or symbol"
        raise Mistake(node.span, "this var holds a single value", hint)
    count = len(keys[0].values)
    for child, positions in _children(node, keys[0], box):
        for at in positions:
            yield from _spread(child, keys[1:], first + at * (size // count), size // count, box)


def _children(node: Mapping | Sequence, key: Domain, box: Box) -> list[tuple[Node, list[int]]]:
    count = len(key.values)
    if isinstance(node, Sequence):
        length = box.zones[key.type.zones[0]].size if key.type.sort is Sort.SLOT else count
        if len(node.items) == length or (key.type.sort is Sort.PLAYER and len(node.items) > count):
            listed = enumerate(node.items[:count])
            return [(item, list(range(at, count, length))) for at, item in listed]
        each = key.type.sort.value.removeprefix("a ")
        message = f"this list has {len(node.items)} values, but needs {length}: one for each {each}"
        raise Mistake(node.span, message)
    words = _words(key, box)
    for word, _ in node:
        if canonical(word.text) not in words and word.text not in box.absent:
            message = f"this var has no value for `{word.text}`"
            raise Mistake(word.span, message, did_you_mean(word.text, words))
    return [(child, words.get(canonical(word.text), [])) for word, child in node]


def _words(key: Domain, box: Box) -> dict[str, list[int]]:
    """The positions in a domain that each word stands for."""
    words: dict[str, list[int]] = {}
    for at, value in enumerate(key.values):
        names = {box.word(key.type, value)}
        if key.type.sort is Sort.SLOT:
            place = box.places[value]
            names.add(place.zone.slot_names[place.index])
        elif key.type.sort is Sort.PIECE:
            face = box.faces[box.first_face[value]]
            names |= {face.name, face.short_name}
            names.add(box.piece_names[value].partition("/")[0])
        elif key.type.sort is Sort.PLAYER:
            names.add(str(value))
        for name in names:
            words.setdefault(name, []).append(at)
    return words
