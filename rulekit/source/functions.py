"""A function that a plugin adds to the rules language."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

ParameterType: TypeAlias = Literal["int", "bool", "symbol", "ints", "bools", "symbols"]
ResultType: TypeAlias = Literal["int", "bool"]


@dataclass(frozen=True)
class PluginFunction:
    """`call` must be pure. A symbol reaches it as a `str`, and the plural types as sequences.

    The catalogue fills in `plugin` and `version`.
    """

    name: str
    call: Callable[..., int | bool]
    parameters: tuple[ParameterType, ...]
    result: ResultType
    doc: str = ""
    plugin: str = ""
    version: str = ""
