"""The kinds of games that a review plays. Each job gives a tally, whose size is fixed."""

import time
from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import compress
from math import lcm
from random import Random
from typing import Protocol

from rulekit.analysis.reviews.bench import SLIPS, WHOLE, Bench, Bot, Harvest, Results
from rulekit.analysis.reviews.subjects import Subject
from rulekit.bots.mcts import Effort, MctsBot
from rulekit.bots.view import SeatView
from rulekit.compiler.randomness import game_seed
from rulekit.engine import probed_playouts as columns
from rulekit.engine.learned_moves import learned_move
from rulekit.engine.playouts import OUTCOMES, mask_of
from rulekit.engine.policies import Policy
from rulekit.engine.probed_playouts import Branch

STAGES = (0, 1 / 3, 1 / 2, 2 / 3, 4 / 5)
"""The shares of a game's decisions after which it is played on again."""
LATE = 2 / 3
_DRAWN, _TRUNCATED = OUTCOMES.index("drawn"), OUTCOMES.index("truncated")
_WALKS, _LONGEST_SEARCH = 300, 1.5
"""For each move of `mcts`, and the seconds after which a job of its games is dropped."""
_FEWER_LEARNED = 4
"""A strategy plays so many games in about the time that `learned` plays one."""
_SAMPLE = 8
"""So many games are played with a bar on what is hardly chosen, to see how often it is forced."""
_WORTH_SKIPPING = 0.6
"""If a choice is offered in fewer of the games, those are played one by one."""


class Job(Protocol):
    def play(self, bench: Bench, games: range) -> Harvest: ...


def _apart(ours: Results, theirs: Results) -> Iterable[int]:
    """How far two games' results differ. Its mean is that of their variance, seat by seat."""
    for a, b in zip(ours, theirs, strict=False):
        yield (
            0
            if a == b
            else sum((x - y) ** 2 for x, y in zip(a, b, strict=True)) // (len(a) * WHOLE)
        )


