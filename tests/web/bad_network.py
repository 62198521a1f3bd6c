"""A relay on loopback between one browser and the server, which can be slow, silent or cut."""

import asyncio
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


class Relay:
    def __init__(self, url):
        self.server_url, self._loop = url, asyncio.new_event_loop()
        self.delay = 0
        """Seconds, each way."""
        self.is_silent = False
        """Connections stay open, and all that is sent on them is lost."""
        self.is_down = False
        self.swallowed = 0
        self._writers = set()

    def link(self, link):
        return {"url": link["url"].replace(self.server_url, self.url)}

    def cut(self):
        self.is_down = True
        self._wait_for(self._close_all())

    def mend(self):
        self.is_down = self.is_silent = False

    def _wait_for(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _close_all(self):
        while self._writers:
            self._writers.pop().transport.abort()

    async def _join(self, reader, writer):
        if self.is_down:
            writer.transport.abort()
            return
        port = urlsplit(self.server_url).port
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        self._writers |= {writer, far_writer}
        await asyncio.gather(self._carry(reader, far_writer), self._carry(far_reader, writer))

    async def _carry(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(1 << 20):
                if self.is_silent:
                    self.swallowed += 1
                else:
                    self._loop.call_later(self.delay, _write, writer, data)
        self._loop.call_later(self.delay, writer.close)

    async def _stop(self, listener):
        listener.close()
        await self._close_all()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})


def _write(writer, data):
    if not writer.is_closing():
        writer.write(data)


@contextmanager
def relay_to(url):
    relay = Relay(url)
    thread = threading.Thread(target=relay._loop.run_forever)
    thread.start()
    listener = relay._wait_for(asyncio.start_server(relay._join, "127.0.0.1", 0))
    relay.url = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
    try:
        yield relay
    finally:
        relay._wait_for(relay._stop(listener))
        relay._loop.call_soon_threadsafe(relay._loop.stop)
        thread.join()
        relay._loop.close()
