"""`rulekit test`, as an author runs it."""

import json
import subprocess
import sys

import pytest

from rulekit.cli import main
from tests.testing.seeded import FAULTS, SOUND


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    def run(text, *arguments):
        (tmp_path / "ladder.yaml").write_text(text, encoding="utf-8")
        with pytest.raises(SystemExit) as caught:
            main(["test", "ladder.yaml", *arguments])
        return caught.value.code, *capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    return run


def test_a_sound_game_passes_and_leaves_nothing_behind(tmp_path):
    (tmp_path / "ladder.yaml").write_text(SOUND, encoding="utf-8")
    command = [sys.executable, "-m", "rulekit", "test", "ladder.yaml", "--games", "20"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Play: 20 games" in done.stdout
    assert "2 to 4 players, with `goal` set: no fault." in done.stdout
    assert [path.name for path in tmp_path.iterdir()] == ["ladder.yaml"]


def test_a_fault_is_told_and_saved_so_that_replay_shows_it(run, capsys):
    code, out, _ = run(FAULTS["a dead end"].text)
    assert code == 1
    assert "Then Player A plays `climb`:\nladder.yaml:36:24: error: Player A must `spend`" in out
    assert out.endswith("To watch it: rulekit replay ladder.fault.json\n")
    with pytest.raises(SystemExit):
        main(["replay", "ladder.fault.json"])
    assert "Player A must `spend`, but has no legal move" in capsys.readouterr().out


def test_json_has_the_fault_and_the_path_of_its_save(run, tmp_path):
    code, out, _ = run(FAULTS["a dead end"].text, "--json", "--seed", "3", "--save", "x.json")
    report = json.loads(out)
    assert (code, report["passed"], report["seed"], report["save"]) == (1, False, 3, "x.json")
    assert report["fault"]["moves"] == [{"seat": 0, "move": "climb"}]
    assert report["fault"]["diagnostic"]["line"] == 36
    assert (tmp_path / "x.json").exists()


def test_a_fault_that_cannot_be_saved_is_still_told(run):
    code, out, err = run(FAULTS["a dead end"].text, "--save", "no/such/folder.json")
    assert code == 1
    assert "has no legal move" in out
    assert "To watch it" not in out
    assert "can't save to no/such/folder.json" in err


def test_players_and_options_that_are_given_stay_fixed(run):
    _, out, _ = run(SOUND, "--json", "--games", "3", "--players", "2", "--set", "goal=30")
    assert json.loads(out)["settings"] == [{"players": 2, "options": {}}]


def test_a_failed_scenario_fails_the_run_and_its_name_stays_text(run):
    scenario = 'scenarios:\n  "[bold]odd\\e[2J": {then: over}\n'
    code, out, _ = run(SOUND + scenario, "--games", "0")
    assert code == 1
    assert "Failed: [bold]odd\N{REPLACEMENT CHARACTER}[2J" in out
    assert "Scenarios: 0 of 1 pass." in out


def test_a_variant_is_tested_with_its_game(run, tmp_path):
    variant = "rulekit: 1\nvariant_of: ladder.yaml\nname: Slide\nafter:\n  climb: me.score -= 2\n"
    (tmp_path / "slide.yaml").write_text(variant, encoding="utf-8")
    code, out, _ = run(SOUND, "--variant", "slide.yaml")
    assert code == 1
    assert "the invariant `no score is negative` does not hold" in out
