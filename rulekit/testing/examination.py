"""Tests a game: its scenarios first, then games that Hypothesis draws."""

from collections.abc import Callable, Collection
from dataclasses import replace

from hypothesis import strategies as st

from rulekit.arguments import explains_arguments
from rulekit.compiler.randomness import game_seed
from rulekit.diagnostics import Diagnostic, did_you_mean, listing, printable
from rulekit.engine.game import Game
from rulekit.errors import RulekitError, RulesetError
from rulekit.testing import endless_games
from rulekit.testing.faults import Breach, Fault, Setting
from rulekit.testing.hypothesis_runner import draw_while
from rulekit.testing.plans import Plan
from rulekit.testing.report import Report
from rulekit.testing.scenarios import run_scenarios
from rulekit.testing.settings import game_at, settings_of
from rulekit.testing.shrinker import shrunk
from rulekit.testing.strategies import plans
from rulekit.testing.trials import run_trial, spot_checks
from rulekit.testing.unused import Unused

_GAMES, _MOVES = 1_000, 20_000
"""Unless a number of games is given, play stops at whichever comes first."""

Progress = Callable[[int, int], None]
"""Gets the games and the moves so far."""


@explains_arguments()
def examine(
    game: Game,
    games: int | None = None,
    seed: int = 0,
    keep: Collection[str] = (),
    *,
    progress: Progress | None = None,
) -> Report:
    """Runs the scenarios, then plays across player counts and options until the first fault.

    `keep` names what stays as the game has it: `players`, or options.
    """
    keep = [keep] if isinstance(keep, str) else keep
    for name in keep:
        if name not in (known := ["players", *game.options]):
            hint = did_you_mean(name, known) or f"choose {listing(known)}"
            raise RulekitError(printable(f"there is no `{name}` to keep; {hint}"))
    if games is not None and games < 0:
        raise RulekitError("the number of games can't be below 0")
    scenarios = tuple(run_scenarios(game))
    search = _Search(game, settings_of(game, keep, seed), games, progress)
    search.run(seed)
    for match in (result.match for result in scenarios if result.match):
        search.unused.note(match)
    return Report(
        game,
        seed,
        scenarios,
        tuple(search.loaded),
        search.games,
        search.moves,
        search.unfinished,
        search.fault,
        search.unused.actions,
        search.unused.lines,
        search.unused.line_count,
    )


@explains_arguments()
def assert_sound(
    game: Game, games: int | None = None, seed: int = 0, keep: Collection[str] = ()
) -> Report:
    """As `examine`, but a failed scenario or a fault is an AssertionError that tells it."""
    __tracebackhide__ = True
    report = examine(game, games=games, seed=seed, keep=keep)
    if not report.passed:
        raise AssertionError(str(report))
    return report


class _Search:
    def __init__(
        self, game: Game, settings: list[Setting], games: int | None, progress: Progress | None
    ) -> None:
        self._game, self._settings, self._wanted, self._progress = game, settings, games, progress
        self.loaded: dict[Setting, Game] = {}
        self.games = self.moves = self.unfinished = 0
        self.fault: Fault | None = None
        self.unused = Unused()
        self.unused.expect(game)

    def run(self, seed: int) -> None:
        """Each setting gets one game before any gets a second."""
        for number, setting in enumerate(self._settings):
            if self.fault or self.games == self._wanted:
                return
            self._play(setting, Plan(game_seed(seed, number) >> 32))
        drawn = st.tuples(st.sampled_from(self._settings), plans(self._game))
        if self._wants_more():
            draw_while(lambda both: self._play(*both), drawn, seed, self._wanted or _GAMES)

    def _wants_more(self) -> bool:
        if self._wanted is None:
            return not self.fault and self.games < _GAMES and self.moves < _MOVES
        return not self.fault and self.games < self._wanted

    def _play(self, setting: Setting, plan: Plan) -> bool:
        game = self.loaded.get(setting) or self._load(setting)
        if game is None:
            return False
        if plan.strategy not in game.strategies:
            plan = replace(plan, strategy=None)
        trial = run_trial(game, plan.seed, plan.mover(), spot_checks(plan.seed))
        fault, match = trial.fault, trial.match
        self.games += 1
        if match:
            self.moves += match.decisions
            self.unused.note(match)
            if not fault and (not match.over or endless_games.is_cut_short(match)):
                fault = endless_games.fault_of(match)
                self.unfinished += not fault
        if fault:
            simpler = [self.loaded[at] for at in self._settings[: self._settings.index(setting)]]
            fault = shrunk(fault, trial.check, game, simpler)
            self.fault = fault.with_values(self.loaded.get(fault.setting, game))
        if self._progress:
            self._progress(self.games, self.moves)
        return self._wants_more()

    def _load(self, setting: Setting) -> Game | None:
        try:
            game = self.loaded[setting] = game_at(self._game, setting)
        except RulekitError as error:
            whole = Diagnostic(self._game.rules.span, str(error))
            first = error.diagnostics[0] if isinstance(error, RulesetError) else whole
            self.fault = Fault(Breach("setting", first), setting, None)
            return None
        self.unused.expect(game)
        return game
