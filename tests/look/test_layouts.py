from itertools import combinations
from math import dist
from random import Random

import pytest

import rulekit
from rulekit.look import look_of

START = """
rulekit: 1
name: Ground
players: 2
actions: {stop: {during: turn, do: end}}
rules: {play: "players[0] must turn"}
"""


@pytest.fixture
def look(tmp_path):
    def resolved(more, start=START):
        (path := tmp_path / "ground.yaml").write_text(start + more, encoding="utf-8")
        return look_of(rulekit.load(path))

    return resolved


@pytest.fixture
def layout(look):
    def of(zone, wishes="{}"):
        written = f"zones: {{land: {zone}}}\nlook: {{zones: {{land: {wishes}}}}}"
        return look(written)["zones"]["land"]["layout"]

    return of


def a_map(links):
    names = dict.fromkeys(f"town{end}" for link in links for end in link)
    written = ", ".join(f"town{a} - town{b}" for a, b in links)
    return f"{{map: [{', '.join(names)}], links: [{written}]}}"


def middles(layout):
    return {
        name: tuple(round(sum(axis) / len(outline), 2) for axis in zip(*outline, strict=True))
        for name, outline in layout["outlines"].items()
    }


def crossings(layout):
    def is_split(line, other):
        (x, y), (far_x, far_y) = line
        first, second = ((far_x - x) * (b - y) - (far_y - y) * (a - x) for a, b in other)
        return first * second < -1e-6

    lines = [link["ends"] for link in layout["links"]]
    return sum(is_split(a, b) and is_split(b, a) for a, b in combinations(lines, 2))


RING = [(at, (at + 1) % 12) for at in range(12)]
TREE = [(at, (at - 1) // 2) for at in range(1, 15)]
WHEEL = [(0, at) for at in range(1, 7)] + [(at, at % 6 + 1) for at in range(1, 7)]
MESH = [(at, at + 5) for at in range(15)] + [(at, at + 1) for at in range(20) if at % 5 < 4]
ISLANDS = [(0, 1), (1, 2), (2, 0), (3, 4), (4, 5), (5, 3), (6, 7)]


@pytest.mark.parametrize("links", [RING, TREE, WHEEL, MESH, ISLANDS])
def test_a_map_that_can_be_flat_is_laid_out_with_no_crossings(layout, links):
    assert crossings(layout(a_map(Random(1).sample(links, len(links))))) == 0


@pytest.mark.parametrize("size", [9, 60])
def test_no_slots_of_a_tangled_map_overlap(layout, size):
    links = Random(size).sample([*combinations(range(size), 2)], 3 * size)
    assert min(dist(a, b) for a, b in combinations(middles(layout(a_map(links))).values(), 2)) > 1.5


def test_a_map_keeps_to_the_compass(layout):
    at = middles(
        layout(
            "{map: [hall, loft, shed, yard, well],"
            " links: [{between: [hall, loft], direction: north},"
            " {between: [hall, shed], direction: west},"
            " {from: hall, to: yard, direction: south_east},"
            " yard - well - shed]}"
        )
    )
    across, down = ({name: at[name][n] - at["hall"][n] for name in at} for n in (0, 1))
    assert across["loft"] == 0 > down["loft"]
    assert across["shed"] < 0 == down["shed"]
    assert across["yard"] > 0 < down["yard"]


def test_two_links_between_the_same_slots_lie_apart(look):
    zones = look(
        "zones: {land: {map: [hull, ely], links: [hull -> ely, ely -> hull]}, ways: {edges: land}}"
    )["zones"]
    assert dist(*middles(zones["ways"]["layout"]).values()) == pytest.approx(0.5, abs=0.02)
    assert [link["is_one_way"] for link in zones["land"]["layout"]["links"]] == [True, True]


def test_typed_places_move_a_map_and_keep_its_links(look):
    found = look(
        "zones: {land: {map: [hull, ely], links: [hull - ely]}}\n"
        "look: {board: {places: {land: '0,0 3,4'}}}"
    )
    assert found["board"] is None
    assert found["zones"]["land"]["layout"]["links"][0]["ends"] == ((0, 0), (3, 4))


def test_a_rim_goes_round_the_sides_that_are_named(layout):
    rim = layout("{hexagons: 3x3}", "{rim: {north: 0, west: 1, east: gold, south: 7}}")["rim"]
    owners = [side["owner"] for side in rim]
    assert {owner: owners.count(owner) for owner in owners} == {0: 6, 1: 5, "#ffd700": 5}
    assert all(y < -1.9 for side in rim if side["owner"] == 0 for _, y in side["ends"])


def test_crossings_are_joined_along_the_rows_and_columns_but_not_over_a_hole(layout):
    found = layout("{grid: 3x3, without: [b2]}", "{as: crossings}")
    assert (found["form"], len(found["links"])) == ("point", 8)
    assert sorted(ruler["text"] for ruler in found["rulers"]) == [*"123abc"]


@pytest.mark.parametrize(("end", "side"), [("right", 1), ("left", -1)])
def test_a_folded_ring_goes_along_the_near_row_and_back_along_the_far_one(layout, end, side):
    at = middles(layout("{ring: 4}", f"{{folded: {end}}}"))
    assert [*at.values()] == [(0, 0.5), (side, 0.5), (side, -0.5), (0, -0.5)]


@pytest.mark.parametrize(
    ("choose", "tile", "zone"),
    [
        ("[steps in rotations(bag.top)], do: end", None, "bag"),
        ("[tile in bag, steps in rotations(tile)], do: end", "tile", None),
        ("[tile in bag, steps in 0..3], do: tile.rotation = steps", "tile", None),
    ],
)
def test_a_choice_that_turns_a_tile_is_known(look, choose, tile, zone):
    found = look(
        "pieces: {tiles: {turns: rotation, start: bag,"
        " list: [{north: 1, east: 2, south: 3, west: 4}]}}\n"
        "zones: {bag: {holds: tiles}}",
        START.replace("actions: {", f"actions: {{lay: {{during: turn, choose: {choose}}}, "),
    )
    assert found["actions"]["lay"]["turns"] == {"choice": "steps", "tile": tile, "zone": zone}
    assert found["actions"]["stop"]["turns"] is None
