"""Places in an author's files, and the messages that point at them."""

import difflib
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from typing import Any, Literal

_EXCERPT_WIDTH = 160
_MEANT = "did you mean {}?"


@dataclass(frozen=True)
class SourceFile:
    """A decoded file, whose lines end in a bare line feed."""

    name: str
    text: str = field(repr=False)

    @cached_property
    def line_starts(self) -> tuple[int, ...]:
        starts = [0]
        for line in self.text.split("\n")[:-1]:
            starts.append(starts[-1] + len(line) + 1)
        return tuple(starts)


@dataclass(frozen=True)
class Span:
    """The characters of a file from `start` up to `end`. Lines and columns count from 1."""

    file: SourceFile
    start: int
    end: int

    @property
    def line(self) -> int:
        return bisect_right(self.file.line_starts, self.start)

    @property
    def column(self) -> int:
        return self.start - self.file.line_starts[self.line - 1] + 1

    @property
    def text(self) -> str:
        return self.file.text[self.start : self.end]

    @property
    def line_text(self) -> str:
        end = self.file.text.find("\n", self.start)
        return self.file.text[self.file.line_starts[self.line - 1] : end if end >= 0 else None]

    def __str__(self) -> str:
        return f"{self.file.name}:{self.line}:{self.column}"


@dataclass(frozen=True)
class Fix:
    """A hint that can be followed to the letter: `text` in place of `span`."""

    hint: str
    span: Span
    text: str


Hint = str | Fix | None


@dataclass(frozen=True)
class Diagnostic:
    """Where something is wrong, what it is, and what to do about it."""

    span: Span
    message: str
    hint: str | None = None
    severity: Literal["error", "warning"] = "error"
    fix: Fix | None = field(default=None, compare=False, repr=False)
    values: tuple[str, ...] = field(default=(), compare=False)
    """What the line of a fault in play had read. They may be secrets, and are for authors."""

    def with_hint(self, hint: Hint) -> "Diagnostic":
        if isinstance(hint, Fix):
            return replace(self, hint=hint.hint, fix=hint)
        return replace(self, hint=hint, fix=None)

    def __str__(self) -> str:
        lines = [printable(f"{self.span}: {self.severity}: {self.message}"), *_excerpt(self.span)]
        if self.values:
            lines.append(printable(f"here: {'; '.join(self.values)}"))
        if self.hint:
            lines.append(printable(f"hint: {self.hint}"))
        return "\n".join(lines)

    def to_dict(self) -> dict[str, Any]:
        return {
            "file": self.span.file.name,
            "line": self.span.line,
            "column": self.span.column,
            "severity": self.severity,
            "message": self.message,
            "hint": self.hint,
        } | ({"values": list(self.values)} if self.values else {})


def printable(text: str) -> str:
    """Replace what a terminal would obey, such as escape codes, with a visible mark."""
    if text.isprintable():
        return text
    return "".join(
        " " if char in "\t\n" else "\N{REPLACEMENT CHARACTER}" if _is_control(char) else char
        for char in text
    )


def rewrite(span: Span, text: str, wording: str = "write {}") -> Fix:
    """The hint to write `text` in place of `span`. It stands for the braces of `wording`."""
    return Fix(wording.replace("{}", f"`{' '.join(text.split())}`"), span, text)


def respell(span: Span, word: str, known: Iterable[str]) -> Fix | None:
    """As `did_you_mean`, for a word that stands at the start of `span`."""
    near = nearest(word, known)
    written = Span(span.file, span.start, span.start + len(word))
    return rewrite(written if written.text == word else span, near, _MEANT) if near else None


def did_you_mean(word: str, known: Iterable[str]) -> str | None:
    near = nearest(word, known)
    return _MEANT.format(f"`{near}`") if near else None


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that is nearest to a mistyped one, if any is near."""
    by_folded = {name.casefold(): name for name in sorted(known) if name != word}
    # Keyboards for Chinese and Japanese may type wide letters.
    word = unicodedata.normalize("NFKC", word[:80])
    near = difflib.get_close_matches(word.casefold()[:80], by_folded, n=1, cutoff=0.7)
    # Two letters that have changed places are too much of a short word to count as near.
    near = near or [name for name in by_folded if sorted(name) == sorted(word.casefold()[:80])]
    return by_folded[near[0]] if near else None


def longer_names(word: str, known: Iterable[str]) -> list[str]:
    """Those that have the word among theirs, as `cost_gold` has `cost`."""
    return sorted(name for name in known if name != word and f"_{word}_" in f"_{name}_")


def listing(words: Iterable[str], last: str = "or", most: int = 12) -> str:
    """Names as a sentence lists them: "`a`, `b` or `c`"."""
    quoted = [f"`{word}`" for word in words]
    if len(quoted) > most:
        quoted[most - 1 :] = [f"{len(quoted) - most + 1} more"]
    return f" {last} ".join(filter(None, [", ".join(quoted[:-1]), *quoted[-1:]]))


def counted(count: int, noun: str) -> str:
    """As in "1 game" and "2,000 games"."""
    return f"{in_digits(count)} {noun}{'s' * (count != 1)}"


def in_digits(count: int) -> str:
    """The number of ways to play a game may have more digits than a line has room for."""
    return f"{count:,}" if count < 10**18 else f"{Decimal(count):.3e}"


def _is_control(char: str) -> bool:
    reorders_text = "\u202a" <= char <= "\u202e" or "\u2066" <= char <= "\u2069"
    return reorders_text or unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")


def _width(text: str) -> int:
    return sum(
        0 if unicodedata.combining(char) else 2 if unicodedata.east_asian_width(char) in "WF" else 1
        for char in text
    )


def _excerpt(span: Span) -> list[str]:
    line, column = span.line_text, span.column - 1
    if not line.strip():
        return []
    indent = len(line) - len(line.lstrip(" "))
    first = max(min(indent, column), column - _EXCERPT_WIDTH // 2)
    if len(line) - indent <= _EXCERPT_WIDTH:
        first = min(indent, column)
    shown = printable(line[first : first + _EXCERPT_WIDTH]).rstrip(" ")
    before, marked = shown[: column - first], shown[column - first :][: span.end - span.start]
    return [f"    {shown}", "    " + " " * _width(before) + "^" * max(1, _width(marked))]
