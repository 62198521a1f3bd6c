"""Works out before play which items pass a test that reads nothing of the state."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import product
from math import prod
from typing import Any

from rulekit.compiler.backends.python_values import Expressions
from rulekit.compiler.ir import steps, values
from rulekit.compiler.ir.steps import Step
from rulekit.compiler.ir.values import Expr, Local, Node, Row, Seq, Site

_MOST_TESTS = 5_000


Rows = tuple[tuple[int, ...], ...]
Guards = dict[int, Site]
"""For some inputs, by their position, the fault that it is sure to be if they are `none`."""
Made = dict[Hashable, tuple[Rows, Guards] | None]
"""Tables by the shape of their code, as one filter is written out in many places."""


class _Failed(Exception):
    def __init__(self, site: Site, value: int) -> None:
        self.site, self.value = site, value


def tabulated(
    source: Seq, item: Local, needed: list[Step], test: Expr, made: Made
) -> tuple[Rows, Expr] | None:
    """A row of passing items for each value of the variables involved, and which row it is."""
    inside = list(steps.walk(needed))
    is_plain = all(isinstance(step, steps.Set | steps.If) for step in inside)
    if not is_plain or not isinstance(source, values.Range | Row):
        return None
    own = {item, *(step.output() for step in inside)}
    read = dict.fromkeys(_nodes([source, *_inputs_of(needed), test]))
    if any(isinstance(node, values.Load | values.Cells | values.Buffer) for node in read):
        return None
    inputs = [node for node in read if isinstance(node, Local) and node not in own]
    if prod(v.hi - v.lo + 1 for v in inputs) * max(1, source.capacity) > _MOST_TESTS:
        return None
    key = _shape([*inputs, item, source, test, *needed], {})
    if key not in made:
        made[key] = _rows(inputs, source, item, needed, test)
    if (found := made[key]) is None:
        return None
    index = values.expr(0)
    for at, variable in enumerate(inputs):
        value = (
            values.checked(variable, 0, variable.hi, site) if (site := found[1].get(at)) else None
        )
        index = index * (variable.hi - variable.lo + 1) + ((value or variable) - variable.lo)
    return found[0], index


def _rows(
    inputs: list[Local], source: Seq, item: Local, needed: list[Step], test: Expr
) -> tuple[Rows, Guards] | None:
    tested, guards, rows = _as_python(inputs, source, item, needed, test), Guards(), []
    checks = (node for node in _nodes([source, *_inputs_of(needed), test]) if node.may_fail)
    checked = {node.site: node.parts[0] for node in checks if isinstance(node, values.Checked)}
    settings = list(product(*(range(variable.lo, variable.hi + 1) for variable in inputs)))
    refused: set[tuple[int, ...]] = set()
    for given in settings:
        passing: list[int | None] = []
        try:
            passing.extend(tested(*given))
        except _Failed as failed:
            if passing or failed.value != -1 or (subject := checked[failed.site]) not in inputs:
                return None
            guards[[*map(id, inputs)].index(id(subject))] = failed.site
            refused.add(given)
        except (IndexError, ArithmeticError, ValueError):
            return None
        rows.append(tuple(value for value in passing if value is not None))
    guarded = {given for given in settings if any(given[at] == -1 for at in guards)}
    return (tuple(rows), guards) if guarded == refused else None


def _as_python(
    inputs: list[Local], source: Seq, item: Local, needed: list[Step], test: Expr
) -> Callable[..., Iterator[int | None]]:
    """A function of the inputs that gives each item, or None for one that doesn't pass."""
    expressions = Expressions()
    write = expressions.write

    def lines(body: list[Step], indent: str) -> Iterator[str]:
        yield f"{indent}pass"
        for step in body:
            if isinstance(step, steps.Set):
                yield f"{indent}{write(step.local)} = {write(step.value)}"
            elif isinstance(step, steps.If):
                yield from (f"{indent}if {write(step.test)}:", *lines(step.body, indent + " "))
                yield from (f"{indent}else:", *lines(step.otherwise, indent + " "))

    def fail(site: Site, value: int) -> None:
        raise _Failed(site, value)

    code = [
        f"def tested({', '.join(map(write, inputs))}):",
        f" for {write(item)} in {write(source)}:",
        *lines(needed, "  "),
        f"  yield {write(item)} if {write(test)} else None",
    ]
    scope: dict[str, Any] = {"fail": fail, **expressions.constants}
    exec(compile("\n".join(code), "<filter>", "exec"), scope)
    tested: Callable[..., Iterator[int | None]] = scope["tested"]
    return tested


def _shape(parts: Iterable[Node | Step], numbers: dict[Node, int]) -> Hashable:
    """The same for code that differs only in which variables it uses."""

    def one(at: Node | Step) -> Hashable:
        if isinstance(at, Step):
            own = _shape([*filter(None, [at.output()]), *at.inputs()], numbers)
            return own, *(_shape(inner, numbers) for inner in steps.bodies(at))
        if isinstance(at, Local):
            return numbers.setdefault(at, len(numbers)), at.lo, at.hi
        facts = tuple(getattr(at, name, None) for name in ("sign", "table", "rows"))
        span = at.site.span if isinstance(at, values.Checked) else None
        return type(at).__name__, at.lo, at.hi, span, facts, _shape(at.parts, numbers)

    return tuple(map(one, parts))


def _inputs_of(body: list[Step]) -> Iterator[Node]:
    return (node for step in steps.walk(body) for node in step.inputs())


def _nodes(roots: Iterable[Node]) -> Iterator[Node]:
    """In the order written, so that the table is the same in every process."""
    for node in roots:
        yield node
        yield from _nodes(node.parts)
