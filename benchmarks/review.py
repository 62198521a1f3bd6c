"""Whether `review` names planted flaws, and nothing in a fair game: python -m benchmarks.review

With the names of games, or `all`, it gives the table of docs/findings.md instead, and the
findings in full on standard error. Each review has one job, and its clock is that of the processor,
so a busy machine changes little.
"""

import argparse
import resource
import sys
import time
from collections.abc import Iterable, Mapping

import rulekit
from benchmarks.playouts import heading, row
from rulekit.analysis import Review, review
from rulekit.analysis.reviews.findings import percent
from rulekit.catalogue import Catalogue
from tests.analysis.planted import IN_BUNDLED_GAMES, IN_SMALL_GAMES, RACE, WORKSHOP, Flaw, small

FAIR_SEEDS, SMALL_SECONDS = 20, 10
"""Compiling can take all of a shorter review, which then finds nothing in any game."""


def _named(found: Review) -> str:
    return "; ".join(f"{each.kind}: {each.subject}" for each in found.findings) or "none"


def planted(flaws: Mapping[str, Flaw], seconds: float) -> None:
    heading(f"Planted, {seconds:g} s each", "Named", "All findings")
    for name, flaw in flaws.items():
        found = review(flaw.load(), seconds, seed=1)
        row(name, "yes" if flaw.is_named_by(found) else "no", _named(found))


def sound_games() -> None:
    fair = [review(small(WORKSHOP), SMALL_SECONDS, seed=seed) for seed in range(FAIR_SEEDS)]
    heading("Sound games", "Figure")
    row(f"Of {FAIR_SEEDS} seeds, those with a finding", sum(bool(each.findings) for each in fair))
    for game in (small(RACE), rulekit.load("connect-four")):
        row(f"`luck` of {game.title}", review(game, SMALL_SECONDS, seed=1, only="seats").luck)


def memory() -> None:
    heading("Games of a review", "Most memory so far, MB")
    game = rulekit.load("picnic")
    for seconds in (8, 8, 40):
        games = review(game, seconds, seed=1).games
        row(f"{games:,}", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)


def bundled(names: Iterable[str], seconds: float) -> None:
    heading("Game", "Moves", "First seat", "Luck", "Random", "Child", "No choice", "Findings")
    for name in names:
        found = review(rulekit.load(name), seconds, seed=1)
        evidence = found.evidence
        shares = evidence.share("seat 0"), evidence.luck, evidence.ladder.get("random"), found.child
        cells = [percent(each.value) if each else "-" for each in shares]
        moves, forced = f"{evidence.tally['decisions'].mean:.0f}", percent(evidence.forced or 0)
        row(name, moves, *cells, forced, _named(found) + " (not trusted)" * bool(found.doubts))
        print(*(each.text for each in found.findings), *found.doubts, sep="\n", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--seconds", type=float, default=60)
    asked = parser.parse_args()
    time.monotonic = time.process_time
    if asked.names:
        everything = [entry.name for entry in Catalogue(()).games()]
        bundled(everything if asked.names == ["all"] else asked.names, asked.seconds)
        return
    memory()
    planted(IN_SMALL_GAMES, SMALL_SECONDS)
    sound_games()
    planted(IN_BUNDLED_GAMES, asked.seconds)


if __name__ == "__main__":
    main()
