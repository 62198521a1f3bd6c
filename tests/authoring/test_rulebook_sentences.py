"""The rulebook tells lines of rules in English."""

import re
from pathlib import Path
from random import Random

import pytest

import rulekit
from rulekit.authoring.annotated import annotated
from rulekit.authoring.rulebook import rulebook, rulebook_of
from rulekit.authoring.rulebook_text import as_text
from rulekit.catalogue import Catalogue
from tests.conformance import generated
from tests.engine.inline import ruleset

SHOP = """
options: {goal: 9, taxes: false}
enums: {suits: [apples, pears]}
dice: {die: {faces: 1..6}}
pieces: {cards: {each: {suit: suits, price: 1..3}, start: deck}}
zones:
  deck: {holds: cards, seen_by: nobody}
  hand: {holds: cards, per: player, seen_by: owner}
vars:
  coins: {per: player, start: 0}
  has_key: {per: player, start: false}
  at_stake: 0
actions:
  rest: {during: go}
  sell: {during: go, choose: card in me.hand where card.price > 1}
rules:
  play: |
    take turns as p:
      turn(p)
      p must go
  turn(p): |
    LINES
"""
CODE = re.compile(r"[][`_=<>{}*%+]|\w\.\w|\w\(")


def sentences(lines, variants=()):
    game = rulekit.loads(
        ruleset(SHOP.replace("LINES", lines.replace("\n", "\n    "))), variants=variants
    )
    return next(i for s in rulebook(game).sections for i in s.items if i.name == "turn").sentences


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("move top(deck, 2) to p.hand", "Move the top 2 cards of the deck to the player's hand."),
        ("move deck.top to under(deck)", "Put the top card of the deck under the deck."),
        ("p.coins += roll(die)", "Add a roll of the die to the player's coins."),
        ("at_stake -= 1", "Take 1 away from the amount at stake."),
        ("p.has_key = true", "From now on, the player has a key."),
        ("if die.face == 3: up_next = p", "If the die shows 3, the player takes the next turn."),
        ("if count(p.hand) >= goal: win p",
         "If there are at least 9 cards in the player's hand, the player wins."),
        ("if count(players) > 5: end",
         "If there are more than 5 players, the game ends in a draw."),
        ("if taxes: p.coins = 0", "If “taxes” is on, set the player's coins to 0."),
        ("win best(q.coins for q in players)", "The players with the most coins win."),
        ("for q in players from p: q may rest",
         "Each player, starting with the player, may “rest”."),
        ("while p may sell: continue", "The player may “sell”, again and again."),
        ("if not p.next may rest: eliminate p.next",
         "If the other player doesn't choose to “rest”, the other player is out of the game."),
        ("players race to go", "The players race to “rest” or “sell”."),
        ("if any(c.suit == pears for c in p.hand): shuffle deck",
         "If there is a card in the player's hand whose suit is pears, shuffle the deck."),
        ('say "{p} has {p.coins}."', "Say: “(player) has (player's coins).”"),
        ("p.coins = 2 * (1 if p.has_key else 3)",
         "Set the player's coins to 2 times (1 if the player has a key, or else 3)."),
        ("if p.coins > 0: end", "If the player has some coins, the game ends in a draw."),
        ("if p.coins == 1: shuffle deck", "If the player has exactly 1 coin, shuffle the deck."),
        ("if turns % 2 != 0: shuffle deck",
         "If the number of turns so far is odd, shuffle the deck."),
        ("at_stake = max(0, p.coins - 1)",
         "Set the amount at stake to the higher of 0 and (the player's coins minus 1)."),
        ("at_stake = max(0, p.coins) - 1",
         "Set the amount at stake to the higher of 0 and the player's coins, minus 1."),
        ("at_stake = p.coins / 2",
         "Set the amount at stake to the player's coins divided by 2 (rounded down)."),
        ("p.coins += 2 if taxes or p.has_key else 0",
         "Add 2 to the player's coins if “taxes” is on or the player has a key."),
        ("p.has_key = p.coins > 2",
         "From now on, the player has a key if the player has more than 2 coins, "
         "and otherwise not."),
        ("p.has_key = not p.has_key", "Switch whether the player has a key."),
        ("for q in players: q.next.coins = 0",
         "For each player, set the coins of the player after that player to 0."),
        ("if all(c.suit != pears for c in p.hand): shuffle deck",
         "If there is no card in the player's hand whose suit is pears, shuffle the deck."),
        ("if all(c.price > 1 for c in p.hand): shuffle deck",
         "If the price of every card in the player's hand is more than 1, shuffle the deck."),
        ("if p.others may rest: shuffle deck",
         "If any of the other players chooses to “rest”, shuffle the deck."),
        ("if deck.top.owner == p: return",
         "If the top card of the deck belongs to the player, skip the rest of this rule."),
        ("repeat 2: shuffle deck", "Do this twice: shuffle the deck."),
    ],
)  # fmt: skip
def test_a_line_is_told_in_one_sentence(line, said):
    assert [told.text for told in sentences(line)] == [said]


