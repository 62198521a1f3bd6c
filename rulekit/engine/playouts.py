"""Whole games played inside generated code, on either back end, with no story."""

from array import array
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from rulekit.compiler import randomness
from rulekit.compiler.backends import llvm_support
from rulekit.compiler.ir import features
from rulekit.compiler.layout import CERTAIN, CHANCE, EVEN_PACE, SEATS, SINK
from rulekit.compiler.layout import OUTCOMES as OUTCOMES
from rulekit.compiler.layout import mask_of as mask_of
from rulekit.compiler.layout import seats_in as seats_in
from rulekit.diagnostics import Diagnostic
from rulekit.engine.game import Game, Match
from rulekit.engine.runtime import Mode
from rulekit.engine.state import Standing, cells_of, require_strategy
from rulekit.errors import RuleError, RulekitError

if TYPE_CHECKING:
    from rulekit.compiler.backends.native import NativeCode

Backend = Literal["auto", "python", "native"]

_ALWAYS = ("outcome", "winners", "turns", "decisions")


@dataclass(frozen=True)
class Policy:
    """How a seat plays: at random, or by one of the ruleset's strategies, within human limits."""

    strategy: str | None = None
    pace: float = 1.0
    memory: float = 1.0
    slips: float = 0.0


class PlayoutError(RuleError):
    """A rule error in a run. `game.start(seed)` begins the same game."""

    def __init__(self, diagnostic: Diagnostic, seed: int) -> None:
        super().__init__(diagnostic)
        self.seed = seed

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.diagnostic, self.seed)


def why_not_native(game: Game) -> str | None:
    if names := list(game.runtime.program.plugin_functions):
        return f"the rules call `{names[0]}`, a plugin's Python function"
    return llvm_support.obstacle()


