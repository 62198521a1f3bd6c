"""The search: Optuna suggests settings, the best of them play on, and one is tried on fresh seeds.

The best of many noisy trials looks better than it is. So its own games never count toward the
figures that are reported.
"""

import logging
import secrets
import time
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import partial
from itertools import product
from math import dist, inf, log1p, prod

from rulekit import extras
from rulekit.analysis.runs.plans import Plan, plan_for, require_whole
from rulekit.analysis.runs.scheduler import Venue
from rulekit.analysis.stats.simulation import Simulation
from rulekit.analysis.tuning import aims as aiming
from rulekit.analysis.tuning import ranges
from rulekit.analysis.tuning.results import Tuning, TuningInterrupted
from rulekit.analysis.tuning.trials import Bench, Table, Trial
from rulekit.arguments import explains_arguments
from rulekit.bots.lineup import needs_weights
from rulekit.bots.seats import parse_seats
from rulekit.engine.game import Game
from rulekit.engine.playouts import Backend
from rulekit.errors import RulekitError
from rulekit.loading import Reference

Progress = Callable[[float, int], None]
"""Hears the share of the time that has gone, and how many settings have been tried."""
Point = tuple[int, ...]
"""For each option, the index of its value."""

MOST_SECONDS = 7 * 24 * 3600
_SEARCHING, _RACING = 0.6, 0.8
"""The share of the time by which each has ended."""
_AT_ONCE = 4
_TRIED_IN_FULL = 24
_LEAST_TRIALS = 40
"""That there must be time for, if the games are slow."""
_TRIAL_GAMES, _RACE_GAMES, _LAST_GAMES = 2_000, (8_000, 32_000, 128_000), 100_000
_FINALISTS = 6
_PATIENCE = 40
"""Suggestions in a row that are no better, for each option. Once the aim is reached, a fifth."""
_FAR_OFF = 1e6
_TRAINING = 1 / 25
"""Of the time, for `learned` to learn each setting."""


@explains_arguments()
def tune(
    game: Game,
    vary: Mapping[str, ranges.Wanted],
    aims: aiming.Wanted,
    *,
    seats: str | Sequence[str] = "random",
    seconds: float = 60,
    seed: int | None = None,
    rotate: bool = False,
    backend: Backend = "auto",
    jobs: int = 1,
    cluster: str | None = None,
    plugins: Sequence[Reference] = (),
    progress: Progress | None = None,
) -> Tuning:
    """An aim is `fair`, or like `turns=30`, `turns=25..35` or `seats.0.win_rate=50%`.

    A search that ends before its time gives the same answer for the same seed, wherever it plays.
    Ctrl-C raises TuningInterrupted.
    """
    began, seed = time.monotonic(), secrets.randbelow(10**9) if seed is None else seed
    require_whole("seed", seed, -(10**98), 10**98)
    if not 0 < seconds <= MOST_SECONDS:
        raise RulekitError(f"`seconds` must be above 0, and at most {MOST_SECONDS:,}")
    seated = parse_seats(seats, game.players)
    # Each setting trains its own `learned`, so this game's need not.
    plain = ["random" if needs_weights(game, seat) else str(seat) for seat in seated]
    checked = plan_for(game, plain, 1, seed, rotate, backend)
    blank = Plan(game, seated, 0, seed, rotate, checked.backend)
    search = _Search(blank, ranges.ranges_of(game, vary), aims, began, seconds)
    extras.require("tune", "tune")

    def tick() -> None:
        if progress:
            progress(min(1.0, (time.monotonic() - began) / seconds), len(search.trials))

    table = Table(game, seated, rotate, backend, seconds * _TRAINING)
    try:
        with closing(Bench(table, seed, Venue(jobs, cluster, plugins), tick)) as bench:
            search.explore(bench)
            search.race(bench)
            search.confirm(bench)
    except KeyboardInterrupt:
        raise TuningInterrupted(search.result(is_interrupted=True)) from None
    if result := search.result(is_interrupted=False):
        return result
    raise search.first_error()


