"""A tensor is read from the cells, but says only what the seat's view and events say."""

from collections import Counter
from random import Random

import numpy as np
import pytest

import rulekit
from rulekit.adapters.tensors import Encoder
from rulekit.engine.game import Match
from tests.adapters.shelf import every_game, loaded

ODDMENTS = """
rulekit: 1
name: Oddments
players: 2
enums: {colours: [red, blue]}
dice:
  coin: {faces: [red, blue, blue]}
  bones: {faces: [1, 2, 3], copies: 2, start: cup}
pieces:
  cards: {each: {rank: 1..4}, start: deck}
zones:
  deck: {holds: cards, seen_by: nobody}
  cup: {holds: bones, per: player, seen_by: others}
  rack: {holds: cards, per: player, line: 2, seen_by: owner}
vars:
  wear: {per: [player, cards], start: 0}
  drawn: {one_of: cards}
  debt: {per: colours, one_of: -3..3}
  spot: {one_of: rack}
actions:
  draw:
    choose: s in me.rack
    do: |
      move s.piece to deck
      shuffle deck
      drawn = deck.top
      move drawn to s
      wear[me][drawn] += 1
      drawn.face_up = roll(coin) == red
      debt[roll(coin)] = random(-3..3)
      spot = s
      roll(me.cup)
rules:
  setup: |
    for p in players:
      move top(deck, 2) to p.rack
  play: |
    take turns as p:
      p must draw
max_turns: 12
"""


def played(game, seed, most):
    """A random match, at each of its first decisions."""
    match, luck = game.start(seed), Random(seed)
    yield match
    while not match.over and match.decisions < most:
        seat = luck.choice(match.to_move)
        match.play(seat, luck.choice(match.legal(seat)))
        yield match


def look(piece):
    return "back of " + piece["kind"] if piece["hidden"] else piece["name"]


def looks_of(box, kinds):
    faces = [face.name for face in box.faces if face.kind in kinds]
    return faces + ["back of " + box.kinds[kind].name for kind in sorted(kinds)]


def piles_of(zone, shown):
    """A view leaves out the far slots of a table that grows."""
    if "slots" not in shown:
        return [shown["pieces"]]
    slots = {slot["name"]: slot.get("pieces", [slot["piece"]]) for slot in shown["slots"]}
    return [slots.get(name, []) for name in zone.slots.names]


def zone_parts(box, view):
    for zone in box.zones:
        columns = looks_of(box, zone.holds)
        rows = [
            [look(piece) for piece in pieces if piece]
            for shown in view["zones"]
            if shown["name"] == zone.name
            for pieces in piles_of(zone, shown)
        ]
        heights = [{name: height for height, name in enumerate(row, 1)} for row in rows]
        name = f"zones.{zone.name}"
        yield name, [row.count(c) for row in rows for c in columns]
        yield f"{name}.top", [row[-1:] == [c] for row in rows for c in columns]
        yield f"{name}.order", [row.get(c, 0) for row in heights for c in columns]


def holders(data):
    """The table, and each player, slot and piece in a view."""
    if isinstance(data, dict) and "tables" in data:
        yield data
    for inner in data.values() if isinstance(data, dict) else data:
        if isinstance(inner, dict | list):
            yield from holders(inner)


def word(value):
    if not isinstance(value, dict):
        return str(value).lower() if isinstance(value, bool | None) else str(value)
    return (
        look(value["piece"])
        if "piece" in value
        else value.get("place") or "ABCDEFGHIJKL"[value["seat"]]
    )


def var_row(box, var, value):
    if var.type.sort.name in ("NUMBER", "FLAG"):
        return [value or 0, value is None][: 1 + var.type.optional]
    if var.type.sort.name == "PIECE":
        return [word(value) == column for column in looks_of(box, var.type.members)]
    columns = dict.fromkeys(box.word(var.type, v) for v in var.one_of.values if v != var.type.none)
    return [word(value) == column for column in columns]


