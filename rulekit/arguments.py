"""Turns the crash that a mistyped argument causes into an error that names the argument.

Arguments are compared with their annotations only once a call has failed. So a sound call pays
nearly nothing, and whatever works in place of the annotated type goes on working.
"""

import inspect
import os
import typing
from collections import abc
from collections.abc import Callable
from functools import wraps
from types import NoneType, UnionType
from typing import Any, ParamSpec, TextIO, TypeVar

from rulekit.diagnostics import printable
from rulekit.errors import ArgumentError, UnknownName

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")

_NOUNS: dict[object, str] = {
    int: "a whole number",
    float: "a number",
    str: "text",
    NoneType: "None",
    os.PathLike: "a path",
    TextIO: "an open text file",
    abc.Callable: "a function",
    abc.Mapping: "a dict",
    **dict.fromkeys((abc.Iterable, abc.Collection, abc.Sequence), "a list"),
}


def explains_arguments(
    error: type[ArgumentError] = ArgumentError,
) -> Callable[[Callable[_Parameters, _Result]], Callable[_Parameters, _Result]]:
    """For a public function. Its annotations must be names that its module has when it runs."""

    def decorate(function: Callable[_Parameters, _Result]) -> Callable[_Parameters, _Result]:
        @wraps(function)
        def call(*given: _Parameters.args, **named: _Parameters.kwargs) -> _Result:
            try:
                return function(*given, **named)
            except UnknownName:
                raise
            except (TypeError, AttributeError, KeyError):
                if message := _misfit(function, given, named):
                    raise error(message) from None
                raise

        return call

    return decorate


def _misfit(
    function: Callable[..., object], given: tuple[object, ...], named: dict[str, object]
) -> str | None:
    try:
        arguments = inspect.signature(function).bind(*given, **named).arguments
    except TypeError:
        # Python's own words for a missing or unknown argument are clear.
        return None
    hints = typing.get_type_hints(function)
    for name, value in arguments.items():
        if name in hints and not _fits(value, hints[name]):
            wanted = " or ".join(dict.fromkeys(map(_noun, _alternatives(hints[name]))))
            return printable(
                f"`{name}` of `{function.__name__}` must be {wanted}, not {value!r:.40}"
            )
    return None


def _alternatives(hint: Any) -> tuple[Any, ...]:
    is_union = typing.get_origin(hint) in (typing.Union, UnionType)
    return typing.get_args(hint) if is_union else (hint,)


def _fits(value: Any, hint: Any) -> bool:
    kind, parts = typing.get_origin(hint) or hint, typing.get_args(hint)
    if kind in (typing.Union, UnionType):
        return any(_fits(value, part) for part in parts)
    if kind in (bool, object, Any, typing.Literal):
        return True
    if needed := {int: "__index__", float: "__float__", TextIO: "write"}.get(kind):
        return hasattr(value, needed)
    if not isinstance(value, kind):
        return False
    if kind is abc.Mapping:
        return all(_fits(key, parts[0]) and _fits(item, parts[1]) for key, item in value.items())
    # An iterator has been used up by now.
    has_items = _NOUNS.get(kind) == "a list" and isinstance(value, abc.Collection)
    return not has_items or all(_fits(item, parts[0]) for item in value)


def _noun(hint: Any) -> str:
    kind, parts = typing.get_origin(hint) or hint, typing.get_args(hint)
    noun = _NOUNS.get(kind) or f"a {kind.__name__}"
    if noun in ("a list", "a dict") and parts[-1] not in (object, Any):
        return f"{noun} (each item {' or '.join(map(_noun, _alternatives(parts[-1])))})"
    return noun
