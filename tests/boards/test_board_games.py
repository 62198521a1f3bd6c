"""The board games that no peer is played beside end by themselves, and their strategies work."""

from statistics import fmean

import pytest

import rulekit
from rulekit.bundled import bundled_folder
from tests.games.playing import results


@pytest.mark.parametrize("name", ["backgammon", "battleship", "meadows", "islanders"])
def test_every_game_is_won_and_the_strategy_beats_random_play_from_the_second_seat(name):
    game = rulekit.load(name)
    played = results(game, [None, *game.strategies], 200)
    assert 0 not in played["winners"]
    assert fmean(played["payoff 1"]) > 0.5


def test_ludos_blocks_take_under_15_lines():
    text = (bundled_folder("plugins") / "ludo" / "blocks.yaml").read_text("utf-8")
    assert len(text.splitlines()) < 15
