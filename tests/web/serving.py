"""A real server on loopback, and clients for it."""

import asyncio
import inspect
import json
import re
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager

import httpx
from websockets.sync.client import connect

from rulekit.web import server
from rulekit.web.addresses import Addresses
from rulekit.web.limits import Limits
from rulekit.web.lobby import Hall
from rulekit.web.routes import application
from rulekit.web.shelf import Shelf
from rulekit.web.store import Store
from rulekit.web.table import House

PATIENCE = 40


class Client:
    def __init__(self, url):
        self.url = url
        self.http = httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False)

    def post_table(self, game, seats=("human", "human"), **more):
        return self.http.post("/api/tables", json={"game": game, "seats": seats, **more})

    def table(self, *setup, **more):
        answer = self.post_table(*setup, **more)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def tokens(self, *setup, **more):
        return [seat["token"] for seat in self.table(*setup, **more)["seats"]]

    def position(self, token):
        answer = self.http.get(f"/api/seats/{token}")
        assert answer.status_code == 200, answer.text
        return answer.json()

    def move(self, token, move, at=None):
        return self.http.post(f"/api/seats/{token}/moves", json={"move": move, "at": at})

    def play(self, token, move, at=None):
        answer = self.move(token, move, at)
        assert answer.status_code == 200, answer.text

    def socket(self, token, query="", **settings):
        address = f"{self.url.replace('http', 'ws')}/api/seats/{token}/live{query}"
        # Before version 15, websockets knows of no proxies.
        settings |= {"proxy": None} if "proxy" in inspect.signature(connect).parameters else {}
        return connect(address, open_timeout=PATIENCE, max_size=None, **settings)


def next_frame(socket, kind):
    while (frame := json.loads(socket.recv(PATIENCE)))["type"] != kind:
        pass
    return frame


def ask(socket, **message):
    socket.send(json.dumps(message))
    return next_frame(socket, "answer")


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


@contextmanager
def in_thread(folder, shelf=None, speed=200, **limits):
    """The client also has the server's `hall` and event `loop`."""
    limits, shelf = Limits(**limits), shelf or Shelf()
    with server.listen("127.0.0.1", 0) as listener, closing(Store(folder)) as store:
        addresses = Addresses(*listener.getsockname())
        hall = Hall(House(store, limits, speed), shelf)
        running = server.configured(application(hall, addresses), limits)
        client = Client(addresses.for_links())
        client.hall = hall

        async def serve():
            client.loop = asyncio.get_running_loop()
            await running.serve([listener])

        thread = threading.Thread(target=lambda: asyncio.run(serve()))
        thread.start()
        try:
            with client.http:
                yield client
        finally:
            running.should_exit = True
            thread.join()


@contextmanager
def in_process(folder, *arguments, port=0):
    """The client also has the server's `process`, and the path of its `log`."""
    command = [sys.executable, "-m", "rulekit", "serve", "--port", str(port), "--data", folder]
    log = folder / "output.txt"
    with log.open("w") as output:
        process = subprocess.Popen([*command, *arguments], stdout=output, stderr=output)

    def address():
        assert process.poll() is None, log.read_text()
        return re.search(r"(http://\S+)/\n", log.read_text())

    try:
        client = Client(eventually(address)[1])
        client.process, client.log = process, log
        with client.http:
            yield client
    finally:
        process.kill()
        process.wait()
