"""Slots that hold several pieces, tiles that turn, and tables that grow."""

import pytest

from rulekit import RuleError
from rulekit.testing import assert_sound
from tests.boards.table import game, legal, refused, values
from tests.conformance.backends import assert_same_games

STACKS = """
pieces: {discs: {each: {size: 1..4}, start: bag}}
zones:
  bag: {}
  pegs: {line: [left, middle, right], stack: 3}
  plate: {line: [only]}
"""
TILES = """
pieces:
  tiles:
    turns: rotation
    start: bag
    list:
      - {name: bend, north: road, east: road, south: field, west: field}
      - {name: lane, north: road, east: field, south: road, west: field}
      - {name: lawn, north: field, east: field, south: field, west: field}
zones:
  bag: {}
  table: {grid: 5x5, grows: true}
define:
  tile(word): first(t in tiles where t.name == word)
actions:
  lay:
    choose: [spot in table.frontier, turn in rotations(bag.bottom)]
    when: fits(bag.bottom, spot, turn)
    do: |
      bag.bottom.rotation = turn
      move bag.bottom to spot
"""


def test_a_stack_is_in_order_from_the_bottom_and_has_a_top():
    given = "move top(bag, 3) to pegs[left]\nmove first(pegs[left].pieces) to pegs[right]"
    assert values(
        STACKS,
        "pegs[left].pieces",
        "pegs[left].piece.size",
        "count(pegs.pieces)",
        "pegs[right].piece.slot",
        "(slot in pegs + plate where slot.empty)",
        "any(slot.full for slot in pegs + plate)",
        given=given,
    ) == ["the 3 4", "4", "3", "right", "middle only", "false"]


def test_a_full_stack_takes_no_more():
    with pytest.raises(RuleError, match="`pegs-left` is full"):
        game(STACKS, "move bag to pegs[left]").start()
    assert "can't be shuffled" in refused(STACKS, "shuffle pegs")[1]


def test_a_view_has_each_stack_whole_and_its_top_as_the_piece():
    view = game(STACKS, "move top(bag, 2) to pegs[middle]").start().view(0)
    _, (_, slot, _), (plain,) = (zone.get("slots") for zone in view["zones"])
    assert ([p["name"] for p in slot["pieces"]], slot["piece"]["name"]) == (["3", "4"], "4")
    assert "pieces" not in plain


@pytest.mark.parametrize("seen_by", ["everyone", "nobody"])
def test_any_piece_of_a_stack_can_be_chosen_and_moved(seen_by):
    box = f"""
    pieces: {{chips: {{each: {{colour: [red, blue]}}, copies: 3, start: pegs}}}}
    zones:
      pegs: {{ring: 3, stack: 3, seen_by: {seen_by}}}
      plate: {{line: [only]}}
    actions:
      shift:
        choose: [chip in pegs.pieces + plate.pieces, slot in pegs + plate where not slot.full]
        do: move chip to slot
    metrics: {{first: 'count(pegs[0].pieces)'}}
    """
    played = game(box, "repeat 12: players[0] must shift")
    chip = "pegs-2-blue" if seen_by == "everyone" else "pegs-2-#2"
    assert f"shift {chip} plate-only" in legal(played.start())
    assert len({row["metric first"] for row in assert_same_games(played, None, 20)}) > 2
    assert_sound(played, games=10)


def test_a_turned_tile_shows_its_sides_further_round():
    assert values(
        TILES,
        "distinct(side(tile(bend), way) for way in straight)",
        "side(tile(bend), south)",
        "side(tile(bend), west, 3)",
        "side(tile(bend), north_east)",
        "rotations(tile(bend))",
        "rotations(tile(lane))",
        "rotations(tile(lawn))",
        given="tile(bend).rotation = 1",
    ) == ["field road", "road", "road", "none", "0 1 2 3", "0 1", "0"]


def test_a_table_grows_from_its_middle_by_tiles_whose_sides_match():
    match = game(TILES, "repeat 3: players[0] must lay").start()

    def shown():
        return [slot["name"] for slot in match.view(0)["zones"][1]["slots"]]

    assert (legal(match), shown()) == ([f"lay c3 {turn}" for turn in range(4)], ["c3"])
    match.play(0, "lay c3 1")
    assert legal(match) == ["lay b3 0", "lay c2 0", "lay c4 1", "lay d3 1"]
    assert shown() == ["c2", "b3", "c3", "d3", "c4"]
    match.play(0, "lay d3 1")
    assert legal(match) == ["lay b3 0", "lay c4 0", "lay d2 0", "lay d4 0"]


def test_hexagonal_tiles_turn_by_sixths():
    box = """
    pieces:
      tiles:
        turns: rotation
        copies: 2
        start: bag
        list: [{north_east: 1, east: 2, south_east: 3, south_west: 4, west: 5, north_west: 6}]
    zones: {bag: {}, table: {hexagons: 2}}
    """
    fitting = "(n in rotations(bag.top) where fits(bag.top, table[c2], n))"
    assert values(box, fitting, given="move bag.top to table[b2]") == ["3"]


def test_pieces_without_sides_do_not_turn():
    assert "no sides to turn" in refused(STACKS.replace("start:", "turns: way, start:"))[1]
    assert "has no sides" in refused(STACKS, "let x = fits(bag.top, pegs[left])")[1]


def test_what_stands_on_a_tile_does_not_hide_its_sides():
    box = TILES.replace("grows: true", "stack: 3").replace(
        "pieces:", "pieces:\n  pawns: {copies: 1, start: bag}"
    )
    asked = ("fits(tile(lawn), table[d3])", "fits(tile(lawn), table[b3])")
    stood = "move tile(bend) to table[c3]\nmove pawns[0] to table[c3]"
    bare = values(box, *asked, given="move tile(bend) to table[c3]")
    assert values(box, *asked, given=stood) == bare
    assert bare[0] != bare[1]
    covered = f"{stood}\nmove tile(lane) to table[c3]"
    assert values(box, *asked, given=covered) == [bare[1]] * 2


@pytest.mark.parametrize(
    ("sides", "message", "hint"),
    [
        ("north: road, east: road, south: field", "none of them has `west`", "each side"),
        ("north: road, south: road", "none of them has `east` or `west`", "each side"),
        ("east: 1, west: 1, north_east: 2, south_west: 2", "`south_east` or `north_west`", "each"),
        ("east: 1, west: 1, northeast: 2", "`northeast` is no direction", "`north_east`"),
        ("n: 1, e: 1, s: 2, w: 2", "`n` is no direction", "`north`, `east`, `south` and `west`"),
    ],
)
def test_a_tile_does_not_turn_past_a_missing_side(sides, message, hint):
    box = f"pieces: {{t: {{turns: way, start: bag, list: [{{{sides}}}]}}}}\nzones: {{bag: {{}}}}"
    _, said, hinted = refused(box)
    assert message in said
    assert hint in hinted


def test_a_square_tile_is_not_fitted_on_hexagons():
    box = TILES.replace("grid: 5x5", "hexagons: 3")
    assert "a side `north`" in refused(box, "let x = fits(bag.top, table[c3])")[1]
