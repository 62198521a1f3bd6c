"""Deals anew all that one seat doesn't know."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from random import Random

from rulekit.compiler.layout import mask_of
from rulekit.engine.observation import baskets, secret_vars
from rulekit.engine.observation.views import said_to_move
from rulekit.engine.runtime import Runtime
from rulekit.errors import RuleError
from rulekit.language.model.traits import Trait
from rulekit.language.model.types import Sort

_MOST_DEALS = 30


@dataclass(frozen=True)
class PieceCells:
    naming: list[slice]
    """The cells whose values are pieces."""
    own: dict[int, list[int]]
    """For each piece, the cells of its vars."""
    marks: dict[int, list[int]]
    """Those of them that go by where the piece lies, not by what it is."""


def piece_cells(runtime: Runtime) -> PieceCells:
    found: PieceCells = runtime.made_once(PieceCells, lambda: _piece_cells(runtime))
    return found


def _piece_cells(runtime: Runtime) -> PieceCells:
    layout, found = runtime.layout, PieceCells([runtime.layout.cells.cells], {}, {})
    found.naming.append(layout.baskets.cells)
    for var in runtime.box.vars.values():
        region, sorts = layout.vars[var.name], [key.type.sort for key in var.per]
        if var.type.sort is Sort.PIECE:
            found.naming.append(region.cells)
        if Sort.PIECE in sorts:
            is_mark = var.name in runtime.program.rules.secrecy.marks
            for cell, keys in enumerate(product(*(key.values for key in var.per)), region.start):
                for cells in (found.own, found.marks)[: 1 + is_mark]:
                    cells.setdefault(keys[sorts.index(Sort.PIECE)], []).append(cell)
    return found


def unknown_pieces(runtime: Runtime, cells: list[int], seat: int | None) -> list[int]:
    """A spectator knows only what lies open."""
    layout = runtime.layout
    if seat is None:
        return [
            p for p in range(layout.know.size) if not layout.seers(cells, p) >> runtime.box.players
        ]
    return [piece for piece, mask in enumerate(cells[layout.know.cells]) if not mask >> seat & 1]


def exchanged(runtime: Runtime, cells: list[int], stand_ins: Mapping[int, int]) -> list[int]:
    """The state with each piece replaced by its stand-in, wherever it lies or is named."""
    layout, result = runtime.layout, cells.copy()
    for region in (layout.where, layout.know, layout.face_up, layout.sight):
        if start := region.start if region.size else 0:
            for piece, stand_in in stand_ins.items():
                result[start + stand_in] = cells[start + piece]
    pieces = piece_cells(runtime)
    for piece in pieces.marks.keys() & stand_ins.keys() if pieces.marks else ():
        for source, cell in zip(pieces.marks[piece], pieces.marks[stand_ins[piece]], strict=True):
            result[cell] = cells[source]
    for naming in pieces.naming:
        result[naming] = map(stand_ins.get, result[naming], result[naming])
    for kept in runtime.program.kept(cells):
        for cell in kept.cells(cells) if kept.holds_pieces else ():
            result[cell] = stand_ins.get(cells[cell], cells[cell])
    return result


def dealt_anew(
    runtime: Runtime, cells: list[int], unknown: Collection[int], luck: Random
) -> list[int]:
    """Each of the `unknown` pieces takes the place of any one of its kind. Dice are rolled."""
    layout, box = runtime.layout, runtime.box
    stand_ins, sides = dict[int, int](), dict[int, int]()
    lying = [piece for piece in cells[layout.cells.cells] if piece in unknown] if unknown else []
    for kind in box.kinds:
        here = lying if len(box.kinds) == 1 else [piece for piece in lying if piece in kind.pieces]
        dealt = sorted(here)
        luck.shuffle(dealt)
        stand_ins.update(zip(here, dealt, strict=True))
        if kind.die_faces:
            sides.update(
                (die, kind.sides.index(luck.choice(kind.die_faces.values))) for die in dealt
            )
    result = exchanged(runtime, cells, stand_ins) if stand_ins else cells.copy()
    for die, side in sides.items():
        result[layout.showing.start + die] = side
    return result


def twin(
    runtime: Runtime, cells: list[int], seat: int | None, unknown: Collection[int], luck: Random
) -> list[int]:
    """With other `unknown` pieces and secret vars, such that conditions let the seat see the same.

    If no such deal turns up, it sees the same all the same.
    """
    layout, everyone = runtime.layout, runtime.box.everyone
    onlookers = runtime.program.rules.onlookers
    regions = [layout.sight, *(s.sight for n, s in layout.secret_vars.items() if n in onlookers)]
    masks = [at for region in regions for at in range(region.start, region.start + region.size)]
    own = everyone if seat is None else 1 << seat
    for _ in range(_MOST_DEALS):
        result = dealt_anew(runtime, cells, unknown, luck)
        secret_vars.draw_anew(runtime, result, seat, luck)
        if not onlookers:
            return result
        sees = {at: result[at] & own == own for at in masks}
        for at in masks:
            result[at] = 0
        looked = result.copy()
        with suppress(RuleError):
            runtime.query(looked, "seen_by", "")
        for at in masks:
            result[at] = looked[at]
        if all((result[at] & own == own) == seen for at, seen in sees.items()):
            return result
        for at, seen in sees.items():
            result[at] = result[at] | own if seen else result[at] & ~own
    return result


def redealt(runtime: Runtime, cells: list[int], seat: int | None, luck: Random) -> list[int]:
    """The result depends only on what the seat knows, and on `luck`."""
    layout, rules = runtime.layout, runtime.program.rules
    unknown = set(unknown_pieces(runtime, cells, seat))
    result = twin(runtime, cells, seat, unknown, luck)
    if rules.secrecy.marks:
        _mix_buried_marks(runtime, result, unknown, luck)
    own = 0 if seat is None else 1 << seat
    for secret in layout.secret_vars.values():
        result[secret.know.cells] = [
            knowers if knowers == runtime.box.everyone else knowers & own
            for knowers in result[secret.know.cells]
        ]
    if Trait.SECRET_LOOKS in rules.traits or layout.sight.size:
        for piece, knowers in enumerate(result[layout.know.cells]):
            seers = layout.seers(result, piece) & runtime.box.everyone
            result[layout.know.start + piece] = seers | (knowers & own)
    if untold := cells[layout.untold.start]:
        result[layout.waiting.start] = mask_of(said_to_move(runtime, cells, seat))
        result[layout.decisions.start] -= untold
        result[layout.untold.start] = 0
    baskets.empty_others(layout, result, seat)
    for other, move in enumerate(cells[layout.sealed.cells]):
        if other != seat and result[layout.waiting.start] >> other & 1:
            result[layout.sealed.start + other] = -1
        elif move >= 0 and other != seat:
            result[layout.sealed.start + other] = baskets.any_answer(runtime, result, other, luck)
    return result


def _mix_buried_marks(runtime: Runtime, cells: list[int], unknown: set[int], luck: Random) -> None:
    """In a pile that nobody sees into, a mark would show where a shuffle has put its piece."""
    layout, box, marks = runtime.layout, runtime.box, piece_cells(runtime).marks
    buried: dict[tuple[int, int], list[int]] = {}
    for piece in sorted(unknown & marks.keys()):
        place = cells[layout.where.start + piece]
        if (box.places[place].zone.shape, box.places[place].zone.seen_by) == ("pile", "nobody"):
            buried.setdefault((place, box.kind_of[piece].index), []).append(piece)
    for pieces in buried.values():
        rows = sorted([cells[cell] for cell in marks[piece]] for piece in pieces)
        luck.shuffle(rows)
        for piece, row in zip(pieces, rows, strict=True):
            for cell, value in zip(marks[piece], row, strict=True):
                cells[cell] = value
