"""The types with which a rule or an action is checked when it leads back to itself.

A rule is checked once for each set of argument types, so `count_down(n - 1)` would be checked for
ever. A use inside itself is therefore given types so wide that the next one fits them.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from rulekit.language.check import coercion
from rulekit.language.declarations.outline import Entry
from rulekit.language.model import types
from rulekit.language.model.box import Box
from rulekit.language.model.terms import Term
from rulekit.language.model.types import Sort, Type
from rulekit.language.syntax.parser import canonical
from rulekit.source.nodes import Scalar, leaves

Kinds = tuple[Type, ...]

_LONG_RULE = 2_000
"""With more characters, it is worth checking a rule once for pieces from any zone."""


def as_parameters(arguments: Sequence[Term]) -> Kinds:
    return tuple(argument.type.kept.anyones for argument in arguments)


class Reentries:
    def __init__(self, box: Box) -> None:
        self._box = box
        self._open: dict[Entry, list[Kinds]] = {}

    @contextmanager
    def inside(self, entry: Entry, kinds: Kinds) -> Iterator[None]:
        self._open.setdefault(entry, []).append(kinds)
        try:
            yield
        finally:
            self._open[entry].pop()

    def kinds(self, entry: Entry, arguments: Sequence[Term]) -> Kinds:
        own, around = as_parameters(arguments), self._open.get(entry)
        if entry.effects:
            # There may be hundreds of them, so they are checked once, for whatever it is given.
            own = tuple(map(self._widest, own))
        elif isinstance(entry.node, Scalar) and len(entry.node.text) > _LONG_RULE:
            named = zip(entry.parameters, own, strict=True)
            own = tuple(self._widest(k) if self._is_only_read(entry, n, k) else k for n, k in named)
        if not around:
            return own
        fitting = (kinds for kinds in around if all(map(_fits, own, kinds)))
        return next(fitting, None) or tuple(map(self._wider, around[-1], own))

    def fitted(self, arguments: Sequence[Term], kinds: Kinds) -> tuple[Term, ...]:
        """`none` is stored in another way where it stands for a number."""
        pairs = zip(arguments, kinds, strict=True)
        return tuple(coercion.towards(argument, kind, self._box) for argument, kind in pairs)

    def _is_only_read(self, entry: Entry, name: str, kind: Type) -> bool:
        """Whether a rule asks only what is printed on this piece. Then its zone changes nothing."""
        if kind.sort is not Sort.PIECE or entry.before or entry.after:
            return False
        printed = {field for index in kind.members for field in self._box.kinds[index].fields}
        text = canonical("\n".join(leaf.text for leaf in leaves(entry.node)))
        uses = re.findall(rf"\b{re.escape(name)}\b(?:\.(\w+))?", text)
        return printed.issuperset(uses)

    def _widest(self, kind: Type) -> Type:
        if kind.sort is Sort.PIECE:
            holding = (z.index for z in self._box.zones if set(z.holds) & set(kind.members))
            return replace(self._box.piece(kind.members), zones=(*holding,), optional=kind.optional)
        widest = {Sort.NUMBER: types.NUMBER, Sort.PLAYER: self._box.player}.get(kind.sort, kind)
        return replace(widest, optional=kind.optional)

    def _wider(self, before: Type, now: Type) -> Type:
        if _fits(now, before):
            return before
        if before.item and now.item:
            item = self._wider(before.item, now.item)
            joined = types.join(replace(before, item=item), replace(now, item=item)) or now
            grows = now.capacity > before.capacity
            capacity = max(before.capacity, types.GROWING_LIST * grows)
            return replace(joined, capacity=capacity, least=0)
        kind = types.join(before, now) or now
        if kind.sort is Sort.NUMBER and (kind.lo, kind.hi) != (before.lo, before.hi):
            return replace(types.NUMBER, optional=kind.optional)
        if kind.sort is Sort.SYMBOL and (order := self._box.order_of(kind)):
            return replace(types.symbols(order), optional=kind.optional)
        return kind


def _fits(given: Type, kind: Type) -> bool:
    if given.item and kind.item:
        # A list that grows with each entry would never fit, so play checks its length instead.
        capacity = min(given.capacity, max(kind.capacity, types.GROWING_LIST))
        rest = replace(given, item=kind.item, capacity=capacity)
        return _fits(given.item, kind.item) and types.join(kind, rest) == kind
    return types.join(kind, given) == kind
