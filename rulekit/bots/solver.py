"""Tree search for games with no luck and no secrets, in which a result can be proved."""

from collections.abc import Hashable
from contextlib import suppress
from math import inf, log, sqrt
from operator import add
from random import Random

from rulekit.bots.rollouts import Payoffs, Rollouts
from rulekit.bots.view import SeatView
from rulekit.engine.game import Game
from rulekit.engine.state import State
from rulekit.engine.tree import most_outcomes
from rulekit.errors import RuleError

_MOST_CELLS = 20_000_000
"""When the positions kept hold this many values, the tree stops growing."""
_TRUST_IN_BEST = 0.3
"""A position's value is this much its best move's, and otherwise the mean of all its visits."""
_HOPE, _MARGIN = 0.15, 0.05
"""As shares of the payoffs' range: the gain expected of a new move, and the loss of a later one."""
_LEARNING = 0.3


def can_be_proved(game: Game) -> bool:
    takes_turns = game.manners <= {"single"}
    return takes_turns and not game.box.has_secrets and not most_outcomes(game)


class _Position:
    __slots__ = (
        "children",
        "next",
        "proved",
        "seat",
        "state",
        "totals",
        "untried",
        "value",
        "visits",
    )

    def __init__(self, state: State, proved: Payoffs | None = None) -> None:
        self.state, self.proved = state, state.payoffs if state.over else proved
        self.seat = 0 if self.proved else state.to_move[0]
        self.value: Payoffs = self.proved or ()
        self.totals: Payoffs = ()
        self.visits = 0
        self.children: dict[int, _Position] = {}
        self.untried: list[int] | None = None
        self.next: _Position | None = None
        """Where the next walk goes from here. None if it should try a new move."""


class ProvingSearch:
    """A position is kept once, however it is reached, and from one move to the next."""

    def __init__(self, game: Game, rollouts: Rollouts, count: int, exploration: float) -> None:
        self._rollouts, self._count, self._players = rollouts, count, game.players
        payoff = game.rules.payoff
        self._least, self._most, self._span = payoff.lo, payoff.hi, payoff.hi - payoff.lo
        self._exploration = exploration * self._span
        self._room = _MOST_CELLS // (game.state_size + 50)
        self._known: dict[Hashable, _Position] = {}

    def begin(self, seat_view: SeatView) -> None:
        self._luck: Random = seat_view.random
        self._root = root = self._position(seat_view.sample())
        root.next = None if root.untried else root.next
        self._gains: list[dict[int, float]] = [{} for _ in range(self._players)]
        """For each seat, how much each move has lately improved a position."""
        self._winning: dict[int, int] = {}
        """For each seat, the last move that was found to win at once."""
        ahead, waiting = {root}, [root]
        while waiting:
            fresh = {*waiting.pop().children.values()} - ahead
            ahead |= fresh
            waiting += fresh
        self._known = {key: kept for key, kept in self._known.items() if kept in ahead}

    def step(self) -> bool:
        """One walk down the tree and back. False once the result is certain."""
        position, path = self._root, [self._root]
        while position.next and not position.proved:
            path.append(position := position.next)
        worth = position.proved or self._grow(position)
        for position in reversed(path):
            if not position.proved:
                worth = self._update(position, worth)
        return not self._root.proved

    def best(self) -> int:
        root, seat = self._root, self._root.seat

        def merit(move: int) -> tuple[float, float]:
            child = root.children[move]
            if child.proved:
                # Of equal results, take the one that leaves an opponent most room to go wrong.
                result = child.proved[seat]
                if result <= self._least:
                    return result, child.visits
                return result, child.totals[seat] / child.visits if child.totals else result
            doubt = inf if root.proved else self._exploration / sqrt(child.visits)
            return child.value[seat] - doubt, child.visits

        return max(root.children, key=merit)

    def _position(self, state: State) -> _Position:
        key = state.key(), state.turns, state.decisions
        position = self._known.get(key)
        if position is None:
            position = self._known[key] = _Position(state)
        return position

    def _after(self, position: _Position, move: int) -> _Position:
        state = position.state.copy()
        try:
            state.play(position.seat, move)
        except RuleError:
            return _Position(state, self._rollouts.neutral)
        return self._position(state)

    def _grow(self, position: _Position) -> Payoffs:
        """The worth of the next untried move that is no sure loss: nobody would play those."""
        if len(self._known) > self._room and position is not self._root:
            return self._rollouts.worth(position.state, self._count, self._luck)
        seat, gains = position.seat, self._gains[position.seat]
        if position.untried is None:
            position.untried, hope = position.state.legal_ids(seat), _HOPE * self._span
            self._luck.shuffle(position.untried)
            position.untried.sort(key=lambda move: gains.get(move, hope))
        while position.untried:
            move = position.untried.pop()
            child = position.children[move] = self._after(position, move)
            if not child.value:
                self._appraise(child)
            if position.value:
                gain, before = child.value[seat] - position.value[seat], gains.get(move, 0.0)
                gains[move] = before + _LEARNING * (gain - before)
            if not child.proved or child.proved[seat] > self._least:
                return child.value
        return ()

    def _appraise(self, leaf: _Position) -> None:
        legal, likely = leaf.state.legal_ids(leaf.seat), self._winning.get(leaf.seat, -1)
        if likely in legal and self._wins(leaf, likely):
            return
        rows = self._rollouts.rows(leaf.state, self._count, self._luck)
        # A rollout that stumbles on a winning move shows for free where a proof is to be had.
        is_promising = self._rollouts.ends_at_once(leaf.state, rows, leaf.seat, self._most)
        if not (is_promising and any(self._wins(leaf, move) for move in legal)):
            leaf.value = leaf.totals = self._rollouts.mean(rows)
            leaf.visits = 1

    def _wins(self, leaf: _Position, move: int) -> bool:
        state = leaf.state.copy()
        with suppress(RuleError):
            state.play(leaf.seat, move)
        if state.over and state.payoffs[leaf.seat] >= self._most:
            leaf.children[move], self._winning[leaf.seat] = _Position(state), move
            leaf.value = leaf.proved = state.payoffs
        return bool(leaf.proved)

    def _update(self, position: _Position, worth: Payoffs) -> Payoffs:
        """Counts a visit, and gives what its parent should count: nothing if it is now proved."""
        seat, visits, is_open = position.seat, position.visits + 1, position.untried != []
        reach = self._exploration * sqrt(log(visits + 1))
        chosen, highest, best, best_own, surest = None, -inf, position.value, -inf, None
        for child in position.children.values():
            own = promise = child.value[seat]
            if not child.proved:
                is_open, promise = True, own + reach / sqrt(child.visits)
            elif surest is None or own > surest[seat]:
                surest = child.proved
            if own > best_own:
                best, best_own = child.value, own
            if promise > highest:
                chosen, highest = child, promise
        position.visits = visits
        if surest and (not is_open or surest[seat] >= self._most):
            position.value = position.proved = surest
            return ()
        worth = worth or best
        totals = position.totals = tuple(map(add, position.totals, worth)) or worth
        mean = totals[seat] / visits
        trust = 0.0 if position.untried and best_own < mean else _TRUST_IN_BEST
        share = (1 - trust) / visits
        position.value = tuple([share * totals[at] + trust * own for at, own in enumerate(best)])
        # A move that is doing well is followed further before the others are even tried.
        is_content = position is not self._root and highest >= mean - _MARGIN * self._span + reach
        position.next = chosen if is_content or not position.untried else None
        return worth
