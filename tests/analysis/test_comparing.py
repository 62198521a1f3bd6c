import pytest

import rulekit
from rulekit.analysis import compare, simulate, sweep
from rulekit.analysis.reports import sentences
from tests.analysis.small_games import ENDINGS, figures


@pytest.fixture(scope="module")
def pig():
    return rulekit.load("pig", options={"target": 10})


@pytest.mark.parametrize("games", [10, 120])
def test_a_game_compared_with_itself_rarely_shows_a_difference(games):
    game = rulekit.loads(ENDINGS)
    runs = [compare(game, game, games, seed=2 * seed) for seed in range(300)]
    assert sum(any(d.significant for d in run.differences) for run in runs) <= 0.05 * len(runs)
    # The two sides share no luck, or there would be nothing to be wrong about.
    assert sum(any(d.change for d in run.differences) for run in runs) > 0.95 * len(runs)


def test_a_real_change_comes_first_and_is_put_in_words(pig):
    result = compare(pig, pig.with_settings(options={"target": 30}), 3000, seed=1)
    first = result.to_dict()["differences"][0]
    assert first["figure"] == "turns.mean" and first["significant"]
    assert 0 < first["ci"][0] < first["change"] < first["ci"][1]
    flags = [difference.significant for difference in result.differences]
    assert flags == sorted(flags, reverse=True)
    assert result.changed.name == "target=30"
    assert sentences.verdicts(result)[0].startswith("Games are longer: ")


def test_games_that_no_longer_end_are_told_before_their_length(pig):
    endless = rulekit.loads(pig.source + "max_turns: 40\n", options={"target": 1000})
    assert sentences.verdicts(compare(pig, endless, 200, seed=1))[0].startswith("Unfinished games")


def test_the_interval_of_a_change_holds_the_true_one():
    game = rulekit.loads(ENDINGS)
    result = compare(game, game.with_settings(options={"sides": 5}), 5000, seed=1)
    found = {each.base.name: each.interval for each in result.differences}
    for name, change in {
        "draw_rate": 1 / 30,
        "unfinished_rate": -1 / 6,
        "turns.mean": -0.5,
    }.items():
        assert found[name][0] < change < found[name][1]


def test_it_says_how_many_more_games_would_settle_a_doubt(pig):
    few = compare(pig, pig, 100, seed=1)
    assert f"About {few.games_needed:,} of each" in sentences.doubt([few])
    enough = compare(pig, pig, few.games_needed, seed=1)
    assert enough.games_needed is None and sentences.doubt([enough]) is None


def test_each_side_is_a_simulation_that_can_be_run_again(pig):
    result = compare(pig, pig, 200, seed=8)
    assert figures(result.base) == figures(simulate(pig, 200, seed=8))
    assert figures(result.changed) == figures(simulate(pig, 200, seed=9))


def test_a_sweep_shares_the_risk_among_all_of_its_steps(pig):
    alone = compare(pig, pig, 200, seed=1).differences[0].interval
    shared = sweep(pig, {"a": pig, "b": pig, "c": pig}, 200, seed=1)[0].differences[0].interval
    assert shared[0] < alone[0] < alone[1] < shared[1]


def test_seats_are_not_compared_between_tables_of_different_sizes(pig):
    result = compare(pig, pig.with_settings(3), 200, seed=1, backend="python")
    names = [difference.base.name for difference in result.differences]
    assert "turns.mean" in names and not [name for name in names if name.startswith("seats.")]
