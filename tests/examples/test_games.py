"""Games that are not on the shelf get all that the bundled ones do."""

import json
from pathlib import Path

import pytest
from pettingzoo.test import api_test

import rulekit
from rulekit.adapters.pettingzoo import to_pettingzoo
from rulekit.cli import main

GAMES = sorted((Path(__file__).parents[2] / "examples" / "games").glob("*.yaml"))
pytestmark = pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)


@pytest.fixture
def run(path, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(command, *flags):
        with pytest.raises(SystemExit) as ended:
            main([command, str(path), *" ".join(flags).split(), "--seed", "1", "--json"])
        printed = capsys.readouterr().out
        assert not ended.value.code, printed
        return json.loads(printed)

    return run


def test_it_is_checked_and_tested_without_a_warning(run):
    assert run("check")["warnings"] == []
    tested = run("test", "--games 1")
    assert tested["passed"] and len(tested["scenarios"]) >= 3


def test_it_is_played_to_the_end_with_every_blank_filled(run):
    events = run("play", "--seats random")["events"]
    assert events[-1]["kind"] == "end"
    assert not [event["text"] for event in events if "{" in event["text"]]


def test_comparing_finds_that_a_turn_limit_shortens_it(run):
    limit = "--variant turn-limit --set turn_limit=10"
    compared = run("compare", limit, "--games 10 --backend python")
    assert compared["base"]["turns"]["mean"] > compared["changed"]["turns"]["mean"] == 10


@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
def test_pettingzoo_accepts_it(path):
    api_test(to_pettingzoo(rulekit.load(path)), num_cycles=20)
