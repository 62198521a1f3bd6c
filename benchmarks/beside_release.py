"""Compiling large rulesets, and playing the bundled games, beside the last release.

Run `python -m benchmarks.beside_release [compile|growth|playouts]`. The two take turns on one core,
and are timed by processor time. A time is the best of its rounds. A ratio of speeds is the median
of many short rounds, each of which has the two side by side.
"""

import json
import os
import statistics
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from benchmarks.large_games import DECK_BUILDER, many_actions, table_of_effects
from benchmarks.loading import many_rules
from benchmarks.playouts import OPTIONS, RULEBOOK_GAMES, heading, row
from benchmarks.release import HERE, python_in, released_tree

BACKENDS = ("python", "native")
KINDS = {"Rules": many_rules, "Card effects": table_of_effects, "Actions": many_actions}
ROUNDS = 3
PLAYOUT_ROUNDS, PLAYOUT_SECONDS = 41, 0.005

Figures = dict[str, float]


@contextmanager
def contestant(tree: Path) -> Iterator[Callable[..., Any]]:
    with python_in(tree, "-P", Path(__file__).with_name("contestant.py")) as process:

        def ask(**order: object) -> Any:
            assert process.stdin and process.stdout
            print(json.dumps(order), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield ask


def compiled(tree: Path, text: str, backend: str) -> Figures | None:
    with contestant(tree) as ask:
        figures: Figures | None = ask(text=text, backend=backend)
    return figures


def best_of(cases: list[tuple[Path, str]], backend: str) -> list[Figures | None]:
    """None for a ruleset that is refused."""
    rounds = [[compiled(*case, backend) for case in cases] for _ in range(ROUNDS)]
    return [
        own[0] and {name: min(each[name] for each in own if each) for name in own[0]}
        for own in zip(*rounds, strict=True)
    ]


def compile_times(release: Path) -> None:
    heading("Ruleset", "Release, s", "Now, s", "Ratio", "Of that, native code: release", "Now")
    for name, text in {
        "A deck builder with ten action cards": DECK_BUILDER,
        "300 card effects, run from one place": table_of_effects(300),
        "300 card effects, run from three": table_of_effects(300, 3),
        "300 actions, offered at once": many_actions(300),
    }.items():
        old, new = best_of([(release, text), (HERE, text)], "native")
        assert new
        if old:
            times = f"{old['all']:.2f}", f"{new['all']:.2f}", f"{new['all'] / old['all']:.2f}"
            row(name, *times, f"{old['code']:.2f}", f"{new['code']:.2f}")
        else:
            row(name, "refused", f"{new['all']:.2f}", "", "", f"{new['code']:.2f}")


def growth(release: Path) -> None:
    heading("From 30 to 300", "Back end", "Release: time", "Memory", "Now: time", "Memory")
    for name, make in KINDS.items():
        for backend in BACKENDS:
            cases = [(tree, make(count)) for tree in (release, HERE) for count in (30, 300)]
            found = [figures or {} for figures in best_of(cases, backend)]
            for figures, (tree, text) in zip(found, cases, strict=True):
                if backend == "python":
                    with contestant(tree) as ask:
                        figures["megabytes"] = ask(traced=text)
            ratios = (
                f"{large[figure] / small[figure]:.1f}"
                for small, large in (found[:2], found[2:])
                for figure in ("all", "megabytes")
            )
            row(name, backend, *ratios)


def playouts(release: Path) -> None:
    heading("Games a second, now against the release", *BACKENDS)
    ratios = []
    with ExitStack() as stack:
        sides = [stack.enter_context(contestant(tree)) for tree in (release, HERE)]
        for game in sorted(path.stem for path in (release / "rulesets").glob("*.yaml")):
            ratios.append([_speed_ratio(sides, game, backend) for backend in BACKENDS])
            row(game, *(f"{ratio:.2f}" for ratio in ratios[-1]))
    means = map(statistics.geometric_mean, zip(*ratios, strict=True))
    row("**Geometric mean**", *(f"**{mean:.3f}**" for mean in means))


def _speed_ratio(sides: list[Callable[..., float]], game: str, backend: str) -> float:
    players = 4 if game in RULEBOOK_GAMES else None
    order = {"game": game, "backend": backend, "players": players, "options": OPTIONS.get(game)}
    count = 8
    while sides[0](**order, count=count) < PLAYOUT_SECONDS:
        count *= 2
    rounds = [[ask(**order, count=count) for ask in sides] for _ in range(PLAYOUT_ROUNDS)]
    return statistics.median(old / new for old, new in rounds)


def main() -> None:
    parts = {"compile": compile_times, "growth": growth, "playouts": playouts}
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with released_tree() as release:
        for name in sys.argv[1:] or parts:
            parts[name](release)


if __name__ == "__main__":
    main()
