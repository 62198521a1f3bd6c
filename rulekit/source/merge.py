"""Applies variants to a ruleset, one after another. Every node keeps the place of its file."""

from typing import Literal

from rulekit import limits
from rulekit.diagnostics import Diagnostic, Span, did_you_mean
from rulekit.source.absent import still_mentioned, taken_out
from rulekit.source.assembly import Change
from rulekit.source.claims import Claim, Claims, Clash, KeyPath
from rulekit.source.conditions import dropped, with_more
from rulekit.source.line_edits import spliced
from rulekit.source.names import ONE_OF_THESE, bare_name, name_at
from rulekit.source.near_names import near_names
from rulekit.source.nodes import Mapping, Node, Scalar, Sequence, to_data
from rulekit.source.outdated import outdated
from rulekit.source.private_names import out_of_the_way, public_part
from rulekit.source.removal import ATTACHING, Finder, dependants, layers, targets, without

# What a variant says about itself, which is no part of the game.
_HEADING = ("rulekit", "variant_of", "name", "about", "requires", "conflicts", "remove")
# The key that a plain value is short for, in each section that allows one.
_SHORTHAND = {"options": "default", "vars": "start", "metrics": "value"}
_BY_TITLE = (("pieces", "changes"), ("pieces", "effects"))
_MOST_HINTS = 20

_Entry = tuple[Scalar, Node]


