"""Makes the last move again with other hidden pieces, and compares what a seat gets from it.

Rules may tell of hidden pieces on purpose, as in Go Fish, so not every difference is a fault.
These are: one in the order alone, one at a line that `check` warns of, one in whether the move can
be taken back, and any at all if it can be.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from random import Random

from rulekit.diagnostics import Diagnostic, Span
from rulekit.engine.game import Game
from rulekit.engine.observation.texts import news
from rulekit.engine.worlds import Step, World
from rulekit.testing.checks import Moment
from rulekit.testing.faults import Breach
from rulekit.testing.leaks import differing_form, name_of, our_leak, some_seats

_TWINS = 3


def steps_keep_secrets(moment: Moment) -> Breach | None:
    """Covers events, the information-state string, who is asked, and undo."""
    game, luck = moment.match.game, moment.luck()
    if not game.box.has_secrets:
        return None
    move, stream = moment.move and (moment.move[0], moment.move[1].id), luck.getrandbits(128)
    real = moment.before.step(move, stream)
    for seat in (*some_seats(game.players, luck), None) if real else ():
        assert real
        for twin, is_same_move in _twins(real, move, stream, seat, luck):
            breach = _told(game, real, twin, seat) if twin else None
            if not breach and move and seat is not None:
                breach = _undone(game, real, twin, seat, is_same_move)
            if breach:
                return breach
    return None


def _twins(
    real: Step, move: tuple[int, int] | None, stream: int, seat: int | None, luck: Random
) -> Iterator[tuple[Step | None, bool]]:
    """None stands for a world in which no such move could have been made."""
    learnt = real.learnt(seat)
    for _ in range(_TWINS):
        world, own = real.before.twin(seat, luck, but=learnt), move
        if world is None:
            continue
        if move and move[1] not in world.legal_ids(move[0]):
            alike = world.alike(*move) if move[0] != seat else []
            if not alike:
                if move[0] != seat and move[1] and len(world.to_move) == 1:
                    yield None, False
                continue
            own = move[0], luck.choice(alike)
        if twin := world.step(own, stream):
            yield twin, own == move


def _told(game: Game, real: Step, twin: Step, seat: int | None) -> Breach | None:
    parting, suspects = _parting(real, twin, seat), game.rules.secrecy.suspects
    if not parting and real.after.observer(seat).to_move != twin.after.observer(seat).to_move:
        asked = (step.after.question for step in (real, twin))
        parting = [question.dead_end.span for question in asked if question]
    elif parting and real.outline(seat) == twin.outline(seat):
        message = f"the order of these events gives hidden pieces away to {name_of(seat)}"
        hint = "go through the pieces where they lie, as in `for card in p.hand`"
        if not any(span in suspects for span in parting):
            return Breach("secret", Diagnostic(parting[0], message, hint))
    for span in parting:
        if warning := suspects.get(span):
            message = f"{warning.message}: with other pieces, {name_of(seat)} is told otherwise"
            return Breach("secret", replace(warning, message=message, severity="error"))
    is_alike = not parting and not differing_form(real.after, twin.after, seat)
    if is_alike and _remembered(real, seat) != _remembered(twin, seat):
        return our_leak(game, f"the information-state string of {name_of(seat)} tells a secret")
    return None


def _parting(real: Step, twin: Step, seat: int | None) -> list[Span]:
    """The statements at which a seat's two stories first differ."""
    for at, (ours, theirs) in enumerate(zip_longest(real.events(seat), twin.events(seat))):
        if ours != theirs:
            return [span for step in (real, twin) for span in step.statements(seat)[at : at + 1]]
    return []


def _remembered(step: Step, seat: int | None) -> list[str]:
    known = step.before.observer(seat).facts() if step.before.question else {}
    return news(step.events(seat), known, step.after.observer(seat).facts())


def _undone(
    game: Game, real: Step, twin: Step | None, seat: int, is_same_move: bool
) -> Breach | None:
    is_alike = twin and not _parting(real, twin, seat)
    is_alike = twin and is_alike and not differing_form(real.after, twin.after, seat)
    if twin and is_alike and real.obstacle is not twin.obstacle:
        return our_leak(game, f"whether this move can be taken back tells {name_of(seat)} a secret")
    if not is_alike and (is_same_move or twin is None) and real.obstacle is None:
        message = f"this move tells {name_of(seat)} of a hidden piece, yet it can be taken back"
        return our_leak(game, message)
    return None


def passes_leave_no_trace(moment: Moment) -> Breach | None:
    """Nobody else may learn of a forced pass in a race, or who has answered a secret question."""
    game, world, luck = moment.match.game, moment.world, moment.luck()
    for passer, number in world.forced_passes():
        step, stream = world.step((passer, number), 0), luck.getrandbits(128)
        for seat in {*some_seats(game.players, luck), None} - {passer} if step else ():
            assert step
            form = _trace(world, step, seat, stream) or _later_trace(world, step, seat, stream)
            if form:
                verb = "answered" if world.question and world.question.is_secret else "passed"
                message = f"the {form} of {name_of(seat)} tells that {name_of(passer)} has {verb}"
                assert world.question
                return our_leak(game, message, world.question.dead_end.span)
    return None


def _trace(world: World, step: Step, seat: int | None, seed: int) -> str | None:
    if form := differing_form(world, step.after, seat):
        return form
    if _remembered(step, seat):
        return "information-state string"
    samples = (each.sample(seat, Random(seed)) for each in (world, step.after))
    return "sample" if len({sample.to_move for sample in samples if sample}) > 1 else None


def _later_trace(world: World, step: Step, seat: int | None, stream: int) -> str | None:
    for mover in step.after.to_move:
        if moves := [number for number in world.legal_ids(mover) if number]:
            ours, theirs = (each.step((mover, moves[0]), stream) for each in (world, step.after))
            if ours and theirs and (form := differing_form(ours.after, theirs.after, seat)):
                return f"next {form}"
    return None
