import json

from tests.engine.inline import play, start, story

RULES = """
    dice: {die: {faces: [4]}}
    pieces:
      cards: {each: {rank: [ace, king, queen]}, start: deck}
    zones:
      deck: {holds: cards, seen_by: nobody}
      hand: {holds: cards, per: player, seen_by: owner}
      table: {holds: cards}
    vars: {n: 0}
    actions:
      draw: {during: act, do: 'move top(deck, 2) to me.hand'}
      lay: {during: act, choose: card in me.hand, do: move card to table}
      throw:
        during: act
        do: |
          n += roll(die)
          say "{me} has {n}, with {table}."
      bury: {during: act, do: move table to deck}
    rules:
      play: |
        take turns as p:
          p must act
    look:
      tell: {lay: "{me} lays {card}."}
"""


def kinds(match, seat=None):
    return [event["kind"] for event in match.events(seat)]


def test_events_come_in_the_order_in_which_things_happened():
    match = play(start(RULES), "draw", "throw")
    assert kinds(match) == ["turn", "move", "moved", "turn", "move", "roll", "say", "turn"]
    assert "Player B has 4, with the table." in story(match)


def test_pieces_are_named_only_to_those_who_see_them():
    match = play(start(RULES), "draw")
    assert "queen" in story(match, 0)[2]
    assert "2 cards" in story(match, 1)[2]
    assert "queen" not in json.dumps(match.events(1))


def test_an_event_is_told_as_it_was_seen_at_the_time():
    match = play(start(RULES), "draw")
    early = match.events(1)
    laid = play(match, "throw", "lay king").events(1)
    assert "Player A lays the king." in story(match, 1)
    assert laid[: len(early)] == early
    assert play(match, "bury").events(1)[: len(laid)] == laid


def test_since_gives_just_the_new_events():
    match = play(start(RULES), "draw")
    known = len(match.events(1))
    play(match, "throw")
    assert match.events(1, since=known) == match.events(1)[known:]
    assert match.events(1, since=999) == []


def test_the_parts_of_an_event_make_up_its_text():
    for event in play(start(RULES), "draw", "throw", "lay king").events(0):
        assert "".join(part["text"] for part in event["parts"]) == event["text"]


def test_changing_what_was_handed_out_changes_nothing():
    def wreck(data):
        for item in data.values() if isinstance(data, dict) else data:
            if isinstance(item, dict | list):
                wreck(item)
        data.clear()

    def handed_out():
        return [match.view(0), match.events(0), match.to_dict(), match.legal_ids(1)]

    match = play(start(RULES), "draw", "throw", "lay king")
    before = json.dumps([*handed_out(), match.game.describe()])
    wreck([*handed_out(), match.game.describe()])
    assert json.dumps([*handed_out(), match.game.describe()]) == before
