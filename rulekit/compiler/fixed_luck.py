"""Lets a game be played again with the same deals and dice, however its players choose.

A seed alone doesn't do that. One more roll shifts all the later ones, and a shuffle's result
depends on the order in which the cards were gathered.
"""

from collections.abc import Callable

from rulekit.compiler.ir import steps, values
from rulekit.compiler.ir.builder import Builder
from rulekit.compiler.ir.steps import Procedure
from rulekit.compiler.ir.values import Buffer, Cells, Expr, Local, Region, Variable, within
from rulekit.compiler.layout import Layout
from rulekit.compiler.players.mind import HASH, HUGE, blend, scrambled, shifted
from rulekit.compiler.program import Stretches

_COUNTERS = 31
"""Piles, or lines that roll, which share one are only less alike in the two games."""


class FixedLuck:
    """While `is_on`, a roll follows from its turn and its line, and a shuffle from its pile."""

    def __init__(self, out: Builder, layout: Layout, cells: Callable[[int], Region]) -> None:
        self._out, self._layout = out, layout
        self.is_on, self._key, self._drawn = (cells(1)[0] for _ in range(3))
        self._rolls, self._turns, self._shuffles = (cells(_COUNTERS) for _ in range(3))
        self._lines: dict[object, int] = {}
        self.procedures: Stretches = {}
        pieces = max(1, layout.where.size)
        self._roll = self._procedure(self._write_roll, Local(0, HASH, (), True))
        self._shuffle = self._procedure(self._write_shuffle, Buffer(0, pieces, (), pieces))

    def write(self, pick: steps.Pick) -> None:
        """In place of one of the game's picks. While it is off, the stream gives what it would."""
        out, site, among = self._out, pick.site, pick.among
        assert site
        usual = Local(pick.local.lo, pick.local.hi, (), True)
        out.emit(steps.Pick(usual, pick.count, "chance"))
        out.store(self._drawn, usual)
        with out.if_(self.is_on):
            line = values.expr(self._lines.setdefault(site.span, len(self._lines)))
            if site.kind == "shuffle" and among:
                pile = among.parts[0] if isinstance(among, Cells) else line
                assert isinstance(pile, Expr)
                out.emit(steps.Call(self._shuffle, (pile, among)))
            else:
                out.emit(steps.Call(self._roll, (line, pick.count)))
        out.set(pick.local, within(self._drawn, usual.lo, usual.hi))

    def _procedure(self, write: Callable[..., None], second: Variable) -> Procedure:
        out, given = self._out, (Local(0, HASH, (), True), second)
        made = Procedure(name=write.__name__, span=out.span, parameters=given, has_frame=False)
        with out.into([]) as self.procedures[made]:
            with out.if_(self._key.eq(0)):
                out.emit(
                    steps.Pick(key := Local(0, HASH - 1, (), True), values.expr(HASH), "chance")
                )
                out.store(self._key, key + 1)
            write(*given)
            out.emit(steps.Return())
        return made

    def _hash(self, name: str, *parts: Expr) -> Expr:
        once = scrambled(self._out, blend(name, *(part & HASH for part in (self._key, *parts))))
        return scrambled(self._out, blend("again", once, self._key & HASH))

    def _write_roll(self, line: Expr, count: Expr) -> None:
        out, turn = self._out, self._layout.turns[0]
        rolls, last_turn = (each[line % _COUNTERS] for each in (self._rolls, self._turns))
        out.store(rolls, values.select(last_turn.eq(turn), rolls + 1, 0))
        out.store(last_turn, turn)
        out.store(self._drawn, shifted(self._hash("roll", line, turn, rolls) * count, 30))

    def _write_shuffle(self, pile: Expr, left: Buffer) -> None:
        """The pieces come out in the order of their hashes. A shuffle's last pick is of two."""
        out, shuffles = self._out, self._shuffles[pile % _COUNTERS]
        best, count = out.local(-1, -1, HUGE), out.hold(values.length(left))
        with out.each(values.span(0, count)) as at:
            rank = self._hash("shuffle", pile, shuffles, values.item(left, at))
            with out.if_(rank > best):
                out.set(best, rank)
                out.store(self._drawn, at)
        out.store(shuffles, shuffles + count.eq(2))
