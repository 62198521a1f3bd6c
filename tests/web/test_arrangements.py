"""Take-backs, stand-ins, the clock and owed looks, over sockets and through a restart."""

import json
import time

import pytest

from tests.web.serving import PATIENCE, ask, eventually, in_thread, next_frame

NAMES = ["Ada", "Ben", "Cleo"]


def send(client, token, **message):
    with client.socket(token) as socket:
        return ask(socket, **message)


def steps(client, token):
    return [player["vars"]["steps"] for player in client.position(token)["view"]["players"]]


def welcome(client, token, kind="table"):
    with client.socket(token, "?page") as socket:
        return next_frame(socket, kind)


def test_a_move_is_taken_back_once_all_agree_even_across_restarts(tmp_path, shelf):
    with in_thread(tmp_path, shelf) as client:
        ada, ben, cleo = client.tokens("stepping", ["human"] * 3, names=NAMES)
        first_at = client.position(ada)["at"]
        client.play(ada, "leap")
        client.play(ben, "walk")
        assert send(client, ada, type="take_back")["status"] == 200
        send(client, ben, type="agree", yes=True)
        assert steps(client, ada) == [10, 1, 0]
    with in_thread(tmp_path, shelf) as client:
        assert welcome(client, cleo, "arrangements")["take_back"] == {"seat": 0, "waiting": [2]}
        old_at = client.position(cleo)["at"]
        send(client, cleo, type="agree", yes=True)
        position = client.position(ada)
        assert steps(client, ada) == [0, 0, 0] and position["at"] > old_at
        assert client.move(ada, "leap", first_at).status_code == 409
    with in_thread(tmp_path, shelf) as client:
        assert client.position(ada) == position
        client.play(ada, "walk")
        position = client.position(ben)
    with in_thread(tmp_path, shelf) as client:
        assert client.position(ben) == position
        assert welcome(client, ben, "arrangements")["take_back"] is None


def test_a_no_or_a_further_move_lets_the_move_stand(client):
    ada, ben = client.tokens("stepping")
    client.play(ada, "leap")
    send(client, ada, type="take_back")
    send(client, ben, type="agree", yes=False)
    assert "said no" in send(client, ada, type="take_back")["reason"]
    client.play(ben, "walk")
    send(client, ben, type="take_back")
    client.play(ada, "walk")
    assert send(client, ada, type="agree", yes=True)["status"] == 409
    assert steps(client, ada) == [11, 1]


def test_bots_agree_and_a_finished_game_can_be_opened_again(client):
    (ada,) = client.tokens("stepping", ["human", "bold"])
    client.play(ada, "walk")
    eventually(lambda: steps(client, ada) == [1, 10])
    client.play(ada, "finish")
    for left in ([1, 10], [0, 0]):
        assert send(client, ada, type="take_back")["status"] == 200
        assert (steps(client, ada), client.position(ada)["over"]) == (left, False)
    assert "no move" in send(client, ada, type="take_back")["reason"]


@pytest.mark.parametrize(
    ("game", "moves", "reason"),
    [("counting", ["add 1"], "luck"), ("secrets", ["rest", "spy"], "hidden")],
)
def test_nothing_is_taken_back_past_luck_or_a_secret(client, game, moves, reason):
    tokens = client.tokens(game)
    for token, move in zip(tokens, moves, strict=False):
        client.play(token, move)
    answer = send(client, tokens[0], type="take_back")
    assert answer["status"] == 422 and reason in answer["reason"]


def test_a_bot_stands_in_through_a_restart_until_the_seat_is_taken_back(tmp_path, shelf):
    with in_thread(tmp_path, shelf) as client:
        ada, ben = client.tokens("stepping")
        send(client, ben, type="stand_in", seat=1, on=True)
    with in_thread(tmp_path, shelf) as client:
        client.play(ada, "walk")
        eventually(lambda: steps(client, ada) == [1, 10])
        assert "take your seat back" in client.move(ben, "walk").json()["reason"]
        assert send(client, ada, type="stand_in", seat=1, on=False)["status"] == 403
        send(client, ben, type="stand_in", seat=1, on=False)
        client.play(ada, "walk")
        time.sleep(0.2)
        client.play(ben, "walk")
        assert steps(client, ada) == [2, 11]


def test_only_the_seat_of_someone_who_is_away_can_be_given_to_a_bot(client):
    table = client.table("tic-tac-toe")
    ada, ben = (seat["token"] for seat in table["seats"])
    wish = {"type": "stand_in", "seat": 0, "on": True}
    assert send(client, table["spectator"]["token"], **wish)["status"] == 403
    with client.socket(ada) as socket:
        next_frame(socket, "table")
        assert send(client, ben, **wish)["status"] == 403
    eventually(lambda: send(client, ben, **wish)["status"] == 200)
    eventually(lambda: client.position(ben)["legal"])


