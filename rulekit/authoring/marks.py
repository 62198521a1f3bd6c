"""Says what each variant has done to a game, and which sentences are due to it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rulekit.authoring.annotated import Annotated
from rulekit.authoring.english import joined, sentence
from rulekit.language.english.narrator import Sentence
from rulekit.language.english.phrases import quoted
from rulekit.language.syntax.tree import Syntax
from rulekit.source.assembly import Change, VariantEntry
from rulekit.source.line_edits import Spliced
from rulekit.source.nodes import Mapping, Node, Sequence, leaves
from rulekit.source.titles import title_word

_VERBS = {
    "added": "adds",
    "replaced": "changes",
    "before": "extends",
    "after": "extends",
    "removed": "removes",
}
_PARTICIPLES = {"adds": "added", "changes": "changed", "extends": "extended", "removes": "changed"}
_NOUNS = {
    "options": ("option", "options"),
    "actions": ("action", "actions"),
    "rules": ("rule", "rules"),
    "zones": ("zone", "zones"),
    "vars": ("value", "values"),
    "define": ("term", "terms"),
    "teams": ("team", "teams"),
    "roles": ("role", "roles"),
    "enums": ("list", "lists"),
    "dice": ("die", "dice"),
    "pieces": ("pieces", "pieces"),
    "invariants": ("invariant", "invariants"),
}
_SIZES = ("start", "copies", "one_of", "faces", "line", "ring", "grid", "hexagons", "stack")
_SETTINGS = {
    "players": "the number of players",
    "max_turns": "the limit on turns",
    "max_decisions": "the limit on moves",
    "payoff": "the result",
}


class Marks:
    def __init__(self, game: Annotated) -> None:
        assembly, self._label = game.assembly, game.wording.plain_label
        self._defines = game.outline.defines
        self._game_file = assembly.root.span.file
        self._titles = {entry.name: entry.title for entry in assembly.entries}
        self._authors = {c.span.file.name: self._titles[c.variant] for c in assembly.changes}
        self._changes: dict[tuple[str, ...], list[Change]] = {}
        for change in assembly.changes:
            whole = change.path[:1] if change.path[0] in _SETTINGS else change.path[:2]
            self._changes.setdefault(whole, []).append(change)
        self._of_cards: dict[tuple[str, ...], list[Change]] = {}
        for change in (each for each in assembly.changes if each.path[0] == "pieces"):
            for own in _card_by_card(change, assembly.root):
                self._of_cards.setdefault(own.path[:3], []).append(own)

    def summary(self, entry: VariantEntry) -> str:
        done: dict[tuple[str, str], list[str]] = {}
        for path, changes in self._changes.items():
            own = [change for change in changes if change.variant == entry.name]
            if own and path[0] in (*_SETTINGS, *_NOUNS):
                verb = "changes" if path[0] in _SETTINGS else _verb(own)
                done.setdefault((verb, path[0]), []).extend(map(self._label, path[1:]))
        told = [f"It {verb} {_things(section, names)}." for (verb, section), names in done.items()]
        return " ".join([sentence(entry.summary), *told]).strip()

    def of(self, *path: str) -> tuple[str, ...]:
        by_variant: dict[str, list[Change]] = {}
        for change in self._changes.get(path, ()):
            by_variant.setdefault(change.variant, []).append(change)
        return tuple(
            f"{_PARTICIPLES[_verb(own)]} by {self._titles[name]}"
            for name, own in by_variant.items()
        )

    def of_card(self, *path: str) -> tuple[str, ...]:
        changes = self._of_cards.get(path, ())
        verbs = {c.variant: "changed" for c in changes}
        verbs |= {c.variant: "added" for c in changes if c.path == path}
        return tuple(f"{verb} by {self._titles[name]}" for name, verb in verbs.items())

    def of_sizes(self, fields: Mapping) -> tuple[str, ...]:
        """For a component whose size or start is worked out from something that has changed."""
        by = self._changer(
            self._sources(_words(node for key, node in fields if key.text in _SIZES))
        )
        return (f"changed by {by}",) if by else ()

    def attributed(self, path: tuple[str, ...], told: Iterable[Sentence]) -> Iterator[Sentence]:
        """In an entry that is new as a whole, no sentence stands out."""
        changes = self._changes.get(path) or self._of_cards.get(path, [])
        is_new = any(change.how == "added" and change.path == path for change in changes)
        # To change one line, a variant has to repeat the others.
        olds = (leaf for change in changes for leaf in leaves(change.old))
        old = "\n".join(leaf.text for leaf in olds if not isinstance(leaf, Spliced))
        repeated = Counter(line.strip() for line in old.split("\n"))
        for each in told:
            by = "" if is_new or not self._changes else self._author(each, repeated)
            yield replace(each, by=by) if by else each

    def _author(self, told: Sentence, repeated: Counter[str]) -> str:
        for part in [each for each in told.parts or (told,) if not _take(repeated, each)]:
            if part.span.file != self._game_file:
                return self._authors.get(part.span.file.name, "")
        # A number may come from an option through defines, and be all that the sentence shows.
        used = [("define", name) for part in told.parts or (told,) for name in _own_names(part)]
        numbers = [name for number in told.numbers for name in _names(number)]
        return self._changer(used + self._sources(numbers))

    def _sources(self, names: list[str]) -> list[tuple[str, str]]:
        """These names, and all that they are worked out from."""
        for name in names:
            if name in self._defines:
                names += [word for word in _words([self._defines[name].node]) if word not in names]
        return [(section, name) for name in names for section in ("options", "define")]

    def _changer(self, paths: Iterable[tuple[str, ...]]) -> str:
        changes = (change for path in paths for change in self._changes.get(path, ()))
        return next((self._titles[change.variant] for change in changes), "")


def _words(nodes: Iterable[Node]) -> list[str]:
    text = " ".join(leaf.text for node in nodes for leaf in leaves(node))
    return [*dict.fromkeys(re.findall(r"\w+", text))]


def _card_by_card(change: Change, root: Mapping) -> Iterator[Change]:
    """With the card's name third in its path, which ends there if the card is new."""
    kind, rest = change.path[:2], change.path[2:]
    if rest[1:]:
        yield replace(change, path=(*kind, title_word(rest[1]), rest[0]))
    elif rest in (("and_rows",), ("and_from",)):
        for rows in root.section("pieces").section(kind[1]).several("and_rows"):
            for row in rows.items if isinstance(rows, Sequence) else (rows,):
                is_own = row.span.file == change.span.file or rest == ("and_from",)
                if is_own and isinstance(row, Mapping):
                    yield replace(change, path=(*kind, title_word(row.text("name"))))


