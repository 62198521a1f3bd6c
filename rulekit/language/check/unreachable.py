"""Finds the lines that can't run with these variants, options and players, and spares them.

Such a line is still checked, so a misspelling in it is found. Only a misfit is let through: a
value, position or name that the game would have under other settings.
"""

import re
from collections.abc import Callable, Container, Iterable
from typing import TypeVar

from rulekit.diagnostics import Diagnostic
from rulekit.language.check.context import Context
from rulekit.language.model import terms
from rulekit.language.model.terms import Apply, Block, Call, Const, Term, Values
from rulekit.language.model.types import Sort

Checked = TypeVar("Checked")

_COUNTABLE = (Sort.NUMBER, Sort.SYMBOL, Sort.PLAYER, Sort.FLAG)
_OPPOSITES = {"!=": "==", "not in": "in", ">=": "<", "<=": ">"}


def spared(context: Context, is_unreachable: bool, check: Callable[[], Checked]) -> Checked | None:
    """What `check` gives, or None for unreachable lines that don't fit, which are left out."""
    if not is_unreachable:
        return check()
    findings = context.findings
    with context.attempt() as forget:
        known, checked = len(findings.errors), len(context.checked)
        result = None
        with findings.catching():
            result = check()
        real = [error for error in findings.errors[known:] if not _is_misfit(error, context)]
        if len(real) == len(findings.errors) - known:
            return result
        context.left_out |= {entry for _, entry, _ in list(context.checked)[checked:]}
        forget()
        findings.errors += real
    return None


def _is_misfit(error: Diagnostic, context: Context) -> bool:
    word = re.split(r"\W", error.span.text)[0]
    return error in context.findings.misfits or word in context.box.absent


def truth(test: Term) -> bool | None:
    """Whether a condition always holds or never does; None if only play can tell."""
    match test:
        case Const() if test.type.sort is Sort.FLAG:
            return bool(test.value)
        case Call():
            return truth(test.body)
        case Apply() if test.builtin.name in _OPPOSITES:
            return _negated(_compared(_OPPOSITES[test.builtin.name], *test.arguments))
        case Apply() if test.builtin.name in _OPPOSITES.values():
            return _compared(test.builtin.name, *test.arguments)
        case Apply() if test.builtin.name == "not":
            return _negated(truth(test.arguments[0]))
        case Apply() if test.builtin.name in ("and", "or"):
            deciding, found = test.builtin.name == "or", set(map(truth, test.arguments))
            return deciding if deciding in found else None if None in found else not deciding
    return None


def never_ends(block: Block) -> bool:
    """Whether the line after these can't be reached."""
    match block[-1] if block else None:
        case terms.Jump():
            return True
        case terms.Do(effect=Apply(builtin=builtin)):
            return builtin.name == "win"
        case terms.If(branches=branches, otherwise=otherwise):
            for test, body in branches:
                if truth(test) is not False and not never_ends(body):
                    return False
                if truth(test):
                    return True
            return never_ends(otherwise)
    return False


def never_holds(steps: Iterable[terms.Choice | terms.Condition]) -> bool:
    """Whether an action with these conditions can't be taken."""
    return any(isinstance(step, terms.Condition) and truth(step.test) is False for step in steps)


def is_empty(source: Term) -> bool:
    if isinstance(source, terms.Comprehension):
        return any(c.condition and truth(c.condition) is False for c in source.clauses)
    return source.type.sort is Sort.MANY and not source.type.capacity


def _negated(known: bool | None) -> bool | None:
    return None if known is None else not known


def _compared(sign: str, left: Term, right: Term) -> bool | None:
    ours, theirs = _possible(left), _possible(right)
    if ours is None or theirs is None or (left.type.optional and _may_be_none(right)):
        return None
    if sign in ("<", ">"):
        if left.type.sort is not Sort.NUMBER:
            return None
        low, high = (ours, theirs) if sign == "<" else (theirs, ours)
        return True if low[-1] < high[0] else False if low[0] >= high[-1] else None
    if not _overlap(ours, theirs):
        return False
    is_listed = isinstance(right, Values) if sign == "in" else len(theirs) == 1
    if not is_listed or left.type.optional or _may_be_none(right) or len(ours) > len(theirs):
        return None
    return _all_in(ours, theirs) or None


def _may_be_none(term: Term) -> bool:
    return (term.type.item or term.type).optional


def _possible(term: Term) -> range | tuple[int, ...] | None:
    """In rising order, and at least one."""
    kind = term.type.item or term.type
    if kind.sort not in _COUNTABLE:
        return None
    if isinstance(term, Const):
        return (term.value,)
    if isinstance(term, Values) and term.values:
        return term.values if isinstance(term.values, range) else tuple(sorted(term.values))
    return tuple(sorted(kind.members)) or range(kind.lo, kind.hi + 1)


def _overlap(first: range | tuple[int, ...], second: range | tuple[int, ...]) -> bool:
    if isinstance(first, range) and isinstance(second, range):
        return first[0] <= second[-1] and second[0] <= first[-1]
    listed, other = (second, first) if isinstance(first, range) else (first, second)
    return any(value in other for value in listed)


def _all_in(first: range | tuple[int, ...], second: Container[int]) -> bool:
    return all(value in second for value in first)
