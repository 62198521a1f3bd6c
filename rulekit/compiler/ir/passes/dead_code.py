"""Leaves out of a stretch what the chosen features don't need."""

from collections import Counter
from collections.abc import Collection

from rulekit.compiler.ir import features, steps, values
from rulekit.compiler.ir.steps import Label, Step, Stretch
from rulekit.compiler.ir.values import Load, Variable


def specialise(
    roots: list[Stretch], chosen: Collection[str], asked: Load
) -> dict[Stretch, list[Step]]:
    """The steps of every stretch that can be reached. None of them is a `When` or a `Wait`."""
    exits: set[Label] = set()

    def settled(body: list[Step]) -> list[Step]:
        result: list[Step] = []
        for step in body:
            if isinstance(step, steps.When):
                result += settled(step.body if step.feature in chosen else step.otherwise)
            elif isinstance(step, steps.Block):
                inside = settled(step.body)
                result += [steps.Block(inside, step.label)] if step.label in exits else inside
            elif isinstance(step, steps.Wait) and features.PLAYOUT in chosen:
                result.append(steps.Goto(step.target))
            elif isinstance(step, steps.Wait):
                result += [steps.Store(asked, values.expr(step.question)), steps.Stop()]
            elif isinstance(step, steps.Pick) and features.HOSTED not in chosen:
                result.append(steps.Pick(step.local, step.count, step.stream))
            else:
                result.append(steps.rebuilt(step, settled))
                if isinstance(step, steps.Exit):
                    exits.add(step.label)
            if steps.leaves(result):
                break
        return result

    found: dict[Stretch, list[Step]] = {}
    pending = roots[::-1]
    while pending:
        if (at := pending.pop()) not in found:
            found[at] = _pruned(settled(at.body))
            pending += steps.onward(found[at])
    return found


def _pruned(body: list[Step]) -> list[Step]:
    """Drops what sets a variable that nothing reads, and blocks that nothing leaves."""
    reads, exits = Counter[Variable](), set[Label]()
    for step in steps.walk(body):
        reads.update(_read_by(step))
        if isinstance(step, steps.Exit):
            exits.add(step.label)

    def prune(body: list[Step]) -> list[Step]:
        kept: list[Step] = []
        for step in reversed(body):
            step = steps.rebuilt(step, prune)
            if isinstance(step, steps.Block) and step.label not in exits:
                kept += reversed(step.body)
            elif _is_idle(step, reads):
                reads.subtract(_read_by(step))
            else:
                kept.append(step)
                # What updates itself and is kept still needs its first value.
                reads.update(v for node in step.inputs() for v in node.reads if v is step.output())
        kept.reverse()
        return kept[: next((n + 1 for n, s in enumerate(kept) if steps.leaves([s])), None)]

    return prune(body)


def _read_by(step: Step) -> list[Variable]:
    own = step.output()
    return [variable for node in step.inputs() for variable in node.reads if variable is not own]


def _is_idle(step: Step, reads: Counter[Variable]) -> bool:
    if any(node.may_fail for node in step.inputs()):
        return False
    if isinstance(step, steps.If | steps.Each):
        return not any(steps.bodies(step))
    variable = step.output()
    return bool(
        variable and isinstance(step, steps.Set | steps.Fill | steps.Put) and not reads[variable]
    )
