"""Hexagons, holes, maps, edges and corners have the slots and the neighbours that they should."""

import pytest

from tests.boards.table import game, refused, values

TOWNS = """
zones:
  towns:
    map: [{name: york, gold: 3}, leeds, {name: hull, gold: 1, port: true}, ely, isle]
    links:
      - {between: [york, leeds], miles: 24, direction: west}
      - {between: [york, hull], miles: 40}
      - {between: [leeds, hull], miles: 70}
      - {from: hull, to: ely, miles: 90, direction: downriver}
  routes: {edges: towns}
"""


@pytest.mark.parametrize(
    ("shape", "slots", "edges", "corners"),
    [
        ("hexagons: 1", 1, 6, 6),
        ("hexagons: 3", 19, 72, 54),
        ("hexagons: [3, 4, 5, 4, 3]", 19, 72, 54),
        ("hexagons: [3, 3, 3]", 9, 38, 30),
        ("hexagons: 4x2", 8, 35, 28),
        ("grid: 3x2", 6, 17, 12),
        ("grid: 3x3, without: b2", 8, 24, 16),
        ("grid: 7x7, without: [a1..b2, f1..g2, a6..b7, g7..f6]", 33, 80, 48),
    ],
)
def test_a_shape_has_its_slots_edges_and_corners(shape, slots, edges, corners):
    box = f"zones: {{sides: {{edges: land}}, land: {{{shape}}}, points: {{corners: land}}}}"
    counts = values(box, "count(land)", "count(sides)", "count(points)")
    assert counts == [str(slots), str(edges), str(corners)]
    assert (
        values(
            box,
            "all(count(neighbours(e, points)) == 2 for e in sides)",
            "all(count(neighbours(e, land)) in 1..2 for e in sides)",
            "all(s in neighbours(e, land) for s in land for e in neighbours(s, sides))",
            "all(count(neighbours(c)) == count(neighbours(c, sides)) for c in points)",
            "all(count(neighbours(s, sides)) == count(neighbours(s, points)) for s in land)",
        )
        == ["true"] * 5
    )


def test_a_hexagon_has_six_neighbours_and_no_north():
    assert values(
        "zones: {land: {hexagons: 3}}",
        "neighbours(land[c3])",
        "step(land[c3], north)",
        "ray(land[c1], north_east)",
        "row(land, 4)",
        "between(land[e1], land[a5])",
        "step(land[c3], north_west, 2)",
    ) == ["c4 d3 d2 c2 b3 b4", "none", "c2 c3 c4 c5", "a5 b5 c5", "d2 c3 b4", "a5"]


def test_a_hole_ends_a_ray_but_can_be_jumped():
    assert values(
        "zones: {land: {grid: 4x3, without: b2}}",
        "step(land[a2], east)",
        "ray(land[d2], west)",
        "step(land[a2], east, 2)",
        "row(land, 1)",
        "land[c2].column",
    ) == ["none", "c2", "c2", "a2 c2 d2", "2"]


@pytest.mark.parametrize("shape", ["grid: 9x9, without: e5", "hexagons: 5", "ring: 30", "line: 30"])
def test_a_step_that_is_worked_out_in_play_agrees_with_one_from_a_table(shape):
    box = f"zones: {{land: {{{shape}}}}}\nvars: {{far: 2, back: -3, up: 1}}"
    checks = (
        "step(s, way, far) == step(s, way, 2) and step(s, way, back) == step(s, way, -3)",
        "step(s, back, up) == step(s, -3, 1) and step(s, far) == step(s, 2)",
    )
    expressions = (f"all({check} for s in land for way in directions)" for check in checks)
    assert values(box, *expressions) == ["true", "true"]


def test_a_map_has_links_directions_and_fields():
    assert values(
        TOWNS + "vars: {two: 2}",
        "neighbours(towns[hull])",
        "neighbours(towns[ely]).empty",
        "step(towns[leeds], east)",
        "ray(towns[hull], downriver)",
        "step(towns[york], west, two)",
        "step(towns[leeds], west, 1 - two)",
        "neighbours(towns[york], routes)",
        "neighbours(routes[hull_ely], towns)",
        "sum(route.miles for route in routes)",
        "(town in towns where town.port)",
        "towns[leeds].gold",
    ) == [
        *("york leeds ely", "true", "york", "ely", "none", "york"),
        *("york leeds york hull", "hull ely", "224", "hull", "none"),
    ]


