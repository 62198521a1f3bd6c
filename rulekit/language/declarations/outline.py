"""The defines, actions and rules of a ruleset, by name and not yet checked."""

import re
from collections.abc import Iterator
from dataclasses import field, replace
from itertools import chain

from rulekit.diagnostics import Span, listing, respell, rewrite
from rulekit.identities import frozen_node
from rulekit.language.declarations.effects import Effect, Timing, read_effects
from rulekit.language.declarations.sections import fields_of
from rulekit.language.model.box import Box
from rulekit.language.syntax.parser import FOR_ONE_VALUE, Start, parse, parse_heading, require_name
from rulekit.language.syntax.phrases import Vocabulary
from rulekit.language.syntax.tree import Findings, Mistake, Syntax
from rulekit.source.conditions import with_conditions_joined
from rulekit.source.names import bare_name
from rulekit.source.near_names import meant, titles
from rulekit.source.nodes import Mapping, Node, Scalar


@frozen_node
class Entry:
    name: str
    parameters: tuple[str, ...]
    key: Scalar
    node: Node
    before: list["Entry"] = field(default_factory=list)
    after: list["Entry"] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)

    @property
    def fields(self) -> Mapping:
        return fields_of(self.node)

    @property
    def heading(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})" if self.parameters else self.name


