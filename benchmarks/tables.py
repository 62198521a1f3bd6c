"""Many web tables at once, beside a bare echo on the same stack. Both run on loopback.

A delay runs from sending a move until the last of the table's four screens has its update.
"""

import argparse
import asyncio
import gc
import json
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from random import Random
from statistics import mean, quantiles

import httpx
import psutil
from starlette.applications import Starlette
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocketDisconnect
from websockets.asyncio.client import connect

from rulekit.web import server
from rulekit.web.limits import Limits
from rulekit.web.store import FILE_NAME

SEATS = 4
PATIENCE = 60


def serve_echo(size):
    """Answers each message with a frame of `size` bytes to every screen of its room."""
    rooms, frame = defaultdict(list), '{"type":"update"' + " " * size + "}"

    async def echo(socket):
        await socket.accept()
        room = rooms[socket.path_params["room"]]
        room.append(socket)
        with suppress(WebSocketDisconnect):
            while await socket.receive_text():
                for screen in room:
                    await screen.send_text(frame)

    listener = server.listen("127.0.0.1", 0)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    server.run(Starlette(routes=[WebSocketRoute("/{room}", echo)]), listener, Limits())


@contextmanager
def started(*arguments):
    command = [sys.executable, "-m", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield (
                psutil.Process(process.pid),
                re.search(r"http://[^/]+", process.stdout.readline())[0],
            )
        finally:
            process.kill()


async def next_of(socket, kind):
    async with asyncio.timeout(PATIENCE):
        while not (text := await socket.recv()).startswith(f'{{"type":"{kind}"'):
            if text.startswith('{"type":"answer"') and json.loads(text)["status"] != 200:
                raise RuntimeError(text)
    return text


async def connected(urls):
    return [await connect(url.replace("http", "ws", 1), proxy=None) for url in urls]


def random_move(frames, luck):
    seat = json.loads(frames[0])["view"]["to_move"][0]
    frame = json.loads(frames[seat])
    return seat, json.dumps(
        {"type": "move", "move": luck.choice(frame["legal"]), "at": frame["at"]}
    )


async def make_move(sockets, frames, choose, luck):
    """Gives the new frames, and the delay."""
    seat, message = choose(frames, luck)
    sent = time.perf_counter()
    await sockets[seat].send(message)
    return [await next_of(socket, "update") for socket in sockets], time.perf_counter() - sent


async def play(sockets, frames, choose, moves, luck):
    """One move a second. Gives each move's delay and its frames' mean size."""
    start, measured = time.perf_counter() + luck.random(), []
    for second in range(moves):
        await asyncio.sleep(start + second - time.perf_counter())
        frames, delay = await make_move(sockets, frames, choose, luck)
        measured.append((delay, mean(map(len, frames))))
    return measured


async def play_all(tables, choose, moves):
    # The client's own collections would count as the server's delay.
    gc.collect()
    gc.freeze()
    began = time.perf_counter()
    games = (play(*table, choose, moves, Random(at)) for at, table in enumerate(tables))
    measured = [each for game in await asyncio.gather(*games) for each in game]
    return [*zip(*measured, strict=True)], time.perf_counter() - began


async def open_table(http, url, game, moves):
    answer = await http.post(f"{url}/api/tables", json={"game": game, "seats": ["human"] * SEATS})
    seats = answer.raise_for_status().json()["seats"]
    sockets = await connected(f"{url}/api/seats/{seat['token']}/live" for seat in seats)
    frames, luck = [await next_of(socket, "table") for socket in sockets], Random(moves)
    for _ in range(moves):
        frames, _ = await make_move(sockets, frames, random_move, luck)
    return sockets, frames


def report(name, delays, seconds, cpu, memory):
    cuts = quantiles(delays, n=100)
    figures = [f"{1000 * cuts[at]:.1f} ms" for at in (49, 94, 98)]
    load = f"{len(delays) / seconds:.0f} | {cpu / seconds:.0%} | {memory / 1e6:.2f} MB"
    print(f"| {name} | {' | '.join(figures)} | {load} |")
    return cuts[94]


def cpu_seconds(process):
    return sum(process.cpu_times()[:2])


async def measure_tables(folder, game, ahead, moves):
    with started("rulekit", "serve", "--port", "0", "--data", folder) as (process, url):
        async with httpx.AsyncClient(timeout=PATIENCE, trust_env=False) as http:
            # The first table pays for loading the game, which all the others share.
            await open_table(http, url, game, max(ahead) + 1)
            before = process.memory_info().rss
            tables = [await open_table(http, url, game, lead) for lead in ahead]
        cpu = cpu_seconds(process)
        (delays, sizes), seconds = await play_all(tables, random_move, moves)
        memory = (process.memory_info().rss - before) / len(tables)
        slow = report("rulekit", delays, seconds, cpu_seconds(process) - cpu, memory)
    with closing(sqlite3.connect(Path(folder, FILE_NAME))) as database:
        (stored,) = database.execute("SELECT count(*) FROM moves WHERE table_id > 1").fetchone()
    return slow, round(mean(sizes)), stored


async def measure_echo(size, count, moves):
    with started("benchmarks.tables", "--echo", str(size)) as (process, url):
        await connected([f"{url}/first"])
        before = process.memory_info().rss
        tables = [(await connected([f"{url}/{room}"] * SEATS), None) for room in range(count)]
        cpu = cpu_seconds(process)
        (delays, _), seconds = await play_all(tables, lambda *_: (0, "move"), moves)
        memory = (process.memory_info().rss - before) / count
        return report("bare echo", delays, seconds, cpu_seconds(process) - cpu, memory)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="hearts")
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--spread", type=int, default=64, help="1 starts all tables together")
    parser.add_argument("--echo", type=int, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.echo:
        serve_echo(given.echo)
        return
    print("| Server | Median | 95th percentile | 99th | Moves/s | Of a core | Memory a table |")
    print("|---|---|---|---|---|---|---|")
    # Tables in one room are at different points of their games.
    ahead = [table % given.spread for table in range(given.tables)]
    with tempfile.TemporaryDirectory() as folder:
        slow, size, stored = asyncio.run(measure_tables(folder, given.game, ahead, given.seconds))
    bare = asyncio.run(measure_echo(size, given.tables, given.seconds))
    sent = sum(ahead) + given.tables * given.seconds
    print(f"\nAt the 95th percentile, {slow / bare:.1f} times the echo. A frame is {size:,} bytes.")
    print(f"{sent:,} moves reached all {SEATS} screens; after a kill, the database has {stored:,}.")
    if stored != sent:
        sys.exit("moves were lost")


if __name__ == "__main__":
    main()
