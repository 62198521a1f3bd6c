"""What a line of rules has at hand, from which hints guess what it meant."""

from dataclasses import dataclass

from rulekit.language.check.context import Context
from rulekit.language.check.scope import Scope
from rulekit.language.model.box import Box, Var, Zone
from rulekit.language.model.types import Sort, Type

PERSONS = ("p", "player", "current_player", "me", "i", "my", "you", "he", "she", "they", "them")


@dataclass(frozen=True)
class Reach:
    """All that a line can name."""

    scope: Scope
    context: Context

    @property
    def box(self) -> Box:
        return self.context.box

    @property
    def names(self) -> list[str]:
        box, context = self.box, self.context
        declared = [*box.spans, *box.symbols, *context.outline.defines]
        return [*self.scope.names, *declared, *context.library.values]

    def at_hand(self, sort: Sort) -> list[str]:
        return [name for name, (_, kind) in self.scope.names.items() if kind.sort is sort and name]

    @property
    def players(self) -> list[str]:
        """Whom the line is about: those who are named, or else whose slot it has."""
        owned = [
            f"{name}.owner"
            for name in self.at_hand(Sort.SLOT)
            if all(self.box.zones[zone].per for zone in self.scope.names[name][1].zones)
        ]
        return self.at_hand(Sort.PLAYER) or owned

    def fields(self, kind: Type) -> list[str]:
        box = self.box
        owners: list[Var | Zone] = [*box.vars.values(), *box.zones]
        own = [owner.name for owner in owners if owner.per and owner.per[0].type.sort is kind.sort]
        if kind.sort is Sort.PIECE:
            own += dict.fromkeys(field for k in kind.members for field in box.kinds[k].fields)
        fields = self.context.library.fields.items()
        return own + [word for word, field in fields if kind.sort in field.receivers]
