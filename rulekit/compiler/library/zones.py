"""What lies where, and who sees it."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeGuard

from rulekit.compiler.ir import features, values
from rulekit.compiler.ir.builder import fault
from rulekit.compiler.ir.values import Expr, Site, lookup, within
from rulekit.compiler.library.logic import identified
from rulekit.compiler.library.totals import exists
from rulekit.compiler.lowering.frame import Builtin, Frame
from rulekit.compiler.lowering.streams import Generated, Value
from rulekit.language.check import coercion, value_hints
from rulekit.language.check.coercion import quoted
from rulekit.language.check.signatures import Use
from rulekit.language.model import types
from rulekit.language.model.box import Var
from rulekit.language.model.terms import Apply, Keyed, ListOf, Local, Term, secret_var_of
from rulekit.language.model.traits import Trait
from rulekit.language.model.types import Sort, Type
from rulekit.language.syntax.tree import Misfit, Mistake


class PileEnd(Builtin):
    """The piece at one end of a pile, or `none` if it is empty."""

    receivers = (Sort.PILE,)

    def __init__(self, name: str) -> None:
        self.name, self.forms = name, (f"PILE.{name}",)

    def check(self, use: Use) -> Type:
        return use.piece_in(0).or_none

    def lower(self, frame: Frame, term: Apply) -> Value:
        pile, kind = frame.held(term.arguments[0]), term.arguments[0].type
        frame.settle(pile, kind, values.expr(1) if self.name == "top" else None)
        pieces = frame.pieces.in_pile(pile, kind)
        size = values.length(pieces)
        at = within(size - 1, 0, size.hi) if self.name == "top" else 0
        return values.select(size > 0, values.item(pieces, at), -1)


class Top(Builtin):
    """The top pieces of a pile. It is a fault if there are too few."""

    name, forms, arity = "top", ("top(PILE, NUMBER)",), (2, 2)

    def check(self, use: Use) -> Type:
        pile = use.arguments[0]
        if hint := value_hints.as_place(pile, (), use.box) if use[0].sort is Sort.MANY else None:
            raise coercion.mismatch(pile, "a pile", hint)
        use.expect(0, Sort.PILE)
        count, whole = (
            use.expect(1, Sort.NUMBER),
            coercion.as_collection(use.arguments[0], use.box).type,
        )
        capacity = max(0, min(whole.capacity, count.hi))
        return replace(whole, capacity=capacity, least=max(0, min(capacity, count.lo)))

    def lower(self, frame: Frame, term: Apply) -> Value:
        out, (source, _) = frame.out, term.arguments
        pile, count = map(frame.held, term.arguments)
        height = frame.pieces.height(pile)
        parts = (
            f"{quoted(source.span)} has ",
            types.NUMBER,
            " pieces, so the top ",
            types.NUMBER,
            " can't be taken",
        )
        hint = f"refill it first, or take `min(N, count({source.span.text}))`"
        out.require(
            values.both(count >= 0, count <= height),
            fault(term.span, *parts, hint=hint),
            height,
            count,
        )
        frame.settle(pile, source.type, count)
        pieces = frame.pieces.in_pile(pile, source.type, out.hold(height - count))
        pieces.capacity = term.type.capacity
        return pieces


class Under(Builtin):
    """The underside of a pile, as a place to move pieces to."""

    name, forms = "under", ("under(PILE)",)

    def check(self, use: Use) -> Type:
        return replace(use.expect(0, Sort.PILE).present, sort=Sort.UNDERSIDE)

    def lower(self, frame: Frame, term: Apply) -> Value:
        pile = frame.held(term.arguments[0])
        frame.settle(pile, term.type)
        return pile


class PieceOn(Builtin):
    """The piece that lies on a slot, or `none`. Of a stack, the top one."""

    name, forms, receivers = "piece", ("SLOT.piece",), (Sort.SLOT,)

    def check(self, use: Use) -> Type:
        return use.piece_in(0).or_none

    def lower(self, frame: Frame, term: Apply) -> Value:
        return within(frame.pieces.on_slot(_slot(frame, term.arguments[0])), -1, term.type.hi)


def _slot(frame: Frame, term: Term) -> Expr:
    is_stacked = any(frame.box.zones[zone].stack for zone in term.type.zones)
    slot = within(frame.present(term), term.type.lo, term.type.hi)
    return frame.out.hold(slot) if is_stacked else slot


class Full(Builtin):
    """Whether a slot has no room for another piece."""

    name, forms, receivers = "full", ("SLOT.full",), (Sort.SLOT,)

    def check(self, use: Use) -> Type:
        use.piece_in(0)
        return types.FLAG

    def lower(self, frame: Frame, term: Apply) -> Value:
        slot = _slot(frame, term.arguments[0])
        return values.length(frame.pieces.all_on_slot(slot)) >= frame.pieces.room(slot)


class PiecesOn(Builtin):
    """The pieces that lie on one slot or on several, or in a pile. A stack is in order from the
    bottom up."""

    name, forms, receivers = (
        "pieces",
        ("ZONE.pieces", "SLOT.pieces", "SLOTS.pieces"),
        (Sort.BOARD, Sort.PILE, Sort.SLOT, Sort.MANY),
    )

    def check(self, use: Use) -> Type | Term:
        if use[0].sort is Sort.PILE:
            return coercion.as_collection(use.arguments[0], use.box)
        is_one = use[0].sort is Sort.SLOT
        slots = use.several(0, Sort.SLOT) if is_one else use.collection(0, Sort.SLOT)
        tallest = max(use.box.zones[zone].stack or 1 for zone in slots.element.zones)
        return replace(
            slots,
            capacity=min(slots.capacity * tallest, max(slots.capacity, len(use.box.kind_of))),
            item=coercion.piece_in(replace(use.arguments[0], type=slots.element), use.box),
            least=0,
        )

    def lower(self, frame: Frame, term: Apply) -> Value:
        slots, kind = term.arguments[0], term.type.element
        if isinstance(slots, ListOf) and len(slots.items) == 1:
            stack = frame.pieces.all_on_slot(frame.held(slots.items[0]))
            return replace(stack, lo=kind.lo, hi=kind.hi, capacity=term.type.capacity)
        return pieces_on(frame, slots, kind)


def pieces_on(frame: Frame, slots: Term, kind: Type) -> Generated:
    def visit(body: Callable[[Value], None]) -> None:
        def look(slot: Expr) -> None:
            if any(frame.box.zones[zone].stack for zone in kind.zones):
                with frame.out.each(frame.pieces.all_on_slot(frame.out.hold(slot))) as item:
                    body(within(item, kind.lo, kind.hi))
                return
            piece = frame.out.hold(frame.pieces.on_slot(slot))
            with frame.out.if_(piece >= 0):
                body(within(piece, kind.lo, kind.hi))

        frame.each(slots, look, present=True)

    return Generated(visit)


class Empty(Builtin):
    """Whether a slot, a pile or a zone holds no piece, or a collection has no item."""

    name, forms = "empty", ("PLACE.empty",)
    receivers = (Sort.SLOT, Sort.PILE, Sort.BOARD, Sort.MANY)

    def check(self, use: Use) -> Type:
        if use[0].sort is not Sort.MANY:
            use.piece_in(0)
        if use[0].sort is Sort.BOARD:
            kind, slots = use.piece_in(0), use.collection(0)
            use.arguments[0] = Apply(
                types.many(kind, slots.capacity), use.span, PiecesOn(), (use.arguments[0],)
            )
        elif use[0].sort is not Sort.SLOT and use.collection(0).element.sort is Sort.FLAG:
            raise Mistake(use.span, "conditions are not empty or full", "use `any` or `all`")
        return types.FLAG

    def lower(self, frame: Frame, term: Apply) -> Value:
        subject = term.arguments[0]
        if subject.type.sort is Sort.SLOT:
            return frame.pieces.on_slot(_slot(frame, subject)) < 0
        return values.negate(exists(frame, subject, wanted=True))


def _place_of(frame: Frame, subject: Term) -> Expr:
    value = frame.present(subject)
    if subject.type.sort is not Sort.PIECE:
        return value
    return frame.pieces.place_of(identified(frame, value, subject), subject.type)


class SlotOf(Builtin):
    """The slot that a piece lies on; `none` while it is in a pile."""

    name, forms, receivers = "slot", ("PIECE.slot",), (Sort.PIECE,)

    def check(self, use: Use) -> Type:
        zones = tuple(zone.index for zone in use.box.zones_of(use[0]) if zone.shape != "pile")
        if not zones:
            hint = f"to ask where it is, write `{use.arguments[0].span.text} in PILE`"
            raise Misfit(use.span, "such a piece never lies on a slot", hint)
        return use.box.slot(Type(Sort.BOARD, zones=zones)).or_none

    def lower(self, frame: Frame, term: Apply) -> Value:
        place = frame.out.hold(_place_of(frame, term.arguments[0]))
        return within(values.select(place < frame.box.first_pile, place, -1), -1, term.type.hi)


class Owner(Builtin):
    """The player whose zone this is, or in whose zone it lies; `none` if it is nobody's."""

    name, forms = "owner", ("PLACE.owner", "PIECE.owner")
    receivers = (Sort.SLOT, Sort.PILE, Sort.BOARD, Sort.PIECE)

    def check(self, use: Use) -> Type:
        return use.box.player.or_none

    def lower(self, frame: Frame, term: Apply) -> Value:
        owners = frame.table(
            "owners", lambda: [-1 if at.owner is None else at.owner for at in frame.box.places]
        )
        return lookup(owners, _place_of(frame, term.arguments[0]))


