"""No order, count or gap in what a seat gets depends on what it doesn't know."""

import json
from collections import defaultdict
from random import Random

import pytest

from tests.engine.inline import game, pile, play, start, story
from tests.engine.secret_games import ACCUSE, GATHER, HINT, SNAP


def by_own_hand(rules, gets, seat=0, players=2):
    """For each hand that the seat is dealt, the different things that it gets over many deals."""
    found = defaultdict(set)
    for seed in range(40):
        match = start(rules, players, seed)
        hand = tuple(pile(match.view(seat), "hand-A"))
        found[hand].add(json.dumps(gets(match)))
    return {len(different) for different in found.values()}


def test_the_choices_of_a_move_do_not_follow_the_hidden_faces():
    assert by_own_hand(ACCUSE, lambda m: [m.choices(0, move) for move in m.legal(0)]) == {1}


def test_each_spot_of_a_choice_goes_with_its_value():
    for seed in range(8):
        match = start(ACCUSE, seed=seed)
        for move in match.legal(0):
            (choice,) = match.choices(0, move)
            for value, spot in zip(choice["value"], choice["spots"], strict=True):
                assert value["piece"]["hidden"] == (spot["place"] != "hand-A")


def test_a_move_of_seen_and_hidden_pieces_is_told_in_one_order():
    def told(match):
        own = next(move for move in match.legal(0) if "hand-A" in str(move))
        return play(match, (0, own)).events(0)[-1]["choices"]

    assert by_own_hand(ACCUSE, told) == {1}


@pytest.mark.parametrize("seat", [0, None])
@pytest.mark.parametrize(
    "statement",
    [
        "move cards to deck",
        "move cards to under(deck)",
        "move cards to row",
        "move reversed(cards) to row",
        "for c in cards: move c to deck",
        "for c in cards: move c to row",
        "move sorted(c.rank for c in deck + players[1].hand) to row",
        "show cards to players[1]",
        "show sorted(c.rank for c in deck) to players[1]",
        'say "There are {cards}."',
    ],
)
def test_pieces_that_a_rule_takes_by_their_faces_are_told_place_by_place(statement, seat):
    assert by_own_hand(GATHER % statement, lambda m: play(m, "fold").events(seat), seat) == {1}


def test_a_swap_by_name_does_not_tell_which_piece_lay_where():
    rules = GATHER % "swap first(cards) with last(cards)"
    stories = {tuple(story(play(start(rules, seed=seed), "fold"))[-3:-1]) for seed in range(60)}
    assert len(stories) == len(set(map(frozenset, stories))) == 4


def test_the_rules_still_move_pieces_in_their_own_order():
    match = play(start(GATHER % "move cards to deck", seed=3), "fold")
    assert pile(match.full_view(), "deck") == ["1", "2", "3", "4", "5"]
    assert story(match)[-4:-1] == [
        "3 cards go from the deck to the deck.",
        "A card goes from Player A's hand to the deck.",
        "A card goes from Player B's hand to the deck.",
    ]


def test_a_whisper_to_another_leaves_no_seam_between_moved_pieces():
    statement = """for c in deck:
            if c.rank == 1: say "Now." to players[1]
            move c to row"""
    assert by_own_hand(GATHER % statement, lambda m: play(m, "fold").events(0)) == {1}


def race_with_a_forced_pass():
    """The match, a seat that can only pass, one that can snap, and the third."""
    match = start(SNAP, 3)
    passer = next(seat for seat in range(3) if match.legal_ids(seat) == [0])
    snapper = next(seat for seat in range(3) if match.legal_ids(seat) != [0])
    return match, passer, snapper, 3 - passer - snapper


def test_the_next_question_does_not_count_a_hidden_pass():
    match, passer, snapper, third = race_with_a_forced_pass()
    direct = play(match.copy(), (snapper, "snap"))
    play(match, (passer, "pass"), (snapper, "snap"))
    assert match.view(third) == direct.view(third)
    assert match.events(third) == direct.events(third)


def test_a_sample_does_not_know_of_another_seats_hidden_pass():
    match, passer, _, third = race_with_a_forced_pass()
    before = match.sample(third, 1)
    after = play(match, (passer, "pass")).sample(third, 1)
    assert (after.key(), after.to_move, after.decisions) == (before.key(), (0, 1, 2), 0)
    assert passer not in match.sample(passer, 1).to_move
    assert match.observer(third).to_move == (0, 1, 2)


def test_a_mark_stays_where_it_lies_in_a_sample():
    rules = (HINT % "friend.hand.top.told = true").replace("1 if", "rank if")
    match = start(rules)
    match.play(0, match.legal(0)[0])
    for seed in range(10):
        zones = {zone["id"]: zone for zone in match.sample(1, seed).full_view()["zones"]}
        assert [piece["vars"]["told"] for piece in zones["hand-B"]["pieces"]] == [True]
        assert not any(piece["vars"]["told"] for piece in zones["deck"]["pieces"])
    assert match.preferred(1, "careful") == match.legal(1)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("start: false", "start: [true, false, false, false]"),
        ("shuffle deck", "first(cards).told = true\n        shuffle deck"),
    ],
)
def test_a_var_that_goes_by_what_a_piece_is_stays_as_secret_as_its_face(old, new):
    match = start((HINT % "return").replace(old, new))
    with pytest.raises(Exception, match="a strategy reads a piece that its player doesn't know"):
        match.preferred(0, "careful")


def test_a_sample_does_not_show_where_a_shuffle_has_put_a_mark():
    rules = game(
        GATHER.replace("    actions:", "    vars: {bent: {per: cards, start: false}}\n    actions:")
        % "deck.top.bent = true\n          shuffle deck"
    )

    def where_bent(table):
        (deck,) = (zone for zone in table.full_view()["zones"] if zone["id"] == "deck")
        return [piece["vars"]["bent"] for piece in deck["pieces"]].index(True)

    match, luck = play(rules.start(0), "fold"), Random(0)
    assert {where_bent(match.sample(0, luck)) for _ in range(30)} == {0, 1, 2}
