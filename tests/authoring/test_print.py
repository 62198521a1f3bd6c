"""`rulekit print`. Its pages are read, and drawn, by PDFium."""

from collections import Counter

import pypdfium2
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

import rulekit
from rulekit.authoring.paper.pieces import batches
from rulekit.authoring.paper.prototype import prototype
from rulekit.cli import main
from rulekit.look import look_of
from tests.conformance.shelf import Entry

MILLIMETRE = 72 / 25.4
EACH_WAY_TO_DRAW = """
backgammon go hex islanders kalah kids-of-catan leduc-poker ludo masquerade meadows oware
"""
FAIR = """
rulekit: 1
name: Fair {nb}
players: 2-3
dice: {weather: {faces: [sun, sun, hail]}}
pieces:
  cards:
    start: deck
    rows:
      - {name: Juggler, cost: 2, power: 7, copies: 10, tags: noisy, text: Draw **one** card.}
      - {name: TITLE, cost: 3, text: TEXT}
zones: {deck: {holds: cards, seen_by: nobody}}
rules: {play: shuffle deck}
look:
  colours: {cards: '#0000ff'}
  art: {juggler: [{rect: 0 0 100 100, fill: '#ff0000'}]}
"""
FIELD = """
rulekit: 1
name: Field
players: 2
zones: {field: {grid: SIZE}}
vars: {stone: {per: field, one_of: players}}
rules: {play: end}
"""


def fair(title="Parrot", text="Squawk."):
    return FAIR.replace("TITLE", title).replace("TEXT", text)


@pytest.fixture
def printed(tmp_path, capsys):
    def run(rules, *flags, code=0):
        (game := tmp_path / "game.yaml").write_text(rules, encoding="utf-8")
        with pytest.raises(SystemExit) as ending:
            main(["print", str(game), "--out", str(tmp_path / "game.pdf"), *map(str, flags)])
        said = capsys.readouterr()
        assert ending.value.code == code, said.err
        return None if code else pypdfium2.PdfDocument(tmp_path / "game.pdf"), said

    return run


def words(*pages):
    return " ".join(" ".join(page.get_textpage().get_text_bounded().split()) for page in pages)


def where(page, colour):
    """The middle of the pixels of one colour, in millimetres."""
    picture = page.render(scale=1 / MILLIMETRE).to_pil().convert("RGB")
    every = ((x, y) for x in range(picture.width) for y in range(picture.height))
    xs, ys = zip(*(at for at in every if picture.getpixel(at) == colour), strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("Letter", (215.9, 279.4))])
def test_every_copy_has_its_words_and_then_come_the_dice_and_the_rules(printed, paper, size):
    pages, said = printed(fair(), "--paper", paper)
    assert [each / MILLIMETRE for each in pages[0].get_size()] == pytest.approx(size, abs=0.1)
    fronts = words(pages[0], pages[2])
    for text in ("Juggler", "Draw **one** card.", "Power 7", "noisy"):
        assert fronts.count(text) == 10
    assert fronts.count("Parrot") == fronts.count("Squawk.") == 1
    assert Counter(words(pages[4]).split()) >= Counter(sun=2, hail=1)
    assert words(pages[5]).count("Fair {nb}") == 2 and "Shuffle the deck." in words(*[*pages][5:])
    assert "for 3." in said.out and "Pages 1-4: pieces and their backs" in said.out
    assert said.err == ""


def test_a_back_lies_behind_its_card_and_cut_marks_are_a_card_apart(printed):
    pages, _ = printed(fair().replace("copies: 10", "copies: 9").replace("juggler:", "parrot:"))
    front, back = where(pages[2], (255, 0, 0)), where(pages[3], (0, 0, 255))
    assert (front[0], 210 - back[0]) == pytest.approx((10.5 + 63 / 2,) * 2, abs=1.5)
    assert back[1] == pytest.approx(16.5 + 88 / 2, abs=1.5)
    margin = pages[0].render(scale=10 / MILLIMETRE).to_pil().convert("L")
    marks = {round(x / 10 - 0.5) for x in range(margin.width) if margin.getpixel((x, 140)) < 200}
    assert marks == {10, 73, 136, 199}


def test_a_text_that_does_not_fit_is_reported_and_printed_whole_inside_its_card(printed):
    pages, said = printed(fair(text="Squawk and think. " * 120 + "Last words."))
    assert "the words of `Parrot` don't fit" in said.err and "Juggler" not in said.err
    left, top = 10.5 + 63, 297 - 16.5
    card = [MILLIMETRE * each for each in (left, top - 88, left + 63, top)]
    inside = " ".join(pages[2].get_textpage().get_text_bounded(*card).split())
    assert inside.count("Squawk and think.") == 120 and "Last words." in inside


@pytest.mark.parametrize("title", ["Дракон", "Δράκος", "דרקון"])
def test_a_title_in_another_script_is_real_text(printed, title):
    pages, said = printed(fair(title))
    assert title in words(pages[2]) and said.err == ""


