import itertools
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulekit.bundled import bundled_folder
from rulekit.catalogue import Catalogue
from rulekit.errors import RulekitError, RulesetError
from rulekit.source.nodes import to_data
from rulekit.source.writer import dump

GAME = "rulekit: 1\nname: Duel\nplayers: 2\noptions: {goal: 4}\nrules: {play: end}\n"
CATALOGUE = Catalogue()


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, body="", of="duel"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(f"rulekit: 1\nvariant_of: {of}\n{body}\n" if of else body, "utf-8")

    write("duel.yaml", GAME, of=None)
    return write


def failure(game, *variants):
    with pytest.raises(RulekitError) as caught:
        CATALOGUE.assemble(game, variants)
    return str(caught.value)


def test_a_required_variant_comes_first_and_only_once():
    assembly = CATALOGUE.assemble("kleine-monster", ["name-a-colour", "tranquil"])
    assert assembly.variants == ("tranquil", "name-a-colour")
    assert [path.stem for path in assembly.files] == ["kleine-monster", *assembly.variants]
    assert assembly.plugins == {}


def test_a_variants_path_stands_for_its_game(write):
    write("ours.yml", "requires: tranquil\noptions: {cards_to_win: 2}", of="kleine-monster")
    assembly = CATALOGUE.assemble("ours.yml", ["turn-limit"])
    assert assembly.name == "kleine-monster"
    assert assembly.variants == ("tranquil", "ours", "turn-limit")


@pytest.mark.parametrize(
    ("path", "of"),
    [
        ("v.yaml", "duel"),
        ("v.yaml", "duel.yaml"),
        ("a/v.yaml", "../duel.yaml"),
        ("a/v.yml", "..\\duel.yaml"),
    ],
)
def test_an_authors_own_game_takes_variants(write, path, of):
    write(path, "options: {goal: 2}", of)
    for assembly in CATALOGUE.assemble(Path(path)), CATALOGUE.assemble("duel.yaml", [path]):
        assert (assembly.name, to_data(assembly.root)["options"]) == (
            "duel",
            {"goal": {"default": 2}},
        )


def test_a_name_finds_a_file_beside_the_one_that_asks(write):
    write("a/first.json", json.dumps({"rulekit": 1, "variant_of": "any", "max_turns": 3}), None)
    write("a/second.yaml", "requires: [first]\nmax_turns: 4")
    write("duel/third.yaml")
    assembly = CATALOGUE.assemble("duel.yaml", ["a/second.yaml", "third"])
    assert assembly.variants == ("first", "second", "third")
    assert assembly.root.text("max_turns") == "4"


def test_requiring_is_transitive(write):
    write("a.yaml", "max_turns: 1")
    write("b.yaml", "requires: a")
    write("c.yaml", "requires: b\nmax_turns: 3")
    assert CATALOGUE.assemble("c.yaml").root.text("max_turns") == "3"


def test_a_variant_may_have_the_name_of_the_bundled_game_that_it_changes(write):
    write("tic-tac-toe.yaml", "max_turns: 3", of="tic-tac-toe")
    assert CATALOGUE.assemble("tic-tac-toe.yaml").root.text("name") == "Tic-tac-toe"


def test_text_is_named_after_its_title_and_takes_variants():
    text = (bundled_folder("rulesets") / "kleine-monster.yaml").read_text("utf-8")
    assembly = CATALOGUE.assemble_text(text, ["tranquil"])
    assert (assembly.name, assembly.variants) == ("kleine-monster", ("tranquil",))


@pytest.mark.parametrize("line", ["variant_of: duel.yaml", "variant_of: tic-tac-toe\nrequires: v"])
def test_text_never_makes_rulekit_read_a_file(write, line):
    write("v.yaml", of="any")
    with pytest.raises(RulesetError):
        CATALOGUE.assemble_text(f"rulekit: 1\n{line}")


def test_unknown_names_get_a_hint(write):
    assert failure("kleine-monstre") == (
        "there is no game `kleine-monstre`\nhint: did you mean `kleine-monster`?"
    )
    assert failure("kleine-monster", "tranquill").endswith("hint: did you mean `tranquil`?")
    assert failure("tic-tac-toe", "tranquil").endswith("is a variant of `kleine-monster`")
    assert failure("tranquil").startswith("`tranquil` is a variant of `kleine-monster`, not a game")
    assert failure("deul.yaml") == "there is no file `deul.yaml`\nhint: did you mean `duel.yaml`?"
    assert "is a folder" in failure("./")


@pytest.mark.parametrize("name", ["", "a\0b", "a\0/b.yaml", "x" * 5000, "x" * 5000 + "/y.yaml"])
def test_a_name_that_no_file_can_have_is_just_unknown(name):
    assert "there is no" in failure(name)
    assert " no " in failure("tic-tac-toe", name)


