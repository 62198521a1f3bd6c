from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from rich.cells import cell_len
from rich.text import Text

import rulekit
from rulekit.bots.lineup import Lineup
from rulekit.bots.seats import parse_seats
from rulekit.terminal.draw.cards import draw_texts
from rulekit.terminal.draw.colours import terminal_colour
from rulekit.terminal.draw.look import Look
from rulekit.terminal.draw.menu import draw_menu
from rulekit.terminal.draw.table import draw_table
from rulekit.terminal.hot_seat import Sitting
from rulekit.terminal.layout import Layout
from tests.terminal.rulesets import HANDS, MARKS

SHELF = sorted(Path(__file__).parents[2].glob("rulesets/*.yaml"))

WHEEL = """
rulekit: 1
name: Wheel
players: 2
enums:
  boxes: [ones, twos]
zones:
  track: {ring: 8}
vars:
  angle: {start: 1}
  tally: {start: 5}
  sheet: {per: [player, boxes], start: 3}
actions:
  stop: {do: end}
rules:
  play: players[0] must stop
"""


def drawn(match, seat=0, width=80, has_colour=True):
    look = Look(match.game, has_colour=has_colour)
    return [line.plain for line in draw_table(look, match.view(seat), width)]


@pytest.mark.parametrize("path", SHELF, ids=lambda path: path.stem)
def test_every_game_fits_the_usual_screen_and_survives_a_tiny_one(path):
    game = rulekit.load(path)
    game = game.with_settings(game.player_range[-1]) if len(game.player_range) > 1 else game
    match, luck = game.start(1), Random(1)
    seats = parse_seats(["human"] + ["random"] * (game.players - 1), game.players)
    sitting, layout = (
        Sitting(match, Lineup(game, seats, 1)),
        Layout(Look(game), ["you"] * game.players),
    )
    while not match.over and match.decisions < 60:
        if match.decisions % 12 == 0:
            scene = sitting.scene(0 if 0 in match.to_move else None)
            scene = replace(scene, status=Text("Your move. " * 9))
            shown = "\n".join(line.plain for line in layout.fit(scene, 80, 23).lines)
            # The texts of cards come last, and may have to be scrolled to.
            assert "↑↓ scroll" not in shown or draw_texts(Look(game), scene.view, 80)
            assert all(f"Player {chr(65 + seat)}" in shown for seat in range(game.players))
        seat = luck.choice(match.to_move)
        sitting.play(seat, luck.choice(match.legal(seat)))
    for width, height in ((80, 23), (30, 10), (3, 1)):
        lines = layout.fit(sitting.scene(), width, height).lines
        assert len(lines) == height
        assert max(line.cell_len for line in lines) <= width


def test_a_grid_has_coordinates_and_wide_characters_line_up():
    look = "look: {seats: {marks: [fox, heart]}, icons: {fox: 狐狸, heart: ❤️}}"
    match = rulekit.loads(MARKS + look).start(1)
    for seat, move in ((0, "place a1"), (1, "place b1"), (0, "place c1"), (1, "place c2")):
        match.play(seat, move)
    second, first, letters = drawn(match)[9:12]
    assert first.split() == ["1", "狐狸", "❤", "狐狸"]
    assert letters.split() == ["a", "b", "c"]
    assert cell_len(second[: second.index("❤")]) == letters.index("c")
    assert cell_len(first[: first.index("❤")]) == letters.index("b")


def test_marks_that_differ_only_in_colour_become_letters_without_it():
    match = rulekit.loads(MARKS + "look: {seats: {colours: [red, gold]}}").start(1)
    match.play(0, "place a1")
    assert drawn(match)[10].split()[1] == "●"
    assert drawn(match, has_colour=False)[10].split()[1] == "A"


def test_a_grid_is_turned_for_the_far_seat():
    match = rulekit.loads(MARKS + "look: {zones: {board: {turned_for: [1]}}}").start(1)
    assert drawn(match, 1)[1].split()[0] == "1"
    assert drawn(match, 1)[11].split() == ["c", "b", "a"]


def test_a_ring_runs_clockwise_with_its_pawns_and_without_hidden_vars():
    look = "look: {vars: {angle: {as: pawn, on: track, offsets: [0, 12]}, tally: {as: hidden}}}"
    lines = drawn(rulekit.loads(WHEEL + look).start(1))
    top, middle, bottom = (line.replace("·", "").split() for line in lines[1:4])
    assert top == ["╭", "0", "A", "1", "2", "╮"]
    assert [middle[1], middle[-2]] == ["7", "3"]
    assert bottom == ["╰", "6", "B", "5", "4", "╯"]
    assert "tally" not in "".join(lines)


def test_a_score_sheet_has_a_column_for_each_player():
    rows = [line.split() for line in drawn(rulekit.loads(WHEEL).start(1))]
    assert rows[rows.index(["sheet", "A", "B"]) + 1] == ["ones", "3", "3"]


def test_a_board_is_laid_out_by_its_points():
    look = 'look: {board: {places: {track: "0,1 > 3,1 3,0 > 0,0"}}}'
    rows = [line.split() for line in drawn(rulekit.loads(WHEEL + look).start(1))]
    assert rows[1:3] == [list("7654"), list("0123")]


def test_hands_stand_side_by_side_and_the_other_is_face_down():
    assert drawn(rulekit.loads(HANDS).start(1))[-1].split() == ["hand", "otter", "hand", "▆▆"]


def test_many_moves_are_listed_within_the_lines_given():
    game = rulekit.loads(MARKS.replace("3x10", "19x19"))
    lines = draw_menu(Look(game), game.start(1).legal(0), 80, 4)
    assert len(lines) == 4
    assert "361 in all" in lines[-1].plain


def test_many_subsets_are_listed_by_their_items():
    game = rulekit.loads(
        "rulekit: 1\nname: Some\nplayers: 1\nrules: {play: players must lay}\n"
        "actions:\n  lay:\n    choose: some in subsets(1..9, 2, 4)\n"
    )
    lines = draw_menu(Look(game), game.start(1).legal(0), 80, 4)
    assert [line.plain for line in lines] == ["lay 2 to 4 of these:  1  2  3  4  5  6  7  8  9"]


@pytest.mark.parametrize(
    ("written", "style"),
    [("Orange", "#ffa500"), ("#f80", "#ff8800"), ("black", "default"), ("link http://x", "")],
)
def test_a_colour_is_a_readable_colour_or_nothing(written, style):
    assert terminal_colour(written) == style
