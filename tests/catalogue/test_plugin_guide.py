"""The examples of docs/plugins.md, run as the plugins that they are."""

import random
import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from rulekit import hooks
from rulekit.catalogue import Catalogue
from rulekit.source.nodes import to_data

GUIDE = (Path(__file__).parents[2] / "docs" / "plugins.md").read_text("utf-8")


@pytest.fixture
def catalogue(tmp_path):
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)):
        (tmp_path / f"example{number}.py").write_text(code, "utf-8")
    return Catalogue(tmp_path.glob("*.py"))


def test_the_house_rule_lowers_the_goal(catalogue):
    game = to_data(catalogue.assemble("kleine-monster", ["sudden-death"]).root)
    assert game["options"]["cards_to_win"]["default"] == 1
    assert catalogue.assemble("tic-tac-toe", ["sudden-death"]).changes == ()


def test_the_function_gives_the_spread(catalogue):
    assert catalogue.functions()["spread"].call([4, 9, 2]) == 7


def test_the_bot_picks_among_the_first_moves(catalogue):
    bot = catalogue.bots()["hasty"](among=2)
    seat_view = SimpleNamespace(legal=["a", "b", "c"], random=random.Random(0))
    assert {bot.choose(seat_view) for _ in range(30)} == {"a", "b"}


def test_every_hook_is_in_the_guide():
    specified = {name for name in vars(hooks) if name.startswith("rulekit_")}
    assert set(re.findall(r"^\| `(rulekit_\w+)\(", GUIDE, re.MULTILINE)) == specified
