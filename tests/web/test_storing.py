import asyncio
import shutil
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

import httpx
import pytest

from rulekit.web.store import FILE_NAME, FORMAT, MoveRow, Store, StoreError
from tests.web.serving import eventually, in_process, in_thread, next_frame
from tests.web.tiny_games import GAMES

FIXTURES = Path(__file__).with_name("fixtures")


def edit(folder, script):
    with closing(sqlite3.connect(folder / FILE_NAME)) as database:
        database.executescript(script)


def total(client, token):
    return client.position(token)["view"]["vars"]["total"]


def test_a_killed_server_has_every_move_that_it_acknowledged(tmp_path):
    game = tmp_path / "counting.yaml"
    game.write_text(GAMES["counting"])
    with in_process(tmp_path, game) as client:
        tables = [client.tokens("counting") for _ in range(4)]
        acknowledged = [0] * len(tables)

        def play(table):
            with suppress(httpx.TransportError):
                while client.move(tables[table][acknowledged[table] % 2], "add 1").is_success:
                    acknowledged[table] += 1

        players = [threading.Thread(target=play, args=[table]) for table in range(len(tables))]
        for player in players:
            player.start()
        with client.socket(tables[0][0]) as socket:
            next_frame(socket, "table")
        eventually(lambda: min(acknowledged) >= 10)
        client.process.kill()
        for player in players:
            player.join()
    kept = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    assert not [token for table in tables for token in table if token.encode() in kept]
    game.unlink()
    with in_process(tmp_path) as client:
        assert client.url.startswith("http://127.0.0.1:")
        for tokens, count in zip(tables, acknowledged, strict=True):
            stored = total(client, tokens[0])
            # One more may have been stored, with its answer still on the way.
            assert stored in (count, count + 1)
            client.play(tokens[stored % 2], "add 1")


def test_a_restart_gives_the_same_views_story_and_future(tmp_path, shelf):
    with in_thread(tmp_path / "first", shelf) as client:
        tokens = client.tokens("counting", names=["Ada", "Ben"])
        for turn in range(6):
            client.play(tokens[turn % 2], "add 2")
        with client.socket(tokens[0]) as socket:
            before = next_frame(socket, "table")
        shutil.copytree(tmp_path / "first", tmp_path / "second")
        for turn in range(6):
            client.play(tokens[turn % 2], "add 1")
        future = client.position(tokens[0])
    with in_thread(tmp_path / "second", shelf) as client:
        with client.socket(tokens[0]) as socket:
            assert next_frame(socket, "table") == before
        for turn in range(6):
            client.play(tokens[turn % 2], "add 1")
        assert client.position(tokens[0]) == future


def test_a_rematch_outlives_a_restart(tmp_path, shelf):
    with in_thread(tmp_path, shelf) as client:
        first, _ = client.tokens("counting", options={"goal": 2})
        client.play(first, "add 2")
        client.http.post(f"/api/seats/{first}/rematch")
        client.play(first, "add 1")
        position = client.position(first)
    with in_thread(tmp_path, shelf) as client:
        assert client.position(first) == position


def test_a_move_that_cant_be_stored_has_not_happened(tmp_path, shelf):
    Store(tmp_path).close()
    edit(
        tmp_path,
        """CREATE TRIGGER no_room BEFORE INSERT ON moves WHEN NEW.entry LIKE '%add 2%'
        BEGIN SELECT RAISE(ABORT, 'the disk is full'); END""",
    )
    with in_thread(tmp_path, shelf) as client:
        first, _ = client.tokens("counting")
        before = client.position(first)
        with client.socket(first) as socket:
            next_frame(socket, "table")
            assert client.move(first, "add 2").status_code == 503
            assert client.position(first) == before
            client.play(first, "add 1")
            assert next_frame(socket, "update")["events"][0]["move"] == "add 1"
        after = client.position(first)
    with in_thread(tmp_path, shelf) as client:
        assert client.position(first) == after


def test_a_failure_that_undoes_a_batch_fails_every_write_in_it(tmp_path, shelf):
    with in_thread(tmp_path, shelf) as client:
        client.tokens("counting")
    edit(
        tmp_path,
        """CREATE TRIGGER no_room BEFORE INSERT ON moves WHEN NEW.number = 2
        BEGIN SELECT RAISE(ROLLBACK, 'the disk is full'); END""",
    )

    async def write_together(store):
        held = threading.Event()
        store._thread.submit(held.wait)
        moves = [store.add_move(1, lambda n=n: (MoveRow(n, {}, False), None)) for n in (1, 2, 3)]
        writes = [*map(asyncio.create_task, moves)]
        await asyncio.to_thread(eventually, lambda: store._waiting.qsize() == 3)
        held.set()
        return await asyncio.gather(*writes, return_exceptions=True), await store.table(1)

    with closing(Store(tmp_path)) as store:
        results, table = asyncio.run(write_together(store))
    assert [type(result) for result in results] == [StoreError] * 3
    assert table.entries == []


