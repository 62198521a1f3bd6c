"""Copies share nothing that changes, and one game serves many threads."""

import copy
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

import rulekit
from rulekit.engine.playouts import Playouts
from tests.engine.inline import everything, play_out, ruleset, start
from tests.engine.test_saves import RULES


@pytest.mark.parametrize("copier", [rulekit.Match.copy, copy.copy, copy.deepcopy])
def test_earlier_copies_never_change(copier):
    match, kept = start(RULES), []
    while not match.over:
        kept.append((copier(match), everything(match)))
        play_out(match, seed=match.decisions, most=1).notes["moves"] = match.decisions
    assert all(everything(twin) == then for twin, then in kept)


def test_playing_on_or_undoing_in_a_copy_leaves_the_original_alone():
    match = play_out(start(RULES), most=4)
    before = everything(match)
    match.copy().undo(3, force=True)
    for other in (match.copy(), match.state(), match.state().copy(), match.sample(0, 1)):
        assert play_out(other).over
    assert everything(match) == before


def test_the_same_position_has_the_same_key_however_it_was_reached():
    rules = """
        vars: {n: 0}
        actions:
          add: {choose: more in 1..2, do: n += more}
        rules:
          play: |
            while n < 9: players[0] must add
    """
    one, other = start(rules), start(rules)
    one.play(0, "add 2")
    other.play(0, "add 1")
    assert one.key() != other.key()
    other.play(0, "add 1")
    assert one.key() == other.key()


def test_threads_that_share_a_fresh_game_get_the_games_that_one_thread_gets():
    def results(game, seed):
        native = Playouts(game, backend="native").run(seed, 0, 200)
        return everything(play_out(game.start(seed), seed)), list(native)

    alone, shared = (rulekit.loads(ruleset(RULES)) for _ in range(2))
    barrier, interval = Barrier(6), sys.getswitchinterval()

    def together(seed):
        barrier.wait(timeout=120)
        return results(shared, seed)

    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(6) as pool:
            found = list(pool.map(together, range(6)))
    finally:
        sys.setswitchinterval(interval)
    assert found == [results(alone, seed) for seed in range(6)]
