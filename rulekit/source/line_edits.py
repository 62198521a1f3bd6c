"""A variant's `replace`: other lines in the middle of a rule, or of an action's `do`."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from typing import NamedTuple

from rulekit.diagnostics import Diagnostic, Span, nearest
from rulekit.source.nodes import Scalar

_LINE = re.compile(r"^( *)(\S.*)\n?", re.MULTILINE)


class Piece(NamedTuple):
    """From `at` on, the text is `length` characters of `source`, from `start`."""

    at: int
    source: Scalar
    start: int
    length: int

    def in_source(self, offset: int) -> int:
        return self.start + min(max(offset - self.at, 0), self.length)


@dataclass(frozen=True, kw_only=True)
class Spliced(Scalar):
    """`base` with `new` in place of some lines. Each character keeps the place of its own file."""

    base: Scalar
    new: Scalar
    pieces: tuple[Piece, ...]

    def span_of(self, start: int, end: int) -> Span:
        """What runs on into the other file ends where it leaves its own."""
        if not self.runs:
            return self.span
        at = max(bisect_right(self.pieces, start, key=lambda piece: piece.at) - 1, 0)
        first = self.pieces[at]
        later = (p for p in self.pieces[at:] if p.at < end and p.source is first.source)
        *_, last = first, *later
        return first.source.span_of(first.in_source(start), last.in_source(end))

    def offset_of(self, span: Span) -> int | None:
        for piece in reversed(self.pieces):
            found = piece.source.offset_of(span)
            if found is not None and 0 <= found - piece.start <= piece.length:
                return piece.at + found - piece.start
        return None


def places(text: str, old: str) -> list[list[re.Match[str]]]:
    """Each run of lines that reads as `old` does, whatever its indentation."""
    lines, wanted = [*_LINE.finditer(text)], [line[2].split() for line in _LINE.finditer(old)]
    words = [line[2].split() for line in lines]
    starts = range(len(lines) if wanted else 0)
    return [lines[at : at + len(wanted)] for at in starts if words[at : at + len(wanted)] == wanted]


def spliced(base: Scalar, old: Scalar, new: Scalar, name: str) -> Spliced | Diagnostic:
    found = places(base.text, old.text)
    if not found:
        return _missing(base, old, name)
    if found[1:]:
        message = f"this stands {len(found)} times in `{name}`"
        return Diagnostic(old.span, message, "give the line before or after it too")
    first, last = found[0][0], found[0][-1]
    text = base.text[: first.start()]
    pieces = [Piece(0, base, 0, len(text))] * bool(text)
    for line in _LINE.finditer(new.text if new.value is not None else ""):
        own = line[1] + line[2]
        pieces.append(Piece(len(text + first[1]), new, line.start(), len(own)))
        text += f"{first[1]}{own}\n"
    pieces.append(Piece(len(text), base, last.end(), len(base.text) - last.end()))
    text += base.text[last.end() :]
    return Spliced(text, text, base.span, base.runs, base=base, new=new, pieces=tuple(pieces))


def _missing(base: Scalar, old: Scalar, name: str) -> Diagnostic:
    lines = [line[2] for line in _LINE.finditer(base.text)]
    for line in old.split_lines():
        if not places(base.text, line.text):
            near = nearest(line.text, lines)
            hint = f"the nearest is `{near}`" if near else "`rulekit rules --source` shows them all"
            return Diagnostic(line.span, f"`{name}` has no such line", hint)
    return Diagnostic(old.span, f"these lines don't follow one another in `{name}`")
