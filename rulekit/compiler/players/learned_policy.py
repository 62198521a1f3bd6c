"""Plays by weights: a move scores the sum of its cues, and is drawn by a softmax of the scores."""

from dataclasses import dataclass
from math import exp

from rulekit.compiler.ir import steps, values
from rulekit.compiler.ir.values import Expr, Local, Seq, Site, lookup, within
from rulekit.compiler.layout import CERTAIN, DECIDED, RESUMED, USUAL, WEIGHING
from rulekit.compiler.moves import PASS
from rulekit.compiler.players.actor_critic import ActorCritic
from rulekit.compiler.players.adagrad import ONE
from rulekit.compiler.players.cues import Cues
from rulekit.compiler.players.mind import HASH, HUGE, Mind, clamped, salt, shifted
from rulekit.compiler.players.options import Options
from rulekit.compiler.players.scales import PLAYING_BITS, Scales
from rulekit.compiler.players.senses import Senses
from rulekit.compiler.players.trials import Trials
from rulekit.compiler.program import Stretches
from rulekit.language.model.types import Type
from rulekit.limits import LEGAL_MOVES, MOVE_IDS, QUESTIONS

EVEN = 2**4
"""A `sharpness` that leaves the scores as they were learnt."""
FIRST, STOP, STRIDE, KEYS, KEY = range(BAR := 5)
"""A bar's cells. It holds for the moves from FIRST up to STOP in which one choice has the KEY."""

_BARRED = -(2**36)
_MOST_TRIED, _ENOUGH_OTHERS, _MOST_DARING = 150, 5, 4
_ODDS = (*(round(2**20 * exp(-n / 64)) for n in range(895)), 0)
"""By how far a score lies below the best, in 64ths."""


@dataclass(frozen=True)
class Learning:
    """What a learned policy's code depends on."""

    tables: int = 1
    """How many different sets of weights are at the table."""
    is_training: bool = False
    tries_moves: bool = True


