"""What every job has at hand, in the process of one worker."""

import os
from collections import OrderedDict
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from rulekit.authoring.service import Draft, Position, Problem, Range, problems
from rulekit.catalogue import Catalogue
from rulekit.engine.game import Game
from rulekit.errors import BadRequest, cause_of
from rulekit.loading import game_from
from rulekit.source.confines import confine
from rulekit.studio.folder import Folder
from rulekit.studio.formats import Mistake, Place, Stretch
from rulekit.studio.memory import Memory
from rulekit.studio.requests import Text

Tool = TypeVar("Tool")

_KEPT_DRAFTS = 4
_SLIPS = ("if", "if count(playerz) > 3: end", "end\noops: 1")


@dataclass(frozen=True)
class Premises:
    """All of it comes from the command line, and none from a page."""

    folder: Folder
    memory: Memory
    plugins: tuple[str, ...]
    table_host: str


class Workshop:
    def __init__(self, premises: Premises) -> None:
        self.premises, self.folder = premises, premises.folder
        self.catalogue = Catalogue(premises.plugins)
        confine(self.folder.path, self.catalogue.game_files())
        self._drafts: OrderedDict[object, Draft] = OrderedDict()
        self._game: tuple[Draft, Game] | None = None
        self._tools: dict[object, Any] = {}

    def enter(self) -> None:
        """So that messages name files as the page does. The folder may have been made anew."""
        try:
            os.chdir(self.folder.path)
        except OSError as error:
            raise BadRequest(f"the studio's folder can't be opened: {cause_of(error)}") from None

    def warm_up(self) -> None:
        """The first mistake of each kind imports and prepares what its hints need."""
        for line in _SLIPS:
            text = f"rulekit: 1\nname: A\nplayers: 2\nrules:\n  play: |\n    {line}\n"
            problems(Draft(Path("a.yaml"), text, self.catalogue))

    def draft(self, request: Text) -> Draft:
        key = request.path, request.text, request.players, self.folder.surroundings(request.path)
        draft = self._drafts.pop(key, None) or Draft(
            Path(request.path), request.text, self.catalogue, request.players
        )
        self._drafts[key] = draft
        if len(self._drafts) > _KEPT_DRAFTS:
            self._drafts.popitem(last=False)
        return draft

    def game(self, draft: Draft) -> Game:
        checked = draft.checked
        if self._game is None or self._game[0] is not draft:
            game = game_from(self.catalogue, checked.assembly, checked.box.players)
            # A plugin should not hear of games that are only tried.
            game.listener = None
            self._game = draft, game
        return self._game[1]

    def tool(self, kind: type[Tool]) -> Tool:
        """The one instance of a class that is made from the workshop."""
        if kind not in self._tools:
            self._tools[kind] = kind(self)  # type: ignore[call-arg]
        tool: Tool = self._tools[kind]
        return tool


def stretch(place: Range) -> Stretch:
    def point(at: Position) -> Place:
        return {"line": at.line, "column": at.column}

    return {"start": point(place.start), "end": point(place.end)}


def mistake(problem: Problem) -> Mistake:
    fix = problem.fix
    return {
        **stretch(problem.range),
        "severity": problem.severity,
        "message": problem.message,
        "hint": problem.hint,
        "fix": {**stretch(fix.range), "text": fix.text} if fix else None,
    }
