"""The docs' figures and examples stay true as the rules and the engine change."""

import re
from math import sqrt
from pathlib import Path

import rulekit
from rulekit.analysis import simulate
from tests.tolerances import near_mean, near_rate

DOCS = Path(__file__).parents[2] / "docs"
FINDINGS = (DOCS / "findings.md").read_text(encoding="utf-8")
CHILD = "searcher:pace=0.5:memory=0.5:slips=0.1"
GAMES = 20_000


def table(heading):
    """Each row's names, and then its other cells."""
    lines = FINDINGS.split(f"\n| {heading} |")[1].split("\n\n")[0].splitlines()[2:]
    rows = [line.strip("| ").split(" | ") for line in lines]
    assert rows
    return [(re.findall("`(.+?)`", first), *cells) for first, *cells in rows]


def near(written, games_in_the_docs):
    return near_rate(float(written.removesuffix("%")) / 100, GAMES, games_in_the_docs, 0.001)


def near_turns(written, run, games_in_the_docs):
    least, most = run["turns.mean"].interval
    deviation = (most - least) / 2 / 1.96 * sqrt(GAMES)
    return near_mean(float(written), deviation, GAMES, games_in_the_docs, 0.1)


def played(game, seats, rotate=False):
    return simulate(game, GAMES, seats=seats, rotate=rotate, seed=2)


def test_a_rate_of_a_tenth_of_a_point_is_told_from_none_and_from_three_times_as_much():
    assert [rate == near("0.1%", 100_000) for rate in (0, 0.001, 0.003)] == [False, True, False]


def test_what_memory_and_speed_are_worth():
    games = [rulekit.load("kleine-monster", variants=chosen) for chosen in ([], ["tranquil"])]
    for [bot], *rates in table("BOT"):
        for game, rate in zip(games, rates, strict=True):
            run = played(game, f"{bot},searcher", rotate=True)
            assert run["bots.0.win_rate"].value == near(rate, 100_000), (game, bot)


def test_how_often_the_child_wins():
    for variants, rate, turns in table("VARIANT"):
        run = played(rulekit.load("kleine-monster", variants=variants), f"{CHILD},searcher")
        assert run["bots.0.win_rate"].value == near(rate, 100_000), variants
        assert run["turns.mean"].value == near_turns(turns, run, 100_000), variants


def test_what_choices_are_worth():
    for [seats], *rates in table("SEATS"):
        run = played(rulekit.load("kids-of-catan", players=seats.count(",") + 1), seats, True)
        measured = [run[f"bots.{bot}.win_rate"].value for bot in (0, 1)]
        assert measured == [near(rate, 20_000) for rate in rates], seats


def test_what_more_players_do():
    for players, (_, turns, _, shared, by_seat) in enumerate(table("N"), 2):
        run = played(rulekit.load("kids-of-catan", players=players), "eager")
        assert run["turns.mean"].value == near_turns(turns, run, 20_000)
        assert run["shared_win_rate"].value == near(shared, 20_000)
        measured = [run[f"seats.{seat}.win_rate"].value for seat in range(players)]
        assert measured == [near(rate, 20_000) for rate in by_seat.split(", ")]


def test_the_guides_program_runs(capsys):
    [program] = re.findall(r"```python\n(.*?)```", (DOCS / "measuring.md").read_text("utf-8"), re.S)
    exec(program, {})
    assert "Turns a game -" in capsys.readouterr().out
