"""Keeps the variables that outlive a stretch in the state, so a state is whole at any decision."""

from collections.abc import Callable
from dataclasses import dataclass, field

from rulekit.compiler.ir import steps, values
from rulekit.compiler.ir.steps import Goto, Step, Stretch
from rulekit.compiler.ir.values import Buffer, Cells, Local, Region, Variable


@dataclass(frozen=True)
class Kept:
    """Where a variable is kept. A buffer has its length in the first cell."""

    region: Region
    is_buffer: bool
    holds_pieces: bool

    def cells(self, state: list[int]) -> range:
        start = self.region.start
        return (
            range(start + 1, start + 1 + state[start])
            if self.is_buffer
            else range(start, start + 1)
        )


@dataclass
class _Flow:
    needs: dict[Variable, None] = field(default_factory=dict)
    """What is read before it is set; once solved, also by the stretches that follow."""
    sets: set[Variable] = field(default_factory=set)
    exits: list[tuple[Stretch, frozenset[Variable]]] = field(default_factory=list)


def keep_variables(
    stretches: list[Stretch], allocate: Callable[[int, int, int], Region]
) -> dict[Stretch, tuple[Kept, ...]]:
    """Adds the loads and stores, and says what is kept on entry to each stretch."""
    flows, made = _solved(stretches), _in_order_made(stretches)
    homes: dict[Variable, Kept] = {}
    for variable in sorted(
        {v for flow in flows.values() for v in flow.needs}, key=made.__getitem__
    ):
        size = variable.capacity + 1 if isinstance(variable, Buffer) else 1
        region = allocate(size, min(variable.lo, 0), max(variable.hi, size))
        homes[variable] = Kept(region, isinstance(variable, Buffer), variable.holds_pieces)
    needs = {at: sorted(flow.needs, key=made.__getitem__) for at, flow in flows.items()}

    def with_stores(body: list[Step], changed: set[Variable]) -> list[Step]:
        result: list[Step] = []
        for step in body:
            if isinstance(step, Goto):
                kept = [variable for variable in needs[step.target] if variable in changed]
                result += [store for v in kept for store in _stores(v, homes[v].region)]
            result.append(steps.rebuilt(step, lambda inner: with_stores(inner, changed)))
        return result

    for at, flow in flows.items():
        loads = [_load(variable, homes[variable].region) for variable in needs[at]]
        at.body = loads + with_stores(at.body, flow.sets)
    return {at: tuple(homes[variable] for variable in needs[at]) for at in stretches}


def _in_order_made(stretches: list[Stretch]) -> dict[Variable, int]:
    """Sets have no order of their own, and the layout must be the same in every process."""
    outputs = (step.output() for at in stretches for step in steps.walk(at.body))
    return {variable: n for n, variable in enumerate(dict.fromkeys(outputs)) if variable}


def _solved(stretches: list[Stretch]) -> dict[Stretch, _Flow]:
    flows = {at: _Flow() for at in stretches}
    for at, flow in flows.items():
        _follow(at.body, set(), flow, frozenset())
    crossing = frozenset(variable for flow in flows.values() for variable in flow.needs)
    arrivals: dict[Stretch, list[tuple[_Flow, Stretch, frozenset[Variable]]]] = {}
    for at, flow in flows.items():
        flow.exits.clear()
        _follow(at.body, set(), flow, crossing)
        for target, given in flow.exits:
            arrivals.setdefault(target, []).append((flow, at, given))
    pending = [(at, variable) for at, flow in flows.items() for variable in flow.needs]
    while pending:
        target, variable = pending.pop()
        for flow, at, given in arrivals.get(target, ()):
            if variable not in given and variable not in flow.needs:
                flow.needs[variable] = None
                pending.append((at, variable))
    return flows


def _follow(
    body: list[Step], given: set[Variable], flow: _Flow, crossing: frozenset[Variable]
) -> None:
    added = []
    for step in body:
        for node in step.inputs():
            flow.needs.update(dict.fromkeys(node.reads - given))
        if variable := step.output():
            flow.sets.add(variable)
            if variable not in given and not isinstance(step, steps.Put):
                given.add(variable)
                added.append(variable)
        if isinstance(step, Goto):
            flow.exits.append((step.target, crossing & given))
        for inner in steps.bodies(step):
            _follow(inner, given, flow, crossing)
    given.difference_update(added)


def _load(variable: Variable, home: Region) -> Step:
    if isinstance(variable, Local):
        return steps.Set(variable, home[0])
    parts = (values.expr(1), home[0])
    return steps.Fill(variable, Cells(variable.lo, variable.hi, parts, variable.capacity, home))


def _stores(variable: Variable, home: Region) -> list[Step]:
    if isinstance(variable, Local):
        return [steps.Store(home[0], variable)]
    return [steps.Store(home[0], values.length(variable)), steps.Store(home[1], variable)]
