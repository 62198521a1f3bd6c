"""Games in which the seats play by weights that are mended after each game.

There are two *pupils*, with a set of weights each. The thorough one tries every move to see what it
does. The quick one doesn't, and so plays several games for each of the other's.
"""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from rulekit.compiler.ir import features
from rulekit.compiler.layout import OUTCOMES
from rulekit.compiler.players.adagrad import ONE, RATE
from rulekit.compiler.players.learned_policy import EVEN, Learning
from rulekit.compiler.players.scales import PLAYING_BITS, TABLE, TRAINING_BITS
from rulekit.engine.game import Game
from rulekit.engine.playout_code import Backend, PlayoutCode
from rulekit.engine.policies import SHARPNESS, Weights
from rulekit.engine.state import cells_of

_LEAST_WEIGHT = 8
"""Of 4,096 for a factor of e. Less is left out."""
_MOST_RESULTS = 500
_NANOSECONDS = {
    "cue": 3.5,
    "move": 40,
    "decision": 800,
    "cell": 0.8,
    "trial": 100,
    "trial cell": 0.6,
}


class Pupil(IntEnum):
    QUICK = 0
    THOROUGH = 1


@dataclass(frozen=True)
class Lesson:
    """How the weights are mended; as it stands, not at all. See players/actor_critic.py."""

    rate: float = 0
    sign_rate: float = 0
    gauge_rate: float = 0
    foresight: float = 0
    curiosity: float = 0
    variety: float = 0
    daring: float = 0
    is_relative: bool = False
    centre: int = 0
    spread: float = 1
    by_length: int = 0
    usual_length: int = 1


@dataclass(frozen=True)
class Results:
    """Each list has an item for each of the last games."""

    payoffs: list[tuple[int, ...]]
    lengths: list[int]
    are_cut_off: list[bool]

    @property
    def are_shared(self) -> bool:
        """Whether all seats have won or lost together."""
        return all(len(set(payoffs)) == 1 for payoffs in self.payoffs)

    def followed_by(self, later: "Results", least: int) -> "Results":
        """The later ones, after enough of these to make up the `least`."""
        first = max(0, len(self.lengths) + len(later.lengths) - least)
        pairs = zip(vars(self).values(), vars(later).values(), strict=True)
        return Results(*(ours[first:] + theirs for ours, theirs in pairs))


class SelfPlay:
    def __init__(self, game: Game, backend: Backend) -> None:
        layout, self._players, self._cells = game.runtime.layout, game.players, game.state_size
        mode = frozenset({features.PLAYOUT, features.CHOOSE, features.KNOWLEDGE})
        payoffs = (layout.payoffs[seat] for seat in range(game.players))
        columns = [layout.outcome[0], layout.decisions[0], *payoffs]
        learning = Learning(len(Pupil), is_training=True)
        self._code = PlayoutCode(game.runtime, mode, columns, backend, learning=learning)
        policy = self._code.bots.policy
        assert policy
        assert policy.learner
        self._policy, self._learner = policy, policy.learner
        self._mind, self._work = self._code.new_mind(), array("q", layout.work)
        self._start = array("q", cells_of(game.fixed_start)) if game.fixed_start else None
        self.is_for_wins = not game.rules.payoff.value
        self.games = self.decisions = self._trials = self._faults = 0

    @property
    def moves_weighed(self) -> int:
        return self._mind[self._learner.moves_weighed]

    @property
    def cues_weighed(self) -> int:
        return self._mind[self._learner.cues_noted] + self._mind[self._policy.scales.implied]

    @property
    def work(self) -> float:
        """About the seconds that it has taken, but the same on every machine."""
        decisions, trials = (
            self.decisions + 100 * self._faults,
            self._mind[self._policy.moves_tried],
        )
        cues = self._mind[self._learner.cues_noted] + self._mind[self._policy.scales.looked_up]
        counts = {"cue": cues, "move": self.moves_weighed, "decision": decisions}
        counts |= {"cell": (decisions + self.games) * self._cells, "trial": trials}
        counts["trial cell"] = trials * self._cells
        return sum(count * _NANOSECONDS[name] for name, count in counts.items()) / 1e9

    def play(self, count: int, seats: Sequence[Pupil], lesson: Lesson) -> Results:
        """A game with a rule error teaches nothing, and has no result."""
        self._sit_down(seats, lesson)
        rows, stop, width = array("q"), self.games + count, 2 + self._players
        while self.games < stop:
            played = self._code.run(self._start, self._work, 0, range(self.games, stop), self._mind)
            self.games += len(played) // width
            self._faults += self.games < stop
            self.games += self.games < stop
            rows += played
        self.decisions += sum(rows[1::width])
        rows = rows[-_MOST_RESULTS * width :]
        payoffs = zip(*(rows[2 + seat :: width] for seat in range(self._players)), strict=True)
        are_cut_off = [OUTCOMES[outcome] == "truncated" for outcome in rows[::width]]
        return Results(list(payoffs), rows[1::width].tolist(), are_cut_off)

    def _sit_down(self, seats: Sequence[Pupil], lesson: Lesson) -> None:
        mind, policy, learner, critic = (
            self._mind,
            self._policy,
            self._learner,
            self._learner.critic,
        )
        for seat, pupil in enumerate(seats):
            mind[policy.tables[seat]], mind[policy.tries[seat]] = pupil + 1, pupil is Pupil.THOROUGH
        for cell, value in (
            (policy.sharpness, EVEN * (1 if lesson.rate else SHARPNESS)),
            (learner.rate, RATE * lesson.rate),
            (critic.sign_rate, RATE * lesson.sign_rate),
            (critic.gauge_rate, RATE * lesson.gauge_rate),
            (learner.foresight, ONE * lesson.foresight),
            (learner.curiosity, ONE * lesson.curiosity),
            (policy.variety, ONE * lesson.variety),
            (learner.is_relative, lesson.is_relative),
            (policy.daring, ONE * lesson.daring),
            (learner.centre, lesson.centre),
            (learner.spread, ONE * lesson.spread),
            (learner.by_length, lesson.by_length),
            (critic.usual_length, lesson.usual_length),
        ):
            mind[cell] = round(value)

    def pass_on(self, giver: Pupil, taker: Pupil) -> None:
        self._table(taker)[:] = self._table(giver)

    def snapshot(self, pupil: Pupil) -> list[int]:
        return self._table(pupil)[::2].tolist()

    def _table(self, pupil: Pupil) -> memoryview:
        first = 2 * TABLE * pupil
        return self._mind.of(self._policy.scales.weights)[first : first + 2 * TABLE]

    def mean_of(self, pupil: Pupil, total: Sequence[int], snapshots: int) -> Weights:
        """`total` is the sum of so many snapshots."""
        unit = snapshots << TRAINING_BITS - PLAYING_BITS
        cues = tuple(at for at, amount in enumerate(total) if abs(amount) >= _LEAST_WEIGHT * unit)
        amounts = tuple((total[cue] + unit // 2) // unit for cue in cues)
        return Weights(cues, amounts, pupil is Pupil.THOROUGH, self.games)
