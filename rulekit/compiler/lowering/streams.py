"""A collection while it is being lowered: a row in memory, or code that visits each item."""

from collections.abc import Callable
from typing import TypeAlias

from rulekit import limits
from rulekit.compiler.ir import steps, values
from rulekit.compiler.ir.builder import Builder, fault
from rulekit.compiler.ir.values import Buffer, Expr, Seq
from rulekit.identities import frozen_node
from rulekit.language.model import types
from rulekit.language.model.types import Sort, Type


@frozen_node
class Generated:
    """`visit` writes a loop, and calls its argument exactly once to write the body."""

    visit: Callable[[Callable[["Value"], None]], None]


Stream: TypeAlias = Seq | Generated
Value: TypeAlias = Expr | Stream


def scalar(value: Value) -> Expr:
    assert isinstance(value, Expr)
    return value


def each(out: Builder, stream: Stream, body: Callable[[Value], None]) -> None:
    if isinstance(stream, Generated):
        stream.visit(body)
    else:
        with out.each(stream) as item:
            body(item)


def each_scalar(out: Builder, stream: Stream, body: Callable[[Expr], None]) -> None:
    each(out, stream, lambda item: body(scalar(item)))


def backwards(out: Builder, row: Seq) -> Generated:
    def visit(body: Callable[[Value], None]) -> None:
        size = out.hold(values.length(row))
        with out.each(values.span(0, size)) as at:
            body(values.item(row, values.within(size - at - 1, 0, size.hi)))

    return Generated(visit)


def room_for(kind: Type) -> int:
    """A collection with no known limit gets the room of a growing list."""
    return kind.capacity if kind.capacity < limits.COLLECTION else types.GROWING_LIST


def new_buffer(out: Builder, kind: Type, seq: Seq | None = None) -> Buffer:
    holds_pieces = kind.element.sort is Sort.PIECE
    return out.buffer(room_for(kind), *kind.element.bounds, seq, holds_pieces=holds_pieces)


def copied(out: Builder, stream: Stream, kind: Type) -> Buffer:
    if isinstance(stream, Seq) and kind.capacity < limits.COLLECTION:
        return new_buffer(out, kind, stream)
    buffer = new_buffer(out, kind)
    each_scalar(out, stream, lambda item: add(out, buffer, item, kind))
    return buffer


def require_room(out: Builder, buffer: Buffer, kind: Type) -> None:
    if kind.capacity > buffer.capacity:
        site = fault(out.span, f"a kept collection can't have more than {buffer.capacity} items")
        out.require(values.length(buffer) < buffer.capacity, site)


def add(out: Builder, buffer: Buffer, item: Expr, kind: Type) -> None:
    require_room(out, buffer, kind)
    out.append(buffer, item)


def as_row(out: Builder, stream: Stream, kind: Type) -> Seq:
    """The items with an index each, for use before anything changes."""
    return stream if isinstance(stream, Seq) else copied(out, stream, kind)


def replace_items(out: Builder, buffer: Buffer, stream: Stream, kind: Type) -> None:
    fresh = copied(out, stream, kind)
    site = fault(out.span, f"a kept collection can't have more than {buffer.capacity} items")
    out.require(values.length(fresh) <= buffer.capacity, site)
    out.emit(steps.Fill(buffer, fresh))


def sort_in(out: Builder, ranks: Buffer, rank: Expr, *along: tuple[Buffer, Expr]) -> None:
    """Adds a rank to sorted ranks, after its equals, and each item at the same index."""
    pairs = [(buffer, out.hold(item)) for buffer, item in ((ranks, rank), *along)]
    at = out.local(values.length(ranks), 0, ranks.capacity)
    for buffer, item in pairs:
        out.append(buffer, item)
    with out.loop() as sinking:
        out.exit_if(values.either(at.eq(0), values.item(ranks, at - 1) <= pairs[0][1]), sinking)
        for buffer, item in pairs:
            out.emit(steps.Put(buffer, values.item(buffer, at - 1), at))
            out.emit(steps.Put(buffer, item, at - 1))
        out.set(at, at - 1)
