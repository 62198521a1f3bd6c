"""Settings for all tests."""

import compileall
import gc
import os
import signal
import tempfile
from pathlib import Path

# The tests keep many loaded games, and the collector would spend a seventh of the time on them.
gc.set_threshold(100_000, 10, 10)
# A shell has its background jobs ignore Ctrl-C, and the commands that tests interrupt would too.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_configure(config):
    """The run has a cache of its own, which its workers and all that they start inherit."""
    if not hasattr(config, "workerinput"):
        # Where Python is told to write no bytecode, each command that a test runs would take
        # twice as long to start.
        compileall.compile_dir(Path(__file__).parents[1] / "rulekit", quiet=2)
    if "RULEKIT_CACHE" not in os.environ:
        folder = tempfile.TemporaryDirectory(prefix="rulekit-cache-", ignore_cleanup_errors=True)
        os.environ["RULEKIT_CACHE"] = folder.name
        config.add_cleanup(folder.cleanup)
