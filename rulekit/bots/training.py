"""Trains a policy by self-play: both pupils at first, and then the one that is doing better.

The usual training is counted in work, not in time, so the same rules give the same weights on
every machine that gets through it within a minute.
"""

import time
from collections.abc import Iterator, Sequence
from copy import copy
from math import sqrt
from operator import add
from statistics import fmean, pstdev

from rulekit.bots.lessons import Lessons
from rulekit.engine.game import Game
from rulekit.engine.playouts import Backend
from rulekit.engine.policies import Weights
from rulekit.engine.self_play import Lesson, Pupil, SelfPlay
from rulekit.waits import Share

USUAL_WORK = 30.0
"""About so many seconds of one core."""
LONGEST_USUAL_SECONDS = 56.0

_ENOUGH_GAMES = 500_000
_ROUNDS = 200
_TOGETHER, _APART, _EXAM = 0.2, 0.1, 0.04
"""Shares of the training: for the quick pupil, whose weights the other then starts from; for each
by itself; and for their games against each other."""
_SNAPSHOTS = (0.65, 0.72, 0.79, 0.86, 0.93)
"""The mean of the weights at these stages and at the end has less noise than any of them."""
_SURE, _CLEAR = 2.0, 0.15
"""In standard errors and standard deviations. The thorough pupil is slower, so it must lead so."""


class Trainer:
    """With `seconds` it trains for so long, once its code is compiled.

    `daring` is how often in a game each question is answered at random. The bot then learns to go
    on from the moves that it shuns, and plays a little worse.
    """

    def __init__(
        self, game: Game, seconds: float | None, backend: Backend = "auto", daring: float = 0
    ) -> None:
        began, self._players, self._seconds = time.monotonic(), game.players, seconds
        self._play = SelfPlay(game, backend)
        self._began = time.monotonic() if seconds else began
        self._pupil = Pupil.QUICK
        self._lessons = {pupil: Lessons(self._play, daring) for pupil in Pupil}
        self._total: Sequence[int] = ()
        self._snapshots = 0
        self._progress: Share = lambda _: None

    def run(self, progress: Share) -> None:
        self._progress = progress
        self._teach(_TOGETHER)
        self._play.pass_on(Pupil.QUICK, Pupil.THOROUGH)
        self._lessons[Pupil.THOROUGH] = copy(self._lessons[Pupil.QUICK])
        self._teach(_TOGETHER + _APART)
        self._pupil = Pupil.THOROUGH
        self._teach(_TOGETHER + 2 * _APART, since=_APART)
        self._pupil = self._examined(_TOGETHER + 2 * _APART + _EXAM)
        for stage in _SNAPSHOTS:
            self._teach(stage)
            self._total, self._snapshots = self._with_a_snapshot(), self._snapshots + 1
        self._teach(1)

    def weights(self) -> Weights:
        """As they are now, at any stage."""
        return self._play.mean_of(self._pupil, self._with_a_snapshot(), self._snapshots + 1)

    @property
    def has_done_the_usual(self) -> bool:
        return self._play.work >= USUAL_WORK or self._play.games >= _ENOUGH_GAMES

    def _with_a_snapshot(self) -> Sequence[int]:
        now = self._play.snapshot(self._pupil)
        return list(map(add, self._total, now)) if self._total else now

    @property
    def _time_spent(self) -> float:
        return (time.monotonic() - self._began) / (self._seconds or LONGEST_USUAL_SECONDS)

    @property
    def _done(self) -> float:
        """A slow machine goes by the clock, but only once it is clear that it must."""
        spent = self._time_spent
        if self._seconds:
            return spent
        return max(
            self._play.work / USUAL_WORK, self._play.games / _ENOUGH_GAMES, 1.25 * spent - 0.25
        )

    def _rounds(self, until: float) -> Iterator[int]:
        """How many games each has."""
        count = 1
        while (done := self._done) < until:
            self._progress(done)
            yield count
            count *= 2 if self._done - done < 0.5 / _ROUNDS else 1

    def _teach(self, until: float, since: float = 0) -> None:
        lessons, seats = self._lessons[self._pupil], [self._pupil] * self._players
        for count in self._rounds(until):
            lessons.note(
                self._play.play(count, seats, lessons.next(self._pupil, self._done - since))
            )

    def _examined(self, until: float) -> Pupil:
        """Each takes every seat in turn against the other; or all, if they share a payoff."""
        is_together = all(lessons.recent.are_shared for lessons in self._lessons.values())
        marks: dict[Pupil, list[int]] = {pupil: [] for pupil in Pupil}
        for number, count in enumerate(self._rounds(until)):
            for pupil, own in marks.items():
                seat, seats = number % self._players, [Pupil(1 - pupil)] * self._players
                seats[seat] = pupil
                results = self._play.play(
                    count, [pupil] * self._players if is_together else seats, Lesson()
                )
                own += (payoffs[seat] for payoffs in results.payoffs)
        quick, thorough = marks.values()
        if not (quick and thorough):
            return Pupil.QUICK
        needed = max(_SURE * sqrt(1 / len(quick) + 1 / len(thorough)), _CLEAR)
        return Pupil(fmean(thorough) - fmean(quick) > needed * pstdev(quick + thorough))
