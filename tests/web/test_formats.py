"""What the server sends, its types in Python and in the pages, and schemas/ all agree."""

import json
from typing import get_args

import pytest
from jsonschema import Draft7Validator
from referencing import Registry, Resource

from rulekit.bundled import bundled_folder
from rulekit.web import formats
from rulekit.web.shelf import Shelf
from tests.web import page_types
from tests.web.serving import PATIENCE, in_thread

SCHEMAS = {
    path.name: json.loads(path.read_text("utf-8"))
    for path in bundled_folder("schemas").glob("*.json")
}
FRAME = SCHEMAS["frame.schema.json"]
KINDS = {get_args(kind.__annotations__["type"])[0]: kind for kind in get_args(formats.Frame)}


def test_the_pages_types_are_those_of_the_server():
    assert page_types.PATH.read_text("utf-8") == page_types.text(), (
        "run `python -m tests.web.page_types`"
    )


@pytest.mark.parametrize("rule", FRAME["allOf"], ids=["table", "update", "answer"])
def test_a_frames_type_has_each_key_of_its_schema_as_required_or_not(rule):
    kind = KINDS[rule["if"]["properties"]["type"]["const"]]
    parts = [rule["then"], *[FRAME["definitions"]["position"]] * ("allOf" in rule["then"])]
    required = {key for part in parts for key in part["required"]}
    optional = {key for part in parts for key in part["properties"]} - required
    assert required <= kind.__required_keys__ and optional == kind.__optional_keys__


@pytest.mark.parametrize("game", ["kleine-monster", "yacht", "crazy-eights"])
def test_the_frames_of_a_game_fit_their_schema_and_their_types(client, game):
    registry = Registry().with_resources((n, Resource.from_contents(s)) for n, s in SCHEMAS.items())
    validator, tokens = Draft7Validator(FRAME, registry=registry), client.tokens(game)
    with client.socket(tokens[0]) as socket:
        frames = [json.loads(socket.recv(PATIENCE))]
        for _ in range(4):
            mover = tokens[client.position(tokens[0])["view"]["to_move"][0]]
            client.play(mover, client.position(mover)["legal"][-1])
        socket.send(json.dumps({"type": "move", "id": 1, "move": "nonsense"}))
        while frames[-1]["type"] != "answer":
            frames.append(json.loads(socket.recv(PATIENCE)))
    assert {frame["type"] for frame in frames} == {"table", "here", "update", "answer"}
    for frame in frames:
        validator.validate(frame)
        kind = KINDS[frame["type"]]
        assert kind.__required_keys__ <= frame.keys() <= kind.__annotations__.keys()
    assert not validator.is_valid(frames[0] | {"view": {}})


def test_the_lobby_shows_an_icon_as_a_cover_and_outlives_a_look_in_mid_edit(tmp_path):
    path = tmp_path / "mine.yaml"
    rules = "rulekit: 1\nname: Mine\nplayers: 1\nrules: {play: 'win players[0]'}\n"
    path.write_text(f"{rules}look: {{icons: {{cover: X}}}}")
    with in_thread(tmp_path, Shelf([str(path)])) as client:

        def pictures():
            return client.http.get("/api/games").json()["games"][0]["pictures"]

        assert pictures()["icons"] == {"cover": "X"}
        path.write_text(f"{rules}look: {{art: {{cover: [7, {{at: [], rect: 1}}]}}, colours: 3}}")
        assert pictures()["art"] == {"cover": []}
