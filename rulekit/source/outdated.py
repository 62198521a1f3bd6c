"""What a game's look says of its own rules, and a variant may have made untrue."""

import re

from rulekit.diagnostics import SourceFile
from rulekit.source.claims import KeyPath
from rulekit.source.nodes import Mapping, leaves
from rulekit.source.removal import ATTACHING

_NO_CODE = re.compile(r'"[^"\n]*"|#.*')
_ENDINGS = {
    re.compile(r"(^|:) *win +[^ =+-]", re.MULTILINE): ("won", "lost"),
    re.compile(r"(^|:) *end *$", re.MULTILINE): ("drawn", "finished"),
}


def outdated(root: Mapping, game_file: SourceFile, variant: Mapping) -> set[KeyPath]:
    """What other variants say stays, so that their order doesn't matter."""
    code, look = _statements(variant), root.section("look")
    doubted: list[tuple[Mapping, KeyPath]] = [
        (look.section("ending"), ("look", "ending", way))
        for statement, ways in _ENDINGS.items()
        if statement.search(code)
        for way in ways
    ]
    for name, entry in look.section("actions"):
        if isinstance(entry, Mapping) and entry.get("several") and _asks(code, name.text):
            keys = "several", "into", "prompt"
            doubted += [(entry, ("look", "actions", name.text, key)) for key in keys]
    return {
        path
        for entry, path in doubted
        if (said := entry.get(path[-1])) and said.span.file == game_file
    }


def _statements(variant: Mapping) -> str:
    parts = [variant.get(section) for section in ("rules", *ATTACHING)]
    parts += [each.get("do") for _, each in variant.section("actions") if isinstance(each, Mapping)]
    edits = variant.section("replace")
    parts += [
        e.get("new") for k, _ in edits for e in edits.several(k.text) if isinstance(e, Mapping)
    ]
    return _NO_CODE.sub("", "\n".join(leaf.text for part in parts for leaf in leaves(part)))


def _asks(code: str, action: str) -> bool:
    return bool(re.search(rf"\b(must|may) +{re.escape(action)}\b", code))
