"""Works out before play which items pass a test that reads nothing of the state."""

from collections.abc import Iterable
from itertools import product
from math import prod

from rulekit.compiler.ir import steps, values
from rulekit.compiler.ir.steps import Step
from rulekit.compiler.ir.values import Expr, Local, Node, Row, Seq, part

_MOST_TESTS = 5_000


class _OnlyInPlay(Exception):
    """The value depends on the state, or working it out is a fault."""


def tabulated(
    source: Seq, item: Local, needed: list[Step], test: Expr
) -> tuple[tuple[tuple[int, ...], ...], Expr] | None:
    """A row of passing items for each value of the variables involved, and which row it is."""
    sets = [step for step in needed if isinstance(step, steps.Set)]
    if len(sets) < len(needed) or not isinstance(source, values.Range | Row):
        return None
    own = {item, *(step.local for step in sets)}
    read = dict.fromkeys(_variables([source, *(step.value for step in sets), test]))
    inputs = [variable for variable in read if variable not in own]
    ranges = [range(variable.lo, variable.hi + 1) for variable in inputs]
    if prod(map(len, ranges)) * max(1, source.capacity) > _MOST_TESTS:
        return None

    def passes(known: dict[Node, int]) -> bool:
        for step in sets:
            known[step.local] = _value(step.value, known)
        return bool(_value(test, known))

    try:
        settings = [dict[Node, int](zip(inputs, given, strict=True)) for given in product(*ranges)]
        rows = tuple(
            tuple(n for n in _items(source, known) if passes(known | {item: n}))
            for known in settings
        )
    except _OnlyInPlay:
        return None
    index = values.expr(0)
    for variable, possible in zip(inputs, ranges, strict=True):
        index = index * len(possible) + (variable - variable.lo)
    return rows, index


def _variables(nodes: Iterable[Node]) -> Iterable[Local]:
    """In the order written, so that the table is the same in every process."""
    for node in nodes:
        yield from [node] if isinstance(node, Local) else _variables(node.parts)


def _at(table: tuple[int, ...] | tuple[tuple[int, ...], ...] | range, index: int) -> int:
    if not 0 <= index < len(table):
        raise _OnlyInPlay
    return index


def _items(seq: Node, known: dict[Node, int]) -> tuple[int, ...] | range:
    if isinstance(seq, values.Range):
        return range(_value(part(seq), known), _value(part(seq, 1), known))
    if isinstance(seq, Row):
        return seq.rows[_at(seq.rows, _value(part(seq), known))]
    raise _OnlyInPlay


def _value(node: Expr, known: dict[Node, int]) -> int:
    match node:
        case values.Const():
            return node.lo
        case values.Local():
            return known[node]
        case values.Lookup():
            return node.table[_at(node.table, _value(part(node), known))]
        case values.Checked() if node.lo <= (value := _value(part(node), known)) <= node.hi:
            return value
        case values.Operation() if node.sign not in ("length", "item", "position", "lowest"):
            return _operation(node, _value(part(node), known), known)
    raise _OnlyInPlay


def _operation(node: values.Operation, first: int, known: dict[Node, int]) -> int:
    match node.sign:
        case "same":
            return first
        case "not":
            return int(not first)
        case "and" | "or":
            return _value(part(node, 1), known) if bool(first) == (node.sign == "and") else first
        case "select":
            return _value(part(node, 1 if first else 2), known)
        case "in":
            return int(first in _items(node.parts[1], known))
    second = _value(part(node, 1), known)
    if (node.sign in ("//", "%") and not second) or (node.sign in ("<<", ">>") and second < 0):
        raise _OnlyInPlay
    return int(values.FOLDS[node.sign](first, second))
