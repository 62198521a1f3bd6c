"""The questions about saving, during a game and on the way out."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from rich.text import Text

from rulekit.errors import SaveError
from rulekit.terminal.draw.blocks import refusal, text
from rulekit.terminal.save_file import SaveFile
from rulekit.terminal.scene import Display, Scene

_YES, _NO = ("y", "yes", "save"), ("n", "no")


class SaveDialogue:
    def __init__(self, display: Display, file: SaveFile, backdrop: Callable[[], Scene]) -> None:
        self._display, self._file, self._backdrop = display, file, backdrop

    def save(self, name: str = "") -> Text:
        """Raises SaveError if nothing was written."""
        path = Path(os.path.expanduser(name.strip("'\""))) if name else self._file.suggestion()
        if os.path.isfile(path) and self._file.is_taken(path):
            question = text(f"{path} is there already, and is not this game's save.", "bold")
            if self._ask(question, "Replace it? [y/N]").casefold() not in _YES:
                raise SaveError(f"not saved: {path} is left as it was")
        return text(self._file.write(path), "green")

    def offer(self, notice: Text | None = None, *, even_if_saved: bool = False) -> Text | None:
        """Returns the last words. Another Ctrl-C leaves without saving."""
        try:
            while even_if_saved or not self._file.is_current:
                question = f"Save the game as {self._file.suggestion()}? Or type another name."
                answer = self._ask(text(question, "bold"), "[Y/n]", notice)
                if answer.casefold() in (*_NO, "q", "quit"):
                    return text("Not saved.")
                try:
                    return self.save("" if answer.casefold() in _YES else answer)
                except SaveError as error:
                    notice = refusal(error)
        except KeyboardInterrupt:
            return text("Not saved.")
        except EOFError:
            return text(f"The input has ended. {self._file.rescue()}")
        return None

    def _ask(self, question: Text, prompt: str, notice: Text | None = None) -> str:
        scene = replace(self._backdrop(), status=question, prompt=prompt, notice=notice)
        self._display.show(scene)
        entry = self._display.read()
        # A move that was typed ahead is no answer, least of all a file's name.
        while entry.begun_in not in (None, scene):
            entry = self._display.read()
        return entry.text.strip()
