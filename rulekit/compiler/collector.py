"""Holds off Python's garbage collector while a large tree is built."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """It would walk the growing tree again and again, which doubles the time for long rules."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@contextmanager
def lasting_objects() -> Iterator[None]:
    """For imports: what they make stays, so it goes to the oldest generation without a walk."""
    with collector_paused():
        yield
        # Thawing would also undo a freeze of the program's own.
        if not gc.get_freeze_count():
            gc.freeze()
            gc.unfreeze()
