"""What a position is worth: the mean payoffs of random games played on from it."""

from collections.abc import Sequence
from random import Random

from rulekit.engine.game import Game
from rulekit.engine.playouts import Backend, Playouts
from rulekit.engine.state import State
from rulekit.errors import RuleError

Payoffs = tuple[float, ...]


class Rollouts:
    """Both back ends play the same games, so a search is the same on either."""

    def __init__(self, game: Game, backend: Backend) -> None:
        self._playouts = Playouts(game, backend=backend)
        self.backend, self.prepare = self._playouts.backend, self._playouts.prepare
        columns, payoff = self._playouts.columns, game.rules.payoff
        self._payoffs = [
            slice(columns.index(f"payoff {seat}"), None, len(columns))
            for seat in range(game.players)
        ]
        self._width = len(columns)
        self._decisions = slice(columns.index("decisions"), None, len(columns))
        self.neutral: Payoffs = ((payoff.lo + payoff.hi) / 2,) * game.players
        """For an imagined game that hits a rule error. A real one that does reports it."""

    def worth(self, state: State, count: int, luck: Random) -> Payoffs:
        return state.payoffs if state.over else self.mean(self.rows(state, count, luck))

    def rows(self, state: State, count: int, luck: Random) -> Sequence[int]:
        """Empty if one of the games hits a rule error."""
        try:
            return self._playouts.run_from(state, luck.getrandbits(63), count)
        except RuleError:
            return ()

    def mean(self, rows: Sequence[int]) -> Payoffs:
        count = len(rows) // self._width
        return tuple([sum(rows[own]) / count for own in self._payoffs]) if rows else self.neutral

    def ends_at_once(self, state: State, rows: Sequence[int], seat: int, payoff: int) -> bool:
        """Whether one of the games gave a seat that payoff with its very first move."""
        lengths, shortest = rows[self._decisions], state.decisions + 1
        if shortest not in lengths:
            return False
        return (shortest, payoff) in zip(lengths, rows[self._payoffs[seat]], strict=True)