@dataclass(frozen=True)
class Survey:
    """Skilled bots at every seat."""

    def play(self, bench: Bench, games: range) -> Harvest:
        table, found, players = bench.skilled, Harvest(games=len(games)), bench.game.players
        rows = table.run(bench.seed, games, counts_from=None if bench.strategy else 0)
        results, outcomes = bench.results(rows), bench.column(rows, columns.OUTCOME)
        for name in ("turns", "decisions"):
            found.count(name, bench.column(rows, getattr(columns, name.upper())), 1)
        found.count("unfinished", (outcome == _TRUNCATED for outcome in outcomes), 1)
        found.count("drawn", (outcome == _DRAWN for outcome in outcomes), 1)
        if bench.measure.are_rivals:
            masks = bench.column(rows, columns.WINNERS)
            found.count("tied", (mask.bit_count() == players for mask in masks), 1)
        if _TRUNCATED in outcomes:
            found.examples["unfinished"] = games[outcomes.index(_TRUNCATED)]
        found.count("skilled", (sum(each) // players for each in results))
        for seat in range(players):
            found.count(f"seat {seat}", (each[seat] for each in results))
            found.count(f"edge {seat}", (each[seat] - sum(each) // players for each in results))
            for name in ("payoff", f"payoff of {seat}"):
                found.count(name, bench.column(rows, columns.PAYOFFS + seat), 1)
        self._count_groups(bench, rows, found)
        few = games[: len(games) // _FEWER_LEARNED + 1]
        uses = bench.learned.run(bench.seed, few, counts_from=0) if bench.strategy else rows
        self._count_uses(bench, uses, found)
        found.count("apart", _apart(results[::2], results[1::2]))
        return found

    def _count_uses(self, bench: Bench, rows: "array[int]", found: Harvest) -> None:
        playouts = bench.playouts
        found.count("forced", bench.column(rows, columns.FORCED), 1)
        found.count("moves of learned", bench.column(rows, columns.DECISIONS), 1)
        regions = {
            "offered": (playouts.offered, playouts.first_offered),
            "chosen": (playouts.chosen, playouts.first_chosen),
        }
        for subject in bench.subjects.all:
            for name, region in regions.items():
                counts, firsts = (bench.column(rows, first + subject.cell) for first in region)
                if any(counts):
                    found.count(f"{name} {subject}", filter(None, counts), 1)
                    found.count(f"first {name} {subject}", compress(firsts, counts), 1)

    def _count_groups(self, bench: Bench, rows: "array[int]", found: Harvest) -> None:
        rules, whole = bench.game.rules, lcm(*range(1, bench.game.players + 1))
        for at, name in enumerate((*rules.teams, *rules.roles)):
            pairs = zip(
                bench.column(rows, bench.playouts.groups + at),
                bench.column(rows, columns.WINNERS),
                strict=True,
            )
            shares = (
                whole * (seats & won).bit_count() // seats.bit_count()
                for seats, won in pairs
                if seats
            )
            found.count(f"group {name}", shares, whole)


@dataclass(frozen=True)
class Replay:
    """Each game twice with the same deals and dice, while the bots' own whims differ."""

    def play(self, bench: Bench, games: range) -> Harvest:
        found, nobody = Harvest(games=2 * len(games)), bench.game.players
        run = partial(bench.skilled.run, bench.seed, games, watched=nobody, fixes_luck=True)
        one, other = (
            bench.results(run(branch=Branch(bench.first_decision, 0, way))) for way in (0, 1)
        )
        found.count("apart", _apart(one[::2], one[1::2]))
        found.count("apart with one luck", _apart(one, other))
        return found


@dataclass(frozen=True)
class Guest:
    """One bot among skilled ones, at each seat in turn."""

    name: str
    bot: Bot

    def play(self, bench: Bench, games: range) -> Harvest:
        found, by_seat = Harvest(games=len(games) * bench.game.players), []
        for seat in range(bench.game.players):
            rows = bench.seated({seat: self.bot}).run(bench.seed, games)
            by_seat.append([each[seat] for each in bench.results(rows)])
            found.count(f"payoff {self.name}", bench.column(rows, columns.PAYOFFS + seat), 1)
        found.count(
            f"guest {self.name}", (sum(own) // len(own) for own in zip(*by_seat, strict=True))
        )
        return found


@dataclass(frozen=True)
class Trial:
    subject: Subject
    is_urged: bool
    """The seat must take it once, as soon as it can. Else it may never take it."""
    is_rare: bool
    """Skilled play all but never takes it, so a bar changes only the games in which it does."""

    def __str__(self) -> str:
        return f"{'urged' if self.is_urged else 'barred'} {self.subject}"


@dataclass(frozen=True)
class Trials:
    """The same games with one seat free and not. They part only where a subject is offered."""

    trials: tuple[Trial, ...]

    def play(self, bench: Bench, games: range) -> Harvest:
        found, players, count = Harvest(), bench.game.players, len(games)
        losses = {trial: [0] * count for trial in self.trials}
        for seat in range(players):
            # Each seat has games of its own, so that their luck doesn't count twice.
            own = range(first := games.start * players + seat * count, first + count)
            rows = bench.learned.run(bench.seed, own, watched=seat)
            free, found.games = bench.results(rows), found.games + count
            for trial, lost in losses.items():
                offered, chosen = (
                    bench.column(rows, column + trial.subject.cell)
                    for column in (bench.playouts.offered, bench.playouts.chosen)
                )
                is_seldom_felt = trial.is_rare and not trial.is_urged
                sample = min(count, _SAMPLE) if is_seldom_felt else 0
                matters = chosen if is_seldom_felt else offered
                wanted = [at for at in range(count) if matters[at] or at < sample]
                found.games += len(wanted)
                tried = _tried(bench, trial, seat, own, wanted)
                if not trial.is_urged:
                    made = [*bench.column(tried, columns.MADE), *[0] * (count - len(wanted))]
                    found.count(f"made anyway {trial.subject}", made[: sample or count], 1)
                for at, result in zip(wanted, bench.results(tried), strict=True):
                    lost[at] += free[at][seat] - result[seat]
                    if chosen[at] and free[at][seat] > result[seat]:
                        found.examples.setdefault(str(trial), own[at])
        for trial, lost in losses.items():
            found.count(str(trial), lost, WHOLE * players)
        return found


def _tried(bench: Bench, trial: Trial, seat: int, games: range, wanted: list[int]) -> "array[int]":
    table, subject, width = bench.learned, trial.subject, bench.playouts.width
    watched, urged = (seat, subject.cell) if trial.is_urged else (bench.game.players, None)
    run = partial(table.run, bench.seed, watched=watched, urged=urged, follows=(seat, subject.cell))
    table.bar(seat, None if trial.is_urged else subject.bar)
    try:
        every = run(games) if len(wanted) > _WORTH_SKIPPING * len(games) else None
        rows = array("q")
        for at in wanted:
            rows += every[at * width : (at + 1) * width] if every else run(games[at : at + 1])
        return rows
    finally:
        table.bar(seat, None)


@dataclass(frozen=True)
class Course:
    """Each game is played on twice from each stage, with new luck."""

    def play(self, bench: Bench, games: range) -> Harvest:
        table = bench.table_of(Bot(bench.strategy, slips=SLIPS))
        nobody, first = bench.game.players, bench.first_decision
        found = Harvest(games=len(games) * (2 + 2 * len(STAGES)))
        rows = table.run(bench.seed, games, counts_from=0, watched=nobody)
        lengths, branches, late = (
            bench.column(rows, columns.DECISIONS),
            [[array("q"), array("q")] for _ in STAGES],
            array("q"),
        )
        for at, length in enumerate(lengths):
            game = games[at : at + 1]
            for stage, pair in zip(STAGES, branches, strict=True):
                for way in (1, 2):
                    branch = Branch(first + int(stage * (length - first)), way, way)
                    pair[way - 1] += table.run(bench.seed, game, branch=branch, watched=nobody)
            late += table.run(bench.seed, game, counts_from=int(LATE * length), watched=nobody)
        results, agree = bench.results(rows), [True] * len(games)
        for number, pair in enumerate(branches):
            one, other = map(bench.results, pair)
            found.count(f"apart at {number}", _apart(one, other))
            found.count(f"same at {number}", map(tuple.__eq__, one, other), 1)
            if STAGES[number] >= 1 / 3:
                agree = [
                    was and a == b == c
                    for was, a, b, c in zip(agree, one, other, results, strict=True)
                ]
        if any(agree):
            found.examples["settled"] = games[agree.index(True)]
        idle = zip(lengths, *(bench.column(own, columns.IDLE) for own in (rows, late)), strict=True)
        shares = [
            (WHOLE * (whole - end) // start, WHOLE * end // (length - start))
            for length, whole, end in idle
            if 0 < (start := int(LATE * length)) < length
        ]
        found.count("idle early", (early for early, _ in shares))
        found.count("idle late", (end for _, end in shares))
        return found


@dataclass(frozen=True)
class Searcher:
    """`mcts` among skilled bots. It shares none of their blind spots, but is slow."""

    def play(self, bench: Bench, games: range) -> Harvest:
        game, weights, found = bench.game, bench.weights, Harvest(games=len(games))
        assert weights
        searcher = MctsBot(game, Effort(_WALKS), Policy, bench.backend)
        searcher.prepare()
        began = time.monotonic()
        for number in games:
            seed = game_seed(bench.seed, number)
            state, luck, seat = game.start_state(seed), Random(seed), number % game.players
            while not state.over:
                asked = state.to_move
                mover = luck.choice(asked) if state.manner == "race" else asked[0]
                if mover == seat and state.legal_ids(seat)[1:]:
                    move = searcher.choose(SeatView(game, state, seat, luck)).id
                else:
                    move = learned_move(game, weights, state, mover, luck.getrandbits(63))
                state.play(mover, move)
                if time.monotonic() > began + _LONGEST_SEARCH:
                    return found
            ending = OUTCOMES.index(state.outcome), mask_of(state.winners), state.payoffs
            found.count("guest mcts", [bench.measure.result(*ending)[seat]])
        return found