def test_a_map_that_is_named_like_a_chessboard_has_the_compass_for_directions():
    box = """
    zones:
      board: {map: [a1, d1, g1, d2, d3], links: [a1 - d1 - g1, d1 - d2 - d3]}
    vars: {man: {per: board, start: {d1: true, d2: true, d3: true}}}
    """
    assert values(box, "ray(board[a1], east)", "in_a_row(board[d2], man)", "board[g1].column") == [
        *("d1 g1", "3", "6")
    ]


def test_a_step_into_the_edges_or_corners_gives_the_one_on_that_side():
    box = "zones: {land: {hexagons: 2}, sides: {edges: land}, points: {corners: land}}"
    assert values(
        box,
        "step(land[b2], east, sides) == step(land[c2], west, sides)",
        "step(land[b1], north, points)",
        "step(land[b1], north, sides)",
        "step(sides[b1_e], east, land)",
    ) == ["true", "b1 n", "none", "c1"]


def test_each_player_has_the_edges_of_their_own_board():
    box = "zones: {farm: {grid: 2x1, per: player}, fences: {edges: farm}}"
    asked = "all(e.owner == p for p in players for s in p.farm for e in neighbours(s, p.fences))"
    assert values(box, asked, "count(players[1].fences)") == ["true", "7"]


@pytest.mark.parametrize(
    ("zones", "at", "message", "hint"),
    [
        ("t: {map: [york, hull], links: [york - hul]}", "hul", "not on the map", "`hull`"),
        ("t: {map: [york, hull], links: [york - rome]}", "rome", "not on the map", "add it"),
        ("t: {map: [york, hull], links: [york-hull]}", "york-hull", "two slots", "york - leeds"),
        ("t: {map: [york, hull], links: [york - york]}", "york", "to itself", "york - leeds"),
        ("t: {map: [york, york]}", "[york, york]", "twice", "delete"),
        ("t: {map: [york, hull], links: [{from: york}]}", "{from: york}", "which slots", "between"),
        ("t: {map: [{gold: 1}]}", "{gold: 1}", "no name", "name: york"),
        (
            "t: {map: [x, y, z], links: [{between: x - y, direction: east},"
            " {between: z - y, direction: east}]}",
            "east",
            "`west` from `y` leads to `x` already",
            "one slot",
        ),
        ("t: {grid: 3x3, without: d4}", "d4", "no slot `d4`", "`a1` to `c3`"),
        ("t: {grid: 1x1, without: a1}", "a1", "no slot at all", ""),
        ("t: {line: 3, links: [a - b]}", "links", "doesn't fit", "`map`"),
        ("t: {stack: 3}", "stack", "doesn't fit", "`ring`"),
        ("t: {ring: 3}, e: {edges: t}", "t", "has no edges", "`grid`"),
        ("land: {grid: 2x2}, e: {corners: lnad}", "lnad", "not a zone", "`land`"),
        ("e: {edges: e}", "e", "has no edges", "`grid`"),
        ("t: {hexagons: 0}", "0", "from 1 to", ""),
    ],
)
def test_a_mistake_in_a_board_is_named_where_it_stands(zones, at, message, hint):
    found = refused(f"zones: {{{zones}}}")
    assert (found[0], message in found[1], hint in (found[2] or "")) == (at, True, True), found


def test_places_of_different_boards_never_touch():
    box = "zones: {a: {grid: 2x2}, b: {grid: 2x2}, e: {edges: b}}"
    assert "never touches" in refused(box, "let x = neighbours(a[a1], e)")[1]


def test_a_field_of_links_that_nothing_can_read_is_warned_of():
    box = "zones: {t: {map: [x, y], links: [{between: [x, y], miles: 2}]}}"
    (warning,) = game(box, 'say "{t[x]}"').warnings
    assert (warning.span.text, "edges: t" in warning.hint) == ("miles", True)
