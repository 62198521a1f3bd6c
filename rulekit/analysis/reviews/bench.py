"""A game with its code and its skilled bot, and how the result of one of its games is counted."""

import threading
from array import array
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from rulekit.analysis.reviews.subjects import Subjects, subjects_of
from rulekit.analysis.runs.tallies import Tally
from rulekit.analysis.stats.spreads import Spread
from rulekit.engine import probed_playouts as columns
from rulekit.engine.game import Game
from rulekit.engine.playouts import OUTCOMES, Backend
from rulekit.engine.policies import Policy, Weights
from rulekit.engine.probed_playouts import ProbedPlayouts, ProbedTable, has_chance

WHOLE = 840
"""A won game. It can be shared evenly between up to 8 players."""
SLIPS = 0.05
"""The share of random moves that keeps bots from playing every game alike."""
_MOST_CELLS = 200_000
_DRAWN = OUTCOMES.index("drawn")

Results = list[tuple[int, ...]]
"""For each game, each seat's share of WHOLE."""


@dataclass(frozen=True)
class Bot:
    """`learned`, or one of the ruleset's strategies, within some limits."""

    strategy: str | None = None
    pace: float = 1.0
    memory: float = 1.0
    slips: float = 0.0

    def policy(self, weights: Weights | None) -> Policy:
        return Policy(
            self.strategy, self.pace, self.memory, self.slips, None if self.strategy else weights
        )


def skilled_bot(game: Game, strategy: str | None = None) -> Bot:
    """Where no chance varies the games, one line of play would stand for all of them."""
    return Bot(strategy, slips=0 if has_chance(game) else SLIPS)


@dataclass
class Harvest:
    tally: Tally = field(default_factory=dict)
    examples: dict[str, int] = field(default_factory=dict)
    """For some of what was counted, the number of one game between skilled bots that shows it."""
    games: int = 0
    seconds: float = 0.0

    def count(self, name: str, values: Iterable[int], scale: int = WHOLE) -> None:
        spread = Spread.of(Counter(values), scale)
        self.tally[name] = self.tally[name] + spread if name in self.tally else spread


@dataclass(frozen=True)
class Measure:
    are_rivals: bool = True
    """Then a draw, or a win that all have, is shared among them."""
    payoffs: tuple[int, int] | None = None
    """Where wins say too little, the payoffs that stand for 0 and for WHOLE."""

    def result(self, outcome: int, winners: int, payoffs: Sequence[int]) -> tuple[int, ...]:
        players = len(payoffs)
        if self.payoffs:
            lo, hi = self.payoffs
            return tuple(min(max(own - lo, 0), hi - lo) * WHOLE // (hi - lo) for own in payoffs)
        if self.are_rivals and (outcome == _DRAWN or winners.bit_count() == players):
            return (WHOLE // players,) * players
        return tuple(WHOLE * (winners >> seat & 1) for seat in range(players))


class Bench:
    def __init__(self, game: Game, backend: Backend, seed: int) -> None:
        self.game, self.backend, self.seed = game, backend, seed
        self.subjects: Subjects = subjects_of(game)
        self.playouts = ProbedPlayouts(game, self.subjects.counted, backend)
        self.column = self.playouts.column
        self.first_decision = start.decisions if (start := game.fixed_start) else 0
        self.weights: Weights | None = None
        self.strategy: str | None = None
        """One that outplays `learned`. It then counts as skilled, but for the power of choices."""
        self.measure, self._tables = Measure(), threading.local()

    @property
    def most_games(self) -> int:
        return max(2, _MOST_CELLS // self.playouts.width)

    @property
    def skilled(self) -> ProbedTable:
        return self.table_of(skilled_bot(self.game, self.strategy))

    @property
    def learned(self) -> ProbedTable:
        """Only there are all legal moves counted, and can a seat be barred."""
        return self.table_of(skilled_bot(self.game))

    def table_of(self, bot: Bot) -> ProbedTable:
        """This thread's, with that bot at every seat."""
        own: dict[Bot, ProbedTable] = self._tables.__dict__.setdefault("own", {})
        if bot not in own:
            own[bot] = self.seated(dict.fromkeys(range(self.game.players), bot))
        return own[bot]

    def seated(self, guests: Mapping[int, Bot]) -> ProbedTable:
        usual = skilled_bot(self.game, self.strategy)
        bots = (guests.get(seat, usual) for seat in range(self.game.players))
        return self.playouts.seated([bot.policy(self.weights) for bot in bots])

    def results(self, rows: "array[int]") -> Results:
        own = (columns.PAYOFFS + seat for seat in range(self.game.players))
        read = (self.column(rows, at) for at in (columns.OUTCOME, columns.WINNERS, *own))
        ends = list(zip(*read, strict=True))
        known = {end: self.measure.result(end[0], end[1], end[2:]) for end in set(ends)}
        return [known[end] for end in ends]