class Playouts:
    """Game number `n` of a run depends only on the seed and on `n`, whichever back end plays it.

    A row has the `columns`: outcome (an index into OUTCOMES), winners (a mask), turns, decisions,
    `payoff 0` and so on; if `measured` also `group NAME` (a team's or a role's mask),
    `metric NAME` (NO_NUMBER for none) and `action NAME` (`pass` first); and with `breadth` the sum
    of legal moves over all decisions, which is slow.
    """

    def __init__(
        self,
        game: Game,
        policies: Sequence[Policy] | None = None,
        backend: Backend = "auto",
        *,
        measured: bool = False,
        breadth: bool = False,
    ) -> None:
        self._game, self._runtime = game, game.runtime
        program, layout = game.runtime.program, game.runtime.layout
        self._work, mode = _seated(game, policies or [Policy()] * game.players)
        columns = {name: getattr(layout, name)[0] for name in _ALWAYS}
        columns |= {f"payoff {seat}": layout.payoffs[seat] for seat in range(game.players)}
        if measured:
            groups = enumerate((*program.rules.teams, *program.rules.roles))
            columns |= {f"group {name}": layout.groups[at] for at, name in groups}
            mode |= {features.METRICS, features.TALLY}
            metrics = enumerate(program.rules.metrics)
            columns |= {f"metric {name}": layout.metrics[at] for at, name in metrics}
            # An action that is itself called `pass` shares its count with the one that `may` adds.
            actions = program.moves.actions
            columns |= {f"action {m.action.name}": layout.tallies[m.index] for m in actions}
        if breadth:
            mode |= {features.BREADTH}
            columns["breadth"] = layout.breadth[0]
        self._mode, self.columns, self._cells = mode, tuple(columns), list(columns.values())
        self._read = [
            [c.region.start + c.parts[0].lo for c in self._cells if c.region.memory == memory]
            for memory in ("state", "work")
        ]
        obstacle = why_not_native(game) if backend != "python" else None
        if backend == "native" and obstacle:
            raise RulekitError(f"the native back end can't be used: {obstacle}")
        self.backend = "python" if backend == "python" or obstacle else "native"

    def prepare(self) -> None:
        """Generates the code now, so that a run's time is play alone."""
        if self.backend == "native":
            self._native()
        else:
            self._runtime.code(self._mode)

    def run(self, seed: int, first: int, count: int) -> "array[int]":
        """The rows of games `first` to `first + count - 1`, end to end. Raises PlayoutError."""
        return self._rows(None, seed, first, count)

    def run_from(
        self, state: Standing, seed: int, count: int, most_moves: int | None = None
    ) -> "array[int]":
        """The rows of games that go on from a state, each with chance of its own.

        With `most_moves`, they count as if they were just so far from `max_decisions`.
        """
        cells = cells_of(state)
        if most_moves is not None:
            cells, limit = cells.copy(), self._game.rules.max_decisions
            cells[self._runtime.layout.decisions.start] = max(0, limit - most_moves)
        return self._rows(cells, seed, 0, count)

    def match(self, seed: int) -> Match:
        """One game with its story, to its end or up to the move that has a fault.

        `seed` is that of the single game: a PlayoutError's, or `randomness.game_seed`.
        """
        match = self._game.start(seed)
        with suppress(RuleError):
            for seat, move in self.moves(seed):
                match.play(seat, move)
        return match

    def moves(self, seed: int) -> list[tuple[int, int]]:
        """Each seat and move of one game. If it has a fault, the last may be the one at fault."""
        moves: list[tuple[int, int]] = []
        work: list[Any] = self._work.copy()
        work[CHANCE], work[SEATS] = randomness.streams(seed)
        work[SINK] = lambda _cells, _site, seat, move: moves.append((seat, move))
        with suppress(RuleError):
            self._runtime.begin(self._mode | {features.TRACE}, work)
        return moves

    def _native(self) -> "NativeCode":
        def make() -> "NativeCode":
            from rulekit.compiler.backends.native import NativeCode

            return NativeCode(self._runtime.program, self._mode, self._cells)

        code: NativeCode = self._runtime.made_once(("native", self._mode), make)
        return code

    def _rows(self, start: list[int] | None, seed: int, first: int, count: int) -> "array[int]":
        if self.backend == "python":
            return self._python_rows(start, seed, first, count)
        rows = self._native().run(start, self._work, seed, first, count)
        if (done := len(rows) // len(self.columns)) < count:
            # Both back ends play the same game, so Python's has the fault too, and its words.
            self._python_rows(start, seed, first + done, 1)
            game = f"game {first + done} of seed {seed}"
            raise RulekitError(f"rulekit has a bug: only its native code fails, in {game}")
        return rows

    def _python_rows(
        self, start: list[int] | None, seed: int, first: int, count: int
    ) -> "array[int]":
        runtime, rows, (in_state, beside) = self._runtime, array("q"), self._read
        code = runtime.code(self._mode)
        entry = (
            code.resumes.get(start[runtime.asked_cell])
            if start
            else code.functions[runtime.program.start]
        )
        for own_seed in randomness.game_seeds(seed, first, count):
            cells, work = (start or runtime.layout.state).copy(), self._work.copy()
            work[CHANCE], work[SEATS] = randomness.streams(own_seed)
            try:
                runtime.run(entry, cells, work)
            except RuleError as error:
                raise PlayoutError(error.diagnostic, own_seed) from None
            rows.fromlist([cells[cell] for cell in in_state])
            if beside:
                rows.fromlist([work[cell] for cell in beside])
        return rows


def _seated(game: Game, policies: Sequence[Policy]) -> tuple[list[int], Mode]:
    """The work memory for these policies, and the features that they need."""
    runtime, layout = game.runtime, game.runtime.layout
    work, mode = layout.work.copy(), {features.PLAYOUT, features.CHOOSE}
    for seat, policy in zip(range(game.players), policies, strict=True):
        work[layout.paces.start + seat] = min(
            max(1, round(policy.pace * EVEN_PACE)), layout.paces.hi
        )
        if policy.strategy is not None:
            require_strategy(runtime, policy.strategy)
            work[layout.policies.start + seat] = runtime.strategies.index(policy.strategy) + 1
            work[layout.memories.start + seat] = round(policy.memory * CERTAIN)
            work[layout.slips.start + seat] = round(policy.slips * CERTAIN)
            mode |= {features.STRATEGIES, features.strategy(policy.strategy), features.KNOWLEDGE}
            mode |= {features.FORGETTING} if policy.memory < 1 else set()
    return work, frozenset(mode)
