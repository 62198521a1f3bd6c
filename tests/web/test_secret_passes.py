"""A pass or an answer that is a secret reaches no screen but its own."""

import pytest

from rulekit.web.shelf import Shelf
from tests.engine.inline import ruleset
from tests.engine.secret_games import SNAP
from tests.engine.test_audiences import SPIES
from tests.web.serving import in_thread, next_frame


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    folder = tmp_path_factory.mktemp("snap")
    (folder / "snap.yaml").write_text(ruleset(SNAP, 3), encoding="utf-8")
    (folder / "spies.yaml").write_text(ruleset(SPIES, 4), encoding="utf-8")
    shelf = Shelf([str(folder / f"{name}.yaml") for name in ("snap", "spies")])
    with in_thread(folder, shelf, setup_burst=100) as running:
        yield running


def test_the_first_frame_after_a_hidden_pass_is_that_of_the_next_real_move(client):
    table = client.table("snap", ["human"] * 3)
    can = {client.position(seat["token"])["legal"][0]: seat["token"] for seat in table["seats"]}
    with client.socket(table["spectator"]["token"]) as watcher, client.socket(can["pass"]) as own:
        opening = next_frame(watcher, "table")
        next_frame(own, "table")
        client.play(can["pass"], "pass")
        assert next_frame(own, "update")["legal"] == []
        client.play(can["snap"], "snap")
        update = next_frame(watcher, "update")
    assert [event["action"] for event in update["events"]] == ["snap"]
    assert update["at"] == opening["at"] + 1


def test_one_device_is_never_handed_to_a_seat_that_can_only_pass(client):
    for _ in range(10):
        tokens = client.tokens("snap", ["human"] * 3, one_device=True)
        assert [move for token in tokens for move in client.position(token)["legal"]] == ["snap"]


def test_nobody_is_sent_a_frame_until_a_secret_question_is_answered_by_all(client):
    table = client.table("spies", ["human"] * 4)
    tokens = [seat["token"] for seat in table["seats"]]
    with client.socket(table["spectator"]["token"]) as watcher:
        opening = next_frame(watcher, "table")
        for token in tokens:
            assert client.position(table["spectator"]["token"])["view"] == opening["view"]
            client.play(token, client.position(token)["legal"][0])
        update = next_frame(watcher, "update")
    assert (update["at"], update["events"]) == (opening["at"] + 1, [])
