"""Finds a var or a `say` that repeats a field of a hidden piece, or a secret var.

Rules may tell something about hidden pieces on purpose, such as how many match. So a value counts
as a leak only if it equals one hidden piece's field however often the step is run with other cards.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from random import Random

from rulekit.diagnostics import Diagnostic, Span
from rulekit.engine.labels import player_name
from rulekit.engine.worlds import Step, World
from rulekit.language.model.box import Box
from rulekit.language.model.types import Sort
from rulekit.testing.checks import Moment
from rulekit.testing.faults import Breach
from rulekit.testing.leaks import some_seats

_RUNS, _AGREEING, _UNUSUAL = 48, 30, 6
"""Of so many runs, so many must agree, some of them on other values than the commonest."""
_RUNS_TO_VARY = 12
_PLAIN = (Sort.NUMBER, Sort.SYMBOL, Sort.FLAG)

Value = tuple[Sort, int]


@dataclass(frozen=True)
class _Telling:
    span: Span
    what: str
    which: Hashable


@dataclass(frozen=True)
class _Run:
    told: dict[_Telling, Value]
    hidden: dict[tuple[str, int], Value]
    """By what a message calls it, and a position in that place or var."""


def nothing_repeats_a_secret(moment: Moment) -> Breach | None:
    match = moment.match
    if match.game.box.has_secrets and not match.over:
        luck = moment.luck()
        for seat in some_seats(match.game.players, luck):
            if breach := _echo(seat, _runs(moment, seat, luck)):
                return breach
    return None


def _echo(seat: int, runs: Iterator[_Run]) -> Breach | None:
    first = next(runs, _Run({}, {}))
    suspects = {
        (telling, spot): Counter([value])
        for telling, value in first.told.items()
        for spot, secret in first.hidden.items()
        if secret == value
    }
    for number, run in enumerate(runs if suspects else (), 2):
        for (telling, spot), seen in list(suspects.items()):
            value, secret = run.told.get(telling), run.hidden.get(spot)
            if value and secret:
                seen[value] += 1
            if (value and secret and value != secret) or (number > _RUNS_TO_VARY and len(seen) < 2):
                del suspects[telling, spot]
        if not suspects:
            break
    for (telling, (hidden, _)), seen in suspects.items():
        if seen.total() >= _AGREEING and seen.total() - max(seen.values()) >= _UNUSUAL:
            message = f"{telling.what} tells {player_name(seat)} {hidden}"
            hint = "read it where it is needed; if everyone may know it, `show` it first"
            return Breach("secret", Diagnostic(telling.span, message, hint))
    return None


def _runs(moment: Moment, seat: int, luck: Random) -> Iterator[_Run]:
    """The last step again and again, with other luck, and what the seat doesn't know redealt."""
    box = moment.match.game.box
    for _ in range(_RUNS):
        before, move = moment.before, None
        if moment.move:
            mover, number = moment.move[0], moment.move[1].id
            before = before.sample(seat, luck) or before
            alike = before.alike(mover, number)
            alike = [other for other in alike if other == number or mover != seat]
            if not alike:
                continue
            move = mover, luck.choice(alike)
        if step := before.step(move, luck.getrandbits(128)):
            told = dict(_said(step, seat)) | dict(_set(box, step))
            yield _Run(told, dict(_hidden(box, step.after, seat)) if told else {})


def _said(step: Step, seat: int) -> Iterator[tuple[_Telling, Value]]:
    times = Counter[Span]()
    for span, values in step.said(seat):
        times[span] += 1
        for at, (kind, value) in enumerate(values):
            if kind.sort in _PLAIN and isinstance(value, int):
                yield _Telling(span, "this `say`", (times[span], at)), (kind.sort, value)


def _set(box: Box, step: Step) -> Iterator[tuple[_Telling, Value]]:
    for var in box.vars.values():
        is_open = not var.is_secret and all(key.type.sort is not Sort.PIECE for key in var.per)
        if var.type.sort in _PLAIN and is_open:
            what = f"`{var.name}`, which everyone sees,"
            values = zip(step.before.values_of(var), step.after.values_of(var), strict=True)
            for at, (old, new) in enumerate(values):
                if old != new:
                    yield _Telling(var.span, what, at), (var.type.sort, new)


def _hidden(box: Box, world: World, seat: int) -> Iterator[tuple[tuple[str, int], Value]]:
    """A field that all unknown pieces of a kind share is no secret: the seat can work it out."""
    unknown = sorted(world.unknown_faces(seat), key=lambda lying: lying[:2])
    values = {(f.kind, name, value) for _, _, f in unknown for name, (_, value) in f.fields.items()}
    variety = Counter((kind, name) for kind, name, _ in values)
    for place, position, face in unknown:
        for name, (kind, value) in face.fields.items():
            if variety[face.kind, name] > 1 or box.kinds[face.kind].sides:
                what = f"the `{name}` of a piece that is hidden in `{box.place_names[place]}`"
                yield (what, position), (kind.sort, value)
    for var, at, value in world.unknown_values(seat):
        yield (f"the secret `{var.name}`", at), (var.type.sort, value)
