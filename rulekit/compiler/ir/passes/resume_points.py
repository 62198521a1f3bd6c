"""Cuts a program at its decisions, so that play can stop at one and go on from it later."""

from collections import Counter
from dataclasses import replace

from rulekit.compiler.ir import steps, values
from rulekit.compiler.ir.steps import Goto, Label, Step, Stretch
from rulekit.compiler.ir.values import Local

_SMALL = 24
"""A stretch of so few steps is copied to where it is needed, which saves a jump."""
_DEEPEST_COPY = 12


def cut(body: list[Step], always: Label) -> tuple[Stretch, dict[int, Stretch]]:
    """The first stretch, and the one at which each question goes on.

    The block labelled `always` is cut even if it holds no decision.
    """
    cutter, first = _Cutter(always), Stretch()
    cutter.mark(body)
    cutter.run(body, first.body)
    roots = [first, *cutter.resumes.values()]
    _join(roots)
    found = set(reachable([first]))
    return first, {number: at for number, at in cutter.resumes.items() if at in found}


def reachable(roots: list[Stretch]) -> list[Stretch]:
    found = dict.fromkeys(roots)
    pending = list(found)
    while pending:
        for step in steps.walk(pending.pop().body):
            if isinstance(step, Goto) and step.target not in found:
                found[step.target] = None
                pending.append(step.target)
    return list(found)


class _Cutter:
    def __init__(self, always: Label) -> None:
        self.resumes: dict[int, Stretch] = {}
        self._always = always
        self._suspending: set[Step] = set()
        self._exits: dict[Label, Stretch] = {}
        self._heads: dict[Label, Stretch] = {}

    def mark(self, body: list[Step]) -> bool:
        found = False
        for step in body:
            inside = [self.mark(inner) for inner in steps.bodies(step)]
            is_forced = isinstance(step, steps.Block) and step.label is self._always
            if any(inside) or is_forced or isinstance(step, steps.Suspend):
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
            self.resumes[step.question] = after
            out.append(steps.Wait(after, step.question))
        elif isinstance(step, steps.Fork):
            fork = replace(step, body=[], otherwise=[])
            self.run(step.body, fork.body, after)
            self.run(step.otherwise, fork.otherwise, after)
            out.append(fork)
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


def _join(roots: list[Stretch]) -> None:
    """Writes a stretch out in place if it is small, or if only one place leads to it."""
    everything = reachable(roots)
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
            if isinstance(step, steps.Fork):
                step = steps.rebuilt(step, lambda inner: written_out(inner, path, copied))
            result.append(step)
        return result

    pending, done = list(roots), set(roots)
    while pending:
        at = pending.pop()
        at.body = written_out(originals[at], (at,), 0)
        for step in steps.walk(at.body):
            if isinstance(step, Goto) and step.target not in done:
                done.add(step.target)
                pending.append(step.target)


def _counts(step: Step) -> bool:
    return not isinstance(step, steps.When | steps.Emit | steps.Block)
