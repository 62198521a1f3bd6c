"""Lowers statements, rules and the effects of actions."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from rulekit.compiler.ir import features, steps, values
from rulekit.compiler.ir.builder import fault
from rulekit.compiler.ir.passes.undo import with_undo
from rulekit.compiler.ir.steps import Label
from rulekit.compiler.ir.values import Buffer, Const, Expr, Local, Seq, Site, expr
from rulekit.compiler.lowering import bit_sets, streams, switches, turns
from rulekit.compiler.lowering.call_graph import CallGraph, question_key
from rulekit.compiler.lowering.frame import Builtin, Frame
from rulekit.compiler.lowering.procedures import Callee, Write
from rulekit.compiler.lowering.questions import Again, Questions
from rulekit.compiler.lowering.streams import Value
from rulekit.compiler.moves import MoveSpace
from rulekit.identities import frozen_node
from rulekit.language.model import terms
from rulekit.language.model.box import SOME, Var
from rulekit.language.model.terms import AnyStatement, Binding, Block, Routine, Term
from rulekit.language.model.types import FLAG, Sort

_LONGEST_LADDER = 6
"""A longer `elif` chain is written flat, so that it can't nest too deeply."""
_GROWTH_OF_A_RULE = 600
_COPIES_OF_A_QUESTION = 8

_Branches = tuple[tuple[Term, Block], ...]


@frozen_node
class _Ways:
    """Where each jump leads from here."""

    back: Label | None = None
    past_loop: Label | None = None
    past_round: Label | None = None
    again: Again | None = None


