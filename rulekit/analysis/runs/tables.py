"""Plays the games of one seating, and gives a row of whole numbers for each."""

import pickle
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from rulekit.analysis.runs.plans import Plan
from rulekit.bots.lineup import Lineup, is_compiled, policy_of
from rulekit.compiler.randomness import game_seed
from rulekit.diagnostics import Diagnostic
from rulekit.engine.game import Game, Match
from rulekit.engine.playouts import OUTCOMES, PlayoutError, Playouts, breadth_so_far, mask_of
from rulekit.engine.trace import with_values
from rulekit.errors import RuleError, RulekitError
from rulekit.language.model.types import NO_NUMBER

Moves = tuple[tuple[int, int], ...]


class GameFault(Exception):
    """A game hit a rule error. `moves` are known where bots chose them in Python."""

    def __init__(self, number: int, moves: Moves = ()) -> None:
        super().__init__(number, moves)
        self.number, self.moves = number, moves


class SimulationError(RuleError):
    """A rule error in one game of a run. `game.start(seed)` begins the same game.

    `match` is that game up to the fault, or None if the fault comes before the first decision.
    """

    def __init__(self, diagnostic: Diagnostic, seed: int, match: Match | None) -> None:
        super().__init__(diagnostic)
        self.seed, self.match = seed, match
        if match:
            match.notes["fault"] = str(diagnostic)

    def __reduce__(self) -> tuple[Any, ...]:
        try:
            pickle.dumps(self.match)
        except (pickle.PicklingError, AttributeError, TypeError):
            # A plugin's function may be one that can't travel, and the error must still arrive.
            return type(self), (self.diagnostic, self.seed, None)
        return type(self), (self.diagnostic, self.seed, self.match)


def _explained(
    error: RuleError, game: Game, seed: int, match: Match | None, moves: Sequence[tuple[int, int]]
) -> SimulationError:
    made = match.decisions - (start.decisions if (start := game.fixed_start) else 0) if match else 0
    unmade = [(seat, game.move(move)) for seat, move in moves[made:]]
    fault = with_values(error.diagnostic, game, match or seed, next(iter(unmade), None))
    return SimulationError(fault, seed, match)


def is_all_compiled(plan: Plan) -> bool:
    """Whether every seat can play inside generated code."""
    return all(is_compiled(plan.game, seat) for seat in plan.seats)


def table_for(plan: Plan, rotation: int) -> "CompiledTable | BotTable":
    return (CompiledTable if is_all_compiled(plan) else BotTable)(plan, rotation)


class CompiledTable:
    def __init__(self, plan: Plan, rotation: int, *, breadth: bool = False) -> None:
        policies = [policy_of(plan.game, seat) for seat in plan.seated(rotation)]
        self._plan = plan
        self._playouts = Playouts(plan.game, policies, plan.backend, measured=True, breadth=breadth)
        self.columns, self.prepare = self._playouts.columns, self._playouts.prepare

    def rows(self, numbers: range) -> "array[int]":
        """Of consecutive games of this rotation."""
        plan, first = self._plan, self._plan.seed_number(numbers.start)
        try:
            return self._playouts.run(plan.seed, first, len(numbers))
        except PlayoutError as error:
            seeds = (game_seed(plan.seed, first + at) for at in range(len(numbers)))
            at = next(at for at, seed in enumerate(seeds) if seed == error.seed)
            raise GameFault(numbers[at]) from None

    def reproduce(self, fault: GameFault) -> RulekitError | None:
        plan = self._plan
        try:
            self._playouts.run(plan.seed, plan.seed_number(fault.number), 1)
        except PlayoutError as error:
            match = None
            with suppress(RuleError):
                match = self._playouts.match(error.seed)
            return _explained(error, plan.game, error.seed, match, self._playouts.moves(error.seed))
        return None


class BotTable:
    """For `mcts` and plugins' bots, which choose in Python."""

    def __init__(self, plan: Plan, rotation: int) -> None:
        self._plan, self._seats = plan, plan.seated(rotation)
        self.columns = Playouts(plan.game, backend="python", measured=True, breadth=True).columns
        self._actions = [c.removeprefix("action ") for c in self.columns if c.startswith("action ")]

    def prepare(self) -> None:
        self._lineup(0).prepare()

    def rows(self, numbers: range) -> "array[int]":
        rows = array("q")
        for number in numbers:
            moves: list[tuple[int, int]] = []
            try:
                rows.extend(self._row(self._seed(number), moves))
            except RuleError:
                raise GameFault(number, tuple(moves)) from None
        return rows

    def reproduce(self, fault: GameFault) -> RulekitError | None:
        seed, match = self._seed(fault.number), None
        lineup = self._lineup(seed)
        try:
            lineup.sit_down(match := self._plan.game.start(seed))
            for seat, move in fault.moves:
                match.play(seat, move)
            match.metrics()
            for seat in match.to_move:
                lineup.choose(match, seat)
        except RuleError as error:
            return _explained(error, self._plan.game, seed, match, fault.moves)
        return None

    def _seed(self, number: int) -> int:
        return game_seed(self._plan.seed, self._plan.seed_number(number))

    def _lineup(self, seed: int) -> Lineup:
        return Lineup(self._plan.game, self._seats, seed, self._plan.backend)

    def _row(self, seed: int, moves: list[tuple[int, int]]) -> Iterator[int]:
        match, lineup = self._plan.game.start(seed), self._lineup(seed)
        breadth = breadth_so_far(match)
        lineup.sit_down(match)
        used: Counter[str] = Counter()
        while not match.over:
            seat = lineup.next_to_move(match)
            move = lineup.choose(match, seat)
            breadth += len(match.legal_ids(seat))
            used[move.action] += 1
            moves.append((seat, move.id))
            match.play(seat, move)
        yield from (OUTCOMES.index(match.outcome), mask_of(match.winners))
        yield from (match.turns, match.decisions, *match.payoffs)
        yield from map(mask_of, match.groups.values())
        yield from (NO_NUMBER if value is None else value for value in match.metrics().values())
        yield from (used[name] for name in self._actions)
        yield breadth
