"""Moves as players and programs name them."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cached_property

from rulekit.compiler.moves import ActionMoves, MoveSpace, SubsetKeys
from rulekit.diagnostics import did_you_mean, listing, printable
from rulekit.errors import IllegalMove
from rulekit.language.syntax.parser import canonical
from rulekit.source.titles import slug

_CACHED = 50_000


@dataclass(frozen=True, slots=True, order=True)
class Move:
    """One answer to a question. `id` is the same in every match of one game."""

    id: int
    action: str
    words: tuple[str, ...]
    """One for each of the action's choices."""

    def __str__(self) -> str:
        return " ".join((self.action, *self.words))


class MoveBook(dict[int, Move]):
    """Each move by its id, written out when first needed."""

    def __init__(self, space: MoveSpace, titles: Container[str] = ()) -> None:
        self._space, self._titles = space, titles

    def __missing__(self, number: int) -> Move:
        if not 0 <= number < self._space.size:
            raise IllegalMove(f"this game has no move with the id {number}")
        moves = self._space.action_of(number)
        words = tuple(
            keys.word(key) for keys, key in zip(moves.keys, moves.digits(number), strict=True)
        )
        move = Move(number, moves.action.name, words)
        if len(self) < _CACHED:
            self[number] = move
        return move

    def readings(self, text: str, legal: Sequence[int]) -> list[int]:
        """Where an action's short texts are shared: the legal moves that a text can stand for."""
        if text.partition(" ")[0] not in self._with_shared_texts:
            return []
        own = [move for move in legal if str(self[move]) == text]
        return own or [m for m in legal if self._space.action_of(m).short_text(m) == text]

    @cached_property
    def _with_shared_texts(self) -> set[str]:
        return {moves.action.name for moves in self._space.actions if moves.has_shared_texts}

    def parse(self, text: str, offered: tuple[ActionMoves, ...] = ()) -> Move:
        """An `offered` action goes first, since a game may have a `pass` of its own."""
        name, *words = canonical(text).split() or [""]
        actions = {moves.action.name: moves for moves in (*self._space.actions, *offered)}
        folded = {known.casefold(): moves for known, moves in actions.items()}
        moves = actions.get(name) or folded.get(name.casefold())
        if moves is None:
            choices = listing(moves.action.name for moves in offered or self._space.actions)
            raise _refusal(
                f"there is no move `{name[:40]}`; {did_you_mean(name, actions) or f'try {choices}'}"
            )
        if moves.action.is_picked and len(",".join(words).split(",")) > 1:
            raise _refusal(f"pick one piece with each move, and then `{moves.action.name} done`")
        if moves.keys and isinstance(moves.keys[-1], SubsetKeys) and len(words) >= len(moves.keys):
            words[len(moves.keys) - 1 :] = [",".join(words[len(moves.keys) - 1 :])]
        names = [choice for choice, _ in moves.action.choices]
        if moves.keys and len(words) >= len(names):
            # The last choice may be a title as it is printed.
            title = " ".join(words[len(names) - 1 :])
            if moves.keys[-1].find(title) is None and slug(title) in self._titles:
                words[len(names) - 1 :] = [slug(title)]
        if len(words) != len(names):
            form = " ".join([moves.action.name, *(choice.upper() for choice in names)])
            raise _refusal(f"this move is written `{form}`")
        number = moves.first
        for choice, keys, stride, word in zip(names, moves.keys, moves.strides, words, strict=True):
            key = keys.find(word)
            if key is None:
                raise _refusal(
                    f"`{word[:40]}` is no {choice.replace('_', ' ')} to {moves.action.name}"
                )
            number += key * stride
        return self[number]


def _refusal(reason: str) -> IllegalMove:
    return IllegalMove(printable(reason))
