"""Runs the application on uvicorn."""

import gc
import os
import socket
import sys

import uvicorn
from starlette.types import ASGIApp

from rulekit.diagnostics import printable
from rulekit.errors import RulekitError
from rulekit.web.limits import Limits


def listen(host: str, port: int) -> socket.socket:
    """Port 0 takes any free one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, ValueError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number).lower() if number > 0 else "there is no such address"
        raise RulekitError(
            printable(f"can't listen on {host}, port {port}: {cause}; try another --port or --host")
        ) from None
    # Connections inherit this. Without it, a small frame can wait 40 ms for the one before.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def configured(app: ASGIApp, limits: Limits) -> uvicorn.Server:
    return uvicorn.Server(
        uvicorn.Config(
            app,
            # Below a warning, uvicorn logs paths, and paths hold tokens.
            log_level="warning",
            access_log=False,
            server_header=False,
            proxy_headers=False,
            ws_max_size=limits.message_bytes,
            # Compression costs each screen more memory than its whole table.
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=3,
        )
    )


def run(app: ASGIApp, listener: socket.socket, limits: Limits) -> None:
    # While a bot searches, the event loop waits this long for each of its turns.
    sys.setswitchinterval(0.001)
    # Frames are many short-lived objects with no cycles, and each collection stops every table.
    gc.freeze()
    gc.set_threshold(300_000, 10, 10)
    configured(app, limits).run([listener])
