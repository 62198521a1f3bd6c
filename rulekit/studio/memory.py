"""What a studio keeps from one run to the next, outside of the author's folder.

With the same token and port, a page that is still open finds its server again, with the text
that it could not save. So do the phones at a table.
"""

import hashlib
import json
import os
import secrets
import socket
from contextlib import suppress
from pathlib import Path

from rulekit.diagnostics import printable
from rulekit.errors import RulekitError, cause_of
from rulekit.web.server import listen
from rulekit.whole_files import replacement

_TOKEN_BYTES = 18


class Memory:
    def __init__(self, data: Path, folder: Path) -> None:
        self.folder = (
            data.absolute() / "studio" / hashlib.sha256(os.fsencode(folder)).hexdigest()[:16]
        )
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise RulekitError(
                printable(f"can't use {data}: {cause_of(error)}; give another --data")
            ) from None

    def token(self) -> str:
        known = self._recalled("token")
        if isinstance(known, str) and len(known) >= _TOKEN_BYTES and known.isascii():
            return known
        self._keep("token", token := secrets.token_urlsafe(_TOKEN_BYTES))
        return token

    def listener(self, purpose: str, host: str, port: int | None = None) -> socket.socket:
        """Without a port, that of the last time if it is free, or else any."""
        known = self._recalled(purpose)
        if port is None and type(known) is int:
            with suppress(RulekitError, OverflowError):
                return listen(host, known)
        listener = listen(host, port or 0, "--port" if port else "--table-host")
        # A second studio on the same folder must not take the first one's place.
        if port is not None or type(known) is not int:
            self._keep(purpose, listener.getsockname()[1])
        return listener

    def _recalled(self, name: str) -> object:
        try:
            return json.loads((self.folder / f"{name}.json").read_bytes())
        except (OSError, ValueError):
            return None

    def _keep(self, name: str, value: object) -> None:
        with replacement(self.folder / f"{name}.json") as file:
            json.dump(value, file)
