"""Groups, connection, distance and paths."""

from itertools import product
from random import Random

import pytest

from rulekit import RuleError
from tests.boards.table import game, refused, said, values
from tests.boards.test_shapes import TOWNS
from tests.conformance.backends import assert_same_games

FIELD = """
zones: {land: {grid: 4x3}, walls: {edges: land}}
vars:
  rock: {per: land, start: {b1: true, b2: true, c3: true}}
  wall: {per: walls, start: {a1_n: true}}
define:
  open: c in land where not c.rock
"""


def test_a_group_joins_squares_by_their_sides_unless_it_is_given_directions():
    assert values(
        FIELD,
        "group(land[b1], c in land where c.rock)",
        "group(land[b1], c in land where c.rock, directions)",
        "group(land[a1], c in land where c.rock).empty",
        "count(group([land[a1], land[d3]], open))",
        "connected(column(land, 0), column(land, 3), open)",
        "connected(column(land, 0), column(land, 3), open, directions)",
    ) == ["b1 b2", "b1 b2 c3", "true", "9", "false", "true"]


def test_a_distance_counts_steps_onto_open_slots_from_anywhere():
    assert values(
        FIELD,
        "distance(land[a1], land[d3])",
        "distance(land[a1], land[a1], open)",
        "distance(land[b1], land[b3], open)",
        "path(land[b1], land[b3], open)",
        "distance(land[a1], land[d1], open)",
        "path(land[a1], land[d1], open).empty",
        "distance(land[a1], row(land, 2), w in walls where not w.wall)",
    ) == ["5", "0", "4", "a1 a2 a3 b3", "none", "true", "3"]


def test_a_way_on_a_map_follows_one_way_links_and_adds_up_a_cost():
    assert values(
        TOWNS,
        "distance(towns[leeds], towns[ely])",
        "distance(towns[leeds], towns[ely], miles)",
        "path(towns[leeds], towns[ely], miles)",
        "distance(towns[ely], towns[hull], routes)",
        "connected(towns[leeds], towns[hull], r in routes where r.miles < 40)",
        "group(towns[york], r in routes where r.miles < 50)",
        "group(routes[york_leeds], routes + (t in towns where t.gold != 3))",
        "distance(towns[york], towns[isle])",
    ) == [
        *("2", "154", "york hull ely", "none", "false", "york leeds hull"),
        *("york leeds leeds hull york hull hull ely", "none"),
    ]


def test_a_search_inside_the_same_search_keeps_its_own_marks():
    box = FIELD + "  region(c): group(c, open)\n  size(c): count(region(c))\n"
    asked = (
        "count(true for a in region(land[a1]) for b in region(a))",
        "count(group(land[d1], c in land where not c.rock and size(c) == 5))",
    )
    assert values(box, *asked) == ["16", "5"]


@pytest.mark.parametrize("seed", range(6))
def test_least_costs_agree_with_floyd_and_warshall(seed):
    luck, names = Random(seed), "pqrstuvw"
    least = {(a, b): 0 if a == b else None for a, b in product(names, names)}
    links = []
    for _ in range(11):
        (a, b), cost, is_one_way = luck.sample(names, 2), luck.randrange(9), luck.random() < 0.4
        ends = f"from: {a}, to: {b}" if is_one_way else f"between: [{a}, {b}]"
        links.append(f"{{{ends}, cost: {cost}}}")
        for pair in [(a, b), (b, a)][: 2 - is_one_way]:
            least[pair] = cost if least[pair] is None else min(cost, least[pair])
    for via, a, b in product(names, repeat=3):
        if None not in (least[a, via], least[via, b]):
            ways = (least[a, b], least[a, via] + least[via, b])
            least[a, b] = min(way for way in ways if way is not None)
    box = f"zones:\n  e: {{edges: m}}\n  m: {{map: {[*names]}, links: [{', '.join(links)}]}}"
    play = 'for a in m:\n  for b in m: say "{distance(a, b, cost)}"'
    assert said(game(box, play).start()) == [str(cost).lower() for cost in least.values()]


def test_both_back_ends_search_alike():
    box = """
    zones: {land: {hexagons: 3}, sides: {edges: land}}
    vars:
      height: {per: land, one_of: 0..3, start: 0}
      shut: {per: sides, start: false}
    actions:
      raise: {choose: c in land where c.height < 3, do: c.height += 1}
      close: {choose: e in sides where not e.shut, do: e.shut = true}
    metrics:
      lake: count(group(land[c3], c in land where c.height == 0))
      climb: distance(row(land, 0), row(land, 4), height)
      way: sum(index(c) for c in path(land[c1], land[c5], e in sides where not e.shut))
    """
    play = "repeat 25:\n  players[0] must raise\n  players[1] must close"
    results = assert_same_games(game(box, play), None, 20)
    assert len({result["metric way"] for result in results}) > 3


def test_a_cost_below_zero_or_of_none_is_a_fault():
    with pytest.raises(RuleError, match="a `gold` on the way is"):
        values(TOWNS, "distance(towns[york], towns[hull], gold)")


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("group(land[a1], land[a1].rock)", "a collection of slots is needed"),
        ("group(land[a1], open, open)", "one collection too many"),
        ("connected(land[a1], walls[a1_n], open)", "is not in `land`"),
        ("distance(land[a1], land[b1], rock)", "is no number"),
        ("group(land[a1], walls, straight)", "has no directions"),
        ("group(land + walls, open)", "begins in one zone"),
    ],
)
def test_a_search_that_makes_no_sense_is_refused(expression, message):
    assert message in refused(FIELD, f"let x = {expression}")[1]
