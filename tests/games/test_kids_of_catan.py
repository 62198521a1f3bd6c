from itertools import permutations

import pytest

import rulekit
from tests.games.playing import zone

PAWNS = ["red", "blue", "white", "orange"]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_choice_of_pawns_starts_beside_resources_at_a_random_angle(players):
    game, angles = rulekit.load("kids-of-catan", players=players), set()
    for seed, pawns in enumerate(permutations(PAWNS, players)):
        match = game.start(seed)
        for _ in range(12):
            match.play(match.to_move[0], match.legal(match.to_move[0])[0])
        track = zone(match.view(None), "track")["slots"]
        for seat, pawn in enumerate(pawns):
            match.play(seat, f"select_pawn {pawn}")
        rolled = sum(event["face"] for event in match.events(None) if event["kind"] == "roll")
        angle = (match.view(None)["vars"]["turntable"] - rolled) % 16
        assert all(track[(angle + 4 * PAWNS.index(pawn)) % 16]["piece"] for pawn in pawns)
        angles.add(angle)
    assert len(angles) > 4


def test_the_open_spaces_of_a_smaller_game_can_be_any():
    game = rulekit.load("kids-of-catan", players=3)
    tracks = [zone(game.start(seed).view(None), "track")["slots"] for seed in range(40)]
    assert all(any(track[space]["piece"] is None for track in tracks) for space in range(16))
