"""Decides for each use of a rule or define whether to write it out in place or to call it.

In place it is quickest, as its constants fold and its variables stay in registers. So that is done
for whatever is used once, and for the rest as long as the copies add little. Anything else is
written once, as a procedure. Meeting a procedure while it is being written is a re-entry.
"""

from collections.abc import Callable, Hashable, Sequence

from rulekit import limits
from rulekit.compiler.ir import steps, values
from rulekit.compiler.ir.builder import Builder, fault
from rulekit.compiler.ir.steps import Label, Procedure
from rulekit.compiler.ir.values import Buffer, Expr, Local, Seq, Variable, expr
from rulekit.compiler.layout import Layout
from rulekit.compiler.lowering import streams
from rulekit.compiler.lowering.streams import Value
from rulekit.diagnostics import Span
from rulekit.identities import frozen_node, open_node
from rulekit.language.model.types import Sort, Type

_LIKE_A_CALL = 24
"""What is no larger costs as much to call."""

Write = Callable[[Sequence[Value]], Expr]
"""Lowers something with a value for each parameter, and gives its result."""


@frozen_node
class Callee:
    """Uses with the same `key` can share one procedure."""

    key: Hashable
    name: str
    span: Span
    kinds: tuple[Type, ...]
    write: Write
    growth: int
    """How much its copies may add to the program."""
    uses: int = 1
    """As far as that is known beforehand."""


@open_node
class _Record:
    uses: int = 0
    size: int | None = None
    is_being_copied: bool = False
    is_being_written: bool = False
    is_reentered: bool = False
    procedure: Procedure | None = None
    may_end: bool = True
    result: tuple[int, int] = (0, 1)
    """Its bounds. Only what gives a flag can be re-entered before they are known."""


class Procedures:
    def __init__(self, out: Builder, layout: Layout) -> None:
        self._out, self._layout = out, layout
        self._records: dict[Hashable, _Record] = {}
        self.game_over = Label()
        """What to leave when the game ends. In a procedure, each caller then leaves its own."""
        self.chosen: dict[Value, Expr] = {}
        """For a value, whether a move has named it, as a choice or as its action's argument."""
        self.waiting_calls = 0
        """How many calls have been written in which a player may be asked."""

    def use(
        self, callee: Callee, arguments: Sequence[Value], in_place: Write | None = None
    ) -> Expr:
        """`in_place` may know more about the arguments than the callee does."""
        record = self._records.setdefault(callee.key, _Record())
        record.uses += 1
        uses = max(record.uses, callee.uses)
        is_open = record.is_being_copied or record.is_being_written
        # A parameter has room for fewer items than a range may have.
        is_passable = all(kind.capacity < limits.COLLECTION for kind in callee.kinds)
        if not record.procedure and (is_open or (is_passable and uses > 1 and not record.size)):
            self._write(callee, record)
        size = record.size or 0
        is_worth_copying = size <= _LIKE_A_CALL or size * (uses - 1) <= callee.growth
        if is_open or record.is_reentered or (is_passable and not is_worth_copying):
            return self._call(callee, record, arguments)
        before, record.is_being_copied = self._out.size, True
        result = (in_place or callee.write)(arguments)
        record.size, record.is_being_copied = max(size, self._out.size - before), False
        return result

    def _write(self, callee: Callee, record: _Record) -> Procedure:
        out, variables, given = self._out, list[Variable](), list[Value]()
        for kind in callee.kinds:
            if _is_known(kind):
                given.append(expr(kind.lo))
                continue
            variables.append(parameter := _variable_for(kind))
            given.append(parameter)
            if parameter.holds_pieces:
                variables.append(flag := Local(0, 1, (), True))
                self.chosen[parameter] = flag
        procedure = Procedure(name=callee.name, span=callee.span, parameters=tuple(variables))
        record.procedure, record.is_being_written = procedure, True
        outer, before = self.game_over, out.size
        with out.into(procedure.body):
            with out.block() as self.game_over:
                result = callee.write(given)
                if record.is_reentered or not isinstance(result, values.Const):
                    out.store(self._layout.result[0], result)
                record.result = result.lo, result.hi
            out.emit(steps.Return())
        inside = list(steps.walk(procedure.body))
        record.may_end = any(
            isinstance(s, steps.Exit) and s.label is self.game_over for s in inside
        )
        procedure.has_frame = record.is_reentered or any(map(steps.suspends, inside))
        self.game_over, record.size, record.is_being_written = outer, out.size - before, False
        return procedure

    def _call(self, callee: Callee, record: _Record, arguments: Sequence[Value]) -> Expr:
        out, layout = self._out, self._layout
        procedure = record.procedure or self._write(callee, record)
        passed: list[Expr | Seq] = []
        for kind, argument in zip(callee.kinds, arguments, strict=True):
            if not _is_known(kind):
                passed.append(self._fitted(argument, kind))
                if (kind.item or kind).sort is Sort.PIECE:
                    passed.append(self.chosen.get(argument, expr(0)))
        call = steps.Call(procedure, tuple(passed), reenters=record.is_being_written)
        if call.reenters:
            record.is_reentered = True
            self._reenter(call)
        else:
            out.emit(call)
        self.waiting_calls += procedure.has_frame
        if record.may_end:
            out.exit_if(layout.outcome[0] > 0, self.game_over)
        return out.hold(values.within(layout.result[0], *record.result))

    def _fitted(self, argument: Value, kind: Type) -> Expr | Seq:
        if isinstance(argument, Expr):
            return argument
        if isinstance(argument, Seq) and argument.capacity <= streams.room_for(kind):
            return argument
        return streams.copied(self._out, argument, kind)

    def _reenter(self, call: steps.Call) -> None:
        out, depth = self._out, self._layout.reentries[0]
        site = fault(
            out.span,
            f"`{call.procedure.name}` has led back to itself {limits.REENTRY_DEPTH} times"
            " without finishing",
            hint="for something that goes on and on, use a loop, `again` or `up_next`",
        )
        out.require(depth < limits.REENTRY_DEPTH, site)
        out.store(depth, depth + 1)
        out.emit(call)
        out.store(depth, depth - 1)


def _is_known(kind: Type) -> bool:
    """Pieces are never, as a sample may exchange them."""
    return kind.sort not in (Sort.PIECE, Sort.MANY) and kind.bounds[0] == kind.hi == kind.lo


def _variable_for(kind: Type) -> Variable:
    holds_pieces = (kind.item or kind).sort is Sort.PIECE
    if kind.item:
        return Buffer(*kind.item.bounds, (), max(1, streams.room_for(kind)), holds_pieces)
    return Local(*kind.bounds, (), True, holds_pieces)
