import io
from concurrent.futures import ThreadPoolExecutor

import pytest
import segno
from websockets.exceptions import ConnectionClosed

from rulekit.source.schema import schema_errors
from rulekit.web.shelf import Shelf
from tests.web.serving import PATIENCE, ask, in_thread, next_frame
from tests.web.tiny_games import GAMES


def test_each_person_gets_a_token_and_a_link(client):
    table = client.table("counting", ["human", "random", "human"], names=["Ada", "", ""])
    assert [(seat["seat"], seat["name"]) for seat in table["seats"]] == [
        (0, "Ada"),
        (2, "Player C"),
    ]
    for link in (*table["seats"], table["spectator"]):
        assert link["url"] == f"{client.url}/table#{link['token']}"
        assert len(link["token"]) >= 22
    assert client.position(table["seats"][1]["token"])["view"]["seat"] == 2


def test_one_entry_fills_every_seat(client):
    assert len(client.tokens("counting", ["human"])) == 2
    assert len(client.tokens("counting", ["human"], players=4)) == 4


def test_a_seat_gets_its_view_and_its_moves(client):
    first, second = client.tokens("counting")
    position = client.position(first)
    assert position.keys() == {"view", "legal", "at", "over"}
    assert schema_errors(position["view"], "view") == []
    assert (position["legal"], position["over"]) == (["add 1", "add 2"], False)
    assert client.position(second)["legal"] == []


def test_a_move_is_taken_late_or_refused_with_its_reason(client):
    first, second = client.tokens("counting")
    at = client.position(first)["at"]
    refused = client.move(first, "add 3", at)
    assert (refused.status_code, refused.json()) == (422, {"reason": "three is too many"})
    assert client.move(second, "add 1", at).status_code == 422
    assert client.move(first, "add 2", at).json() == {"at": client.position(first)["at"]}
    assert client.move(second, "add 1", at).status_code == 409
    assert client.position(first)["view"]["vars"]["total"] == 2


def test_a_spectator_can_only_watch(client):
    token = client.table("counting")["spectator"]["token"]
    assert client.position(token)["view"]["seat"] is None
    assert client.move(token, "add 1").status_code == 403
    assert client.http.post(f"/api/seats/{token}/rematch").status_code == 403
    with client.socket(token) as socket:
        assert ask(socket, type="move", move="add 1")["status"] == 403


def test_an_unknown_token_gives_nothing(client):
    assert client.http.get("/api/seats/nonsense").status_code == 404
    assert client.move("nonsense", "add 1").status_code == 404
    with client.socket("nonsense") as socket, pytest.raises(ConnectionClosed, match="4404"):
        socket.recv(PATIENCE)


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        ({"seed": 7}, "`seed` can't be given"),
        ({"plugins": ["x.py"]}, "`plugins` can't be given"),
        ({"game": "rulesets/pig.yaml"}, "there is no game"),
        ({"game": "countin"}, "did you mean `counting`"),
        ({"game": 3}, "`game` must be given"),
        (
            {"game": "kleine-monster", "variants": ["plugins/kleine-monster/tranquil.yaml"]},
            "no variant",
        ),
        ({"variants": "tranquil"}, "`variants` must be a list"),
        ({"options": {"goal": 0}}, "goal"),
        ({"options": {"gaol": 5}}, "gaol"),
        ({"options": {"goal": [1]}}, "`options` must be"),
        ({"seats": []}, "`seats` must be"),
        ({"seats": ["human"] * 5}, "2 to 4"),
        ({"seats": ["human", "nobody"]}, "there is no bot `nobody`"),
        ({"seats": ["human", "mcts:seconds=60"]}, "`seconds` must be a number from"),
        ({"seats": ["human", "mcts:rollouts=1000"]}, "takes no `rollouts`"),
        ({"seats": ["human", "random:pace=1000"]}, "`pace` must be a number from"),
        ({"names": ["x" * 25, ""]}, "24 characters"),
        ({"names": ["a\x1b[2J", ""]}, "control characters"),
        ({"names": ["Ada"]}, "2 seats, but 1 names"),
    ],
)
def test_a_wrong_setup_is_refused_with_its_cause(client, setup, reason):
    answer = client.post_table(**{"game": "counting", **setup})
    assert answer.status_code == 422
    assert reason in answer.json()["reason"]


@pytest.mark.parametrize("body", [b"", b"{", b"[]", b"\xff", b"[" * 9000, b'{"game": "\\ud800"}'])
def test_what_is_not_a_json_object_is_refused(client, body):
    assert client.http.post("/api/tables", content=body).status_code == 400


