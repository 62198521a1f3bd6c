"""A value in a declaration is read as it is meant, or is named where it stands."""

import pytest

import rulekit
from rulekit import RulesetError
from tests.engine.inline import pile, ruleset


def load(sections, play="end", **options):
    text = f"{sections}\nzones: {{deck: {{}}}}\nrules:\n  play: |\n    {play}\n"
    return rulekit.loads(ruleset(text), options=options)


def cards(keys):
    return f"pieces:\n  cards:\n    start: deck\n    {keys}"


def deck(game):
    return pile(game.start(0).full_view(), "deck")


def warnings(game):
    return [warning for warning in game.warnings if "never used" not in warning.message]


def errors(*arguments):
    with pytest.raises(RulesetError) as caught:
        load(*arguments)
    return caught.value.diagnostics


@pytest.mark.parametrize(
    ("sections", "play", "written", "meant"),
    [
        *(
            (f"options: {{taxes: {word}}}", "if taxes: end", word, meant)
            for meant, words in [
                ("false", ["False", "FALSE", "no", "No", "off", '"false"']),
                ("true", ["True", "yes", "ON"]),
            ]
            for word in words
        ),
        ("options: {taxes: {default: no}}", "if not taxes: end", "no", "false"),
        ("options: {goal: '30'}", "if goal + 1 > 5: end", "'30'", "30"),
        ("options:\n  goal: 1,000", "if goal + 1 > 5: end", "1,000", "1000"),
        ("options: {n: '2'}\n" + cards("copies: n"), "end", "'2'", "2"),
        ("options: {n: {default: 2, one_of: ['2', '3']}}", "end", "'2'", "2"),
        ("dice: {die: {faces: [1, '2']}}", "if roll(die) + 1 > 2: end", "'2'", "2"),
        ("vars: {done: no}", "if done: end", "no", "false"),
        ("vars: {done: 'false'}", "if done: end", "'false'", "false"),
        (cards("list: [{wild: yes}, {wild: no}]"), "if deck.top.wild: end", "yes", "true"),
        (cards("list: [{wild: true}, {wild: False}]"), "end", "False", "false"),
        (cards("each: {wild: [True, False]}"), "if deck.top.wild: end", "True", "true"),
        (cards("list: [{n: 1}, {n: 02}]"), "if deck.top.n * 2 > 1: end", "02", "2"),
    ],
)
def test_a_word_that_is_used_as_a_flag_or_a_number_is_blamed_itself(sections, play, written, meant):
    (error,) = errors(sections, play)
    assert error.span.text == written
    assert error.hint.startswith(f"write `{meant}`")


def test_two_words_on_one_line_are_both_blamed_and_another_mistake_stays():
    found = errors("options: {a: False, b: no}", "if a and b: end\n    shuffle dekc")
    assert [error.span.text for error in found] == ["False", "no", "dekc"]


def test_a_word_is_not_blamed_for_a_mistake_that_it_has_not_caused():
    (error,) = errors("enums: {votes: [yes, no]}", "shuffle dekc")
    assert error.span.text == "dekc"


@pytest.mark.parametrize(
    ("written", "one_of", "value"),
    [
        ('"30"', "1..1000", 30),
        ("030", "1..1000", 30),
        ("'1,000'", "1..1000", 1000),
        ("False", "[true, false]", False),
        ("off", "[off, low, high]", "off"),
        ("no", "[yes, no]", "no"),
    ],
)
def test_a_default_is_read_as_the_choice_that_it_names(written, one_of, value):
    game = load(f"options: {{it: {{default: {written}, one_of: {one_of}}}}}")
    assert repr(game.options["it"]) == repr(value)
    assert warnings(game) == []


@pytest.mark.parametrize(
    ("sections", "written"),
    [
        ("options: {taxes: False}", "False"),
        (cards("list: [{cost: 10}, {cost: '2'}]"), "'2'"),
        (cards("list: [{cost: '10'}, {cost: '2'}]"), "'10'"),
        (cards("list: [{suit: red}, {suit: None}]"), "None"),
        ("options: {n: 1}\n" + cards("list: [{cost: 3}, {cost: n+1}]"), "n+1"),
        ("define: {dear: 9}\n" + cards("list: [{cost: 3}, {cost: dear}]"), "dear"),
    ],
)
def test_a_word_that_is_probably_a_slip_gets_a_warning(sections, written):
    (warning,) = warnings(load(sections))
    assert warning.span.text == written


def test_words_that_are_meant_as_symbols_stay_so():
    game = load(cards("each: {vote: [yes, no], agent: [007]}"), "if deck.top.vote == no: end")
    assert (deck(game), warnings(game)) == (["yes-007", "no-007"], [])


