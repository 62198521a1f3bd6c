"""A variant's new name that was probably meant to be an old one."""

import difflib
import re
from collections import Counter
from collections.abc import Iterator

from rulekit.diagnostics import Diagnostic
from rulekit.source.names import name_at
from rulekit.source.nodes import Mapping, Node, Scalar, Sequence

_NOUNS = {
    "rules": "rule",
    "actions": "action",
    "define": "definition",
    "options": "option",
    "enums": "enum",
    "dice": "die",
    "pieces": "kind of piece",
    "zones": "zone",
    "vars": "var",
    "strategies": "strategy",
}
# Each comparison goes through all old names, so a generated variant is only sampled.
_MOST_COMPARED = 30
_SIMILAR = 0.8


def near_names(game: Mapping, variant: Mapping) -> Iterator[Diagnostic]:
    """Errors for names that differ only in letter case, and warnings for other near ones."""
    used = Counter(word for text in _texts(variant) for word in re.findall(r"\w+", text))
    compared = 0
    for section, noun in _NOUNS.items():
        given = {name_at((section,), key.text): key for key, _ in variant.section(section)}
        old = {name_at((section,), key.text) for key, _ in game.section(section)}
        untouched = {name.casefold(): name for name in sorted(old - given.keys())}
        for name, key in given.items():
            if name in old:
                continue
            if twin := untouched.get(name.casefold()):
                message = f"`{name}` differs from the {noun} `{twin}` only in letter case"
                yield Diagnostic(key.span, message, f"write `{twin}`, or choose another name")
            # A name that the variant goes on to use is meant to be new.
            elif not used[name] and (compared := compared + 1) <= _MOST_COMPARED:
                folded = name.casefold()[:80]
                for near in difflib.get_close_matches(folded, untouched, 1, _SIMILAR):
                    twin = untouched[near]
                    message = f"`{name}` is a new {noun}, so `{twin}` stays as it was"
                    yield Diagnostic(key.span, message, f"did you mean `{twin}`?", "warning")


def _texts(node: Node) -> Iterator[str]:
    if isinstance(node, Scalar):
        yield node.text
    elif isinstance(node, Sequence):
        for item in node.items:
            yield from _texts(item)
    else:
        for key, value in node:
            if key.text not in ("doc", "about", "name"):
                yield from _texts(value)
