"""Every exception that rulekit raises on purpose."""

from collections.abc import Iterable
from typing import Any

from rulekit.diagnostics import Diagnostic


class RulekitError(Exception):
    """The root of rulekit's errors. Its text is ready to show to a person."""


class RulesetError(RulekitError):
    """A ruleset or variant is wrong. `diagnostics` holds all that was found, in file order."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(
            sorted(dict.fromkeys(diagnostics), key=lambda d: (d.span.file.name, d.span.start))
        )
        super().__init__("\n\n".join(map(str, self.diagnostics)))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.diagnostics,)


class RuleError(RulekitError):
    """A rule went wrong during play. The match is as it was before the move."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        self.diagnostic = diagnostic
        super().__init__(str(diagnostic))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.diagnostic,)


class IllegalMove(RulekitError):
    """A move was refused. `reason` says why, in words that tell the seat no secret."""

    def __init__(self, reason: str) -> None:
        self.reason = reason
        super().__init__(reason)


class TooLate(IllegalMove):
    """A move answers a question that has closed."""


class UndoError(RulekitError):
    """There is no move to take back, or taking it back would let a player try their luck again."""


class SaveError(RulekitError):
    """A save can't be written or read."""
