"""A seat gets nothing that depends on what it has not seen."""

import json
from collections import defaultdict

import pytest

import rulekit
from rulekit import IllegalMove
from rulekit.hooks import hookimpl
from tests.engine.inline import game, legal, pile, play, start, story

TABLE = """
    pieces:
      cards: {each: {rank: [ace, king, queen, jack, ten]}, start: deck}
    zones:
      deck: {holds: cards, seen_by: nobody}
      hand: {holds: cards, per: player, seen_by: owner}
      aside: {holds: cards, seen_by: nobody}
      row: {holds: cards, line: 2, seen_by: nobody}
      shown: {holds: cards}
    vars:
      marked: {one_of: cards}
      weight: {per: cards, start: 0}
    actions:
      wait: {}
      act: %s
    rules:
      setup: |
        shuffle deck
        move deck.top to players[0].hand
        move top(deck, 2) to players[1].hand
      play: |
        players[1] must act
        players[0] must wait
"""
RANKS = ("ace", "king", "queen", "jack", "ten")


def all_that_reaches(match, seat):
    asked = seat is not None and seat in match.to_move
    moves = [(m.id, str(m), match.choices(seat, m)) for m in match.legal(seat)] if asked else []
    return json.dumps([match.view(seat), match.events(seat), moves])


@pytest.mark.parametrize(
    "action",
    [
        "{choose: card in me.hand, do: move card to aside}",
        "{choose: card in me.hand, do: move card to row}",
        "{choose: 'some in subsets(me.hand, 1)', do: move some to aside}",
        "{choose: card in me.hand, do: marked = card}",
        "{choose: card in me.hand, do: card.weight = 5}",
        "{choose: card in me.hand, do: swap card with deck.top}",
        "{choose: card in me.hand, do: 'say \"{me} holds {card}.\"'}",
        "{do: 'say \"It is the {deck.top.rank}.\" to me'}",
        "{do: show deck to me}",
        "{do: move me.hand to deck}",
        "{do: move random(deck) to aside}",
        "{do: shuffle me.hand}",
    ],
)
def test_deals_that_differ_only_in_unseen_cards_look_the_same_byte_for_byte(action):
    by_own_card, spectator = defaultdict(set), set()
    for seed in range(30):
        match = start(TABLE % action, seed=seed)
        opening = all_that_reaches(match, 0)
        match.play(1, match.legal(1)[seed % len(match.legal(1))])
        by_own_card[pile(match.view(0), "hand-A")[0]].add((opening, all_that_reaches(match, 0)))
        spectator.add(all_that_reaches(match, None))
    assert [len(seen) for seen in by_own_card.values()] == [1] * 5
    assert len(spectator) == 1


def test_no_seed_or_stream_is_in_a_view_or_an_event():
    match = play(start(TABLE % "{do: shuffle deck}", seed=987654321987), "act")
    stream = match.to_dict()["stream"]
    for seat in (0, 1, None):
        told = all_that_reaches(match, seat)
        assert not any(word in told for word in ("987654321987", stream, str(int(stream, 16))))


def test_games_without_a_seed_differ():
    rules = game(TABLE % "{}")
    assert len({rules.start().seed for _ in range(5)}) == 5


def test_a_hidden_piece_has_a_position_and_nothing_else():
    match = start(TABLE % "{choose: card in deck, do: move card to shown}")
    (deck,) = (zone for zone in match.view(1)["zones"] if zone["id"] == "deck")
    assert deck["pieces"] == [{"kind": "cards", "hidden": True}] * 2
    assert legal(match, 1) == ["act #1", "act #2"]
    lowest = pile(match.full_view(), "deck")[0]
    assert pile(play(match, "act #1").view(None), "shown") == [lowest]


def test_naming_a_hidden_piece_is_refused_alike_whether_or_not_it_is_there():
    match = start(TABLE % "{choose: card in deck}")
    reasons = set()
    for rank in RANKS:
        with pytest.raises(IllegalMove) as caught:
            match.play(1, f"act {rank}")
        reasons.add(caught.value.reason.replace(rank, "RANK"))
    assert len(reasons) == 1


