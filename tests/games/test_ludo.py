import pytest

import rulekit
from tests.games.playing import random_moves

YARD, TRACK, END = -1, 40, 44


def space(seat, steps):
    if steps < TRACK:
        return f"track-{(10 * seat + steps) % TRACK}"
    return f"home-{'ABCD'[seat]}-h{steps - TRACK + 1}"


def moves_of(seat, pawns, die):
    """Each legal move's text, with how far its pawn has come before and after."""
    moves = {f"advance {space(seat, n)}": (n, n + die) for n in pawns if YARD < n < END - die}
    if die == 6 and YARD in pawns:
        moves["enter"] = (YARD, 0)
    return {text: steps for text, steps in moves.items() if steps[1] not in pawns}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_whole_games_agree_with_a_model_that_only_counts_steps(players):
    game, captures = rulekit.load("ludo", players=players), 0
    for seed in range(3):
        match, pawns = game.start(seed), [[YARD] * 4 for _ in range(players)]
        for seat, move in random_moves(match, seed):
            moves = moves_of(seat, pawns[seat], match.view(seat)["dice"]["die"])
            assert {str(legal) for legal in match.legal(seat)} == set(moves)
            before, after = moves[str(move)]
            for other, theirs in enumerate(pawns):
                for at, steps in enumerate(theirs):
                    if steps != YARD and space(other, steps) == space(seat, after):
                        theirs[at], captures = YARD, captures + 1
            pawns[seat][pawns[seat].index(before)] = after
        assert match.winners == tuple(s for s in range(players) if min(pawns[s]) >= TRACK)
    assert captures > 0
