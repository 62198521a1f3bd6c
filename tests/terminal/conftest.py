import io
import os
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import pytest

from rulekit.cli import main

PATIENCE = 60


@dataclass
class Ran:
    code: int
    out: str
    err: str


class Terminal:
    """The real command in a pseudo-terminal, and what a person would see of it."""

    def __init__(self, arguments, rows=24, columns=80, **environment):
        pexpect, pyte = pytest.importorskip("pexpect"), pytest.importorskip("pyte")
        self._pexpect, self.raw = pexpect, ""
        self.screen = pyte.HistoryScreen(columns, rows, history=10_000)
        self._stream = pyte.Stream(self.screen)
        kept = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "COLUMNS", "LINES")}
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "rulekit", *arguments],
            dimensions=(rows, columns),
            encoding="utf-8",
            env=kept | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | environment,
        )
        self.child.delaybeforesend = None

    @property
    def text(self):
        return "\n".join(map(self._row, map(self.screen.buffer.get, range(self.screen.lines))))

    @property
    def everything(self):
        """The scrollback too."""
        return "\n".join([*map(self._row, self.screen.history.top), self.text])

    def _row(self, cells):
        return "".join(cells[x].data for x in range(self.screen.columns)).rstrip() if cells else ""

    def read(self):
        """False once the program has ended."""
        try:
            for _ in range(20):
                data = self.child.read_nonblocking(65536, 0.03)
                self.raw += data
                self._stream.feed(data)
        except self._pexpect.TIMEOUT:
            pass
        except self._pexpect.EOF:
            return False
        return True

    def until(self, wanted):
        is_there = wanted if callable(wanted) else lambda text: wanted in text
        end = time.monotonic() + PATIENCE
        while True:
            is_alive = self.read()
            if is_there(self.text):
                return self.text
            assert is_alive and time.monotonic() < end, f"never saw {wanted}:\n{self.everything}"

    def press(self, keys):
        self.child.send(keys)

    def enter(self, line=""):
        self.press(line + "\r")

    def finish(self):
        end = time.monotonic() + PATIENCE
        while self.read():
            assert time.monotonic() < end, self.text
        self.child.wait()
        assert "Traceback" not in self.raw
        return self.child.exitstatus


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    return tmp_path


@pytest.fixture
def ruleset():
    def write(text):
        Path("game.yaml").write_text(text, encoding="utf-8")
        return "game.yaml"

    return write


@pytest.fixture
def piped(capsys, monkeypatch):
    def run(*arguments, typed=()):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        with pytest.raises(SystemExit) as exit_:
            main(arguments)
        return Ran(exit_.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def terminal():
    opened = []

    def start(*arguments, **settings):
        opened.append(Terminal(arguments, **settings))
        return opened[-1]

    yield start
    for each in opened:
        each.child.close(force=True)
