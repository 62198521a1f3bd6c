"""Pieces with titles: their names, fields and tags, and what a variant changes of them."""

from pathlib import Path

import pytest

import rulekit
from rulekit.source.schema import schema_errors
from tests.cards.sheets import cards, column, folder, offered, refusal, shop, warnings  # noqa: F401

SHEET = """\
name,cost,copies,tags,text
Toll Gate,3,2,"Deed, Attack",Pay up.
King's Well,5,,deed,
Coin,,4,,
"""


def varied(changes, keys="defaults: {cost: 0}", **more):
    text = f"rulekit: 1\nvariant_of: shop\npieces:\n  cards: {changes}\n"
    Path("mine.yaml").write_text(text, "utf-8")
    return shop(SHEET, keys, variants=["mine.yaml"], **more)


def test_a_view_has_a_cards_title_text_tags_and_fields():
    match = shop(SHEET).start(0)
    match.play(0, "buy Toll Gate")
    view = match.view(1)
    (card,) = view["zones"][1]["pieces"]
    assert (card["name"], card["label"], card["text"]) == ("toll_gate", "Toll Gate", "Pay up.")
    assert (card["tags"], card["fields"]) == (["deed", "attack"], {"name": "toll_gate", "cost": 3})
    assert schema_errors(view, "view") == []
    assert any("the Toll Gate" in event["text"] for event in match.events(1))


@pytest.mark.parametrize(
    ("title", "word", "in_rules"),
    [
        ("King’s  Well", "kings_well", "kings_well"),
        ("Größe Straße", "größe_straße", "größe_straße"),
        ("Огненный шар", "огненный_шар", "огненный_шар"),
        ("आग का गोला", "आग_का_गोला", "आग_का_गोला"),
        ("كرة النار", "كرة_النار", "كرة_النار"),
        ('"Ada, the Bold!"', "ada_the_bold", "ada_the_bold"),
        ("❤️ Love", "love", "love"),
        ("3 Wishes", "3_wishes", "_3_wishes"),
        ("7", "7", "7"),
        ("May", "may", "_may"),
        ("None", "none", "_none"),
        ("Shop", "shop", "_shop"),
        ("Players", "players", "_players"),
        ("Bag", "bag", "bag"),
        ("North", "north", "north"),
    ],
)
def test_any_title_has_a_word_for_moves_and_for_rules(title, word, in_rules):
    game = shop(f"name\n{title}\nOther", test=f"card.name == {in_rules} and count(players) == 2")
    assert offered(game) == [f"buy {word}"]
    game.start(0).play(0, f"buy {word}")


def test_titles_that_differ_only_in_signs_stay_apart():
    assert [*cards(shop("name\nC\nC++\n+2\n-2\n🔥"))] == ["c", "c++", "+2", "-2", "🔥"]


def test_rows_that_are_alike_are_copies_and_others_of_one_name_are_numbered():
    game = shop("name,cost\nInn,1\nMill,1\nInn,1.0\nMill,2")
    assert {name: card["copies"] for name, card in cards(game).items()} == {
        "inn": 2,
        "mill~1": 1,
        "mill~2": 1,
    }


@pytest.mark.parametrize(
    ("cells", "keys", "more", "values"),
    [
        ("+2|−1|03|1 200| - |N/A|", "", "", [2, -1, 3, 1200, None, None, None]),
        ("2||none", "defaults: {F: 7}", "", [2, 7, None]),
        ("TRUE|no|", "", "", [True, False, False]),
        ("x||X", "", "", [True, False, True]),
        ("Dark Red|dark-red|no|Blue", "", "", ["dark_red", "dark_red", "no", "blue"]),
        ("Draw a card.|A+|A-", "", "", ["Draw a card.", "A+", "A-"]),
        ("1|X|2*", "read_as: {x: 0, 2*: 2}", "", [1, 0, 2]),
        ("x||X", "read_as: {x: 1}, defaults: {f: none}", "", [1, None, 1]),
        ("2|3|JACK", "", "enums: {ranks: [2, 3, Jack]}", ["2", "3", "Jack"]),
        ("1|price|Price + 1|2*price", "", "options: {price: 4}", [1, 4, 5, 8]),
        ("Price|Prize|Deed", "", "options: {price: 4}", ["price", "prize", "deed"]),
    ],
)
def test_a_column_holds_numbers_flags_or_symbols(cells, keys, more, values):
    sheet = "name,f\n" + "\n".join(f"c{n},{cell}" for n, cell in enumerate(cells.split("|")))
    found = column(shop(sheet, keys, "card.f == card.f", more), "f")
    assert [(type(value), value) for value in found] == [(type(value), value) for value in values]


