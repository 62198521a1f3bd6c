"""`if p may buy:` asks, and holds if the player made a move.

A term never waits for a player. So such a condition becomes statements that set a flag: the
questions, each under the `if` that its `and` or `or` stands for.
"""

from collections.abc import Callable
from dataclasses import replace

from rulekit.language.check.expressions import QUESTIONS, Expressions
from rulekit.language.check.scope import Scope
from rulekit.language.model import terms, types
from rulekit.language.model.terms import Ask, Binding, Block, Const, Local, Term
from rulekit.language.model.types import Sort
from rulekit.language.syntax.tree import Mistake, Syntax


def asks(condition: Syntax) -> bool:
    if condition.kind in ("and", "or", "negation"):
        return any(map(asks, condition.parts))
    return condition.kind in QUESTIONS


def answered(
    condition: Syntax, scope: Scope, check: Expressions, ask: Callable[[Syntax, Scope], Ask]
) -> tuple[Block, Term]:
    """The statements that ask, and the condition's value after them."""
    span = condition.span
    flag = Local(types.FLAG, span, Binding("", types.FLAG, changes=True))
    unset, no = check.operate("not", [flag], span, scope), Const(types.FLAG, span, 0)

    def setting(part: Syntax) -> Block:
        if not asks(part):
            return (terms.Assign(span, flag, check.typed(part, scope, Sort.FLAG)),)
        if part.kind == "negation":
            return (*setting(part[0]), terms.Assign(span, flag, unset))
        if part.kind in QUESTIONS:
            if not QUESTIONS[part.kind]:
                hint = "write `may`, so that they can also pass"
                raise Mistake(part.span, "this always holds, as someone has to move", hint)
            return terms.Assign(span, flag, no), replace(ask(part, scope), answer=flag.binding)
        first, *rest = map(setting, part.parts)
        undecided = flag if part.kind == "and" else unset
        return (*first, *(terms.If(span, ((undecided, block),), ()) for block in rest))

    return (terms.Let(span, flag.binding, no), *setting(condition)), flag
