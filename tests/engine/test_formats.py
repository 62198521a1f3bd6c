"""The TypedDicts of views and events say the same as the schemas."""

import json
import types
import typing

import pytest

from rulekit.bundled import bundled_folder
from rulekit.engine.observation import formats

_PLAIN = {int: "integer", str: "string", bool: "boolean", type(None): "null"}
VALUE = frozenset({"a value"})
"""Stands for the one type that contains itself."""


def schema(name):
    return json.loads((bundled_folder("schemas") / f"{name}.schema.json").read_text("utf-8"))


def hints(kind):
    return typing.get_type_hints(kind, vars(formats))


def of_type(kind, *, unfold=False):
    """A type as the set of its alternatives."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if isinstance(kind, typing.ForwardRef) or (formats.SeatValue in arguments and not unfold):
        return VALUE
    if origin in (typing.Union, types.UnionType):
        return frozenset().union(*map(of_type, arguments))
    if origin is typing.Literal:
        return frozenset(("is", value) for value in arguments)
    if origin in (list, dict):
        return frozenset({(origin.__name__, of_type(arguments[-1]))})
    if typing.is_typeddict(kind):
        keys = {(k, k in kind.__required_keys__, of_type(v)) for k, v in hints(kind).items()}
        return frozenset({frozenset(keys)})
    return frozenset({_PLAIN[kind]})


def of_schema(part, whole):
    if "$ref" in part:
        name = part["$ref"].rpartition("/")[2]
        return VALUE if name == "value" else of_schema(whole["definitions"][name], whole)
    if "anyOf" in part:
        return frozenset().union(*(of_schema(each, whole) for each in part["anyOf"]))
    if "enum" in part or "const" in part:
        values = part.get("enum") or [part["const"]]
        return frozenset("null" if value is None else ("is", value) for value in values)

    def one(name):
        if name == "array":
            return "list", of_schema(part["items"], whole)
        if name == "object" and "properties" not in part:
            return "dict", of_schema(part["additionalProperties"], whole)
        if name == "object":
            keys = part["properties"].items()
            return frozenset((k, k in part["required"], of_schema(v, whole)) for k, v in keys)
        return name

    return frozenset(map(one, part["type"] if isinstance(part["type"], list) else [part["type"]]))


def test_a_view_agrees_with_its_schema():
    assert of_type(formats.View) == of_schema(schema("view"), schema("view"))


@pytest.mark.parametrize("name", ["view", "event"])
def test_a_value_agrees_with_each_schema(name):
    value, whole = hints(formats.RollEvent)["face"], schema(name)
    assert of_type(value, unfold=True) == of_schema(whole["definitions"]["value"], whole)


def test_each_kind_of_event_has_the_keys_that_the_schema_requires_of_it():
    whole = schema("event")
    required = {kind: set(whole["required"]) for kind in whole["properties"]["kind"]["enum"]}
    for rule in whole["allOf"]:
        required[rule["if"]["properties"]["kind"]["const"]].update(rule["then"]["required"])
    events = typing.get_args(formats.Event)
    assert {typing.get_args(hints(e)["kind"])[0]: e.__required_keys__ for e in events} == required


def test_the_keys_of_all_events_have_the_types_that_the_schema_gives_them():
    whole, found = schema("event"), {}
    for event in typing.get_args(formats.Event):
        for key, kind in hints(event).items():
            found[key] = found.get(key, frozenset()) | of_type(kind)
    found["pieces"] = {("list", frozenset().union(*(item for _, item in found["pieces"])))}
    assert found == {key: of_schema(part, whole) for key, part in whole["properties"].items()}
