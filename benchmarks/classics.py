"""The classic games' figures that take too long for the tests, beside OpenSpiel's.

Run `python -m benchmarks.classics`. It exits with 1 if any differs.
"""

import argparse
import sys
import time
from collections.abc import Iterator

import rulekit
from rulekit.analysis.exact.explorer import explore
from tests.boards import perft
from tests.classics import figures
from tests.classics.lock_step import play_in_lock_step
from tests.classics.settings import SETTINGS
from tests.classics.test_backgammon import compare_a_game

Row = tuple[str, str, str, bool]
"""A figure's name, its known value, ours, and whether they agree."""


def counts() -> Iterator[Row]:
    for name, known in figures.COUNTS.items():
        found = explore(rulekit.load(name), len(known), seconds=None, positions=None)
        ours = tuple(level.sequences for level in found.levels[1:])
        title = f"`{name}`, sequences of {len(known)} moves"
        yield title, f"{known[-1]:,}", f"{ours[-1]:,}", ours == known


def chess_counts() -> Iterator[Row]:
    for name, (fen, known) in perft.POSITIONS.items():
        ours = perft.sequences(perft.game_from(fen), len(known))
        title = f"`chess`, {name}, sequences of {len(known)} moves"
        yield title, f"{known[-1]:,}", f"{ours[-1]:,}", ours == known


def backgammon(games: int) -> Iterator[Row]:
    game, title = rulekit.load("backgammon"), "`backgammon`, positions that a roll reaches"
    try:
        rolls = sum(compare_a_game(game, seed) for seed in range(games))
    except AssertionError:
        yield title, "", "they differ", False
    else:
        yield title, "", f"{rolls:,} rolls", True


def samples(games: int) -> Iterator[Row]:
    first_wins, decisions = figures.sampled_pig(4 * games)
    points, moons = figures.random_hearts(games)
    for title, measured, known, known_error in (
        ("`pig`, first player wins", first_wins, 0.512658, 0.0),
        ("`pig`, decisions", decisions, 120.902, 0.0),
        ("`hearts`, points in a hand", points, 6.637, figures.HEARTS_ERROR),
        ("`hearts`, moons", moons, 0.01055, figures.HEARTS_ERROR / 13),
    ):
        ours = f"{measured[0]:.6g} ± {1.96 * measured[1]:.2g}"
        yield title, str(known), ours, figures.agrees(measured, known, known_error)


def lock_step(times: int) -> Iterator[Row]:
    games = decisions = 0
    for setting in SETTINGS:
        game = setting.load()
        for seed in range(setting.games * times):
            try:
                decisions += play_in_lock_step(game, seed).decisions
            except AssertionError:
                yield f"Lock step, `{setting}`", "", f"differs with seed {seed}", False
                return
            games += 1
    yield f"Lock step, {len(SETTINGS)} settings", "", f"{games:,} games, {decisions:,} moves", True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10**6, help="of Hearts, and 4 times of Pig")
    parser.add_argument("--times", type=int, default=5, help="the tests' games in lock step")
    asked = parser.parse_args()
    print("| Figure | Known | rulekit | Agrees |\n|---|--:|--:|---|")
    all_agree = True
    for part in (
        *(counts(), chess_counts(), backgammon(asked.times)),
        *(samples(asked.games), lock_step(asked.times)),
    ):
        for title, known, ours, agrees in part:
            print(f"| {title} | {known} | {ours} | {'yes' if agrees else 'NO'} |", flush=True)
            all_agree &= agrees
    print(f"\n{time.process_time():.0f} s of processor time")
    sys.exit(not all_agree)


if __name__ == "__main__":
    main()
