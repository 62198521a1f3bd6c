"""A sheet gives the cards that its author sees, or a message at the row."""

import datetime
import io
import os
import zipfile
from pathlib import Path

import pytest

import rulekit
from rulekit import extras, limits
from rulekit.authoring.check import check
from rulekit.catalogue import Catalogue
from rulekit.web.requests import read_setup
from rulekit.web.shelf import Shelf
from tests.cards.sheets import (  # noqa: F401
    cards,
    column,
    folder,
    offered,
    refusal,
    shop,
    warnings,
    workbook,
)

PLAIN = 'name,cost,copies,text\nCafé,3,2,"Draw, then\nsay ""hi"";"\nToll Gate,0,1,\n'
TABS = 'name\tcost\tcopies\ttext\nCafé\t3\t2\t"Draw, then\nsay ""hi"";"\nToll Gate\t0\t1\t\n'
SEMICOLONS = TABS.replace("\t", ";")
ROWS = [
    ["Name", "Cost", "Copies", "Text"],
    ["Café", 3.0, "2", 'Draw, then\nsay "hi";'],
    ["Toll Gate", 0],
]
SAVED = {
    "commas": PLAIN,
    "semicolons": SEMICOLONS,
    "tabs": TABS,
    "a mark of UTF-8": PLAIN.encode("utf-8-sig"),
    "UTF-16": TABS.replace("\n", "\r\n").encode("utf-16"),
    "Windows-1252": SEMICOLONS.encode("cp1252"),
    "old line ends": PLAIN.replace("\n", "\r"),
    "loose accents": PLAIN.replace("é", "e\u0301"),
    "a title with commas": "My cards, draft 3, by me, for us, today\n\n" + SEMICOLONS,
    "a title that says name": "Name:,Shop,,\n" + PLAIN,
    "a stated separator": "sep=;\r\n" + SEMICOLONS,
    "empty rows": "\n,,,\n" + PLAIN.replace("\nToll", "\n,,,\n\nToll") + ",,,\n",
    "fractions of nothing": PLAIN.replace("3,2", "3.0,2.00"),
    "decimal commas": SEMICOLONS.replace("3;2", "3,0;2,0"),
    "capitals and spaces": PLAIN.replace("name,cost,copies,text", " NAME , Cost,COPIES\xa0, Text"),
    "headings twice": PLAIN.replace("\nToll", "\nname,cost,copies,text\nToll"),
    "a total": PLAIN + "Total,3,3,\n",
    "a total with no name": PLAIN + ",,3\n",
    "a short row": PLAIN.replace("0,1,", "0"),
    "a workbook": workbook(Sheet=ROWS),
    "a workbook with a margin": workbook(Notes=[["x"]], Set=[[], *([None, *r] for r in ROWS)]),
}


