"""Learns a policy's weights by self-play, in fixed point: an actor-critic with lambda-returns.

The critic guesses each seat's result at each of its decisions. When the game is over, the cues of a
move that turned out better than that guess gain weight, and those of the moves that it was
preferred to lose as much.
"""

from rulekit.compiler.ir import values
from rulekit.compiler.ir.values import Expr
from rulekit.compiler.players.adagrad import ONE, RATE, nudge
from rulekit.compiler.players.critic import Critic
from rulekit.compiler.players.cues import Cues
from rulekit.compiler.players.diary import Diary
from rulekit.compiler.players.mind import HUGE, Mind, clamped, shifted
from rulekit.compiler.players.options import Options
from rulekit.compiler.players.scales import Scales
from rulekit.compiler.players.senses import Senses
from rulekit.language.model.types import INT_MAX

_RIVALS = 2
"""So many other moves are drawn, to stand for all that were not made."""
_MOST_DECISIONS = 2**12
_RUNS = 4
"""In the diary, a decision has its gauges, its signs, its move's cues, and its rivals' cues."""
_STEADY = 13
"""The usual size of a surprise follows about 2 to this power of decisions."""


class ActorCritic:
    def __init__(
        self, mind: Mind, senses: Senses, scales: Scales, cues: Cues, options: Options
    ) -> None:
        self._mind, self._out, self._layout, self._senses = mind, mind.out, mind.layout, senses
        self._scales, self._options = scales, options
        self.rate = mind.cell(0, RATE)
        self.foresight, self.curiosity = mind.cell(0, ONE), mind.cell(0, ONE)
        """Lambda; and the bonus for an unlikely move, which keeps up the policy's entropy."""
        self.centre, self.spread = mind.cell(-INT_MAX, INT_MAX), mind.cell(1, INT_MAX * ONE)
        """Of the payoffs; the spread in units of ONE."""
        self.is_relative = mind.cell(0, 1)
        """Then the centre is the game's own mean payoff, and a win that all have is a draw."""
        self.by_length = mind.cell(-1, 1)
        """What it adds to every seat's result that a game takes twice as long as is usual."""
        self.moves_weighed, self.cues_noted = mind.cell(), mind.cell()
        self._count, self._calm = mind.cell(0, _MOST_DECISIONS), mind.cell(-(2**40), 2**40)
        """How far below ONE the usual surprise is."""
        self._seats, self._shares = (mind.cells(_MOST_DECISIONS, 0, ONE) for _ in range(2))
        self._guesses, self._bonuses = (
            mind.cells(_MOST_DECISIONS, -(2**24), 2**24) for _ in range(2)
        )
        self._returns, self._later = (
            mind.cells(mind.box.players, -(2**24), 2**24) for _ in range(2)
        )
        self._ends, self._diary = mind.cells(_MOST_DECISIONS * _RUNS + 1), Diary(mind)
        self.critic = Critic(mind, senses, scales, cues, self._diary)

    def remember(self, chosen: Expr, total: Expr, question: Expr) -> None:
        mind, out, options, stage = self._mind, self._out, self._options, self._layout.stage[0]
        mind.add(self.moves_weighed, options.count)
        mind.add(self.cues_noted, self._scales.noted_size)
        with out.if_(stage.eq(0)):
            out.store(stage, 1)
            out.store(self._count, 0)
            out.store(self._diary.length, 0)
            self.critic.forget_the_game()
        mind.return_if(values.either(self._count >= _MOST_DECISIONS, self._diary.is_full))
        at, usual = out.hold(self._count), out.local(0, -HUGE, HUGE)

        def end_run(run: int) -> None:
            out.store(self._ends[at * _RUNS + run], self._diary.length)

        mind.call(self.critic.read_gauges)
        end_run(1)
        mind.call(self.critic.read_signs, question)
        end_run(2)
        out.store(self._seats[at], self._senses.me)
        out.store(self._guesses[at], self.critic.guess)
        with mind.counting(0, options.count) as other:
            mind.add(usual, options.odds[other] * (options.scores[other] - options.scores[chosen]))
        out.store(
            self._bonuses[at], clamped(shifted(usual // total * self.curiosity, 12), -ONE, ONE)
        )
        rest = out.hold(total - options.odds[chosen])
        out.store(self._shares[at], rest * ONE // total)
        out.store(options.odds[chosen], 0)
        is_open = out.hold(self._shares[at] > ONE // 256)
        with out.if_(is_open):
            mind.call(self._keep_cues, out.local(chosen, 0, chosen.hi))
        end_run(3)
        with out.if_(is_open), mind.counting(0, _RIVALS):
            mind.call(self._keep_cues, options.drawn(mind, rest))
        end_run(4)
        mind.add(self._count, 1)

    def _keep_cues(self, option: Expr) -> None:
        runs = self._options.runs
        for run in (0, 2):
            first, stop = (runs[option * 4 + run + end] for end in (0, 1))
            self._scales.each_noted(first, stop, self._diary.write)

    def _take_results(self) -> None:
        players, payoffs = self._mind.box.players, self._layout.payoffs
        mean = sum((payoffs[seat] for seat in range(1, players)), payoffs[0]) * ONE // players
        centre = self._out.hold(values.select(self.is_relative, mean, self.centre * ONE))
        with self._mind.counting(0, players) as seat:
            usual = self.critic.usual_length
            longer = (self._layout.decisions[0] - usual) * ONE // usual
            payoff = (payoffs[seat] * ONE - centre) * ONE // self.spread
            result = payoff + longer * self.by_length
            self._out.store(self._returns[seat], clamped(result, -64 * ONE, 64 * ONE))
            self._out.store(self._later[seat], self._returns[seat])

    def learn(self) -> None:
        mind, out = self._mind, self._out
        mind.return_if(self._layout.stage[0].eq(0))
        self._take_results()
        rates = self.critic.rates()
        usual = out.hold(
            clamped(values.expr(ONE) - shifted(self._calm, _STEADY), ONE // 32, 8 * ONE)
        )
        with mind.counting(0, self._count) as back:
            at = out.hold(self._count - 1 - back)
            seat = out.hold(self._seats[at])
            later, result = self._later[seat], self._returns[seat]
            out.store(result, later + shifted((result - later) * self.foresight, 12))
            out.store(later, self._guesses[at])
            surprise = out.hold(clamped(result - later, -4 * ONE, 4 * ONE))
            mind.add(
                self._calm,
                values.expr(ONE)
                - values.binary("max", surprise, surprise * -1)
                - shifted(self._calm, _STEADY),
            )
            ends = [out.hold(self._ends[at * _RUNS + run]) for run in range(_RUNS + 1)]
            self.critic.learn(ends[:3], surprise, rates)
            advantage = clamped(surprise * ONE // usual, -6 * ONE, 6 * ONE) + self._bonuses[at]
            slope = out.hold(advantage * self._shares[at] // (ONE * _RIVALS))
            for run, times in ((2, _RIVALS), (3, -1)):
                with mind.counting(ends[run], ends[run + 1]) as cue:
                    nudge(
                        mind,
                        self._scales.weights,
                        self._diary.entries[cue],
                        slope * times,
                        self.rate,
                    )
