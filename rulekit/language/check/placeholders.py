"""Warns of braces in `look` that name nothing, and so would be shown as they are."""

import re
from collections.abc import Collection, Iterator
from collections.abc import Mapping as MappingOf

from rulekit.diagnostics import Diagnostic, did_you_mean, listing
from rulekit.language.declarations.outline import Entry
from rulekit.language.model.box import Box
from rulekit.language.model.terms import Action
from rulekit.language.syntax.parser import canonical
from rulekit.source.nodes import Mapping, Node, Scalar

PLACEHOLDER = re.compile(r"\{([^{}]+)\}")


def unfilled(
    look: Mapping, box: Box, actions: MappingOf[str, Action], defines: MappingOf[str, Entry]
) -> Iterator[Diagnostic]:
    for key, template in look.section("tell"):
        if action := actions.get(canonical(key.text)):
            known = ["me", *(name for name, _ in action.choices), *action.parameters]
            yield from _strays(template, known, "; for anything else, use `say` in the action")
    for key, template in look.section("labels"):
        if kind := box.kind_named.get(canonical(key.text)):
            yield from _strays(template, [*kind.fields, *["face"] * bool(kind.die_faces)], "")
        elif define := defines.get(canonical(key.text)):
            yield from _strays(template, define.parameters, "", "the label won't be used")


def _strays(
    template: Node, known: Collection[str], advice: str, so: str = "it will be shown as it is"
) -> Iterator[Diagnostic]:
    if not isinstance(template, Scalar):
        return
    for found in PLACEHOLDER.finditer(template.text):
        if (name := found[1].strip()) not in known:
            fitting = f"braces here can hold {listing(known) or 'nothing'}{advice}"
            yield Diagnostic(
                template.span_of(*found.span()),
                f"this names nothing, so {so}",
                did_you_mean(name, known) or fitting,
                "warning",
            )
