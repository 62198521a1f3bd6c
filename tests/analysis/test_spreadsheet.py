import csv
import io
import statistics

import pytest

import rulekit
from rulekit.analysis import compare, simulate
from rulekit.analysis.runs.spreadsheet import as_csv
from tests.analysis.small_games import ENDINGS


def test_there_is_one_row_a_game_and_its_seed_begins_that_game():
    game, text = rulekit.loads(ENDINGS), io.StringIO()
    run = simulate(game, 301, seats="random,random:pace=2", rotate=True, seed=1, csv=text)
    rows = list(csv.DictReader(io.StringIO(text.getvalue())))
    assert [int(row["game"]) for row in rows] == list(range(301))
    assert [row["bot A"] for row in rows[:3]] == ["random", "random:pace=2", "random"]
    mean = statistics.mean(int(row["payoff B"]) for row in rows)
    assert mean == pytest.approx(run["seats.1.payoff_mean"].value)
    for row in rows[:40]:
        match = game.start(int(row["seed"]))
        match.play(0, "throw 1")
        assert row["outcome"] == match.outcome
        assert row["winners"].split() == ["AB"[seat] for seat in match.winners]
        assert row["metric even_face"] == str(match.metrics()["even_face"] or "")


def test_the_rows_of_a_comparison_name_their_run_and_share_their_columns():
    game, text = rulekit.load("pig", options={"target": 5}), io.StringIO()
    compare(game, game.with_settings(3), 10, seed=1, csv=text, backend="python")
    rows = list(csv.DictReader(io.StringIO(text.getvalue())))
    assert len(rows) == 20
    assert {(row["run"], row["bot C"]) for row in rows} == {("plain", ""), ("players=3", "random")}


@pytest.mark.parametrize("text", ["=1+1", "+1", "-x", "@SUM(A1)", "\t=1", " =1", '=a,"b"\n=c'])
def test_text_never_becomes_a_formula_and_numbers_stay_numbers(text):
    [[cell, number]] = csv.reader(io.StringIO(as_csv([[text, -1]])))
    assert cell.startswith("'") and number == "-1"