def test_a_letter_that_no_font_has_is_reported_until_a_font_is_given(printed, tmp_path):
    # No font has a letter of this plane, which is for private use.
    rules = fair("Parrot \U0010ab00")
    assert "no font here has" in printed(rules)[1].err
    font, pen = FontBuilder(1000), TTGlyphPen(None)
    pen.moveTo((0, 0)), pen.lineTo((0, 500)), pen.lineTo((500, 0)), pen.closePath()
    glyphs = dict.fromkeys([".notdef", "sign"], pen.glyph())
    font.setupGlyphOrder([*glyphs])
    font.setupCharacterMap({0x10AB00: "sign"})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (600, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Sign", "styleName": "Regular", "psName": "Sign"})
    font.setupOS2()
    font.setupPost()
    font.save(tmp_path / "sign.ttf")
    pages, said = printed(rules, "--font", tmp_path / "sign.ttf")
    assert said.err == "" and "\U0010ab00" in words(pages[2])


def test_a_board_too_large_for_a_page_is_parted_with_every_slot_on_it(printed):
    pages, said = printed(FIELD.replace("SIZE", "20x9"))
    board = [page for page in pages if "Field: field, row" in words(page)]
    assert len(board) == 2 and "the board" in said.out
    names = {f"{column}{row}" for column in "abcdefghijklmnopqrst" for row in range(1, 10)}
    assert names <= set(words(*board).split())
    assert "stone: 180 in all" in words(pages[0])


@pytest.mark.parametrize(
    ("rules", "flags", "code", "message"),
    [
        (fair(), ["--font", __file__], 1, "is no TrueType or OpenType font"),
        (fair(), ["--out", "rules.yaml"], 2, "must end in .pdf"),
        (fair(), ["--out", "no/such/folder.pdf"], 1, "can't write"),
        (fair().replace("copies: 10", "copies: 5001"), [], 1, "at most 5,000 can be printed"),
    ],
)
def test_what_cannot_be_printed_leaves_the_older_file(
    printed, tmp_path, rules, flags, code, message
):
    (tmp_path / "game.pdf").write_text("older")
    assert message in printed(rules, *flags, code=code)[1].err
    assert (tmp_path / "game.pdf").read_text() == "older"


@pytest.mark.parametrize("name", EACH_WAY_TO_DRAW.split())
def test_a_bundled_game_is_printed_with_all_its_words(name):
    made = prototype(Entry(name).fewest())
    assert (made.crowded, made.missing_letters) == ((), "")
    assert len(pypdfium2.PdfDocument(made.pdf)) == made.parts[-1].pages[-1]
    assert made.parts[:-1], "there is nothing but the rules"


def test_what_no_piece_shows_gets_a_score_sheet_or_a_word_before_the_rules(printed):
    pages, said = printed(
        "rulekit: 1\nname: Farm\nplayers: 2\nrules: {play: end}\nenums: {crops: [oats, rye]}\n"
        "zones: {pits: {line: 3}}\nvars:\n  stock: {per: [player, crops]}\n  year: 1\n"
        "  seeds: {per: pits}\n  plan: {per: player, seen_by: owner}\n"
    )
    assert "Page 2: a score sheet" in said.out
    assert "Player A Player B Stock: oats Stock: rye Year" in words(pages[1])
    for text in ("Page 1: the board.", "“seeds” with counters", "“plan” on slips of paper"):
        assert text in words(pages[2])


@pytest.mark.parametrize(("setup", "is_shown"), [("", True), ("shuffle field", False)])
def test_a_board_shows_its_set_up_unless_luck_decides_it(printed, setup, is_shown):
    pages, _ = printed(
        "rulekit: 1\nname: Zoo\nplayers: 2\nlook: {pieces: {beasts: {as: token}}}\n"
        "pieces: {beasts: {list: [yak, emu, gnu], start: field}}\nzones: {field: {grid: 3x3}}\n"
        f"rules: {{play: end, setup: '{setup}'}}\n"
    )
    assert "a1 b1 c1" in words(pages[1]) and ("emu" in words(pages[1])) == is_shown


def test_a_token_whose_words_are_too_small_is_reported(printed):
    _, said = printed(
        "rulekit: 1\nname: Zoo\nplayers: 2\nlook: {pieces: {beasts: {as: token}}}\n"
        f"pieces: {{beasts: {{list: [{'yak_' * 60}], start: pen}}}}\nzones: {{pen: {{}}}}\n"
        "rules: {play: end}\n"
    )
    assert "don't fit" in said.err


def test_a_card_that_is_only_a_number_names_its_field(printed):
    pages, _ = printed(
        "rulekit: 1\nname: Gale\nplayers: 2\nrules: {play: end}\n"
        "pieces: {weather: {each: {wind: 0..2}, start: sky}}\nzones: {sky: {holds: weather}}\n"
    )
    assert all(f"Wind {wind}" in words(pages[0]) for wind in range(3))


@pytest.mark.parametrize(("game", "stones"), [("checkers", 24), ("othello", 128)])
def test_players_who_never_gain_a_stone_get_only_those_that_they_start_with(game, stones):
    loaded = rulekit.load(game)
    assert [len(batch.pieces) for batch in batches(loaded, look_of(loaded))] == [stones]
