"""Finds the move that a person means: by its number, its text or a part of its text."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress

from rulekit.diagnostics import listing
from rulekit.engine.game import Game
from rulekit.engine.moves import Move
from rulekit.errors import IllegalMove
from rulekit.language.syntax.parser import canonical


class MoveReader:
    def __init__(self, game: Game, icons: Mapping[str, str]) -> None:
        self._game, self._actions = game, game.describe()["actions"]
        self._icons = {name.casefold(): icon.casefold() for name, icon in icons.items()}

    def meant(self, legal: Sequence[Move], typed: str) -> Move | str:
        """Text that fits no move is given back, for the match to refuse."""
        moves = self.fitting(legal, typed)
        if len(moves) > 1:
            raise IllegalMove(f"that could be {listing(map(str, moves), most=6)}")
        if moves:
            return moves[0]
        if typed.isdecimal():
            named = [move for move in legal if typed in _words(str(move))]
            advice = f"; for `{named[0]}`, type its name too" if named else ""
            raise IllegalMove(f"the moves are numbered from 1 to {len(legal)}{advice}")
        action, *others = dict.fromkeys(move.action for move in legal)
        is_a_choice = not others and len(legal[0].words) == len(typed.split()) == 1
        is_an_action = typed.casefold() in map(str.casefold, self._actions)
        return f"{action} {typed}" if is_a_choice and not is_an_action else typed

    def fitting(self, legal: Sequence[Move], typed: str) -> list[Move]:
        """The moves that fit best. One that is named in full may be illegal: the match says why."""
        if re.fullmatch("[0-9]{1,9}", typed):
            return list(legal[int(typed) - 1 :][:1]) if int(typed) else []
        words = _words(typed)
        if not words:
            return []
        named = self._parsed([typed])
        spelt = {move: _words(str(move)) for move in legal}
        if exact := [move for move in legal if str(move) == typed or move in named]:
            return exact[:1]
        completed = self._parsed(
            f"{name} {typed}" for name in dict.fromkeys(m.action for m in legal)
        )
        # A near move is never played in place of one that was named and isn't legal.
        return (
            [move for move, own in spelt.items() if own == words]
            or named
            or [move for move in legal if move in completed]
            or [move for move, own in spelt.items() if _within(words, own, str.__eq__)]
            or completed[:1]
            or [move for move, own in spelt.items() if _within(words, own, self._begins)]
            or [move for move, own in spelt.items() if self._is_run_together(words, move, own)]
        )

    def _parsed(self, texts: Iterable[str]) -> list[Move]:
        moves = []
        for text in texts:
            with suppress(IllegalMove):
                moves.append(self._game.move(text))
        return moves

    def _begins(self, typed: str, word: str) -> bool:
        """`a1` is no way to write `a10`."""
        splits_a_number = typed[-1].isdigit() and word[len(typed) :][:1].isdigit()
        return typed == self._icons.get(word) or (word.startswith(typed) and not splits_a_number)

    def _is_run_together(self, typed: list[str], move: Move, own: list[str]) -> bool:
        """As in `a2a3`, or `7s` for a seven whose icon is 7 and a second word with an s."""
        *action, rest = typed
        choices = own[len(_words(move.action)) :]
        if len(choices) < 2 or not _within(action, _words(move.action), self._begins):
            return False
        for word in choices:
            forms = (word, self._icons.get(word, word), word[0] if word.isalpha() else word)
            form = next((form for form in forms if form and rest.startswith(form)), None)
            if form is None:
                return False
            rest = rest.removeprefix(form)
        return not rest


def _words(text: str) -> list[str]:
    return re.findall(r"-?[^\s,_-]+", re.sub(r"(?<=\w)-", " ", canonical(text).casefold()))


def _within(typed: list[str], own: list[str], fits: Callable[[str, str], bool]) -> bool:
    remaining = iter(own)
    return all(any(fits(word, other) for other in remaining) for word in typed)
