"""What a position is worth: the mean payoffs of random games played on from it."""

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
        columns, payoff = self._playouts.columns, game.runtime.program.rules.payoff
        self._payoffs = [
            slice(columns.index(f"payoff {seat}"), None, len(columns))
            for seat in range(game.players)
        ]
        self.neutral: Payoffs = ((payoff.lo + payoff.hi) / 2,) * game.players
        """For an imagined game that hits a rule error. A real one that does reports it."""

    def worth(self, state: State, count: int, luck: Random) -> Payoffs:
        if state.over:
            return state.payoffs
        try:
            rows = self._playouts.run_from(state, luck.getrandbits(63), count)
        except RuleError:
            return self.neutral
        return tuple([sum(rows[column]) / count for column in self._payoffs])
