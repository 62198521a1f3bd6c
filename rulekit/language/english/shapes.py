"""Tells the shapes of terms that have a wording of their own."""

from rulekit.language.model import terms
from rulekit.language.model.terms import Apply, Comprehension, Term
from rulekit.language.model.types import Sort


def operands(term: Term, connective: str) -> list[Term]:
    if isinstance(term, Apply) and term.builtin.name == connective:
        return [each for argument in term.arguments for each in operands(argument, connective)]
    return [term]


def is_of_flags(term: Comprehension) -> bool:
    return term.element.type.sort is Sort.FLAG


def is_a_filter(term: Comprehension) -> bool:
    element = term.element
    is_own = isinstance(element, terms.Local) and element.binding is term.clauses[0].binding
    return is_own and len(term.clauses) == 1


def is_a_name(term: Term) -> bool:
    return isinstance(term, terms.Keyed | terms.PieceField | terms.Call)


def is_arithmetic(term: Term) -> bool:
    is_sign = isinstance(term, Apply) and term.builtin.name in ("+", "-", "*", "/", "%")
    return is_sign and term.type.sort is not Sort.MANY


def ends_in_a_number(term: Term) -> bool:
    """Whether a "plus 1" after its words could be taken for a part of them."""
    match term:
        case Comprehension():
            return not is_a_name(term.element) or any(each.condition for each in term.clauses)
        case Apply(arguments=given) | terms.Call(arguments=given) | terms.Keyed(keys=given):
            is_open = (each.type.sort is Sort.NUMBER or ends_in_a_number(each) for each in given)
            return name_of(term) != "if" and any(is_open)
    return False


def is_negative(term: Term) -> bool:
    return name_of(term) in ("not", "!=", "not in")


def name_of(term: Term) -> str:
    match term:
        case Apply():
            return term.builtin.name
        case terms.Keyed():
            return term.owner.name
        case terms.PieceField():
            return term.name
    return ""
