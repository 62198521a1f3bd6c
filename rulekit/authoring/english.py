"""Counts, lists and paragraphs as people write them."""

import textwrap
from collections.abc import Iterable, Sequence

from rulekit.diagnostics import printable


def joined(words: Iterable[object], last: str = "and") -> str:
    texts = list(map(str, words))
    return f" {last} ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


def written(value: object) -> str:
    """A value as a ruleset spells it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def alternatives(values: Sequence[object]) -> str:
    """Three or more numbers in a row are a range: "2 to 4", but "2 or 4"."""
    first = values[0]
    if type(first) is int and values[2:] and [*values] == [*range(first, first + len(values))]:
        return f"{first} to {values[-1]}"
    return joined(map(written, values), "or")


def for_players(counts: Sequence[int]) -> str:
    return f"{alternatives(counts)} player{'' if [*counts] == [1] else 's'}"


def titled(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    text = titled(text.strip())
    return text + "." if text[-1:].isalnum() or text.endswith(")") else text


def wrapped(text: str, width: int, lead: str = "") -> list[str]:
    """Lines that hang below `lead`. A long word is never cut, so a path can be copied."""
    lines = textwrap.wrap(
        " ".join(printable(text).split()),
        max(width - len(lead), 20),
        break_long_words=False,
        break_on_hyphens=False,
    )
    indents = [lead, *[" " * len(lead)] * len(lines)]
    return [(indent + line).rstrip() for indent, line in zip(indents, lines or [""], strict=False)]
