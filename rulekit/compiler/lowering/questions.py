"""The three ways to ask: one player, several in secret, or a race."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rulekit import limits
from rulekit.compiler.ir import features, steps, values
from rulekit.compiler.ir.builder import fault
from rulekit.compiler.ir.steps import Label, Stretch
from rulekit.compiler.ir.values import Buffer, Expr, Local, Mark, Site, bit, expr
from rulekit.compiler.lowering import streams
from rulekit.compiler.lowering.audiences import look_round, seats_among
from rulekit.compiler.lowering.decisions import Decision
from rulekit.compiler.lowering.frame import Frame
from rulekit.compiler.lowering.offers import Offered
from rulekit.compiler.moves import MoveSpace
from rulekit.compiler.program import Question
from rulekit.diagnostics import Diagnostic
from rulekit.language.model.terms import Ask, Audience, Routine
from rulekit.language.model.traits import Trait
from rulekit.language.model.types import Sort
from rulekit.language.syntax.tree import TooLarge

Again = Callable[[], None]
RunEffects = Callable[[Frame, Routine, Again], None]


class Questions:
    def __init__(self, frame: Frame, moves: MoveSpace, run: RunEffects) -> None:
        self.out, self.layout, self.box = frame.out, frame.layout, frame.box
        self.asked: list[Question] = []
        self._moves, self._run, self._procedures = moves, run, frame.unit.procedures

    def ask(self, frame: Frame, ask: Ask) -> None:
        who = frame.held(ask.who) if ask.manner == "single" else self.out.hold(frame.mask(ask.who))
        offered = tuple(
            Offered(
                o,
                self._moves.named[o.choosing.name],
                frame.called(o.choosing.parameters, o.arguments),
            )
            for o in ask.offers
        )
        decision = Decision(frame, ask, offered)
        self._new_token()
        {"single": self._single, "sealed": self._sealed, "race": self._race}[ask.manner](
            decision, who
        )

    def _new_token(self) -> None:
        with self.out.unless(features.PLAYOUT):
            self.out.store(self.layout.at[0], self.layout.next_token)

    def _wait(
        self, decision: Decision, waiting: Expr, only: Expr | None = None
    ) -> tuple[Expr, Expr]:
        ask = decision.ask
        if len(self.asked) == limits.QUESTIONS:
            message = f"the rules can't ask in more than {limits.QUESTIONS:,} places"
            raise TooLarge([Diagnostic(ask.span, message, "use a loop in place of repeated lines")])
        actions = (*self._moves.actions[: ask.has_pass], *(at.moves for at in decision.offered))
        asked = Question(ask.label, ask.manner, ask.optional, actions, decision.dead_end, Stretch())
        self.asked.append(replace(asked, is_secret=ask.is_secret))
        out, number = self.out, len(self.asked) - 1
        if not decision.has_picks:
            return decision.wait(number, waiting, only)
        with out.loop(is_short=True) as picking:
            seat, move = decision.wait(number, waiting, only)

            def ask_again(offered: Offered) -> None:
                self._count(offered.moves.index)
                out.emit(steps.Next(picking))

            decision.by_action(move, lambda at: at.pick(seat, move, partial(ask_again, at)))
            out.exit(picking)
        return seat, move

    def _has_a_say(self, decision: Decision, seat: Expr) -> Expr:
        ask, offers = decision.ask, [(at.offer.choosing, at.frame) for at in decision.offered]
        if ask.is_discreet or not (ask.optional or ask.manner == "race"):
            return expr(1)
        return decision.frame.can(seat, offers)

    def _those_with_a_say(self, decision: Decision, among: Expr) -> Local:
        out = self.out
        look_round(decision.frame)
        if Trait.ELIMINATION in decision.frame.unit.rules.traits:
            among = out.hold(among & (self.layout.out[0] ^ self.box.everyone))
        mask = out.local(among, 0, self.box.everyone)
        with out.each(values.span(0, self.box.players)) as seat, out.if_(among.has(seat)):
            has_a_say = self._has_a_say(decision, seat)
            with out.if_(values.negate(has_a_say)):
                out.set(mask, mask ^ bit(seat))
        return mask

    def _single(self, decision: Decision, seat: Expr) -> None:
        out = self.out
        with out.loop(is_short=True) as asking:
            look_round(decision.frame)
            out.exit_if(values.negate(self._has_a_say(decision, seat)), asking)
            _, move = self._wait(decision, bit(seat), seat)
            self._make(decision, seat, move, asking)
            out.exit(asking)

    def _race(self, decision: Decision, who: Expr) -> None:
        out, ask, layout = self.out, decision.ask, self.layout
        hides_passes = ask.has_pass and not ask.optional
        racing = out.local(who, 0, self.box.everyone) if ask.has_pass else who
        with out.loop(is_short=True) as asking:
            waiting = self._those_with_a_say(decision, racing)
            if ask.optional:
                out.exit_if(waiting.eq(0), asking)
            hint = f"ask only `if can(PLAYER, {ask.label})`, or write `may race`"
            site = fault(ask.span, "nobody in this race has a legal move", hint=hint)
            out.require(waiting.ne(0), replace(site, mark=Mark.DEAD_END))
            if hides_passes and isinstance(racing, Local):
                # Who has passed is kept in this one cell alone, where a sample can forget it.
                out.store(layout.racers[0], who)
                out.store(layout.waiting[0], waiting)
                seat, move = self._wait(decision, layout.waiting[0])
                out.set(racing, layout.waiting[0])
            else:
                seat, move = self._wait(decision, waiting)

            def drop_out() -> None:
                if hides_passes:
                    with out.unless(features.PLAYOUT):
                        out.store(layout.untold[0], layout.untold[0] + 1)
                if ask.has_pass and isinstance(racing, Local):
                    out.set(racing, racing ^ bit(seat))
                out.emit(steps.Next(asking))

            self._make(decision, seat, move, asking, drop_out)
            out.exit(asking)

    def _make(
        self, decision: Decision, seat: Expr, move: Expr, asking: Label, passed: Again | None = None
    ) -> None:
        def make(offered: Offered) -> None:
            chosen = offered.decode(seat, move)
            self._announce(offered, seat, move, chosen)
            self._note_answer(decision)
            self._take_effect(offered, seat, chosen, lambda: self.out.emit(steps.Next(asking)))

        def passing() -> None:
            self._announce_pass(decision, seat)
            if passed:
                passed()

        decision.by_action(move, make, passing)

    def _note_answer(self, decision: Decision) -> None:
        if decision.ask.answer:
            flag = decision.frame.names[decision.ask.answer]
            assert isinstance(flag, Local)
            self.out.set(flag, 1)

    def _announce(
        self, offered: Offered, seat: Expr, move: Expr, chosen: list[Expr | Buffer]
    ) -> None:
        self._count(offered.moves.index)
        if offered.moves.action.is_picked:
            offered.frame.unit.baskets.empty(seat)
        with self.out.when(features.EVENTS):
            if offered.offer.witnesses:
                self._name_audience(offered, offered.offer.witnesses, seat, chosen)
            offered.report("move", seat, move, chosen)

    def _name_audience(
        self, offered: Offered, witnesses: Audience, seat: Expr, chosen: list[Expr | Buffer]
    ) -> None:
        frame = offered.frame.choosing(offered.offer.choosing, seat)
        for choice, value in zip(offered.choices, chosen, strict=True):
            frame = frame.plus(choice.binding, value)
        told = seats_among(frame, witnesses) | bit(seat)
        self.out.report(Site("audience", witnesses.test.span), told)

    def _announce_pass(self, decision: Decision, seat: Expr) -> None:
        self._count(self._moves.named.get("pass", self._moves.actions[0]).index)
        if decision.has_picks:
            decision.frame.unit.baskets.empty(seat)
        if not decision.ask.optional:
            return
        with self.out.when(features.EVENTS):
            if decision.ask.is_secret:
                self.out.report(Site("audience", decision.ask.span), bit(seat))
            self.out.report(Site("move", decision.ask.span, subject="pass"), seat, expr(0))

    def _count(self, action: int) -> None:
        with self.out.when(features.TALLY):
            self.out.store(self.layout.tallies[action], self.layout.tallies[action] + 1)

    def _take_effect(
        self, offered: Offered, seat: Expr, chosen: list[Expr | Buffer], again: Again
    ) -> None:
        names = {
            choice.binding: value for choice, value in zip(offered.choices, chosen, strict=True)
        }
        for binding, value in names.items():
            if isinstance(value, Expr) and binding.type.sort is Sort.PIECE:
                names[binding] = self.out.hold(value, holds_pieces=True)
        self._procedures.chosen.update(
            dict.fromkeys([*names.values(), *offered.frame.names.values()], expr(1))
        )
        effects = offered.offer.effects
        given = {binding: offered.frame.names[binding] for binding in effects.parameters}
        frame = replace(offered.frame, names={**given, **names, offered.offer.choosing.me: seat})
        self._run(frame, effects, again)

    def reopening(self, again: Again) -> Again:
        """For effects that are about to be written: what an `again` among them does."""
        earlier = len(self.asked), self._procedures.waiting_calls

        def reopen() -> None:
            # A question in between has had its own token, which must not answer this one.
            if (len(self.asked), self._procedures.waiting_calls) != earlier:
                self._new_token()
            again()

        return reopen

    def _gather(self, decision: Decision, asked: Local) -> Expr:
        """Waits until each has sealed a move. Gives the last of them."""
        out, layout, is_secret = self.out, self.layout, decision.ask.is_secret
        # Who has answered a secret question is kept in one cell, where a sample can forget it.
        waiting = layout.waiting[0] if is_secret else asked
        if is_secret:
            out.store(layout.racers[0], asked)
            out.store(layout.waiting[0], asked)
        with out.loop(is_short=True) as gathering:
            seat, move = self._wait(decision, waiting)
            out.store(layout.sealed[seat], move)
            if is_secret:
                out.store(layout.waiting[0], waiting ^ bit(seat))
            else:
                out.set(asked, asked ^ bit(seat))
            out.exit_if(waiting.eq(0), gathering)
            if is_secret:
                with out.unless(features.PLAYOUT):
                    out.store(layout.untold[0], layout.untold[0] + 1)
        return move

    def _sealed(self, decision: Decision, who: Expr) -> None:
        out, sealed, seats = self.out, self.layout.sealed, values.span(0, self.box.players)
        asked = out.local(who, 0, self.box.everyone)
        with out.loop(is_short=True) as asking:
            waiting = self._those_with_a_say(decision, asked)
            out.exit_if(waiting.eq(0), asking)
            move = self._gather(decision, waiting)
            # Every move is read before any takes effect, since all chose from the same state.
            moves = out.buffer(self.box.players, -1, move.hi)
            queues = {
                at.offer: [_Queue(at, n) for n in range(len(at.choices))] for at in decision.offered
            }
            with out.each(seats) as seat:
                move = out.hold(sealed[seat])
                out.append(moves, move)
                out.store(sealed[seat], -1)

                def read(offered: Offered) -> None:
                    chosen = offered.decode(seat, move)
                    self._announce(offered, seat, move, chosen)
                    for queue, value in zip(queues[offered.offer], chosen, strict=True):
                        queue.push(value)

                with out.if_(move >= 0):
                    decision.by_action(move, read, lambda: self._announce_pass(decision, seat))
            out.set(asked, 0)
            with out.each(seats) as seat:
                move = out.hold(values.item(moves, seat))

                def make(offered: Offered) -> None:
                    def again() -> None:
                        out.set(asked, asked | bit(seat))
                        out.exit(made)

                    with out.block() as made:
                        chosen = [queue.pop() for queue in queues[offered.offer]]
                        self._note_answer(decision)
                        self._take_effect(offered, seat, chosen, again)

                with out.if_(move >= 0):
                    decision.by_action(move, make)


class _Queue:
    """One choice of each seat that made a sealed move, in seat order."""

    def __init__(self, offered: Offered, at: int) -> None:
        out, players = offered.frame.out, offered.frame.box.players
        self._out, self._kind = out, offered.choices[at].binding.type
        item = self._kind.item or self._kind
        self._are_pieces = item.sort is Sort.PIECE
        room = players * max(1, self._kind.capacity)
        self._items = out.buffer(room, *item.bounds, holds_pieces=self._are_pieces)
        self._sizes = out.buffer(players, 0, self._kind.capacity)
        self._taken, self._popped = out.local(0, 0, room), out.local(0, 0, players)

    def push(self, value: Expr | Buffer) -> None:
        if isinstance(value, Expr):
            self._out.append(self._items, value)
            return
        self._out.append(self._sizes, values.length(value))
        with self._out.each(value) as item:
            self._out.append(self._items, item)

    def pop(self) -> Expr | Buffer:
        out = self._out
        if self._kind.item is None:
            return self._next()
        subset = streams.new_buffer(out, self._kind)
        with out.each(values.span(0, out.hold(values.item(self._sizes, self._popped)))):
            out.append(subset, self._next())
        out.set(self._popped, self._popped + 1)
        return subset

    def _next(self) -> Expr:
        item = self._out.hold(values.item(self._items, self._taken), holds_pieces=self._are_pieces)
        self._out.set(self._taken, self._taken + 1)
        return item
