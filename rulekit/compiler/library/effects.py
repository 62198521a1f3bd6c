"""The statements that move pieces, tell things and end the game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rulekit.compiler.ir import features, values
from rulekit.compiler.ir.builder import fault
from rulekit.compiler.ir.values import Expr, Mark, Site, expr
from rulekit.compiler.library.zones import Top, is_plain_var, pieces_on
from rulekit.compiler.lowering import streams
from rulekit.compiler.lowering.frame import Builtin, Frame
from rulekit.compiler.lowering.streams import Value
from rulekit.diagnostics import Span, listing
from rulekit.language.check import coercion, value_hints
from rulekit.language.check.coercion import quoted
from rulekit.language.check.signatures import Use
from rulekit.language.model import types
from rulekit.language.model.terms import (
    Apply,
    Contents,
    Keyed,
    ListOf,
    Local,
    Term,
    Text,
    secret_var_of,
)
from rulekit.language.model.traits import Trait
from rulekit.language.model.types import Sort, Type
from rulekit.language.syntax.tree import Mistake

Visit = Callable[[Callable[[Expr], None]], None]


class Effect(Builtin):
    def perform(self, frame: Frame, term: Apply) -> None:
        raise NotImplementedError

    def lower(self, frame: Frame, term: Apply) -> Value:
        self.perform(frame, term)
        return expr(0)


def _piece(frame: Frame, term: Term, verb: str) -> Expr:
    hint = "first make sure that the pile or slot is not `.empty`"
    site = fault(
        term.span, f"there is no piece to {verb}: {quoted(term.span)} is `none`", hint=hint
    )
    value = values.checked(frame.scalar(term), 0, term.type.hi, site)
    return frame.out.hold(values.within(value, term.type.lo, term.type.hi))


def _is_top_of_a_pile(pieces: Term) -> bool:
    is_top = isinstance(pieces, Apply) and isinstance(pieces.builtin, Top)
    return is_top or isinstance(pieces, Contents)


def _gathered(frame: Frame, pieces: Term, verb: str, *, backwards: bool = False) -> Visit:
    """Works out which pieces are meant now, to visit them later."""
    if isinstance(pieces, ListOf) and len(pieces.items) == 1:
        piece = _piece(frame, pieces.items[0], verb)
        return lambda body: body(piece)
    kept, kind = streams.copied(frame.out, frame.stream(pieces), pieces.type), pieces.type.element
    order = streams.backwards(frame.out, kept) if backwards else kept
    return lambda body: streams.each_scalar(
        frame.out,
        order,
        lambda item: body(frame.out.hold(frame.without_none(item, kind, pieces.span))),
    )


class Move(Effect):
    """Moves pieces onto a pile, under one, to a slot that has room, or to a zone's first empty
    slots. They keep their order. The place is one zone or slot, not a collection of slots."""

    name, forms, arity = "move", ("move PIECES to PLACE",), (2, 2)

    def check(self, use: Use) -> Type:
        kinds, target = use.several(0, Sort.PIECE).element.members, use.arguments[1]
        if target.type.sort not in (Sort.PILE, Sort.SLOT, Sort.BOARD, Sort.UNDERSIDE):
            hint = value_hints.as_place(target, kinds, use.box)
            raise coercion.mismatch(target, "a zone or a slot", hint)
        if not set(kinds) & set(use.piece_in(1).members):
            names = listing(use.box.kinds[kind].name for kind in kinds)
            raise Mistake(
                target.span,
                f"{quoted(target.span)} doesn't hold {names}",
                "add them to its `holds`",
            )
        return types.NOTHING

    def perform(self, frame: Frame, term: Apply) -> None:
        out, (pieces, target) = frame.out, term.arguments
        kind = pieces.type.element if pieces.type.distinct else pieces.type.element.kept
        goes_under = target.type.sort is Sort.UNDERSIDE
        lifted, site = (
            _is_top_of_a_pile(pieces),
            Site("moved", term.span, (pieces.type, target.type)),
        )
        subject = pieces.items[0] if isinstance(pieces, ListOf) and not pieces.items[1:] else pieces
        named = frame.names[subject.binding] if isinstance(subject, Local) else None
        chosen = frame.unit.procedures.chosen.get(named) if named else None
        move = partial(frame.pieces.move, site=site, lifted=lifted, chosen=chosen)
        if lifted:
            top = frame.row(pieces)
            assert isinstance(top, values.Cells)
            batch, to = streams.copied(out, top, pieces.type), frame.held(target)
            with out.if_(values.length(batch) > 0):
                frame.pieces.lift(out.hold(frame.pieces.place_of(values.item(batch, 0), kind)), top)
            order = streams.backwards(out, batch) if goes_under else batch
            visit: Visit = partial(streams.each_scalar, out, order)
        else:
            visit, to = _gathered(frame, pieces, "move", backwards=goes_under), frame.held(target)
        if target.type.sort is not Sort.BOARD:
            visit(lambda p: move(p, kind, to, target.type))
            return
        slot_type = frame.box.slot(target.type)
        stop = out.hold(to + values.lookup([place.zone.size for place in frame.box.places], to))
        free = out.local(to, slot_type.lo, slot_type.hi + 1)
        full = fault(
            term.span, f"{quoted(target.span)} has no empty slot left", hint="move fewer pieces"
        )

        def place(piece: Expr) -> None:
            with out.loop(is_short=True) as searching:
                out.require(free < stop, full)
                out.exit_if(frame.pieces.on_slot(free) < 0, searching)
                out.set(free, free + 1)
            slot = out.hold(values.within(free, slot_type.lo, slot_type.hi))
            move(piece, kind, slot, slot_type)

        visit(place)


class Swap(Effect):
    """Two pieces change places."""

    name, forms, arity = "swap", ("swap PIECE with PIECE",), (2, 2)

    def check(self, use: Use) -> Type:
        if {use[0].sort, use[1].sort} <= {Sort.PILE, Sort.BOARD}:
            one, other = (zone.span.text for zone in use.arguments)
            hint = (
                f"to exchange all that lies there, write three lines: `let kept = {one}.pieces`, "
                f"`move {other}.pieces to {one}` and `move kept to {other}`"
                if use[0].sort is Sort.PILE
                else "go through the slots with `for`, and swap each `.piece`"
            )
            raise Mistake(use.span, "`swap` exchanges two pieces, not two zones", hint)
        use.expect(0, Sort.PIECE)
        use.expect(1, Sort.PIECE)
        return types.NOTHING

    def perform(self, frame: Frame, term: Apply) -> None:
        pair = [(_piece(frame, piece, "swap"), piece.type) for piece in term.arguments]
        with frame.out.if_(pair[0][0].ne(pair[1][0])):
            frame.pieces.swap(pair, term.span)


class Shuffle(Effect):
    """Mixes a pile, or the pieces on a zone's slots. Nobody can follow them."""

    name, forms = "shuffle", ("shuffle ZONE",)

    def check(self, use: Use) -> Type:
        if use[0].element.sort is Sort.PIECE:
            hint = value_hints.as_place(use.arguments[0], (), use.box)
            raise coercion.mismatch(
                use.arguments[0], "a zone", hint or "name the zone that they lie in"
            )
        use.expect(0, Sort.PILE, Sort.BOARD)
        use.piece_in(0)
        if any(use.box.zones[zone].stack for zone in use[0].zones):
            hint = "move the pieces to a pile, shuffle that, and lay them out again"
            raise Mistake(use.span, "slots that hold stacks can't be shuffled", hint)
        return types.NOTHING

    def perform(self, frame: Frame, term: Apply) -> None:
        out, zone = frame.out, term.arguments[0]
        place = frame.held(zone)
        if zone.type.sort is Sort.PILE:
            frame.pieces.shuffle_pile(place, zone.type, term.span)
        else:
            self._shuffle_slots(
                frame, coercion.as_collection(zone, frame.box), coercion.piece_in(zone, frame.box)
            )
        with out.when(features.EVENTS):
            out.report(Site("shuffled", term.span), place)

    def _shuffle_slots(self, frame: Frame, slots: Term, kind: Type) -> None:
        out, layout = frame.out, frame.layout
        left = streams.copied(out, pieces_on(frame, slots, kind), replace(slots.type, item=kind))

        def deal(slot: Expr) -> None:
            with out.if_(layout.cells[slot] >= 0):
                at = out.pick(values.length(left), Site("shuffle", slots.span, (kind,)), left)
                piece = out.hold(values.item(left, at))
                others = out.buffer(left.capacity, left.lo, left.hi)
                with out.each(left) as other, out.if_(other.ne(piece)):
                    out.append(others, other)
                streams.replace_items(out, left, others, replace(slots.type, item=kind))
                out.store(layout.cells[slot], piece)
                out.store(layout.where[piece], slot)
                frame.pieces.conceal(piece, slot)

        frame.each(slots, deal)


