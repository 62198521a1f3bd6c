"""Writes probes into a playout with bots: to count what is offered and chosen, and to branch it.

To *branch* is to give a game other luck from one decision on. Games of one seed that branch at the
same decision are the same up to there, so they show how much was settled by then.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import accumulate

from rulekit.compiler.fixed_luck import FixedLuck
from rulekit.compiler.ir import features, steps, values
from rulekit.compiler.ir.builder import Builder
from rulekit.compiler.ir.steps import Procedure, Step
from rulekit.compiler.ir.values import Expr, Local, Region, Seq, lookup, within
from rulekit.compiler.layout import DECIDED, RESUMED
from rulekit.compiler.lowering.pieces import Pieces
from rulekit.compiler.program import Program, Stretches
from rulekit.language.model.box import Zone
from rulekit.language.model.types import Sort, Type
from rulekit.limits import MOVE_IDS

Counted = tuple[int, int | None]
"""The index of an action, and that of one of its choices, whose keys are then counted apart."""

_ANY, _HASH = 2**62, 2**40 - 1
_APART = 211
"""How many draws one branch's stream is ahead of the next one's."""


class Probes:
    """Their cells follow the game's own work memory, as `blank` has them."""

    def __init__(
        self, program: Program, chosen: Collection[str], counted: Sequence[Counted]
    ) -> None:
        self._program, self._layout, self._counted = program, program.layout, counted
        self._out, self.blank = Builder(program.rules.span), list[int]()
        actions = program.moves.actions
        sizes = (1 if at is None else actions[action].keys[at].size for action, at in counted)
        *self.firsts, size = accumulate(sizes, initial=0)
        self.branch_at, self.watched = self._cells(1, -1, -1)[0], self._cells(1, -1, -1)[0]
        """The decision at which to branch, and the one seat whose moves are counted; or -1."""
        self.urged = self._cells(1, -1, -1)[0]
        """The count of what the watched seat must take, the first time that it can; or -1."""
        self._fitting = self._cells(1)[0]
        self.chance_branch, self.seats_branch = self._cells(1)[0], self._cells(1)[0]
        """Which branch each stream takes there. With 0 it goes on as it would have."""
        self.counts_from = self._cells(1, first=_ANY)[0]
        self.forced, self.idle = self._cells(1)[0], self._cells(1)[0]
        """From `counts_from` on: decisions with one legal move, and those that change nothing."""
        self.offered, self.chosen = self._cells(size), self._cells(size)
        """Where there was also a move without it."""
        self.first_offered, self.first_chosen = self._cells(size), self._cells(size)
        """At which decision."""
        self._hits, self._open_at = self._cells(size), self._cells(size, -1, -1)
        self._position = self._cells(1, -1, -1)[0]
        self.follower, self.followed = self._cells(1, -1, -1)[0], self._cells(1, -1, -1)[0]
        self.made = self._cells(1)[0]
        """How often the seat `follower` makes a move of the count `followed`, forced or not."""
        self.luck = FixedLuck(self._out, self._layout, self._cells)
        self._procedures: Stretches = {**self.luck.procedures}
        with self._procedure("asked", 0) as (self._asked, _):
            self._write_branch()
            self._write_idle()
        with self._procedure("listed", 2) as (self._listed, (move, count)):
            self._write_listed(move, count)
        with self._procedure("made", 2) as (self._made, (seat, move)):
            for cell in self._cells_of(move):
                with self._out.if_(self._open_at[cell].eq(self._layout.decisions[0])):
                    self._count(cell, self.chosen, self.first_chosen)
                self._add(self.made, values.both(self.follower.eq(seat), self.followed.eq(cell)))
        reports = {features.BOTS, features.CUES, features.TRACE, features.HOSTED}
        stretches = program.specialised({*chosen, *reports})
        probed = {at: self._rewritten(body) for at, body in stretches.items()}
        self.program = replace(program, with_bots=probed | self._procedures)

    def _cells(self, size: int, lo: int = 0, first: int = 0) -> Region:
        self.blank += [first] * size
        return Region("work", len(self._layout.work) + len(self.blank) - size, size, lo, _ANY)

    @contextmanager
    def _procedure(self, name: str, count: int) -> Iterator[tuple[Procedure, tuple[Local, ...]]]:
        given = tuple(Local(0, _ANY, (), True) for _ in range(count))
        made = Procedure(name=name, span=self._out.span, parameters=given, has_frame=False)
        with self._out.into([]) as self._procedures[made]:
            yield made, given
            self._out.emit(steps.Return())

    def _add(self, cell: values.Load, amount: values.Operand) -> None:
        self._out.store(cell, cell + amount)

    def _count(self, cell: Expr, counts: Region, firsts: Region) -> None:
        with self._out.if_(counts[cell].eq(0)):
            self._out.store(firsts[cell], self._layout.decisions[0])
        self._add(counts[cell], 1)

    def _rewritten(self, body: list[Step]) -> list[Step]:
        out = self._out
        with out.into([]) as result:
            for step in body:
                out.size = 0
                if isinstance(step, steps.Emit) and step.site.kind in ("asked", "listed", "trace"):
                    with out.if_(values.negate(self._layout.is_trying[0])):
                        self._probe(step)
                if isinstance(step, steps.Pick) and step.site:
                    self.luck.write(step)
                elif not (isinstance(step, steps.Emit) and step.site.kind == "trace"):
                    out.emit(steps.rebuilt(step, self._rewritten))
        return result

    def _probe(self, report: steps.Emit) -> None:
        out, (seat, *rest) = self._out, report.values
        assert isinstance(seat, Expr)
        if not rest:
            out.emit(steps.Call(self._asked, ()))
        elif isinstance(moves := rest[0], Seq):
            count = out.hold(values.length(moves))
            with out.if_(self._layout.decisions[0] >= self.counts_from):
                self._add(self.forced, count.eq(1))
            with out.if_(values.either(self.watched.eq(seat), self.watched < 0)):
                for given in (values.expr(0), count):
                    with out.each(moves) as move:
                        out.emit(steps.Call(self._listed, (move, given)))
                with out.if_(self._fitting > 0):
                    out.store(self.urged, -1)
                    out.store(self._fitting, 0)
                    out.store(self._layout.thought[0], DECIDED)
        else:
            out.emit(steps.Call(self._made, (seat, moves)))

    def _cells_of(self, move: Expr) -> Iterator[Expr]:
        """Each is given inside the test that the move is of its action."""
        out = self._out
        for (action, at), first in zip(self._counted, self.firsts, strict=True):
            moves = self._program.moves.actions[action]
            with out.if_(values.both(move >= moves.first, move < moves.first + moves.size)):
                offset = within(move - moves.first, 0, moves.size - 1)
                key = 0 if at is None else offset // moves.strides[at] % moves.keys[at].size
                yield out.hold(values.expr(key) + first)

    def _write_listed(self, move: Expr, count: Expr) -> None:
        """The list is gone through twice: with a `count` of 0, and then with its length."""
        out = self._out
        for cell in self._cells_of(move):
            hits = self._hits[cell]
            with out.if_(count.eq(0)) as first_time:
                self._add(hits, 1)
                with out.if_(cell.eq(self.urged)):
                    self._add(self._fitting, 1)
                    is_picked = self._any_of(within(self._fitting, 1, MOVE_IDS), "seats").eq(0)
                    with out.if_(is_picked):
                        out.store(self._layout.move[0], move)
            with out.else_(first_time):
                with out.if_(values.both(hits > 0, hits < count)):
                    self._count(cell, self.offered, self.first_offered)
                    out.store(self._open_at[cell], self._layout.decisions[0])
                out.store(hits, 0)

    def _write_idle(self) -> None:
        out, layout = self._out, self._layout
        is_new = values.negate(layout.thought[0].eq(RESUMED))
        with out.if_(values.both(layout.decisions[0] >= self.counts_from, is_new)):
            whole = out.local(0, 0, _HASH)
            for region in (*layout.vars.values(), layout.where, layout.face_up, layout.baskets):
                with out.each(values.span(0, region.size)) as at:
                    out.set(whole, (whole * 8191 + (region[at] - region.lo)) & _HASH)
            self._add(self.idle, whole.eq(self._position))
            out.store(self._position, whole)

    def _write_branch(self) -> None:
        out = self._out
        with out.if_(self._layout.decisions[0].eq(self.branch_at)):
            out.store(self.branch_at, -1)
            for stream, branch in (("chance", self.chance_branch), ("seats", self.seats_branch)):
                with out.each(values.span(0, within(branch, 0, 1_000) * _APART)):
                    self._any_of(values.expr(2), "chance" if stream == "chance" else "seats")
            with out.if_(self.chance_branch > 0):
                for zone in self._layout.box.zones:
                    if zone.seen_by == "nobody" and zone.holds and not zone.stack:
                        with out.each(values.span(0, zone.instances)) as instance:
                            self._mix(zone, out.hold(instance * zone.size + zone.first))

    def _any_of(self, count: Expr, stream: steps.Stream = "chance") -> Expr:
        drawn = Local(0, max(0, count.hi - 1), (), True)
        self._out.emit(steps.Pick(drawn, count, stream))
        return drawn

    def _mix(self, zone: Zone, place: Expr) -> None:
        """The order of what nobody has seen is luck that is still to come."""
        out, layout = self._out, self._layout
        first, size = lookup(layout.first_cell, place), values.expr(zone.size)
        if zone.shape == "pile":
            size = values.length(
                Pieces(out, layout).in_pile(place, Type(Sort.PILE, zones=(zone.index,)))
            )
        unseen = out.buffer(size.hi, 0, layout.cells.size)
        with out.each(values.span(out.hold(first), out.hold(first + size))) as cell:
            piece = out.hold(layout.cells[cell])
            with out.if_(values.both(piece >= 0, layout.know[within(piece, 0, piece.hi)].eq(0))):
                out.append(unseen, cell)
                other = out.hold(values.item(unseen, self._any_of(values.length(unseen))))
                its = out.hold(within(layout.cells[other], 0, piece.hi))
                out.store(layout.cells[other], piece)
                out.store(layout.cells[cell], its)
                if zone.shape != "pile":
                    out.store(layout.where[within(piece, 0, piece.hi)], other)
                    out.store(layout.where[its], cell)
