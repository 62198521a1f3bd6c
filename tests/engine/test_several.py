"""`several` chooses pieces with one move for each, however large the hand."""

from random import Random

import pytest

from rulekit import IllegalMove, RulesetError
from rulekit.testing import examine
from tests.conformance import properties
from tests.conformance.backends import assert_same_games, limited
from tests.engine.inline import game, legal, pile, play, play_out, start, story, var

HAND = """
    pieces:
      cards: {each: {value: 1..3}, copies: 10, start: hand}
    zones:
      hand: {holds: cards, per: player, seen_by: owner}
      bin: {holds: cards}
    vars: {paid: {per: player, start: 0}}
    actions:
      drop:
        during: turn
        choose: some in several(me.hand)
        do: |
          me.paid += sum(card.value for card in some)
          move some to bin
      rest: {during: turn}
    rules:
      play: |
        players[0] must turn
        players[1] must rest
    strategies:
      thrifty: {drop: sum(1 if card.value == 1 else -1 for card in some)}
"""
TOGETHER = HAND.replace("players[0] must turn", "players must turn")


def choosing(choice, rules=HAND):
    return rules.replace("some in several(me.hand)", choice)


def test_a_hand_of_thirty_has_a_move_for_each_face_and_one_to_finish():
    match = start(HAND)
    assert legal(match, 0) == ["drop done", "drop 1", "drop 2", "drop 3", "rest"]
    assert match.game.move_count == 6
    play(match, *["drop 1"] * 10, "drop 3")
    assert legal(match, 0) == ["drop done", "drop 2", "drop 3"]
    assert var(match, "paid", 0) == 0
    assert var(play(match, "drop done"), "paid", 0) == 13
    assert pile(match.view(1), "bin") == ["1"] * 10 + ["3"]


def test_only_the_chooser_learns_of_a_pick_and_the_story_has_one_move():
    match = start(HAND)
    before = match.view(1), match.events(1), match.sample(1, 5).key()
    play(match, "drop 2", "drop 2")
    assert (match.view(1), match.events(1), match.sample(1, 5).key()) == before
    assert [spot["position"] for spot in match.view(0)["question"]["picked"]] == [10, 11]
    play(match, "drop done")
    assert story(match, 1)[0] == "Player A chooses to drop: the 2 and 2."
    assert match.at == start(HAND).at + 1


def test_the_last_pick_that_fits_ends_the_move():
    match = start(choosing("some in several(me.hand, 2)"))
    assert "drop done" not in legal(play(match, "drop 3"), 0)
    assert var(play(match, "drop 2"), "paid", 0) == 5


def test_where_holds_after_each_pick_and_when_at_the_end():
    alike = "some in several(me.hand, 1, 9) where all(c.value == first(some).value for c in some)"
    enough = '\n        when: sum(c.value for c in some) >= 5 else "that is too little"'
    match = play(start(choosing(alike + enough)), "drop 2", "drop 2")
    assert legal(match, 0) == ["drop 2"]
    with pytest.raises(IllegalMove, match="that is too little"):
        match.play(0, "drop done")
    assert legal(play(match, "drop 2"), 0) == ["drop done", "drop 2"]


def test_afterwards_is_tested_on_the_whole_set():
    match = play(
        start(choosing("some in several(me.hand)\n        afterwards: me.paid == 3")), "drop 1"
    )
    assert "drop done" not in legal(match, 0)
    assert var(play(match, "drop 2", "drop done"), "paid", 0) == 3


def test_a_player_who_has_begun_is_told_how_to_go_on():
    match = play(start(HAND), "drop 1")
    with pytest.raises(IllegalMove, match="finish that first"):
        match.play(0, "rest")
    with pytest.raises(IllegalMove, match="one piece with each move, and then `drop done`"):
        match.play(0, "drop 1,2")
    match.undo()
    assert "rest" in legal(match, 0)


def test_a_pass_puts_the_picks_back():
    rules = HAND.replace("players[0] must turn", "repeat 2: players[0] may drop")
    match = play(start(rules), "drop 3", "pass", "drop 1", "drop done")
    assert var(match, "paid", 0) == 1


def test_players_who_choose_at_once_pick_in_any_order():
    match = play(start(TOGETHER), (0, "drop 1"), (1, "drop 3"), (0, "drop done"), (1, "drop 3"))
    assert match.to_move == (1,) and var(match, "paid", 0) == 0
    for seed in range(10):
        assert var(play(match.sample(1, seed), "drop done"), "paid", 1) == 6
    play(match, "drop done")
    assert [var(match, "paid", seat) for seat in (0, 1)] == [1, 6]


def test_a_strategy_scores_the_set_as_it_grows():
    match = start(HAND)
    while match.to_move == (0,):
        match.play(0, match.preferred(0, "thrifty")[0])
        if len(match.history) == 10:
            match.play(0, "drop done")
    assert pile(match.view(0), "bin") == ["1"] * 10


@pytest.mark.parametrize(
    "rules", [HAND, TOGETHER, choosing("some in several(me.next.hand, 1, 3)", TOGETHER)]
)
def test_it_is_sound_and_plays_alike_on_both_back_ends(rules):
    rules = game(rules.partition("    strategies")[0].replace("copies: 10", "copies: 2"))
    assert examine(rules, games=5).fault is None
    assert all(isinstance(row, dict) for row in assert_same_games(rules, limited(rules), 5))
    match = play_out(rules.start(1), 1, most=2)
    for holds in properties.OF_THE_ENGINE + properties.OF_SOUND_RULES:
        holds(match, Random(0))
    properties.all_data_fits_its_schema(match, Random(0))


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (choosing("n in 0..count(several(me.hand))"), "can only be what an action chooses from"),
        (choosing("[some in several(me.hand), n in 1..2]"), "must be an action's only choice"),
        (choosing("some in several(1..3)"), "pieces"),
        (HAND.replace("players[0] must", "players race to"), "can't be raced"),
    ],
)
def test_a_misuse_is_named(rules, message):
    with pytest.raises(RulesetError, match=message):
        game(rules)