class Merge:
    """`root` is the game so far. Both it and each variant must already fit their schemas."""

    def __init__(self, root: Mapping) -> None:
        self.root, self._game_file = root, root.span.file
        self.changes: list[Change] = []
        self.diagnostics: list[Diagnostic] = []
        self._claims = Claims()
        self._clashes: set[Clash] = set()
        self._absent = {line.text for line in root.lines("absent")}
        self._variant = ""
        self._built_on: frozenset[str] = frozenset()

    def apply(self, name: str, variant: Mapping, built_on: frozenset[str] = frozenset()) -> None:
        """`built_on` names the variants that this one requires, however indirectly."""
        self._variant, self._built_on = name, built_on
        earlier = self.root = out_of_the_way(self.root, variant)
        self._absent |= {line.text for line in variant.lines("absent")}
        self._remove(variant)
        self.root = without(self.root, outdated(self.root, self._game_file, variant))
        for found in near_names(public_part(self.root), variant):
            self._report(found)
        apart = (*_HEADING, *ATTACHING, "replace", "scenarios", "position", "absent")
        sections = Mapping(tuple(e for e in variant if e[0].text not in apart), variant.span)
        self.root = self._mappings(without(self.root, {("scenarios",)}), sections, (), True)
        for key, _ in (edits := variant.section("replace")):
            for edit in edits.several(key.text):
                assert isinstance(edit, Mapping)
                self._replace(key, edit)
        for when in ATTACHING:
            self._attach(when, variant)
        for whole in filter(variant.get, ("scenarios", "position")):
            self._put(*variant.entry(whole))
        # A variant may score an action that another one removed: the order must not matter.
        finder = Finder(self.root)

        def is_gone(path: KeyPath) -> bool:
            return self._claims.was_removed(path) and not finder.find(".".join(path))[1]

        self.root = without(self.root, dependants(self.root, is_gone))
        self._note_what_is_absent(earlier, variant.span)

    def _note_what_is_absent(self, earlier: Mapping, span: Span) -> None:
        gone, slips = taken_out(earlier, self.root)
        self._absent |= gone
        for slip in slips:
            self._report(slip)
        if words := still_mentioned(self._absent, self.root):
            listed = Sequence(tuple(Scalar(word, word, span) for word in words), span)
            self._put(Scalar("absent", "absent", span), listed)

    def _remove(self, variant: Mapping) -> None:
        finder, gone = Finder(self.root), set()
        for line in variant.lines("remove"):
            path, exists = finder.find(line.text)
            if exists and path not in gone:
                gone.add(path)
                self._stake(path, "removes", line.span)
                old = finder.node_at(path)
                self.changes.append(Change(self._variant, path, "removed", line.span, old))
            elif not self._claims.was_removed(path) and not _may_have_become_usual(path):
                hint = finder.hint(path, line.span) if len(self.diagnostics) < _MOST_HINTS else None
                self._report(
                    Diagnostic(line.span, f"there is no `{line.text}` to remove").with_hint(hint)
                )
        self.root = without(self.root, gone | dependants(self.root, gone.__contains__))

    def _mappings(self, old: Mapping, new: Mapping, path: KeyPath, listed: bool) -> Mapping:
        """`listed` is false inside a new entry, whose parts are not changes of their own."""
        entries = {name_at(path, key.text): (key, value) for key, value in old}
        rivals = ONE_OF_THESE.get(path[0], ()) if len(path) == 2 else ()
        for key, value in new:
            name = name_at(path, key.text)
            for rival in rivals if name in rivals else ():
                if rival != name and rival in entries:
                    del entries[rival]
                    self._stake((*path, rival), "removes", key.span)
                    self.changes.append(Change(self._variant, (*path, rival), "removed", key.span))
            if merged := self._entry(entries.get(name), (key, value), (*path, name), listed):
                entries[name] = merged
        return Mapping(tuple(entries.values()), old.span)

    def _entry(self, old: _Entry | None, new: _Entry, path: KeyPath, listed: bool) -> _Entry | None:
        key, value = new
        if _is_empty(value) and (old or len(path) == 1):
            return old
        if path[::2] == ("actions", "and_when"):
            self._stake(path, "adds to", key.span)
            self.changes += [Change(self._variant, path, "added", key.span)] * listed
            return key, with_more(old and old[1], value)
        if path[::2] == ("pieces", "and_rows") and isinstance(value, Sequence):
            self._stake(path, "adds to", key.span)
            self.changes += [Change(self._variant, path, "added", key.span)] * listed
            earlier = old[1].items if old and isinstance(old[1], Sequence) else ()
            return key, Sequence((*earlier, *value.items), value.span)
        if (
            old
            and path[0] == "actions"
            and path[2:]
            and (found := dropped(path[1], key, old[1], value))
        ):
            self._report(found)
        spelt_out = _spell_out(value, path)
        # A section is never added as a whole: its entries are.
        is_section = len(path) == 1 or (len(path) == 3 and path[::2] in _BY_TITLE)
        if is_section and isinstance(value, Mapping) and (not old or _is_empty(old[1])):
            return key, self._mappings(Mapping((), value.span), value, path, listed)
        before = _spell_out(old[1], path) if old else None
        if old and isinstance(before, Mapping) and isinstance(spelt_out, Mapping):
            value = self._mappings(before, spelt_out, path, listed)
            return (key if "(" in key.text else old[0]), value
        if listed:
            how: Literal["replaced", "added"] = "replaced" if old else "added"
            self.changes.append(Change(self._variant, path, how, key.span, old and old[1]))
        if isinstance(spelt_out, Mapping) and not old:
            self._mappings(Mapping((), key.span), spelt_out, path, False)
        else:
            self._stake(path, "sets", key.span, (key.text, repr(to_data(value))))
        is_for_all = isinstance(before, Scalar) and before.value != 1
        if path[::2] == ("pieces", "copies") and is_for_all and isinstance(value, Mapping):
            message = "this replaces the game's `copies`, so what it doesn't name has one copy"
            self._report(Diagnostic(key.span, message, "check that it names them all", "warning"))
        # A rule that is named without its parameters keeps them.
        return (old[0] if old and "(" in old[0].text and "(" not in key.text else key), value

    def _replace(self, key: Scalar, edit: Mapping) -> None:
        paths = [(*path, "do") if path[0] == "actions" else path for path in targets(key)]
        finder = Finder(self.root)
        found = {p: lines for p in paths if isinstance(lines := finder.node_at(p), Scalar)}
        if len(found) != 1:
            self._report(_not_one(key, self.root, is_several=bool(found)))
            return
        ((path, lines),) = found.items()
        old = edit.scalar("old") or Scalar("", "", edit.span)
        new = edit.scalar("new") or Scalar(None, "", edit.span)
        if self._stake((*path, " ".join(old.text.split())), "sets", old.span, new.text):
            return
        result = spliced(lines, old, new, path[1])
        if isinstance(result, Diagnostic):
            self._report(result)
        else:
            self.root = _with_lines(self.root, path, result)
            self.changes.append(Change(self._variant, path, "replaced", key.span, lines))

    def _attach(self, when: str, variant: Mapping) -> None:
        added = layers(variant.get(when))
        if not added:
            return
        finder = Finder(self.root)
        how: Literal["before", "after"] = "before" if when == "before" else "after"
        for key in (key for layer in added for key, _ in layer):
            paths = targets(key)
            standing = [path for path in paths if finder.find(".".join(path))[1]]
            path = (standing or [p for p in paths if self._claims.was_removed(p)] or paths)[0]
            clash = self._stake(path, "adds to", key.span)
            if not standing and not clash and self._claims.was_removed(path):
                message = f"`{'.'.join(path)}` has been removed, so nothing can run {when} it"
                self._report(Diagnostic(key.span, message))
            self.changes.append(Change(self._variant, path, how, key.span))
        key, node = variant.entry(when)
        self._put(key, Sequence((*layers(self.root.get(when)), *added), node.span))

    def _put(self, key: Scalar, value: Node) -> None:
        entries = {entry[0].text: entry for entry in self.root} | {key.text: (key, value)}
        self.root = Mapping(tuple(entries.values()), self.root.span)

    def _stake(
        self,
        path: KeyPath,
        verb: Literal["sets", "removes", "adds to"],
        span: Span,
        value: object = None,
    ) -> bool:
        """Whether the claim clashes with another variant's."""
        clash = self._claims.stake(Claim(self._variant, path, verb, span, value), self._built_on)
        if clash and clash not in self._clashes:
            self._clashes.add(clash)
            self._report(clash.diagnostic)
        return clash is not None

    def _report(self, found: Diagnostic) -> None:
        # Warnings never crowd out an error.
        alike = sum(known.severity == found.severity for known in self.diagnostics)
        if alike < limits.ERRORS_SHOWN:
            self.diagnostics.append(found)


