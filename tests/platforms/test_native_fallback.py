"""Where llvmlite is there but can't be used, games are played in Python, and one line says why."""

import json
import os
import subprocess
import sys

import pytest

SIMULATE = ["simulate", "tic-tac-toe", "--games", "20", "--seed", "1", "--json"]
# What systemd's MemoryDenyWriteExecute asks of Linux: PR_SET_MDWE, for this one process.
WITHOUT_EXECUTABLE_MEMORY = """
import ctypes, sys
if ctypes.CDLL(None).prctl(65, 1, 0, 0, 0):
    sys.exit(77)
from rulekit.cli import main
main()
"""


def run(*arguments, before=None):
    path = os.pathsep.join(filter(None, [before and str(before), os.environ.get("PYTHONPATH")]))
    command, env = [sys.executable, *arguments], os.environ | {"PYTHONPATH": path}
    return subprocess.run(command, capture_output=True, text=True, timeout=120, env=env)


def assert_falls_back(done, cause):
    assert done.returncode == 0, done.stderr
    [line] = done.stderr.strip().splitlines()
    assert line.startswith("Using the slower Python back end") and cause in line
    assert json.loads(done.stdout)["backend"] == "python"


@pytest.mark.parametrize(
    ("version", "cause"),
    [
        ("0.44.0", "llvmlite 0.44.0 is older than 0.45; run: pip install"),
        ("0.100.0", "llvmlite can't be loaded: no libLLVM"),
    ],
)
def test_an_old_or_broken_llvmlite_is_named(tmp_path, version, cause):
    (package := tmp_path / "llvmlite").mkdir()
    (package / "__init__.py").write_text(f"__version__ = '{version}'")
    (package / "binding.py").write_text("raise OSError('no\\nlibLLVM')")
    assert_falls_back(run("-m", "rulekit", *SIMULATE, before=tmp_path), cause)
    insisting = run("-m", "rulekit", *SIMULATE, "--backend", "native", before=tmp_path)
    assert insisting.returncode == 1 and cause in insisting.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="it asks Linux for the restriction")
def test_a_system_that_forbids_executable_memory_is_named():
    done = run("-c", WITHOUT_EXECUTABLE_MEMORY, *SIMULATE, "--seats", "mcts:iterations=5")
    if done.returncode == 77:
        pytest.skip("Linux has this restriction from 6.3")
    assert_falls_back(done, "forbids a program to run code that it has generated")
