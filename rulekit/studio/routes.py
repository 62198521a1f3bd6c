"""The studio's pages and routes. Each route is a POST of JSON, with the token in a header."""

import asyncio
import json
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager
from pathlib import Path
from typing import Any, get_type_hints

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.types import ASGIApp

from rulekit import limits
from rulekit.studio import bench, desk, findings, formats, requests, table_host
from rulekit.studio.folder import Folder
from rulekit.studio.workers import Job, Worker
from rulekit.studio.workshop import Premises
from rulekit.web import pages
from rulekit.web.addresses import Addresses
from rulekit.web.guard import POLICY, Guard
from rulekit.web.limits import Refusal
from rulekit.web.routes import read_body, refused

STATIC = Path(__file__).with_name("static")
EDITOR = STATIC / "bundled" / "codemirror.js"

_LONGER_THAN_A_START = 3
"""In seconds. Most trials end sooner than a new process would be ready."""
_MOST_BYTES = 8 * limits.FILE_BYTES
# The live table is the table's own page in a frame, and the editor draws its marks as images.
_POLICY = POLICY.replace(
    "frame-ancestors 'none'", "frame-ancestors 'self'; frame-src 'self'"
).replace("img-src 'self'", "img-src 'self' data:")
_FOR_THE_FRAME = (
    '<link rel="stylesheet" href="/studio/static/framed-table.css">'
    '<script type="module" src="/studio/static/framed-table.js"></script>'
)


def application(premises: Premises, token: str, port: int, patience: float = 30) -> ASGIApp:
    """A job is stopped after `patience` seconds with no answer."""
    studio = _Studio(premises, token, patience)
    app = Starlette(
        routes=studio.routes(),
        exception_handlers={Refusal: refused, HTTPException: refused},
        lifespan=studio.lifespan,
    )
    return Guard(app, Addresses("127.0.0.1", port), _POLICY)


class _Studio:
    def __init__(self, premises: Premises, token: str, patience: float) -> None:
        self._folder, self._token, self._disk = premises.folder, token, asyncio.Lock()
        self._desk = Worker(premises, patience, is_urgent=True)
        self._adviser = Worker(premises, patience)
        self._bench, self._host = Worker(premises, patience), Worker(premises, patience)
        self._trials = Worker(premises, patience, gives_way_after=_LONGER_THAN_A_START)
        self._laboratory = Worker(premises, 4 * patience, gives_way_after=0)
        at_the_desk = (desk.home, desk.start, desk.name_it, desk.mistakes, desk.mended)
        about_a_place = (
            desk.reading,
            desk.suggestions,
            desk.explanation,
            desk.forms,
            desk.proposal,
        )
        jobs: dict[Worker, tuple[Job, ...]] = {
            self._desk: at_the_desk,
            # Apart, so that the errors of a keystroke never wait for these.
            self._adviser: about_a_place,
            self._bench: (bench.step, bench.why, bench.keep),
            self._trials: (findings.trials,),
            self._laboratory: (findings.measured, findings.reviewed),
            self._host: (table_host.reopened, table_host.opened),
        }
        self._jobs = {job.__name__: (job, worker) for worker, own in jobs.items() for job in own}

    @asynccontextmanager
    async def lifespan(self, _: Starlette) -> AsyncIterator[None]:
        self._desk.start(desk.__name__)
        self._adviser.start(desk.__name__)
        yield
        for _job, worker in self._jobs.values():
            worker.stop()

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/", self._page),
            Route("/table", self._framed_table),
            Route("/api/{name}", self._api, methods=["POST"]),
            Mount("/static", pages.Static()),
            # The studio's modules import the table's by their paths in the package.
            Mount("/web/static", pages.Static()),
            Mount("/studio/static", pages.Static(STATIC)),
        ]

    async def _page(self, request: Request) -> Response:
        self._require_token(request.query_params.get("token", ""))
        return HTMLResponse((STATIC / "studio.html").read_bytes())

    async def _framed_table(self, request: Request) -> Response:
        self._require_token(request.query_params.get("token", ""))
        page = (pages.STATIC / "table.html").read_text(encoding="utf-8")
        return HTMLResponse(page.replace("<script", f"{_FOR_THE_FRAME}<script", 1))

    async def _api(self, request: Request) -> Response:
        self._require_token(request.headers.get("authorization", "").removeprefix("Bearer "))
        name, data = request.path_params["name"], await read_body(request, _MOST_BYTES)
        if name in _ON_DISK:
            work = _ON_DISK[name]
            async with self._disk:
                return _json(await asyncio.to_thread(work, self._folder, _read(work, data)))
        if name not in self._jobs:
            raise Refusal(404, "the studio has no such route")
        job, worker = self._jobs[name]
        asked = _read(job, data)
        if isinstance(asked, requests.Named):
            self._folder.file(asked.path)
        if job in (desk.forms, findings.trials):
            # They will soon be needed. Nobody is typing now, which their start would slow down.
            self._trials.start(findings.__name__)
            self._laboratory.start(findings.__name__)
        if worker is self._laboratory:
            return StreamingResponse(_lines(worker, job, asked), media_type="application/x-ndjson")
        return _json(await worker.answer(job, asked))

    def _require_token(self, given: str) -> None:
        if not secrets.compare_digest(given.encode(errors="replace"), self._token.encode()):
            raise Refusal(403, "this needs the whole link that `rulekit studio` has printed")


def _json(data: object) -> Response:
    """In ASCII, since the folder's name need not be Unicode."""
    return Response(json.dumps(data), media_type="application/json")


def _read(job: Callable[..., Any], data: dict[str, Any]) -> object:
    """A job's second parameter says what it takes."""
    return requests.read([*get_type_hints(job).values()][1], data)


async def _lines(worker: Worker, job: Job, asked: object) -> AsyncIterator[str]:
    try:
        async with aclosing(worker.answers(job, asked)) as answers:
            async for answer in answers:
                yield json.dumps(answer) + "\n"
    except Refusal as refusal:
        yield json.dumps({"reason": refusal.reason}) + "\n"


def _setting(folder: Folder, _: requests.Nothing) -> formats.Setting:
    return {"folder": str(folder.path), "has_editor": EDITOR.exists()}


def _stored(folder: Folder, request: requests.Named) -> formats.Stored:
    return folder.read(request.path)


def _save(folder: Folder, request: requests.Save) -> formats.Saved:
    return {"version": folder.save(request.path, request.text, request.version)}


def _create(folder: Folder, request: requests.Create) -> formats.Created:
    return {"path": folder.create(request.path, request.text)}


_ON_DISK: dict[str, Callable[[Folder, Any], object]] = {
    "setting": _setting,
    "stored": _stored,
    "save": _save,
    "create": _create,
}