def check_against_view(game, parts, view):
    box, seats = game.runtime.box, range(game.players)
    expected = dict(zone_parts(box, view)) | {
        "seat": [seat == view["seat"] for seat in seats],
        "to_move": [seat in view["to_move"] for seat in seats],
        "turn_of": [seat == view["turn_of"] for seat in seats],
        "out": [player["out"] for player in view["players"]],
        "turns": [view["turns"]],
    }
    for name, die in box.dice.items():
        faces = dict.fromkeys(box.word(die.faces.type, face) for face in die.faces.values)
        shown = view["dice"][name]
        expected[f"dice.{name}"] = [shown is not None and word(shown) == face for face in faces]
    for name, part in parts.items():
        if name.startswith("vars."):
            var = box.vars[name.split(".")[1]]
            values = [h["vars"][var.name] for h in holders(view) if var.name in h["vars"]]
            values += [v for h in holders(view) for v in h["tables"].get(var.name, {}).values()]
            if name.endswith(".seen"):
                assert part.sum() == len(values), name
                continue
            rows = [tuple(var_row(box, var, value)) for value in values]
            read = list(map(tuple, part.reshape(var.size, -1).tolist()))
            if (
                var.is_secret
                or len(var.per) > 1
                or any(zone.grows for zone in box.zones)
                or any(key.type.sort.name == "PIECE" for key in var.per)
            ):
                # A view lists these by their holder, and leaves out what is hidden.
                rows, read = Counter(filter(any, rows)), Counter(filter(any, read))
            assert read == rows, name
        elif name == "picked":
            assert part.sum() == len((view["question"] or {}).get("picked", ()))
        elif name != "question" and not name.endswith(".remembered"):
            assert part.ravel().tolist() == expected[name], name


def check_game(game):
    encoder, questions = Encoder(game, "a test"), set()
    low, high = encoder.bounds()
    for match in played(game, 1, 40):
        seat = match.decisions % game.players
        tensor, view = encoder.encode(match, seat), match.view(seat)
        assert (low <= tensor).all() and (tensor <= high).all()
        check_against_view(game, encoder.parts(tensor), view)
        asked = view["question"] and view["question"] | {"picked": None}
        questions.add((str(asked), encoder.parts(tensor)["question"].tobytes()))
    assert len(questions) == len(dict(questions)) == len({column for _, column in questions})


@every_game
def test_what_is_seen_can_be_rebuilt_from_the_view(name):
    check_game(loaded(name))


def test_so_can_secret_dice_and_vars_that_name_or_belong_to_pieces():
    check_game(rulekit.loads(ODDMENTS))


def other_worlds(match, luck, tries):
    """The same moves after other luck: two of chance's picks change places, or one is new."""
    save = match.to_dict()
    steps = [save["opening"], *(entry.get("chance", []) for entry in save["log"])]
    picks = [(step, at) for step, made in enumerate(steps) for at in range(len(made))]
    for _ in range(tries if picks else 0):
        changed = [made.copy() for made in steps]
        (a, i), (b, j) = luck.choice(picks), luck.choice(picks)
        if luck.random() < 0.5:
            changed[a][i], changed[b][j] = changed[b][j], changed[a][i]
        else:
            del changed[a][i:]
        try:
            twin = Match(match.game, luck.getrandbits(32), opening=changed[0])
            for (seat, move), chance in zip(match.history, changed[1:], strict=True):
                twin._play(seat, move, chance)
        except (rulekit.IllegalMove, rulekit.RuleError):
            continue
        if twin.full_view() != match.full_view():
            yield twin


@every_game
def test_what_is_remembered_follows_from_the_view_and_events(name):
    game, luck, compared = loaded(name), Random(0), 0
    if not game.runtime.box.has_secrets:
        assert not [part for part in named_parts(game.start(0), 0) if "remembered" in part]
        return
    encoder = Encoder(game, "a test")
    for seed, length in enumerate([0, 1, 4, 9, 20]):
        *_, match = played(game, seed, length)
        told = [(match.view(seat), match.events(seat)) for seat in range(game.players)]
        for twin in other_worlds(match, luck, 16):
            for seat, (view, events) in enumerate(told):
                if twin.view(seat) == view and twin.events(seat) == events:
                    assert np.array_equal(encoder.encode(twin, seat), encoder.encode(match, seat))
                    compared += 1
    save = match.to_dict()
    assert compared or not (save["opening"] or any(entry.get("chance") for entry in save["log"]))


def named_parts(match, seat):
    encoder = Encoder(match.game, "a test")
    return encoder.parts(encoder.encode(match, seat))


@pytest.mark.parametrize("seed", range(4))
def test_a_look_is_remembered_in_its_place_by_the_seat_that_had_it(seed):
    match = loaded("kleine-monster").start(seed)
    match.play(1, "peek c1")
    colour = match.events(1)[-1]["pieces"][0]["piece"]["name"]
    onlooker, looker = (named_parts(match, seat)["zones.layout.remembered"] for seat in range(2))
    assert np.argwhere(looker).tolist() == [
        [1, 0, 2, ["red", "blue", "green", "yellow"].index(colour)]
    ]
    assert not onlooker.any()
