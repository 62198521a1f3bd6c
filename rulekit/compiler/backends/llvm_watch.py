"""Has native code count its steps roughly, and call a listener now and then (interrupts.py).

Counting at every decision would slow small games by several per cent. So only a costly decision is
counted at once, and the rest together at the end of the game, unless that may be too far off.
"""

from rulekit import limits
from rulekit.compiler.backends.llvm_text import ModuleText
from rulekit.compiler.backends.llvm_values import Expressions
from rulekit.compiler.ir.values import Expr, expr
from rulekit.compiler.program import Program

ASKING = """
define internal preserve_mostcc i64 @ask(i64 %address) cold noinline nounwind {
%listener = inttoptr i64 %address to ptr
%answer = call i64 %listener()
ret i64 %answer
}
"""
"""It saves the registers itself, so that the game's code need not keep any free for it."""

_COSTLY = 8_000
_LONGEST_GAME = 300_000_000
_USUAL_SHARE = 16
"""A decision seldom takes all the steps that it could."""


class Watch:
    def __init__(self, text: ModuleText, values: Expressions, program: Program) -> None:
        self._text, self._values, self._layout = text, values, program.layout
        # These are seldom needed, and would take registers from the game.
        self._listener, self._patience, self._left = (text.in_scratch() for _ in range(3))
        most = _COSTLY + program.unpaid_steps
        self._usual = most // _USUAL_SHARE
        self._counts_all = most * program.rules.max_decisions > _LONGEST_GAME

    def start(self, listener: str, patience: str) -> None:
        self._text.store(self._listener, listener)
        for variable in (self._patience, self._left):
            self._text.store(variable, patience)

    def before_refill(self) -> None:
        text, spent = self._text, expr(limits.STEPS) - self._layout.budget[0]
        if self._counts_all:
            self._count(spent + self._usual)
            return
        with text.seldom(self._values.test(self._layout.budget[0] < limits.STEPS - _COSTLY)):
            self._count(spent)

    def after_game(self) -> None:
        self._count((self._layout.decisions[0] + 1) * self._usual)

    def _count(self, taken: Expr) -> None:
        text = self._text
        left = text.binary("sub", text.load(self._left), self._values.write(taken))
        text.store(self._left, left)
        with text.seldom(text.compare("slt", left, 0)):
            text.store(self._left, text.load(self._patience))
            answer = text.value(f"call preserve_mostcc i64 @ask(i64 {text.load(self._listener)})")
            text.require(text.compare("eq", answer, 0))
