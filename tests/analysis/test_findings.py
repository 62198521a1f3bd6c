"""The docs' figures and examples stay true as the rules and the engine change."""

import re
from pathlib import Path

import pytest

import rulekit
from rulekit.analysis import simulate

DOCS = Path(__file__).parents[2] / "docs"
FINDINGS = (DOCS / "findings.md").read_text(encoding="utf-8")
CHILD = "searcher:pace=0.5:memory=0.5:slips=0.1"


def table(heading):
    """Each row's names, and then its other cells."""
    lines = FINDINGS.split(f"\n| {heading} |")[1].split("\n\n")[0].splitlines()[2:]
    rows = [line.strip("| ").split(" | ") for line in lines]
    assert rows
    return [(re.findall("`(.+?)`", first), *cells) for first, *cells in rows]


def holds(game, seats, written, rotate=True):
    run = simulate(game, 4000, seats=seats, rotate=rotate, seed=2)
    return run["bots.0.win_rate"].value == pytest.approx(float(written[:-1]) / 100, abs=0.03)


def test_what_memory_and_speed_are_worth():
    games = [rulekit.load("kleine-monster", variants=chosen) for chosen in ([], ["tranquil"])]
    for [bot], *rates in table("BOT"):
        for game, rate in zip(games, rates, strict=True):
            assert holds(game, f"{bot},searcher", rate), (game, bot)


def test_how_often_the_child_wins():
    for variants, rate, _ in table("VARIANT"):
        game = rulekit.load("kleine-monster", variants=variants)
        assert holds(game, f"{CHILD},searcher", rate, rotate=False), variants


def test_what_choices_are_worth():
    for [seats], rate, _ in table("SEATS"):
        assert holds(rulekit.load("kids-of-catan", players=seats.count(",") + 1), seats, rate)


def test_the_guides_program_runs(capsys):
    [program] = re.findall(r"```python\n(.*?)```", (DOCS / "measuring.md").read_text("utf-8"), re.S)
    exec(program, {})
    assert "Turns a game -" in capsys.readouterr().out