@pytest.mark.parametrize("sheet", SAVED.values(), ids=SAVED)
def test_a_sheet_gives_the_same_cards_however_it_is_saved(sheet):
    game = shop(sheet, test="card.cost < 9", file="cards.txt")
    found = [
        (c["title"], c["fields"]["cost"], c["copies"], c["text"]) for c in cards(game).values()
    ]
    assert found == [("Café", 3, 2, 'Draw, then\nsay "hi";'), ("Toll Gate", 0, 1, "")]
    assert offered(game) == ["buy café", "buy toll_gate"]
    assert [told for told in warnings(game) if "Windows-1252" not in told] == []


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Inn,three,1", "`three` is no whole number"),
        ("Inn,2*,1", "read_as: {'2*': 2}"),
        ("Inn,2.5,1", "smaller unit"),
        ("Inn,1.000,1", "digits alone"),
        ("Inn,99999999999,1", "no whole number"),
        ("Inn,yes,1", "no whole number"),
        ("Inn,2,-1", "number of copies"),
        ("Inn,2,many", "number of copies"),
        ("Inn,2,9999", "more than 10,000 pieces"),
        (",2,1", "no `name`"),
        ("Inn,2,1,Draw, then rest", "more cells than there are headings"),
        ('Inn,2,1,"Draw', "begins with a quote"),
        ("Inn,#REF!,1", "formula"),
        ("In\x1bn,2,1", "control character"),
        ("Inn,2,1," + "a" * 10_001, "10,000 characters"),
    ],
    ids=lambda given: given[:20],
)
def test_a_bad_cell_is_named_by_the_row_that_a_spreadsheet_shows(row, message):
    told = refusal(f"My cards\n{PLAIN}\n{row}\n", test="card.cost < 9")
    assert told.startswith("cards.csv:6 ") and message in told


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("", "cards.csv:1 this sheet is empty"),
        ("\nname,cost\n", "cards.csv:2 this sheet has headings, but no rows"),
        ("Set 1\nBird,cost\nWren,1", "cards.csv:2 this sheet has no column with the heading"),
        ("name,Cost,cost\nInn,1,2", "cards.csv:1 two columns would be the field `cost`"),
        (b"\xd0\xcf\x11\xe0 old", "old kind of workbook"),
        (workbook(Sheet=ROWS)[:-200], "damaged"),
        (workbook(Sheet=[*ROWS, ["Inn", "=B2+1"]]), "cards.csv:4 the formula in B4"),
        (workbook(Sheet=[*ROWS, ["Inn", datetime.date(2024, 1, 2)]]), "cards.csv:4 `2024-01-02`"),
        ("name\n" + "a\n" * 600_000, "larger than the limit"),
        ("name" + ",\n" * 200_000, "more than 500,000 cells"),
        ("name,a,b\n" + "x,1,1\n" * 8_000, "more than 50,000 values"),
    ],
    ids=range(11),
)
def test_a_sheet_that_gives_no_cards_says_why(sheet, message):
    assert message in refusal(sheet, test="card.cost < 9")


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("Card Name,cost\nInn,1", "cards.csv:1 no heading is `name`, so `Card Name` is read as it"),
        ("name,Qty\nInn,4", "cards.csv:1 `qty` is only a field here"),
        ("name,,cost\nInn,new,1", "cards.csv:2 this column has no heading"),
        ("name,cost\nInn,1\nMill,2\nBolt,X", "cards.csv:4 `X` is no whole number"),
        ("name,cost\nInn,1\nTotal,1", "cards.csv:3 `Total` is read as a piece"),
        ("name,a,b\nSET ONE\nA,1,1\nB,1,1\nC,1,1", "cards.csv:2 `SET ONE` is read as a piece"),
        ("name,cost\nInn,1\ninn,2", "cards.csv:3 `inn` is also the name at cards.csv:2"),
        ("name,Cards,+Cards\nInn,1,2", "cards.csv:1 two columns would be the field `cards`, so"),
        ("name,tags\nInn,deed\nRaid,deed attack", "cards.csv:3 `deed attack` is one tag"),
        (workbook(A=ROWS, B=ROWS), "shop.yaml:5 several tabs could hold these pieces"),
    ],
    ids=range(10),
)
def test_what_may_be_misread_gets_one_warning(sheet, message):
    (told,) = warnings(shop(sheet))
    assert told.startswith(message)


def test_odd_headings_become_fields_or_are_renamed():
    sheet = "#,Bird,Cost ($),2 Players,From,Notes,How many\n7,Wren,1,yes,Asia,tiny,3"
    game = shop(
        sheet,
        "columns: {bird: name, Notes: none}, copies: How many",
        "card.cost == 1 and card._2_players and card._from == asia",
    )
    fields = {"name": "wren", "column_1": 7, "cost": 1, "_2_players": True, "_from": "asia"}
    assert cards(game)["wren"]["fields"] == fields
    assert (cards(game)["wren"]["copies"], offered(game), warnings(game)) == (3, ["buy wren"], [])
    assert "`Bird: name`" in refusal(sheet, "columns: {name: Bird}")


def test_a_tab_is_chosen_by_name_and_merged_cells_fill_their_rows():
    rows = [["name", "set"], ["Inn", "Base"], ["Mill"], ["Raid"]]
    book = workbook(["B2:B3"], First=ROWS, Second=rows)
    assert column(shop(book, "tab: second"), "set") == ["base", "base", None]
    assert "`First` and `Second`" in refusal(book, "tab: Third")


def test_quotes_in_a_file_of_tabs_may_be_plain_letters():
    assert [*cards(shop('name\tcost\n"Big" Joe\t1\n6" Nail\t2'))] == ["big_joe", "6_nail"]


def test_a_workbook_that_unpacks_to_too_much_is_not_opened():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * (limits.WORKBOOK_BYTES + 1))
    assert "unpacked, this workbook is larger" in refusal(packed.getvalue())


