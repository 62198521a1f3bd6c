"""Follows the hints about a file, and those that come next, to show where they lead.

One line often holds several slips, and each shows only once the one before is mended. So the
fixes are made in a copy, which is checked again until no fix is left. No file is written.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from rulekit.diagnostics import Diagnostic, SourceFile

_MOST_ROUNDS = 10
_MOST_BETWEEN = 4


@dataclass(frozen=True)
class Repair:
    """`text` is the whole of `file`, mended. `left` is what is wrong with it even so."""

    file: SourceFile
    text: str
    left: tuple[Diagnostic, ...]

    @property
    def changed_lines(self) -> list[tuple[int, str]]:
        """With their numbers in `text`, and with a few that stand between two of them."""
        old, new = self.file.text.split("\n"), self.text.split("\n")
        steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        return [
            (at + 1, new[at])
            for number, (how, _, _, start, end) in enumerate(steps)
            if how != "equal" or (0 < number < len(steps) - 1 and end - start <= _MOST_BETWEEN)
            for at in range(start, end)
        ]


def repair(
    file: SourceFile,
    diagnostics: Sequence[Diagnostic],
    check: Callable[[str], Sequence[Diagnostic]],
) -> Repair | None:
    """None if no hint says exactly what to write. `check` finds what is wrong with a text."""
    drafts = [file.text]
    while len(drafts) <= _MOST_ROUNDS:
        draft = with_fixes(SourceFile(file.name, drafts[-1]), diagnostics)
        if draft in drafts:
            break
        drafts.append(draft)
        diagnostics = check(draft)
    left = tuple(found for found in diagnostics if found.severity == "error")
    return Repair(file, drafts[-1], left) if drafts[1:] else None


def with_fixes(file: SourceFile, diagnostics: Iterable[Diagnostic]) -> str:
    """Of two fixes that overlap, the second waits for the next round."""
    fixes = dict.fromkeys(d.fix for d in diagnostics if d.fix and d.fix.span.file == file)
    parts, done = [], 0
    for fix in sorted(fixes, key=lambda fix: (fix.span.start, fix.span.end)):
        if fix.span.start >= done:
            parts += [file.text[done : fix.span.start], fix.text]
            done = fix.span.end
    return "".join([*parts, file.text[done:]])
