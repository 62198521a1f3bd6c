"""Gives declared values their types and numbers."""

from collections.abc import Sequence

from rulekit.diagnostics import Span
from rulekit.language.declarations.constants import Constants, Seat, Single
from rulekit.language.model import types
from rulekit.language.model.boards import DIRECTIONS
from rulekit.language.model.box import Domain
from rulekit.language.model.types import Sort, Type
from rulekit.language.syntax.tree import Mistake
from rulekit.source.nodes import Node


class Domains:
    """Numbers each symbol when it is first declared, and remembers the order of each list."""

    def __init__(self, players: int, constants: Constants) -> None:
        self.constants = constants
        self.players = Domain(Type(Sort.PLAYER, 0, players - 1), range(players))
        self.symbol_ids = {name: number for number, name in enumerate(DIRECTIONS)}
        self.orders: dict[tuple[int, ...], None] = {}

    def read(self, node: Node) -> Domain:
        return self.of(self.constants.collection(node), node.span)

    def of(self, values: Sequence[Single], span: Span) -> Domain:
        present = [value for value in values if value is not None]
        sorts = {type(value) for value in present}
        if sorts == {Seat}:
            kind = self.players.type
            numbers = [value.number for value in present if isinstance(value, Seat)]
        elif sorts in ({int}, {bool}):
            numbers = [int(value) for value in present if isinstance(value, int)]
            kind = types.FLAG if bool in sorts else types.number(min(numbers), max(numbers))
        elif sorts and sorts <= {int, str}:
            # Among symbols a number is one too, as in `[9, 10, jack]`.
            numbers = [self._symbol(str(value)) for value in present]
            kind = types.symbols(tuple(dict.fromkeys(numbers)))
            self.orders[kind.members] = None
        else:
            hint = "use only symbols and numbers, only true and false, or only players"
            raise Mistake(span, "these values don't go together", hint)
        if len(present) == len(values):
            return Domain(kind, tuple(numbers))
        absent, remaining = (0 if kind is types.FLAG else kind.none), iter(numbers)
        filled = tuple(absent if value is None else next(remaining) for value in values)
        return Domain(kind if kind is types.FLAG else kind.or_none, filled)

    def _symbol(self, name: str) -> int:
        self.constants.symbols.add(name)
        return self.symbol_ids.setdefault(name, len(self.symbol_ids))