@pytest.mark.parametrize(
    "field",
    ["copies", "Copies", "count", "quantity", "qty", "numCopies", "card_count", "number_of_cards"],
)
def test_a_count_in_a_row_gets_a_hint_that_gives_the_copies(field):
    rows = f"list: [{{name: goblin, {field}: 2}}, {{name: troll, {field}: 3}}, king]"
    (warning,) = warnings(load(cards(rows)))
    assert (warning.span.text, f"`copies: {field}`" in warning.hint) == (field, True)
    mended = load(cards(f"{rows}\n    copies: {field}"))
    assert (deck(mended), warnings(mended)) == (["goblin"] * 2 + ["troll"] * 3 + ["king"], [])


def test_a_count_that_the_rules_read_is_a_field():
    game = load(cards("list: [{count: 2}, {count: 3}]"), "if deck.top.count > 2: end")
    assert (deck(game), warnings(game)) == (["2", "3"], [])


def test_rows_that_are_a_name_and_a_number_get_a_warning():
    (warning,) = warnings(load(cards("list: [goblin: 5, troll: 4]")))
    assert "{name: goblin, copies: 5}" in warning.hint


@pytest.mark.parametrize(
    ("keys", "at"),
    [
        ("each: {colour: [red], copies: 3}", "copies"),
        ("list: [{name: a, n: many}]\n    copies: n", "many"),
        ("list: [{name: a, n: -1}]\n    copies: n", "-1"),
    ],
)
def test_a_count_that_cannot_be_one_is_refused_in_its_place(keys, at):
    assert [error.span.text for error in errors(cards(keys))] == [at]


OPTIONS = "options: {price: 4, wild: true, trump: {default: red, one_of: [red, blue]}}\n"


@pytest.mark.parametrize(
    ("sections", "usually", "when_set"),
    [
        (cards("list: [{name: a, cost: 3}, {name: b, cost: price}]"), "a-3 b-4", "a-3 b-6"),
        (cards("list: [{cost: price + 1}, {cost: (price*2)}]"), "5 8", "7 12"),
        (cards("list: [{name: a, joker: wild}]"), "a-joker", "a"),
        (cards("list: [{suit: green}, {suit: trump}]"), "green red", "green blue"),
        (cards("each: {cost: [1, price]}"), "1 4", "1 6"),
        ("enums: {costs: [1, price]}\n" + cards("each: {cost: costs}"), "1 4", "1 6"),
        (cards("list: [{name: a, n: price - 3}]\n    copies: n"), "a", "a a a"),
    ],
)
def test_an_option_gives_its_value_to_a_field(sections, usually, when_set):
    assert deck(load(OPTIONS + sections)) == usually.split()
    assert deck(load(OPTIONS + sections, price=6, wild=False, trump="blue")) == when_set.split()


def test_a_card_with_the_name_of_a_numeric_option_is_still_refused():
    (error,) = errors("options: {smithy: 4}\n" + cards("list: [village, smithy]"))
    assert error.message == "`smithy` is also a symbol"


def test_a_file_with_every_flag_in_capitals_is_told_of_them_all_at_once():
    sections = "options: {a: FALSE}\nvars: {done: FALSE}\n" + cards("list: [w: true, w: FALSE]")
    found = errors(sections, "if a or done or deck.top.w: end")
    assert [(error.span.text, error.hint) for error in found] == [("FALSE", "write `false`")] * 3


def test_a_whole_number_may_have_a_point():
    game = load("options: {n: 2.0}\n" + cards("list: [{cost: 3.0}]\n    copies: 2.0"))
    assert (repr(game.options["n"]), deck(game)) == ("2", ["3", "3"])


@pytest.mark.parametrize(
    ("sections", "hint"),
    [
        ("max_decisions: 2000.0", "write `2000`"),
        ("actions: {go: {seconds: 5E-01}}", "write `0.5`"),
        ("// A note\nvars: {x: 0}", "write `#` in its place"),
        (cards("list: [{name: a, count: 2}]\n    copies: COUNT"), "did you mean `count`?"),
        (cards("list: [a]").replace("deck", "\uff44\uff45\uff43\uff4b"), "did you mean `deck`?"),
    ],
)
def test_a_form_from_another_program_gets_the_hint_that_mends_it(sections, hint):
    assert [error.hint for error in errors(sections)] == [hint]


def test_a_plugins_file_may_end_in_capitals(tmp_path):
    path = tmp_path / "MINE.PY"
    path.write_text(
        "from rulekit.hooks import hookimpl\n"
        "@hookimpl\ndef rulekit_bots():\n    return {'mine': object}\n"
    )
    assert "mine" in rulekit.load("pig", plugins=[str(path)]).bots


def test_a_comment_above_a_json_file_is_named():
    with pytest.raises(RulesetError, match="1:1: error: `//` starts no comment"):
        rulekit.loads('// exported\n{\n "rulekit": 1,\n "name": "T"\n}')
