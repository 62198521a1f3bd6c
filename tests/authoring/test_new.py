"""`rulekit new`."""

import json
import re
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest

import rulekit
from rulekit.catalogue import Catalogue
from tests.authoring.running import run


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def assert_checks(*arguments):
    result = run("check", *arguments)
    assert (result.code, result.err) == (0, "")


def test_a_new_ruleset_checks_plays_and_passes_its_scenario():
    assert run("new", "ruleset").code == 0
    assert_checks("my-game.yaml")
    assert run("test", "my-game.yaml", "--games", 0).code == 0
    match = rulekit.load("my-game.yaml").start(seed=1)
    while not match.over:
        match.play(match.to_move[0], match.legal(match.to_move[0])[0])
    assert match.outcome == "won"


@pytest.mark.parametrize(
    "game", ["tic-tac-toe", "pig", "kleine-monster", "kids-of-catan", "hearts"]
)
def test_a_new_variant_plays_also_with_its_samples_uncommented(game):
    assert run("new", "variant", "ours", "--of", game).code == 0
    heading, mark, samples = Path("ours.yaml").read_text("utf-8").partition("\n# # ")
    Path("ours.yaml").write_text(heading + re.sub(r"(?m)^# ?", "", mark + samples), "utf-8")
    varied = rulekit.load("ours.yaml")
    assert "replaced" in {change.how for change in varied.assembly.changes}
    assert "We play with a house rule." in str(varied.start(seed=0).events(0))


def test_a_variant_finds_its_own_game_and_variant_from_another_folder():
    run("new", "ruleset", "games/duel")
    run("new", "variant", "house/short", "--of", "games/duel.yaml")
    run("new", "variant", "other/shorter", "--of", "house/short.yaml")
    assert_checks("other/shorter.yaml")
    assert rulekit.load("other/shorter.yaml").variants == ("short", "shorter")


def test_a_games_name_alone_is_enough_for_a_variant():
    assert run("new", "variant", "pig").code == 0
    assert rulekit.load("my-variant.yaml").name == "pig"


def test_a_new_plugin_offers_a_house_rule_a_function_and_a_bot():
    run("new", "plugin", "our_house")
    assert_checks("pig", "--plugin", "our_house.py", "--variant", "our-house")
    assert Catalogue(["our_house.py"]).functions()["spread"].call([2, 9]) == 7
    seats = ("--seats", "our-house-bot", "--games", 2, "--json")
    result = run("simulate", "tic-tac-toe", "--plugin", "our_house.py", *seats)
    assert json.loads(result.out)["games"] == 2


@pytest.mark.parametrize("kind", [["ruleset"], ["variant", "--of", "pig"]])
def test_the_schema_line_names_a_file_on_this_machine(kind):
    run("new", *kind, "mine.yml")
    line = Path("mine.yml").read_text("utf-8").partition("\n")[0]
    address = urlparse(line.removeprefix("# yaml-language-server: $schema="))
    schema = json.loads(Path(url2pathname(address.path)).read_text("utf-8"))
    assert address.scheme == "file" and schema["title"] == f"rulekit {kind[0]}"


@pytest.mark.parametrize("name", ["Omas Würfel", "no", "it's #1 {$game}", "123", "_"])
def test_any_name_gives_files_that_check(name):
    run("new", "ruleset", name), run("new", "plugin", name)
    assert_checks(f"{name}.yaml", "--plugin", f"{name}.py", "--players", 2)


def test_a_file_is_never_replaced():
    Path("mine.yaml").write_text("precious")
    result = run("new", "ruleset", "mine")
    assert result.code == 1 and "mine.yaml is already there" in result.err
    assert "its folder is a file" in run("new", "ruleset", "mine.yaml/inside").err
    assert Path("mine.yaml").read_text() == "precious"


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["variant", "ours"], 2),
        (["variant", "ours", "--of", "no-such-game"], 1),
        (["ruleset", "ours", "--of", "pig"], 2),
        (["ruleset", "folder/"], 2),
        (["ruleset", "x" * 300], 1),
        (["game"], 2),
    ],
)
def test_a_wrong_request_writes_nothing(arguments, code):
    assert run("new", *arguments).code == code and not list(Path().iterdir())