def test_a_sentence_knows_its_depth_its_line_and_its_numbers():
    told = sentences("if p.coins < goal:\n  p.coins += 2\n  shuffle deck\nelse: p must rest")
    assert [(s.depth, s.kind, s.span.text.split("\n")[0]) for s in told] == [
        (0, "if", "if p.coins < goal:"),
        (1, "update", "p.coins += 2"),
        (1, "shuffle", "shuffle deck"),
        (0, "must", "p must rest"),
    ]
    assert [[number.span.text for number in s.numbers] for s in told] == [["goal"], ["2"], [], []]


def test_only_the_lines_that_a_variant_has_rewritten_are_marked(tmp_path):
    variant = tmp_path / "rich.yaml"
    variant.write_text(
        "rulekit: 1\nvariant_of: any\nname: Rich\noptions: {goal: 5}\n"
        "rules:\n  turn(p): |\n    shuffle deck\n    p.coins += 3\n    at_stake = goal\n"
    )
    told = sentences("shuffle deck\np.coins += 1\nat_stake = goal", [variant])
    assert [s.by for s in told] == ["", "Rich", "Rich"]


def test_a_rule_that_nothing_runs_is_told_all_the_same():
    rules = SHOP.replace(
        "LINES", "return\n  spare(q): |\n    if q.coins > 2: move deck.top to q.hand"
    )
    text = as_text(rulebook(rulekit.loads(ruleset(rules))), 200)
    assert "If the thing has more than 2 coins, move the top card of the deck to" in text


def text_of(rules):
    return as_text(rulebook(rulekit.loads(ruleset(rules))), 999)


def formula(luck, atoms, forms, depth):
    if not depth or luck.random() < 0.25:
        return atoms[0]
    parts = [formula(luck, atoms, forms, depth - 1) for _ in range(3)]
    return f"({luck.choice(forms).format(*parts)})"


@pytest.mark.parametrize(
    ("start", "forms", "values"),
    [
        ("false", ["{} and {}", "{} or {}", "not {}", "{} == {}"], [False, True]),
        ("0", ["{} + {}", "{} - {}", "{} * {}", "max({}, {})", "abs({})"], [-7, -2, 3, 5, 11]),
    ],
)
def test_two_formulas_that_differ_are_never_told_alike(start, forms, values):
    luck, names = Random(1), [f"item{n}" for n in range(5)]
    shapes = {formula(luck, ["@"], forms, 3) for _ in range(900)}
    formulas = sorted(
        shape.replace("@", "{}").format(*names) for shape in shapes if shape.count("@") <= 5
    )
    lines = "".join(f"    result = {each}\n" for each in formulas)
    declared = ", ".join(f"{name}: {start}" for name in [*names, "result"])
    rules = ruleset(f"vars: {{{declared}}}\nrules:\n  play: |\n{lines}")
    book = rulebook_of(annotated(Catalogue().assemble_text(rules), {}))
    told = next(item for s in book.sections for item in s.items if item.name == "play").sentences
    tables = [{name: luck.choice(values) for name in names} for _ in range(60)]
    meanings = {}
    for each, sentence in zip(formulas, told, strict=True):
        code = compile(each, "formula", "eval")
        meaning = [eval(code, {}, table) for table in tables]
        first = meanings.setdefault(sentence.text, (each, meaning))
        assert first[1] == meaning, (first[0], each, sentence.text)
    assert len(meanings) > 80


@pytest.mark.parametrize(
    ("name", "told"),
    [("gear", "3 gear pieces"), ("sheep", "3 sheep"), ("thieves", "top thief of the pen")],
)
def test_pieces_are_counted_whatever_their_name(name, told):
    assert told in text_of(
        f"pieces: {{{name}: {{copies: 3, start: pen}}}}\nzones: {{pen: {{}}}}\n"
        "rules: {play: move pen.top to under(pen)}"
    )


LABELLED = """
vars: {coins: {per: player, start: 0}, bank: {per: player, start: 0}}
define:
  over(p, q): p.coins > q.bank
  greed(p): 2 * p.coins
actions: {rest: {when: 'not over(me, me.next)', do: me.bank += me.coins}}
rules: {play: 'players[0] must rest'}
strategies: {keen: {rest: greed(me)}}
look: {labels: {bank: coins, over: "{p} outbids {q}"}}
"""


def test_a_defines_label_can_place_its_parameters():
    text = text_of(LABELLED)
    assert "only if you don't outbid the other player." in text
    assert "The first player outbids the second player if" in text


def test_a_gap_in_a_defines_label_that_is_no_parameter_gets_a_warning():
    game = rulekit.loads(ruleset(LABELLED.replace("{q}", "{z}")))
    assert [w.span.text for w in game.warnings if "label won't be used" in w.message] == ["{z}"]
    assert "{" not in as_text(rulebook(game))


def test_two_things_with_one_label_are_told_apart():
    assert "Add your coins to your bank." in text_of(LABELLED)