class Outline:
    def __init__(self, root: Mapping, box: Box, findings: Findings) -> None:
        self._findings = findings
        self._parsed: dict[tuple[int, Start], Syntax | Mistake] = {}
        self._lines: dict[int, tuple[Scalar, ...]] = {}
        self.file = root.span.file
        """That of the game itself, not of a variant."""
        self.titles = titles(root)
        self.defines = self._entries(*map(root.section, ("define", "teams", "roles")))
        self.actions = self._entries(with_conditions_joined(root.section("actions")))
        self.rules = self._entries(root.section("rules"))
        effects = list(read_effects(root, box, findings))
        self._add_rules_for(effects)
        self.labels: dict[str, list[Entry]] = {name: [a] for name, a in self.actions.items()}
        """What can be asked for: each action, and each `during`."""
        for action in self.actions.values():
            for label in action.fields.lines("during"):
                with findings.catching():
                    offered = self.labels.setdefault(require_name(label.text, label.span), [])
                    offered += [] if action in offered else [action]
        for name, define in self.defines.items():
            with findings.catching():
                if name in box.spans and not define.parameters:
                    message = f"the name `{name}` is already taken, at {box.spans[name]}"
                    raise Mistake(define.key.span, message, "rename one of them")
        names = [*box.spans, *self.defines, *self.labels, *self.rules]
        spellings = self.titles | {name.lower(): name for name in names}
        tests = {name for name, define in self.defines.items() if len(define.parameters) == 1}
        self._words = Vocabulary(
            spellings, self.rules, self.labels, tests, _supplies(box), _discard_pile(box)
        )
        self._warn_of_values_as_parameters(box)
        for when in ("before", "after"):
            for hooks in root.several(when):
                for key, node in fields_of(hooks):
                    with findings.catching():
                        self._attach(when, key, node)
        for effect in effects:
            with findings.catching():
                self._attach_effect(effect)

    def syntax(self, node: Node, start: Start) -> Syntax:
        if not isinstance(node, Scalar):
            raise Mistake(node.span, "a line of rules is needed here")
        if (id(node), start) not in self._parsed:
            try:
                self._parsed[id(node), start] = parse(node, start, self._words)
            except Mistake as mistake:
                self._parsed[id(node), start] = mistake
        result = self._parsed[id(node), start]
        if isinstance(result, Mistake):
            raise result
        return result

    def conditions(self, nodes: tuple[Scalar, ...]) -> Iterator[Scalar]:
        """A block holds one to a line, unless its lines only make sense together."""
        for node in nodes:
            lines = self._lines.setdefault(id(node), node.split_lines())
            is_several = not self._parses(node) and all(map(self._parses, lines))
            yield from lines if lines and is_several else [node]

    def _parses(self, condition: Scalar) -> bool:
        try:
            return bool(self.syntax(condition, "condition"))
        except Mistake:
            return False

    def _warn_of_values_as_parameters(self, box: Box) -> None:
        """A variant's `needed(A): 3` holds for every player."""
        for entry in (*self.defines.values(), *self.actions.values(), *self.rules.values()):
            for name in entry.parameters if entry.key.span.file != self.file else ():
                if re.fullmatch(r"[A-D]|(?i:player_?[0-9a-d])", name) or name in box.symbols[8:]:
                    message = f"in these brackets `{name}` is only a name, and stands for any value"
                    self._findings.warn(entry.key.span, message, FOR_ONE_VALUE)

    def _entries(self, *sections: Mapping) -> dict[str, Entry]:
        entries: dict[str, Entry] = {}
        for key, node in chain(*sections):
            with self._findings.catching():
                name, parameters = parse_heading(key)
                if name in entries:
                    message = f"the name `{name}` is already taken, at {entries[name].key.span}"
                    raise Mistake(key.span, message, "rename one of them")
                entries[name] = Entry(name, parameters or (), key, node)
        return entries

    def _add_rules_for(self, effects: list[Effect]) -> None:
        """A rule that only effects name takes a piece and a player, or what a heading says."""
        own = [effect.key for effect in effects if effect.timing is Timing.OWN]
        for key in sorted(own, key=lambda key: "(" not in key.text):
            with self._findings.catching():
                name, parameters = parse_heading(key)
                empty = Scalar(None, "", key.span)
                self.rules.setdefault(name, Entry(name, parameters or ("this", "me"), key, empty))

    def _attach_effect(self, effect: Effect) -> None:
        heading = effect.heading
        if effect.timing in (Timing.BEFORE, Timing.AFTER):
            if bare_name(heading.text) == "play" and "play" in self.actions:
                # No piece lies anywhere before the rule `play`, and nothing comes after it.
                heading = replace(heading, text=f"actions.{heading.text}")
            target, parameters = self._target(heading)
        else:
            name, parameters = parse_heading(heading)
            entries = self.defines if effect.timing is Timing.ADDED else self.rules
            if name not in entries:
                hint = respell(heading.span, name, entries) or "name something under `define`"
                raise Mistake(heading.span, f"there is no define `{name}` to add to", hint)
            target = entries[name]
        # Here `me` is the piece's owner, so an action's player needs another name.
        actor = ("me",) * (self.actions.get(target.name) is target)
        known = (*actor, *target.parameters)
        if parameters and len(parameters) != len(known):
            names = ", ".join({"this": "card", "me": "p"}.get(name, name) for name in known)
            hint = f"write `{target.name}({names})`" if known else f"write `{target.name}`"
            hint += ": first the player who does it, and its choices keep their names" * len(actor)
            raise Mistake(heading.span, f"`{target.name}` doesn't have these parameters", hint)
        for name in {"this", "me"} & {*(parameters or ())} if effect.timing.value else ():
            message = f"here `{name}` is {'the piece' if name == 'this' else 'its owner'}"
            raise Mistake(heading.span, message, "give this parameter another name")
        target.effects.append(replace(effect, parameters=parameters or known))

    def _attach(self, when: str, key: Scalar, node: Node) -> None:
        target, parameters = self._target(key)
        if parameters and len(parameters) != len(target.parameters):
            hint = f"write `{target.heading}`"
            raise Mistake(key.span, f"`{target.name}` doesn't have these parameters", hint)
        hook = Entry(target.name, parameters or target.parameters, key, node)
        (target.before if when == "before" else target.after).append(hook)

    def _target(self, key: Scalar) -> tuple[Entry, tuple[str, ...] | None]:
        """The rule or action that a heading names, and the names in its brackets."""
        section, _, heading = key.text.rpartition(".")
        name, parameters = parse_heading(Scalar(heading, heading, key.span))
        if name == "setup" and name not in self.actions:
            self.rules.setdefault(name, Entry(name, (), key, Scalar(None, "", key.span)))
        sections = {"rules": self.rules, "actions": self.actions}
        found = [s[name] for title, s in sections.items() if section in ("", title) and name in s]
        if not found:
            known = [*self.rules, *self.actions]
            near = meant(name, {word.casefold(): word for word in known}, self.titles, True)
            word = Span(key.span.file, key.span.start, key.span.start + len(name))
            by_stem = (
                rewrite(word, near, "did you mean {}?") if near and word.text == name else None
            )
            hint = (
                respell(key.span, name, known) or by_stem or f"there is {listing(known, 'and', 30)}"
            )
            raise Mistake(key.span, f"there is no rule or action `{key.text}`", hint)
        if len(found) > 1:
            hint = f"write `rules.{name}` or `actions.{name}`"
            raise Mistake(key.span, f"`{name}` is both a rule and an action", hint)
        return found[0], parameters


def _discard_pile(box: Box) -> str:
    piles = [zone.name for zone in box.zones if zone.name.startswith("discard")]
    return piles[0] if len(piles) == 1 else ""


def _supplies(box: Box) -> dict[str, str]:
    return {
        box.symbols[member]: box.places[kind.starts[0]].zone.name
        for kind in box.kinds
        for printed in kind.fields.values()
        for member in (printed.type.members if kind.starts else ())
    }
