"""Playouts that count the moves on offer, and can be given other luck from one decision on."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass

from rulekit.compiler import randomness
from rulekit.compiler.ir import features, steps
from rulekit.compiler.players.learned_policy import Learning
from rulekit.compiler.probes import Counted as Counted
from rulekit.compiler.probes import Probes
from rulekit.engine.game import Game
from rulekit.engine.playout_code import Backend, PlayoutCode
from rulekit.engine.playouts import PlayoutError
from rulekit.engine.policies import Bar, Policy, Seating
from rulekit.engine.runtime import Runtime
from rulekit.engine.state import cells_of
from rulekit.errors import RulekitError

OUTCOME, WINNERS, TURNS, DECISIONS, FORCED, IDLE, MADE, PAYOFFS = range(8)
"""A row's first columns. Then come a payoff for each seat, and the seats of each team and role."""


@dataclass(frozen=True)
class Branch:
    """From a decision on, each stream of luck takes one of many ways; 0 is its usual one."""

    decision: int
    chance: int
    seats: int


class ProbedPlayouts:
    """One code serves every seating that has at most one set of weights."""

    def __init__(self, game: Game, counted: Sequence[Counted], backend: Backend = "auto") -> None:
        self.game, layout = game, game.runtime.layout
        mode = {features.PLAYOUT, features.CHOOSE, features.KNOWLEDGE, features.FORGETTING}
        mode |= {features.STRATEGIES, *map(features.strategy, game.strategies)}
        self.probes = probes = Probes(game.runtime.program, mode, counted)
        columns = [layout.outcome[0], layout.winners[0], layout.turns[0], layout.decisions[0]]
        columns += [probes.forced, probes.idle, probes.made]
        regions = (
            layout.payoffs,
            layout.groups,
            probes.offered,
            probes.chosen,
            probes.first_offered,
            probes.first_chosen,
        )
        columns += [region[at] for region in regions for at in range(region.size)]
        # Python writes the state's columns first.
        self._order = sorted(range(len(columns)), key=lambda at: columns[at].region.memory)
        runtime = Runtime(probes.program, game.wording, game)
        cells = [columns[at] for at in self._order]
        self.code = PlayoutCode(runtime, frozenset(mode), cells, backend, learning=Learning())
        self.width, self._places = len(columns), [*map(self._order.index, range(len(columns)))]
        self.groups = PAYOFFS + game.players
        self.offered = self.groups + layout.groups.size
        self.chosen = self.offered + probes.offered.size
        self.first_offered = self.chosen + probes.offered.size
        self.first_chosen = self.first_offered + probes.offered.size
        self.start = cells_of(start) if (start := game.fixed_start) else None

    def column(self, rows: "array[int]", column: int) -> "array[int]":
        return rows[self._places[column] :: self.width]

    def seated(self, policies: Sequence[Policy]) -> "ProbedTable":
        return ProbedTable(self, policies)


class ProbedTable:
    """For one thread."""

    def __init__(self, playouts: ProbedPlayouts, policies: Sequence[Policy]) -> None:
        self._seating = seating = Seating(playouts.game.runtime, policies)
        self._playouts, self._mind = playouts, seating.new_mind(playouts.code)
        self._work = array("q", seating.work + playouts.probes.blank)

    def bar(self, seat: int, bar: Bar | None) -> None:
        self._seating.set_bar(self._mind, self._playouts.code, seat, bar)

    def run(
        self,
        seed: int,
        games: range,
        *,
        branch: Branch | None = None,
        counts_from: int | None = None,
        watched: int | None = None,
        urged: int | None = None,
        follows: tuple[int, int] | None = None,
        fixes_luck: bool = False,
    ) -> "array[int]":
        """Moves are counted for the `watched` seat, or for all. Raises PlayoutError.

        That seat takes a move of the count `urged` once, as soon as it can. MADE is of the seat and
        the count that it `follows`. With `fixes_luck`, a game is not the usual one of its seed.
        """
        playouts, probes, work = self._playouts, self._playouts.probes, self._work[:]
        settings = {probes.counts_from: counts_from, probes.watched: watched, probes.urged: urged}
        settings[probes.luck.is_on] = fixes_luck
        if follows:
            settings[probes.follower], settings[probes.followed] = follows
        if branch:
            settings[probes.branch_at], settings[probes.chance_branch] = (
                branch.decision,
                branch.chance,
            )
            settings[probes.seats_branch] = branch.seats
        for cell, value in settings.items():
            if value is not None:
                work[cell.region.start] = value
        rows = playouts.code.run(playouts.start, work, seed, games, self._mind)
        if (done := len(rows) // playouts.width) < len(games):
            raise self._fault(work, randomness.game_seed(seed, games[done]))
        return rows

    def _fault(self, work: Sequence[int], seed: int) -> RulekitError:
        playouts = self._playouts
        stop = playouts.code.play_in_python(playouts.start, work, [seed], self._mind, array("q"))
        if stop is None:
            return RulekitError(f"a rule error in the game of seed {seed} doesn't happen again")
        return PlayoutError(stop.error.diagnostic, seed)


def rival_actions(game: Game) -> dict[int, tuple[int, ...]]:
    """By index: all the actions of the widest question that offers one beside another."""
    questions = game.runtime.program.questions.values()
    offered = (tuple(moves.index for moves in asked.actions if moves.index) for asked in questions)
    return {action: own for own in sorted(offered, key=len) if own[1:] for action in own}


def has_chance(game: Game) -> bool:
    def find() -> bool:
        bodies = (stretch.body for stretch in steps.reachable([game.runtime.program.start]))
        return any(
            isinstance(step, steps.Pick) and step.site for b in bodies for step in steps.walk(b)
        )

    return game.made_once(has_chance, find)
