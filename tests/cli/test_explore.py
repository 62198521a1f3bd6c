"""`rulekit explore`, as its user meets it."""

import json
import os
import sys
from pathlib import Path

import pexpect
import pytest

from rulekit.cli.app import main


@pytest.fixture
def explore(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(["explore", *map(str, arguments)])
        printed = capsys.readouterr()
        return stop.value.code, printed.out, printed.err

    return run


def rows(out):
    return [" ".join(line.split()) for line in out.splitlines()]


def test_a_small_game_is_reported_whole(explore):
    code, out, err = explore("kuhn-poker")
    assert (code, err) == (0, "")
    assert {
        "30 games and 48 positions in all.",
        "2 24 24 18",
        "Player A wins 15 9/16 56.2500%",
        "Player B 6 -1/8 -0.125000",
    } <= set(rows(out))


def test_json_has_each_fraction_with_its_value(explore):
    data = json.loads(explore("kuhn-poker", "--json")[1])
    assert (data["game"], data["games"], data["stopped"]) == ("kuhn-poker", 30, None)
    assert data["seats"][0] == {
        "wins": {"fraction": "9/16", "value": 0.5625},
        "payoff": {"fraction": "1/8", "value": 0.125},
        "information_sets": 6,
    }


def test_quick_leaves_out_information_sets_and_nothing_else(explore):
    _, out, _ = explore("kuhn-poker", "--quick")
    assert {"Player A wins 15 9/16 56.2500%", "Player B -1/8 -0.125000"} <= set(rows(out))


def test_a_depth_gives_no_mean_payoff_as_games_go_on(explore):
    _, out, _ = explore("tic-tac-toe", "--depth", 5)
    assert {"Player A wins 1,440 2/21 9.5238%", "Goes on 19/21 90.4762%"} <= set(rows(out))
    assert "payoff" not in out


def test_a_spent_budget_is_named_beside_the_result(explore):
    code, out, err = explore("othello", "--positions", 100, "--json")
    assert (code, json.loads(out)["stopped"]) == (0, "positions")
    assert [level["sequences"] for level in json.loads(out)["levels"]] == [1, 4, 12, 56]
    assert "100 positions; --positions raises it" in err


def test_a_game_with_no_longest_length_says_so(explore):
    _, out, _ = explore("pig", "--set", "target=2", "--players", 3)
    assert "there is no longest game" in " ".join(rows(out))
    assert any(row.startswith("Player C wins") for row in rows(out))


def test_a_long_game_with_huge_counts_is_shortened_on_screen_but_not_in_json(explore, tmp_path):
    path = tmp_path / "long.yaml"
    path.write_text(
        "{rulekit: 1, name: '[red]Long', players: 1, actions: {pick: {choose: n in 0..9}},\n"
        " rules: {play: 'repeat 4400: players[0] must pick'}}"
    )
    _, out, _ = explore(path)
    assert rows(out)[:2] == ["[red]Long, 1 player", "1.000e+4400 games and 4,401 positions in all."]
    assert len(rows(out)) < 50
    assert f'"games": 1{"0" * 4400},' in explore(path, "--json")[1]


@pytest.mark.parametrize("flag", ["--depth=-1", "--seconds=0", "--positions=x"])
def test_a_budget_that_makes_no_sense_is_wrong_usage(explore, flag):
    assert explore("tic-tac-toe", flag)[0] == 2


def test_a_terminal_shows_progress_and_ctrl_c_prints_what_is_known():
    arguments = ["-m", "rulekit", "explore", "connect-four", "--seconds", "600"]
    environment = os.environ | {"TERM": "xterm"}
    with pexpect.spawn(sys.executable, arguments, env=environment, timeout=120) as child:
        child.expect(r"Depth [4-9], [\d,]+ positions; stops at 500,000 positions, 600 s")
        child.sendintr()
        child.expect(r"3 +343 +238")
        child.expect("Stopped by Ctrl-C")
        child.expect(pexpect.EOF)
    assert child.exitstatus == 130


def test_the_manuals_example_is_what_the_command_prints(explore):
    manual = (Path(__file__).parents[2] / "docs" / "exploring.md").read_text(encoding="utf-8")
    shown = manual.split("$ rulekit explore kuhn-poker\n")[1].split("```")[0]
    assert rows(explore("kuhn-poker")[1]) == rows(shown)
