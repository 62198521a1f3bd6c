"""Checked rules together with their text, which is all that a rulebook or an editor needs."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property

from rulekit.compiler.collector import collector_paused
from rulekit.compiler.library import standard_library
from rulekit.compiler.pipeline import too_deep
from rulekit.engine.labels import Wording, text_of
from rulekit.errors import RulesetError
from rulekit.identities import frozen_node
from rulekit.language.check.checker import check_rules
from rulekit.language.check.placeholders import PLACEHOLDER
from rulekit.language.declarations.annotations import Annotations
from rulekit.language.declarations.outline import Outline
from rulekit.language.english.narrator import Voice
from rulekit.language.english.speaker import Speaker
from rulekit.language.english.written import Written
from rulekit.language.model.box import Box
from rulekit.language.model.terms import Routine, Rules, Turns
from rulekit.language.model.walks import parts_of
from rulekit.source.assembly import Assembly
from rulekit.source.functions import PluginFunction

_LONGEST_DEFINE = 12
"""A rulebook explains its terms, so it spells out fewer than a refusal does."""


@frozen_node
class Annotated:
    """The checker got at least as far as the rules. `rules` is None if it found a mistake."""

    assembly: Assembly
    box: Box
    outline: Outline
    annotations: Annotations
    rules: Rules | None

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.box, self.assembly.root.section("look"))

    @cached_property
    def routines(self) -> list[Routine]:
        """The rules and actions that play can reach."""
        return [part for part in self._parts if isinstance(part, Routine)]

    @cached_property
    def has_turns(self) -> bool:
        return any(isinstance(part, Turns) for part in self._parts)

    @cached_property
    def run(self) -> set[tuple[str, ...]]:
        """The `routines`, each as its section and its name."""
        return _paths(self.routines)

    @cached_property
    def run_in_turns(self) -> set[tuple[str, ...]]:
        turns = [part for part in self._parts if isinstance(part, Turns)]
        return _paths(part for part in parts_of(turns) if isinstance(part, Routine))

    @cached_property
    def _parts(self) -> list[object]:
        return [*parts_of(self.rules.main if self.rules else ())]

    def label(self, name: str) -> str:
        """A screen can tell two things with one label apart by their places, but words can't."""
        label = self.wording.plain_label(name)
        if name in self._namesakes or (label == name and not name.islower()):
            return re.sub(r"(?<=[a-z])[A-Z](?=[a-z])", _parted, name.replace("_", " "))
        return label

    @cached_property
    def _namesakes(self) -> set[str]:
        box, defines = self.box, self.outline.defines
        fields = {name for kind in box.kinds for name in kind.fields}
        names = {*box.vars, *box.zone_named, *defines, *fields}
        labels = {name: self.wording.plain_label(name).removesuffix(" of") for name in names}
        uses = Counter(labels.values())
        return {name for name, label in labels.items() if uses[label] > 1} - fields

    def _patterns(self) -> Iterator[tuple[str, str]]:
        for name, entry in self.outline.defines.items():
            parts = PLACEHOLDER.split(self.wording.label(name))
            gaps = [gap.strip() for gap in parts[1::2]]
            if gaps and {*gaps} <= {*entry.parameters}:
                parts[1::2] = [f"{{{entry.parameters.index(gap)}}}" for gap in gaps]
                yield name, "".join(parts)

    def voice(self) -> Voice:
        """With no names in reach."""
        speaker = Speaker(
            self.box,
            cache(self.label),
            lambda kind, value: text_of(self.wording.value(kind, value)),
            patterns=dict(self._patterns()),
            longest_define=_LONGEST_DEFINE,
            opaque={name for name, entry in self.outline.defines.items() if entry.effects},
        )
        return Voice(Written(self.annotations, speaker), speaker, {})


def _paths(routines: Iterable[Routine]) -> set[tuple[str, ...]]:
    return {("actions" if each.is_action else "rules", each.name) for each in routines}


def _parted(capital: re.Match[str]) -> str:
    """For `maxBid`."""
    return f" {capital[0].lower()}"


def annotated(
    assembly: Assembly,
    functions: Mapping[str, PluginFunction],
    players: int | None = None,
    options: Mapping[str, object] | None = None,
) -> Annotated:
    """Raises RulesetError, as loading a game does. Nothing is compiled."""
    found, error = as_far_as_understood(assembly, functions, players, options)
    if error:
        raise error
    assert found
    return found


@collector_paused()
def as_far_as_understood(
    assembly: Assembly,
    functions: Mapping[str, PluginFunction],
    players: int | None = None,
    options: Mapping[str, object] | None = None,
) -> tuple[Annotated | None, RulesetError | None]:
    notes, rules, error = Annotations(), None, None
    try:
        rules = check_rules(assembly, standard_library(functions), players, options, None, notes)
    except RulesetError as raised:
        error = raised
    except RecursionError:
        return None, too_deep(assembly)
    if notes.box is None or notes.outline is None:
        return None, error
    return Annotated(assembly, notes.box, notes.outline, notes, rules), error
