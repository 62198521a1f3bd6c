"""Where a match is saved, so that no other file is lost."""

import os
import re
import tempfile
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from rulekit.diagnostics import printable
from rulekit.engine import saves
from rulekit.engine.game import Match
from rulekit.errors import SaveError
from rulekit.shell import as_argument, command_line


class SaveFile:
    def __init__(
        self, match: Match, path: Path | None, *, resumed: bool = False, plugins: Sequence[str] = ()
    ) -> None:
        self._match, self.path, self._plugins = match, path, plugins
        self._written = match.to_dict()["checksum"] if resumed else None

    @property
    def is_current(self) -> bool:
        return bool(self._written) and self._written == self._match.to_dict()["checksum"]

    def suggestion(self) -> Path:
        """Where it was last saved, or else a name that no file has."""
        if self.path and not self.is_taken(self.path):
            return self.path
        names = (Path(f"{self._stem()}{f'-{n}' * (n > 1)}.json") for n in count(1))
        return next(name for name in names if not os.path.lexists(name))

    def is_taken(self, path: Path) -> bool:
        """Whether something is there other than this match, as it was last saved or resumed."""
        if not os.path.lexists(path):
            return False
        try:
            there = saves.read_file(path) if os.path.isfile(path) else None
        except SaveError:
            return True
        checksum = there.get("checksum") if isinstance(there, dict) else None
        return self._written is None or checksum != self._written

    def write(self, path: Path) -> str:
        """Returns what to tell the player."""
        if os.path.exists(path) and not os.path.isfile(path):
            raise SaveError(printable(f"can't save to {path}: it is not a file"))
        self._match.save(path)
        self.path, self._written = path, self._match.to_dict()["checksum"]
        verb = ["replay"] if self._match.over else ["play", "--resume"]
        words = ["rulekit", *verb, as_argument(path)]
        words += [word for plugin in self._plugins for word in ("--plugin", plugin)]
        return f"Saved. To {'watch it' if self._match.over else 'go on'}: {command_line(words)}"

    def rescue(self) -> str:
        """With nobody left to ask, the save goes where it is in nobody's way."""
        try:
            folder = tempfile.mkdtemp(prefix="rulekit-")
        except OSError as error:
            raise SaveError(f"can't save: {error}") from None
        return self.write(Path(folder, f"{self._stem()}.json"))

    def _stem(self) -> str:
        """A save may carry any text as its game's name."""
        return re.sub(r"[^\w-]+", "-", self._match.game.name)[:50].strip("-") or "game"
