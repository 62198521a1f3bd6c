"""The ways in which programs call `load`, and ways of writing rules that all must work."""

import json
import pickle
from collections import Counter

import numpy
import pytest

import rulekit
from rulekit.engine.playouts import Playouts

CARDS = """
rulekit: 1
name: Cards
players: 3
enums: {suits: [red, blue]}
pieces: {cards: {each: {rank: 1..3}, start: deck}}
zones: {deck: {seen_by: nobody}, hand: {per: player, seen_by: owner}}
vars: {coins: {per: player, start: 2}, won: {per: [suits, player]}, note: 0}
rules:
  setup: |
    shuffle deck
    for p in players: move deck.top to p.hand
  play: |
"""


def cards(play, action="{}"):
    return rulekit.loads(f"{CARDS}    {play}\nactions:\n  act: {action}\n")


def texts(match, seat):
    return [str(move) for move in match.legal(seat)]


def test_numbers_from_numpy_are_numbers():
    three = numpy.int64(3)
    game = rulekit.load("kleine-monster", players=three, options={"cards_to_win": three})
    match = game.start(three)
    match.play(numpy.int64(1), numpy.int64(match.legal_ids(1)[0]))
    assert json.loads(json.dumps(match.view(numpy.int64(1))))["seat"] == 1
    assert json.loads(json.dumps(match.to_dict()))["options"] == {"cards_to_win": 3}


def test_none_stands_for_no_variants_options_or_plugins():
    assert rulekit.load("pig", variants=None, options=None, plugins=None).variants == ()


@pytest.mark.parametrize(
    "call",
    [
        lambda: rulekit.load(None),
        lambda: rulekit.load("pig", variants=[3]),
        lambda: rulekit.loads(b"rulekit: 1"),
    ],
)
def test_an_argument_of_the_wrong_type_is_one_of_our_errors(call):
    with pytest.raises(rulekit.RulekitError, match=", not "):
        call()


def test_a_pickled_match_has_the_same_future():
    match = rulekit.load("kleine-monster", variants=["tranquil"]).start(3)
    twin = pickle.loads(pickle.dumps(match))
    while not match.over:
        for each in (match, twin):
            each.play(each.to_move[0], each.legal(each.to_move[0])[0])
    assert twin.events(0) == match.events(0)


def test_a_race_on_secrets_asks_everyone_and_only_those_without_a_move_can_pass():
    game = cards("players race to act", "{when: me.hand.top.rank == 3, do: win me}")
    assert len({json.dumps(game.start(seed).view(None)) for seed in range(9)}) == 1
    match = game.start(0)
    assert sorted(texts(match, seat) for seat in range(3)) == [["act"], ["pass"], ["pass"]]
    with pytest.raises(rulekit.IllegalMove, match="while you have a move"):
        match.play(next(seat for seat in range(3) if texts(match, seat) == ["act"]), "pass")
    before = match.view(None), match.events(None)
    for seat in [seat for seat in range(3) if texts(match, seat) == ["pass"]]:
        match.play(seat, "pass")
    assert (match.view(None), match.events(None)) == before
    playouts = Playouts(game)
    assert Counter(playouts.run(1, 0, 99)[1 :: len(playouts.columns)]).keys() == {1, 2, 4}


def test_a_token_is_not_used_again_after_an_undo_or_in_its_save():
    match = rulekit.load("tic-tac-toe").start(0)
    before = match.view(0)
    match.play(0, "place a1")
    stale = match.at
    match.undo()
    assert match.view(0) == before
    match.play(0, "place b2")
    fresh = match.view(1)["at"]
    for each in (match, rulekit.resume(match.to_dict())):
        with pytest.raises(rulekit.TooLate):
            each.play(1, "place c3", at=stale)
        each.play(1, "place c3", at=fresh)