class FaceUp(Builtin):
    """Set it to let everyone see a piece wherever it lies. Moving the piece clears it."""

    name, forms, receivers, assignable = "face_up", ("PIECE.face_up",), (Sort.PIECE,), True

    def check(self, use: Use) -> Type:
        use.traits.add(Trait.FACE_UP)
        return types.FLAG

    def lower(self, frame: Frame, term: Apply) -> Value:
        return frame.pieces.is_face_up(frame.present(term.arguments[0]))

    def assign(self, frame: Frame, term: Apply, value: Expr) -> None:
        out, piece = frame.out, frame.held(term.arguments[0])
        with out.if_(frame.layout.face_up[piece].ne(value)):
            with out.when(features.EVENTS):
                out.report(Site("turned", term.span), piece, value)
            out.store(frame.layout.face_up[piece], value)
            frame.pieces.teach(piece, value * frame.box.everyone)


def is_plain_var(term: Term) -> TypeGuard[Keyed]:
    """A var that holds a piece stands for that piece."""
    return (
        isinstance(term, Keyed) and isinstance(term.owner, Var) and term.type.sort is not Sort.PIECE
    )


class Known(Builtin):
    """In a strategy: whether the player has seen this piece, and could follow it since; or has
    seen this secret var since it was last set."""

    name, forms = "known", ("known(PIECE)", "known(VAR)")

    def check(self, use: Use) -> Type:
        if not is_plain_var(use.arguments[0]):
            use.expect(0, Sort.PIECE)
        if not use.scope.in_strategy and use.scope.read_only != "a `define`":
            message = "only a strategy can ask what a player remembers"
            raise Mistake(use.span, message, "for what they see now, write `sees(PLAYER, PIECE)`")
        return types.FLAG

    def lower(self, frame: Frame, term: Apply) -> Value:
        (subject,) = term.arguments
        if frame.knower is None:
            site = fault(term.span, "only a strategy can ask what a player remembers")
            frame.out.require(values.expr(0), site)
            return values.expr(0)
        out, is_known = frame.out, frame.out.flag(True)
        if isinstance(subject, Keyed) and secret_var_of(subject):
            _, sight, know = frame.secret_cells(subject)
            out.set(is_known, (sight | know).has(frame.knower))
        if not is_plain_var(subject):
            with out.if_(is_known):
                piece = out.hold(frame.scalar(subject))
                knowers = frame.pieces.knowers(within(piece, 0, piece.hi))
                out.set(is_known, values.both(piece >= 0, knowers.has(frame.knower)))
        return is_known


class Sees(Builtin):
    """Whether a player can see a piece now."""

    name, forms, arity = "sees", ("sees(PLAYER, PIECE)",), (2, 2)

    def check(self, use: Use) -> Type:
        use.expect(0, Sort.PLAYER)
        use.expect(1, Sort.PIECE)
        return types.FLAG

    def lower(self, frame: Frame, term: Apply) -> Value:
        player, subject = term.arguments
        seat, piece = frame.held(player), frame.held(subject)
        is_me = isinstance(player, Local) and player.type.mine
        piece = piece if is_me else identified(frame, piece, subject)
        return frame.pieces.seers(piece, frame.layout.where[piece]).has(seat)


FIELDS = (
    PileEnd("top"),
    PileEnd("bottom"),
    PieceOn(),
    PiecesOn(),
    Empty(),
    Full(),
    SlotOf(),
    Owner(),
    FaceUp(),
)
FUNCTIONS = (Top(), Under(), Known(), Sees())
