"""The statements of the integer program."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from rulekit.compiler.ir.values import Buffer, Expr, Load, Local, Node, Seq, Site, Variable
from rulekit.diagnostics import Span
from rulekit.identities import frozen_node, open_node
from rulekit.source.functions import PluginFunction

Stream = Literal["chance", "seats"]
"""The game's own luck, or the luck of bots and of who is quickest in a race."""


class Label:
    """Names a block or a loop, to leave it by."""


@open_node
class Step:
    def inputs(self) -> tuple[Node, ...]:
        return ()

    def output(self) -> Variable | None:
        """The variable that it changes; unless that is also an input, all of it."""
        return None


@open_node
class Nest(Step):
    body: list[Step]


@open_node
class Fork(Nest):
    otherwise: list[Step]


@open_node
class If(Fork):
    test: Expr

    def inputs(self) -> tuple[Node, ...]:
        return (self.test,)


@open_node
class When(Fork):
    """Settled when code is generated, by the features that it is generated for."""

    feature: str


@open_node
class Switch(Step):
    """Runs the one of its cases that the index names, from 0."""

    index: Expr
    cases: tuple[list[Step], ...]

    def inputs(self) -> tuple[Node, ...]:
        return (self.index,)


@open_node
class Block(Nest):
    label: Label


@frozen_node
class Payer:
    """What the author wrote that makes a loop: a looping statement, or else an expression."""

    span: Span
    is_statement: bool = False


@open_node
class Loop(Nest):
    label: Label
    payer: Payer | None
    """None if it is sure to be short."""


@open_node
class Each(Loop):
    """The body must not change the row that is being walked."""

    local: Local
    seq: Seq

    def inputs(self) -> tuple[Node, ...]:
        return (self.seq,)

    def output(self) -> Variable | None:
        return self.local


@open_node
class Attempts(Each):
    """A short cut of the engine's own. When it has cost too much it just ends, with no fault."""


@open_node
class Set(Step):
    local: Local
    value: Expr

    def inputs(self) -> tuple[Node, ...]:
        return (self.value,)

    def output(self) -> Variable | None:
        return self.local


@open_node
class Store(Step):
    """Writes one value, or a whole row, from a cell on."""

    cell: Load
    value: Expr | Seq

    def inputs(self) -> tuple[Node, ...]:
        return self.cell, self.value


@open_node
class Refill(Store):
    """Gives the step budget its full value again."""

    is_after_choosing: bool = False
    """Then it is needed only if choosing a move has cost anything."""


@open_node
class Remove(Step):
    """Drops a value from the cells from `cell` to `last`. Those above move down; -1 fills up."""

    cell: Load
    last: Load
    value: Expr

    def inputs(self) -> tuple[Node, ...]:
        return self.cell, self.last, self.value


@open_node
class Fill(Step):
    buffer: Buffer
    seq: Seq | None

    def inputs(self) -> tuple[Node, ...]:
        return (self.seq,) if self.seq else ()

    def output(self) -> Variable | None:
        return self.buffer


@open_node
class Put(Step):
    """Replaces an item of a buffer, or with no index adds one."""

    buffer: Buffer
    value: Expr
    index: Expr | None = None

    def inputs(self) -> tuple[Node, ...]:
        return (self.buffer, self.value, self.index) if self.index else (self.buffer, self.value)

    def output(self) -> Variable | None:
        return self.buffer


@open_node
class Pick(Step):
    """One of `count`, from 0. For the game's chance, `among` is what each number stands for."""

    local: Local
    count: Expr
    stream: Stream
    site: Site | None = None
    among: Seq | None = None

    def inputs(self) -> tuple[Node, ...]:
        return (self.count, self.among) if self.among else (self.count,)

    def output(self) -> Variable | None:
        return self.local


@open_node
class External(Step):
    local: Local
    function: PluginFunction
    arguments: tuple[Expr | Seq, ...]
    site: Site

    def inputs(self) -> tuple[Node, ...]:
        return self.arguments

    def output(self) -> Variable | None:
        return self.local


@open_node
class Emit(Step):
    site: Site
    values: tuple[Expr | Seq, ...]

    def inputs(self) -> tuple[Node, ...]:
        return self.values


