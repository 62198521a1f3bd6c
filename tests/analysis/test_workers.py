import io
import multiprocessing
from types import SimpleNamespace

import pytest

import rulekit
from rulekit.analysis import SimulationError, simulate
from rulekit.analysis.runs import workers
from tests.analysis.small_games import ENDINGS, FAULTY, PLUGIN, WITH_PLUGIN, figures


def outcome(game, games, **arguments):
    rows = io.StringIO()
    return figures(simulate(game, games, seed=4, csv=rows, **arguments)), rows.getvalue()


def test_one_job_and_two_give_the_same_figures_and_rows():
    game = rulekit.load("kleine-monster", players=3, variants=["tranquil"])
    game = game.with_settings(options={"cards_to_win": 2})
    table = {"seats": "searcher:memory=0.5,random,random", "rotate": True}
    assert outcome(game, 2000, jobs=2, **table) == outcome(game, 2000, **table)
    assert not multiprocessing.active_children()


def test_workers_load_a_plugin_for_its_bots_and_functions(tmp_path):
    (plugin := tmp_path / "mine.py").write_text(PLUGIN)
    game, seats = rulekit.loads(WITH_PLUGIN, plugins=[plugin]), "mcts:iterations=5,last"
    alone = outcome(game, 40, seats=seats, rotate=True)
    assert outcome(game, 40, seats=seats, rotate=True, jobs=2, plugins=[plugin]) == alone
    with pytest.raises(rulekit.RulekitError, match="a worker can't set the game up"):
        simulate(game, 40, jobs=2)


def test_a_workers_rule_error_is_the_first_one_and_points_at_the_authors_file(tmp_path):
    (path := tmp_path / "faulty.yaml").write_text(f"# One\n# Two\n{FAULTY}")
    errors = []
    for jobs in (1, 2):
        with pytest.raises(SimulationError, match=r"faulty\.yaml:12:") as caught:
            simulate(rulekit.load(path), 9999, seed=2, jobs=jobs, backend="python")
        errors.append(caught.value.seed)
    assert errors[0] == errors[1]


def test_a_worker_that_is_killed_is_an_error_and_not_a_hang():
    def kill_one(*_):
        for worker in multiprocessing.active_children()[1:]:
            worker.kill()

    with pytest.raises(rulekit.RulekitError, match="a worker process has died"):
        simulate(rulekit.loads(ENDINGS), 10**9, jobs=2, backend="python", progress=kill_one)
    assert not multiprocessing.active_children()


def test_on_windows_more_jobs_play_than_can_be_waited_on_at_once(monkeypatch):
    def wait_as_on_windows(lines, timeout):
        assert len(lines) <= 2
        return multiprocessing.connection.wait(lines, timeout)

    monkeypatch.setattr(workers, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(workers, "_MOST_WAITED_ON", 2)
    monkeypatch.setattr(workers, "wait", wait_as_on_windows)
    game = rulekit.loads(ENDINGS)
    assert outcome(game, 300, jobs=3, backend="python") == outcome(game, 300, backend="python")
