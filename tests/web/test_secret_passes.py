"""A pass that is a secret reaches no screen but the passer's."""

import pytest

from rulekit.web.shelf import Shelf
from tests.engine.inline import ruleset
from tests.engine.secret_games import SNAP
from tests.web.serving import in_thread, next_frame


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    folder = tmp_path_factory.mktemp("snap")
    (folder / "snap.yaml").write_text(ruleset(SNAP, 3), encoding="utf-8")
    with in_thread(folder, Shelf([str(folder / "snap.yaml")]), setup_burst=100) as running:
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
