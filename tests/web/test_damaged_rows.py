import json
import sqlite3
from contextlib import closing

import pytest

from rulekit.web.store import FILE_NAME
from tests.web.serving import in_thread, next_frame

SEATING = {"seats": ["human", "human"], "names": ["Ada", "Ben"], "one_device": False}
JUNK = ["x", "", "{}", "[]", "null", "7", b"\xff\x00", -1, 2.5, 2**63 - 1]
DAMAGE = [
    *(
        (f"UPDATE {table} SET {column} = ? WHERE {own}", junk)
        for table, column, own in [
            ("tables", "seating", "id = :id"),
            ("tables", "arrangements", "id = :id"),
            ("openings", "save", "table_id = :id"),
            ("moves", "entry", "table_id = :id AND number = 2"),
            ("links", "seat", "table_id = :id"),
        ]
        for junk in JUNK
    ),
    *(("UPDATE tables SET first_at = ? WHERE id = :id", junk) for junk in ("x", b"x", -1, 2.5)),
    *(
        ("UPDATE tables SET seating = ? WHERE id = :id", json.dumps(SEATING | change))
        for change in [
            {"seats": ["human"]},
            {"seats": ["human"] * 3},
            {"seats": ["human", "nobody"]},
            {"seats": ["human", 7]},
            {"names": ["Ada"]},
            {"names": ["Ada", None]},
            {"one_device": "no"},
            {"clock": "soon"},
        ]
    ),
    *(
        (f"UPDATE moves SET entry = json_set(entry, '$.{key}', ?) WHERE table_id = :id", junk)
        for key in ("seat", "move", "chance", "stream")
        for junk in ("x", 9, None)
    ),
    ("UPDATE moves SET entry = replace(entry, 'add 1', ?) WHERE table_id = :id", "add 3"),
    ("UPDATE openings SET save = json_set(save, '$.players', ?) WHERE table_id = :id", 3),
    ("UPDATE links SET table_id = ? WHERE table_id = :id", "x"),
    ("DELETE FROM openings WHERE ? AND table_id = :id", 1),
    ("DELETE FROM moves WHERE number <= ? AND table_id = :id", 2),
]


@pytest.fixture(scope="module")
def damaged(tmp_path_factory, shelf):
    """A server with one whole table, and one for each kind of damage."""
    folder = tmp_path_factory.mktemp("data")
    with in_thread(folder, shelf) as client:
        tables = [client.tokens("counting") for _ in range(len(DAMAGE) + 1)]
        for tokens in tables:
            for turn in range(3):
                client.play(tokens[turn % 2], "add 1")
    with closing(sqlite3.connect(folder / FILE_NAME)) as database, database:
        for number, (statement, junk) in enumerate(DAMAGE, 1):
            database.execute(statement.replace(":id", str(number)), [junk])
    with in_thread(folder, shelf) as client:
        yield client, tables


def test_any_damaged_row_is_refused_in_words_and_its_table_is_named(damaged, caplog):
    client, tables = damaged
    for number, damage in enumerate(DAMAGE, 1):
        caplog.clear()
        answer = client.http.get(f"/api/seats/{tables[number - 1][0]}")
        assert answer.status_code == 503, damage
        assert "can't be opened" in answer.json()["reason"]
        named = "'x'" if "SET table_id" in damage[0] else number
        assert caplog.messages[0].startswith(f"table {named} of {FILE_NAME} can't be opened: ")


def test_a_whole_table_plays_on_beside_damaged_ones(damaged):
    client, tables = damaged
    client.play(tables[-1][1], "add 1")
    with client.socket(tables[-1][0]) as socket:
        assert next_frame(socket, "table")["view"]["vars"]["total"] == 4
