"""The author's files. Only YAML inside the folder is read or written, and none that is hidden."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice
from pathlib import Path, PurePosixPath

from rulekit import limits
from rulekit.diagnostics import printable
from rulekit.errors import RulekitError, RulesetError, cause_of
from rulekit.source.charsets import decode
from rulekit.source.confines import SHEETS
from rulekit.studio.formats import Stored
from rulekit.web.limits import Refusal
from rulekit.whole_files import replacement

YAML = (".yaml", ".yml")
_DEEPEST, _MOST_FOLDERS, _MOST_FILES = 3, 300, 500
_NOT_AN_AUTHORS = ("node_modules", "site-packages", "__pycache__", "venv")
# A name that is no Unicode has surrogates, and can't stand in a link.
_UNFIT = re.compile(r"[\x00-\x1f\ud800-\udfff\\" + ':*?"<>|' * (os.name == "nt") + "]")


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = Path(os.path.realpath(path))
        if not self.path.is_dir():
            state = "is a file" if self.path.exists() else "is not there"
            raise RulekitError(printable(f"{path} {state}; give the folder that your games are in"))

    def file(self, name: str) -> Path:
        """A link counts as what it leads to."""
        if not _UNFIT.search(name) and _is_plain(PurePosixPath(name)):
            with suppress(OSError, ValueError):
                path = Path(os.path.realpath(self.path / name))
                if _is_plain(path.relative_to(self.path)) and (path.is_file() or not path.exists()):
                    return path
        raise Refusal(403, "the studio touches only YAML files inside its folder")

    def names(self) -> list[str]:
        found = []
        for path in self._files(YAML):
            with suppress(Refusal):
                name = path.relative_to(self.path).as_posix()
                found += [name] * self.file(name).exists()
        return sorted(found)

    def read(self, name: str) -> Stored:
        content = _content(self.file(name))
        text = None if content is None else _text(content, name)
        return {"text": text, "version": _version(content), "surroundings": self.surroundings(name)}

    def surroundings(self, name: str) -> str:
        """It changes when any other ruleset or sheet does."""
        path, others = self.file(name), hashlib.sha256()
        for other in self._files((*YAML, *SHEETS)):
            with suppress(OSError):
                if os.path.realpath(other) != str(path):
                    status = other.stat()
                    others.update(repr((other, status.st_mtime_ns, status.st_size)).encode())
        return others.hexdigest()

    def save(self, name: str, text: str, version: str | None) -> str | None:
        """The new version, or None if someone else has changed the file. It keeps its line ends."""
        path = self.file(name)
        old = _content(path)
        if old is not None and _text(old, name) == text:
            return _version(old)
        if old is not None and _version(old) != version:
            return None
        if old and b"\r\n" in old.replace(b"\0", b""):
            text = text.replace("\n", "\r\n")
        text = "\ufeff" * bool(old and old.startswith(b"\xef\xbb\xbf")) + text
        _write(path, text)
        return _version(text.encode())

    def create(self, name: str, text: str) -> str:
        """Under a name that is free. Asked twice for the same, it makes one file."""
        wanted = PurePosixPath(name)
        for number in count(1):
            name = str(wanted.with_stem(f"{wanted.stem}-{number}") if number > 1 else wanted)
            old = _content(path := self.file(name))
            if old is None:
                _write(path, text)
            if old is None or old == text.encode():
                break
        return name

    def _files(self, suffixes: tuple[str, ...]) -> Iterator[Path]:
        def every() -> Iterator[Path]:
            for folder, inner, names in islice(os.walk(self.path), _MOST_FOLDERS):
                is_deep = len(Path(folder).relative_to(self.path).parts) >= _DEEPEST
                inner[:] = sorted(
                    n for n in inner if not (is_deep or n[0] == "." or n in _NOT_AN_AUTHORS)
                )
                yield from (Path(folder, n) for n in sorted(names) if n.lower().endswith(suffixes))

        return islice(every(), _MOST_FILES)


def _is_plain(path: Path | PurePosixPath) -> bool:
    is_hidden = any(part.startswith(".") for part in path.parts)
    return path.suffix.lower() in YAML and not (is_hidden or path.is_absolute())


def _content(path: Path) -> bytes | None:
    try:
        with path.open("rb") as file:
            content = file.read(4 * limits.FILE_BYTES + 1)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise Refusal(503, f"the file {path.name} can't be read: {cause_of(error)}") from None
    if len(content) > 4 * limits.FILE_BYTES:
        raise Refusal(422, f"the file {path.name} is too large for a ruleset")
    return content


def _text(content: bytes, name: str) -> str:
    try:
        text = decode(content, name, [])
    except RulesetError as error:
        raise Refusal(
            422, f"the file {name} can't be opened: {error.diagnostics[0].message}"
        ) from None
    return re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))


def _version(content: bytes | None) -> str | None:
    return None if content is None else hashlib.sha256(content).hexdigest()


def _write(path: Path, text: str) -> None:
    try:
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError("it is read-only")
        with replacement(path) as file:
            file.write(text)
    except OSError as error:
        raise Refusal(503, f"the file {path.name} can't be written: {cause_of(error)}") from None
