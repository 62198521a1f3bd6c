"""What a server and a studio keep in their data folder. tests/web/fixtures has older databases."""

import hashlib
import os
import socket
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from rulekit.web.shelf import Shelf
from tests.studio.running import studio_in
from tests.web.serving import Client, ask, in_thread, next_frame

TABLES = Path(__file__).with_name("format-2-tables.sql")


def restore(folder):
    with closing(sqlite3.connect(folder / "tables.sqlite")) as database:
        database.executescript(TABLES.read_text("utf-8"))
        database.executescript(f"UPDATE tables SET used = {time.time()}")


def steps(client):
    return [player["vars"]["steps"] for player in client.position("onlooker")["view"]["players"]]


def test_a_table_opens_with_its_seats_its_owed_look_and_what_was_arranged(tmp_path):
    restore(tmp_path)
    with in_thread(tmp_path, Shelf(()), speed=1) as client, client.socket("ada") as ada:
        frame = next_frame(ada, "table")
        assert [(seat["name"], seat["bot"]) for seat in frame["seats"]] == [
            *(("Ada", False), ("Ben", False), ("Cy", False), ("Robot", True))
        ]
        assert (frame["round"], frame["at"], frame["unseen"]) == (1, 5, [1])
        assert steps(client) == [1, 0, 0, 0]
        # Cy's stand-in has no say, so Ben's word takes Ada's move back.
        with client.socket("ben") as ben:
            assert ask(ben, type="agree", yes=True)["status"] == 200
        assert steps(client) == [0, 0, 0, 0]


def test_a_studio_has_its_old_link_and_its_tables_their_old_port(tmp_path):
    games = os.fsencode(tmp_path.resolve() / "games")
    kept = tmp_path / "data" / "studio" / hashlib.sha256(games).hexdigest()[:16]
    kept.mkdir(parents=True)
    restore(kept)
    with (
        socket.create_server(("127.0.0.1", 0)) as one,
        socket.create_server(("127.0.0.1", 0)) as two,
    ):
        own, table = one.getsockname()[1], two.getsockname()[1]
    token = "a-token-of-24-characters"
    for name, text in {"token": f'"{token}"', "studio": own, "table": table}.items():
        (kept / f"{name}.json").write_text(str(text))
    with studio_in(tmp_path) as studio:
        assert studio.link == f"http://127.0.0.1:{own}/?token={token}"
        studio.ask("reopened")
        client = Client(f"http://127.0.0.1:{table}")
        with client.http:
            assert steps(client) == [1, 0, 0, 0]
