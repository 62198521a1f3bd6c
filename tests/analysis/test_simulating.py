import json
import statistics

import pytest

import rulekit
from rulekit.analysis import Interrupted, SimulationError, simulate
from rulekit.analysis.reports import sentences
from rulekit.hooks import hookimpl
from tests.analysis.small_games import ENDINGS, FAULTY, figures
from tests.tolerances import near_rate

# Of the tree of all games, with each move equally likely.
TIC_TAC_TOE = {"seats.0.win_rate": 737 / 1260, "seats.1.win_rate": 121 / 420, "draw_rate": 8 / 63}


@pytest.fixture(scope="module")
def endings():
    return rulekit.loads(ENDINGS)


@pytest.mark.parametrize(("seats", "games"), [("random", 6000), ("mcts:iterations=1", 600)])
def test_every_kind_of_ending_is_counted(endings, seats, games):
    run = simulate(endings, games, seats=seats, seed=1, backend="python")
    data = json.loads(json.dumps(run.to_dict()))
    for rate in ("draw_rate", "shared_win_rate", "all_lose_rate", "unfinished_rate"):
        assert data[rate] == near_rate(1 / 6, games)
    assert [seat["win_rate"] for seat in data["seats"]] == [near_rate(1 / 3, games)] * 2
    assert data["games"] == games == sum(bar["games"] for bar in data["turns"]["histogram"])
    assert data["turns"]["mean"] == pytest.approx(3 * data["unfinished"] / games)
    assert data["choices"]["mean"] == 3
    assert {name: used["mean"] for name, used in data["actions"].items()} == {
        "throw": 1,
        "idle": 0,
        "pass": 0,
    }
    assert "hit the limit" in " ".join(sentences.findings(run))
    low, huge, even = data["metrics"].values()
    assert run["metrics.low.mean"].is_rate and low["mean"] == near_rate(1 / 3, games)
    assert (huge["min"], huge["max"]) == (-200_000, 300_000)
    assert even["games"] / games == near_rate(1 / 2, games) and even["min"] == 2


def test_intervals_cover_the_exact_odds_about_95_times_in_100():
    game = rulekit.load("tic-tac-toe")
    runs = [simulate(game, 150, seed=seed) for seed in range(400)]
    for name, odds in (TIC_TAC_TOE | {"seats.0.payoff_mean": 374 / 1260}).items():
        covered = [run[name].interval[0] <= odds <= run[name].interval[1] for run in runs]
        assert 0.92 <= statistics.mean(covered) <= 0.98, name


@pytest.mark.parametrize("seats", ["searcher:memory=0.5:slips=0.1,random:pace=2", "random"])
def test_both_back_ends_give_the_same_figures(seats):
    game = rulekit.load("kleine-monster")
    python, native = (
        simulate(game, 101, seats=seats, rotate=True, seed=5, backend=backend)
        for backend in ("python", "native")
    )
    assert (python.to_dict()["backend"], native.to_dict()["backend"]) == ("python", "native")
    assert figures(python) == figures(native)


def test_rotating_takes_a_seats_edge_out_of_the_bots_figures():
    game, seats = rulekit.load("tic-tac-toe"), "random,random:pace=2"
    fixed, rotated = (simulate(game, 20_000, seats=seats, rotate=r, seed=1) for r in (False, True))
    assert fixed["bots.0.win_rate"].value == near_rate(737 / 1260, 20_000)
    assert rotated["bots.0.win_rate"].value == near_rate(55 / 126, 20_000)
    assert rotated["seats.0.win_rate"].value == near_rate(737 / 1260, 20_000)
    assert (fixed.favoured_seats(), rotated.favoured_seats()) == (None, (0,))
    assert "Player A has an edge" in " ".join(sentences.findings(rotated))