def _with_lines(node: Mapping, path: KeyPath, lines: Scalar) -> Mapping:
    def changed(key: Scalar, value: Node) -> Node:
        if bare_name(key.text) != path[0]:
            return value
        return _with_lines(value, path[1:], lines) if isinstance(value, Mapping) else lines

    return Mapping(tuple((key, changed(key, value)) for key, value in node), node.span)


def _not_one(key: Scalar, root: Mapping, *, is_several: bool) -> Diagnostic:
    name = bare_name(key.text)
    if is_several:
        hint = f"write `rules.{name}` or `actions.{name}`"
        return Diagnostic(key.span, f"`{name}` is both a rule and an action", hint)
    names = [bare_name(k.text) for part in ("rules", "actions") for k, _ in root.section(part)]
    message = f"there is no rule or action `{name}` with lines to replace"
    return Diagnostic(key.span, message, None if name in names else did_you_mean(name, names))


def _is_empty(node: Node) -> bool:
    return isinstance(node, Scalar) and node.value is None


def _spell_out(node: Node, path: KeyPath) -> Node:
    """A component's shorthand in full, so that it merges with the long form."""
    if len(path) == 2 and _is_empty(node):
        return Mapping((), node.span)
    if len(path) == 2 and isinstance(node, Scalar) and path[0] in _SHORTHAND:
        word = _SHORTHAND[path[0]]
        return Mapping(((Scalar(word, word, node.span), node),), node.span)
    return node


def _may_have_become_usual(path: KeyPath) -> bool:
    """A game drops these from its look once the defaults draw them, and its variants stay sound."""
    return path[:2] in {("look", key) for key in ("art", "board", "colours", "icons")}
