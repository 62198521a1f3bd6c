"""The games with partners, hidden roles, drafting and bluffing."""

from pathlib import Path
from statistics import fmean

import pytest

import rulekit
from rulekit.compiler.layout import OUTCOMES
from tests.games.playing import results
from tests.games.test_strategies import assert_pays_more


@pytest.mark.parametrize(
    ("name", "players", "strategy", "games"),
    [
        ("werewolf", 8, "wary", 20_000),
        ("spades", 4, "counter", 1000),
        ("picnic", 4, "gourmet", 1000),
        ("cheat", 4, "honest", 500),
    ],
)
def test_the_strategy_beats_random_play(name, players, strategy, games):
    game, others = rulekit.load(name, players=players), [None] * (players - 1)
    skilled = results(game, [strategy, *others], games)
    assert fmean(outcome == OUTCOMES.index("won") for outcome in skilled["outcome"]) > 0.95
    assert_pays_more(skilled, results(game, [None, *others], games))


def test_careful_players_light_many_beacons_and_random_ones_none():
    game = rulekit.load("beacons", players=3)
    assert fmean(results(game, ["careful"] * 3, 300)["payoff 0"]) > 12
    assert fmean(results(game, [None] * 3, 300)["payoff 0"]) < 0.5


@pytest.mark.parametrize(("players", "wolves"), [(5, 1), (8, 2), (12, 3)])
def test_a_night_looks_the_same_to_a_spectator_whoever_has_which_role(players, wolves):
    game, nights = rulekit.load("werewolf", players=players), set()
    for seed in range(5):
        match = game.start(seed)
        biters = [seat for seat in match.to_move if match.legal(seat)[0].action == "bite"]
        assert len(biters) == wolves
        for seat in match.to_move[:-1]:
            match.play(seat, match.legal(seat)[0])
            nights.add(repr((match.view(None), match.events(None))))
    assert len(nights) == 1


def test_cheats_old_path_is_still_the_game_and_can_still_be_varied(tmp_path):
    old = Path(__file__).parents[2] / "examples" / "games" / "cheat.yaml"
    game = rulekit.load(old)
    assert (game.name, game.variants, game.source) == ("cheat", (), rulekit.load("cheat").source)
    variant = tmp_path / "short.yaml"
    variant.write_text(f"rulekit: 1\nvariant_of: '{old}'\nmax_turns: 5\n", "utf-8")
    assert rulekit.load(variant).rules.max_turns == 5


def test_a_file_that_points_only_at_its_like_is_refused(tmp_path):
    for own, other in ("ab", "ba"):
        (tmp_path / f"{own}.yaml").write_text(f"rulekit: 1\nvariant_of: {other}.yaml\n", "utf-8")
    with pytest.raises(rulekit.RulesetError, match="is itself a variant"):
        rulekit.load(tmp_path / "a.yaml")
