import pytest
from jsonschema import validators

from rulekit import limits
from rulekit.source.reader import read_text
from rulekit.source.schema import schema_errors
from rulekit.source.schema_files import load_schema
from rulekit.source.validation import validate

EVERY_FORM = """
rulekit: 1
name: 1830
about: All that a file may hold.
players: 2–4
max_turns: 10 * size
max_decisions: 500
options: {size: {default: 3, one_of: 1..9, doc: Size.}, quick: false, mode: no}
enums: {цвета: [красный, синий], रंग: [लाल], ranks: 1..13}
dice: {die: {faces: [1, 1, off], copies: 2, start: box}}
pieces:
  cards: {each: {rank: ranks}, copies: {1: 4}, start: box}
  tiles: {list: [a, {kind: b, worth: 2}], copies: size}
zones:
  box:
  hand: {holds: [cards, tiles], per: [player, ranks], seen_by: owner}
  row: {line: [a, b]}
  track: {ring: 4 * size}
  board: {grid: 3×3}
  field: {grid: {columns: size, rows: 2}}
vars: {pot: 0, at: {per: player, one_of: track, start: [0, 1]}, by: {start: {a: 1}}}
define: {"near(a, b)": a == b, always: true}
actions:
  go(n): {doc: Go., during: [a, b], choose: x in row, when: [true, always], do: end, seconds: 0.5}
rules: {play: say “Hi”}
before: {go(n): end}
after: [{rules.play: end}, {actions.go: end}]
payoff: {value: pot, range: [-1, 1], sum: 0}
invariants: {the pot is never short: pot >= 0}
metrics: {pot: pot, rich: {value: pot > 3, doc: Rich.}}
strategies: {keen: {doc: Keen., go: 1, pass: -1}}
scenarios:
  it works:
    {players: 2, options: {size: 2}, seed: 1, given: end, start: end, rolls: [1, off], then: [true],
     moves: [go, {0: go}], refused: [go, {1: go}, {move: go, seat: 1, because: late}]}
look: {colours: {a: "#f00"}, labels: {a: A}, icons: {a: 🎲}, tell: {go: "{me} goes."}}
"""


def test_every_documented_form_is_accepted():
    assert validate(read_text(EVERY_FORM), "ruleset") == []
    assert validate(read_text(EVERY_FORM + "variant_of: any"), "variant") == []


@pytest.mark.parametrize("name", ["ruleset", "variant"])
def test_the_schemas_are_valid(name):
    schema = load_schema(name)
    validators.validator_for(schema).check_schema(schema)


def undescribed(schema):
    if not isinstance(schema, dict):
        return []
    found = [
        key for key, value in schema.get("properties", {}).items() if "description" not in value
    ]
    # `complete` only repeats keys, to require them.
    return found + [key for k, v in schema.items() if k != "complete" for key in undescribed(v)]


@pytest.mark.parametrize("name", ["ruleset", "variant"])
def test_every_key_has_a_description_for_editors(name):
    assert undescribed(load_schema(name)) == []


def test_a_variant_may_have_every_section_of_a_ruleset_but_its_private_names():
    ruleset, variant = (load_schema(name)["properties"].keys() for name in ("ruleset", "variant"))
    assert ruleset - variant == {"private"}


def test_all_faults_are_reported_at_once():
    text = "rulekit: 1\nnmae: A\nplayers: 0\nzones: {a: {seen_by: me, hols: b}}\nrules: {play: 3}"
    found = sorted(
        (each.span.line, each.span.text) for each in validate(read_text(text), "ruleset")
    )
    assert found == [(2, "nmae"), (3, "0"), (4, "hols"), (4, "me"), (5, "3")]


def test_a_flood_of_faults_is_cut_short():
    root = read_text("".join(f"key{n}: 1\n" for n in range(5000)))
    assert len(validate(root, "ruleset")) == limits.ERRORS_SHOWN


def test_plain_data_gets_plain_sentences():
    data = {"rulekit": 1, "variant_of": "a", "max_decisions": 2.0, "requires": [3], "\x1b": 1}
    errors = schema_errors(data, "variant")
    assert errors[:2] == [
        "item 1 of `requires` must be a name, not `3`",
        "`max_decisions` must be a whole number, not `2.0`",
    ]
    assert len(errors) == 3
    assert errors[2].startswith("`\N{REPLACEMENT CHARACTER}` is not a key of the file")
