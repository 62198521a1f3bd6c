"""`afterwards` tries the move before it is made, so it must not meet luck or a secret."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass

from rulekit.diagnostics import Span
from rulekit.language.check.coercion import quoted
from rulekit.language.model import terms
from rulekit.language.model.box import Box, may_be_hidden
from rulekit.language.model.terms import Condition, Routine
from rulekit.language.model.types import Sort
from rulekit.language.syntax.tree import Mistake

_Path = tuple[object, ...]

_LUCK = ("roll", "random", "shuffle")
_ONLY_COUNT = ("count", "empty", "any")
_LATER = "do that in the rule that asks for the move, on the line after the question"


def require_foreseeable(action: str, condition: Condition, box: Box) -> None:
    def refusal(span: Span, what: str, hint: str) -> Mistake:
        place = f"the `afterwards` of `{action}`, at {condition.test.span},"
        return Mistake(span, f"{place} tries the move first, and so can't {what}", hint)

    for part, path in _met((condition.after, condition.test), (condition,), set()):
        if any(part is outer for outer in path):
            span = part.span if isinstance(part, Routine) else condition.test.span
            what = f"follow `{part.name}` back to itself" if isinstance(part, Routine) else None
            raise refusal(span, what or "ask which such moves are legal", _LATER)
        if isinstance(part, terms.Apply) and part.builtin.name in _LUCK:
            raise refusal(part.span, f"use the luck of {quoted(part.span)}", _LATER)
        if isinstance(part, terms.Term) and _is_secret(part, box, _is_about_me(path)):
            raise refusal(part.span, f"read {quoted(part.span)}, which may be hidden", _LATER)


def _met(part: object, path: _Path, seen: set[tuple[int, bool]]) -> Iterator[tuple[object, _Path]]:
    """All that a trial runs or reads, with what has led there. A question ends a trial."""
    if isinstance(part, tuple):
        for item in part:
            yield from _met(item, path, seen)
            if isinstance(item, terms.Ask):
                break
        return
    if type(part).__module__ != terms.__name__ or not is_dataclass(part):
        return
    key = id(part), _is_about_me(path)
    if any(part is outer for outer in path):
        yield part, path
    elif key not in seen and not isinstance(part, terms.Ask | terms.Text):
        seen.add(key)
        yield part, path
        inside = tuple(getattr(part, field.name) for field in fields(part))
        if isinstance(part, terms.Apply) and part.builtin.name in _ONLY_COUNT:
            inside = tuple(a.zone if isinstance(a, terms.Contents) else a for a in part.arguments)
        yield from _met(inside, (*path, part), seen)


def _is_about_me(path: _Path) -> bool:
    """Inside `can(other, ACTION)`, `me` is the other player."""
    return all(outer.player.type.mine for outer in path if isinstance(outer, terms.Can))


def _is_secret(term: terms.Term, box: Box, is_about_me: bool) -> bool:
    kind = term.type.item or term.type
    if isinstance(term, terms.Keyed) and kind.sort not in (Sort.PILE, Sort.BOARD):
        is_mine = is_about_me and any(key.type.mine for key in term.keys)
        return term.owner.seen_by != "everyone" and not (is_mine and term.owner.seen_by == "owner")
    if kind.sort is not Sort.PIECE:
        return False
    zones = [box.zones[zone] for zone in kind.zones] or box.zones_of(kind)
    return any(may_be_hidden(zone, kind.mine and is_about_me) for zone in zones)
