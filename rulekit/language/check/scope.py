"""What a line of rules may name and do, where it stands."""

from collections.abc import Mapping
from dataclasses import field, replace

from rulekit.diagnostics import Span
from rulekit.identities import frozen_node
from rulekit.language.model.terms import Binding
from rulekit.language.model.types import Type


@frozen_node
class Scope:
    names: Mapping[str, tuple[Binding, Type]] = field(default_factory=dict)
    read_only: str | None = None
    """Where nothing may change, what to call that place in a message."""
    in_strategy: bool = False
    in_action: bool = False
    in_loop: bool = False
    choice: Span | None = None
    """The collection that an action chooses from, while that is checked."""

    def plus(self, *bindings: Binding) -> "Scope":
        added = {binding.name: (binding, binding.type) for binding in bindings}
        return replace(self, names={**self.names, **added})

    def with_effects(self) -> "Scope":
        """The same names, in a block that may move pieces."""
        return Scope({name: (binding, kind.kept) for name, (binding, kind) in self.names.items()})