@open_node
class Leave(Step):
    """A step after which nothing in its list runs."""


@open_node
class Exit(Leave):
    label: Label


@open_node
class Next(Leave):
    label: Label


@open_node
class Fail(Leave):
    site: Site
    values: tuple[Expr | Seq, ...] = ()

    def inputs(self) -> tuple[Node, ...]:
        return self.values


@open_node
class Stop(Leave):
    result: Expr | Buffer | None = None

    def inputs(self) -> tuple[Node, ...]:
        return (self.result,) if self.result else ()


@open_node
class Stretch:
    """Steps that are entered only at the top, and left by a `Goto`, a `Stop` or a `Return`."""

    body: list[Step] = field(default_factory=list)


@dataclass(eq=False, kw_only=True)
class Procedure(Stretch):
    """A rule, an action's effects or a define, written once for all the places that use it."""

    name: str
    span: Span
    parameters: tuple[Variable, ...]
    has_frame: bool = True
    """It may wait for a move or be re-entered, so its variables are kept on the state's stack."""


@open_node
class Call(Step):
    """Cutting turns the call of a procedure that has a frame into an `Enter`."""

    procedure: Procedure
    arguments: tuple[Expr | Seq, ...]
    reenters: bool = False
    """It closes a circle of calls."""

    def inputs(self) -> tuple[Node, ...]:
        return self.arguments


@open_node
class Return(Leave):
    pass


@open_node
class Goto(Leave):
    target: Stretch


@open_node
class Suspend(Step):
    """The game waits here for a move. Cutting turns it into a `Wait`."""

    question: int


@open_node
class Wait(Goto):
    question: int


@open_node
class Enter(Goto):
    """Makes a call, and goes on at the target when that has returned."""

    call: Call

    def inputs(self) -> tuple[Node, ...]:
        return self.call.arguments


def bodies(step: Step) -> tuple[list[Step], ...]:
    if isinstance(step, Nest):
        return (step.body, step.otherwise) if isinstance(step, Fork) else (step.body,)
    return step.cases if isinstance(step, Switch) else ()


def with_bodies(step: Step, new: list[list[Step]]) -> Step:
    if isinstance(step, Fork):
        return replace(step, body=new[0], otherwise=new[1])
    if isinstance(step, Switch):
        return Switch(step.index, tuple(new))
    return replace(step, body=new[0]) if isinstance(step, Nest) else step


def rebuilt(step: Step, change: Callable[[list[Step]], list[Step]]) -> Step:
    inside = bodies(step)
    return with_bodies(step, list(map(change, inside))) if inside else step


def walk(steps: list[Step]) -> Iterator[Step]:
    """Every step at any depth."""
    pending = [steps]
    while pending:
        for step in pending.pop():
            yield step
            if isinstance(step, (Nest, Switch)):
                pending += bodies(step)


def leaves(steps: list[Step]) -> bool:
    """Whether the end of the list is never reached."""
    last = steps[-1] if steps else None
    if isinstance(last, (Fork, Switch)):
        return all(map(leaves, bodies(last)))
    return isinstance(last, Leave)


def suspends(step: Step) -> bool:
    """Whether play may stop inside this very step, so that no variable of the host outlives it."""
    return isinstance(step, Suspend) or (isinstance(step, Call) and step.procedure.has_frame)


def copied(step: Step) -> Step:
    return rebuilt(step, lambda body: [copied(inner) for inner in body])


def onward(body: list[Step], *, calls: bool = True) -> Iterator[Stretch]:
    """The stretches that these steps lead to."""
    for step in walk(body):
        if isinstance(step, Goto):
            yield step.target
        call = step.call if isinstance(step, Enter) else step
        if calls and isinstance(call, Call):
            yield call.procedure


def reachable(roots: Iterable[Stretch], *, calls: bool = True) -> list[Stretch]:
    found = dict.fromkeys(roots)
    pending = list(found)
    while pending:
        for target in onward(pending.pop().body, calls=calls):
            if target not in found:
                found[target] = None
                pending.append(target)
    return list(found)
