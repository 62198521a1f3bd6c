"""Rules name a map's towns, find the roads between them, and move pawns among walls."""

from tests.boards.table import game, refused, values
from tests.conformance.backends import assert_same_games

TOWNS = """
zones:
  towns:
    map: [york, leeds, hull, ely]
    links:
      - {between: [york, leeds], toll: 1}
      - {between: [york, leeds], toll: 4}
      - {from: leeds, to: hull, toll: 2}
      - {between: [hull, ely], toll: 0}
  roads: {edges: towns}
vars:
  at: {one_of: towns, start: york}
  paid: 0
"""
WALLS = """
pieces: {pawns: {copies: 1, start: box}}
zones: {box: {}, board: {grid: 3x3}, gaps: {edges: board}, posts: {corners: board}}
"""


def test_the_edges_between_two_slots_are_those_that_both_touch():
    tolls = "sum(road.toll for road in between({}, roads))".format
    asked = (tolls("york, leeds"), tolls("hull, leeds"))
    apart = ("count(between(york, hull, roads))", "count(between(york, york, roads))")
    assert values(TOWNS, *asked, *apart) == ["5", "2", "0", "0"]


def test_squares_share_an_edge_and_two_corners_or_only_a_corner():
    pairs = [f"board[a1], board[{to}], {zone}" for to in ("b1", "b2") for zone in ("gaps", "posts")]
    counts = (f"count(between({pair}))" for pair in (*pairs, "posts[a1_ne], posts[a1_se], gaps"))
    assert values(WALLS, *counts) == ["1", "2", "0", "1", "1"]


def test_a_toll_is_paid_alike_on_both_back_ends():
    travel = """
    actions:
      travel:
        choose: town in neighbours(at)
        do: |
          paid += first(between(at, town, roads)).toll
          at = town
    metrics: {tolls: paid}
    """.replace("\n    ", "\n")
    played = game(TOWNS + travel, "repeat 6: players[0] must travel")
    assert len({row["metric tolls"] for row in assert_same_games(played, None, 20)}) > 2


def test_lines_on_a_map_without_directions_are_refused_for_the_edge():
    _, message, hint = refused(TOWNS, "let road = between(at, hull)")
    assert "has no lines" in message
    assert "first(between(at, hull, roads))" in hint
    assert "first(" in refused(TOWNS, "paid = between(at, hull, roads).toll")[2]


def test_a_slot_goes_by_its_bare_name_where_a_slot_is_needed():
    asked = ("distance(york, [ely, hull], toll)", "count(neighbours(hull))")
    tests = ("at == hull", "hull == at", "at in [hull, ely]", "at == york", "at in [york, ely]")
    numbers = (f"(1 if {test} else 0)" for test in tests)
    assert values(TOWNS, *asked, *numbers, given="at = hull") == [*"3111100"]


def test_a_bare_name_is_no_slot_if_several_have_it():
    twice = "zones: {a: {map: [york, ely]}, b: {map: [york, hull]}}"
    assert "a slot is needed" in refused(twice, "let x = neighbours(york)")[1]
    each = "zones: {farm: {line: [barn, yard], per: player}}"
    assert "p.farm[barn]" in refused(each, "let x = neighbours(barn)")[2]


def test_a_way_begins_at_a_pawn_though_the_board_has_edges():
    way = "distance(pawns[0].slot, board[c1], gap in gaps where gap != gaps[a1_e])"
    assert values(WALLS, way, given="move box.top to board[a1]") == ["4"]
    _, message, hint = refused(WALLS, "move box.top to gaps[a1_e]")
    assert (message, "holds: pawns" in hint) == ("`gaps` holds no pieces", True)


def test_a_way_from_a_piece_that_may_lie_in_two_zones_names_them():
    box = WALLS.replace("box: {}", "box: {line: 2}")
    _, message, hint = refused(box, "let n = distance(pawns[0].slot, board[c1])")
    assert "`box` or `board`" in message
    assert "`holds`" in hint
