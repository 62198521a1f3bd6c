"""Runs Hypothesis as a library: seeded, silent, and with nothing left on disk."""

import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

import hypothesis
from hypothesis import configuration
from hypothesis import strategies as st

Drawn = TypeVar("Drawn")

_HOME_LOCK = threading.RLock()


class _Enough(BaseException):
    """Hypothesis would take an Exception for a failure, and run the example again."""


def draw_while(
    wants_more: Callable[[Drawn], bool], strategy: st.SearchStrategy[Drawn], seed: int, most: int
) -> None:
    @hypothesis.seed(seed)
    @hypothesis.settings(
        hypothesis.settings.get_profile("default"),
        max_examples=most,
        database=None,
        deadline=None,
        derandomize=False,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(strategy)
    def visit(drawn: Drawn) -> None:
        if not wants_more(drawn):
            raise _Enough

    with _home_of_its_own(), suppress(_Enough):
        visit()


@contextmanager
def _home_of_its_own() -> Iterator[None]:
    """Even with no database, Hypothesis keeps caches in the working folder."""
    with _HOME_LOCK, tempfile.TemporaryDirectory(prefix="rulekit-") as folder:
        home = configuration.storage_directory(intent_to_write=False)
        configuration.set_hypothesis_home_dir(folder)
        try:
            yield
        finally:
            # Earlier versions of Hypothesis give the path itself.
            configuration.set_hypothesis_home_dir(str(getattr(home, "path", home)))
