"""Against a real Dask scheduler and workers, each a process of its own on the loopback."""

import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from distributed import Client

import rulekit
from rulekit.analysis import SimulationError, simulate
from rulekit.analysis.runs import cluster
from tests.analysis.small_games import ENDINGS, FAULTY, figures

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@pytest.fixture
def dask(tmp_path):
    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-m", "dask", *map(str, arguments), *LOOPBACK]
            process = subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL)
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        card, deadline = tmp_path / "scheduler.json", time.monotonic() + 120
        scheduler = start("scheduler", "--port", 0, "--scheduler-file", card)
        while not (card.exists() and card.read_text().endswith("}")):
            assert scheduler.poll() is None and time.monotonic() < deadline
            time.sleep(0.1)
        address = json.loads(card.read_text())["address"]

        def workers(count):
            own = ("--nthreads", 1, "--no-nanny", "--local-directory", tmp_path)
            started = [start("worker", address, *own) for _ in range(count)]
            with Client(address, set_as_default=False) as client:
                client.wait_for_workers(count, timeout=120)
            return started

        yield SimpleNamespace(address=address, scheduler=scheduler, workers=workers)


def test_a_cluster_gives_the_same_figures_also_when_a_worker_is_killed(dask):
    victim, _ = dask.workers(2)
    game, games = rulekit.load("kleine-monster"), 60_000
    table = {"seats": "searcher:memory=0.7,random", "rotate": True, "seed": 6}
    expected, killed_at = figures(simulate(game, games, **table)), []

    def kill_one(done, _):
        if done > games // 10 and not killed_at:
            killed_at.append(done)
            victim.kill()

    assert figures(simulate(game, games, cluster=dask.address, **table)) == expected
    wounded = simulate(game, games, cluster=dask.address, progress=kill_one, **table)
    assert figures(wounded) == expected
    assert killed_at[0] < games and victim.poll() is not None

    with pytest.raises(SimulationError, match="<text>:10:"):
        simulate(rulekit.loads(FAULTY), 9999, seed=2, cluster=dask.address, backend="python")
    with pytest.raises(rulekit.RulekitError, match="lost the connection"):
        simulate(game, 10**9, cluster=dask.address, progress=lambda *_: dask.scheduler.kill())


def test_a_cluster_without_workers_says_how_to_start_one(dask, monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_WITHOUT_WORKERS", 0)
    with pytest.raises(rulekit.RulekitError, match="start one with `dask worker tcp://"):
        simulate(rulekit.loads(ENDINGS), cluster=dask.address, backend="python")


def test_an_address_with_no_scheduler_is_refused_in_words(monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 1)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(rulekit.RulekitError, match="can't reach a Dask scheduler at tcp://"):
            simulate(rulekit.loads(ENDINGS), cluster=address, backend="python")


@pytest.mark.parametrize(
    "address", ["", "8786", "http://127.0.0.1:0", "tcp://127.0.0.1:99999", "tls://127.0.0.1:0"]
)
def test_a_malformed_address_is_refused_before_any_connection(address):
    with pytest.raises(rulekit.RulekitError, match="is not a scheduler's address"):
        simulate(rulekit.loads(ENDINGS), cluster=address, backend="python")
