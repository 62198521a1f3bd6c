"""A bot's cells and procedures, which are added to a program after its passes.

The cells outlast each game, and start as 0. No value may pass 63 bits: Python's would grow where
native ones wrap, and the back ends would part.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from hashlib import blake2b

from rulekit.compiler.ir import steps, values
from rulekit.compiler.ir.builder import Builder, fault
from rulekit.compiler.ir.steps import Procedure, Step
from rulekit.compiler.ir.values import Buffer, Expr, Load, Local, Operand, Region, Seq, Variable
from rulekit.compiler.program import Program, Stretches

HUGE = 2**62
HASH = 2**30 - 1
"""The greatest hash."""
_FACTORS = (0xB55A4F1, 0x85EBCA7, 0xC2B2AE3, 0x27D4EB3, 0x9E3779B, 0x6C62273, 0xD3A2647)
_SCRAMBLER = 0x5BD1E995


class Mind:
    def __init__(self, program: Program) -> None:
        self.program, self.layout, self.box = program, program.layout, program.rules.box
        self.out = _Unbounded(program.rules.span)
        self.size = 0
        self.procedures: Stretches = {}
        self._made: dict[Hashable, Procedure] = {}

    def cells(self, size: int, lo: int = 0, hi: int = HUGE) -> Region:
        self.size += size
        return Region("mind", self.size - size, size, lo, hi)

    def cell(self, lo: int = 0, hi: int = HUGE) -> Load:
        return self.cells(1, lo, hi)[0]

    def call(self, write: Callable[..., None], *arguments: Expr | Seq, **known: Hashable) -> None:
        """Calls a procedure, which `write` writes once for each `known` and each set of bounds."""
        key = write, *known.values(), *map(_bounds, arguments)
        if key not in self._made:
            parameters = tuple(map(_parameter, arguments))
            self._made[key] = procedure = Procedure(
                name=write.__name__, span=self.out.span, parameters=parameters, has_frame=False
            )
            with self.out.into([]) as self.procedures[procedure]:
                write(*parameters, **known)
                self.out.emit(steps.Return())
        self.out.emit(steps.Call(self._made[key], arguments))

    def written(self, write: Callable[[], None]) -> list[Step]:
        with self.out.into([]) as body:
            write()
        return body

    def add(self, cell: Load | Local, amount: Operand) -> None:
        if isinstance(cell, Local):
            self.out.set(cell, cell + amount)
        else:
            self.out.store(cell, cell + amount)

    def return_if(self, test: Expr) -> None:
        with self.out.if_(test):
            self.out.emit(steps.Return())

    def give_up(self) -> None:
        """Ends the batch as a fault does. The host reads in the cells why."""
        self.out.emit(steps.Fail(fault(self.out.span, "a bot has its answer")))

    @contextmanager
    def counting(self, start: Operand, stop: Operand) -> Iterator[Local]:
        with self.out.each(values.span(start, stop)) as at:
            yield at

    def hash(self, name: Hashable, *parts: Operand) -> Expr:
        """Of a name and some values from 0 to HASH. Sums of hashes are as good as new hashes."""
        return scrambled(self.out, blend(name, *parts))


class _Unbounded(Builder):
    def charge(self) -> None:
        """The limit on steps is for an author's rules."""


def salt(name: Hashable) -> int:
    """The same in every process, as stored weights are filed under it."""
    return int.from_bytes(blake2b(repr(name).encode(), digest_size=4).digest()) & HASH


def blend(name: Hashable, *parts: Operand) -> Expr:
    """The cheap half of a hash. Its middle bits will do as an index into a table."""
    total = values.expr(salt(name) << 28)
    for value, factor in zip(parts, _FACTORS[: len(parts)], strict=True):
        total = total + values.expr(value) * factor
    return total


def scrambled(out: Builder, blended: Expr) -> Expr:
    total = out.hold(blended)
    folded = (total ^ shifted(total, 29)) & 0x7FFFFFFF
    return out.hold(shifted(folded * _SCRAMBLER, 24) & HASH)


def shifted(value: Operand, bits: int) -> Expr:
    return values.binary(">>", value, bits)


def clamped(value: Expr, lo: Operand, hi: Operand) -> Expr:
    if not (isinstance(lo, int) and value.lo >= lo):
        value = values.binary("max", value, lo)
    return value if isinstance(hi, int) and value.hi <= hi else values.binary("min", value, hi)


def _bounds(value: Expr | Seq) -> tuple[int, ...]:
    return (value.lo, value.hi, value.capacity) if isinstance(value, Seq) else (value.lo, value.hi)


def _parameter(value: Expr | Seq) -> Variable:
    if isinstance(value, Seq):
        return Buffer(value.lo, value.hi, (), max(1, value.capacity))
    return Local(value.lo, value.hi, (), True)
