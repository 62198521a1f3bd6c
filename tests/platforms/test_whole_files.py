import fcntl
import os
import signal
import subprocess
import sys
import tempfile
import time

import psutil
import pytest

import rulekit


@pytest.fixture(scope="module")
def match():
    return rulekit.load("pig").start(seed=1)


@pytest.mark.parametrize("end", [signal.SIGTERM, signal.SIGKILL])
def test_a_run_that_is_ended_leaves_the_older_file_and_nothing_else(tmp_path, end):
    (tmp_path / "rows.csv").write_text("older")
    line = f"simulate pig --games {10**9} --backend python --csv {tmp_path / 'rows.csv'}"
    with subprocess.Popen([sys.executable, "-m", "rulekit", *line.split()]) as process:
        try:
            watched, deadline = psutil.Process(process.pid), time.monotonic() + 120
            while watched.io_counters().write_chars < 1_000_000:
                assert process.poll() is None and time.monotonic() < deadline
                time.sleep(0.05)
        finally:
            process.send_signal(end)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"rows.csv": "older"}


def test_a_system_that_cant_name_an_open_file_saves_the_same(match, tmp_path, monkeypatch):
    match.notes["text"] = "é\r\n"
    match.save(tmp_path / "linked.json")
    monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    monkeypatch.setattr(tempfile, "_O_TMPFILE_WORKS", False)
    (tmp_path / "copied.json").touch(0o600)
    match.save(tmp_path / "copied.json")
    assert sorted(os.listdir(tmp_path)) == ["copied.json", "linked.json"]
    assert (tmp_path / "copied.json").read_bytes() == (tmp_path / "linked.json").read_bytes()
    assert (tmp_path / "copied.json").stat().st_mode & 0o777 == 0o600


def test_on_macos_the_drive_is_told_to_empty_its_cache(match, tmp_path, monkeypatch):
    path, asked = tmp_path / "match.json", []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda _, command: asked.append((command, path.exists())))
    match.save(path)
    # First the file, and after it has its name, the folder.
    assert asked == [(51, False), (51, True)]
