import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from rulekit.catalogue import Catalogue
from rulekit.errors import RulekitError, RulesetError
from rulekit.hooks import HouseRule, PluginFunction, hookimpl
from rulekit.source.nodes import to_data

CHECKOUT = Path(__file__).parents[2]
GAME = """
rulekit: 1
name: Duel
players: 2
zones: {box: , deck: {seen_by: nobody}, hand: {seen_by: owner}, brow: {seen_by: others}}
rules: {play: end}
"""
IMPORTS = "from rulekit.hooks import *\n"


def hook(name, body, parameters=""):
    return f"{IMPORTS}@hookimpl\ndef rulekit_{name}({parameters}):\n    {body}\n"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lays a package out as pip does, where only this test finds it."""
    monkeypatch.syspath_prepend(tmp_path)
    modules = []

    def install(name, code):
        modules.append(f"{name}_plugin")
        (tmp_path / f"{name}_plugin.py").write_text(code)
        info = tmp_path / f"{name}-2.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Name: {name}\nVersion: 2.0\n")
        (info / "entry_points.txt").write_text(f"[rulekit]\n{name} = {name}_plugin\n")

    yield install
    for module in modules:
        sys.modules.pop(module, None)


class Offering:
    __version__ = "3"

    def __init__(self, vary):
        self.vary = vary

    @hookimpl
    def rulekit_variants(self):
        return [HouseRule("mine", self.vary, requires=("turn-limit",))]

    @hookimpl
    def rulekit_functions(self):
        return [PluginFunction("total", sum, ("ints",), "int")]


def test_open_hands_shows_hands_and_keeps_the_deck_hidden():
    zones = to_data(Catalogue().assemble_text(GAME, ["open-hands"]).root)["zones"]
    seen = {name: zone["seen_by"] for name, zone in zones.items() if zone}
    assert seen == {"deck": "nobody", "hand": "everyone", "brow": "everyone"}


@pytest.mark.parametrize(("own", "default"), [("", 50), ("max_turns: 9", 9), ("max_turns: 99", 50)])
def test_turn_limit_adds_an_option_that_never_lengthens_the_game(own, default):
    game = to_data(Catalogue().assemble_text(GAME + own, ["turn-limit"]).root)
    assert (game["max_turns"], game["options"]["turn_limit"]["default"]) == ("turn_limit", default)


def test_a_house_rule_sees_the_game_as_varied_so_far_and_cannot_alter_it():
    def vary(game):
        game["rules"].clear()
        return {"options": {"turn_limit": game["options"]["turn_limit"]["default"] + 1}}

    assembly = Catalogue([Offering(vary)]).assemble_text(GAME, ["mine"])
    assert to_data(assembly.root)["options"]["turn_limit"]["default"] == 51
    assert to_data(assembly.root)["rules"] == {"play": "end"}
    assert assembly.plugins == {"turn-limit": "1", "Offering": "3"}


def test_a_house_rules_data_is_checked_like_a_file():
    with pytest.raises(RulesetError, match=r"<mine>:\d+:1: error: `zone` is not a key"):
        Catalogue([Offering(lambda game: {"zone": {}})]).assemble_text(GAME, ["mine"])


@pytest.mark.parametrize(
    ("vary", "words"), [(lambda game: game["dice"], "KeyError"), (lambda game: None, "a mapping")]
)
def test_a_house_rule_that_fails_is_blamed_on_its_plugin(vary, words):
    with pytest.raises(RulekitError, match=f"the plugin `Offering` is broken: .*{words}"):
        Catalogue([Offering(vary)]).assemble_text(GAME, ["mine"])


def test_catalogues_share_nothing():
    function = Catalogue([Offering(dict)]).functions()["total"]
    assert (function.plugin, function.version, function.call([1, 2])) == ("Offering", "3", 3)
    assert "total" not in Catalogue().functions()


def test_a_plugin_file_is_run_afresh_and_watched(tmp_path):
    path = tmp_path / "ours.py"
    dataclass = "import dataclasses\n@dataclasses.dataclass\nclass Bot:\n    depth: 'int' = 1\n"
    for name in ("first", "second"):
        path.write_text(dataclass + hook("bots", f"return {{'{name}': Bot}}"))
        catalogue = Catalogue([str(path)])
        assert catalogue.bots()[name](depth=2).depth == 2
    assert path in catalogue.assemble("tic-tac-toe").files


BROKEN = {
    "import": ("import nothing_like_it", "ModuleNotFoundError"),
    "syntax": ("def (", "SyntaxError"),
    "exit": ("raise SystemExit(3)", "SystemExit"),
    "misspelt hook": (hook("bot", "pass"), "did you mean `rulekit_bots`?"),
    "unmarked hook": ("def rulekit_bots(): pass", "needs `@hookimpl`"),
    "no hook": ("x = 1", "no function marked"),
    "wrong argument": (hook("bots", "pass", "game"), "{'game'}"),
    "raises": (hook("functions", "1 / 0"), "bad_plugin.py:4"),
    "raises later": (hook("variants", "yield 1 / 0"), "ZeroDivisionError"),
    "wrong result": (hook("bots", "return ['a']"), "must return a mapping"),
    "missing file": (hook("rulesets", "return ['gone.yaml']"), "not a file"),
    "wrong type": (
        hook("functions", "return [PluginFunction('f', abs, ('float',), 'int')]"),
        "the parameters of `f`",
    ),
}


@pytest.mark.parametrize(("code", "words"), BROKEN.values(), ids=BROKEN)
def test_a_broken_plugin_is_named_and_skipped_unless_asked_for(install, code, words):
    install("bad", code)
    install("good", hook("bots", "return {'fine': dict}"))
    catalogue = Catalogue()
    assert catalogue.assemble("kleine-monster", ["tranquil"]).variants == ("tranquil",)
    assert "fine" in catalogue.bots()
    (skipped,) = catalogue.skipped
    assert skipped.name == "bad"
    assert words in skipped.reason
    with pytest.raises(RulekitError, match="the plugin `bad` is broken"):
        Catalogue(["bad"]).assemble("kleine-monster", ["tranquil"])


def test_a_plugins_broken_file_is_left_out_of_a_listing(install, tmp_path):
    (tmp_path / "odd.yaml").write_text("rulekit: 1\nvariant_of: any\nzone:")
    install("odd", hook("variants", f"return [{str(tmp_path / 'odd.yaml')!r}]"))
    catalogue = Catalogue()
    assert "odd" not in [entry.name for entry in catalogue.variants("tic-tac-toe")]
    assert "odd.yaml:3:1: `zone` is not a key" in str(catalogue.skipped[0])
    with pytest.raises(RulekitError, match="has no variant `x`"):
        catalogue.assemble("tic-tac-toe", ["x"])
    with pytest.raises(RulesetError, match="`zone` is not a key"):
        catalogue.assemble("tic-tac-toe", ["odd"])


def test_only_a_plugin_that_is_asked_for_can_replace_a_bundled_game(install, tmp_path):
    (tmp_path / "tic-tac-toe.yaml").write_text(GAME)
    install("rival", hook("rulesets", f"return [{str(tmp_path / 'tic-tac-toe.yaml')!r}]"))
    assert Catalogue().assemble("tic-tac-toe").root.text("name") == "Tic-tac-toe"
    assert "`rival` offers this game" in Catalogue().skipped[0].reason
    assert Catalogue(["rival"]).assemble("tic-tac-toe").root.text("name") == "Duel"


def test_an_unknown_plugin_is_refused():
    with pytest.raises(RulekitError, match="did you mean `open-hands`"):
        Catalogue(["open_hands"])
    with pytest.raises(RulekitError, match="no plugin `os` is installed"):
        Catalogue(["os"])
    with pytest.raises(RulekitError, match="there is no plugin file"):
        Catalogue(["nowhere.py"])


def test_listeners_get_a_copy_and_a_broken_one_is_dropped(install):
    assert Catalogue().listener() is None
    install("deaf", hook("event", "event['seats'].clear(); 1 / 0", "event"))
    heard = []

    class Ear:
        @hookimpl
        def rulekit_event(self, event):
            heard.append(event)

    catalogue, event = Catalogue([Ear()]), {"seats": [0]}
    listener = catalogue.listener()
    listener(event)
    listener(event)
    assert [event, *heard] == [{"seats": [0]}] * 3
    assert [skipped.name for skipped in catalogue.skipped] == ["deaf"]


USE_THE_EXAMPLE = """
import json, random, types
from rulekit.catalogue import Catalogue