def test_a_bot_in_several_seats_is_measured_by_the_seat():
    game = rulekit.load("pig", players=3, options={"target": 20})
    run = simulate(game, 900, seats="hold_at_20,random,random", rotate=True, seed=1)
    holder, others = run.to_dict()["bots"]
    assert (holder["seats"], others["seats"]) == (1, 2)
    assert holder["win_rate"] + 2 * others["win_rate"] == pytest.approx(1)
    paid = sum(seat["payoff_mean"] for seat in run.to_dict()["seats"])
    assert holder["payoff_mean"] + 2 * others["payoff_mean"] == pytest.approx(paid)
    widths = [bot["win_rate_ci"][1] - bot["win_rate_ci"][0] for bot in (holder, others)]
    assert widths[0] == pytest.approx(2 * widths[1], rel=0.02)


def test_searcher_beats_random_and_wins_less_as_its_memory_fades():
    game = rulekit.load("kleine-monster")

    def wins(seats):
        return simulate(game, 4000, seats=seats, rotate=True, seed=1)["bots.0.win_rate"].interval

    assert wins("searcher,random")[0] > 0.95
    good, fair, none = (wins(f"searcher:memory={memory},searcher") for memory in (0.9, 0.6, 0))
    assert 0.5 > good[1] > good[0] > fair[1] > fair[0] > none[1]


@pytest.mark.parametrize("seats", ["random", "mcts:iterations=2"])
@pytest.mark.parametrize("backend", ["python", "native"])
def test_a_rule_error_comes_with_its_seed_and_its_game(seats, backend):
    game = rulekit.loads(FAULTY)
    with pytest.raises(SimulationError, match=r"<text>:10:") as caught:
        simulate(game, 5000, seats=seats, rotate=True, seed=1, backend=backend)
    match = rulekit.resume(caught.value.match.to_dict())
    assert match.seed == caught.value.seed and match.notes["fault"] == str(caught.value)
    with pytest.raises(rulekit.RuleError):
        match.play(match.to_move[0], "add 1")


def test_a_rule_error_before_the_first_move_has_a_seed_but_no_game():
    game = rulekit.loads(FAULTY + "  setup: total = 1 / random(0..9)\n")
    game = rulekit.loads(game.source.replace("0..199", "1..199"))
    with pytest.raises(SimulationError) as caught:
        simulate(game, 500, seed=1, backend="python")
    assert caught.value.match is None
    with pytest.raises(rulekit.RuleError):
        game.start(caught.value.seed)


def test_ctrl_c_keeps_the_first_games(endings):
    def interrupt(done, _):
        if done > 100:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as caught:
        simulate(endings, 10**9, seed=3, progress=interrupt)
    [part] = caught.value.gathered
    whole = simulate(endings, part.games, seed=3)
    assert figures(part) == figures(whole) | {"interrupted": True}


def test_one_game_has_no_interval_for_a_mean(endings):
    data = simulate(endings, 1, seed=1, backend="python").to_dict()
    assert data["turns"]["mean_ci"] is None
    assert data["draw_rate_ci"][1] - data["draw_rate_ci"][0] > 0.7


def test_a_run_without_a_seed_says_which_it_took(endings):
    run = simulate(endings, 50)
    assert figures(run) == figures(simulate(endings, 50, seed=run.to_dict()["seed"]))


def test_a_plugin_hears_no_events_of_simulated_games():
    heard = []

    class Listener:
        @hookimpl
        def rulekit_event(self, event):
            heard.append(event)

    game = rulekit.loads(ENDINGS, plugins=[Listener()])
    simulate(game, 3, seats="mcts:iterations=2", backend="python")
    assert not heard
    game.start(1).play(0, "throw 1")
    assert heard


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"games": 0}, "`games` must be a whole number from 1"),
        ({"games": 2.5}, "`games` must be a whole number"),
        ({"seed": "7"}, "`seed` must be a whole number"),
        ({"jobs": 0}, "`jobs` must be a whole number from 1"),
        ({"backend": "gpu"}, "auto, python or native"),
        ({"seats": "human,random"}, "only bots can play"),
        ({"seats": "random,random,random"}, "2 players, but 3 seats"),
        ({"seats": "rondom"}, "did you mean `random`"),
        ({"jobs": 2, "plugins": [object()]}, "by name or path"),
    ],
)
def test_wrong_arguments_are_refused_in_words(endings, arguments, words):
    with pytest.raises(rulekit.RulekitError, match=words):
        simulate(endings, **arguments)
