"""Writes steps one after another. Every variable is given a value where it is made."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from rulekit import limits
from rulekit.compiler.ir import steps, values
from rulekit.compiler.ir.steps import Fork, Label, Payer, Step
from rulekit.compiler.ir.values import Buffer, Const, Expr, Load, Local, Operand, Seq, Site, expr
from rulekit.diagnostics import Diagnostic, Span
from rulekit.language.model.types import Type
from rulekit.language.syntax.tree import TooLarge


class Builder:
    def __init__(self, span: Span) -> None:
        self.body: list[Step] = []
        self.span = span
        """The author's line that is being lowered."""
        self.payer = Payer(span)
        """What is to blame if a loop that is written now goes on too long."""
        self.size = 0
        """How many steps and terms have been lowered."""

    def emit(self, step: Step) -> None:
        self.charge()
        self.body.append(step)

    def charge(self) -> None:
        self.size += 1
        if self.size > limits.INSTRUCTIONS:
            message = f"these rules are too large: they need over {limits.INSTRUCTIONS:,} steps"
            hint = "put lines that are repeated into a rule of their own"
            raise TooLarge([Diagnostic(self.span, message, hint)])

    def local(self, first: Operand, lo: int, hi: int, *, holds_pieces: bool = False) -> Local:
        local = Local(lo, hi, (), False, holds_pieces)
        self.set(local, first)
        return local

    def flag(self, first: bool) -> Local:
        return self.local(first, 0, 1)

    def hold(self, value: Expr, *, holds_pieces: bool = False) -> Expr:
        """The value as it is now, cheap to use again."""
        inner = value.parts[0] if getattr(value, "sign", "") == "same" else value
        is_fixed = isinstance(inner, Local) and inner.fixed and inner.holds_pieces >= holds_pieces
        if is_fixed or (isinstance(value, Const) and not holds_pieces):
            return value
        local = Local(value.lo, value.hi, (), True, holds_pieces)
        self.set(local, value)
        return local if holds_pieces else values.within(local, value.lo, value.hi)

    def set(self, local: Local, value: Operand) -> None:
        self.emit(steps.Set(local, expr(value)))

    def store(self, cell: Load, value: Operand) -> None:
        self.emit(steps.Store(cell, expr(value)))

    def buffer(
        self, capacity: int, lo: int, hi: int, seq: Seq | None = None, *, holds_pieces: bool = False
    ) -> Buffer:
        buffer = Buffer(lo, hi, (), max(capacity, 1), holds_pieces)
        self.emit(steps.Fill(buffer, seq))
        return buffer

    def refill(self, budget: Load, *, is_after_choosing: bool = False) -> None:
        self.emit(steps.Refill(budget, expr(limits.STEPS), is_after_choosing))

    def append(self, buffer: Buffer, value: Operand) -> None:
        self.emit(steps.Put(buffer, expr(value)))

    def pick(self, count: Operand, site: Site | None = None, among: Seq | None = None) -> Local:
        """With a site it is the game's chance; without one, the luck of the seats."""
        total = expr(count)
        local = Local(0, max(0, total.hi - 1), (), True)
        self.emit(steps.Pick(local, total, "chance" if site else "seats", site, among))
        return local

    def exit(self, label: Label) -> None:
        self.emit(steps.Exit(label))

    def exit_if(self, test: Expr, label: Label) -> None:
        with self.if_(test):
            self.exit(label)

    def report(self, site: Site, *shown: Expr | Seq) -> None:
        self.emit(steps.Emit(site, shown))

    def require(self, test: Expr, site: Site, *shown: Expr | Seq) -> None:
        with self.if_(values.negate(test)):
            self.emit(steps.Fail(site, shown))

    @contextmanager
    def into(self, body: list[Step]) -> Iterator[list[Step]]:
        outer, self.body = self.body, body
        try:
            yield body
        finally:
            self.body = outer

    @contextmanager
    def paid_by(self, span: Span, *, is_statement: bool = False) -> Iterator[None]:
        outer, self.payer = self.payer, Payer(span, is_statement)
        yield
        self.payer = outer

    @contextmanager
    def if_(self, test: Expr) -> Iterator[Fork]:
        fork = steps.If([], [], test)
        if isinstance(test, Const):
            fork.body, fork.otherwise = (self.body, []) if test.lo else ([], self.body)
        else:
            self.emit(fork)
        with self.into(fork.body):
            yield fork

    @contextmanager
    def when(self, feature: str) -> Iterator[Fork]:
        fork = steps.When([], [], feature)
        self.emit(fork)
        with self.into(fork.body):
            yield fork

    def else_(self, fork: Fork) -> AbstractContextManager[list[Step]]:
        return self.into(fork.otherwise)

    @contextmanager
    def unless(self, feature: str) -> Iterator[None]:
        fork = steps.When([], [], feature)
        self.emit(fork)
        with self.into(fork.otherwise):
            yield

    @contextmanager
    def block(self) -> Iterator[Label]:
        block = steps.Block([], Label())
        self.emit(block)
        with self.into(block.body):
            yield block.label

    @contextmanager
    def loop(self, *, is_short: bool = False) -> Iterator[Label]:
        loop = steps.Loop([], Label(), None if is_short else self.payer)
        self.emit(loop)
        with self.into(loop.body):
            yield loop.label

    @contextmanager
    def each(
        self, seq: Seq, *, holds_pieces: bool = False, kind: type[steps.Each] = steps.Each
    ) -> Iterator[Local]:
        local = Local(seq.lo, seq.hi, (), True, holds_pieces)
        loop = kind([], Label(), self.payer, local, seq)
        self.emit(loop)
        with self.into(loop.body):
            yield local


def fault(span: Span, *parts: str | Type, hint: str | None = None) -> Site:
    return Site("fault", span, parts, hint)