def test_without_openpyxl_a_workbook_says_what_to_install(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    assert "rulekit-games[xlsx]" in refusal(workbook(Sheet=ROWS), file="cards.xlsx")


def test_only_a_file_in_the_rulesets_own_folder_is_read():
    outside = Path("../other.csv")
    outside.write_text(PLAIN, "utf-8")
    os.symlink(outside.absolute(), "link.csv")
    for name in ("../other.csv", "..\\other.csv", f"'{outside.absolute()}'", "link.csv", "../no"):
        assert "must lie in the folder" in refusal(None, file=name)
    Path("sets").mkdir()
    assert "there is no file `sets`" in refusal(None, file="sets")
    assert len(cards(shop(PLAIN, file="sets/base.csv"))) == 2
    assert "did you mean `base.csv`?" in refusal(None, file="sets/Base.csv")
    with pytest.raises(rulekit.RulesetError, match="in no file"):
        rulekit.loads(Path("shop.yaml").read_text("utf-8"))


def test_a_save_and_the_source_need_no_sheet():
    odd = (
        'name,Cost (€),text\n"a: {b} #c",1,"\'x\' \n\n  - [y]\u200d"\nnull,007,true\n火の玉,,3.50\n'
    )
    game = shop(odd)
    match = game.start(1)
    match.play(0, "buy 火の玉")
    Path("cards.csv").unlink()
    assert cards(rulekit.loads(game.source)) == cards(game)
    assert [card["text"] for card in cards(game).values()] == [
        "'x'\n\n  - [y]\u200d",
        "true",
        "3.50",
    ]
    assert rulekit.resume(match.to_dict()).view(0) == match.view(0)


def test_a_server_reads_a_changed_sheet_for_its_next_table():
    shop(PLAIN)
    shelf = Shelf(["shop.yaml"])
    setup = read_setup({"game": "shop"}, needs_seats=False)
    assert column(shelf.game(setup), "cost") == [3, 0]
    Path("cards.csv").write_text(PLAIN.replace("3,2", "5,2"), "utf-8")
    assert column(shelf.game(setup), "cost") == [5, 0]


def test_check_knows_which_sheet_to_watch_even_while_it_is_missing():
    shop(PLAIN)
    assert Path("cards.csv") in check(Catalogue(), "shop.yaml").files
    Path("cards.csv").unlink()
    assert Path("cards.csv") in check(Catalogue(), "shop.yaml").files


def test_a_sheet_without_headings_is_not_told_to_give_up_its_first_card():
    sheet = "THE KILN\t1\tDraw two.\nROPE\t2\tDraw one.\tScore it.\nINK\t10\tScore one.\n"
    assert "no row of headings" in refusal(sheet, file="cards.tsv")
    assert "columns: {Dish: name}" in refusal("Dish,Cost,2,3\nSoup,1,4,5\nTart,2,3,3\n")


def test_a_rule_can_name_a_cell_with_a_dot_and_is_told_of_one_with_other_signs():
    sheet = "name,tier,cost\nInk,Tier.LOW,2T/R\nRope,St. Ives,3B\nKiln,Tier.TOP,free\n"
    game = shop(sheet, test="card.tier in [tier_low, st_ives]")
    assert offered(game) == ["buy ink", "buy rope"]
    sheet = "name,cost\nInk,twig/resin\nRope,berry\n"
    assert "{'twig/resin': twig_resin}" in refusal(sheet, test="card.cost == twig_resin")
    game = shop(sheet, "read_as: {'twig/resin': twig_resin}", "card.cost == twig_resin")
    assert offered(game) == ["buy ink"]


@pytest.mark.parametrize("heading", ["Rules Text", "Effect", "Description"])
def test_a_text_under_another_heading_is_pointed_out(heading):
    sheet = f"name,{heading}\nInk,Draw two cards.\n"
    assert any("not the cards' text" in warning for warning in warnings(shop(sheet)))
    mended = shop(sheet, f"columns: {{{heading}: text}}")
    assert not any("text" in warning for warning in warnings(mended))


def test_a_field_is_found_by_one_word_of_its_heading():
    sheet = "name,Cost (gold)\nInk,2\n"
    in_itself = {"test": "cost(card) > 0", "more": "define: {cost(card): card.cost}"}
    assert "`cost_gold`" in refusal(sheet, **in_itself)
    assert "`cost_gold`" in refusal(sheet, "changes: {ink: {cost: 1}}")
    assert "cost(card)" not in refusal("name,price\nInk,2\n", **in_itself)


def test_lists_of_numbers_in_cells_are_not_taken_for_halves():
    sheet = "name;needs\nInk;2\nRope;3,4\nKiln;0,2,3\nMill;1\n"
    assert "a cell holds one value" in refusal(sheet, test="card.needs > 0")


def test_mended_lines_that_lie_far_apart_are_shown_without_those_between():
    far = "vars:\n" + "".join(f"  v{n}: 0\n" for n in range(9)) + "metrics: {m: cuont(shpo)}"
    refusal("name,cost\nInk,2\n", test="card.costs > 0", more=far)
    shown = [line for _, line in check(Catalogue(), "shop.yaml").repair.changed_lines]
    assert len(shown) == 2
    assert ("card.cost >" in shown[0], shown[1]) == (True, "metrics: {m: count(shop)}")


def test_an_effect_that_never_runs_is_not_sent_to_an_action_that_cards_react_to():
    effects = "{ink: {a_buy: end}, rope: {bought: end, while in: bag, after buy: end}}"
    game = shop("name\nInk\nRope\n", f"effects: {effects}", more="after: {buy: 'bought(card, me)'}")
    (hint,) = [w.hint for w in game.rules.warnings if "`a_buy`" in w.message]
    assert "`buy`" not in hint
