"""Reports the values of a rule as it runs, in a program that is lowered to be watched."""

from rulekit.compiler.ir import features
from rulekit.compiler.ir.builder import Builder
from rulekit.compiler.ir.values import Expr, Site
from rulekit.compiler.lowering.streams import Generated, Value
from rulekit.language.model import terms
from rulekit.language.model.types import Sort

_PLAIN = (Sort.NUMBER, Sort.FLAG, Sort.SYMBOL, Sort.PLAYER, Sort.PIECE, Sort.SLOT)
_CONDITIONS = ("and", "or", "not", "==", "!=", "<", "<=", ">", ">=", "in", "not in", "all", "any")


def reported(out: Builder, term: terms.Term, value: Value) -> Value:
    """The same value. The site has a `subject` if the value helps to explain its line."""
    if isinstance(value, Generated) or (term.type.item or term.type).sort not in _PLAIN:
        return value
    value = out.hold(value) if isinstance(value, Expr) else value
    with out.when(features.WATCH):
        out.report(Site("value", term.span, (term.type,), subject=_subject(term)), value)
    return value


def _subject(term: terms.Term) -> str:
    match term:
        case terms.Local():
            return term.span.text if term.span.text == term.binding.name else ""
        case terms.Const() | terms.Values() | terms.ListOf():
            return ""
        case terms.Contents():
            return term.span.text if term.zone.type.sort is Sort.PILE else ""
        case terms.Apply() if term.builtin.name in _CONDITIONS or term.type.item:
            return ""
    return term.span.text
