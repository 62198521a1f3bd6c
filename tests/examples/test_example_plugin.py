"""The example plugin in play. tests/packaging installs it as a package."""

from collections import Counter
from pathlib import Path

import pytest

import rulekit
from rulekit.bots.lineup import Lineup
from rulekit.bots.seats import parse_seats

PLUGIN = Path(__file__).parents[2] / "plugins" / "example" / "rulekit_example" / "__init__.py"


@pytest.fixture(scope="module")
def game():
    return rulekit.load("kleine-monster", variants=["twins"], plugins=[PLUGIN])


def played(game, seed):
    match = game.start(seed)
    lineup = Lineup(game, parse_seats("creature:favourite=found", game.players), seed)
    while not match.over:
        seat = lineup.next_to_move(match)
        match.play(seat, lineup.choose(match, seat))
    return match


def test_twins_end_the_game_as_soon_as_they_are_collected(game):
    for seed in range(5):
        match = played(game, seed)
        piles = [zone for zone in match.full_view()["zones"] if zone["name"] == "collected"]
        for seat, pile in enumerate(piles):
            colours = Counter(piece["name"] for piece in pile["pieces"])
            assert (seat in match.winners) == (2 in colours.values() or colours.total() == 4)


def test_the_creature_plays_its_favourite_whenever_it_can(game):
    assert {move.action for _, move in played(game, 0).history} == {"found", "uncover"}


def test_a_save_that_calls_the_function_needs_the_plugin(game):
    match = played(game, 0)
    assert rulekit.resume(match.to_dict(), plugins=[PLUGIN]).winners == match.winners
    with pytest.raises(rulekit.SaveError, match=r"(?s)were saved with.*no function `most_alike`"):
        rulekit.resume(match.to_dict())
