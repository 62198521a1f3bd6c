"""How `rulekit simulate` scales: its memory with more games, and its speed with more jobs.

python -m benchmarks.scaling [--seconds S] [--repeats N]
"""

import argparse
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from statistics import median

GAME = ("kleine-monster", "--seats", "searcher:memory=0.8", "--seed", "1")


@dataclass(frozen=True)
class Cost:
    playing: float
    """Seconds from the first game to the last."""
    command: float
    """Seconds for the whole command, with loading and compiling."""
    processor: float
    megabytes: float
    """The peak of its largest process."""
    figures: dict


def simulated(games: int, *flags: str) -> Cost:
    command = [sys.executable, "-m", "rulekit", "simulate", *GAME, "--games", str(games), "--json"]
    began = time.perf_counter()
    with subprocess.Popen([*command, *flags], stdout=subprocess.PIPE) as process:
        figures = json.load(process.stdout)
        _, _, usage = os.wait4(process.pid, 0)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    elapsed, processor = time.perf_counter() - began, usage.ru_utime + usage.ru_stime
    return Cost(figures.pop("seconds"), elapsed, processor, megabytes, figures)


def memory(games: int) -> None:
    for flags, few in (((), games // 10), (("--csv", os.devnull), games // 50)):
        less, more = (simulated(count, *flags).megabytes for count in (few, 10 * few))
        print(
            f"memory{' with --csv' if flags else ''}: {less:.0f} MB for {few:,} games, "
            f"{more:.0f} MB for ten times as many: {more / less:.2f} times (target: at most 1.2)"
        )


def jobs(games: int, repeats: int) -> None:
    pairs = [[simulated(games, "--jobs", count) for count in "12"] for _ in range(repeats)]
    assert all(one.figures == two.figures for one, two in pairs)
    print(f"two jobs against one, {games:,} games, with identical figures:")
    for part, words in (
        ("playing", "times as fast in play (target: at least 1.7)"),
        ("command", "times as fast for the whole command"),
        ("processor", "times as many games for each second of processor time"),
    ):
        ratios = [getattr(one, part) / getattr(two, part) for one, two in pairs]
        print(f"  {median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f}) {words}")
    with ThreadPoolExecutor(2) as pool:
        halves = list(pool.map(simulated, [games // 2] * 2))
    ceiling = median(one.playing for one, _ in pairs) / max(half.playing for half in halves)
    print(f"  {ceiling:.2f} is this machine's ceiling: two separate commands at once, half each")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=10, help="of play for one job")
    parser.add_argument("--repeats", type=int, default=3)
    asked = parser.parse_args()
    trial = 50_000
    games = max(1000, int(round(trial * asked.seconds / simulated(trial).playing, -3)))
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}; two jobs need two idle cores")
    memory(games)
    jobs(games, asked.repeats)


if __name__ == "__main__":
    main()
