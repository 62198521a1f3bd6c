"""Runs a review against the clock."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from typing import Any

from rulekit.analysis.experiments import chosen_seed
from rulekit.analysis.reviews.bench import Bench, Bot, Harvest, Measure
from rulekit.analysis.reviews.crews import Crew, Pending, Threads, Workers, played
from rulekit.analysis.reviews.evidence import Evidence, ladder_of
from rulekit.analysis.reviews.jobs import Guest, Job, Survey
from rulekit.analysis.reviews.other_tables import OtherTables, Table
from rulekit.analysis.reviews.result import Review
from rulekit.analysis.reviews.studies import TOPICS, Study, studies_of
from rulekit.analysis.runs.plans import Plan, plan_for, require_whole
from rulekit.analysis.runs.scheduler import MOST_JOBS, Interrupted
from rulekit.analysis.runs.tables import SimulationError
from rulekit.analysis.runs.tallies import added
from rulekit.arguments import explains_arguments
from rulekit.bots.learned import LEARNED, known_weights
from rulekit.bots.training import Trainer
from rulekit.bots.weight_cache import keep_weights, kept_weights
from rulekit.diagnostics import did_you_mean, listing, printable
from rulekit.engine.game import Game
from rulekit.engine.playouts import Backend, PlayoutError, Playouts
from rulekit.engine.probed_playouts import PAYOFFS, WINNERS
from rulekit.errors import RuleError, RulekitError
from rulekit.loading import Reference

MOST_SECONDS = 1_000_000
_LEARNING, _OTHER_TABLES, _LAST_TABLE, _LAST_JOB = 0.42, 0.15, 0.88, 0.96
"""Shares of the time. With several jobs, the other tables are played during the learning."""
_DARING = 0.4
"""A card that the bot has never learnt to use would look worse than it is."""
_PILOT_GAMES, _PILOT_SHARE = 200, 0.02
_CARELESS_GAMES = 24
_ALIKE = 0.1
"""With fewer than this share of games that end otherwise, wins say too little."""


class ReviewInterrupted(Interrupted):
    """Ctrl-C during a review. `review` has what was found up to then."""

    def __init__(self, review: Review) -> None:
        super().__init__(())
        self.review = review

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.review,)


@explains_arguments()
def review(
    game: Game,
    seconds: float = 60,
    *,
    only: str | None = None,
    seed: int | None = None,
    backend: Backend = "auto",
    jobs: int = 1,
    cluster: str | None = None,
    plugins: Sequence[Reference] = (),
    progress: Callable[[float], None] | None = None,
) -> Review:
    """Has a bot learn the game, and says what is wrong with it.

    `only` is one topic, or one choice such as `buy smithy`. `progress` is told the share of the
    time that is gone. A rule error raises RuleError, and Ctrl-C raises ReviewInterrupted.
    """
    if (
        isinstance(seconds, bool)
        or not isinstance(seconds, int | float)
        or not 0 < seconds <= MOST_SECONDS
    ):
        raise RulekitError(f"`seconds` must be a number above 0, and at most {MOST_SECONDS:,}")
    require_whole("jobs", jobs, 1, MOST_JOBS)
    if cluster is not None and jobs > 1:
        raise RulekitError("choose either several jobs or a cluster, which has its own workers")
    began = time.monotonic()
    plan = plan_for(game, "random", 1, chosen_seed(seed), False, backend)
    session = _Session(plan, began, seconds, only, plugins, progress)
    try:
        with closing(Threads(jobs) if cluster is None else Workers(plan, plugins, cluster)) as crew:
            session.run(crew, has_threads=jobs > 1)
    except KeyboardInterrupt:
        raise ReviewInterrupted(session.result()) from None
    except PlayoutError as error:
        raise session.reproduced(error) from None
    finally:
        session.others.is_called_off = True
    return session.result()


class _Session:
    def __init__(
        self,
        plan: Plan,
        began: float,
        seconds: float,
        only: str | None,
        plugins: Sequence[Reference],
        progress: Callable[[float], None] | None,
    ) -> None:
        self._began, self._seconds, self._progress = began, seconds, progress
        self._bench = bench = Bench(plan.game, plan.backend, plan.seed)
        self._only = " ".join(only.split()) if only is not None else None
        self._topics = self._topics_of(self._only)
        self._found, self._studies = Harvest(), list[Study]()
        self.others = OtherTables(bench.game, plan.backend, plan.seed, plugins)

    def _topics_of(self, only: str | None) -> Sequence[str]:
        names = [str(subject) for subject in self._bench.subjects.all]
        if only is None or only in TOPICS:
            return [only] if only else TOPICS
        if only not in names:
            hint = did_you_mean(only, [*TOPICS, *names])
            example = f", or a choice such as `{names[-1]}`" if names else ""
            message = f"a review has nothing on `{only[:60]}`; "
            raise RulekitError(printable(message + (hint or f"name {listing(TOPICS)}{example}")))
        return ["power"]

    def _at(self, share: float) -> float:
        return self._began + share * self._seconds

    def _tell(self, _share: float = 0) -> None:
        if self._progress:
            self._progress(min(1, (time.monotonic() - self._began) / self._seconds))

    def run(self, crew: Crew, *, has_threads: bool) -> None:
        bench, others = self._bench, self.others
        plan = others.plan(players="length" in self._topics, variants="child" in self._topics)
        self._tell()
        compiling: list[float] = []

        def prepare() -> None:
            began = time.monotonic()
            bench.playouts.code.prepare()
            compiling.append(time.monotonic() - began)

        def beside() -> None:
            with suppress(RulekitError):
                prepare()
                others.play(plan, self._at(_LEARNING), self._at(_LAST_TABLE), compiling[0])

        helper = threading.Thread(target=beside, name="rulekit review")
        self._learn(helper.start if has_threads else self._tell)
        prepare()
        self._pilot()
        if not has_threads:
            alone = _OTHER_TABLES if self._only is None else _LEARNING
            until, latest = (time.monotonic() + n * alone * self._seconds for n in (0.6, 1.3))
            others.play(plan, until, min(latest, self._at(_LAST_TABLE)), compiling[0])
        is_in_time = time.monotonic() + 10 * max(compiling) < self._at(1)
        only = self._only if self._only not in TOPICS else None
        self._studies = studies_of(
            bench, self._topics, only, searches=is_in_time and not bench.strategy
        )
        self._studies[0].next_game = _PILOT_GAMES
        self._study(crew)
        if has_threads:
            helper.join()

    def _learn(self, once_compiled: Callable[[], None]) -> None:
        """LLVM compiles one thing at a time, and the bot's lessons must not wait."""
        bench = self._bench
        # The command that shows a finding alone must have the bot that led to it.
        purpose = f"review {bench.seed} {self._seconds:g}"
        reviewed = kept_weights(bench.game, purpose) if self._only else None
        if weights := known_weights(bench.game) or reviewed:
            bench.weights = weights
            once_compiled()
            return
        # The first trainer compiles the code, and only then is it known how much time is left.
        Trainer(bench.game, 1, bench.backend)
        left = max(0.01, self._at(1) - time.monotonic())
        trainer = Trainer(bench.game, _LEARNING * left, bench.backend, _DARING)
        once_compiled()
        try:
            trainer.run(self._tell)
        finally:
            bench.weights = trainer.weights()
        keep_weights(bench.game, bench.weights, purpose)

    def _pilot(self) -> None:
        """The first games say whether the players are rivals, and whether to go by payoffs."""
        bench, found, done = self._bench, Harvest(), 0
        everyone = range(bench.game.players)
        careless = bench.seated(dict.fromkeys(everyone, Bot(slips=1 / 2)))
        rows = careless.run(bench.seed, range(_CARELESS_GAMES))
        winners, poor = bench.column(rows, WINNERS), bench.column(rows, PAYOFFS)
        are_rivals = any(0 < mask.bit_count() < len(everyone) for mask in winners)
        are_rivals |= len(everyone) > 1 and bench.game.rules.payoff.sum is not None
        bench.measure = Measure(are_rivals)
        until = time.monotonic() + _PILOT_SHARE * self._seconds
        while not done or (done < _PILOT_GAMES and time.monotonic() < until):
            games = range(done, done := min(_PILOT_GAMES, 2 * done + 2))
            _add(found, played(bench, Survey(), games))
        payoffs, wins = found.tally["payoff"], found.tally["skilled"].mean
        is_one_sided = not are_rivals and not _ALIKE < wins < 1 - _ALIKE
        if (
            is_one_sided
            and bench.game.rules.payoff.value
            and len({*poor, payoffs.lowest, payoffs.highest}) > 1
        ):
            lo, hi = bench.game.rules.payoff.lo, bench.game.rules.payoff.hi
            reach = math.ceil(2 * math.sqrt(payoffs.variance))
            ends = (
                max(lo, min(payoffs.lowest, *poor) - reach),
                min(hi, max(payoffs.highest, *poor) + reach),
            )
            bench.measure = Measure(False, ends)
            found = played(bench, Survey(), range(done))
        self._found = found
        if strategy := self._outplaying(range(max(done, _CARELESS_GAMES))):
            self._found, bench.strategy = Harvest(), strategy
            self._found = played(bench, Survey(), range(done))

    def _outplaying(self, games: range) -> str | None:
        """The strategy that does best among `learned` bots, if it surely does better than they."""
        bench, found = self._bench, Harvest(self._found.tally.copy())
        guests = {name: bot for name, bot in ladder_of(bench.game, None).items() if bot.strategy}
        for name, bot in guests.items():
            _add(found, played(bench, Guest(name, bot), games))
        ladder = Evidence(bench.game, (), found.tally).ladder
        best = next(reversed(ladder), LEARNED)
        return (
            best
            if best in guests and ladder[best].minus(ladder[LEARNED]).interval()[0] > 0
            else None
        )

    def _study(self, crew: Crew) -> None:
        pending: deque[tuple[Study, Job, range, Pending]] = deque()
        while True:
            self._tell()
            evidence, is_in_time = self._evidence(), time.monotonic() < self._at(_LAST_JOB)
            while is_in_time and len(pending) < crew.room:
                ranked = sorted(self._studies, key=lambda study: study.lead)
                wanted = ((study, study.wanted(evidence)) for study in ranked)
                study, job = next(((s, job) for s, job in wanted if job), (ranked[0], None))
                if job is None:
                    break
                games = study.games(job, self._bench.most_games)
                pending.append((study, job, games, crew.submit(self._bench, job, games)))
            if not pending or time.monotonic() > self._at(1):
                return
            study, job, games, wait = pending.popleft()
            study.note(job, games, harvest := wait())
            _add(self._found, harvest)

    def _evidence(self) -> Evidence:
        bench = self._bench
        return Evidence(bench.game, bench.subjects.all, self._found.tally, bench.strategy)

    def result(self) -> Review:
        bench, others = self._bench, self.others

        def shared(table: Table) -> Table:
            return table.among_rivals() if bench.measure.are_rivals else table

        return Review(
            self._evidence(),
            bench.seed,
            time.monotonic() - self._began,
            self._found.games,
            tuple(self._topics),
            self._only,
            bench.weights,
            bench.measure.payoffs,
            dict(self._found.examples),
            {count: shared(table) for count, table in dict(others.by_players).items()},
            {name: shared(table) for name, table in dict(others.by_variant).items()},
            tuple(others.left_out),
            tuple(others.faults),
        )

    def reproduced(self, error: PlayoutError) -> RuleError:
        """With its game, unless only a bar, a guest or other luck led there."""
        game = self._bench.game
        for bot in (Bot(self._bench.strategy), Bot(slips=1 / 2), Bot()):
            policies = [bot.policy(self._bench.weights)] * game.players
            with suppress(RuleError):
                if not (match := Playouts(game, policies, "python").match(error.seed)).over:
                    return SimulationError(error.diagnostic, error.seed, match)
        return (
            RuleError(error.diagnostic)
            if _begins(game, error.seed)
            else SimulationError(error.diagnostic, error.seed, None)
        )


def _begins(game: Game, seed: int) -> bool:
    with suppress(RuleError):
        return bool(game.start_state(seed))
    return False


def _add(found: Harvest, more: Harvest) -> None:
    found.tally, found.games = added(found.tally, more.tally), found.games + more.games
    found.examples = more.examples | found.examples