class LearnedPolicy:
    """The host gives each seat that plays so its `tables`, from 1, and sets the `sharpness`."""

    def __init__(self, mind: Mind, senses: Senses, how: Learning, stretches: Stretches) -> None:
        self._mind, self._out, self._senses, self._layout = mind, mind.out, senses, mind.layout
        players, room = mind.box.players, LEGAL_MOVES + 2
        self.tables, self.bars = mind.cells(players, 0, how.tables), mind.cells(players * BAR)
        self.tries = mind.cells(players, 0, 1)
        self.seat, self.moves_tried = senses.me, mind.cell()
        self.variety = mind.cell(0, ONE)
        """The share of games in training in which a seat is barred from some move."""
        self.daring = mind.cell(0, 8 * ONE)
        """How often in a game of training each question is answered at random."""
        questions = max(mind.program.questions, default=0) + 1
        self._games, self._asked = mind.cell(), mind.cells(questions)
        self._to_bar, self._candidates = mind.cell(0, MOVE_IDS), mind.cell()
        self.sharpness = mind.cell(0, 64 * EVEN)
        self.is_asked_once, self.answer = mind.cell(0, 1), mind.cell(0, MOVE_IDS + 1)
        """If the host wants one move, the batch ends with one more than that as the answer."""
        self._question, self._trying = mind.cell(0, QUESTIONS), mind.cell(0, room)
        self._moves = mind.cells(room, 0, MOVE_IDS)
        self._options = Options.of(mind, room, how.is_training)
        self.scales = Scales(mind, how.tables, how.is_training)
        self._cues = Cues(mind, senses, self.scales)
        self.trials = Trials(mind, senses, stretches) if how.tries_moves else None
        self.learner = (
            ActorCritic(mind, senses, self.scales, self._cues, self._options)
            if how.is_training
            else None
        )

    def resume(self, seat: Expr, question: int) -> None:
        """Comes first at a decision. A trial ends here, or the decision after one goes on."""
        out, thought = self._out, self._layout.thought[0]
        with out.if_(thought.eq(RESUMED)) as is_resumed:
            out.store(thought, DECIDED)
        with out.else_(is_resumed):
            out.store(thought, USUAL)
            if self.trials:
                is_alone = self._mind.program.questions[question].manner == "single"
                is_again = seat.eq(self._senses.me) if is_alone else values.expr(0)
                look = self._senses.question_looks[question]
                self.trials.end_if(values.expr(1), is_again * 2 ^ look, is_called=False)

    def asked(self, seat: Expr, question: int) -> None:
        if sum(moves.size for moves in self._mind.program.questions[question].actions) > 1:
            with self._out.if_(
                values.both(self._layout.thought[0].eq(USUAL), self.tables[seat] > 0)
            ):
                players = self._mind.box.players
                self._mind.call(
                    self._begin,
                    self._out.local(seat, 0, players - 1),
                    self._out.local(question, 0, QUESTIONS),
                )

    def _begin(self, seat: Expr, question: Expr) -> None:
        out, slips = self._out, self._layout.slips[seat]
        with out.if_(slips > 0):
            self._mind.return_if(out.pick(CERTAIN) < slips)
        out.store(self._layout.thought[0], WEIGHING)
        out.store(self._senses.me, seat)
        out.store(self._question, question)
        self.scales.begin(self.tables[seat] - 1)
        out.store(self._options.count, 0)
        self._mind.call(self._cues.take_in)

    def offered(self, site: Site, move: Expr, given: tuple[Expr | Seq, ...], question: int) -> None:
        with self._out.if_(self._layout.thought[0].eq(WEIGHING)):
            has_rivals = len(self._mind.program.questions[question].actions) > 1
            if site.subject and self._is_laden(question):
                given = given[: len(self._mind.program.rules.actions[site.subject].choices)]
            kinds = tuple(site.types[: len(given)])
            known = {"action": site.subject, "kinds": kinds, "has_rivals": has_rivals}
            self._mind.call(self._weigh, self._out.local(move, 0, MOVE_IDS), *given, **known)

    def _is_laden(self, question: int) -> bool:
        """Then neither an action's arguments nor its effects are safe to look at."""
        program = self._mind.program
        return program.questions[question].dead_end.span in program.rules.secrecy.laden

    def _weigh(
        self, move: Expr, *given: Expr | Seq, action: str, kinds: tuple[Type, ...], has_rivals: bool
    ) -> None:
        out, options, actions = self._out, self._options, self._mind.program.rules.actions
        choices = len(actions[action].choices) if action else 0
        out.store(self.scales.total, 0)
        with options.noting(self._mind, self.scales, options.count, 0):
            self._cues.offer(action, choices, kinds, given, has_rivals)
        first, stop, stride, keys, key = (
            self.bars[self._senses.me * BAR + at] for at in range(BAR)
        )
        is_barred = values.both(
            values.both(move >= first, move < stop), ((move - first) // stride % keys).eq(key)
        )
        out.store(self._moves[options.count], move)
        out.store(options.scores[options.count], self._score + is_barred * _BARRED)
        self._mind.add(options.count, 1)

    @property
    def _score(self) -> Expr:
        return shifted(self.scales.total, self.scales.bits - PLAYING_BITS)

    def listed(self, question: int) -> None:
        out, thought, count = self._out, self._layout.thought[0], self._options.count
        is_sealed = self._mind.program.questions[question].manner == "sealed"
        may_try = self.trials and not is_sealed and not self._is_laden(question)
        with out.if_(values.both(thought.eq(WEIGHING), count > 1)):
            out.store(thought, DECIDED)
            is_worth_it = values.both(self.tries[self._senses.me], count <= _MOST_TRIED)
            with out.if_(is_worth_it if may_try else values.expr(0)) as tries:
                out.store(self._trying, 0)
                self._try()
            with out.else_(tries):
                self._mind.call(self._decide)

    def _try(self) -> None:
        if self.trials:
            self._out.store(self._layout.move[0], self._moves[self._trying])
            self.trials.begin()

    def secret(self, knowers: Expr, *, is_called: bool) -> None:
        if self.trials:
            is_unknown = values.negate(knowers.has(self._senses.me))
            self.trials.end_if(is_unknown, salt("secret"), is_called=is_called)

    def finished(self, *, is_called: bool) -> None:
        if self.trials:
            layout = self._layout
            result = layout.outcome[0] * 4 + layout.winners[0].has(self._senses.me) * 2
            self.trials.end_if(values.expr(1), result ^ salt("finished"), is_called=is_called)

    def after_a_trial(self) -> None:
        """Goes back to the decision, to try the next move or to make the best."""
        self._mind.call(self._weigh_trial)
        questions = self._mind.program.questions
        cases = (
            [steps.Goto(questions[n].resume)] if n in questions else []
            for n in range(max(questions, default=0) + 1)
        )
        self._out.emit(steps.Switch(self._question, tuple(map(list[steps.Step], cases))))

    def _weigh_trial(self) -> None:
        assert self.trials
        mind, out, options = self._mind, self._out, self._options
        out.store(self.scales.total, 0)
        with options.noting(mind, self.scales, self._trying, 1):
            self.trials.take_back(self._cues.changes())
            self.scales.weigh("ends", self.trials.ending)
        out.store(self.trials.ending, 0)
        mind.add(options.scores[self._trying], self._score)
        mind.add(self._trying, 1)
        mind.add(self.moves_tried, 1)
        out.store(self._layout.thought[0], RESUMED)
        out.store(self._layout.mover[0], self._senses.me)
        with out.if_(self._trying < options.count) as has_more:
            self._try()
        with out.else_(has_more):
            mind.call(self._decide)

    def scored(self) -> None:
        """In training, one seat may have to do without a move of this game in the next.

        A policy that only met itself would count on its rivals to play just as it does.
        """
        mind, out = self._mind, self._out
        if not self.learner:
            return
        mind.call(self.learner.learn)
        mind.add(self._games, 1)
        with mind.counting(0, self.bars.size) as cell:
            out.store(self.bars[cell], 0)
        with out.if_(values.both(out.pick(ONE) < self.variety, self._candidates > 0)):
            first = out.hold(out.pick(mind.box.players) * BAR)
            out.store(self.bars[first + FIRST], self._to_bar)
            out.store(self.bars[first + STOP], self._to_bar + 1)
            out.store(self.bars[first + STRIDE], 1)
            out.store(self.bars[first + KEYS], 1)
        out.store(self._candidates, 0)

    def _note_for_a_bar(self, move: Expr) -> None:
        out = self._out
        with out.if_(values.both(self._options.count >= _ENOUGH_OTHERS, move.ne(PASS))):
            self._mind.add(self._candidates, 1)
            with out.if_(out.pick(self._candidates).eq(0)):
                out.store(self._to_bar, move)

    def _dare(self, chosen: Local) -> None:
        """A question that comes once, as which pawn to take, gets as many tries as any other."""
        out, asked = self._out, self._asked[within(self._question, 0, self._asked.size - 1)]
        self._mind.add(asked, 1)
        share = self.daring * within(self._games, 0, 2**40) // within(asked, 1, HUGE)
        with out.if_(out.pick(ONE) < values.binary("min", share, self.daring // _MOST_DARING)):
            out.set(chosen, out.pick(self._options.count))

    def _decide(self) -> None:
        mind, out, options = self._mind, self._out, self._options
        best, total = out.local(-HUGE, -HUGE, HUGE), out.local(0, 0, HUGE)
        with mind.counting(0, options.count) as at:
            out.set(best, values.binary("max", best, options.scores[at]))
        with mind.counting(0, options.count) as at:
            below = shifted((best - options.scores[at]) * self.sharpness, PLAYING_BITS - 2)
            out.store(options.odds[at], lookup(_ODDS, clamped(below, 0, len(_ODDS) - 1)))
            mind.add(total, options.odds[at])
        chosen = options.drawn(mind, total)
        if self.learner:
            with out.if_(self.daring > 0):
                self._dare(chosen)
        out.store(self._layout.move[0], self._moves[chosen])
        if self.learner:
            looks = self._senses.question_looks
            question = lookup(
                [looks.get(n, 0) for n in range(max(looks, default=0) + 1)], self._question
            )
            self._note_for_a_bar(self._moves[chosen])
            mind.call(self.learner.remember, chosen, total, out.local(question, 0, HASH))
        with out.if_(self.is_asked_once):
            out.store(self.answer, self._layout.move[0] + 1)
            mind.give_up()