class Statements:
    def __init__(self, frame: Frame, moves: MoveSpace) -> None:
        self.out = frame.out
        self.questions = Questions(frame, moves, self._effects)
        self._calls = CallGraph(frame.unit.rules)
        self._trial: Label | None = None
        """While a move is being tried, what to leave where the trial ends."""
        frame.unit.look_ahead = self._look_ahead

    def _look_ahead(self, frame: Frame, condition: terms.Condition) -> Expr:
        """Makes the move as far as its first question, tests the condition, and takes it back."""
        out, procedures, bindings = self.out, frame.unit.procedures, tuple(frame.names)
        effects = condition.after
        assert effects

        def write(passed: Sequence[Value]) -> Expr:
            inner = replace(_given(frame, bindings, passed), knower=None)
            outer = self._trial, procedures.game_over
            with out.into([]) as doing, out.block() as stop:
                self._trial = procedures.game_over = stop
                self._routine(inner, effects, lambda: out.exit(stop))
            self._trial, procedures.game_over = outer
            tried, undo = with_undo(doing)
            out.body += tried
            holds = out.hold(inner.scalar(condition.test))
            out.body += undo
            return holds

        kinds, key = tuple(binding.type for binding in bindings), (condition, bindings)
        callee = Callee(key, effects.name, condition.test.span, kinds, write, _GROWTH_OF_A_RULE)
        return procedures.use(callee, [*frame.names.values()])

    def passage(self, frame: Frame, block: Block) -> None:
        with self.out.block() as back:
            self._block(frame, block, _Ways(back))

    def _run(self, frame: Frame, run: terms.Run) -> None:
        shared = self._calls.shared(run.routine)

        def writer(routine: Routine) -> Write:
            def write(passed: Sequence[Value]) -> Expr:
                self._routine(_given(frame, routine.parameters, passed), routine)
                return expr(0)

            return write

        given = [frame.kept(argument) for argument in run.arguments]
        if self._trial:
            # Only steps that stand in the trial itself can be undone.
            writer(run.routine)(given)
            return
        callee = self._callee(shared, shared.parameters, writer(shared))
        frame.unit.procedures.use(callee, given, writer(run.routine))

    def _ask(self, frame: Frame, ask: terms.Ask) -> None:
        """What many cards ask alike is one procedure, which gives whether a move was made."""
        key = question_key(ask)
        uses = self._calls.questions[key]
        if key is None or uses <= _COPIES_OF_A_QUESTION:
            self.questions.ask(frame, ask)
            return
        seat, answer = Binding("", frame.box.player), Binding("", FLAG)
        bindings = (seat, *(name for offer in ask.offers for name in offer.choosing.parameters))

        def local(binding: Binding) -> Term:
            return terms.Local(binding.type, ask.span, binding)

        def write(passed: Sequence[Value]) -> Expr:
            has_moved = self.out.flag(False)
            offers = (
                replace(o, arguments=(*map(local, o.choosing.parameters),)) for o in ask.offers
            )
            shared = replace(ask, who=local(seat), offers=(*offers,), answer=answer)
            self.questions.ask(_given(frame, bindings, passed).plus(answer, has_moved), shared)
            return has_moved

        given = [frame.held(ask.who), *(frame.kept(a) for o in ask.offers for a in o.arguments)]
        callee = Callee(key, ask.label, ask.span, tuple(b.type for b in bindings), write, 0, uses)
        has_moved = frame.unit.procedures.use(callee, given)
        if ask.answer:
            flag = frame.names[ask.answer]
            assert isinstance(flag, Local)
            self.out.set(flag, has_moved)

    def _effects(self, frame: Frame, routine: Routine, again: Again) -> None:
        """A procedure can't jump back to the question, so it gives whether its caller should."""
        out, bindings = self.out, tuple(frame.names)

        def in_place(_: Sequence[Value]) -> Expr:
            self._routine(frame, routine, self.questions.reopening(again))
            return expr(0)

        def write(passed: Sequence[Value]) -> Expr:
            wanted, is_used = out.flag(False), False

            def later() -> None:
                nonlocal is_used
                is_used = True
                out.set(wanted, 1)
                out.exit(done)

            with out.block() as done:
                self._routine(
                    _given(frame, bindings, passed), routine, self.questions.reopening(later)
                )
            return wanted if is_used else expr(0)

        callee = self._callee(routine, bindings, write)
        with out.if_(frame.unit.procedures.use(callee, [*frame.names.values()], in_place)):
            again()

    def _callee(self, routine: Routine, parameters: Sequence[Binding], write: Write) -> Callee:
        kinds, uses = tuple(binding.type for binding in parameters), self._calls.uses[routine]
        return Callee(routine, routine.name, routine.span, kinds, write, _GROWTH_OF_A_RULE, uses)

    def _routine(self, frame: Frame, routine: Routine, again: Again | None = None) -> None:
        """A `return` in `before` skips the body; `after` runs all the same, also after `again`."""
        out = self.out
        wanted = out.flag(False) if again and routine.after else None

        def leaving(back: Label) -> _Ways:
            def later() -> None:
                assert wanted
                out.set(wanted, 1)
                out.exit(back)

            return _Ways(back, again=later if wanted else again)

        for part in ((*routine.before, routine.body), *((block,) for block in routine.after)):
            with out.block() as back:
                for block in part:
                    self._block(frame, block, leaving(back))
        if wanted and again:
            with out.if_(wanted):
                again()

    def _block(self, frame: Frame, block: Block, ways: _Ways) -> None:
        outer = self.out.span, self.out.payer
        for statement in block:
            self.out.span = statement.span
            is_loop = isinstance(statement, terms.For | terms.While | terms.Turns)
            self.out.payer = steps.Payer(statement.span, is_loop)
            with self.out.when(features.COVERAGE):
                self.out.report(Site("line", statement.span))
            frame = self._statement(frame, statement, ways)
        self.out.span, self.out.payer = outer

    def _statement(self, frame: Frame, statement: AnyStatement, ways: _Ways) -> Frame:
        """Gives the frame of the statements after it."""
        out = self.out
        match statement:
            case terms.Let():
                return frame.plus(statement.binding, self._let(frame, statement))
            case terms.Assign():
                self._assign(frame, statement.target, statement.value)
            case terms.If():
                self._if(frame, statement.branches, statement.otherwise, ways)
            case terms.For():
                items = frame.kept(statement.source)
                assert isinstance(items, Seq)
                are_pieces = statement.binding.type.sort is Sort.PIECE
                with out.block() as past, out.each(items, holds_pieces=are_pieces) as item:
                    self._round(frame.plus(statement.binding, item), statement.body, ways, past)
            case terms.While():
                with out.loop() as loop:
                    out.exit_if(values.negate(frame.scalar(statement.condition)), loop)
                    self._round(frame, statement.body, ways, loop)
            case terms.Turns():
                turns.take_turns(
                    frame, statement, lambda f, loop: self._round(f, statement.body, ways, loop)
                )
            case terms.Jump():
                self._jump(frame, statement.word, ways)
            case terms.Run():
                self._run(frame, statement)
            case terms.Ask() if self._trial:
                out.exit(self._trial)
            case terms.Ask():
                self._ask(frame, statement)
            case terms.Do():
                frame.value(statement.effect)
            case _:
                assert_never(statement)
        return frame

    def _let(self, frame: Frame, let: terms.Let) -> streams.Value:
        kind = let.binding.type
        if not let.binding.changes:
            return frame.kept(let.value)
        if kind.sort is Sort.MANY:
            buffer = streams.new_buffer(self.out, kind)
            streams.replace_items(self.out, buffer, frame.stream(let.value), let.value.type)
            return buffer
        return self.out.local(
            frame.scalar(let.value), *kind.bounds, holds_pieces=kind.sort is Sort.PIECE
        )

    def _assign(self, frame: Frame, target: Term, value: Term) -> None:
        out = self.out
        if isinstance(target, terms.Local):
            variable = frame.names[target.binding]
            if isinstance(variable, Buffer):
                streams.replace_items(out, variable, frame.stream(value), value.type)
            else:
                assert isinstance(variable, Local)
                out.set(variable, frame.scalar(value))
        elif isinstance(target, terms.Apply):
            assert isinstance(target.builtin, Builtin)
            target.builtin.assign(frame, target, frame.held(value))
        else:
            assert isinstance(target, terms.Keyed) and isinstance(target.owner, Var)
            allowed = self._allowed(frame, target.owner, value)
            if target.owner.is_secret:
                allowed = out.hold(allowed)
                cell, sight, know = frame.secret_cells(target)
                out.store(cell, allowed)
                for mask in (know, sight) if target.owner.seen_by == SOME else (know,):
                    out.store(mask, 0)
                return
            with out.into([]) as finding:
                cell = frame.cell(target)
            allowed = out.hold(allowed) if finding or cell.may_fail else allowed
            out.body += finding
            if target.owner.name in frame.layout.bit_sets:
                bit_sets.assign(out, frame.layout, target.owner.name, cell, allowed)
            else:
                out.store(cell, allowed)

    def _allowed(self, frame: Frame, var: Var, term: Term) -> Expr:
        """The value, which is a fault if the var can't hold it."""
        out, kind = self.out, term.type
        value = frame.scalar(term) if var.type.optional else frame.present(term)
        if var.one_of is None:
            return value
        hint = "widen the var's `one_of`, or keep the value inside it"
        if var.type.sort is Sort.NUMBER and var.type.lo == 0:
            hint += f"; to go round, set it to `(VALUE) % {var.type.hi + 1}`"
        site = fault(term.span, f"`{var.name}` can't be ", kind, hint=hint)
        members = var.one_of.values
        if not var.type.optional and len(set(members)) == var.type.hi - var.type.lo + 1:
            return values.checked(value, var.type.lo, var.type.hi, site)
        possible = kind.members if kind.sort is Sort.SYMBOL else range(kind.lo, kind.hi + 1)
        if len(possible) > len(members) or not set(possible) <= set(members):
            value = out.hold(value)
            is_none = value.eq(kind.none) if kind.optional else values.expr(0)
            out.require(
                values.either(is_none, values.contains(values.fixed_row(members), value)),
                site,
                value,
            )
        return value

    def _if(self, frame: Frame, branches: _Branches, otherwise: Block, ways: _Ways) -> None:
        if not branches:
            self._block(frame, otherwise, ways)
            return
        if cases := switches.leading_cases([test for test, _ in branches]):
            self._switch(frame, cases, branches, otherwise, ways)
            return
        if len(branches) > _LONGEST_LADDER:
            with self.out.block() as done:
                for condition, body in branches:
                    with self.out.if_(frame.scalar(condition)):
                        self._block(frame, body, ways)
                        self.out.exit(done)
                self._block(frame, otherwise, ways)
            return
        test = frame.scalar(branches[0][0])
        with self.out.if_(test) as fork:
            if not values.is_const(test, 0):
                self._block(frame, branches[0][1], ways)
        if not (isinstance(test, Const) and test.lo):
            with self.out.else_(fork):
                self._if(frame, branches[1:], otherwise, ways)

    def _switch(
        self,
        frame: Frame,
        cases: switches.Cases,
        branches: _Branches,
        otherwise: Block,
        ways: _Ways,
    ) -> None:
        out, count = self.out, len(cases.branches)
        index = cases.index(out.hold(frame.scalar(cases.subject)))
        switch = steps.Switch(index - index.lo, tuple([] for _ in range(index.lo, index.hi + 1)))
        out.emit(switch)
        for at, body in enumerate(switch.cases, index.lo):
            with out.into(body):
                if at < count:
                    self._block(frame, branches[at][1], ways)
                else:
                    self._if(frame, branches[count:], otherwise, ways)

    def _round(self, frame: Frame, body: Block, ways: _Ways, past_loop: Label) -> None:
        with self.out.block() as past_round:
            self._block(frame, body, replace(ways, past_loop=past_loop, past_round=past_round))

    def _jump(self, frame: Frame, word: terms.JumpWord, ways: _Ways) -> None:
        match word:
            case "return" | "break" | "continue":
                labels = {"return": ways.back, "break": ways.past_loop, "continue": ways.past_round}
                label = labels[word]
                assert label
                self.out.exit(label)
            case "again":
                assert ways.again
                ways.again()
            case "end":
                frame.finish("drawn")
            case _:
                assert_never(word)


def _given(frame: Frame, parameters: Sequence[Binding], passed: Sequence[Value]) -> Frame:
    return replace(frame, names=dict(zip(parameters, passed, strict=True)))
