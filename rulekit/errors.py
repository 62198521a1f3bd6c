"""Every exception that rulekit raises on purpose."""

import os
from collections.abc import Collection, Iterable
from typing import Any

from rulekit.diagnostics import Diagnostic, did_you_mean, listing, printable


def cause_of(error: Exception) -> str:
    """Why a file or a socket failed, without the number and the path that Python adds."""
    number = error.errno if isinstance(error, OSError) and error.errno else 0
    told = os.strerror(number) if number > 0 else getattr(error, "strerror", None)
    return (told or str(error) or "it failed").lower()


class RulekitError(Exception):
    """The root of rulekit's errors. Its text is ready to show to a person."""


class BadRequest(RulekitError):
    """What was asked for can't be done, and no line of a file is to blame."""

    def __init__(self, message: str, hint: str | None = None) -> None:
        self.message, self.hint = message, hint
        super().__init__(f"{message}\nhint: {hint}" if hint else message)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.message, self.hint)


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


class DeadEnd(RuleError):
    """Somebody must move, and nobody who is asked can."""


class IllegalMove(RulekitError):
    """A move was refused. `reason` says why, in words that tell the seat no secret."""

    def __init__(self, reason: str, as_written: str = "") -> None:
        self.reason = reason
        self.as_written = as_written or reason
        """The same for an author, with the rule quoted and not put into English."""
        super().__init__(reason)


class TooLate(IllegalMove):
    """A move answers a question that has closed."""


class UndoError(RulekitError):
    """There is no move to take back, or taking it back would let a player try their luck again."""


class SaveError(RulekitError):
    """A save can't be written or read."""


class ArgumentError(RulekitError, TypeError):
    """A function was given the wrong type of value."""


class UnknownName(RulekitError, KeyError):
    """There is no figure or scenario of that name."""

    @classmethod
    def among(cls, known: Collection[str], noun: str, name: object) -> "UnknownName":
        choices = f"choose {listing(known)}" if known else "there is none at all"
        hint = did_you_mean(str(name), known) or choices
        return cls(printable(f"there is no {noun} `{name!s:.60}`; {hint}"))

    def __str__(self) -> str:
        # A KeyError would put its text in quotes.
        return str(self.args[0])