def test_reading_an_x_as_a_number_leaves_a_column_of_ticks_alone():
    game = shop("name,cost,rare\nInn,3,x\nMill,X,", "read_as: {X: 0}", "card.rare")
    assert (column(game, "cost"), column(game, "rare")) == ([3, 0], [True, False])


def test_numbers_among_mostly_words_are_not_compared_as_words():
    assert "`2*` is no whole" in refusal("name,cost\nA,2*\nB,X\nC,3", test="card.cost > 3")
    assert "{'1 Gold': 1}" in refusal("name,cost\nA,1 Gold\nB,$3", test="card.cost > 3")


def test_an_option_sets_a_cost_and_the_moves_keep_their_text():
    for price in (1, 6):
        game = shop(
            "name,cost,copies\nInn,price,price - 1\nMill,2,count(players)",
            test="card.name in [inn, mill]",
            more="options: {price: 4}",
            options={"price": price},
        )
        assert offered(game) == ["buy inn", "buy mill"][price == 1 :]
    assert [(c["fields"]["cost"], c["copies"]) for c in cards(game).values()] == [(6, 5), (2, 2)]


def test_a_blank_number_that_rules_read_gets_a_warning_at_its_row():
    (told,) = warnings(shop(SHEET, test="card.cost == 3"))
    assert told.startswith("cards.csv:4 `Coin` has no `cost`")


@pytest.mark.parametrize(
    ("test", "names"),
    [
        ("deed in card.tags", "toll_gate kings_well"),
        ("attack not in card.tags", "kings_well coin"),
        ("count(t in card.tags for t in [deed, attack]) == 1", "kings_well"),
    ],
)
def test_rules_ask_for_tags(test, names):
    assert offered(shop(SHEET, test=test)) == [f"buy {name}" for name in names.split()]


@pytest.mark.parametrize(
    ("test", "hint"),
    [("card.deed", "deed in card.tags"), ("dede in card.tags", "`deed`"), ("card.text", "name")],
)
def test_a_slip_about_tags_has_a_hint(test, hint):
    assert hint in refusal(SHEET, test=test).partition("|")[2]


def test_a_variant_changes_one_card_by_its_name_or_its_title():
    before = cards(shop(SHEET, "defaults: {cost: 0}"))
    after = cards(varied("{changes: {Toll Gate: {Cost: 4, text: Free.}, coin: {copies: 1}}}"))
    before["toll_gate"].update(text="Free.", fields={"name": "toll_gate", "cost": 4})
    before["coin"]["copies"] = 1
    assert after == before


def test_a_variant_takes_a_card_out_though_the_rules_name_it():
    for changes in ("{copies: {coin: 0}}", "{rows: [{name: Toll Gate}, King's Well]}"):
        game = varied(changes, test="card.name != coin")
        assert [*cards(game)] == [*cards(rulekit.loads(game.source))] == ["toll_gate", "kings_well"]


def test_a_variant_adds_cards_or_brings_another_sheet():
    Path("more.csv").write_text("name,cost\nMill,2", "utf-8")
    added = varied("{and_from: more.csv, and_rows: [{name: Inn, tags: [deed]}]}")
    assert [*cards(added)][2:] == ["coin", "mill", "inn"]
    assert [*cards(varied("{from: more.csv}"))] == ["mill"]


@pytest.mark.parametrize(
    ("changes", "hint"),
    [("{tol_gate: {cost: 1}}", "`toll_gate`"), ("{coin: {cots: 1}}", "`cost`")],
)
def test_a_misspelt_change_is_refused(changes, hint):
    with pytest.raises(rulekit.RulesetError, match=f"(?s)mine.yaml:4.*did you mean {hint}"):
        varied(f"{{changes: {changes}}}")


def test_a_list_with_titles_is_told_of_rows():
    text = "rulekit: 1\nname: T\nplayers: 1\nzones: {box: {}}\nrules: {play: end}\n"
    with pytest.raises(rulekit.RulesetError, match="write `rows` in place of `list`"):
        rulekit.loads(text + "pieces: {cards: {list: [{name: Toll Gate}], start: box}}")