def test_an_idle_table_leaves_memory_and_comes_back(tmp_path, shelf):
    with in_thread(tmp_path, shelf, idle_seconds=0.2) as client:
        first, second = client.tokens("counting")
        client.play(first, "add 2")
        eventually(lambda: not client.hall._loaded)
        client.play(second, "add 1")
        assert total(client, first) == 3


def test_a_table_that_is_long_unused_is_deleted(tmp_path, shelf):
    with in_thread(tmp_path, shelf) as client:
        old, recent = (client.tokens("counting")[0] for _ in range(2))
    edit(tmp_path, f"UPDATE tables SET used = {time.time() - 31 * 86_400} WHERE id = 1")
    with in_thread(tmp_path, shelf) as client:
        assert client.position(recent)["legal"]
        assert client.http.get(f"/api/seats/{old}").status_code == 404


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_database_of_each_format_opens(tmp_path, shelf, version):
    edit(tmp_path, (FIXTURES / f"format-{version}.sql").read_text("utf-8"))
    edit(tmp_path, f"UPDATE tables SET used = {time.time()}")
    with in_thread(tmp_path, shelf) as client:
        with client.socket("first-seat") as socket:
            frame = next_frame(socket, "table")
        assert [seat["name"] for seat in frame["seats"]] == ["Ada", "Ben"]
        assert frame["view"]["vars"] == {"total": 10, "luck": 5906}
        client.play("second-seat", "add 1")
        assert client.position("first-seat")["view"]["vars"] == {"total": 11, "luck": 41348}


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (f"PRAGMA user_version = {FORMAT + 1}", "from a later rulekit"),
        ("CREATE TABLE recipes (name)", "some other program's"),
    ],
)
def test_a_database_that_is_not_ours_is_refused_and_left_alone(tmp_path, script, cause):
    edit(tmp_path, script)
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(StoreError, match=cause):
        Store(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_what_cant_be_a_database_is_refused(tmp_path):
    (tmp_path / FILE_NAME).write_text("These are my notes. " * 20)
    with pytest.raises(StoreError, match="not a database"):
        Store(tmp_path)
    with pytest.raises(StoreError, match="must be a folder"):
        Store(tmp_path / FILE_NAME)


def test_two_servers_cant_share_a_database(tmp_path):
    Store(tmp_path).close()
    with closing(Store(tmp_path)), pytest.raises(StoreError, match="another server"):
        Store(tmp_path)


def test_the_command_explains_a_port_that_is_taken(tmp_path, client):
    port = client.url.rpartition(":")[2]
    command = [sys.executable, "-m", "rulekit", "serve", "--port", port, "--data", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.returncode, "try another --port" in done.stderr) == (1, True)


def test_a_table_of_format_1_gives_no_old_look_again_and_owes_new_ones(tmp_path, shelf):
    with in_thread(tmp_path, shelf) as client:
        first, second = client.tokens("secrets")
        client.play(first, "spy")
    older = "DROP TABLE looks; ALTER TABLE tables DROP arrangements; PRAGMA user_version = 1"
    edit(tmp_path, older)
    with in_thread(tmp_path, shelf) as client:
        client.play(second, "spy")
    with in_thread(tmp_path, shelf) as client:
        for token, owed in ((first, 0), (second, 1)):
            with client.socket(token) as socket:
                assert len(next_frame(socket, "table")["unseen"]) == owed


def test_a_rulebook_keeps_the_marks_of_its_variants_through_a_restart_and_a_rematch(tmp_path):
    def rules(client):
        return client.http.get(f"/api/seats/{first}/rules").text

    with in_thread(tmp_path) as client:
        first, second = client.tokens("pig", variants=["turn-limit"], options={"target": 1})
        marked = rules(client)
    with in_thread(tmp_path) as client:
        assert rules(client) == marked and "added by" in marked
        while not (position := client.position(first))["view"]["over"]:
            token = (first, second)[position["view"]["to_move"][0]]
            client.play(token, "stop" if position["view"]["vars"]["at_stake"] else "roll")
        assert client.http.post(f"/api/seats/{first}/rematch").is_success
    with in_thread(tmp_path) as client:
        assert rules(client) == marked