@pytest.mark.parametrize(
    ("of", "body", "words"),
    [
        ("deul", "", "v.yaml:2:13: error: there is no game `deul`"),
        ("any", "", "v.yaml:2:13: error: `v` fits any game"),
        ("tranquil", "", "write `variant_of: kleine-monster`, and `requires: [tranquil]`"),
        ("duel", "requires: [nothing]", "v.yaml:3:12: error: `duel` has no variant `nothing`"),
        ("duel", "requires: v.yaml", "can't require each other: `v` requires `v`"),
        (
            "duel",
            "options: {gaol: {doc: A.}}",
            "v.yaml:3:11: error: `options.gaol` needs `default`",
        ),
        ("duel", "remove: rules.play", "`rules` needs `play`"),
    ],
)
def test_a_fault_in_a_variant_is_explained(write, of, body, words):
    write("v.yaml", body, of)
    assert words in failure("v.yaml")


def test_a_variant_of_another_game_is_refused(write):
    write("v.yaml")
    assert "`v` is a variant of `duel`, not of `tic-tac-toe`" in failure("tic-tac-toe", "v.yaml")
    assert "needs `variant_of`" in failure("tic-tac-toe", "duel.yaml")


@pytest.mark.parametrize("order", ["ab", "ba"])
def test_a_declared_conflict_names_both_files(write, order):
    write("a.yaml", "conflicts: [b]")
    write("b.yaml")
    message = failure("duel", *order)
    assert message.startswith("a.yaml:3:13: error: `a` can't be played together with `b`")
    assert "b.yaml" in message


def test_two_files_of_one_name_are_refused(write):
    write("a/v.yaml")
    write("b/v.yaml")
    assert "two variants are named `v`" in failure("duel", "a/v.yaml", "b/v.yaml")


def test_a_chain_of_variants_has_a_limit(write):
    for number in range(70):
        write(f"v{number}.yaml", f"requires: v{number + 1}")
    assert "more than 64 variants" in failure("v0.yaml")


def test_the_faults_of_all_variants_come_at_once(write):
    write("a.yaml", "rule: 1")
    write("b.yaml", "zone: 1")
    assert failure("duel", "a", "b").count("error:") == 2


def test_warnings_reach_the_assembly(write):
    write("v.yaml", "options: {goals: 3}")
    (warning,) = CATALOGUE.assemble("v.yaml").warnings
    assert warning.hint == "did you mean `goal`?"


def test_listings_have_titles_and_summaries():
    games = {entry.name: entry for entry in CATALOGUE.games()}
    assert games["kleine-monster"].title == "Kleine Monster"
    variants = {entry.name: entry for entry in CATALOGUE.variants("kleine-monster")}
    assert variants["name-a-colour"].requires == ("tranquil",)
    assert all(variants[name].summary for name in ("tranquil", "open-hands", "turn-limit"))
    assert "tranquil" not in [entry.name for entry in CATALOGUE.variants("tic-tac-toe")]
    assert CATALOGUE.skipped == ()


@pytest.mark.parametrize("game", [entry.name for entry in CATALOGUE.games()])
def test_each_bundled_variant_merges_into_a_ruleset_that_loads_by_itself(game):
    for entry in CATALOGUE.variants(game):
        assembly = CATALOGUE.assemble(game, [entry.name])
        assert assembly.warnings == ()
        assert to_data(CATALOGUE.assemble_text(dump(assembly.root)).root) == to_data(assembly.root)


FILES = itertools.chain(
    bundled_folder("rulesets").glob("k*.yaml"), bundled_folder("plugins").glob("k*/*.yaml")
)
TEXTS = [path.read_text("utf-8") for path in sorted(FILES)]
SCRAPS = ["", *" \t\n:#'\"\\,-[]{}|>*&!?%.\xa0“\ud800", ": ", " #", "\n  ", "- ", "null", "\n---\n"]
EDITS = st.tuples(st.floats(0, 1), st.sampled_from([0, 1, 2, 9, 40]), st.sampled_from(SCRAPS))


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(TEXTS), st.lists(EDITS, min_size=1, max_size=3))
def test_a_damaged_file_is_assembled_or_refused_with_a_place(text, edits):
    for place, length, scrap in edits:
        at = int(place * len(text))
        text = text[:at] + scrap + text[at + length :]
    try:
        root = CATALOGUE.assemble_text(text).root
    except RulesetError as error:
        assert all(0 <= d.span.start <= len(d.span.file.text) for d in error.diagnostics)
        assert error.diagnostics
    else:
        assert to_data(CATALOGUE.assemble_text(dump(root)).root) == to_data(root)
