"""Finds `if` and `elif` lines that tell the values of one thing apart, such as a card's name."""

from collections.abc import Sequence

from rulekit.compiler.ir import values
from rulekit.compiler.ir.values import Expr
from rulekit.identities import frozen_node
from rulekit.language.model import terms
from rulekit.language.model.terms import Term
from rulekit.language.model.types import Sort

_FEWEST_CASES = 7
_WIDEST_TABLE = 20_000


@frozen_node
class Cases:
    subject: Term
    branches: tuple[tuple[int, ...], ...]
    """For each of the first branches, the values that pass its test."""

    def index(self, value: Expr) -> Expr:
        """The first branch whose test the value passes, or else one more than the last."""
        found = {v: at for at, own in reversed(list(enumerate(self.branches))) for v in own}
        lo, hi, none = min(found), max(found), len(self.branches)
        table = [found.get(number, none) for number in range(lo, hi + 1)]
        inside = values.both(value >= lo, value <= hi)
        return values.select(inside, values.lookup(table, values.within(value, lo, hi) - lo), none)


def leading_cases(tests: Sequence[Term]) -> Cases | None:
    subject, branches = None, []
    for test in tests:
        compared = _compared(test)
        if not compared or (subject and not _is_same(subject, compared[0])):
            break
        subject = subject or compared[0]
        branches.append(compared[1])
    named = [value for own in branches for value in own]
    if not subject or len(branches) < _FEWEST_CASES or max(named) - min(named) > _WIDEST_TABLE:
        return None
    return Cases(subject, tuple(branches))


def _compared(test: Term) -> tuple[Term, tuple[int, ...]] | None:
    if not isinstance(test, terms.Apply) or len(test.arguments) != 2:
        return None
    subject, other = test.arguments
    if subject.type.sort not in (Sort.SYMBOL, Sort.NUMBER) or not _is_steady(subject):
        return None
    if test.builtin.name == "==" and isinstance(other, terms.Const):
        return subject, (other.value,)
    if test.builtin.name == "in" and isinstance(other, terms.Values) and other.values:
        return subject, tuple(other.values)
    return None


def _is_same(a: Term, b: Term) -> bool:
    return a.span.text == b.span.text and a.type == b.type


def _is_steady(term: Term) -> bool:
    """Whether working it out once is the same as doing so for each test, which `roll` is not."""
    match term:
        case terms.PieceField():
            return _is_steady(term.piece)
        case terms.Keyed():
            return all(map(_is_steady, term.keys))
        case terms.Call():
            return all(map(_is_steady, term.arguments))
        case terms.Apply():
            return bool(term.builtin.receivers) and _is_steady(term.arguments[0])
    return isinstance(term, terms.Local | terms.Const)
