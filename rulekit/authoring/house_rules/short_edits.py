"""The shortest entries under `replace` that turn the lines of a rule into others."""

import textwrap
from difflib import SequenceMatcher

from rulekit.source.line_edits import places


def edits_between(old: str, new: str) -> list[dict[str, str | None]]:
    """They are for applying in order."""
    lines, wanted = ([line for line in text.split("\n") if line.strip()] for text in (old, new))
    edits: list[dict[str, str | None]] = []
    while lines != wanted:
        steps = SequenceMatcher(None, lines, wanted, autojunk=False).get_opcodes()
        _, start, end, first, last = next(step for step in steps if step[0] != "equal")
        start, end, put = _anchored(lines, start, end, wanted[first:last]) or (
            0,
            len(lines),
            wanted,
        )
        edits.append({"old": _text(lines[start:end]), "new": _text(put)})
        lines = [*lines[:start], *put, *lines[end:]]
    return edits


def _anchored(
    lines: list[str], start: int, end: int, put: list[str]
) -> tuple[int, int, list[str]] | None:
    """With as few of the lines around as make the place unmistakable."""
    for extra in range(len(lines) + 1):
        for back in range(min(extra, start), -1, -1):
            low, high = start - back, end + extra - back
            old, new = lines[low:high], [*lines[low:start], *put, *lines[end:high]]
            if not old or high > len(lines):
                continue
            indent = min(map(_indent, (*old, *new)))
            is_aligned = all(_indent(line) == indent for line in (*old[:1], *new[:1]))
            if is_aligned and len(places("\n".join(lines), "\n".join(old))) == 1:
                return low, high, new
    return None


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _text(lines: list[str]) -> str | None:
    text = textwrap.dedent("\n".join(lines))
    return text + "\n" * ("\n" in text or ": " in text) or None
