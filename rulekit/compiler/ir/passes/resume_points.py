"""Cuts a program at its decisions, so that play can stop at one and go on from it later.

Each branch, block or loop that holds a decision, or the call of a procedure with a frame, is taken
apart into stretches that `Goto` each other. Stretches that need not be apart are then joined again.
"""

from collections import Counter

from rulekit.compiler.ir import steps, values
from rulekit.compiler.ir.steps import Goto, Label, Step, Stretch
from rulekit.compiler.ir.values import Local

_SMALL = 24
"""A stretch of so few steps is copied to where it is needed, which saves a jump."""
_DEEPEST_COPY = 12


def cut(whole: Stretch, always: Label | None = None) -> list[Stretch]:
    """Its stretches, of which it stays the first. The block labelled `always` is always cut."""
    cutter, body, whole.body = _Cutter(always), whole.body, []
    cutter.mark(body)
    cutter.run(body, whole.body)
    return _join(whole)


class _Cutter:
    def __init__(self, always: Label | None) -> None:
        self._always = always
        self._suspending: set[Step] = set()
        self._exits: dict[Label, Stretch] = {}
        self._heads: dict[Label, Stretch] = {}

    def mark(self, body: list[Step]) -> bool:
        found = False
        for step in body:
            inside = [self.mark(inner) for inner in steps.bodies(step)]
            is_forced = isinstance(step, steps.Block) and step.label is self._always
            if any(inside) or is_forced or steps.suspends(step):
                self._suspending.add(step)
                found = True
        return found

    def run(self, body: list[Step], out: list[Step], then: Stretch | None = None) -> None:
        for step in body:
            if steps.leaves(out):
                return
            if step in self._suspending:
                after = Stretch()
                self._split(step, out, after)
                out = after.body
            else:
                out += self._retargeted([step])
        if then and not steps.leaves(out):
            out.append(Goto(then))

    def _split(self, step: Step, out: list[Step], after: Stretch) -> None:
        if isinstance(step, steps.Suspend):
            out.append(steps.Wait(after, step.question))
        elif isinstance(step, steps.Call):
            out.append(steps.Enter(after, step))
        elif isinstance(step, steps.Fork | steps.Switch):
            branches: list[list[Step]] = []
            for inner in steps.bodies(step):
                branches.append([])
                self.run(inner, branches[-1], after)
            out.append(steps.with_bodies(step, branches))
        elif isinstance(step, steps.Block):
            self._exits[step.label] = after
            self.run(step.body, out, after)
        elif isinstance(step, steps.Loop):
            head = self._heads[step.label] = Stretch()
            self._exits[step.label] = after
            if isinstance(step, steps.Each):
                done = Local(0, step.seq.capacity, ())
                out.append(steps.Set(done, values.expr(0)))
                head.body += [
                    steps.If([Goto(after)], [], done >= values.length(step.seq)),
                    steps.Set(step.local, values.item(step.seq, done)),
                    steps.Set(done, done + 1),
                ]
            out.append(Goto(head))
            self.run(step.body, head.body, head)

    def _retargeted(self, body: list[Step]) -> list[Step]:
        result: list[Step] = []
        for step in body:
            if isinstance(step, steps.Exit) and step.label in self._exits:
                result.append(Goto(self._exits[step.label]))
            elif isinstance(step, steps.Next) and step.label in self._heads:
                result.append(Goto(self._heads[step.label]))
            else:
                result.append(steps.rebuilt(step, self._retargeted))
            if steps.leaves(result):
                break
        return result


def _join(first: Stretch) -> list[Stretch]:
    """Writes a stretch out in place if it is small, or if only one place leads to it."""
    everything = steps.reachable([first], calls=False)
    arrivals = Counter(
        step.target for at in everything for step in steps.walk(at.body) if isinstance(step, Goto)
    )
    originals = {at: at.body for at in everything}
    sizes = {at: sum(map(_counts, steps.walk(at.body))) for at in everything}

    def written_out(body: list[Step], path: tuple[Stretch, ...], copied: int) -> list[Step]:
        result: list[Step] = []
        for step in body:
            if type(step) is Goto and step.target not in path and len(path) < _DEEPEST_COPY:
                target = step.target
                is_only_way = arrivals[target] == 1 and not copied
                if is_only_way or copied + sizes[target] <= _SMALL:
                    cost = 0 if is_only_way else copied + sizes[target]
                    return result + written_out(originals[target], (*path, target), cost)
            if isinstance(step, steps.Fork | steps.Switch):
                step = steps.rebuilt(step, lambda inner: written_out(inner, path, copied))
            result.append(step)
        return result

    pending, done = [first], {first: None}
    while pending:
        at = pending.pop()
        at.body = written_out(originals[at], (at,), 0)
        for target in steps.onward(at.body, calls=False):
            if target not in done:
                done[target] = None
                pending.append(target)
    return list(done)


def _counts(step: Step) -> bool:
    return not isinstance(step, steps.When | steps.Emit | steps.Block)
