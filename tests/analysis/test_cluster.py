"""Against a real Dask scheduler and workers, each a process of its own on the loopback."""

import json
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest
from distributed import Client

import rulekit
from rulekit.analysis import SimulationError, review, simulate, tune
from rulekit.analysis.runs import cluster
from rulekit.analysis.runs.installation import installation, require_same
from rulekit.analysis.tuning import search
from rulekit.bots.learned import use_weights
from rulekit.bundled import bundled_folder
from rulekit.engine.policies import Weights
from tests.analysis.planted import JOBS, WORKSHOP, small, taught
from tests.analysis.small_games import ENDINGS, FAULTY, PLUGIN, figures

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@pytest.fixture
def dask(tmp_path):
    with ExitStack() as stack:

        def start(*arguments, folder=tmp_path):
            command = [sys.executable, "-m", "dask", *map(str, arguments), *LOOPBACK]
            process = subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL)
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        card, deadline = tmp_path / "scheduler.json", time.monotonic() + 120
        scheduler = start("scheduler", "--port", 0, "--scheduler-file", card)
        while not (card.exists() and card.read_text().endswith("}")):
            assert scheduler.poll() is None and time.monotonic() < deadline
            time.sleep(0.1)
        address = json.loads(card.read_text())["address"]

        def workers(count, *flags, folder=tmp_path):
            """What lies in `folder` is imported before what is installed."""
            own = ("--nthreads", 1, "--no-nanny", "--local-directory", tmp_path, *flags)
            started = [start("worker", address, *own, folder=folder) for _ in range(count)]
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
    poker, bots = rulekit.load("leduc-poker"), "learned,mcts:iterations=20:guide=learned"
    cues = tuple(range(0, 2**18, 7))
    use_weights(poker, Weights(cues, (4000,) * len(cues), True, 0))
    near, far = (simulate(poker, 40, seats=bots, seed=6, cluster=at) for at in (None, dask.address))
    assert figures(near) == figures(far)
    wounded = simulate(game, games, cluster=dask.address, progress=kill_one, **table)
    assert figures(wounded) == expected
    assert killed_at[0] < games and victim.poll() is not None

    with pytest.raises(SimulationError, match="<text>:10:"):
        simulate(rulekit.loads(FAULTY), 9999, seed=2, cluster=dask.address, backend="python")
    with pytest.raises(rulekit.RulekitError, match="lost the connection"):
        simulate(game, 10**9, cluster=dask.address, progress=lambda *_: dask.scheduler.kill())


def with_other_code(folder):
    package = Path(rulekit.__file__).parent
    shutil.copytree(package, folder / "rulekit")
    for data in ("plugins", "rulesets", "schemas"):
        shutil.copytree(bundled_folder(data), folder / "rulekit" / data, dirs_exist_ok=True)
    with (folder / "rulekit" / "limits.py").open("a") as file:
        file.write("LATER = True\n")


def with_older_modules(folder):
    (folder / "rulekit").mkdir()
    (folder / "rulekit" / "__init__.py").touch()


def with_another_plugin(folder):
    (folder / "extra.py").write_text(PLUGIN)
    (record := folder / "extra-1.0.dist-info").mkdir()
    (record / "METADATA").write_text("Name: extra\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text("[rulekit]\nextra = extra\n")


@pytest.mark.parametrize(
    ("install", "cause", "is_late"),
    [
        (with_other_code, r"it has rulekit \S+ \(code \w+\), not ", True),
        (with_older_modules, "it has another rulekit, or none", True),
        (with_another_plugin, "only it has the plugin `extra`", False),
    ],
)
def test_a_worker_that_differs_is_refused_by_name(dask, tmp_path, install, cause, is_late):
    (folder := tmp_path / "elsewhere").mkdir()
    install(folder)
    joining = threading.Thread(target=lambda: dask.workers(1, "--name", "attic", folder=folder))
    joining.start()
    if not is_late:
        joining.join()
    with pytest.raises(rulekit.RulekitError, match=f"`attic` at tcp://.* is refused: {cause}"):
        simulate(rulekit.loads(ENDINGS), cluster=dask.address, backend="python")
    joining.join()


def test_a_plugins_file_must_have_the_same_code_on_a_worker(tmp_path):
    (plugin := tmp_path / "mine.py").write_text(PLUGIN)
    plugins = (str(plugin),)
    ours = installation(plugins)
    plugin.write_bytes(PLUGIN.replace("\n", "\r\n").encode())
    require_same("saved on Windows", ours, plugins)
    plugin.write_text(f"{PLUGIN}\nLATER = True")
    with pytest.raises(rulekit.RulekitError, match=r"it has the plugin `mine` \(code \w+\), not"):
        require_same("edited", ours, plugins)
    with pytest.raises(rulekit.RulekitError, match="it lacks the plugin `mine`"):
        require_same("left out", ours, ())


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


def test_a_review_and_a_tuning_are_played_on_a_cluster(dask, monkeypatch):
    dask.workers(1)
    game = taught(small(JOBS), 2_000)
    found = review(game, 30, seed=1, only="mine", cluster=dask.address)
    assert [finding.subject for finding in found.findings] == ["mine"]
    for name, games in (("_TRIAL_GAMES", 200), ("_RACE_GAMES", (400,)), ("_LAST_GAMES", 400)):
        monkeypatch.setattr(search, name, games)
    asked = small(WORKSHOP), {"head_start": [0, 9]}, ["fair"]
    near, far = (
        tune(*asked, seed=1, backend="python", seconds=600, cluster=at)
        for at in (None, dask.address)
    )
    assert (far.values, far.figures) == ({"head_start": 0}, near.figures)
