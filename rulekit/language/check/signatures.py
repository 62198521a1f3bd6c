"""How the checker meets the library: each entry checks its own uses."""

from collections.abc import Mapping
from typing import ClassVar

from rulekit.diagnostics import Span
from rulekit.identities import frozen_node, open_node
from rulekit.language.check import coercion
from rulekit.language.check.scope import Scope
from rulekit.language.model.box import Box
from rulekit.language.model.terms import Operation, Term
from rulekit.language.model.traits import AnyTrait
from rulekit.language.model.types import Sort, Type
from rulekit.language.syntax.tree import Mistake


@open_node
class Use:
    """One use of a library entry. Its methods check an argument, and make it fit."""

    box: Box
    span: Span
    scope: Scope
    arguments: list[Term]
    traits: set[AnyTrait]

    def __len__(self) -> int:
        return len(self.arguments)

    def __getitem__(self, at: int) -> Type:
        return self.arguments[at].type

    def expect(self, at: int, *sorts: Sort) -> Type:
        if sorts == (Sort.SLOT,):
            self.arguments[at] = coercion.as_slots(self.arguments[at], self.box)
        return coercion.expect(self.arguments[at], *sorts).type

    def collection(self, at: int, *sorts: Sort) -> Type:
        term = self.arguments[at] = coercion.as_collection(self.arguments[at], self.box)
        if sorts and term.type.element.sort not in sorts:
            if len(sorts) > 3:
                raise coercion.mismatch(term, "a collection of single values")
            wanted = " or ".join(str(Type(Sort.MANY, item=Type(sort))) for sort in sorts)
            has_fields = term.type.element.sort in (Sort.PLAYER, Sort.PIECE, Sort.SLOT)
            hint = f"say what counts of each: `x.FIELD for x in {coercion.quoted(term.span)[1:]}"
            raise coercion.mismatch(term, wanted, hint if has_fields else None)
        return term.type

    def several(self, at: int, sort: Sort) -> Type:
        self.arguments[at] = coercion.as_several(self.arguments[at], sort, self.box)
        return self[at]

    def unify(self, *positions: int) -> Type:
        joined, terms = coercion.unify([self.arguments[at] for at in positions], self.box)
        for at, term in zip(positions, terms, strict=True):
            self.arguments[at] = term
        return joined

    def piece_in(self, at: int) -> Type:
        return coercion.piece_in(self.arguments[at], self.box)

    def require_effects(self, name: str) -> None:
        if self.scope.read_only:
            raise Mistake(
                self.span,
                f"`{name}` uses chance, so it can't stand in {self.scope.read_only}",
                "do it in a rule, and keep the result in a var",
            )


class Signature(Operation):
    """The checker's side of a function, field, operator or statement of the library."""

    forms: tuple[str, ...] = ()
    """How it is written, for the reference and for hints."""
    arity: tuple[int, int] = (1, 1)
    takes_names: ClassVar[tuple[int, ...]] = ()
    """The arguments that are the bare name of a var."""

    def check(self, use: Use) -> Type | Term:
        """The type of the result, or a simpler term that means the same."""
        raise NotImplementedError


@frozen_node
class Library:
    values: Mapping[str, Signature]
    functions: Mapping[str, Signature]
    fields: Mapping[str, Signature]
    operators: Mapping[str, Signature]
    """What the grammar spells itself, from `+` to `move`."""
