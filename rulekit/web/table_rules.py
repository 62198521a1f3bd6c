"""A table's rulebook. A save has only the merged rules, so what variants did is noted in it."""

from typing import Any
from weakref import WeakKeyDictionary

from rulekit.authoring.rulebook import rulebook
from rulekit.engine.game import Game, Match

_NOTE = "rulebook"
_BOOKS: WeakKeyDictionary[Game, Any] = WeakKeyDictionary()


def started(game: Game, earlier: Match | None = None) -> Match:
    """`earlier` is the last match at the same table."""
    match = game.start()
    if game.assembly.entries or (earlier and _NOTE in earlier.notes):
        match.notes[_NOTE] = rules_of(earlier or match)
    return match


def rules_of(match: Match) -> Any:
    noted = match.notes.get(_NOTE)
    if isinstance(noted, dict) and isinstance(noted.get("sections"), list):
        return noted
    if match.game not in _BOOKS:
        _BOOKS[match.game] = rulebook(match.game).to_dict()
    return _BOOKS[match.game]
