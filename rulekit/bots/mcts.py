"""`mcts`: a bot for any ruleset, which learns a position by playing it out many times."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from math import sqrt

from rulekit.bots.ismcts import GuessingSearch
from rulekit.bots.rollouts import Rollouts
from rulekit.bots.solver import ProvingSearch, can_be_proved
from rulekit.bots.view import SeatView
from rulekit.diagnostics import did_you_mean, listing, printable
from rulekit.engine.game import Game
from rulekit.engine.moves import Move
from rulekit.engine.playouts import Backend
from rulekit.errors import RulekitError

_RANGES: dict[str, tuple[float, float]] = {
    "iterations": (1, 10_000_000),
    "seconds": (0.001, 3600.0),
    "rollouts": (1, 1000),
    "exploration": (0.0, 100.0),
}
_DEFAULT_ITERATIONS = 1000


@dataclass(frozen=True)
class Effort:
    """The search for a move stops after `iterations` or `seconds`, whichever comes first."""

    iterations: int | None = None
    seconds: float | None = None
    """Of processor time. How far a search gets in it varies, so a seed doesn't repeat it."""
    rollouts: int | None = None
    """Random games played from each new position."""
    exploration: float | None = None

    @classmethod
    def of(cls, settings: Mapping[str, int | float | str]) -> "Effort":
        for name, value in settings.items():
            if name not in _RANGES:
                known = [*_RANGES, "pace", "memory", "slips"]
                hint = did_you_mean(name, known) or f"it takes {listing(known, 'and')}"
                raise RulekitError(printable(f"`mcts` has no setting `{name}`; {hint}"))
            lo, hi = _RANGES[name]
            is_whole = isinstance(lo, int)
            if not isinstance(value, int if is_whole else int | float) or not lo <= value <= hi:
                kind = "a whole number" if is_whole else "a number"
                raise RulekitError(f"for `mcts`, `{name}` must be {kind} from {lo:,} to {hi:,.0f}")
        return cls(**settings)  # type: ignore[arg-type]


class MctsBot:
    def __init__(self, game: Game, effort: Effort, backend: Backend = "auto") -> None:
        self._rollouts, self._seconds = Rollouts(game, backend), effort.seconds
        self._iterations = effort.iterations or (None if effort.seconds else _DEFAULT_ITERATIONS)
        # A counted search must not depend on the back end; a timed one may use its speed.
        rollouts = 4 if not effort.seconds else 16 if self._rollouts.backend == "native" else 1
        is_provable = game.made_once("provable", lambda: can_be_proved(game))
        rollouts = effort.rollouts or rollouts
        # More rollouts leave less doubt about a position, but none about what is hidden.
        usual = 0.48 / sqrt(rollouts) if is_provable else 0.5
        exploration = usual if effort.exploration is None else effort.exploration
        self._search = (
            ProvingSearch(game, self._rollouts, rollouts, exploration)
            if is_provable
            else GuessingSearch(self._rollouts, rollouts, exploration)
        )

    def prepare(self) -> None:
        """Generates the rollouts' code now, so that it costs no thinking time."""
        self._rollouts.prepare()

    def choose(self, seat_view: SeatView) -> Move:
        self.prepare()
        search, deadline = self._search, self._seconds and time.thread_time() + self._seconds
        search.begin(seat_view)
        for done in count(1):
            if not search.step() or done == self._iterations:
                break
            if deadline and done % 4 == 0 and time.thread_time() >= deadline:
                break
        return seat_view.game.move(search.best())
