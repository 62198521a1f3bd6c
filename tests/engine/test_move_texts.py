"""Different moves have different texts, and the texts that were shared still open a save."""

import json
from pathlib import Path
from random import Random

import pytest

import rulekit
from tests.engine.inline import game, legal, pile, play, start

SAVES = Path(__file__).parent / "shared-texts"
GEMS = "[{gem: blue, ruby: 2, jade: 1}, {gem: blue, pearl: 2, onyx: 1}, {gem: red, ruby: 1}]"


def taking(cards, choose="card in row", more="", seen_by="everyone"):
    return f"""
    pieces:
      cards: {{list: {cards}, start: row}}
      {more}
    zones:
      row: {{seen_by: {seen_by}}}
      hand: {{per: player}}
    actions:
      take: {{choose: '{choose}', do: move card to me.hand}}
    rules:
      play: 'for p in players: p must take'
    """


def test_fields_are_named_only_where_values_alone_fit_two_pieces():
    match = start(taking(GEMS))
    names = ["blue-ruby-2-jade-1", "blue-pearl-2-onyx-1", "red-1"]
    assert legal(match, 0) == [f"take {name}" for name in names]
    assert pile(match.view(0), "row") == names
    labels = [match.choices(0, move)[0]["label"] for move in match.legal(0)]
    assert labels == ["the blue ruby 2 jade 1", "the blue pearl 2 onyx 1", "the red 1"]


def test_a_text_that_fits_one_move_stays_when_its_namesakes_change():
    rules = taking("[{a: 1}, {b: 1}]", more="coins: {list: [1], start: row}")
    assert legal(start(rules), 0) == ["take a-1", "take b-1", "take coins-1"]


@pytest.mark.parametrize(
    "rules",
    [
        taking(GEMS),
        taking(GEMS, seen_by="nobody"),
        taking(GEMS, "card in subsets(row)"),
        taking("[{a: x-y, b: z}, {a: x, b: y-z}]"),
        taking("[{a: 1}, {b: 1}, {c: a-1}]"),
        taking("[{wild: true}, {name: wild}]"),
        taking("[x, cards-x]", more="coins: {list: [x], start: row}"),
        taking("['#1', '#2']", seen_by="nobody"),
        taking("[a, b, 'a,b', 'a;b']", "card in subsets(row)"),
        taking("[Red, red, RED]"),
        """
        enums: {left: [a, a-b], right: [b-c, c]}
        zones: {bin: {per: [left, right], line: 1}}
        actions: {take: {choose: [l in left, r in right, 'slot in bin[l][r]']}}
        rules: {play: 'players[0] must take'}
        """,
    ],
)
def test_every_move_has_a_text_that_leads_back_to_it(rules):
    loaded = game(rules)
    texts = [str(loaded.move(number)) for number in range(loaded.move_count)]
    assert [loaded.move(text).id for text in texts] == list(range(loaded.move_count))
    for move in loaded.start(0).legal(0):
        match = play(loaded.start(0), (0, move))
        resumed = rulekit.resume(match.to_dict(), game=loaded)
        assert (resumed.history, resumed.full_view()) == (match.history, match.full_view())


def test_pieces_with_any_awkward_values_are_told_apart():
    luck, values = Random(1), ["a", "b", "a-b", "x-a", "y-a", "a~1", "a.1", "cards-a", "a,b"]
    for _ in range(25):
        rows = [
            {field: luck.choice(values) for field in luck.sample("xy", luck.randint(1, 2))}
            for _ in range(6)
        ]
        loaded = game(taking(json.dumps(rows), "card in subsets(row, 0, 2)"))
        moves = loaded.start(0).legal(0)
        assert [loaded.move(str(move)) for move in moves] == list(moves)


def test_a_shared_text_still_makes_a_move():
    match = play(start(taking(GEMS)), "take cards-blue-2-1", "take cards-blue-2-1")
    assert pile(match.view(0), "hand-A") == ["blue-pearl-2-onyx-1"]
    assert pile(match.view(0), "hand-B") == ["blue-ruby-2-jade-1"]


def test_an_early_save_with_a_shared_text_opens_with_the_card_that_its_later_moves_need():
    match = rulekit.resume(SAVES / "ruby-was-taken.json")
    assert [str(move) for _, move in match.history] == ["take blue-ruby-2-jade-1", "boast"]
    assert rulekit.resume(match.to_dict()).history == match.history


def test_an_early_save_that_fits_either_card_opens_as_it_always_has():
    match = rulekit.resume(SAVES / "either-card.json")
    assert pile(match.view(0), "hand-A") == ["blue-pearl-2-onyx-1"]


def test_a_games_own_pass_and_that_of_a_race_are_both_found_by_their_text():
    rules = """
    pieces: {cards: {list: [ace], start: deck}}
    zones: {deck: {}, hand: {per: player, seen_by: owner}}
    actions:
      pass: {during: react, when: any(card.name == ace for card in me.hand)}
    rules:
      play: |
        move deck.top to players[0].hand
        players race to react
    """
    match = start(rules)
    assert match.legal_ids(0) != match.legal_ids(1)
    play(match, (1, "pass"), (0, "pass"))
    assert rulekit.resume(match.to_dict()).history == match.history
