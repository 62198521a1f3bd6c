"""Between a chosen value and its key in a move's number."""

from math import comb

from rulekit.compiler.ir import values
from rulekit.compiler.ir.builder import fault
from rulekit.compiler.ir.values import Expr, Seq, lookup, select, within
from rulekit.compiler.lowering import streams
from rulekit.compiler.lowering.frame import Frame
from rulekit.compiler.lowering.streams import Value
from rulekit.compiler.moves import Keys, PickKeys, PieceKeys, SlotKeys, SubsetKeys, ValueKeys
from rulekit.language.model import terms
from rulekit.language.model.types import Sort, Type


def key_of(frame: Frame, keys: Keys, chosen: Value, kind: Type, seat: Expr) -> Expr:
    if not keys.size:
        return values.expr(0)
    if isinstance(keys, PickKeys):
        assert isinstance(chosen, Seq)
        return _pick_key(frame, keys, chosen, kind, seat)
    if isinstance(keys, SubsetKeys):
        assert isinstance(chosen, Seq)
        return _subset_key(frame, keys, chosen, kind, seat)
    value = streams.scalar(chosen)
    if isinstance(keys, SlotKeys):
        return (value - frame.box.zones[kind.zones[0]].first) % keys.size
    if isinstance(keys, PieceKeys):
        return within(_piece_key(frame, keys, value, kind, seat), 0, keys.size - 1)
    assert isinstance(keys, ValueKeys)
    has_none = keys.words[-1] == "none" and keys.values[-1] == kind.none
    present = keys.values[:-1] if has_none else keys.values
    if kind.sort is Sort.NUMBER:
        message = (
            f"a choice with no limit of its own can't go beyond {present[0]:,} to {present[-1]:,}"
        )
        site = fault(frame.out.span, message, hint="give the var a range, with `one_of`")
        key = (
            values.checked(within(value, kind.lo, kind.hi), present[0], present[-1], site)
            - present[0]
        )
    else:
        found = {member: at for at, member in enumerate(present)}
        table = frame.table(
            ("keys", id(keys)), lambda: [found.get(n, 0) for n in range(max(present) + 1)]
        )
        key = lookup(table, within(value, 0, max(present)))
    return select(value.eq(kind.none), len(present), key) if kind.optional else key


def is_direct(keys: Keys, choice: terms.Choice) -> bool:
    """Whether the value follows from its key, with no search through the collection."""
    is_whole_zone = isinstance(keys, SlotKeys) and isinstance(choice.source, terms.Contents)
    return is_whole_zone or isinstance(keys, ValueKeys)


def value_of(frame: Frame, keys: Keys, choice: terms.Choice, key: Expr) -> Expr:
    if isinstance(keys, ValueKeys):
        return within(lookup(keys.values, key), *choice.binding.type.bounds)
    return values.item(frame.row(choice.source), key)


def _piece_key(frame: Frame, keys: PieceKeys, piece: Expr, kind: Type, seat: Expr) -> Expr:
    pieces, slots = frame.pieces, frame.box.slot_count
    place = frame.out.hold(pieces.place_of(piece, kind))
    by_place = lookup(keys.seen, place)
    if place.hi < slots:
        return by_place
    in_pile = by_place + lookup(keys.face_keys, pieces.face(piece, kind))
    if any(keys.unseen[pile] != keys.seen[pile] for pile in range(place.lo, place.hi + 1)):
        by_position = lookup(keys.unseen, place) + pieces.depth_of(piece, place)
        in_pile = select(pieces.seers(piece, place).has(seat), in_pile, by_position)
    return select(place < slots, by_place, in_pile)


def _pick_key(frame: Frame, keys: PickKeys, chosen: Seq, kind: Type, seat: Expr) -> Expr:
    out = frame.out
    key, held = out.local(0, 0, keys.size - 1), frame.layout.picked[seat]
    with out.if_(values.length(chosen) > held):
        added = out.hold(values.item(chosen, held))
        out.set(key, key_of(frame, keys.items, added, kind.element, seat) + 1)
    return key


def _subset_key(frame: Frame, keys: SubsetKeys, chosen: Seq, kind: Type, seat: Expr) -> Expr:
    out, count = frame.out, keys.items.size
    message = f"subsets of more than {keys.most} of these can't be offered as moves"
    site = fault(out.span, message, hint="give `subsets` a size, or choose from `several`")
    out.require(values.length(chosen) <= keys.most, site)
    ordered = out.buffer(kind.capacity, 0, count - 1)
    with out.each(chosen) as item:
        streams.sort_in(out, ordered, key_of(frame, keys.items, item, kind.element, seat))
    ranks = frame.table(
        ("ranks", count, keys.most),
        lambda: [comb(key + at, at) for at in range(1, keys.most + 1) for key in range(count)],
    )
    rank = out.local(0, 0, keys.size - 1)
    at = out.local((values.expr(keys.most) - values.length(ordered)) * count, 0, len(ranks))
    with out.each(ordered) as key:
        out.set(rank, rank + lookup(ranks, at + key))
        out.set(at, at + count)
    return rank
