"""`rulekit check`."""

import json
import queue
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import rulekit
from rulekit.authoring.trial_games import try_out
from tests.authoring.running import run

GAME = (Path(__file__).parents[1] / "language" / "number-race.yaml").read_text("utf-8")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def checked(old="", new="", *flags):
    Path("game.yaml").write_text(GAME.replace(old, new), "utf-8")
    return run("check", "game.yaml", *flags)


def test_a_good_game_is_checked_for_every_number_of_players():
    result = checked()
    assert (result.code, result.err) == (0, "")
    assert result.out.startswith("Number race is OK for 2 to 4 players")


def test_errors_come_with_a_count_and_exit_with_one():
    result = checked("goal:\n      win p", "gaol:\n      win q")
    assert (result.code, result.out) == (1, "")
    assert result.err.startswith("game.yaml:41:19: error:") and result.err.endswith("2 errors.\n")


def test_a_warning_does_not_fail():
    result = checked("vars:", "vars:\n  spare: 0")
    assert result.code == 0 and result.err.endswith("1 warning.\n") and "is OK" in result.out


def test_players_and_options_narrow_the_check():
    assert "a trial game for 4 players" in checked("deck, 3", "deck, 4").err
    assert "(with 4 players)" in checked("grid: 4x3", "line: 4 - count(players)").err
    assert checked("deck, 3", "deck, 4", "--players", 3).code == 0
    assert checked("deck, 3", "deck, goal / 5", "--set", "goal=20").code == 1
    assert "2 to 4 players, not 7" in checked("", "", "--players", 7).err


def test_a_fault_in_what_is_said_is_found():
    result = checked("p may lay", 'say "{table[a1].piece.rank}"\n    p may lay')
    assert result.code == 1 and "`table[a1].piece` is `none`" in result.err


def test_json_has_each_place_and_nothing_else_is_printed():
    result = checked("shuffle deck", "shuffle dekc", "--json")
    report = json.loads(result.out)
    assert (result.code, result.err, report["passed"], report["warnings"]) == (1, "", False, [])
    assert report["errors"] == [
        {
            "file": "game.yaml",
            "line": 32,
            "column": 13,
            "severity": "error",
            "message": "`dekc` is not a zone",
            "hint": "did you mean `deck`?",
        }
    ]


@pytest.mark.parametrize("arguments", [["missing.yaml"], ["pig", "--plugin", "missing.py"], ["."]])
def test_a_fault_with_no_line_is_json_too(arguments):
    result = run("check", *arguments, "--json")
    (fault,) = json.loads(result.out)["errors"]
    assert result.code == 1 and fault["line"] is None and fault["message"]


def test_a_variants_mistake_points_into_its_file_and_its_near_name_is_told():
    checked()
    Path("rule.yaml").write_text("rulekit: 1\nvariant_of: game\nrules:\n  turns(p): win q\n")
    lines = [line for line in run("check", "rule.yaml").err.split("\n") if "yaml:" in line]
    assert [line.split(": ")[:2] for line in lines] == [
        ["rule.yaml:4:17", "error"],
        ["rule.yaml:4:3", "warning"],
    ]


def test_a_strategy_that_a_variant_has_outdated_gets_a_warning():
    checked("rules:", "strategies:\n  keen: {lay: worth(card)}\nrules:")
    Path("rule.yaml").write_text(
        "rulekit: 1\nvariant_of: game\nremove: [define.worth]\n"
        "actions: {lay: {do: move card to spot}}\n"
    )
    result = run("check", "rule.yaml")
    assert result.code == 0 and "a variant has outdated the strategy `keen`" in result.err


def test_a_listener_hears_nothing_of_trial_games():
    Path("ear.py").write_text(
        "from rulekit.hooks import hookimpl\n@hookimpl\ndef rulekit_event(event): print('heard')\n"
    )
    result = checked("", "", "--plugin", "ear.py")
    assert result.code == 0 and "heard" not in result.out


@pytest.mark.skipif(sys.platform == "win32", reason="it sends Ctrl-C as a POSIX signal")
def test_watch_checks_again_when_the_variant_or_its_game_is_saved():
    checked()
    command = [sys.executable, "-m", "rulekit", "check", "rule.yaml", "--watch", "--json"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A test run in the background would pass on that it ignores Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        lines = queue.Queue()
        threading.Thread(target=lambda: [*map(lines.put, child.stdout)], daemon=True).start()
        try:
            assert not json.loads(lines.get(timeout=60))["passed"]
            for name, text, is_ok in [
                ("rule.yaml", "rulekit: 1\nvariant_of: game\noptions: {goal: 6}\n", True),
                ("game.yaml", GAME.replace("win p", "win q"), False),
                ("game.yaml", GAME, True),
            ]:
                Path(name).write_text(text, "utf-8")
                assert json.loads(lines.get(timeout=60))["passed"] is is_ok
            child.send_signal(signal.SIGINT)
            assert (child.wait(timeout=60), child.stderr.read()) == (0, "")
        finally:
            child.kill()


def test_discard_leads_to_the_pile_of_that_name():
    Path("game.yaml").write_text(
        GAME.replace("zones:", "zones:\n  discards: {holds: cards}").replace(
            "p.score += roll(die)", "discard p.hand"
        ),
        "utf-8",
    )
    assert "write `move p.hand to discards`" in run("check", "game.yaml").err


def test_a_fault_in_the_games_own_line_names_the_change_of_the_variant():
    Path("game.yaml").write_text(GAME.replace("p may lay", "p must lay"), "utf-8")
    variant = "rulekit: 1\nvariant_of: game.yaml\nactions:\n  lay: {and_when: card.rank > 6}\n"
    Path("ours.yaml").write_text(variant, "utf-8")
    assert (
        "look first at the change to `actions.lay` at ours.yaml:4:" in run("check", "ours.yaml").err
    )
    assert "look first" not in run("check", "game.yaml").err


def test_a_variant_that_is_named_as_a_game_does_not_hide_it_from_those_beside_it(tmp_path):
    for name, target in (("pig", 50), ("long", 200)):
        text = f"rulekit: 1\nvariant_of: pig\noptions: {{target: {target}}}\n"
        (tmp_path / f"{name}.yaml").write_text(text, "utf-8")
    assert rulekit.load(tmp_path / "pig.yaml").options["target"] == 50
    assert rulekit.load(tmp_path / "long.yaml").options["target"] == 200


def test_a_loop_that_never_ends_is_not_run_again_for_its_values(monkeypatch):
    monkeypatch.delattr("rulekit.engine.trace._Rerun")
    game = rulekit.loads("rulekit: 1\nvariant_of: pig\nbefore: {play: 'while true: roll(die)'}")
    (fault,) = try_out(game).diagnostics
    assert "goes on too long" in fault.message