class Show(Effect):
    """Gives players one look at pieces, or at a secret var, which then are hidden again. Everyone
    is told who looks, unless it is done `secretly`."""

    name, arity = "show", (2, 3)
    forms = ("show PIECES to PLAYERS", "show PIECES to PLAYERS secretly", "show VAR to PLAYERS")

    def check(self, use: Use) -> Type:
        if not is_plain_var(use.arguments[0]):
            use.several(0, Sort.PIECE)
        use.several(1, Sort.PLAYER)
        if len(use) == 3:
            use.traits.add(Trait.SECRET_LOOKS)
        return types.NOTHING

    def perform(self, frame: Frame, term: Apply) -> None:
        out, (pieces, players, *secretly) = frame.out, term.arguments
        if is_plain_var(pieces):
            _show_var(frame, pieces, frame.mask(players), term.span, is_secret=bool(secretly))
            return
        site = Site("shown", term.span, (pieces.type,), mark=Mark.SECRET if secretly else None)
        visit, seats = _gathered(frame, pieces, "show"), frame.mask(players)

        def show(piece: Expr) -> None:
            frame.pieces.teach(piece, seats)
            with out.when(features.EVENTS):
                out.report(site, piece, seats, expr(pieces.type.element.placed))

        visit(show)


def _show_var(frame: Frame, var: Keyed, seats: Expr, span: Span, *, is_secret: bool) -> None:
    out, everyone = frame.out, frame.box.everyone
    if secret_var_of(var):
        value, _, know = frame.secret_cells(var)
        out.store(know, know | seats)
    else:
        value = frame.cell(var)
    with out.when(features.EVENTS):
        out.store(frame.layout.unseen[0], everyone)
        keys = [frame.held(key) for key in var.keys]
        kinds = (var.type, *(key.type for key in var.keys))
        mark = Mark.SECRET if is_secret else None
        site = Site("disclosed", span, kinds, subject=var.owner.name, mark=mark)
        out.report(site, seats, value, *keys)


