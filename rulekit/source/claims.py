"""Which variant changed what, to find two that can't both have their way."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from rulekit.diagnostics import Diagnostic, Span

KeyPath: TypeAlias = tuple[str, ...]


@dataclass(frozen=True)
class Claim:
    variant: str
    path: KeyPath
    verb: Literal["sets", "removes", "adds to"]
    span: Span
    value: object = None


@dataclass(frozen=True)
class Clash:
    """Two clashes are equal if they are one quarrel, met at two places."""

    variants: tuple[str, str]
    path: KeyPath
    diagnostic: Diagnostic = field(compare=False)


class Claims:
    def __init__(self) -> None:
        self._at: defaultdict[KeyPath, list[Claim]] = defaultdict(list)
        self._below: defaultdict[KeyPath, list[Claim]] = defaultdict(list)

    def stake(self, claim: Claim, built_on: frozenset[str]) -> Clash | None:
        """Record a claim. It may override only those of the variants that it is `built_on`."""
        path = claim.path
        rivals = [*self._covering(path), *self._below.get(path, ())]
        # Repeats are not kept, so that the work stays linear.
        if not any((c.variant, c.verb) == (claim.variant, claim.verb) for c in self._at[path]):
            self._at[path].append(claim)
            for length in range(1, len(path)):
                self._below[path[:length]].append(claim)
        for earlier in rivals:
            independent = earlier.variant != claim.variant and earlier.variant not in built_on
            if independent and _clash(earlier, claim):
                return _conflict(earlier, claim)
        return None

    def was_removed(self, path: KeyPath) -> bool:
        return any(claim.verb == "removes" for claim in self._covering(path))

    def _covering(self, path: KeyPath) -> list[Claim]:
        return [c for length in range(len(path)) for c in self._at.get(path[: length + 1], ())]


def _clash(earlier: Claim, later: Claim) -> bool:
    if "adds to" in (earlier.verb, later.verb):
        attached, other = (earlier, later) if earlier.verb == "adds to" else (later, earlier)
        return other.verb == "removes" and len(other.path) <= len(attached.path)
    if earlier.verb == later.verb == "removes":
        return False
    return (earlier.verb, earlier.path, earlier.value) != (later.verb, later.path, later.value)


def _conflict(earlier: Claim, later: Claim) -> Clash:
    path = later.path[: len(earlier.path)]
    thing = ".".join(path)
    first, second = f"`{earlier.variant}`", f"`{later.variant}`"
    message = f"{first} and {second} both change `{thing}`"
    if earlier.verb != later.verb:
        message += f": {first} {earlier.verb} it, and {second} {later.verb} it"
    hint = (
        f"the other change is at {earlier.span}. Play with one of them, or let {second} have "
        f"its way by adding `requires: [{earlier.variant}]` to it"
    )
    return Clash((earlier.variant, later.variant), path, Diagnostic(later.span, message, hint))
