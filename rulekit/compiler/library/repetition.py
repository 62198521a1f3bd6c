"""Positions that come back."""

from rulekit import limits
from rulekit.compiler.ir import values
from rulekit.compiler.lowering.frame import Builtin, Frame
from rulekit.compiler.lowering.positions import times_noted
from rulekit.compiler.lowering.streams import Value
from rulekit.language.check import coercion
from rulekit.language.check.signatures import Use
from rulekit.language.model import types
from rulekit.language.model.terms import Apply, Keyed, Term
from rulekit.language.model.traits import Positions
from rulekit.language.model.types import Sort, Type
from rulekit.language.syntax.tree import Mistake

_MOST_NAMES = 30


def _is_name(term: Term) -> bool:
    return isinstance(term, Keyed) and not term.keys


def _positions(arguments: list[Term] | tuple[Term, ...]) -> Positions:
    named = {term.owner.name for term in arguments if isinstance(term, Keyed) and not term.keys}
    return Positions(tuple(sorted(named)))


class Repetitions(Builtin):
    """How many turns have begun with these vars and zones as they are now, this turn too. With a
    player last, only that player's turns count."""

    name, arity, takes_names = "repetitions", (1, _MOST_NAMES), tuple(range(_MOST_NAMES))
    forms = ("repetitions(VAR, ZONE)", "repetitions(VAR, ZONE, PLAYER)")

    def check(self, use: Use) -> Type:
        for at, term in enumerate(use.arguments):
            if isinstance(term, Keyed) and _is_name(term):
                if term.owner.seen_by != "everyone":
                    message = f"`{term.owner.name}` is secret, so nobody could tell that it repeats"
                    raise Mistake(term.span, message, "name only what everyone sees")
            elif not (at and at + 1 == len(use) and term.type.sort is Sort.PLAYER):
                hint = "name whole vars and zones, as in `repetitions(board, score)`"
                raise coercion.mismatch(term, "the name of a var or a zone", hint)
        use.traits.add(_positions(use.arguments))
        return types.number(0, limits.REMEMBERED_TURNS)

    def lower(self, frame: Frame, term: Apply) -> Value:
        last = term.arguments[-1]
        seat = None if _is_name(last) else frame.held(last)
        return values.within(times_noted(frame, _positions(term.arguments), seat), 0, term.type.hi)


FUNCTIONS = (Repetitions(),)