@pytest.mark.parametrize(
    ("read", "can_undo"),
    [("count(me.hand)", True), ("me.hand.top.rank", False), ("me.next.hand.top.rank", False)],
)
def test_undo_stops_where_a_rule_has_read_a_piece_that_some_player_does_not_see(read, can_undo):
    match = cards("players[0] must act", f"{{do: note = {read}}}").start(0)
    match.play(0, "act")
    try:
        match.undo()
    except rulekit.UndoError as error:
        assert "something hidden" in str(error)
    assert match.over != can_undo


def test_a_block_holds_one_choice_or_condition_to_a_line():
    action = """
    choose: |
      a in 1..2
      b in 1..2
    when: |
      a != b else "they must differ"
      a < 2
"""
    assert texts(cards("players[0] must act", action).start(0), 0) == ["act 1 2"]


def test_a_choice_may_run_up_to_a_var_that_has_no_range():
    assert texts(cards("players[0] must act", "{choose: n in 1..me.coins}").start(0), 0) == [
        "act 1",
        "act 2",
    ]
    rich = cards("players[0] must act", "{choose: n in 1..me.coins * 6000}")
    with pytest.raises(rulekit.RuleError, match="can't go beyond 1 to 10,000"):
        rich.start(0)


def test_either_key_of_a_var_may_stand_before_the_dot():
    match = cards("players[1].won[blue] = 4\n    note = won[blue][players[1]]").start(0)
    assert match.view(None)["vars"]["note"] == 4


def test_up_next_passes_over_a_player_who_has_just_gone_out():
    play = "take turns as p:\n      eliminate p.next\n      win up_next"
    assert cards(play).start(0).winners == (2,)


def test_a_hidden_piece_is_refused_by_name_whether_or_not_it_is_there():
    match = cards("players[0] must act", "{choose: card in me.next.hand}").start(0)
    for rank in "123":
        with pytest.raises(rulekit.IllegalMove, match="chosen by position, as `#1`"):
            match.play(0, f"act {rank}")


def variant(text):
    return rulekit.loads(f"rulekit: 1\nname: Ours\n{text}")


def test_a_variant_may_add_to_a_setup_that_the_game_lacks():
    game = variant("variant_of: tic-tac-toe\nafter:\n  setup: board[b2].mark = players[1]\n")
    assert len(game.start(0).legal(0)) == 8


def test_removing_what_is_still_used_is_the_variants_mistake():
    with pytest.raises(rulekit.RulesetError, match=r"^<text>:4:\d+: error: `refill` is removed"):
        variant("variant_of: kleine-monster\nremove: [rules.refill]\n")


def test_a_conflict_with_a_misspelt_variant_is_warned_of():
    (warning,) = variant("variant_of: kleine-monster\nconflicts: [tranqil]\n").warnings
    assert warning.hint == "did you mean `tranquil`?"


def test_the_top_of_an_empty_pile_is_left_out_of_a_choice():
    action = '{choose: "card in [deck.top, me.hand.top]", do: move card to deck}'
    match = cards("players[0] must act", action).start(0)
    (only,) = texts(match, 0)
    match.play(0, only)
    assert match.over and only.startswith("act hand-A-")


def test_any_subset_of_a_small_hand_from_a_large_pack_can_be_chosen():
    rules = CARDS.replace("1..3", "1..52").replace("deck.top", "top(deck, 5)")
    rules += "    players[0] must act\nactions: {act: {choose: some in subsets(me.hand)}}"
    assert len(rulekit.loads(rules).start(0).legal(0)) == 32
    with pytest.raises(rulekit.RuleError, match="subsets of more than 7"):
        rulekit.loads(rules.replace("deck, 5", "deck, 8")).start(0)


def test_a_question_that_is_asked_again_after_another_has_a_new_token():
    action = "\n    do: |\n      me must inner\n      again\n  inner: {}"
    match, tokens = cards("players race to act", action).start(0), []
    for move in ("act", "inner"):
        tokens.append(match.at)
        match.play(0, move)
    assert match.at not in tokens


def test_copies_of_some_pieces_in_place_of_copies_of_all_is_warned_of():
    (warning,) = variant(
        "variant_of: kleine-monster\npieces: {cards: {copies: {red: 40}}}"
    ).warnings
    assert "what it doesn't name has one copy" in warning.message
