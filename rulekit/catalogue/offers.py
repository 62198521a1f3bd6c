"""Checks what a plugin's hooks return. A fault raises an error that blames the plugin."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, get_args

from rulekit.diagnostics import listing
from rulekit.hooks import HouseRule
from rulekit.source.functions import ParameterType, PluginFunction, ResultType


class BadOffer(Exception):
    """Its text completes "the plugin is broken: ..."."""


def rulesets(result: object) -> dict[str, Path]:
    paths = [_file(item, "rulekit_rulesets") for item in _items(result, "rulekit_rulesets")]
    return {path.stem: path for path in paths}


def variants(result: object) -> list[Path | HouseRule]:
    return [
        _house_rule(item) if isinstance(item, HouseRule) else _file(item, "rulekit_variants")
        for item in _items(result, "rulekit_variants")
    ]


def functions(result: object) -> dict[str, PluginFunction]:
    found = {}
    for item in _items(result, "rulekit_functions"):
        if not isinstance(item, PluginFunction):
            raise BadOffer(f"`rulekit_functions` gave {item!r}, not a `PluginFunction`")
        if not item.name.isidentifier() or not callable(item.call):
            raise BadOffer(f"the function `{item.name}` needs a plain name and something to call")
        if any(kind not in get_args(ParameterType) for kind in item.parameters):
            kinds = listing(get_args(ParameterType))
            raise BadOffer(f"the parameters of `{item.name}` must be a tuple of {kinds}")
        if item.result not in get_args(ResultType):
            raise BadOffer(f"the result of `{item.name}` must be {listing(get_args(ResultType))}")
        found[item.name] = item
    return found


def bots(result: object) -> dict[str, Callable[..., Any]]:
    if not isinstance(result, Mapping) or not all(
        isinstance(name, str) and callable(factory) for name, factory in result.items()
    ):
        raise BadOffer("`rulekit_bots` must return a mapping from names to factories")
    return dict(result)


def _items(result: object, hook: str) -> Iterable[object]:
    if isinstance(result, str) or not isinstance(result, Iterable):
        raise BadOffer(f"`{hook}` must return a list")
    return result


def _file(item: object, hook: str) -> Path:
    if not isinstance(item, str | os.PathLike):
        raise BadOffer(f"`{hook}` gave {item!r}, not a path")
    if not os.path.isfile(item):
        raise BadOffer(f"`{hook}` names `{item}`, which is not a file")
    return Path(item)


def _house_rule(rule: HouseRule) -> HouseRule:
    texts = (rule.name, rule.title, rule.summary, rule.variant_of, *rule.requires, *rule.conflicts)
    lists = isinstance(rule.requires, tuple | list) and isinstance(rule.conflicts, tuple | list)
    if not (lists and callable(rule.vary) and all(isinstance(text, str) for text in texts)):
        raise BadOffer(f"the house rule `{rule.name}` has a field of the wrong type")
    return rule
