"""Keeps track of the actions and rule lines that no game has used yet."""

from rulekit.diagnostics import Span
from rulekit.engine import coverage
from rulekit.engine.game import Game, Match
from rulekit.language.syntax.parser import canonical


class Unused:
    def __init__(self) -> None:
        self._lines: set[Span] = set()
        self._run: set[Span] = set()
        self._actions: dict[str, None] = {}
        self._played: set[str] = set()

    def expect(self, game: Game) -> None:
        self._lines |= coverage.all_lines(game)
        declared = game.assembly.root.section("actions")
        names = (canonical(key.text).partition("(")[0].strip() for key, _ in declared)
        self._actions |= dict.fromkeys(names)

    def note(self, match: Match) -> None:
        # The move with the id 0 is the `pass` of a `may`, which is not the author's.
        self._played.update(move.action for _, move in match.history if move.id)
        if self._lines - self._run:
            self._run |= coverage.lines_run(match)

    @property
    def actions(self) -> tuple[str, ...]:
        return tuple(name for name in self._actions if name not in self._played)

    @property
    def lines(self) -> tuple[Span, ...]:
        return tuple(sorted(self._lines - self._run, key=lambda at: (at.file.name, at.start)))

    @property
    def line_count(self) -> int:
        return len(self._lines)
