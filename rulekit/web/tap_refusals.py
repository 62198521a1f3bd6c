"""Says why a tap makes no move, without risking one."""

from collections.abc import Iterator, Sequence

from rulekit.compiler.moves import ActionMoves
from rulekit.engine.game import Game
from rulekit.engine.state import Standing
from rulekit.errors import IllegalMove

_TRIED = 200


def why_not(
    game: Game,
    state: Standing,
    seat: int,
    action: str | None,
    chosen: Sequence[str],
    words: Sequence[str],
) -> str | None:
    """`words` are the ways in which a move might write the next choice, the likeliest first."""
    asked = state.view(seat)["question"]
    for name in [action] if action else asked["actions"] if asked else ():
        moves = game.move_space.named.get(name)
        if moves is None or len(chosen) + bool(words) > len(moves.keys):
            continue
        given = list(chosen)
        if words:
            keys = moves.keys[len(chosen)]
            known = [word for word in words if keys.find(word) is not None]
            if not known:
                continue
            given.append(known[0])
        reasons = {_reason(state, seat, text) for text in _completions(moves, given)}
        # A reason that differs with the choices still to come is not about this one.
        if len(reasons) == 1 and (reason := reasons.pop()):
            return reason
    return None


def _completions(moves: ActionMoves, given: Sequence[str]) -> Iterator[str]:
    rest = moves.keys[len(given) :]
    for number in range(min(_TRIED, max((keys.size for keys in rest), default=1))):
        yield " ".join([moves.action.name, *given, *(k.word(number % k.size) for k in rest)])


def _reason(state: Standing, seat: int, move: str) -> str | None:
    try:
        state.choices(seat, move)
    except IllegalMove as refusal:
        return refusal.reason
    return None
