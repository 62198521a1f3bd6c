"""Plays a match again in code that reports each line and each value, for its author to read.

That code is lowered only when it is wanted. What it reports has every secret in it.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from rulekit.compiler import randomness
from rulekit.compiler.ir import features
from rulekit.compiler.ir.values import Site
from rulekit.compiler.layout import HOST, SINK
from rulekit.compiler.lowering.game import lower
from rulekit.diagnostics import Diagnostic, Span, listing
from rulekit.engine.chance import Dealer
from rulekit.engine.coverage import headings
from rulekit.engine.game import Game, Match
from rulekit.engine.history import next_dealer, opening_and_moves
from rulekit.engine.labels import player_name
from rulekit.engine.moves import Move
from rulekit.engine.runtime import Runtime
from rulekit.errors import RuleError, RulesetError
from rulekit.language.declarations.sections import fields_of
from rulekit.language.model import terms
from rulekit.language.model.types import Sort, Type
from rulekit.language.model.walks import parts_of
from rulekit.source.names import bare_name
from rulekit.source.nodes import Mapping, Node, Scalar, leaves

_MODE = frozenset({features.COVERAGE, features.HOSTED, features.KNOWLEDGE})
_MOST_VALUES = 8


@dataclass(frozen=True)
class Line:
    """A statement that has run."""

    span: Span
    home: str
    """The rule, the action or the card that it stands in."""
    changes: tuple[str, ...]
    values: tuple[str, ...] = ()
    """What it has read."""


@dataclass(frozen=True)
class Stage:
    """The opening, or one move, with all that follows up to the next question."""

    move: tuple[int, Move] | None
    lines: tuple[Line, ...]


class Tracer:
    """For matches of one game. Of one that goes on from the last, only the rest is run."""

    def __init__(self, game: Game) -> None:
        self.game, self._rerun = game, _Rerun(game, notes_changes=True)
        self._steps: list[tuple[tuple[int, Move] | None, tuple[str, ...]]] = []
        self._stages: list[Stage] = []

    def stages(self, match: Match) -> list[Stage]:
        opening, moves = opening_and_moves(match)
        steps = [(None, opening), *(((each.seat, each.move), each.chance) for each in moves)]
        if steps[: len(self._steps)] != self._steps[: len(steps)]:
            self._steps, self._stages = [], []
        for move, luck in steps[len(self._steps) :]:
            self._rerun.step(move, Dealer(self.game.box, 1, luck))
            self._steps.append((move, luck))
            self._stages.append(Stage(move, self._rerun.lines()))
        return self._stages[: len(steps)]


def traced(match: Match) -> Iterator[Stage]:
    return iter(Tracer(match.game).stages(match))


def with_values(
    fault: Diagnostic,
    game: Game,
    start: Match | int,
    move: tuple[int, Move] | None = None,
    *,
    rolls: Sequence[str] = (),
    where: Span | None = None,
) -> Diagnostic:
    """The fault with the values that its line had read. It may lie in a `move` that was not made.

    `start` is the match up to it, or a seed and `rolls` if no match could begin. `where` is the
    condition that doesn't hold, if the fault points elsewhere.
    """
    loops = (part for part in parts_of(game.rules.main) if isinstance(part, terms.While))
    if any(loop.span == fault.span for loop in loops):
        # Watching a loop that never ends takes seconds, and its last round explains nothing.
        return fault
    try:
        rerun = _Rerun(game)
    except RulesetError:
        # With its reports, a very large game may be past a limit.
        return fault
    with suppress(RuleError):
        if isinstance(start, Match):
            opening, moves = opening_and_moves(start)
            rerun.step(None, Dealer(game.box, 1, opening))
            for played in moves:
                rerun.step((played.seat, played.move), Dealer(game.box, 1, played.chance))
            if move:
                rerun.step(move, next_dealer(start))
        else:
            rerun.step(None, Dealer(game.box, randomness.streams(start)[0], rolls, ("roll",)))
        rerun.look_into(where or fault.span)
        if not rerun.has_looked_at_it:
            return fault
    return replace(fault, values=rerun.values_around(where or fault.span))


class _Rerun:
    def __init__(self, game: Game, *, notes_changes: bool = False) -> None:
        self._runtime = Runtime(lower(game.rules, is_watched=True), game.wording, game)
        self._layout, self._box = self._runtime.layout, game.box
        beside: list[Any] = self._layout.work
        beside[SINK] = self._note
        self._cells = self._layout.state.copy()
        self._values: dict[Span, tuple[Site, Any]] = {}
        self._notes_changes, self._headings = notes_changes, headings(game)
        self._before, self._lines = self._cells.copy(), list[Line]()
        self._open: Span | None = None
        self.has_looked_at_it = False
        self._entries, self._homes = _entries(game.assembly.root), dict[Span, str]()
        lets = (part for part in parts_of(game.rules.main) if isinstance(part, terms.Let))
        # Those at a heading are made for a card's effect, and are none of the author's.
        own = (let for let in lets if let.span not in self._headings)
        self._lets = {let.span: let for let in own} if notes_changes else {}

    def step(self, move: tuple[int, Move] | None, dealer: Dealer) -> None:
        work: list[Any] = self._layout.work.copy()
        work[HOST] = dealer
        if move:
            self._runtime.advance(_MODE, self._cells, work, move[0], move[1].id)
        else:
            self._before = self._layout.state.copy()
            self._cells = self._runtime.begin(_MODE, work)

    def look_into(self, span: Span) -> None:
        """Works out the invariant, metric or `then` that stands there, or else all that it can."""
        runtime, rules = self._runtime, self._runtime.program.rules
        expected = {str(at): term for at, term in enumerate(rules.expectations)}
        sections = {"invariants": rules.invariants, "metrics": rules.metrics, "then": expected}
        asked = {
            (title, name): t.span for title, own in sections.items() for name, t in own.items()
        }
        there = [key for key, whole in asked.items() if _is_inside(span, whole)]
        self.has_looked_at_it = bool(there)
        for seat in () if there else runtime.waiting(self._cells):
            for strategy in (None, *runtime.strategies):
                runtime.listed(self._cells, seat, strategy)
        for key in there or asked:
            self._values.clear()
            runtime.query(self._cells, *key)

    def _note(self, cells: list[int], site: Site, value: Any = None) -> None:
        if site.kind == "line":
            self._close_line(cells)
            self._open = site.span
            self._values.clear()
            return
        # A value that is read again begins a new round, so what the last round read is stale.
        while site.span in self._values:
            self._values.popitem()
        self._values[site.span] = site, value

    def values_around(self, span: Span) -> tuple[str, ...]:
        """Those on the same lines, but for conditions, which their parts explain."""
        text = span.file.text
        end = text.find("\n", max(span.start, span.end - 1))
        lines = Span(span.file, span.start - span.column + 1, end if end >= 0 else len(text))
        told = {
            " ".join(at.text.split()): self._word(site.types[0], value)
            for at, (site, value) in sorted(
                self._values.items(), key=lambda e: (e[0].end, -e[0].start)
            )
            if _is_inside(at, lines) and site.subject
        }
        return tuple(f"`{name}` is {value}" for name, value in told.items())[:_MOST_VALUES]

    def _word(self, kind: Type, value: Any) -> str:
        if kind.item:
            words = [self._word(kind.item, item) for item in value]
            return listing(words, "and").replace("`", "") or "empty"
        if kind.sort is Sort.PLAYER and value >= 0:
            return player_name(value)
        if kind.sort is Sort.PIECE and value >= 0:
            return self._box.faces[self._layout.face(self._cells, value)].name
        return self._box.word(kind, int(value))

    def lines(self) -> tuple[Line, ...]:
        """Those since this was last asked."""
        self._close_line(self._cells)
        lines, self._lines = self._lines, []
        return tuple(lines)

    def _close_line(self, cells: list[int]) -> None:
        if not self._notes_changes or self._open is None:
            return
        self._cells, changes = cells, list[str]()
        if (let := self._lets.get(self._open)) and (seen := self._values.get(let.value.span)):
            changes.append(f"{let.binding.name}: {self._word(seen[0].types[0], seen[1])}")
        if cells != self._before:
            changes += [*self._changed_vars(cells), *self._changed_pieces(cells)]
            self._before = cells.copy()
        if changes or self._open not in self._headings:
            read = self.values_around(self._open)
            self._lines.append(Line(self._open, self._home(self._open), tuple(changes), read))
        self._open = None

    def _home(self, line: Span) -> str:
        if line not in self._homes:
            entries = (
                key.text
                for key, node in self._entries
                if any(leaf.offset_of(line) is not None for leaf in leaves(node))
            )
            self._homes[line] = bare_name(next(entries, ""))
        return self._homes[line]

    def _changed_vars(self, cells: list[int]) -> Iterator[str]:
        box, layout, before = self._box, self._layout, self._before
        for var in box.vars.values():
            own = layout.vars[var.name].cells
            if before[own] == cells[own]:
                continue
            every = product(*(key.values for key in var.per))
            for keys, old, new in zip(every, before[own], cells[own], strict=True):
                if old != new:
                    typed = zip(var.per, keys, strict=True)
                    name = var.name + "".join(f"[{box.word(per.type, key)}]" for per, key in typed)
                    yield f"{name}: {self._word(var.type, old)} -> {self._word(var.type, new)}"
        for die, side in zip(box.dice.values(), cells[layout.dice.cells], strict=True):
            if side != before[layout.dice.start + die.index]:
                yield f"{die.name}: {self._word(die.faces.type, die.faces.values[side])}"
        for name, region in (("out", layout.out), ("winners", layout.winners)):
            if seats := cells[region.start] ^ before[region.start]:
                named = (player_name(seat) for seat in range(box.players) if seats >> seat & 1)
                yield f"{name}: {', '.join(named)}"

    def _changed_pieces(self, cells: list[int]) -> Iterator[str]:
        box, layout, before = self._box, self._layout, self._before
        moved: dict[tuple[int, int], list[str]] = {}
        places = zip(before[layout.where.cells], cells[layout.where.cells], strict=True)
        for piece, way in enumerate(places):
            old, new = (box.faces[layout.face(state, piece)].name for state in (before, cells))
            if way[0] != way[1]:
                moved.setdefault(way, []).append(new)
            elif old != new:
                yield f"{box.kind_of[piece].name}: {old} -> {new}"
            elif layout.face_up.size and before[at := layout.face_up.start + piece] != cells[at]:
                yield f"{new}: face {'up' if cells[at] else 'down'}"
        for (source, target), names in moved.items():
            pieces = listing(names, "and").replace("`", "")
            yield f"{pieces}: {box.place_names[source]} -> {box.place_names[target]}"
        if not moved and before[layout.cells.cells] != cells[layout.cells.cells]:
            yield "the order of the pieces"


def _entries(root: Mapping) -> list[tuple[Scalar, Node]]:
    """All that has lines of rules."""
    layers = [
        layer for key in ("rules", "actions", "before", "after") for layer in root.several(key)
    ]
    layers += (fields_of(kind).section("effects") for _, kind in root.section("pieces"))
    return [entry for layer in layers for entry in fields_of(layer)]


def _is_inside(span: Span, whole: Span) -> bool:
    return span.file == whole.file and whole.start <= span.start and span.end <= whole.end
