"""Runs the application on uvicorn."""

import gc
import socket
import sys

import uvicorn
from starlette.types import ASGIApp

from rulekit.diagnostics import printable
from rulekit.errors import RulekitError, cause_of
from rulekit.web.addresses import is_every_address
from rulekit.web.limits import Limits


def listen(host: str, port: int, flags: str = "--port or --host") -> socket.socket:
    """Port 0 takes any free one. `flags` are what to try if it fails."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # Python would make `::` IPv6 alone, where it means every address, and links are IPv4.
    is_dual = family == socket.AF_INET6 and is_every_address(host) and socket.has_dualstack_ipv6()
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=is_dual
        )
    except (OSError, ValueError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = cause_of(error) if number > 0 else "there is no such address"
        raise RulekitError(
            printable(f"can't listen on {host}, port {port}: {cause}; try another {flags}")
        ) from None
    # Connections inherit this. Without it, a small frame can wait 40 ms for the one before.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def takes_ipv4(listener: socket.socket) -> bool:
    is_ipv6 = listener.family == socket.AF_INET6
    return not (is_ipv6 and listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY))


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
