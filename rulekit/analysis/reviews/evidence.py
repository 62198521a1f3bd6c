"""All that a review has measured so far, as estimates."""

from dataclasses import dataclass
from functools import cached_property
from math import sqrt

from rulekit.analysis.reviews.bench import Bot, skilled_bot
from rulekit.analysis.reviews.estimates import Estimate
from rulekit.analysis.reviews.jobs import STAGES
from rulekit.analysis.reviews.other_tables import Table
from rulekit.analysis.reviews.powers import Powers
from rulekit.analysis.reviews.subjects import Subject
from rulekit.analysis.runs.tallies import Tally
from rulekit.analysis.stats.intervals import RISK
from rulekit.bots.learned import LEARNED
from rulekit.engine.game import Game
from rulekit.engine.probed_playouts import has_chance

RANDOM, SEARCH, THE_CHILD = "random", "mcts", "child"
_FEWEST_SEARCHED = 20
_OTHER_QUESTIONS = 5
"""Skill, a runaway, two ways to drag, and games that never end."""


def ladder_of(game: Game, strategy: str | None) -> dict[str, Bot]:
    """The guests at a table of skilled bots, by the names that `--seats` knows."""
    careless = {f"{strategy or LEARNED}:slips={n}": Bot(strategy, slips=n) for n in (0.5, 0.2)}
    names = (name for name in game.strategies if name not in (RANDOM, SEARCH, THE_CHILD, LEARNED))
    others = {LEARNED: skilled_bot(game)} | {name: skilled_bot(game, name) for name in names}
    del others[strategy or LEARNED]
    return {RANDOM: Bot(slips=1), **careless, **others}


@dataclass(frozen=True)
class Evidence:
    game: Game
    subjects: tuple[Subject, ...]
    tally: Tally
    strategy: str | None = None
    """The one that counts as skilled, as it outplays `learned`."""

    @property
    def skilled(self) -> str:
        return self.strategy or LEARNED

    def share(self, name: str, bounds: tuple[float, float] = (0, 1)) -> Estimate | None:
        spread = self.tally.get(name)
        return Estimate.of(spread, bounds) if spread and spread.count > 1 else None

    @cached_property
    def powers(self) -> Powers:
        return Powers(self.subjects, self.tally, self.game.players)

    @property
    def questions(self) -> int:
        """How many things might have been found."""
        tried = len(self.powers.main) + len(self.powers.shunned)
        return tried + self.game.players + len(self.game.rules.teams) + _OTHER_QUESTIONS

    @property
    def risk(self) -> float:
        """For each, so that the chance of any false finding is the usual one."""
        return RISK / self.questions

    @property
    def table(self) -> Table | None:
        return Table(self.game.players, self.skilled, self.tally) if "turns" in self.tally else None

    @property
    def luck(self) -> Estimate | None:
        """The share of the results' variance that goes when the deal and the dice are the same."""
        same, other = self.share("apart with one luck"), self.share("apart")
        if not has_chance(self.game):
            return Estimate(0, 0, 0, (0, 1))
        if not (same and other):
            return None
        return same.short_of(other) if other.value else Estimate(0, 0, same.games, (0, 1))

    @property
    def skill(self) -> Estimate | None:
        """How much less a random seat wins among skilled ones than they do."""
        skilled, random = self.share("skilled"), self.share(f"guest {RANDOM}")
        return skilled.minus(random) if skilled and random else None

    @property
    def skill_in_payoffs(self) -> float:
        """The same in standard deviations of a payoff. A good player may lose small and win big."""
        skilled, random = self.tally.get("payoff"), self.tally.get(f"payoff {RANDOM}")
        if not (skilled and random and (variance := max(skilled.variance, random.variance))):
            return 0.0
        return (skilled.mean - random.mean) / sqrt(variance)

    @property
    def ladder(self) -> dict[str, Estimate]:
        """Each bot's wins among skilled ones, the weakest first."""
        found = {
            name: self.share(f"guest {name}")
            for name in (*ladder_of(self.game, self.strategy), SEARCH)
        }
        found[self.skilled] = self.share("skilled")
        known = (
            (name, wins)
            for name, wins in found.items()
            if wins and (name != SEARCH or wins.games >= _FEWEST_SEARCHED)
        )
        return dict(sorted(known, key=lambda rung: rung[1].value))

    @property
    def settled(self) -> dict[float, Estimate]:
        """By each stage, the share that is settled of all that the deal left open."""
        at_first = self.share("apart at 0")
        if not at_first or at_first.value < 4 * at_first.error:
            return {}
        later = ((stage, self.share(f"apart at {at}")) for at, stage in enumerate(STAGES) if at)
        return {stage: apart.short_of(at_first) for stage, apart in later if apart}

    def same_winner(self, stage: float) -> Estimate | None:
        return self.share(f"same at {STAGES.index(stage)}")

    @property
    def forced(self) -> float | None:
        """The share of decisions that have one legal move."""
        made = self.tally.get("moves of learned")
        return self.tally["forced"].total / made.total if made and made.total else None
