"""Shares the time between a review's questions, and says which games to play next."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import partial

from rulekit.analysis.reviews.bench import Bench, Bot, Harvest
from rulekit.analysis.reviews.evidence import RANDOM, SEARCH, THE_CHILD, Evidence, ladder_of
from rulekit.analysis.reviews.jobs import (
    STAGES,
    Course,
    Guest,
    Job,
    Replay,
    Searcher,
    Survey,
    Trials,
)
from rulekit.analysis.reviews.other_tables import CHILD
from rulekit.engine.probed_playouts import has_chance

TOPICS = ("length", "seats", "skill", "power", "course", "child")

_JOB_SECONDS = 0.15
"""Short enough for Ctrl-C and the progress bar."""
_ERROR, _ROUGH_ERROR, _SEARCH_ERROR = 0.004, 0.01, 0.04
_OF_KIN, _ALIKE = 2, 0.6
_BARS_AT_ONCE = 40
"""They share one run of the games without a bar."""
_FEWEST_SURVEYED = 2_000


@dataclass
class Study:
    share: float
    """Of the time, for as long as it wants more games."""
    wanted: Callable[[Evidence], Job | None]
    seconds: float = 0.0
    next_game: int = 0
    size: float = 4
    """Of its next job, in games for each thing that the job tries."""
    under_way: int = 0

    def games(self, job: Job, most: int) -> range:
        count = min(max(2, round(self.size / _breadth(job))), most)
        first, self.next_game = self.next_game, self.next_game + count
        self.under_way += 1
        return range(first, self.next_game)

    def note(self, job: Job, games: range, harvest: Harvest) -> None:
        self.seconds, self.under_way = self.seconds + harvest.seconds, self.under_way - 1
        growth = min(4, _JOB_SECONDS / max(harvest.seconds, 1e-6))
        self.size = len(games) * _breadth(job) * growth

    @property
    def lead(self) -> float:
        return (self.seconds + self.under_way * _JOB_SECONDS) / self.share


def _breadth(job: Job) -> float:
    return 1 + len(job.trials) / 2 if isinstance(job, Trials) else 1


def studies_of(
    bench: Bench, topics: Collection[str], only: str | None, *, searches: bool
) -> list[Study]:
    """`only` is the one subject whose power is wanted."""
    guests = ladder_of(bench.game, bench.strategy)
    child = {THE_CHILD: replace(CHILD, strategy=bench.strategy)}
    found = {
        "skill": [Study(10, partial(_guest, guests)), *[Study(8, _searcher)] * searches],
        "child": [Study(2, partial(_guest, child))],
        "power": [Study(60, partial(_barred, only))],
        "course": [Study(16, _course)],
    }
    always = [Study(7, _survey), Study(5, _replay)]
    return [*always, *(study for topic in topics for study in found.get(topic, ()))]


def _errors(evidence: Evidence, *names: str) -> Iterator[float]:
    return (found.error if (found := evidence.share(name)) else 1 for name in names)


def _survey(evidence: Evidence) -> Job | None:
    seats = (f"seat {seat}" for seat in range(evidence.game.players))
    is_enough = evidence.tally["turns"].count >= _FEWEST_SURVEYED
    return None if is_enough and max(_errors(evidence, *seats)) < _ERROR else Survey()


def _replay(evidence: Evidence) -> Job | None:
    luck = evidence.luck
    is_sure = luck and luck.games >= _FEWEST_SURVEYED and luck.error < _ROUGH_ERROR
    return Replay() if has_chance(evidence.game) and not is_sure else None


def _guest(guests: dict[str, Bot], evidence: Evidence) -> Job | None:
    needs = {
        name: max(_errors(evidence, f"guest {name}")) / (_ERROR if name == RANDOM else _ROUGH_ERROR)
        for name in guests
    }
    name = max(needs, key=needs.__getitem__)
    return Guest(name, guests[name]) if needs[name] > 1 else None


def _searcher(evidence: Evidence) -> Job | None:
    return Searcher() if max(_errors(evidence, f"guest {SEARCH}")) > _SEARCH_ERROR else None


def _barred(only: str | None, evidence: Evidence) -> Job | None:
    """One subject comes with its family, by which it is judged. Lesser uses of cards come last."""
    powers, risk = evidence.powers, evidence.risk
    wanted = powers.wanted(only)
    kin = powers.family_of(wanted[0]).members if wanted else ()
    needs = powers.needs(wanted, risk)
    if only:
        needs += [
            each for each in powers.needs(kin, risk) if each[0] > _OF_KIN and each not in needs
        ]
    needs = sorted(
        needs or ([] if only else powers.needs(powers.all, risk)), key=lambda each: -each[0]
    )
    urgent = [trial for need, trial in needs if need >= needs[0][0] * _ALIKE]
    return Trials(tuple(urgent[:_BARS_AT_ONCE])) if urgent else None


def _course(evidence: Evidence) -> Job | None:
    errors = [each.error for each in evidence.settled.values()]
    errors = errors or [max(_errors(evidence, f"apart at {len(STAGES) - 1}")) * 10]
    return Course() if max(errors) > _ROUGH_ERROR else None
