"""Remembers the position with which each turn began, as a hash with the seat in its low bits.

The hash is a sum of values times odd weights. Two different positions share one about once in
10^16 comparisons.
"""

from random import Random

from rulekit import limits
from rulekit.compiler.ir import values
from rulekit.compiler.ir.values import Expr, Local, Region
from rulekit.compiler.lowering.frame import Frame
from rulekit.language.model.traits import Positions

_SEAT_BITS = limits.PLAYERS.bit_length()
_HASH_BITS = 62 - _SEAT_BITS


def note_turn(frame: Frame, seat: Expr) -> None:
    """Before the turn is counted."""
    for positions, history in frame.layout.histories.items():
        entry = values.binary("<<", _hash(frame, positions), _SEAT_BITS) | seat
        frame.out.store(history[frame.layout.turns[0] % history.size], entry)


def times_noted(frame: Frame, positions: Positions, seat: Expr | None) -> Expr:
    out, history = frame.out, frame.layout.histories[positions]
    wanted, count = _hash(frame, positions), out.local(0, 0, history.size)
    if seat is not None:
        wanted = out.hold(values.binary("<<", wanted, _SEAT_BITS) | seat)
    with out.each(values.span(0, values.binary("min", frame.layout.turns[0], history.size))) as at:
        entry = values.binary(">>", history[at], _SEAT_BITS) if seat is None else history[at]
        out.set(count, count + entry.eq(wanted))
    return count


def _hash(frame: Frame, positions: Positions) -> Expr:
    box, layout, total = frame.box, frame.layout, frame.out.local(0, 0, (1 << _HASH_BITS) - 1)
    for name in positions.names:
        if zone := box.zone_named.get(name):
            last = zone.places[-1]
            stop = layout.first_cell[last] + (box.capacity(zone) if last >= box.slot_count else 1)
            _add(frame, total, layout.cells, range(layout.first_cell[zone.first], stop))
        else:
            _add(frame, total, layout.vars[name], range(layout.vars[name].size))
    return total


def _add(frame: Frame, total: Local, region: Region, cells: range) -> None:
    out, box = frame.out, frame.box
    if not region.size:
        return
    luck = Random(region.start)
    weights = [luck.getrandbits(_HASH_BITS) | 1 for _ in range(cells.stop)]
    with out.each(values.span(cells.start, cells.stop)) as at:
        value = out.hold(region[at])
        if region is frame.layout.cells:
            anything = box.piece(tuple(range(len(box.kinds))))
            face = frame.pieces.face(values.within(value, 0, value.hi), anything)
            value = values.select(value < 0, -1, face)
        # Native code drops the high bits of the product, which the mask would drop anyway.
        out.set(total, (total + value * values.lookup(weights, at)) & total.hi)
