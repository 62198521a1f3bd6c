import pytest

import rulekit
from rulekit.testing import run_scenarios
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


BLOCK = """
rulekit: 1
variant_of: ludo
requires: blocks
scenarios:
  a second pawn joins the first, but not a third:
    given: |
      for n in [2, 3, 5]: move players[0].yard.top to track[n]
    rolls: [2, 1, 3]
    moves: [advance track-3]
    refused: [{move: advance track-2, because: own pawn}]
    then: count(track[5].pieces) == 2
  a block is neither passed nor taken, and one pawn is:
    given: |
      for n in [2, 3, 12]: move players[0].yard.top to track[n]
      for n in [5, 5, 15]: move players[1].yard.top to track[n]
    rolls: [3]
    refused: [{move: advance track-2, because: block}, {move: advance track-3, because: block}]
    then: players[0] in to_move
  its owner passes it:
    given: |
      for n in [2, 4, 4]: move players[0].yard.top to track[n]
      move players[1].yard.top to track[5]
    rolls: [3, 1]
    moves: [advance track-2]
    then: has_pawn(players[0], track[5]) and count(players[1].yard) == 4
"""


def test_with_blocks_two_pawns_on_a_space_bar_the_way(tmp_path):
    (tmp_path / "tried.yaml").write_text(BLOCK, encoding="utf-8")
    results = list(run_scenarios(rulekit.load("ludo", variants=[tmp_path / "tried.yaml"])))
    assert [str(failure) for result in results for failure in result.failures] == []
    assert "its owner passes it" in {result.name for result in results}


@pytest.mark.parametrize(
    "own",
    [
        "vars: {full: {per: track, start: false}}",
        "vars: {full: {per: track, start: 0}}",
        "zones: {full: {per: track}}",
    ],
)
def test_a_variants_own_name_for_something_on_a_space_leaves_the_rules_alone(own):
    plain = rulekit.load("ludo").start(1)
    varied = rulekit.loads(f"rulekit: 1\nvariant_of: ludo\n{own}\n").start(1)
    for seat, move in random_moves(plain, 1):
        assert [*map(str, varied.legal(seat))] == [*map(str, plain.legal(seat))]
        varied.play(seat, str(move))
    assert varied.winners == plain.winners != ()
