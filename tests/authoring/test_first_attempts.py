"""A first attempt at a house rule works, or its hints lead to the meant rule within two edits.

After a change of wording, `python -m tests.authoring.test_first_attempts` writes the `hints` and
`mended` parts of first_attempts.txt anew, to be read in the diff.
"""

import contextlib
import re
import tempfile
from pathlib import Path

import pytest
import yaml

import rulekit
from rulekit.authoring.check import check
from rulekit.catalogue import Catalogue
from rulekit.testing.scenarios import run_scenario
from tests.authoring.running import run

FILE = Path(__file__).with_name("first_attempts.txt")
PREFACE, *TEXTS = FILE.read_text("utf-8").split("\n== ")
EXTRAS = ("said", "offered", "shown")


def parts(text):
    heading, _, rest = text.partition("\n")
    typed, *others = re.split(r"(?m)^-- (.*)\n", rest)
    return {"heading": heading, "typed": typed, **dict(zip(others[::2], others[1::2], strict=True))}


ATTEMPTS = {text.partition(":")[0]: parts(text) for text in TEXTS}


def checked(text):
    Path("ours.yaml").write_text(text, "utf-8")
    return check(Catalogue(), "ours.yaml", players=2)


def hints(report):
    return "".join(f"{d.span.line}: {d.message} | {d.hint}\n" for d in report.diagnostics)


def first_edit(typed):
    """What `check` says, and the text that it leads to."""
    report = checked(typed)
    mended = report.repair.text if report.repair else typed
    shown = "".join(f"{line}\n" for _, line in report.repair.changed_lines) if report.repair else ""
    return {"hints": hints(report), "mended": shown}, mended


def plays_as_meant(text, plays):
    scenario = yaml.safe_load(plays)
    extras = {key: scenario.pop(key) for key in EXTRAS if key in scenario}
    game = rulekit.loads(text + yaml.safe_dump({"scenarios": {"meant": scenario}}, width=1000))
    result = run_scenario(game, "meant")
    if result.failures:
        return result.failures
    events = result.match.events(0)
    found = {
        "said": lambda: [event["text"] for event in events if event["kind"] == "say"],
        "offered": lambda: sorted({str(move).split()[0] for move in result.match.legal(0)}),
        "shown": lambda: sum(len(e["pieces"]) for e in events if e["kind"] == "look"),
    }
    return {key: found[key]() for key, wanted in extras.items() if found[key]() != wanted} or True


@pytest.mark.parametrize("attempt", ATTEMPTS.values(), ids=ATTEMPTS)
def test_the_hints_lead_to_the_rule_that_was_meant(attempt, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    told, text = first_edit(attempt["typed"])
    assert told == {key: attempt.get(key, "") for key in told}
    if "second edit" in attempt:
        assert hints(checked(text)) == attempt["next hints"]
        old, _, new = attempt["second edit"].rstrip("\n").partition("\n")
        text = text.replace(old, new)
    assert plays_as_meant(text, attempt["plays"]) is True


def test_a_mended_rule_is_checked_played_and_compared_from_the_command_line(tmp_path):
    file, typed = tmp_path / "ours.yaml", ATTEMPTS["monster-wins"]["typed"]
    file.write_text(typed, "utf-8")
    first, lines = run("check", file), typed.splitlines()
    assert first.code == 1 and file.read_text("utf-8") == typed
    for number, line in re.findall(r"(?m)^ *(\d+) \| (.*)", first.err):
        lines[int(number) - 1] = line
    file.write_text("\n".join(lines), "utf-8")
    assert "is OK" in run("check", file, "--players", 2).out
    assert " wins" in run("play", file, "--seats", "searcher,searcher", "--seed", 1).out
    options = ("--seats", "searcher", "--games", 300, "--jobs", 1, "--seed", 1)
    assert "Games are shorter" in run("compare", "kleine-monster", "--variant", file, *options).out


def test_the_words_of_a_text_are_never_reworded(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    words = 'say "the cart is empty, so p wins \\1 \\g<0> #1" to everyone.'
    typed = f"rulekit: 1\nvariant_of: kids-of-catan\nrules:\n  rob(p): |\n    {words}\n"
    assert checked(typed).repair.text == typed.replace("everyone.", "players")


if __name__ == "__main__":
    written = [PREFACE]
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        for case in ATTEMPTS.values():
            told, text = first_edit(case["typed"])
            if "second edit" in case:
                told |= {"next hints": hints(checked(text)), "second edit": case["second edit"]}
            sections = (f"-- {k}\n{v}" for k, v in (*told.items(), ("plays", case["plays"])) if v)
            written.append(f"{case['heading']}\n{case['typed']}{''.join(sections)}")
    FILE.write_text("\n== ".join(written), "utf-8")
