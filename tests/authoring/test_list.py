"""`rulekit list`."""

import json

from rulekit.bundled import bundled_folder
from tests.authoring.running import run


def test_every_bundled_game_and_variant_is_listed():
    result = run("list")
    assert (result.code, result.err) == (0, "")
    for path in bundled_folder("rulesets").glob("*.yaml"):
        assert f"\n{path.stem}: " in "\n" + result.out
    for path in bundled_folder("plugins").glob("*/*.yaml"):
        assert f"--variant {path.stem} " in result.out
    assert result.out.count("--variant turn-limit") == 1


def test_one_game_shows_its_options_with_those_of_its_variants():
    text = " ".join(run("list", "kleine-monster", "--variant", "turn-limit").out.split())
    assert "--set cards_to_win=4 Cards a player must collect. (1 to 9)" in text
    assert "--set turn_limit=50" in text and "--seats searcher" in text
    assert "kids-of-catan" not in text


def test_json_has_players_options_and_variants():
    (game,) = json.loads(run("list", "kleine-monster", "--json").out)["games"]
    variants = {variant["name"]: variant for variant in game["available_variants"]}
    assert game["player_range"] == [2, 4]
    assert game["options"]["cards_to_win"]["one_of"] == [*range(1, 10)]
    assert variants["name-a-colour"]["requires"] == ["tranquil"]


def test_a_plugins_broken_game_is_named_and_the_rest_are_listed(tmp_path):
    (tmp_path / "odd.yaml").write_text("{rulekit: 1, name: Odd, players: 4-2, rules: {play: end}}")
    (tmp_path / "odd.py").write_text(
        "from pathlib import Path\nfrom rulekit.hooks import hookimpl\n@hookimpl\n"
        "def rulekit_rulesets(): return [Path(__file__).with_suffix('.yaml')]\n"
    )
    result = run("list", "--plugin", tmp_path / "odd.py")
    assert result.code == 0 and "`odd` is left out" in result.err and "tic-tac-toe" in result.out


def test_a_misspelt_game_gets_a_hint():
    result = run("list", "tic-tac-to")
    assert result.code == 1 and "did you mean `tic-tac-toe`?" in result.err
