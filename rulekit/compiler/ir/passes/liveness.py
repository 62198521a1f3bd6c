"""Keeps the variables that outlive a stretch in the state, so a state is whole at any decision.

A variable is live on entry to a stretch if that, or one that follows, reads it before setting it.
Each stretch loads its live variables at the top, and stores those that it has changed as it leaves.
"""

from collections.abc import Mapping
from dataclasses import field

from rulekit.compiler.ir import steps, values
from rulekit.compiler.ir.steps import Goto, Step, Stretch
from rulekit.compiler.ir.values import Buffer, Cells, Expr, Load, Local, Seq, Variable
from rulekit.identities import open_node


@open_node
class _Flow:
    needs: dict[Variable, None] = field(default_factory=dict)
    """What is read before it is set; once solved, also by the stretches that follow."""
    sets: set[Variable] = field(default_factory=set)
    exits: list[tuple[Stretch, frozenset[Variable]]] = field(default_factory=list)


class Liveness:
    """Of the stretches of one procedure, or of the game's main line."""

    def __init__(self, stretches: list[Stretch], parameters: tuple[Variable, ...] = ()) -> None:
        self._flows = _solved(stretches)
        # Sets have no order of their own, and the layout must be the same in every process.
        outputs = (step.output() for at in stretches for step in steps.walk(at.body))
        made = {v: n for n, v in enumerate(dict.fromkeys([*parameters, *outputs])) if v}
        self.live = {at: sorted(f.needs, key=made.__getitem__) for at, f in self._flows.items()}
        self.variables = sorted(set[Variable]().union(*self.live.values()), key=made.__getitem__)

    def keep_in(self, homes: Mapping[Variable, Load]) -> None:
        """Adds the loads and stores. A home is the first of a variable's cells."""

        def with_stores(body: list[Step], changed: set[Variable]) -> list[Step]:
            result: list[Step] = []
            for step in body:
                if isinstance(step, Goto):
                    kept = [variable for variable in self.live[step.target] if variable in changed]
                    result += [store for v in kept for store in stores(homes[v], v)]
                result.append(steps.rebuilt(step, lambda inner: with_stores(inner, changed)))
            return result

        for at, flow in self._flows.items():
            loads = [_load(variable, homes[variable]) for variable in self.live[at]]
            at.body = loads + with_stores(at.body, flow.sets)


def cells_for(variable: Variable) -> int:
    """A buffer has its length in the first."""
    return variable.capacity + 1 if isinstance(variable, Buffer) else 1


def stores(home: Load, value: Expr | Seq) -> list[Step]:
    if isinstance(value, Expr):
        return [steps.Store(home, value)]
    items = home.region[values.part(home) + 1]
    return [steps.Store(home, values.length(value)), steps.Store(items, value)]


def _load(variable: Variable, home: Load) -> Step:
    if isinstance(variable, Local):
        return steps.Set(variable, home)
    parts = (values.part(home) + 1, home)
    kept = Cells(variable.lo, variable.hi, parts, variable.capacity, home.region)
    return steps.Fill(variable, kept)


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
