"""Gives every variable that outlives a stretch a home in the state, and turns calls into jumps.

The game's main line keeps its variables in fixed cells. A procedure that may wait for a move, or be
re-entered, keeps them in a frame on a stack, which is a region of the state like any other. A
frame's first cell says which call made it. To enter is to write that cell and the arguments, raise
the top, and go to the procedure. To return is to lower the top, and switch on that cell.
"""

from collections.abc import Callable, Iterator
from dataclasses import field, replace
from functools import cache

from rulekit import limits
from rulekit.compiler.ir import steps, values
from rulekit.compiler.ir.passes import liveness, resume_points
from rulekit.compiler.ir.passes.liveness import Liveness
from rulekit.compiler.ir.steps import Label, Procedure, Step, Stretch
from rulekit.compiler.ir.values import Buffer, Load, Region, Variable
from rulekit.identities import frozen_node, open_node

Allocate = Callable[[int, int, int], Region]
"""Takes cells of the state: how many, and their lowest and highest value."""

_ANY = 2**62


@frozen_node
class Kept:
    """Where a variable is kept. A buffer has its length in the first cell."""

    start: int
    is_buffer: bool = False
    holds_pieces: bool = False

    def cells(self, state: list[int]) -> range:
        if self.is_buffer:
            return range(self.start + 1, self.start + 1 + state[self.start])
        return range(self.start, self.start + 1)


@open_node
class _Frame:
    """Of a procedure, or with none of the main line."""

    procedure: Procedure | None
    stretches: list[Stretch]
    liveness: Liveness
    starts: dict[Variable, int] = field(default_factory=dict)
    """From the frame's first cell; on the main line, from the state's."""
    size: int = 0
    calls: list[steps.Enter] = field(default_factory=list)
    returns: dict[Stretch, int] = field(default_factory=dict)
    """Where each of its callers goes on, with the number that stands for that in a frame."""


class CallStack:
    """Rewrites the program in place, and can then say what is alive in any state of it."""

    def __init__(self, start: Stretch, game_over: Label, allocate: Allocate) -> None:
        self._frames = _cut(start, game_over)
        self._frame_of = {at: frame for frame in self._frames.values() for at in frame.stretches}
        main, *others = self._frames.values()
        homes = {v: _own_cells(v, allocate)[0] for v in main.liveness.variables}
        main.starts = {variable: home.region.start for variable, home in homes.items()}
        for frame in others:
            _pack(frame)
        size = self._most_cells(main)
        self.top = allocate(min(size, 1), 0, size)
        self.stack = allocate(size, -_ANY, _ANY)
        self._returns = {frame: tuple(frame.returns) for frame in others}
        self._kept: dict[Stretch, tuple[Kept, ...]] = {}
        main.liveness.keep_in(homes)
        for frame in others:
            frame.liveness.keep_in(
                {v: self._cell(at - frame.size) for v, at in frame.starts.items()}
            )
        for frame in self._frames.values() if others else ():
            self._with_jumps(frame)

    def kept(self, resume: Stretch, state: list[int]) -> Iterator[Kept]:
        """What is alive in a state that goes on at `resume`, from the innermost call outward."""
        top = self.stack.start + (state[self.top.start] if self.top.size else 0)
        while (frame := self._frame_of[resume]).procedure:
            top -= frame.size
            yield Kept(top)
            yield from (replace(kept, start=top + kept.start) for kept in self._kept_at(resume))
            resume = self._returns[frame][state[top]]
        yield from self._kept_at(resume)

    def _kept_at(self, at: Stretch) -> tuple[Kept, ...]:
        if at not in self._kept:
            frame = self._frame_of[at]
            self._kept[at] = tuple(
                Kept(frame.starts[v], isinstance(v, Buffer), v.holds_pieces)
                for v in frame.liveness.live[at]
            )
        return self._kept[at]

    def _cell(self, above_top: int) -> Load:
        return self.stack[self.top[0] + above_top]

    def _most_cells(self, main: _Frame) -> int:
        """Between two calls that re-enter, a chain of calls has no circle, and so a longest one."""

        @cache
        def longest(frame: _Frame) -> int:
            calls = (enter.call for enter in frame.calls if not enter.call.reenters)
            return frame.size + max((longest(self._frames[c.procedure]) for c in calls), default=0)

        calls = (enter.call for frame in self._frames.values() for enter in frame.calls)
        again = [longest(self._frames[call.procedure]) for call in calls if call.reenters]
        return longest(main) + limits.REENTRY_DEPTH * max(again, default=0)

    def _with_jumps(self, frame: _Frame) -> None:
        cases = tuple([steps.Goto(target)] for target in frame.returns)
        caller = values.within(self._cell(0), 0, len(cases) - 1)
        lowering = steps.Store(self.top[0], self.top[0] - frame.size)
        back = Stretch([lowering, steps.Switch(caller, tuple(map(list[Step], cases)))])

        def rewritten(body: list[Step]) -> list[Step]:
            result: list[Step] = []
            for step in body:
                if isinstance(step, steps.Enter):
                    result += self._entering(step)
                elif isinstance(step, steps.Return):
                    result.append(steps.Goto(back))
                else:
                    result.append(steps.rebuilt(step, rewritten))
            return result

        for at in frame.stretches:
            at.body = rewritten(at.body)

    def _entering(self, enter: steps.Enter) -> list[Step]:
        procedure = enter.call.procedure
        callee = self._frames[procedure]
        result = liveness.stores(self._cell(0), values.expr(callee.returns[enter.target]))
        for parameter, argument in zip(procedure.parameters, enter.call.arguments, strict=True):
            if parameter in callee.liveness.live[procedure]:
                result += liveness.stores(self._cell(callee.starts[parameter]), argument)
        return [*result, steps.Store(self.top[0], self.top[0] + callee.size), steps.Goto(procedure)]


def _cut(start: Stretch, game_over: Label) -> dict[Stretch, _Frame]:
    """The main line first, and then every procedure with a frame that it leads to."""

    def frame_of(whole: Stretch, procedure: Procedure | None) -> _Frame:
        stretches = resume_points.cut(whole, game_over)
        parameters = procedure.parameters if procedure else ()
        return _Frame(procedure, stretches, Liveness(stretches, parameters))

    frames = {start: frame_of(start, None)}
    pending = [frames[start]]
    while pending:
        frame = pending.pop()
        every_step = (step for at in frame.stretches for step in steps.walk(at.body))
        frame.calls = [step for step in every_step if isinstance(step, steps.Enter)]
        for enter in frame.calls:
            if (callee := enter.call.procedure) not in frames:
                frames[callee] = frame_of(callee, callee)
                pending.append(frames[callee])
            frames[callee].returns.setdefault(enter.target, len(frames[callee].returns))
    return frames


def _own_cells(variable: Variable, allocate: Allocate) -> Region:
    size = liveness.cells_for(variable)
    return allocate(size, min(variable.lo, 0), max(variable.hi, size))


def _pack(frame: _Frame) -> None:
    """Variables that are never alive together share cells, such as those of two cards' effects."""
    beside: dict[Variable, set[Variable]] = {}
    for together in frame.liveness.live.values():
        for variable in together:
            beside.setdefault(variable, set()).update(together)
    frame.size = 1
    for variable in frame.liveness.variables:
        size, start = liveness.cells_for(variable), 1
        placed = (other for other in beside[variable] if other in frame.starts)
        for first, taken in sorted((frame.starts[v], liveness.cells_for(v)) for v in placed):
            if start + size <= first:
                break
            start = max(start, first + taken)
        frame.starts[variable], frame.size = start, max(frame.size, start + size)
