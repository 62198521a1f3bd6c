"""Lets Ctrl-C through while native code runs or is compiled.

Python handles a signal only when its main thread runs Python. So native code calls a listener now
and then, and the compiler, which can't, runs in another thread while the main one waits.
"""

import ctypes
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import TypeVar

Result = TypeVar("Result")

_PATIENCE = 30_000_000
"""Steps between two calls of the listener: some hundredths of a second."""
_FOR_EVER = 2**62
_WAKING_SECONDS = 0.1
"""On Windows, a signal doesn't end a wait."""


def _answers(caught: list[BaseException]) -> Iterator[int]:
    """A generator is resumed inside its `try`. A function would be interrupted before its own."""
    try:
        yield 0
        while True:
            yield 0
    except GeneratorExit:
        raise
    except BaseException as error:
        caught.append(error)
        yield 1


@contextmanager
def listening() -> Iterator[tuple[int, int]]:
    """The address of a listener, and the steps between its calls. Raises what it has caught."""
    if threading.current_thread() is not threading.main_thread():
        yield 0, _FOR_EVER
        return
    caught: list[BaseException] = []
    next(answers := _answers(caught))
    listener = ctypes.CFUNCTYPE(ctypes.c_int64)(answers.__next__)
    yield ctypes.c_void_p.from_buffer(listener).value or 0, _PATIENCE
    if caught:
        raise caught[0]


def in_background(work: Callable[[], Result]) -> Result:
    """After Ctrl-C the work still runs to its end, as LLVM can't be stopped half way."""
    if threading.current_thread() is not threading.main_thread():
        return work()
    result: Future[Result] = Future()

    def run() -> None:
        try:
            result.set_result(work())
        except BaseException as error:
            result.set_exception(error)

    threading.Thread(target=run, name="rulekit compiler").start()
    # An interrupted `join` marks the thread as ended, and Python would then exit under LLVM.
    while not result.done():
        wait([result], _WAKING_SECONDS)
    return result.result()
