"""The HTTP routes. docs/web.md describes them."""

import asyncio
import io
from collections import OrderedDict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict
from typing import Any

import segno
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.types import ASGIApp
from starlette.websockets import WebSocket

from rulekit.bots.lineup import bot_names
from rulekit.engine.description import OptionFacts
from rulekit.engine.game import Game
from rulekit.web import frames, pages, requests
from rulekit.web.addresses import Addresses
from rulekit.web.formats import GameList, Invitation, OpenedTable, OptionField, Preview
from rulekit.web.guard import Guard
from rulekit.web.limits import Allowance, Refusal
from rulekit.web.live import serve_screen
from rulekit.web.lobby import Hall, Link
from rulekit.web.table_rules import rules_of

_REMEMBERED_CLIENTS = 1000


def application(hall: Hall, addresses: Addresses) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        tidying = asyncio.create_task(hall.tidy())
        yield
        tidying.cancel()
        hall.close()

    app = Starlette(
        routes=Routes(hall, addresses).all(),
        exception_handlers={Refusal: refused, HTTPException: refused},
        lifespan=lifespan,
    )
    return Guard(app, addresses)


class Routes:
    def __init__(self, hall: Hall, addresses: Addresses) -> None:
        self._hall, self._addresses, self._limits = hall, addresses, hall.house.limits
        self._setups: OrderedDict[str, Allowance] = OrderedDict()

    def all(self) -> list[BaseRoute]:
        return [
            Route("/", lambda _: pages.page("lobby.html")),
            Route("/table", lambda _: pages.page("table.html")),
            Route("/api/games", self.games),
            Route("/api/games/{game}/variants", self.variants),
            Route("/api/previews", self.preview, methods=["POST"]),
            Route("/api/tables", self.open_table, methods=["POST"]),
            Route("/api/seats/{token}", self.position),
            Route("/api/seats/{token}/moves", self.move, methods=["POST"]),
            Route("/api/seats/{token}/rematch", self.rematch, methods=["POST"]),
            Route("/api/seats/{token}/rules", self.rules),
            Route("/api/seats/{token}/qr.svg", self.qr_code),
            WebSocketRoute("/api/seats/{token}/live", self.live),
            Mount("/static", pages.Static()),
        ]

    async def games(self, request: Request) -> Response:
        self._count_setup(request)
        games = await self._hall.slowly(self._hall.shelf.games)
        answer: GameList = {"games": games, "private": self._addresses.is_private}
        return JSONResponse(answer)

    async def variants(self, request: Request) -> Response:
        self._count_setup(request)
        game = request.path_params["game"]
        found = await self._hall.slowly(lambda: self._hall.shelf.variants(game))
        return JSONResponse({"variants": [asdict(variant) for variant in found]})

    async def preview(self, request: Request) -> Response:
        self._count_setup(request)
        setup = requests.read_setup(await self._body(request), needs_seats=False)
        return JSONResponse(await self._hall.slowly(lambda: _preview(self._hall.shelf.game(setup))))

    async def open_table(self, request: Request) -> Response:
        self._count_setup(request)
        setup = requests.read_setup(await self._body(request), needs_seats=True)
        table, tokens = await self._hall.open(setup)
        links: dict[int | None, Invitation] = {
            seat: {"token": t, "url": self._url(request, t)} for seat, t in tokens.items()
        }
        people = table.seating.people
        answer: OpenedTable = {
            "seats": [{"seat": s, "name": table.seating.names[s], **links[s]} for s in people],
            "spectator": links[None],
        }
        if setup.one_device and people:
            answer["url"] = self._url(request, ",".join(tokens[seat] for seat in people))
        return JSONResponse(answer)

    async def position(self, request: Request) -> Response:
        link = await self._link(request)
        link.table.presence.polled(link.seat)
        return JSONResponse(await link.table.position(link.seat))

    async def move(self, request: Request) -> Response:
        # The body comes first: a table may be put away while a slow one arrives.
        body = await self._body(request)
        link = await self._link(request)
        seat = link.own_seat()
        link.table.presence.polled(seat)
        return JSONResponse({"at": await link.table.play(seat, *requests.read_move(body))})

    async def rematch(self, request: Request) -> Response:
        link = await self._link(request)
        link.own_seat()
        await link.table.rematch()
        return JSONResponse({"at": link.table.at})

    async def rules(self, request: Request) -> Response:
        match = (await self._link(request)).table.match
        return JSONResponse(await self._hall.slowly(lambda: rules_of(match)))

    async def qr_code(self, request: Request) -> Response:
        await self._link(request)
        url = self._url(request, request.path_params["token"])
        return Response(await self._hall.slowly(lambda: _qr_svg(url)), media_type="image/svg+xml")

    async def live(self, socket: WebSocket) -> None:
        await serve_screen(self._hall, socket)

    async def _link(self, request: Request) -> Link:
        return await self._hall.admit(request.path_params["token"])

    def _url(self, request: Request, tokens: str) -> str:
        """A browser keeps what follows `#` out of its requests, and so out of a proxy's log."""
        return f"{self._addresses.for_links(request.headers['host'])}/table#{tokens}"

    def _count_setup(self, request: Request) -> None:
        client, limits = request.client.host if request.client else "", self._limits
        known = self._setups.pop(client, None)
        self._setups[client] = known or Allowance(limits.setups_per_second, limits.setup_burst)
        if len(self._setups) > _REMEMBERED_CLIENTS:
            self._setups.popitem(last=False)
        self._setups[client].spend()

    async def _body(self, request: Request) -> dict[str, Any]:
        return await read_body(request, self._limits.message_bytes)


async def read_body(request: Request, most: int) -> dict[str, Any]:
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > most:
                raise Refusal(413, f"a message can't be larger than {most:,} bytes")
    except ClientDisconnect:
        raise Refusal(400, "the message broke off") from None
    return requests.read_object(body)


def _preview(game: Game) -> Preview:
    described = game.describe()
    options = {name: _field(option) for name, option in described["options"].items()}
    return {**frames.facts(described), "options": options, "bots": bot_names(game)}


def _field(option: OptionFacts) -> OptionField:
    values = option["one_of"] or ()
    numbers = [value for value in values if type(value) is int]
    if len(numbers) == len(values) > 12 and max(numbers) - min(numbers) == len(numbers) - 1:
        return {**option, "one_of": None, "range": (min(numbers), max(numbers))}
    return {**option, "range": None}


def _qr_svg(url: str) -> bytes:
    drawn = io.BytesIO()
    segno.make_qr(url).save(drawn, kind="svg", omitsize=True, light="#fff", border=3)
    return drawn.getvalue()


async def refused(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"reason": error.detail.lower()}, error.status_code, error.headers)
    assert isinstance(error, Refusal)
    headers = {"retry-after": "1"} if error.status == 429 else None
    return JSONResponse({"reason": error.reason}, error.status, headers)
