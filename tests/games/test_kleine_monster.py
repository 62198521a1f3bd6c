"""Who gets to see what. A look is an event, so a scenario can't ask about it."""

import pytest

import rulekit


def cards_seen(match, seat, move):
    """How many cards each seat, and then a spectator, is shown by a move."""
    since = len(match.events(None))
    match.play(seat, move)
    return [
        sum(
            not shown["piece"]["hidden"]
            for event in match.events(viewer, since=since)
            if event["kind"] == "look"
            for shown in event["pieces"]
        )
        for viewer in (0, 1, 2, None)
    ]


@pytest.fixture
def match():
    return rulekit.load("kleine-monster", players=3).start(seed=1)


def test_a_peek_shows_one_card_to_its_owner_alone(match):
    assert cards_seen(match, 1, "peek b2") == [0, 1, 0, 0]


def test_an_uncovered_card_is_shown_to_all(match):
    match.play(1, "found")
    assert cards_seen(match, 1, "uncover b2") == [1, 1, 1, 1]


@pytest.mark.parametrize(("caller", "seen"), [(0, [0, 9, 0, 0]), (2, [9, 0, 0, 0])])
def test_only_the_player_on_the_left_checks_a_claim(match, caller, seen):
    assert cards_seen(match, caller, "disappeared") == seen


def test_the_first_look_is_at_your_own_cards_alone():
    match = rulekit.load("kleine-monster", players=3, variants=["first-look"]).start(seed=1)
    assert cards_seen(match, 0, "look_at_cards") == [9, 0, 0, 0]


def test_a_call_that_comes_second_is_too_late(match):
    at = match.at
    match.play(2, "found", at=at)
    with pytest.raises(rulekit.TooLate):
        match.play(0, "found", at=at)
