"""Commands that are printed for a person to copy into their own shell."""

import re
import shlex
import sys
from collections.abc import Iterable


def command_line(words: Iterable[str]) -> str:
    return " ".join(map(_quoted_for_windows if sys.platform == "win32" else shlex.quote, words))


def as_argument(path: object) -> str:
    """A file's name that no command takes for a flag."""
    return f"./{path}" if str(path).startswith("-") else str(path)


def _quoted_for_windows(word: str) -> str:
    """Double quotes are the only kind that both cmd and PowerShell read."""
    if re.fullmatch(r"[\w+:./\\-]+", word):
        return word
    # Backslashes are themselves, unless a quote follows them.
    escaped = re.sub(r'(\\*)("|\Z)', lambda found: found[1] * 2 + found[2] * 2, word)
    return f'"{escaped}"'
