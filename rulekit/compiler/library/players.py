"""The players, their order, and how the game stands."""

from collections.abc import Callable

from rulekit.compiler.ir import values
from rulekit.compiler.ir.builder import fault
from rulekit.compiler.ir.values import Expr, Region
from rulekit.compiler.layout import Layout
from rulekit.compiler.lowering import turns
from rulekit.compiler.lowering.frame import Builtin, Frame
from rulekit.compiler.lowering.streams import Generated, Value
from rulekit.language.check.names import values_of
from rulekit.language.check.signatures import Use
from rulekit.language.model import types
from rulekit.language.model.box import Domain
from rulekit.language.model.terms import Apply, Term
from rulekit.language.model.traits import Trait
from rulekit.language.model.types import Sort, Type


class Players(Builtin):
    """All players in seat order, also those who are out."""

    name, forms, arity = "players", ("players",), (0, 0)

    def check(self, use: Use) -> Term:
        return values_of(Domain(use.box.player, range(use.box.players)), use.span)


class Nobody(Builtin):
    """No players at all."""

    name, forms, arity = "nobody", ("nobody",), (0, 0)

    def check(self, use: Use) -> Term:
        return values_of(Domain(use.box.player, ()), use.span)


class _SomePlayers(Builtin):
    arity = (0, 0)

    def mask(self, layout: Layout) -> Region:
        raise NotImplementedError

    def check(self, use: Use) -> Type:
        return types.many(use.box.player, use.box.players, distinct=True)

    def lower(self, frame: Frame, term: Apply) -> Value:
        out, mask = frame.out, self.mask(frame.layout)[0]

        def visit(body: Callable[[Value], None]) -> None:
            with out.each(values.span(0, frame.box.players)) as seat, out.if_(mask.has(seat)):
                body(seat)

        return Generated(visit)


class Winners(_SomePlayers):
    """The players who have won; nobody until the game is over."""

    name, forms = "winners", ("winners",)

    def mask(self, layout: Layout) -> Region:
        return layout.winners


class ToMove(_SomePlayers):
    """The players who are being asked now. It is meant for invariants and scenarios."""

    name, forms = "to_move", ("to_move",)

    def mask(self, layout: Layout) -> Region:
        return layout.waiting

    def check(self, use: Use) -> Type:
        use.traits.add(Trait.TO_MOVE)
        return super().check(use)


class Over(Builtin):
    """Whether the game has ended."""

    name, forms, arity = "over", ("over",), (0, 0)

    def check(self, use: Use) -> Type:
        return types.FLAG

    def lower(self, frame: Frame, term: Apply) -> Value:
        return frame.layout.outcome[0] > 0


class TurnCount(Builtin):
    """How many turns have begun."""

    name, forms, arity = "turns", ("turns",), (0, 0)

    def check(self, use: Use) -> Type:
        use.traits.add(Trait.TURN_COUNT)
        return types.number(0, types.INT_MAX)

    def lower(self, frame: Frame, term: Apply) -> Value:
        return frame.layout.turns[0]


class ActivePlayer(Builtin):
    """Whose turn it is; `none` outside of `take turns`."""

    name, forms, arity = "active_player", ("active_player",), (0, 0)

    def check(self, use: Use) -> Type:
        use.traits.add(Trait.ACTIVE_PLAYER)
        return use.box.player.or_none

    def lower(self, frame: Frame, term: Apply) -> Value:
        return frame.layout.turn_of[0]


class UpNext(Builtin):
    """Whose turn comes after this one. Set it to skip, reverse or repeat."""

    name, forms, arity, assignable = "up_next", ("up_next",), (0, 0), True

    def check(self, use: Use) -> Type:
        use.traits.add(Trait.UP_NEXT)
        return use.box.player.or_none

    def lower(self, frame: Frame, term: Apply) -> Value:
        if Trait.ELIMINATION not in frame.unit.rules.traits:
            return frame.layout.up_next[0]
        out, last = frame.out, frame.box.players - 1
        seat = out.local(frame.layout.up_next[0], -1, last)
        with out.if_(values.both(seat >= 0, frame.layout.out[0].has(values.within(seat, 0, last)))):
            out.set(seat, turns.neighbour(frame, values.within(seat, 0, last), 1))
        return seat

    def assign(self, frame: Frame, term: Apply, value: Expr) -> None:
        hint = "to say who begins, write `take turns as p from PLAYER:`"
        site = fault(term.span, "`up_next` can only be set during a turn", hint=hint)
        frame.out.require(frame.layout.up_next[0] >= 0, site)
        frame.out.store(frame.layout.up_next[0], value)


class Neighbour(Builtin):
    """The player after or before another in seat order, passing over those who are out."""

    receivers = (Sort.PLAYER,)

    def __init__(self, name: str) -> None:
        self.name, self.forms = name, (f"PLAYER.{name}",)

    def check(self, use: Use) -> Type:
        return use.box.player

    def lower(self, frame: Frame, term: Apply) -> Value:
        return turns.neighbour(
            frame, frame.present(term.arguments[0]), 1 if self.name == "next" else -1
        )


class Others(Builtin):
    """All the other players, from the next seat on round the table."""

    name, forms, receivers = "others", ("PLAYER.others",), (Sort.PLAYER,)

    def check(self, use: Use) -> Type:
        count = use.box.players - 1
        return types.many(use.box.player, count, least=count, distinct=True)

    def lower(self, frame: Frame, term: Apply) -> Value:
        seats = tuple(range(frame.box.players))
        rows = tuple(seats[seat + 1 :] + seats[:seat] for seat in seats)
        return values.row(rows, frame.held(term.arguments[0]))


class Out(Builtin):
    """Whether a player has been eliminated."""

    name, forms, receivers = "out", ("PLAYER.out",), (Sort.PLAYER,)

    def check(self, use: Use) -> Type:
        return types.FLAG

    def lower(self, frame: Frame, term: Apply) -> Value:
        return frame.layout.out[0].has(frame.present(term.arguments[0]))


VALUES = (Players(), Nobody(), Winners(), ToMove(), Over(), TurnCount(), ActivePlayer(), UpNext())
FIELDS = (Neighbour("next"), Neighbour("previous"), Others(), Out())
