"""Checks data against the JSON Schemas in schemas/, and says what is wrong in plain words.

A schema may word its own faults: `x-expected` completes "must be ...", and `x-hint` follows it.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING, Any

from rulekit import limits
from rulekit.bundled import bundled_folder
from rulekit.diagnostics import did_you_mean, listing, nearest, printable
from rulekit.source.schema_files import load_schema, surely_fits

if TYPE_CHECKING:
    from jsonschema import ValidationError

_TYPES = {
    "object": "a mapping of `key: value` entries",
    "array": "a list",
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "`true` or `false`",
    "null": "empty",
}
_BOUNDS = {
    "minimum": "must be at least {:,}",
    "maximum": "must be at most {:,}",
    "exclusiveMinimum": "must be more than {:,}",
    "exclusiveMaximum": "must be less than {:,}",
    "minItems": "must have {:,} or more items",
    "maxItems": "can't have more than {:,} items",
    "minProperties": "must have {:,} or more entries",
    "maxProperties": "can't have more than {:,} entries",
    "minLength": "must have {:,} or more characters",
    "maxLength": "can't have more than {:,} characters",
}


@dataclass(frozen=True)
class Fault:
    """`path` leads to the value at fault; `keyword` is the part of the schema that it broke."""

    path: tuple[str | int, ...]
    keyword: str
    message: str
    hint: str | None = None
    known: tuple[str, ...] = ()
    """The keys or values that may stand there."""
    near: str | None = None
    """The one of them that was probably meant."""
    wants_text: bool = False


def schema_errors(data: object, schema_name: str) -> list[str]:
    """What keeps `data` from fitting schemas/<schema_name>.schema.json, a sentence for each."""
    return [
        printable(f"{fault.message} ({fault.hint})" if fault.hint else fault.message)
        for fault in schema_faults(data, schema_name)
    ]


def schema_faults(data: object, schema_name: str) -> list[Fault]:
    if surely_fits(data, schema_name):
        return []
    errors = _validator(schema_name).iter_errors(data)
    faults: dict[Fault, None] = {}
    try:
        for fault in chain.from_iterable(map(_translate, errors)):
            faults[fault] = None
            if len(faults) == limits.ERRORS_SHOWN:
                break
    except RecursionError:
        return [Fault((), "type", "the data is nested too deeply")]
    return list(faults)


@cache
def _validator(schema_name: str) -> Any:
    from jsonschema import validators
    from referencing import Registry, Resource
    from referencing.jsonschema import DRAFT7

    # Only the bundled schemas are known, so no `$ref` is ever fetched.
    registry: Registry[Any] = Registry().with_resources(
        (path.name, Resource.from_contents(load_schema(path.name.split(".")[0]), DRAFT7))
        for path in bundled_folder("schemas").glob("*.schema.json")
    )
    schema = load_schema(schema_name)
    standard = validators.validator_for(schema)
    # The standard takes 2.0 for an integer, which code that counts with it doesn't.
    types = standard.TYPE_CHECKER.redefine("integer", lambda _, value: type(value) is int)
    strict = validators.extend(standard, type_checker=types)  # type: ignore[no-untyped-call]
    return strict(schema, registry=registry.crawl())


def _translate(error: "ValidationError") -> Iterator[Fault]:
    path, keyword = tuple(error.absolute_path), str(error.validator)
    schema: Any = error.schema if isinstance(error.schema, dict) else {}
    wanted: Any = error.validator_value
    found: Any = error.instance
    place, hint = _place(path), schema.get("x-hint")
    if "propertyNames" in list(error.absolute_schema_path)[-2:]:
        message = f"{_shown(found)} can't be {schema.get('x-expected', 'a key here')}"
        yield Fault((*path, found), "propertyNames", message, hint)
    elif keyword == "additionalProperties" and "patternProperties" not in schema:
        known = tuple(schema.get("properties", ()))
        for key in found:
            if key not in known:
                message = f"{_shown(key)} is not a key of {place}"
                hint = _nearest(str(key), known) or f"the keys here are {listing(known, 'and', 30)}"
                yield Fault((*path, key), keyword, message, hint, known, nearest(str(key), known))
    elif keyword == "required":
        for key in wanted:
            if key not in found:
                yield Fault((*path, key), keyword, f"{place} needs `{key}`", _about(schema, key))
    elif keyword in ("enum", "const"):
        choices = tuple(map(_text, wanted if keyword == "enum" else [wanted]))
        message = f"{place} must be {listing(choices)}, {_but(found)}"
        hint = _nearest(_text(found), choices) or hint
        yield Fault(path, keyword, message, hint, choices, nearest(_text(found), choices))
    elif keyword == "type":
        names = [wanted] if isinstance(wanted, str) else wanted
        expected = schema.get("x-expected") or " or ".join(_TYPES[name] for name in names)
        message = f"{place} must be {expected}, {_but(found)}"
        yield Fault(path, keyword, message, hint, wants_text="string" in names and not hint)
    elif keyword in _BOUNDS:
        complaint = _BOUNDS[keyword].format(wanted)
        if wanted == 1 and keyword in ("minItems", "minProperties", "minLength"):
            complaint = "can't be empty"
        yield Fault(path, keyword, f"{place} {complaint}", hint)
    elif "x-expected" in schema:
        yield Fault(path, keyword, f"{place} must be {schema['x-expected']}, {_but(found)}", hint)
    else:
        yield Fault(path, keyword, f"{place} doesn't have the right form ({keyword})", hint)


def _place(path: tuple[str | int, ...]) -> str:
    if not path:
        return "the file"
    if isinstance(path[-1], int):
        return f"item {path[-1] + 1} of {_place(path[:-1])}"
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:60]}" for step in path)
    return f"`{''.join(steps).removeprefix('.')}`"


def _about(schema: dict[str, Any], key: str) -> str | None:
    hints: dict[str, str] = schema.get("x-missing", {})
    return hints.get(key)


def _nearest(word: str, known: tuple[str, ...]) -> str | None:
    for name in known:
        if name != word and name.casefold() == word.casefold():
            return f"letter case matters: write `{name}`"
    return did_you_mean(word, known)


def _text(value: object) -> str:
    if isinstance(value, dict | list):
        return ""
    return json.dumps(value) if value is None or isinstance(value, bool) else str(value)


def _shown(value: object) -> str:
    line, _, more = _text(value).strip().partition("\n")
    return f"`{line[:40]}...`" if more or len(line) > 40 else f"`{line}`"


def _but(found: object) -> str:
    if found is None or found == "":
        return "but it is empty"
    if isinstance(found, dict | list):
        return "not a mapping" if isinstance(found, dict) else "not a list"
    return f"not {_shown(found)}"