def test_a_bot_that_another_called_agrees_only_about_moves_made_since(tmp_path, shelf):
    with in_thread(tmp_path, shelf) as client:
        ada, ben = client.tokens("stepping", names=NAMES[:2])
        client.play(ada, "walk")
        send(client, ben, type="move", move="walk")
        eventually(lambda: send(client, ada, type="stand_in", seat=1, on=True)["status"] == 200)
        assert "Ben must be back" in send(client, ada, type="take_back")["reason"]
    with in_thread(tmp_path, shelf) as client:
        assert "Ben must be back" in send(client, ada, type="take_back")["reason"]
        client.play(ada, "walk")
        eventually(lambda: steps(client, ada) == [2, 11])
        assert send(client, ada, type="take_back")["status"] == 200
        assert steps(client, ada) == [1, 1]
        for is_on in (False, True):
            send(client, ben, type="stand_in", seat=1, on=is_on)
        assert send(client, ada, type="take_back")["status"] == 200
        assert steps(client, ada) == [0, 0]


def test_when_time_runs_out_a_bot_moves_or_the_player_passes(tmp_path, shelf):
    with in_thread(tmp_path, shelf) as client:
        ada, ben = client.tokens("stepping", clock=1, names=NAMES[:2])
    with in_thread(tmp_path, shelf) as client, client.socket(ada, "?page") as socket:
        assert next_frame(socket, "clock")["ends_in"] is None
        began = time.monotonic()
        client.position(ben)
        assert next_frame(socket, "note")["text"] == "time ran out for Ada"
        assert time.monotonic() - began >= 1
        assert steps(client, ada)[0] == 10
        send(client, ben, type="stand_in", seat=1, on=True)
        while next_frame(socket, "update")["legal"] != ["pass", "walk"]:
            pass
        assert next_frame(socket, "update")["events"][0]["move"] == "pass"


@pytest.mark.parametrize("clock", [0, -5, 10**6, 1.5, "soon"])
def test_a_clock_must_be_a_sensible_number_of_seconds(client, clock):
    assert "`clock` must be" in client.post_table("stepping", clock=clock).json()["reason"]


def late_pieces(client, token, looks):
    with client.socket(token) as socket:
        socket.send(f'{{"type": "looks", "round": 0, "looks": {looks}}}')
        return [each["piece"]["name"] for each in next_frame(socket, "looks")["pieces"]]


def test_a_look_is_owed_through_a_restart_until_it_is_shown_and_only_to_its_seat(tmp_path, shelf):
    with in_thread(tmp_path, shelf) as client:
        ada, ben = client.tokens("secrets")
        client.play(ada, "spy")
    with in_thread(tmp_path, shelf) as client:
        owed = welcome(client, ada)["unseen"]
        assert late_pieces(client, ada, owed) == ["bravo"]
        assert (welcome(client, ben)["unseen"], late_pieces(client, ben, owed)) == ([], [])
        send(client, ada, type="seen", round=0, looks=owed)
    with in_thread(tmp_path, shelf) as client:
        assert (welcome(client, ada)["unseen"], late_pieces(client, ada, owed)) == ([], [])


def test_a_card_that_was_turned_up_and_back_meanwhile_is_owed_too(client):
    for _ in range(20):
        ada, ben = client.tokens("pairs")
        client.play(ada, "flip a1")
        assert late_pieces(client, ben, welcome(client, ben)["unseen"]) == []
        client.play(ada, "flip b1")
        if client.position(ben)["legal"]:
            break
    assert len(late_pieces(client, ben, welcome(client, ben)["unseen"])) == 2


def test_a_picture_of_a_link_or_the_rules_is_not_an_arrival(client):
    table = client.table("grabbing", ["human", "keen"])
    for route in ("qr.svg", "rules"):
        assert client.http.get(f"/api/seats/{table['seats'][0]['token']}/{route}").is_success
    time.sleep(0.3)
    assert client.position(table["spectator"]["token"])["view"]["at"] == 1


def test_a_race_doesnt_wait_for_a_person_who_is_out(client):
    watcher = client.table("knockout", ["human", "random", "random"])["spectator"]["token"]
    assert eventually(lambda: client.position(watcher)["over"])


def test_the_clock_and_take_backs_tell_nobody_who_has_answered_in_secret(client):
    tokens = client.tokens("werewolf", ["human"], clock=600)
    for token in tokens:
        client.position(token)
    with client.socket(tokens[0], "?page") as socket:
        assert next_frame(socket, "clock")["seats"] == [*range(len(tokens))]
        client.play(tokens[1], client.position(tokens[1])["legal"][0])
        socket.send('{"type": "take_back"}')
        frame = json.loads(socket.recv(PATIENCE))
        assert frame["type"] == "answer" and "in secret" in frame["reason"]
    assert welcome(client, tokens[2], "clock")["seats"] == [*range(len(tokens))]