def test_terms_that_play_does_not_use_come_last():
    sections = rulebook(rulekit.loads(ruleset(LABELLED))).sections
    terms = {s.key: [i.name for i in s.items] for s in sections if s.key in ("define", "aids")}
    assert terms == {"define": ["over"], "aids": ["greed"]} and sections[-1].key == "aids"


def test_a_sentence_is_marked_when_a_variant_changes_what_it_is_worked_out_from(tmp_path):
    variant = tmp_path / "more.yaml"
    variant.write_text(
        "rulekit: 1\nvariant_of: any\nname: More\noptions: {goal: 5}\n"
        "define: {is_rich(p): p.coins > 3}\n"
    )
    lines = "p.coins += needed\nif is_rich(p):\n      shuffle deck\n      at_stake = 1"
    rules = SHOP.replace("LINES", lines.replace("\nif", "\n    if"))
    rules += "define: {needed: goal + 1, is_rich(p): p.coins > 9}\n"
    book = rulebook(rulekit.loads(ruleset(rules), variants=[variant]))
    told = next(i for s in book.sections for i in s.items if i.name == "turn").sentences
    assert [s.by for s in told] == ["More", "More", "", ""]


def test_a_new_card_a_new_line_of_an_effect_and_a_changed_start_are_marked(tmp_path):
    variant = tmp_path / "more.yaml"
    variant.write_text(
        "rulekit: 1\nvariant_of: any\nname: More\noptions: {purse: 5}\npieces:\n  cards:\n"
        "    and_rows: [{name: Owl}]\n"
        '    effects: {fox: {played: "me.coins += 1\\nshuffle deck"}}\n'
    )
    rules = ruleset(
        "options: {purse: 3}\nvars: {coins: {per: player, start: purse}, year: 1}\n"
        "pieces:\n  cards:\n    rows: [{name: Fox}, {name: Hen}]\n    start: deck\n"
        "    effects: {fox: {played: me.coins += 1}}\n"
        "zones: {deck: {}}\nrules: {play: 'played(deck.top, players[0])'}"
    )
    book = rulebook(rulekit.loads(rules, variants=[variant]))
    items = {item.name: item for section in book.sections for item in section.items}
    marks = [items[name].marks for name in ("owl", "fox", "hen", "coins", "year")]
    assert marks == [("added by More",), ("changed by More",), (), ("changed by More",), ()]
    assert [s.by for s in items["fox"].sentences] == ["", "", "More"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("cards", ["“tie” is true if there is a player and a player X", "hasn't passed"]),
        ("boards", ["after “Used” is followed for any card", "“Hit” doesn't happen",
                    "no way from the spaces in row 0", "(going only north or east)"]),
    ],
)  # fmt: skip
def test_a_ruleset_with_no_docs_and_no_labels_is_told_without_code(name, expected):
    text = (Path(__file__).parent / "awkward" / f"{name}.yaml").read_text(encoding="utf-8")
    book = rulebook_of(annotated(Catalogue().assemble_text(text), {}))
    items = [item for section in book.sections for item in section.items]
    said = [*(item.text for item in items), *(s.text for i in items for s in i.sentences)]
    assert [*filter(CODE.search, said)] == []
    assert [each for each in said if re.search(r"\b[b-z]\b(?<!'[st])|\bme\b|  ", each)] == []
    assert [each for each in expected if each not in " ".join(said)] == []


@pytest.mark.parametrize(
    ("form", "core"),
    [
        ("{}.previous.previous.previous", "p"),
        ("first(best(q.coins for q in players where q != {}))", "p"),
        ("players[index({}) % 2]", "p"),
    ],
)
def test_deep_nesting_is_told_in_words_that_grow_with_it(form, core):
    for level in range(10):
        core = form.replace("q", f"q{level}").format(core)
    assert 10 < len(" ".join(told.text for told in sentences(f"win {core}")).split()) < 1000


def test_no_code_is_left_in_any_bundled_game_or_variant():
    catalogue, found, told = Catalogue(), [], 0
    for game in catalogue.games():
        own = [[v.name] for v in catalogue.variants(game.name)]
        for variants in ([], *(own if game.name in ("kleine-monster", "kids-of-catan") else ())):
            book = rulebook_of(annotated(catalogue.assemble(game.name, variants), {}))
            for section in book.sections:
                for item in section.items if section.key not in ("scenarios", "cards") else ():
                    found += filter(CODE.search, [item.title, item.text])
                said = [s.text for item in section.items for s in item.sentences]
                found, told = [*found, *filter(CODE.search, said)], told + len(said)
    assert told > 1500 and found == []


def test_no_code_is_left_in_generated_rulesets():
    catalogue, found, books = Catalogue(), [], 0
    for seed in range(30):
        try:
            game = annotated(catalogue.assemble_text(generated.ruleset(Random(seed))), {})
        except rulekit.RulesetError:
            continue
        items = [item for section in rulebook_of(game).sections for item in section.items]
        said = [*(item.text for item in items), *(s.text for i in items for s in i.sentences)]
        found, books = [*found, *filter(CODE.search, said)], books + 1
    assert books > 10 and found == []