catalogue = Catalogue()
moves = [types.SimpleNamespace(action=action) for action in ("peek", "found", "peek")]
seat_view = types.SimpleNamespace(legal=moves, random=random.Random(0))
print(json.dumps([
    catalogue.assemble("kleine-monster", ["twins"]).plugins,
    catalogue.assemble("kleine-monster").changes,
    catalogue.functions()["most_alike"].call(["red", "blue", "red"]),
    catalogue.bots()["creature"](favourite="found").choose(seat_view).action,
    catalogue.skipped,
]))
"""


def test_the_example_plugin_installs_and_offers_a_variant_a_function_and_a_bot(tmp_path):
    source = shutil.copytree(CHECKOUT / "plugins" / "example", tmp_path / "example")
    offline = ["--no-index", "--no-build-isolation", "--disable-pip-version-check", "--quiet"]
    pip = [sys.executable, "-m", "pip", "install", *offline, "--target", tmp_path / "site", source]
    subprocess.run(pip, check=True)
    environment = os.environ | {"PYTHONPATH": f"{tmp_path / 'site'}{os.pathsep}{CHECKOUT}"}
    printed = subprocess.check_output([sys.executable, "-c", USE_THE_EXAMPLE], env=environment)
    assert json.loads(printed) == [{"example": "0.1.0"}, [], 2, "found", []]
