"""Tree search for games with no luck and no secrets, in which a result can be proved."""

from collections.abc import Hashable
from contextlib import suppress
from math import log, sqrt
from random import Random

from rulekit.bots.rollouts import Payoffs, Rollouts
from rulekit.bots.view import SeatView
from rulekit.engine.game import Game
from rulekit.engine.state import State
from rulekit.engine.tree import most_outcomes
from rulekit.errors import RuleError

_MOST_CELLS = 20_000_000
"""When the positions kept hold this many values, the tree stops growing."""


def can_be_proved(game: Game) -> bool:
    questions = game.runtime.program.questions.values()
    takes_turns = all(question.manner == "single" for question in questions)
    return takes_turns and not game.runtime.box.has_secrets and not most_outcomes(game)


class _Position:
    __slots__ = ("children", "proved", "seat", "state", "totals", "untried", "visits")

    def __init__(self, state: State, players: int, proved: Payoffs | None = None) -> None:
        self.state, self.visits, self.totals = state, 0, [0.0] * players
        self.proved = state.payoffs if state.over else proved
        self.seat = 0 if self.proved else state.to_move[0]
        self.children: dict[int, _Position] = {}
        self.untried: list[int] | None = None


class ProvingSearch:
    """A position is kept once, however it is reached, and from one move to the next."""

    def __init__(self, game: Game, rollouts: Rollouts, count: int, exploration: float) -> None:
        self._rollouts, self._count, self._players = rollouts, count, game.players
        payoff = game.runtime.program.rules.payoff
        self._most, self._exploration = payoff.hi, exploration * (payoff.hi - payoff.lo)
        self._room = _MOST_CELLS // (len(game.runtime.layout.state) + 50)
        self._known: dict[Hashable, _Position] = {}
        self._luck = Random(0)

    def begin(self, seat_view: SeatView) -> None:
        self._luck, self._root = seat_view.random, self._position(seat_view.sample())
        ahead, waiting = {self._root}, [self._root]
        while waiting:
            fresh = [child for child in waiting.pop().children.values() if child not in ahead]
            ahead.update(fresh)
            waiting += fresh
        self._known = {key: kept for key, kept in self._known.items() if kept in ahead}

    def step(self) -> bool:
        """One walk down the tree. False once the result is certain."""
        position, path = self._root, [self._root]
        while not position.proved and (position.visits or position is self._root):
            child = self._new_child(position) or self._most_promising(position)
            if child is None:
                break
            path.append(position := child)
        worth = position.proved or self._worth(position)
        for position in path:
            position.visits += 1
            totals = position.totals
            for seat, payoff in enumerate(worth):
                totals[seat] += payoff
        return not self._root.proved

    def best(self) -> int:
        root, seat = self._root, self._root.seat

        def merit(move: int) -> tuple[float, ...]:
            child = root.children[move]
            mean = child.totals[seat] / max(child.visits, 1)
            if child.proved:
                # Among equal results, the best mean gives an opponent most room to go wrong.
                return child.proved[seat], mean
            if root.proved:
                return (-float("inf"),)
            return mean - self._exploration / sqrt(child.visits), mean

        return max(root.children, key=merit)

    def _worth(self, leaf: _Position) -> Payoffs:
        rows = self._rollouts.rows(leaf.state, self._count, self._luck)
        # A rollout that stumbles on a winning move shows for free where a proof is to be had.
        if self._rollouts.ends_at_once(leaf.state, rows, leaf.seat, self._most):
            self._prove_win(leaf)
        return leaf.proved or self._rollouts.mean(rows)

    def _prove_win(self, position: _Position) -> None:
        for move in position.state.legal_ids(position.seat):
            state = position.state.copy()
            with suppress(RuleError):
                state.play(position.seat, move)
            if state.over and state.payoffs[position.seat] >= self._most:
                position.children = {move: _Position(state, self._players)}
                position.proved = state.payoffs
                return

    def _position(self, state: State) -> _Position:
        key = state.key(), state.turns, state.decisions
        if key not in self._known:
            self._known[key] = _Position(state, self._players)
        return self._known[key]

    def _new_child(self, position: _Position) -> _Position | None:
        if position.untried is None:
            position.untried = position.state.legal_ids(position.seat)
            self._luck.shuffle(position.untried)
        if not position.untried or (len(self._known) > self._room and position is not self._root):
            return None
        move, state = position.untried.pop(), position.state.copy()
        try:
            state.play(position.seat, move)
            child = self._position(state)
        except RuleError:
            child = _Position(state, self._players, self._rollouts.neutral)
        position.children[move] = child
        if child.proved and child.proved[position.seat] >= self._most:
            position.proved = child.proved
        return child

    def _most_promising(self, position: _Position) -> _Position | None:
        """None if there is no way on: the position has just been proved, or the tree is full."""
        seat, reach = position.seat, self._exploration * sqrt(log(position.visits + 1))
        chosen, highest, surest, is_open = None, -float("inf"), None, bool(position.untried)
        for child in position.children.values():
            if proved := child.proved:
                promise = proved[seat]
                if surest is None or promise > surest[seat]:
                    surest = proved
            else:
                is_open, visits = True, child.visits
                promise = child.totals[seat] / visits + reach / sqrt(visits)
            if promise > highest:
                chosen, highest = child, promise
        if surest and (not is_open or surest[seat] >= self._most):
            position.proved = surest
            return None
        return None if position.untried else chosen
