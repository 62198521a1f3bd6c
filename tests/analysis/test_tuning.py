import json
import signal
from functools import cache
from pathlib import Path

import pytest

import rulekit
from rulekit.analysis import TuningInterrupted, simulate, tune
from rulekit.analysis.tuning import search
from tests.authoring.running import run
from tests.tolerances import near_rate

RACE = """
rulekit: 1
name: Race
players: 2
options:
  head_start: 0
  goal: 20
  mode: {default: plain, one_of: [plain, tied]}
  spare: {default: 1, one_of: 0..5}
dice: {die: {faces: 1..6}}
vars: {score: {per: player, start: 0}}
actions: {throw: {do: me.score += roll(die)}}
rules:
  setup: players[1].score = head_start + 0 / (spare + players[0].score)
  play: |
    take turns as p:
      p must throw
      if p.score >= goal and mode == tied: end
      if p.score >= goal: win p
metrics: {lead: "players[0].score > players[1].score"}
"""
QUICK = {"seed": 1, "backend": "python", "seconds": 600}


@pytest.fixture(autouse=True)
def race(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(search, "_TRIAL_GAMES", 200)
    monkeypatch.setattr(search, "_RACE_GAMES", (800,))
    monkeypatch.setattr(search, "_LAST_GAMES", 1000)
    Path("race.yaml").write_text(RACE)
    return rulekit.load("race.yaml")


@cache
def first_wins(own, other):
    """The exact chance of the player to move, who needs `own` pips more."""
    return sum(1 if pips >= own else 1 - first_wins(other, own - pips) for pips in range(1, 7)) / 6


def test_it_finds_the_head_start_that_is_exactly_fairest(race, monkeypatch):
    monkeypatch.setattr(search, "_RACE_GAMES", (8_000, 32_000))
    monkeypatch.setattr(search, "_LAST_GAMES", 50_000)
    fairest = min(range(6), key=lambda start: abs(first_wins(20, 20 - start) - 0.5))
    found = tune(race, {"head_start": range(6)}, "fair", seed=1, seconds=600)
    assert found.values == {"head_start": fairest} and found.simulation.games == 50_000
    exact = first_wins(20, 20 - fairest)
    assert found.figures["seats.0.win_rate"] == pytest.approx(exact, abs=0.01)
    assert found.figures["fair"] == pytest.approx(abs(exact - 0.5), abs=0.01)
    assert found.simulation.plan.seed not in [trial.plan.seed for trial in found.trials]


def test_optuna_finds_a_length_in_a_range_too_large_to_try(race, capfd):
    found = tune(race, {"goal": "1..120"}, {"length": 12}, **QUICK)
    assert found.reached and 11.4 <= found.figures["turns.mean"] == found.figures["length"] <= 12.6
    assert len(found.trials) < 60 and capfd.readouterr() == ("", "")


def test_it_says_when_no_setting_reaches_the_aim(race):
    found = tune(race, {"goal": [5, 10]}, ["turns=100", "lead=0%..100%"], **QUICK)
    assert (found.reached, found.settled, found.values) == (False, True, {"goal": 10})
    assert found.verdict() == "No setting reaches the aims. The nearest is goal=10."
    assert [aim["reached"] for aim in found.to_dict()["aims"]] == [False, True]


@pytest.mark.parametrize(
    ("vary", "is_told"), [({"goal": "5..7"}, True), ({"spare": "3..5"}, False)]
)
def test_it_suggests_a_wider_range_where_the_option_allows_one(vary, is_told):
    game = rulekit.loads(RACE.replace(">= goal", ">= goal + spare"))
    found = tune(game, vary, "turns=100", **QUICK)
    assert any("a wider one may do better" in each for each in found.findings()) is is_told


def test_short_of_time_it_tries_the_ends_and_then_what_is_near_the_best(race, monkeypatch):
    monkeypatch.setattr(search._Search, "_has_searched_enough", lambda own: len(own.trials) >= 6)
    found = tune(race, {"goal": "1..12"}, "turns=100", **QUICK)
    assert sorted(trial.values["goal"] for trial in found.trials) == [1, 6, 9, 10, 11, 12]


def test_a_game_that_nobody_wins_is_not_fair(race):
    assert tune(race, {"mode": None}, "fair", **QUICK).values == {"mode": "plain"}
    drawn = tune(race, {"mode": "tied"}, "fair", **QUICK)
    assert not drawn.reached and "nobody won a game" in next(drawn.findings())


def test_a_setting_whose_rules_fail_is_named_and_left_out(race):
    found = tune(race, {"spare": "0,1"}, "choices=1", **QUICK)
    assert found.reached and found.values == {"spare": 1}
    assert "With spare=0: race.yaml:14" in [*found.findings()][-1]
    with pytest.raises(rulekit.RuleError, match="divi"):
        tune(race, {"spare": [0]}, "fair", **QUICK)


def test_workers_give_the_same_answer(race):
    here, there = (tune(race, {"goal": [9, 12]}, "turns=6", jobs=n, **QUICK) for n in (1, 2))
    assert here.to_dict() | {"seconds": 0} == there.to_dict() | {"seconds": 0}


def test_with_hardly_any_time_it_still_answers_and_does_not_claim_to_be_sure(race):
    found = tune(race, {"head_start": range(900)}, "fair", seconds=1e-9, backend="python")
    assert (found.simulation.games, len(found.trials), found.settled) == (1, 1, False)
    assert any("ran out of time" in finding for finding in found.findings())


def test_ctrl_c_gives_the_best_so_far(race):
    def stop(_share, tried):
        if tried > 4:
            signal.default_int_handler(signal.SIGINT, None)

    with pytest.raises(TuningInterrupted) as stopped:
        tune(race, {"goal": range(5, 13)}, "turns=100", progress=stop, **QUICK)
    found = stopped.value.tuning
    assert (found.interrupted, found.values) == (True, {"goal": 12})
    assert "not been tried on fresh seeds" in found.verdict()


def test_the_command_writes_a_variant_that_loads_from_any_folder(tmp_path, monkeypatch):
    Path("rich.yaml").write_text("rulekit: 1\nvariant_of: race.yaml\noptions: {head_start: 1}")
    Path("out").mkdir()
    asked = "--vary goal=4,12 --aim turns=6 --set spare=3 --variant turn-limit --backend python"
    said = run("tune", "rich.yaml", *asked.split(), "--json", "--write", "out/short.yaml")
    assert said.code == 0 and json.loads(said.out)["values"] == {"goal": 12}
    monkeypatch.chdir(tmp_path.parent)
    game = rulekit.load(tmp_path / "out" / "short.yaml")
    assert game.variants == ("rich", "turn-limit", "short")
    assert [game.options[name] for name in ("head_start", "goal", "spare")] == [1, 12, 3]


@pytest.mark.parametrize(
    "text", [RACE, "rulekit: 1\nvariant_of: pig\nrules: {play: end}", "oops: [", "Name\nHat"]
)
def test_an_answer_replaces_an_earlier_one_but_no_work_of_an_author(text):
    asked = "tune race.yaml --vary goal=4 --aim turns=2 --backend python --write ours.yaml"
    assert [run(*asked.split()).code for _ in range(2)] == [0, 0]
    Path("ours.yaml").write_text(text)
    assert run(*asked.split()).code == 1 and Path("ours.yaml").read_text() == text


def test_it_says_when_no_change_is_needed_and_when_a_fair_game_is_all_ties():
    ties = rulekit.loads(RACE.replace("win p\n", "win players\n"))
    said = " ".join(tune(ties, {"goal": [20, 10]}, ["fair", "turns=2..13"], **QUICK).findings())
    assert "with goal=20, is already on target" in said and "several winners" in said
    assert "already" not in " ".join(
        tune(ties, {"goal": [20, 10]}, "turns=4..6", **QUICK).findings()
    )


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ("--aim fair", "say which option of Race to vary"),
        ("--vary goal=1..3", "say what to aim for"),
        ("--vary gaol=1..3 --aim fair", "did you mean `goal`"),
        ("--vary goal --aim fair", "give it a range"),
        ("--vary goal=9..1 --aim fair", "a range goes upwards"),
        ("--vary goal=1-9 --aim fair", "write whole numbers, like 1..9"),
        ("--vary goal=1..9999999999 --aim fair", "can't go beyond"),
        ("--vary spare=0..9 --aim fair", "can't be `6`; the rules allow 0..5"),
        ("--vary mode=odd --aim fair", "the rules allow `plain` or `tied`"),
        ("--vary goal=1,2 --vary goal=3 --aim fair", "given twice"),
        ("--vary goal=1,2 --set goal=3 --aim fair", "also set by --set"),
        ("--vary goal=1,2 --aim trns=3", "did you mean `turns`"),
        ("--vary goal=1,2 --aim turns", "needs a value"),
        ("--vary goal=1,2 --aim turns=nan", "needs a value"),
        ("--vary goal=1,2 --aim turns=5%", "not a rate"),
        ("--vary goal=1,2 --aim turns=9..3", "runs backwards"),
        ("--vary goal=1,2 --aim seats.0.win_rate=50", "is a rate, so it can't be 50"),
        ("--vary goal=1,2 --aim fair=1", "takes no value"),
        ("--vary goal=1,2 --aim turns=3 --aim length=4", "two aims for `turns.mean`"),
        ("--vary goal=1,2 --aim fair --seats human", "only bots"),
        ("--vary goal=1,2 --aim fair --write race.yaml", "the game is read from it"),
        ("--vary goal=1,2 --aim fair --write none/x.yaml", "its folder is missing"),
    ],
)
def test_a_wrong_request_is_refused_before_any_game(monkeypatch, asked, words):
    monkeypatch.setattr(search, "Bench", None)
    monkeypatch.setenv("COLUMNS", "200")
    said = run("tune", "race.yaml", *asked.split())
    assert said.code in (1, 2) and words in said.err and Path("race.yaml").read_text() == RACE


def test_the_bundled_handicap_lets_the_child_win_half_the_time():
    game = rulekit.load("kleine-monster", variants=["even-game"])
    played = simulate(game, 20_000, seats="searcher:pace=0.5:memory=0.5:slips=0.1,searcher", seed=2)
    assert played["seats.0.win_rate"].value == near_rate(0.513, 20_000, 100_000, 0.001)
