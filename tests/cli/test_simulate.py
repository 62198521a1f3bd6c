import csv
import json
import os
import signal
import sys
from pathlib import Path

import pexpect
import psutil
import pytest

import rulekit
from rulekit import extras
from rulekit.cli.app import main
from tests.analysis.small_games import ENDINGS, FAULTY, PLUGIN, WITH_PLUGIN

SHORT = "rulekit: 1\nvariant_of: endings\nname: Short\noptions:\n  sides: {default: 5}\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")
    files = {"endings.yaml": ENDINGS, "faulty.yaml": FAULTY, "short.yaml": SHORT}
    for name, text in (files | {"mine.py": PLUGIN, "plugged.yaml": WITH_PLUGIN}).items():
        Path(name).write_text(text)

    def run(line, code=0):
        with pytest.raises(SystemExit) as caught:
            main(line.split())
        printed = capsys.readouterr()
        assert caught.value.code == code, printed.err
        return printed

    return run


def test_simulate_prints_sentences_tables_and_a_histogram(run):
    out = run("simulate tic-tac-toe --seed 1").out
    for words in ("1,000 games for 2 players", "Player A has an edge", "95% interval", "█"):
        assert words in out
    assert all(line == line.rstrip() for line in out.splitlines())


def test_simulate_prints_json_and_writes_its_files(run):
    out = run("simulate endings.yaml --games 50 --json --csv a.csv --report a.html").out
    data = json.loads(out)
    assert (data["format"], data["games"], data["backend"]) == (1, 50, "native")
    assert data["seats"][0].keys() >= {"win_rate", "win_rate_ci", "payoff_mean"}
    assert len(Path("a.csv").read_text().splitlines()) == 51
    assert Path("a.html").read_text().startswith("<!doctype html>")


def test_a_dash_prints_the_rows_and_nothing_else(run):
    out = run("simulate endings.yaml --games 5 --csv - --backend python").out
    assert [row["game"] for row in csv.DictReader(out.splitlines())] == list("01234")


def test_a_rule_error_leaves_a_save_and_spares_an_older_file(run):
    Path("a.csv").write_text("older")
    err = run("simulate faulty.yaml --seed 1 --csv a.csv", 1).err
    [save] = Path().glob("fault-*.json")
    match = rulekit.resume(save)
    assert "faulty.yaml:10:" in err and f"--seed {match.seed}" in err and f"replay {save}" in err
    assert "faulty.yaml:10:" in match.notes["fault"]
    assert Path("a.csv").read_text() == "older" and not list(Path().glob(".*"))


def test_auto_says_once_why_not_native_and_native_never_falls_back(run):
    line = "compare plugged.yaml --plugin mine.py --sweep sides=4,5 --games 10 --json"
    printed = run(line)
    assert printed.err.count("`twice`, a plugin's Python function") == 1
    assert json.loads(printed.out)["base"]["backend"] == "python"
    assert not run(f"{line} --backend python").err
    assert "native back end can't be used" in run(f"{line} --backend native", 1).err


@pytest.mark.parametrize(
    ("flag", "extra", "code"),
    [("", "fast", 0), ("--backend native", "fast", 1), ("--report a.html", "report", 1)],
)
def test_a_missing_extra_is_named(run, monkeypatch, flag, extra, code):
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    assert f"rulekit-games[{extra}]" in run(f"simulate endings.yaml {flag}", code).err


@pytest.mark.parametrize(
    "change", ["short.yaml", "endings.yaml --variant short.yaml", "endings.yaml --set sides=5"]
)
def test_compare_takes_the_plain_game_as_its_base(run, change):
    data = json.loads(run(f"compare {change} --games 500 --seed 1 --backend python --json").out)
    assert [data[side]["options"]["sides"] for side in ("base", "changed")] == [6, 5]
    assert (
        data["differences"][0]["figure"] == "turns.mean" and data["differences"][0]["significant"]
    )


def test_compare_leads_with_sentences(run):
    lines = run("compare kleine-monster --variant tranquil --games 100 --backend python").out
    assert lines.splitlines()[3].startswith("- Games are shorter: ")
    assert "More games are needed" in lines


def test_a_sweep_takes_ranges_among_its_values(run):
    line = "compare pig --games 10 --backend python --seed 1 --json --sweep target=2..4,3,9"
    names = [step["name"] for step in json.loads(run(line).out)["sweep"]]
    assert names == ["target=2", "target=3", "target=4", "target=9"]


def test_a_sweep_goes_over_players_or_an_option(run):
    line = "compare pig --set target=5 --games 20 --backend python --sweep players=2,4"
    line += " --seed 1"
    steps = json.loads(run(f"{line} --json").out)["sweep"]
    assert [(step["name"], step["changed"]["players"]) for step in steps] == [
        ("players=2", 2),
        ("players=4", 4),
    ]
    out = run(line).out
    assert out.startswith("Pig: plain against target=5 with players=2 and players=4\n")
    assert "Wins of Player D" in out


def test_a_strategy_that_a_variant_has_outdated_gets_a_clear_message(run):
    Path("kept.yaml").write_text(
        f"{ENDINGS}define:\n  top: 3\nstrategies:\n  high:\n    throw: top\n"
    )
    Path("cut.yaml").write_text("rulekit: 1\nvariant_of: kept\nname: Cut\nremove: [define.top]\n")
    err = run("compare cut.yaml --seats high", 1).err
    assert "in the run `cut`, a variant has outdated the strategy `high`" in err
    run("compare cut.yaml --games 10 --jobs 2 --backend python")


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("simulate endings.yaml --games 0", 2, "--games"),
        ("simulate endings.yaml --backend gpu", 2, "--backend"),
        ("simulate endings.yaml --json --csv -", 2, "a place of its own"),
        ("simulate endings.yaml --csv a --report a", 2, "a place of its own"),
        ("simulate endings.yaml --csv nowhere/a.csv", 1, "can't write nowhere/a.csv"),
        ("simulate endings.yaml --report .", 1, "can't write .: is a directory"),
        ("simulate endings.yaml --seats=", 1, "is not a seat"),
        ("compare endings.yaml --sweep sides", 2, "not like OPTION=A,B,C"),
        ("compare endings.yaml --sweep sides=6..4", 2, "goes upwards"),
        ("compare endings.yaml --sweep sides=1..999999", 2, "at most 100"),
        ("compare endings.yaml --sweep players=two", 2, "whole numbers"),
        ("compare endings.yaml --sweep sides=1 --set sides=2", 2, "also set"),
        ("compare endings.yaml --sweep sides=1 --sweep players=2", 2, "one option at a time"),
        ("compare endings.yaml --sweep sides=1,9", 1, "sides"),
    ],
)
def test_wrong_input_is_refused_in_words(run, line, code, words):
    assert words in run(line, code).err


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_prints_what_was_gathered_and_leaves_no_worker(jobs):
    arguments = ["-m", "rulekit", "simulate", "tic-tac-toe", "--games", str(10**11), "--jobs", jobs]
    env = os.environ | {"TERM": "xterm"}
    with pexpect.spawn(sys.executable, arguments, timeout=120, encoding="utf-8", env=env) as child:
        child.expect(r"\d,\d\d\d games")
        workers = psutil.Process(child.pid).children()
        os.killpg(child.pid, signal.SIGINT)
        printed = child.read()
    assert child.exitstatus == 130 and "Traceback" not in printed
    assert "Stopped after" in printed and "Player A has an edge" in printed
    _, alive = psutil.wait_procs(workers, timeout=2)
    assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in alive)
