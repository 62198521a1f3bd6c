"""The hooks through which a Python plugin adds to rulekit. See docs/plugins.md.

A plugin is a module or an object with some of these functions, each marked with `@hookimpl`.
It may leave out any argument that it doesn't need.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from os import PathLike
from typing import Any

import pluggy

from rulekit.source.functions import PluginFunction

__all__ = ["HouseRule", "PluginFunction", "hookimpl"]

hookimpl = pluggy.HookimplMarker("rulekit")
hookspec = pluggy.HookspecMarker("rulekit")


@dataclass(frozen=True)
class HouseRule:
    """A variant that is worked out from the game that it changes.

    `vary` gets the ruleset as plain data, with the earlier variants merged in. It returns the
    sections of a variant as plain data, which are checked and merged like those of a file.
    """

    name: str
    vary: Callable[[dict[str, Any]], Mapping[str, Any]]
    title: str = ""
    summary: str = ""
    variant_of: str = "any"
    requires: tuple[str, ...] = ()
    conflicts: tuple[str, ...] = ()


@hookspec
def rulekit_rulesets() -> Iterable[str | PathLike[str]] | None:
    """The paths of ruleset files. Each game is named by its file's stem."""


@hookspec
def rulekit_variants(game: str) -> Iterable[str | PathLike[str] | HouseRule] | None:
    """The paths of variant files, and house rules.

    Those whose `variant_of` is neither `game` nor `any` are ignored, so a plugin may always
    return all that it has.
    """


@hookspec
def rulekit_functions() -> Iterable[PluginFunction] | None:
    """Pure functions that rulesets may call."""


@hookspec
def rulekit_bots() -> Mapping[str, Callable[..., Any]] | None:
    """Bot factories by name. `factory(**parameters)` gives an object with `choose(seat_view)`."""


@hookspec
def rulekit_event(event: dict[str, Any]) -> None:
    """Hears each event of a match. The event is a copy, so a listener can't change the game."""
