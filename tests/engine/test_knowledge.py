"""What a seat remembers, as `sample` shows it: known pieces stay, and the rest are dealt anew."""

from collections import Counter

import pytest

from tests.engine.inline import pile, play, play_out, start

RULES = """
    pieces:
      cards: {each: {rank: 1..6}, start: deck}
    dice:
      bones: {faces: 1..6, copies: 1, start: cup}
    zones:
      deck: {holds: cards, seen_by: nobody}
      hand: {holds: cards, per: player, seen_by: owner}
      aside: {holds: cards, seen_by: nobody}
      table: {holds: cards}
      cup: {holds: bones, seen_by: nobody}
    actions:
      wait: {}
      hide: {choose: card in me.hand, do: move card to aside}
      lay: {choose: card in me.hand, do: move card to table}
    rules:
      play: |
        shuffle deck
        roll(cup)
        let a = players[0]
        let b = players[1]
        %s
        take turns as p:
          p must wait
    max_turns: 6
"""


def after(*statements, seed=0):
    return start(RULES % "\n        ".join(statements), seed=seed)


def certain(match, seat, zone):
    """For each piece of a pile, whether every sample has the true one there."""
    samples = [pile(match.sample(seat, luck).full_view(), zone) for luck in range(20)]
    true = pile(match.full_view(), zone)
    return [all(sample[at] == name for sample in samples) for at, name in enumerate(true)]


def test_a_look_is_remembered_by_the_one_who_had_it():
    match = after("show deck.top to a")
    assert certain(match, 0, "deck") == [False] * 5 + [True]
    assert certain(match, 1, "deck") == [False] * 6


def test_a_piece_is_followed_when_it_moves_by_position():
    assert certain(after("show deck.top to a", "move deck.top to b.hand"), 0, "hand-B") == [True]


def test_a_piece_that_lay_open_is_followed_into_a_hand():
    match = after("move deck.top to table", "move table.top to b.hand")
    assert certain(match, 0, "hand-B") == [True]


def test_a_shuffle_makes_everyone_forget():
    assert certain(after("show deck to players", "shuffle deck"), 0, "deck") == [False] * 6


def test_a_roll_makes_everyone_forget():
    assert certain(after("show cup to a"), 0, "cup") == [True]
    assert certain(after("show cup to a", "roll(cup)"), 0, "cup") == [False]


@pytest.mark.parametrize("choice", [0, 1])
def test_a_hidden_choice_from_a_hand_loses_track_of_the_whole_hand(choice):
    match = after("show deck.top to a", "move top(deck, 2) to b.hand", "b must hide")
    match.play(1, match.legal(1)[choice])
    assert certain(match, 0, "hand-B") + certain(match, 0, "aside") == [False, False]
    assert certain(match, 1, "aside") == [True]


def test_an_open_play_of_another_card_keeps_the_known_one():
    match = after(
        "show deck.top to a", "move deck.top to b.hand", "move deck.top to b.hand", "b must lay"
    )
    play(match, f"lay {pile(match.full_view(), 'hand-B')[1]}")
    assert certain(match, 0, "hand-B") == [True]


@pytest.mark.parametrize(
    "statement",
    [
        "move random(deck) to aside",
        "move first(c in deck where c.rank > 3) to aside",
        "swap random(deck) with deck.bottom",
        "move sorted(c.rank for c in deck) to aside",
    ],
)
def test_what_a_seat_is_sure_of_never_depends_on_what_it_did_not_see(statement):
    """Else a bot could tell from its own memory which hidden piece was taken."""
    found = {}
    for seed in range(40):
        match = after("show deck.top to a", statement, seed=seed)
        told = str(match.events(0))
        sure = certain(match, 0, "deck"), certain(match, 0, "aside")
        assert found.setdefault(told, sure) == sure


def test_a_sample_depends_only_on_what_the_seat_knows():
    samples = {str(after(seed=seed).sample(0, 5).full_view()) for seed in range(8)}
    assert len(samples) == 1


def test_a_sample_does_not_share_the_matchs_future_luck():
    match = after("a must wait", "roll(cup)")
    true = pile(play(match.copy(), "wait").full_view(), "cup")
    rolls = [pile(play(match.sample(0, luck), "wait").full_view(), "cup") for luck in range(30)]
    assert rolls.count(true) < 15


def test_unknown_pieces_are_dealt_evenly():
    match = after()
    tops = Counter(pile(match.sample(0, luck).full_view(), "deck")[-1] for luck in range(600))
    assert len(tops) == 6
    assert all(60 < count < 140 for count in tops.values())


def test_a_poor_memory_forgets_but_changes_nothing_that_is_seen():
    keen, vague = (after("show deck.top to a") for _ in range(2))
    vague.limit_memory(0, 0)
    assert certain(play(vague, "wait"), 0, "deck")[-1] is False
    assert certain(play(keen, "wait"), 0, "deck")[-1] is True
    assert play_out(vague).events(0) == play_out(keen).events(0)
