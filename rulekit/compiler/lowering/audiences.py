"""Works out who sees the zones and vars whose `seen_by` is a condition.

That is done when a player is asked and at the end, so a condition never meets a half-dealt table.
The result is kept with each piece and each value, and lasts until that moves or is set.
"""

from dataclasses import replace

from rulekit.compiler.ir import features, values
from rulekit.compiler.ir.values import Expr, Load, bit, expr, lookup, within
from rulekit.compiler.lowering.frame import Frame
from rulekit.compiler.lowering.procedures import Callee
from rulekit.language.model.box import Var, Zone
from rulekit.language.model.terms import Audience
from rulekit.language.model.types import Sort, Type


def seats_among(frame: Frame, audience: Audience) -> Expr:
    """As a mask. `frame` has the audience's owner."""
    out, frame = frame.out, replace(frame, read_only=True)
    mask = out.local(0, 0, frame.box.everyone)
    with (
        out.each(values.span(0, frame.box.players)) as seat,
        out.if_(frame.plus(audience.viewer, seat).scalar(audience.test)),
    ):
        out.set(mask, mask | bit(seat))
    return mask


def look_round(frame: Frame) -> None:
    rules = frame.unit.rules
    if rules.onlookers:
        callee = Callee(look_round, "seen_by", rules.span, (), lambda _: settle_sight(frame), 0, 2)
        frame.unit.procedures.use(callee, [])


def settle_sight(frame: Frame) -> Expr:
    frame, out, box = Frame(frame.unit), frame.out, frame.box
    outer = out.span
    for name, audience in frame.unit.rules.onlookers.items():
        out.span = audience.test.span
        if name in box.vars:
            _of_var(frame, box.vars[name], audience)
        elif box.zone_named[name].holds:
            _of_zone(frame, box.zone_named[name], audience)
        if audience.reads_secrets:
            _bar_undo(frame)
    out.span = outer
    return expr(0)


def _of_zone(frame: Frame, zone: Zone, audience: Audience) -> None:
    out, pieces, places = frame.out, frame.pieces, frame.box.places
    owners = [places[first].owner or 0 for first in zone.places[:: zone.size]]
    with out.each(values.span(0, zone.instances)) as instance:
        first = out.hold(instance * zone.size + zone.first)
        lying: values.Seq
        if zone.shape == "pile":
            lying = pieces.in_pile(first, Type(Sort.PILE, zones=(zone.index,)))
        elif zone.stack:
            lying = out.buffer(frame.layout.sight.size, 0, frame.layout.cells.hi)
            with (
                out.each(values.span(first, first + zone.size)) as slot,
                out.each(pieces.in_pile(slot, Type(Sort.SLOT, zones=(zone.index,)))) as piece,
            ):
                out.append(lying, piece)
        else:
            lying = out.buffer(zone.size, 0, frame.layout.cells.hi)
            with (
                out.each(values.span(first, first + zone.size)) as slot,
                out.if_(pieces.on_slot(slot) >= 0),
            ):
                out.append(lying, within(pieces.on_slot(slot), 0, lying.hi))
        with out.if_(values.length(lying) > 0):
            owner = out.hold(lookup(owners, instance))
            mask = seats_among(frame.plus(audience.owner, owner), audience)
            with out.each(lying) as piece:
                _keep(frame, frame.layout.sight[piece], mask)
                pieces.teach(piece, mask)


def _of_var(frame: Frame, var: Var, audience: Audience) -> None:
    out, secret = frame.out, frame.layout.secret_vars[var.name]
    owners = [owner or 0 for owner in var.owners]
    masks = out.buffer(frame.box.players, 0, frame.box.everyone)
    with out.each(values.span(0, max(owners, default=0) + 1)) as owner:
        out.append(masks, seats_among(frame.plus(audience.owner, owner), audience))
    with out.each(values.span(0, var.size)) as at:
        mask = out.hold(values.item(masks, lookup(owners, at)))
        _keep(frame, secret.sight[at], mask)
        out.store(secret.know[at], secret.know[at] | mask)


def _keep(frame: Frame, cell: Load, mask: Expr) -> None:
    with frame.out.if_((cell | mask).ne(cell)):
        _bar_undo(frame)
    frame.out.store(cell, mask)


def _bar_undo(frame: Frame) -> None:
    with frame.out.when(features.EVENTS):
        frame.out.store(frame.layout.unseen[0], frame.box.everyone)
