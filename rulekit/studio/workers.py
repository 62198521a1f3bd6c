"""Processes that do one job at a time, and are stopped if it takes too long or isn't wanted."""

import asyncio
import gc
import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import aclosing
from dataclasses import dataclass
from importlib import import_module
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeAlias

from rulekit.errors import RulekitError, RulesetError
from rulekit.studio.workshop import Premises, Workshop
from rulekit.web.limits import Refusal

log = logging.getLogger("rulekit.studio")

Job: TypeAlias = Callable[[Workshop, Any], Any]
"""It gives JSON data, or an iterator of such."""

_LOOK_SECONDS = 0.05
_TOO_SLOW = "that took over {:g} seconds, and was stopped; look for a loop that never ends"


@dataclass(frozen=True)
class _Ended:
    refusal: tuple[int, str] | None = None


class Worker:
    def __init__(
        self,
        premises: Premises,
        patience: float,
        *,
        gives_way_after: float | None = None,
        is_urgent: bool = False,
    ) -> None:
        """`patience` is in seconds, for each answer.

        A new job stops the old if it has waited for `gives_way_after` seconds.
        One that `is_urgent` warms up before its first job, and collects garbage only between jobs.
        """
        self._is_urgent = is_urgent
        self._premises, self._patience, self._grace = premises, patience, gives_way_after
        self._running: tuple[BaseProcess, Connection] | None = None
        self._lock = asyncio.Lock()

    def start(self, *modules: str) -> Connection:
        """It imports `modules` while it waits for its first job."""
        if self._running is None or not self._running[0].is_alive():
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(
                target=_serve, args=(theirs, self._premises, modules, self._is_urgent), daemon=True
            )
            process.start()
            theirs.close()
            self._running = process, ours
        return self._running[1]

    def stop(self) -> None:
        if self._running:
            self._running[0].kill()
            self._running = None

    async def answer(self, job: Job, request: object) -> Any:
        async with aclosing(self.answers(job, request)) as answers:
            return [each async for each in answers][-1]

    async def answers(self, job: Job, request: object) -> AsyncGenerator[Any, None]:
        await self._make_way()
        async with self._lock:
            pipe, is_idle = self.start(), False
            try:
                await asyncio.to_thread(pipe.send, (job, request))
                while not isinstance(answer := await asyncio.to_thread(self._next, pipe), _Ended):
                    yield answer
                is_idle = True
            except (EOFError, OSError):
                raise Refusal(409, "that was stopped before it was done") from None
            finally:
                if not is_idle:
                    self.stop()
            if answer.refusal:
                raise Refusal(*answer.refusal)

    async def _make_way(self) -> None:
        if self._grace is not None:
            deadline = time.monotonic() + self._grace
            while self._lock.locked() and time.monotonic() < deadline:
                await asyncio.sleep(_LOOK_SECONDS)
            if self._lock.locked():
                self.stop()

    def _next(self, pipe: Connection) -> Any:
        if not pipe.poll(self._patience):
            raise Refusal(422, _TOO_SLOW.format(self._patience))
        return pipe.recv()


def _serve(pipe: Connection, premises: Premises, modules: tuple[str, ...], is_urgent: bool) -> None:
    # Ctrl-C in the terminal is for the server, which then stops its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    workshop = Workshop(premises)
    for module in modules:
        import_module(module)
    if is_urgent:
        gc.disable()
        workshop.warm_up()
        gc.collect()
    # A collection that walks all that was imported takes longer than a check of the rules.
    gc.freeze()
    try:
        while True:
            job, request = pipe.recv()
            for answer in _answers(job, workshop, request):
                pipe.send(answer)
            if is_urgent:
                gc.collect()
    except (EOFError, OSError):
        os._exit(0)


def _answers(job: Job, workshop: Workshop, request: object) -> Iterator[object]:
    refusal = None
    try:
        workshop.enter()
        made = job(workshop, request)
        yield from made if isinstance(made, Iterator) else [made]
    except Refusal as error:
        refusal = error.status, error.reason
    except RulesetError as error:
        first = error.diagnostics[0]
        refusal = 422, f"{first.message} ({first.span.file.name}, line {first.span.line})"
    except RulekitError as error:
        refusal = 422, str(error).replace("\nhint:", ";")
    except Exception:
        log.exception("The studio has a fault of its own:")
        refusal = 500, "the studio has a fault of its own; its terminal says more"
    yield _Ended(refusal)


def _end_with_the_server() -> None:
    """A server that is killed can't stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
