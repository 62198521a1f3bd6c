"""Information-set tree search: each walk deals anew all that the seat doesn't know."""

from collections.abc import Hashable
from math import log, sqrt
from random import Random

from rulekit.bots.rollouts import Payoffs, Rollouts
from rulekit.bots.view import SeatView
from rulekit.engine.state import State
from rulekit.errors import RuleError

_MOST_SITUATIONS = 200_000


class _Record:
    """How one move has fared in one situation."""

    __slots__ = ("offered", "total", "visits")

    def __init__(self) -> None:
        self.offered, self.visits, self.total = 0, 0, 0.0


class GuessingSearch:
    """Every seat in an imagined game decides from what it would know there, and no more."""

    def __init__(self, rollouts: Rollouts, count: int, exploration: float) -> None:
        self._rollouts, self._count, self._exploration = rollouts, count, exploration

    def begin(self, seat_view: SeatView) -> None:
        self._view = seat_view
        self._root: dict[int, _Record] = {}
        self._situations: dict[Hashable, dict[int, _Record]] = {}
        self._lowest, self._highest = float("inf"), -float("inf")

    def step(self) -> bool:
        path: list[tuple[int, _Record]] = []
        worth = self._walk(self._view.sample(), self._view.random, path)
        for seat, record in path:
            record.visits += 1
            record.total += worth[seat]
        own = worth[self._view.seat]
        self._lowest, self._highest = min(self._lowest, own), max(self._highest, own)
        return True

    def best(self) -> int:
        legal = [move.id for move in self._view.legal]
        tried = {move: self._root[move] for move in legal if move in self._root}
        return max(tried, key=lambda m: (tried[m].visits, tried[m].total), default=legal[0])

    def _walk(self, state: State, luck: Random, path: list[tuple[int, _Record]]) -> Payoffs:
        seat, records = self._view.seat, self._root
        while legal := state.legal_ids(seat):
            move = legal[0]
            if len(legal) > 1:
                if path:
                    records = self._records(state, seat)
                move = self._most_promising(records, legal, luck)
                path.append((seat, records[move]))
            try:
                state.play(seat, move)
            except RuleError:
                return self._rollouts.neutral
            if state.over or not path or not path[-1][1].visits:
                break
            asked = state.to_move
            seat = luck.choice(asked) if state.manner == "race" else asked[0]
        return self._rollouts.worth(state, self._count, luck)

    def _most_promising(self, records: dict[int, _Record], legal: list[int], luck: Random) -> int:
        # The payoffs seen set the scale, as a declared range may be far wider than real play.
        reach = self._exploration * max(self._highest - self._lowest, 0.001)
        chosen, highest, untried = legal[0], -float("inf"), []
        for move in legal:
            record = records.get(move)
            if record is None:
                untried.append(move)
                continue
            record.offered += 1
            visits = record.visits or 1
            promise = record.total / visits + reach * sqrt(log(record.offered + 1) / visits)
            if promise > highest:
                chosen, highest = move, promise
        if untried:
            records[chosen := luck.choice(untried)] = _Record()
        return chosen

    def _records(self, state: State, seat: int) -> dict[int, _Record]:
        key = state.observer(seat).situation()
        if len(self._situations) < _MOST_SITUATIONS:
            return self._situations.setdefault(key, {})
        return self._situations.get(key, {})
