"""Waits are tested only from below: a busy machine can make nothing happen sooner."""

import threading
import time

from rulekit.hooks import hookimpl
from rulekit.web import pace
from rulekit.web.shelf import Shelf
from tests.web.serving import eventually, in_thread, next_frame


def grabs(client, token):
    return [player["vars"]["grabs"] for player in client.position(token)["view"]["players"]]


def test_an_action_keeps_its_player_busy_for_its_seconds(client):
    first, _ = client.tokens("grabbing")
    began = time.monotonic()
    client.play(first, "fumble")
    client.play(first, "grab")
    assert time.monotonic() - began >= 1


def test_a_busy_player_is_refused_while_the_others_play_on(client):
    first, second = client.tokens("grabbing")
    client.play(first, "nap")
    refused = client.move(first, "grab")
    assert (refused.status_code, "still busy" in refused.json()["reason"]) == (429, True)
    client.play(second, "grab")
    assert grabs(client, first) == [0, 1]


def test_a_bot_takes_a_persons_time(tmp_path, shelf):
    with in_thread(tmp_path, shelf, speed=1) as client:
        (token,) = client.tokens("counting", ["human", "random"])
        began = time.monotonic()
        client.play(token, "add 1")
        eventually(lambda: client.position(token)["legal"])
        assert time.monotonic() - began >= 1.5


def test_a_bot_doesnt_race_until_everyone_has_come(client):
    table = client.table("grabbing", ["human", "keen"])
    watcher = table["spectator"]["token"]
    time.sleep(0.3)
    assert grabs(client, watcher) == [0, 0]
    client.position(table["seats"][0]["token"])
    eventually(lambda: client.position(watcher)["over"])
    assert grabs(client, watcher) == [0, 60]


def test_bots_that_search_play_a_game_out(client):
    token = client.table("tic-tac-toe", ["mcts:iterations=30"])["spectator"]["token"]
    assert eventually(lambda: client.position(token)["over"])


def test_on_one_device_chance_says_who_is_quickest(client):
    tokens = client.tokens("grabbing", one_device=True)
    for _ in range(40):
        slow, quick = sorted(tokens, key=lambda token: len(client.position(token)["legal"]))
        assert "goes next" in client.move(slow, "grab").json()["reason"]
        client.play(quick, "grab")
    assert min(grabs(client, tokens[0])) > 0


def test_a_bot_that_hangs_holds_up_nobody_and_is_replaced(tmp_path, caplog):
    thinking, released = threading.Event(), threading.Event()

    class Sleeper:
        def choose(self, seat_view):
            thinking.set()
            released.wait()

    class Plugin:
        @hookimpl
        def rulekit_bots(self):
            return {"sleeper": Sleeper}

    with in_thread(tmp_path, Shelf(plugins=[Plugin()]), thinking_seconds=1) as client:
        (token,) = client.tokens("tic-tac-toe", ["sleeper", "human"])
        eventually(thinking.is_set)
        client.play(client.tokens("tic-tac-toe")[0], "place a1")
        eventually(lambda: client.position(token)["legal"])
    released.set()
    assert "took too long" in caplog.text


def test_a_look_holds_the_screen_only_if_something_then_moves(client):
    look = {"kind": "look", "pieces": [{}]}
    assert pace.pauses([look]) == [0]
    assert pace.pauses([look, {"kind": "roll"}])[0] == pace.LOOK_SECONDS
    assert sum(pace.pauses([{"kind": "roll"}] * 1000)) < 10
    first, _ = client.tokens("counting")
    with client.socket(first) as socket:
        next_frame(socket, "table")
        client.play(first, "add 1")
        frame = next_frame(socket, "update")
    timed = zip(frame["events"], frame["pauses"], strict=True)
    assert [event["kind"] for event, pause in timed if pause] == ["roll"]
