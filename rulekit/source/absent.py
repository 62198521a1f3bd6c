"""What variants have taken out of a game while its rules still speak of it.

It is written into the merged ruleset, under `absent`, because saves and workers get only that.
A plain word is a symbol, and anything else is a path as `remove` writes it.
"""

import re
from collections.abc import Iterator

from rulekit.diagnostics import Diagnostic, nearest, rewrite
from rulekit.source.names import name_at
from rulekit.source.nodes import Mapping, Node, Scalar, Sequence, leaves
from rulekit.source.titles import BETWEEN_TAGS, field_name, title_word

_NAMED = (
    "options",
    "enums",
    "dice",
    "pieces",
    "zones",
    "vars",
    "define",
    "teams",
    "roles",
    "actions",
    "rules",
)
_LISTS = {
    "options": ("one_of", "default"),
    "dice": ("faces",),
    "pieces": ("each", "list"),
    "zones": ("line", "ring", "map"),
    "vars": ("one_of",),
}
_PROSE = ("name", "about", "doc", "look", "absent", "rows", "and_rows")
_WORD = re.compile(r"[^\s,.()\[\]{}:=<>!+*/%\"'-]+")


def taken_out(before: Mapping, after: Mapping) -> tuple[set[str], list[Diagnostic]]:
    """Also warnings of a symbol that has not been taken out, but misspelt."""
    gone, slips = _names(before) - _names(after), []
    old, new = _symbols(before), _symbols(after)
    known = {word for words in old.values() for word in words}
    for path, words in old.items():
        lost = words.keys() - new.get(path, {}).keys()
        lost -= set() if new.get(path) else {word for word in lost if word.isdigit()}
        for word, written in new.get(path, {}).items():
            near = nearest(word, lost) if word not in known and len(lost) <= 100 else None
            if near and not near.isdigit() and near in _mentioned(after):
                lost.remove(near)
                message = f"`{word}` is a new symbol, but the rules speak of `{near}`"
                hint = rewrite(written.span, near, "did you mean {}?")
                slips.append(Diagnostic(written.span, message, severity="warning").with_hint(hint))
        gone |= lost
    return gone | (_in_rows(before) - _in_rows(after)), slips


def still_mentioned(gone: set[str], root: Mapping) -> list[str]:
    words = _mentioned(root) if gone else set()
    for _, kind in _entries(root, "pieces"):
        words |= {
            title_word(k.text) for key in ("effects", "changes") for k, _ in kind.section(key)
        }
    gone = gone - _names(root)
    return sorted(entry for entry in gone if entry.rpartition(".")[2] in words)


def _names(root: Mapping) -> set[str]:
    names = {
        f"{part}.{name_at((part,), key.text)}" for part in _NAMED for key, _ in root.section(part)
    }
    for name, node in _entries(root, "pieces"):
        rows = [row for key in _LISTS["pieces"] for row in node.several(key)]
        names |= {
            f"pieces.{name}.{key.text}"
            for row in rows
            if isinstance(row, Mapping)
            for key, _ in row
        }
    for _, node in _entries(root, "actions"):
        names |= {f"actions.{label.text}" for label in node.lines("during")}
    return names


def _symbols(root: Mapping) -> dict[tuple[str, str], dict[str, Scalar]]:
    """The symbols that each declaration has, also by way of an enum."""
    enums = {key.text: leaves(node) for key, node in root.section("enums")}
    lists = {("enums", name): written for name, written in enums.items()}
    for section, keys in _LISTS.items():
        for name, node in _entries(root, section):
            lists[section, name] = [leaf for key in keys for leaf in leaves(node.get(key))]
    lists |= {("options", k.text): [v] for k, v in root.section("options") if isinstance(v, Scalar)}
    declared = {name.rpartition(".")[2] for name in _names(root) if name.count(".") == 1}
    found = {}
    for path, written in lists.items():
        words, waiting, opened = {}, list(written), set[str]()
        while waiting:
            leaf = waiting.pop()
            for word in _WORD.findall(leaf.text):
                if word in enums and word not in opened:
                    opened.add(word)
                    waiting += enums[word]
            is_word = _WORD.fullmatch(leaf.text) and not isinstance(leaf.value, bool)
            is_name = leaf.text in declared and leaf is written[0] and not written[1:]
            if is_word and not is_name and leaf.text not in (*enums, "players", "none"):
                words[leaf.text] = leaf
        # Numbers are symbols only among symbols.
        found[path] = {} if all(map(str.isdigit, words)) else words
    return found


def _in_rows(root: Mapping) -> set[str]:
    """The titles, tags and other words that rules may speak of."""
    words = set()
    for _, kind in _entries(root, "pieces"):
        for row in (*kind.several("rows"), *kind.several("and_rows")):
            for key, cell in row if isinstance(row, Mapping) else [(None, row)]:
                field = field_name(key.text) if key else "name"
                texts = [leaf.text for leaf in leaves(cell) if isinstance(leaf.value, str)]
                if field == "tags":
                    texts = [tag for text in texts for tag in BETWEEN_TAGS.split(text)]
                words |= {*map(title_word, texts)} if field != "text" else set()
    return words


def _entries(root: Mapping, section: str) -> Iterator[tuple[str, Mapping]]:
    return ((key.text, node) for key, node in root.section(section) if isinstance(node, Mapping))


def _mentioned(node: Node) -> set[str]:
    if isinstance(node, Scalar):
        return set(_WORD.findall(node.text))
    if isinstance(node, Sequence):
        return set().union(*map(_mentioned, node.items))
    parts = [part for entry in node if entry[0].text not in _PROSE for part in entry]
    return set().union(*map(_mentioned, parts))
