"""A variant's new name that was probably meant to be an old one."""

import difflib
import re
from collections import Counter
from collections.abc import Iterator

from rulekit.diagnostics import Diagnostic, Span, rewrite
from rulekit.source.key_hints import as_name, moved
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
    names = {part: {name_at((part,), key.text) for key, _ in game.section(part)} for part in _NOUNS}
    titled = titles(game)
    compared = 0
    for section, noun in _NOUNS.items():
        given = {name_at((section,), key.text): key for key, _ in variant.section(section)}
        untouched = {name.casefold(): name for name in sorted(names[section] - given.keys())}
        for name, key in given.items():
            if name in names[section]:
                continue
            word = Span(key.span.file, key.span.start, key.span.start + len(name))
            if twin := untouched.get(name.casefold()):
                message = f"`{name}` differs from the {noun} `{twin}` only in letter case"
                hint = rewrite(word, twin, "write {}, or choose another name")
                yield Diagnostic(key.span, message).with_hint(hint)
            # A name that the variant goes on to use is meant to be new.
            elif used[name] or (compared := compared + 1) > _MOST_COMPARED:
                continue
            elif home := next((part for part in _NOUNS if name in names[part]), None):
                message = f"`{name}` is a new {noun}, so the game's {_NOUNS[home]} stays as it was"
                found = Diagnostic(key.span, message, severity="warning")
                yield found.with_hint(moved(variant, section, key, home))
            elif twin := meant(name, untouched, titled, by_stem=section == "rules"):
                message = f"`{name}` is a new {noun}, so `{twin}` stays as it was"
                found = Diagnostic(key.span, message, severity="warning")
                yield found.with_hint(rewrite(word, twin, "did you mean {}?"))


def titles(game: Mapping) -> dict[str, str]:
    """The name behind each label that the rulebook shows in its place."""
    labels = game.section("look").section("labels")
    return {as_name(label.text): key.text for key, label in labels if isinstance(label, Scalar)}


def meant(name: str, old: dict[str, str], titled: dict[str, str], by_stem: bool) -> str | None:
    """`old` has names by their lower case. With `by_stem`, `dealer` is near enough to `deal`."""
    name = name.casefold()[:80]
    if titled.get(name) in old:
        return titled[name]
    near = difflib.get_close_matches(name, old, 1, _SIMILAR)
    if not near and by_stem:
        near = [other for other in old if _share_a_stem(name, other)]
    return old[near[0]] if len(near) == 1 else None


def _share_a_stem(first: str, second: str) -> bool:
    ours, theirs = first.split("_"), second.split("_")[0]
    return len(theirs) > 2 and any(word.startswith(theirs) for word in ours)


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
