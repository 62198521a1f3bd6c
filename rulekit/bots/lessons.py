"""Sets the lesson of each round of self-play, from how the last games went."""

from collections import Counter
from itertools import compress
from math import sqrt
from statistics import fmean, median

from rulekit.engine.self_play import Lesson, Pupil, Results, SelfPlay

_RATE, _SIGN_RATE, _GAUGE_RATE, _CURIOSITY = 0.2, 0.3, 0.5, 0.15
_FORESIGHT = {Pupil.QUICK: (0.9, 0.96), Pupil.THOROUGH: (0.75, 0.88)}
"""At the start and at the end. With more games, a pupil can lean less on the critic."""
_LAST_RATE, _VARIETY = 0.3, 0.5
_USUAL_CUES, _ENDLESS = 50, 20
_RESULTS_KEPT, _FEWEST_RESULTS = 64, 8
_NO_SIGNAL, _SOME_SIGNAL = 0.97, 0.85
"""The share of payoffs that are the same."""
_WAITS_FOR_A_SIGNAL, _STALLED = 0.6, 0.1


class Lessons:
    """For one pupil."""

    def __init__(self, play: SelfPlay, daring: float) -> None:
        self._daring = daring
        self._play, self.recent = play, Results([], [], [])
        self._began_alike: bool | None = None
        self._by_length, self._variety = 0, _VARIETY
        self._centre, self._spread = 0, 1.0
        self._are_rivals = False
        """Bots that counted a win which all have as their own would learn to play for a tie."""

    def note(self, results: Results) -> None:
        self.recent = self.recent.followed_by(results, _RESULTS_KEPT)
        cut_off = compress(results.lengths, results.are_cut_off)
        if max(cut_off, default=0) > _ENDLESS * median(self.recent.lengths or [0]):
            # A seat that is barred from a move which it needs to win learns to block the game.
            self._variety = 0

    def next(self, pupil: Pupil, done: float) -> Lesson:
        """`done` is the share of the whole training that is over."""
        if len(self.recent.lengths) < _FEWEST_RESULTS:
            return Lesson()
        self._measure_results(done)
        play, (near, far) = self._play, _FORESIGHT[pupil]
        cues = max(10, play.cues_weighed / max(1, play.moves_weighed))
        return Lesson(
            rate=_RATE * sqrt(_USUAL_CUES / cues) * min(1, _LAST_RATE + 2 * (1 - done)),
            sign_rate=_SIGN_RATE,
            gauge_rate=_GAUGE_RATE / sqrt(1 + play.games / 1000),
            foresight=near + (far - near) * done,
            curiosity=_CURIOSITY * (1 - done) * (1 - done),
            variety=0 if self.recent.are_shared else self._variety,
            is_relative=self._are_rivals,
            daring=0 if self.recent.are_shared else self._daring,
            centre=self._centre,
            spread=self._spread,
            by_length=self._by_length,
            usual_length=max(1, round(fmean(self.recent.lengths))),
        )

    def _measure_results(self, done: float) -> None:
        """While many games never end, it also learns to end; while all end alike, to last."""
        recent = self.recent
        payoffs = [payoff for each in recent.payoffs for payoff in each]
        alike = Counter(payoffs).most_common(1)[0][1] / len(payoffs)
        mean = fmean(payoffs)
        spread = sqrt(fmean([(each - mean) * (each - mean) for each in payoffs]))
        if self._began_alike is None:
            self._began_alike = alike >= _NO_SIGNAL
            self._centre, self._spread = round(mean), max(spread, 0.5)
        self._spread = max(0.9 * self._spread + 0.1 * spread, 0.3)
        have_losers = fmean([len(set(each)) > 1 for each in recent.payoffs]) > 1 / 2
        self._are_rivals |= have_losers and self._play.is_for_wins
        games = zip(recent.are_cut_off, recent.payoffs, strict=True)
        if fmean([is_cut_off and len(set(each)) == 1 for is_cut_off, each in games]) > _STALLED:
            self._by_length = -1
        else:
            is_lost = self._began_alike and alike >= _SOME_SIGNAL
            self._by_length = int(is_lost and done < _WAITS_FOR_A_SIGNAL)
