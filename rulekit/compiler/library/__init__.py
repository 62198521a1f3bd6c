"""The functions, fields, operators and statements that rules are written with.

Each has its signature, its lowering and its doc in one class. To add one, write the class and
list it at the end of its file.
"""

from collections.abc import Mapping

from rulekit.compiler.library import (
    arrangements,
    chance,
    collections,
    effects,
    geometry,
    lines,
    logic,
    numbers,
    paths,
    players,
    repetition,
    subsets,
    tiles,
    totals,
    zones,
)
from rulekit.compiler.library.external import ExternalFunction
from rulekit.language.check.signatures import Library, Signature
from rulekit.source.functions import PluginFunction

_MODULES = (
    logic,
    numbers,
    collections,
    arrangements,
    subsets,
    totals,
    zones,
    players,
    geometry,
    lines,
    paths,
    tiles,
    repetition,
    chance,
    effects,
)


def standard_library(added: Mapping[str, PluginFunction] | None = None) -> Library:
    """A plugin's function shadows ours, so that a later release can't take its name away."""

    def gathered(part: str) -> dict[str, Signature]:
        return {entry.name: entry for module in _MODULES for entry in getattr(module, part, ())}

    external = {name: ExternalFunction(function) for name, function in (added or {}).items()}
    return Library(
        values=gathered("VALUES"),
        functions=gathered("FUNCTIONS") | external,
        fields=gathered("FIELDS"),
        operators=gathered("OPERATORS"),
    )