def test_may_is_asked_even_with_no_answer_when_that_depends_on_a_secret():
    rules = TABLE.replace("must act", "may act") % "{choose: c in me.hand where c.rank == ace}"
    matches = [start(rules, seed=seed) for seed in range(12)]
    assert {match.to_move for match in matches} == {(1,)}
    assert {tuple(legal(match, 1)) for match in matches} == {("pass",), ("pass", "act ace")}


@pytest.mark.parametrize(
    "condition",
    [
        "any(c.rank == ace for c in me.hand)",
        "holds_ace(me)",
        "first(cards) in me.hand",
        "first(cards).owner == me",
        "any(c == first(cards) for c in me.hand)",
        "any(c.weight > 0 for c in me.hand)",
        "index(first(cards), me.hand) != none",
        "any(index(c, cards) == 0 for c in me.hand)",
        "sees(me, first(cards))",
        "can(me, lead)",
    ],
)
@pytest.mark.parametrize("asking", ["players[1] may act", "players may race to act"])
def test_every_way_to_read_a_secret_keeps_may_from_being_skipped(condition, asking):
    rules = (TABLE % f"{{when: '{condition}'}}").replace("players[1] must act", asking)
    rules = rules.replace("shuffle deck", "first(cards).weight = 1\n        shuffle deck")
    rules = rules.replace("      wait: {}", "      wait: {}\n      lead: {when: holds_ace(me)}")
    rules += "    define:\n      holds_ace(p): any(c.rank == ace for c in p.hand)\n"
    assert len({json.dumps(start(rules, seed=seed).view(None)) for seed in range(12)}) == 1


def test_may_is_skipped_when_all_can_see_that_there_is_no_answer():
    rules = TABLE.replace("must act", "may act") % "{choose: card in shown}"
    assert start(rules).to_move == (0,)


def test_a_look_is_told_once_and_the_story_never_names_it():
    match = play(start(TABLE % "{do: show deck.top to me}"), "act")
    top = pile(match.full_view(), "deck")[-1]
    (look,) = (event for event in match.events(1) if event["kind"] == "look")
    assert look["pieces"][0]["piece"]["name"] == top
    assert top not in look["text"]
    assert pile(match.view(1), "deck") == [None, None]


def test_a_private_say_reaches_only_its_audience_and_leaves_no_gap_in_the_count():
    match = play(start(TABLE % "{do: 'say \"Psst.\" to me'}"), "act", "wait")
    assert "Psst." in story(match, 1)
    for seat in (0, None):
        events = match.events(seat)
        assert "Psst." not in story(match, seat)
        assert [event["index"] for event in events] == list(range(len(events)))


def test_a_face_up_piece_is_seen_by_all_until_it_moves():
    rules = TABLE.replace("wait: {}", "wait: {do: move deck.top to aside}")
    match = play(start(rules % "{do: deck.top.face_up = true}"), "act")
    assert pile(match.view(None), "deck") == [None, pile(match.full_view(), "deck")[1]]
    assert pile(play(match, "wait").view(None), "aside") == [None]


def test_a_zone_that_others_see_is_hidden_from_its_owner_and_from_spectators():
    match = start(TABLE.replace("seen_by: owner", "seen_by: others") % "{choose: c in me.hand}")
    assert pile(match.view(0), "hand-B") == pile(match.full_view(), "hand-B")
    assert pile(match.view(1), "hand-B") == pile(match.view(None), "hand-B") == [None, None]
    assert legal(match, 1) == ["act #1", "act #2"]


def test_a_listener_hears_only_what_a_spectator_does():
    class Listener:
        heard = []  # noqa: RUF012

        @hookimpl
        def rulekit_event(self, event):
            self.heard.append(event)

    text = game(TABLE % "{do: show deck to me}").source
    match = play(rulekit.loads(text, plugins=[Listener()]).start(0), "act", "wait")
    assert Listener.heard == match.events(None)