def _take(lines: Counter[str], told: Sentence) -> bool:
    """Whether the sentence's line is among them. That of a statement counts only once."""
    own = told.span.text.partition("\n")[0].strip()
    if told.kind == "effect":
        return any(lines)
    if told.block:
        heading = own.rpartition(": ")[0] or own.removesuffix(":")
        return any(line.startswith(f"{heading}:") for line in lines)
    if told.kind in ("choose", "when", "afterwards", "case"):
        return any(own in line for line in lines)
    found = next((line for line in +lines if line == own or line.endswith(f": {own}")), None)
    lines.subtract([found] if found else [])
    return found is not None


def _own_names(told: Sentence) -> Iterator[str]:
    """The names in what a sentence says, and not in the lines under it."""
    if not told.syntax:
        return
    parts = told.syntax.parts if told.block else (told.syntax,)
    if told.block and told.kind == "if":
        at = parts.index(told.block)
        parts = parts[at - 1 : at] if at % 2 else ()
    for part in parts:
        yield from _names(part) if part is not told.block else ()


def _names(syntax: Syntax) -> Iterator[str]:
    yield from [syntax[0].word] if syntax.kind in ("name", "call") else ()
    for part in syntax.parts:
        yield from _names(part)


def _things(section: str, names: list[str]) -> str:
    if section in _SETTINGS:
        return _SETTINGS[section]
    one, several = _NOUNS[section]
    listed = joined(map(quoted, names))
    return f"the {several if names[1:] else one} {listed}" if names else f"all the {several}"


def _verb(changes: list[Change]) -> str:
    """What one variant's changes to one entry come to."""
    verbs = {_VERBS[change.how] if len(change.path) <= 2 else "changes" for change in changes}
    if {"adds", "removes"} <= verbs:
        return "changes"
    return next(verb for verb in ("adds", "removes", "changes", "extends") if verb in verbs)
