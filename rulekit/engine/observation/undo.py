"""Says whether a move can be taken back: not once anybody has learnt something from it."""

from collections.abc import Sequence
from enum import Enum

from rulekit.compiler.ir.values import Mark
from rulekit.compiler.program import Question
from rulekit.engine.moves import Move
from rulekit.engine.observation.records import EVERYONE, Happening, Record
from rulekit.engine.observation.story import is_by_position
from rulekit.engine.runtime import Runtime
from rulekit.language.model.box import Box


class Obstacle(Enum):
    LUCK = "luck has had its say"
    SECRET = "something hidden has come to light"


def obstacle(
    runtime: Runtime,
    question: Question,
    move: Move,
    records: Sequence[Record],
    *,
    unseen: int,
    had_luck: bool,
    was_last: bool,
) -> Obstacle | None:
    """`unseen` has the seats that didn't see a piece which a rule read. `was_last`: none waited.

    Up to the first such read, a step goes the same way whatever the hidden pieces are. So a read
    counts before all else, whatever came of it, and then the answer can't tell a secret itself.
    """
    secrecy, is_sealed = runtime.program.rules.secrecy, question.manner == "sealed"
    if is_sealed and not was_last:
        return None
    has_ended = bool(records) and records[-1].kind is Happening.ENDED
    if (
        unseen
        or (move.id and move.action in secrecy.telling_actions and not is_sealed)
        or (has_ended and secrecy.result_tells)
    ):
        return Obstacle.SECRET
    if had_luck:
        return Obstacle.LUCK
    is_witnessed = question.is_secret and bool(records)
    reveals = (
        is_sealed or is_witnessed or any(_is_reveal(record, runtime.box) for record in records)
    )
    return Obstacle.SECRET if reveals else None


def _is_reveal(record: Record, box: Box) -> bool:
    """A second look counts too: a player may have forgotten what the first one showed."""
    if record.kind is Happening.MOVED:
        ((piece, source),) = record.pieces
        blind = box.everyone & ~box.places[source].seers
        # To take a hidden piece by its name tells where it lay.
        is_named = not is_by_position(record) and not record.site.types[0].element.zones
        is_found = is_named and record.site.mark is not Mark.CHOSEN
        return bool(blind and (is_found or box.places[piece.place].seers & blind))
    is_whisper = record.kind is Happening.SAID and record.audience != EVERYONE
    return is_whisper or record.kind in (Happening.SHOWN, Happening.TURNED)