def test_a_socket_survives_wrong_messages(client):
    with client.socket(client.tokens("counting")[0]) as socket:
        for text in (
            "{",
            b"\xff",
            "[]",
            '{"type": []}',
            '{"type": "move"}',
            '{"type": "why", "words": 1}',
        ):
            socket.send(text)
            assert next_frame(socket, "answer")["status"] in (400, 422)
        assert ask(socket, id=5, type="move", move="add 1") | {"at": 0} == {
            "type": "answer",
            "id": 5,
            "status": 200,
            "at": 0,
        }


def test_an_id_that_cant_be_sent_back_is_refused(client):
    with client.socket(client.tokens("counting")[0]) as socket:
        assert ask(socket, id=10**30, type="ping")["status"] == 422


def test_variants_that_clash_are_explained_without_a_path(client):
    answer = client.post_table("kids-of-catan", variants=["free-play", "quick-start"])
    assert answer.status_code == 422
    assert "can't be played together" in answer.json()["reason"]
    assert "/" not in answer.json()["reason"]


def test_exactly_one_of_the_moves_sent_together_wins_a_race(client):
    tokens = client.tokens("grabbing", ["human"] * 4)
    with ThreadPoolExecutor(4) as pool:
        for _ in range(10):
            at = client.position(tokens[0])["at"]
            answers = pool.map(client.move, tokens, ["grab"] * 4, [at] * 4)
            assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]
    players = client.position(tokens[0])["view"]["players"]
    assert sum(player["vars"]["grabs"] for player in players) == 10


def test_a_rematch_keeps_the_links_and_refuses_the_last_games_moves(client):
    first, second = client.tokens("counting", options={"goal": 1})
    old_at = client.position(first)["at"]
    assert client.http.post(f"/api/seats/{first}/rematch").status_code == 409
    client.play(first, "add 1")
    with client.socket(first) as socket:
        assert next_frame(socket, "table")["over"]
        assert client.http.post(f"/api/seats/{second}/rematch").status_code == 200
        fresh = next_frame(socket, "table")
    assert (fresh["over"], fresh["view"]["vars"]["total"]) == (False, 0)
    assert client.move(first, "add 1", old_at).status_code == 409
    client.play(first, "add 1", fresh["at"])


def test_a_tap_is_explained_and_never_played(client):
    first, _ = client.tokens("counting")
    with client.socket(first) as socket:
        assert ask(socket, type="why", words=["x", "3"])["reason"] == "three is too many"
        assert ask(socket, type="why", words=["1"])["reason"] is None
    assert client.position(first)["view"]["vars"]["total"] == 0


def test_an_edit_reaches_new_tables_and_leaves_running_ones(tmp_path):
    file = tmp_path / "mine.yaml"
    heading = "rulekit: 1\nvariant_of: counting.yaml\n"
    (tmp_path / "counting.yaml").write_text(GAMES["counting"])
    file.write_text(heading + "vars: {total: 10}")

    def total(client, token):
        return client.position(token)["view"]["vars"]["total"]

    with in_thread(tmp_path, Shelf([str(file)])) as client:
        offered = client.http.get("/api/games").json()["games"][0]
        assert (offered["name"], offered["ticked"]) == ("counting", ["mine"])
        old, _ = client.tokens("counting", variants=["mine"])
        file.write_text(heading + "vars: {total: nonsense}")
        broken = client.post_table("counting", variants=["mine"])
        assert broken.status_code == 422
        assert "(mine.yaml, line 3)" in broken.json()["reason"]
        assert str(tmp_path) not in broken.text
        file.write_text(heading + "vars: {total: 20}")
        new, _ = client.tokens("counting", variants=["mine"])
        assert (total(client, old), total(client, new)) == (10, 20)
        file.unlink()
        assert client.post_table("counting", variants=["mine"]).status_code == 422
        shelf = client.hall.shelf
    with in_thread(tmp_path, shelf) as client:
        assert (total(client, old), total(client, new)) == (10, 20)


def test_a_qr_code_is_an_image_of_the_seats_link(client):
    link = client.table("counting")["seats"][0]
    answer = client.http.get(f"/api/seats/{link['token']}/qr.svg")
    expected = io.BytesIO()
    segno.make_qr(link["url"]).save(expected, kind="svg", omitsize=True, light="#fff", border=3)
    assert answer.headers["content-type"] == "image/svg+xml"
    assert answer.content == expected.getvalue()
