"""The syntax tree, and the mistakes that are found in it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from rulekit.diagnostics import Diagnostic, Hint, Span
from rulekit.errors import RulesetError
from rulekit.identities import frozen_node

NUMBER_WORDS = {
    word: number
    for number, word in enumerate(
        ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
    )
}
"""Not a part of the language: hints know them."""


@frozen_node
class Syntax:
    """A node named as in grammar.lark.

    A token has the kind `word`, and a part that was left out has the kind `absent`. A quoted
    `text` has `word` parts for what is literal, and expressions for what stands in braces.
    """

    kind: str
    span: Span
    parts: tuple["Syntax", ...] = ()
    word: str = ""

    def __bool__(self) -> bool:
        return self.kind != "absent"

    def __getitem__(self, index: int) -> "Syntax":
        return self.parts[index]

    @property
    def written(self) -> str:
        """The author's own words, short enough to quote in a message."""
        text = " ".join(self.span.text.split())
        return text if len(text) <= 60 else text[:57] + "..."


class Mistake(Exception):
    """Stops the checking of one line; the next line is still checked."""

    def __init__(self, span: Span, message: str, hint: Hint = None) -> None:
        self.diagnostic = Diagnostic(span, message).with_hint(hint)
        self.others: tuple[Diagnostic, ...] = ()
        """Those on other lines of a block that doesn't parse."""


class Misfit(Mistake):
    """A line that could be right with other variants, options or players.

    It is no mistake where it can't be reached.
    """


class TooLarge(RulesetError):
    """Stops all checking, since to go on would take long and tell nothing new."""


@dataclass
class Findings:
    """The errors and warnings gathered so far."""

    errors: list[Diagnostic] = field(default_factory=list)
    warnings: list[Diagnostic] = field(default_factory=list)
    misfits: set[Diagnostic] = field(default_factory=set)

    def add(self, mistake: Mistake) -> None:
        self.errors += (mistake.diagnostic, *mistake.others)
        if isinstance(mistake, Misfit):
            self.misfits.add(mistake.diagnostic)

    def warn(self, span: Span, message: str, hint: Hint = None) -> None:
        self.warnings.append(Diagnostic(span, message, severity="warning").with_hint(hint))

    @contextmanager
    def catching(self) -> Iterator[None]:
        try:
            yield
        except Mistake as mistake:
            self.add(mistake)

    def raise_errors(self, kind: type[RulesetError] = RulesetError) -> None:
        if self.errors:
            # A rule is checked once for each way that it is called, but one message is enough.
            first_at = {error.span: error for error in reversed(self.errors)}
            raise kind(first_at.values())
