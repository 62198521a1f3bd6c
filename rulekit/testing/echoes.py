"""Finds a var or a `say` that repeats a field of a piece which stays hidden.

Rules may tell something about hidden pieces on purpose, such as how many match. So a value counts
as a leak only if it equals one hidden piece's field however often the step is run with other cards.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from rulekit.compiler.layout import HOST, SINK
from rulekit.compiler.moves import PieceKeys, SubsetKeys
from rulekit.diagnostics import Diagnostic, Span
from rulekit.engine.chance import Dealer
from rulekit.engine.labels import player_name
from rulekit.engine.observation.records import Record, Recorder
from rulekit.engine.observation.samples import unknown_pieces
from rulekit.engine.runtime import TOLD, Runtime
from rulekit.errors import RuleError
from rulekit.language.model.types import Sort
from rulekit.testing.checks import Moment
from rulekit.testing.faults import Breach
from rulekit.testing.leaks import redealt, some_seats

_RUNS, _AGREEING, _UNUSUAL = 48, 30, 6
"""Of so many runs, so many must agree, some of them on other values than the commonest."""
_RUNS_TO_VARY = 12
_PLAIN = (Sort.NUMBER, Sort.SYMBOL, Sort.FLAG)

Value = tuple[Sort, int]


@dataclass(frozen=True)
class _Telling:
    span: Span
    what: str
    which: Hashable


@dataclass(frozen=True)
class _Run:
    told: dict[_Telling, Value]
    hidden: dict[tuple[int, int, str], Value]
    """By a place, a cell of it, and a field of the piece there."""


def nothing_repeats_a_secret(moment: Moment) -> Breach | None:
    match = moment.match
    if match.game.runtime.box.has_secrets and not match.over:
        luck = moment.luck()
        for seat in some_seats(match.game.players, luck):
            if breach := _echo(match.game.runtime, seat, _runs(moment, seat, luck)):
                return breach
    return None


def _echo(runtime: Runtime, seat: int, runs: Iterator[_Run]) -> Breach | None:
    first = next(runs, _Run({}, {}))
    suspects = {
        (telling, spot): Counter([value])
        for telling, value in first.told.items()
        for spot, secret in first.hidden.items()
        if secret == value
    }
    for number, run in enumerate(runs if suspects else (), 2):
        for (telling, spot), seen in list(suspects.items()):
            value, secret = run.told.get(telling), run.hidden.get(spot)
            if value and secret:
                seen[value] += 1
            if (value and secret and value != secret) or (number > _RUNS_TO_VARY and len(seen) < 2):
                del suspects[telling, spot]
        if not suspects:
            break
    for (telling, (place, _, field)), seen in suspects.items():
        if seen.total() >= _AGREEING and seen.total() - max(seen.values()) >= _UNUSUAL:
            message = (
                f"{telling.what} tells {player_name(seat)} the `{field}` of a piece "
                f"that is hidden in `{runtime.box.place_names[place]}`"
            )
            hint = "read the piece where it is needed; if everyone may know it, `show` it first"
            return Breach("secret", Diagnostic(telling.span, message, hint))
    return None


def _runs(moment: Moment, seat: int, luck: Random) -> Iterator[_Run]:
    """The last step again and again, with other luck, and what the seat doesn't know redealt."""
    runtime = moment.match.game.runtime
    for _ in range(_RUNS):
        work: list[Any] = runtime.layout.work.copy()
        work[HOST] = Dealer(runtime.box, luck.getrandbits(128) | 1)
        work[SINK] = recorder = Recorder(runtime.layout)
        try:
            if moment.before is None or moment.move is None:
                before, cells = runtime.layout.state, runtime.begin(TOLD, work)
            else:
                mover, move = moment.move
                before = redealt(runtime, moment.before, seat, luck) or moment.before
                alike = [move.id] if mover == seat else _alike(runtime, before, mover, move.id)
                if not alike or (mover == seat and move.id not in runtime.listed(before, seat)):
                    continue
                runtime.advance(TOLD, cells := before.copy(), work, mover, luck.choice(alike))
        except RuleError:
            continue
        told = dict(_said(recorder.records, seat)) | dict(_set(runtime, before, cells))
        yield _Run(told, dict(_hidden(runtime, cells, seat)) if told else {})


def _alike(runtime: Runtime, cells: list[int], mover: int, move: int) -> list[int]:
    """The legal moves that differ from one only in which pieces they choose."""
    moves = runtime.program.moves.action_of(move)
    spoken = [
        at
        for at, keys in enumerate(moves.keys)
        if not isinstance(keys.items if isinstance(keys, SubsetKeys) else keys, PieceKeys)
    ]
    digits = moves.digits(move)
    return [
        other
        for other in runtime.listed(cells, mover)
        if 0 <= other - moves.first < moves.size
        and all(moves.digits(other)[at] == digits[at] for at in spoken)
    ]


def _said(records: list[Record], seat: int) -> Iterator[tuple[_Telling, Value]]:
    times = Counter[Span]()
    for record in records:
        if record.site.kind == "said" and record.audience >> seat & 1:
            span = record.site.span
            times[span] += 1
            kinds = record.site.types
            for at, (kind, value) in enumerate(zip(kinds, record.values, strict=True)):
                if kind.sort in _PLAIN and isinstance(value, int):
                    yield _Telling(span, "this `say`", (times[span], at)), (kind.sort, value)


def _set(runtime: Runtime, before: list[int], cells: list[int]) -> Iterator[tuple[_Telling, Value]]:
    for var in runtime.box.vars.values():
        if var.type.sort in _PLAIN and all(key.type.sort is not Sort.PIECE for key in var.per):
            region, what = runtime.layout.vars[var.name], f"`{var.name}`, which everyone sees,"
            for cell in range(region.start, region.start + region.size):
                if cells[cell] != before[cell]:
                    yield _Telling(var.span, what, cell), (var.type.sort, cells[cell])


def _hidden(
    runtime: Runtime, cells: list[int], seat: int
) -> Iterator[tuple[tuple[int, int, str], Value]]:
    """A field that all unknown pieces of a kind share is no secret: the seat can work it out."""
    layout, box = runtime.layout, runtime.box
    unknown = {
        piece: box.faces[layout.face(cells, piece)]
        for piece in unknown_pieces(runtime, cells, seat)
    }
    values = {
        (f.kind, name, value) for f in unknown.values() for name, (_, value) in f.fields.items()
    }
    variety = Counter((kind, name) for kind, name, _ in values)
    for cell, piece in enumerate(cells[layout.cells.cells]):
        if face := unknown.get(piece):
            place = cells[layout.where.start + piece]
            for name, (kind, value) in face.fields.items():
                if variety[face.kind, name] > 1 or box.kinds[face.kind].sides:
                    yield (place, cell, name), (kind.sort, value)
