"""Makes some steps reversible, so that a move can be tried on the state and taken back.

A store outside any loop runs at most once, and keeps its cell's old value. A loop, or a step that
writes many cells, first copies the regions that it writes to. All is put back in reverse order.
"""

from rulekit.compiler.ir import steps, values
from rulekit.compiler.ir.steps import Step
from rulekit.compiler.ir.values import Buffer, Cells, Load, Local, Region, expr


def with_undo(body: list[Step]) -> tuple[list[Step], list[Step]]:
    """The steps, without those of any feature, and the steps that then put the state back."""
    before, undo = list[Step](), list[Step]()

    def keep_cell(cell: Load) -> tuple[list[Step], Load]:
        region = cell.region
        at, old = Local(-1, region.size - 1, ()), Local(region.lo, region.hi, ())
        index = values.part(cell)
        kept = cell if isinstance(index, values.Const) else region[values.within(at, 0, at.hi)]
        before.extend([steps.Set(at, expr(-1)), steps.Set(old, expr(region.lo))])
        undo.append(steps.If([steps.Store(kept, old)], [], at >= 0))
        return [steps.Set(at, index), steps.Set(old, kept)], kept

    def keep_region(region: Region) -> Step:
        copy = Buffer(region.lo, region.hi, (), region.size)
        before.append(steps.Fill(copy, None))
        undo.append(steps.If([steps.Store(region[0], copy)], [], values.length(copy) > 0))
        whole = Cells(region.lo, region.hi, (expr(0), expr(region.size)), region.size, region)
        return steps.Fill(copy, whole)

    def noting(inner: list[Step]) -> list[Step]:
        result: list[Step] = []
        for step in inner:
            if isinstance(step, steps.Fork | steps.Switch | steps.Block):
                result.append(steps.rebuilt(step, noting))
            elif _written(step) and isinstance(step, steps.Store) and not _is_a_row(step):
                keeping, cell = keep_cell(step.cell)
                result += [*keeping, steps.Store(cell, step.value)]
            else:
                result += [*map(keep_region, _written(step)), step]
        return result

    tried = noting(_without_features(body))
    return before + tried, undo[::-1]


def _is_a_row(store: steps.Store) -> bool:
    return isinstance(store.value, values.Seq)


def _written(step: Step) -> list[Region]:
    writes = (s for s in steps.walk([step]) if isinstance(s, steps.Store | steps.Remove))
    regions = dict.fromkeys(write.cell.region for write in writes)
    return [region for region in regions if region.memory == "state" and region.size]


def _without_features(body: list[Step]) -> list[Step]:
    result: list[Step] = []
    for step in body:
        if isinstance(step, steps.When):
            result += _without_features(step.otherwise)
        else:
            result.append(steps.rebuilt(step, _without_features))
    return result