class Say(Effect):
    """Adds a sentence to the story, for everyone or for some. A piece in braces is named only to
    those who see it."""

    name, forms, arity = "say", ('say "TEXT with {VALUES}"', 'say "TEXT" to PLAYERS'), (1, 2)

    def check(self, use: Use) -> Type:
        if len(use) == 2:
            use.several(1, Sort.PLAYER)
        return types.NOTHING

    def perform(self, frame: Frame, term: Apply) -> None:
        text, *audience = term.arguments
        assert isinstance(text, Text)
        with frame.out.when(features.EVENTS):
            seats = frame.mask(audience[0]) if audience else expr(-1)
            site, shown = frame.text("said", text)
            frame.out.report(site, seats, *shown)


class Eliminate(Effect):
    """Puts players out of the game: turns, races and sealed choices pass them by."""

    name, forms = "eliminate", ("eliminate PLAYERS",)

    def check(self, use: Use) -> Type:
        use.several(0, Sort.PLAYER)
        use.traits.add(Trait.ELIMINATION)
        return types.NOTHING

    def perform(self, frame: Frame, term: Apply) -> None:
        out, gone = frame.out, frame.layout.out[0]
        seats = out.hold(frame.mask(term.arguments[0]) & (gone ^ frame.box.everyone))
        out.store(gone, gone | seats)
        with out.when(features.EVENTS):
            out.report(Site("eliminated", term.span), seats)


class Win(Effect):
    """Ends the game. The players named win and the rest lose; with `nobody`, all lose."""

    name, forms = "win", ("win PLAYERS",)

    def check(self, use: Use) -> Type:
        use.several(0, Sort.PLAYER)
        return types.NOTHING

    def perform(self, frame: Frame, term: Apply) -> None:
        frame.out.store(frame.layout.winners[0], frame.mask(term.arguments[0]))
        frame.finish("won")


OPERATORS = (Move(), Swap(), Shuffle(), Show(), Say(), Eliminate(), Win())
