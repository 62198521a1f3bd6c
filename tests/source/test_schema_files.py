"""The quick test of a schema agrees with jsonschema."""

import copy
from random import Random

import pytest

import rulekit
from rulekit.source import schema
from rulekit.source.nodes import to_data
from rulekit.source.reader import read_text
from rulekit.source.schema_files import surely_fits
from tests.engine.inline import play_out
from tests.source.test_schema import EVERY_FORM

VALUES = [None, True, 0, 1, -1, 2**31, 0.5, "", "a", "1", "a b", [], [1, 2, 3], {}, {"seat": 0}]


def samples():
    match = play_out(rulekit.load("kuhn-poker").start(1))
    return {
        "ruleset": to_data(read_text(EVERY_FORM)),
        "variant": to_data(read_text(EVERY_FORM + "variant_of: any")),
        "save": match.to_dict(),
        "view": match.view(0),
        "event": match.events(0)[1],
    }


def slots(data):
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    for key in keys:
        yield data, key
        yield from slots(data[key])


@pytest.mark.parametrize("name", ["ruleset", "variant", "save", "view", "event"])
def test_it_passes_what_jsonschema_passes_and_nothing_else(name):
    sound, luck, verdicts = samples()[name], Random(1), set()
    assert surely_fits(sound, name)
    for _ in range(200):
        data = copy.deepcopy(sound)
        holder, key = luck.choice(list(slots(data)))
        old, holder[key] = holder[key], luck.choice(VALUES)
        if luck.random() < 0.3:
            del holder[key]
            if isinstance(holder, dict) and luck.random() < 0.5:
                holder[luck.choice(["other", "1 a"])] = old
        verdict = schema._validator(name).is_valid(data)
        assert surely_fits(data, name) == verdict
        verdicts.add(verdict)
    assert verdicts == {True, False}