class _Search:
    def __init__(
        self,
        blank: Plan,
        values: Mapping[str, Sequence[ranges.Value]],
        aims: aiming.Wanted,
        began: float,
        seconds: float,
    ) -> None:
        self._blank, self._values, self._began, self._seconds = blank, values, began, seconds
        self._aims = aiming.aims_of(Simulation(blank, "", 0, 0.0, {}), aims)
        self._size = prod(map(len, values.values()))
        self.trials: dict[Point, Trial] = {}
        self._last: Trial | None = None
        self._ran_out = False

    def explore(self, bench: Bench) -> None:
        if self._size <= _TRIED_IN_FULL:
            self._try_all(bench)
            return
        with _quiet_optuna():
            self._follow_optuna(bench)

    def _try_all(self, bench: Bench) -> None:
        """Time may run out, so those nearest to the best go first."""
        self._try(bench, self._first_points())
        everything = [*product(*(range(len(values)) for values in self._values.values()))]
        while left := [point for point in everything if point not in self.trials]:
            if self._has_searched_enough():
                return
            best = min(self.trials, key=lambda point: self.trials[point].rank)
            self._try(bench, sorted(left, key=partial(dist, best))[:_AT_ONCE])

    def _follow_optuna(self, bench: Bench) -> None:
        import optuna

        spaces: dict[str, optuna.distributions.BaseDistribution] = {
            name: optuna.distributions.IntDistribution(0, len(values) - 1)
            if type(values[0]) is int
            else optuna.distributions.CategoricalDistribution(range(len(values)))
            for name, values in self._values.items()
        }
        sampler = optuna.samplers.TPESampler(seed=self._blank.seed % 2**32, multivariate=True)
        study, stale = optuna.create_study(sampler=sampler), 0
        suggested = self._first_points()
        while len(self.trials) < self._size and not self._has_searched_enough():
            best = self._ranked()[:1]
            near = [point for point in self._beside_the_best() if point not in self.trials]
            patience = _PATIENCE * len(spaces) // (5 if best and best[0].miss <= 1 else 1)
            if stale >= patience and not near:
                break
            for point in suggested or near[: _AT_ONCE if stale >= patience else _AT_ONCE // 2]:
                study.enqueue_trial(dict(zip(spaces, point, strict=True)))
            asked = [study.ask(spaces) for _ in range(_AT_ONCE)]
            points = [tuple(each.params[name] for name in spaces) for each in asked]
            self._try(bench, points)
            for each, point in zip(asked, points, strict=True):
                miss = self.trials[point].miss if point in self.trials else inf
                study.tell(each, log1p(min(miss, _FAR_OFF)))
            stale, suggested = (stale + _AT_ONCE) * (self._ranked()[:1] == best), []

    def _first_points(self) -> list[Point]:
        """The game as it is, if that is in range, and both ends and the middle."""
        options, each = self._blank.game.options, self._values.items()
        own = tuple(v.index(options[name]) if options[name] in v else 0 for name, v in each)
        shares = (tuple((len(v) - 1) * half // 2 for _, v in each) for half in range(3))
        return [*dict.fromkeys([own, *shares])]

    def _beside_the_best(self) -> Iterator[Point]:
        """In each option: as far as a line through two settings points, and one step each way."""
        ranked = sorted(self.trials, key=lambda point: self.trials[point].rank)
        if not ranked or self.trials[best := ranked[0]].miss == inf:
            return
        for at, values in enumerate(self._values.values()):
            for step in (self._leap(ranked, at), -1, 1):
                if step and (index := min(max(best[at] + step, 0), len(values) - 1)) != best[at]:
                    yield (*best[:at], index, *best[at + 1 :])

    def _leap(self, ranked: Sequence[Point], at: int) -> int:
        """The steps in one option that would mend the best setting's worst aim."""
        best, own = ranked[0], self.trials[ranked[0]]
        worst = max(range(len(self._aims)), key=lambda aim: own.readings[aim].miss)
        aim, here = self._aims[worst], own.readings[worst].value
        wanted = 0 if aim.figure == aiming.FAIR else (aim.low + aim.high) / 2
        for point in ranked[1:]:
            other = self.trials[point]
            if other.miss < inf and point[:at] + point[at + 1 :] == best[:at] + best[at + 1 :]:
                there = other.readings[worst].value
                assert here is not None and there is not None
                if abs(other.readings[worst].miss - own.readings[worst].miss) > 2 * own.doubt:
                    return round((wanted - here) * (point[at] - best[at]) / (there - here))
        return 0

    def _try(self, bench: Bench, points: Sequence[Point]) -> None:
        fresh = []
        for point in points:
            if point not in self.trials and not self._has_searched_enough():
                pairs = zip(self._values.items(), point, strict=True)
                trial = Trial({name: values[at] for (name, values), at in pairs}, self._aims)
                bench.set_up(trial)
                fresh.append(self.trials.setdefault(point, trial))
        share = len(fresh) / min(self._size, _LEAST_TRIALS)
        bench.play(fresh, _TRIAL_GAMES, self._seconds * _SEARCHING * share)
        # A game and its code take megabytes, and the tallies of a trial that has lost say enough.
        for trial in self._ranked()[_FINALISTS:]:
            trial.plan = None

    def race(self, bench: Bench) -> None:
        """More games for all that could still be the best."""
        for games in _RACE_GAMES:
            ranked = [trial for trial in self._ranked() if trial.plan][:_FINALISTS]
            close = [t for t in ranked if t.miss - t.doubt < ranked[0].miss + ranked[0].doubt]
            if len(close) > 1 and not self._is_past(_RACING):
                bench.play(close, games, self._left(_RACING))

    def confirm(self, bench: Bench) -> None:
        """A setting that turns out to have a rare fault makes way for the next."""
        while best := next(iter(self._ranked()), None):
            self._last = last = Trial(best.values, self._aims, best.plan)
            bench.set_up(last)
            least = self._seconds * (1 - _RACING) / 2
            bench.play([last], _LAST_GAMES, max(least, self._left(1)))
            if not last.error:
                return
            best.error, self._last = last.error, None

    def result(self, *, is_interrupted: bool) -> Tuning | None:
        best = None if is_interrupted else self._last
        if not (best := best or next((t for t in self._ranked() if t.plan), None)):
            return None
        return Tuning(
            self._blank,
            best.values,
            best.simulation(),
            self._aims,
            tuple(self._ranked()),
            tuple(trial for trial in self.trials.values() if trial.error),
            self._size,
            self._cramped(best.values),
            self._ran_out,
            is_interrupted,
            time.monotonic() - self._began,
        )

    def _cramped(self, setting: Mapping[str, ranges.Value]) -> tuple[str, ...]:
        options = self._blank.game.box.options
        return tuple(
            name
            for name, values in self._values.items()
            if ranges.could_go_beyond(options[name], values, setting[name])
        )

    def first_error(self) -> RulekitError:
        """When no setting could be played."""
        return next(trial.error for trial in self.trials.values() if trial.error)

    def _ranked(self) -> list[Trial]:
        played = (trial for trial in self.trials.values() if trial.readings and not trial.error)
        return sorted(played, key=lambda trial: trial.rank)

    def _has_searched_enough(self) -> bool:
        """While even the best setting surely misses, there is nothing to race for."""
        is_far_off = any(best.miss - best.doubt > 1 for best in self._ranked()[:1])
        self._ran_out = bool(self.trials) and self._is_past(_RACING if is_far_off else _SEARCHING)
        return self._ran_out

    def _is_past(self, share: float) -> bool:
        return self._left(share) < 0

    def _left(self, share: float) -> float:
        return self._began + self._seconds * share - time.monotonic()


@contextmanager
def _quiet_optuna() -> Iterator[None]:
    """It logs each trial to the terminal."""
    import optuna

    level = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(logging.ERROR)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        optuna.logging.set_verbosity(level)
