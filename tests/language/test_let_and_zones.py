"""`let` names a zone itself, and `.pieces` is a copy of what lies there."""

import pytest

from tests.language.tiny import said, tiny

DEAL = (
    "let a = players[0]\nlet b = players[1]\nmove top(deck, 2) to a.hand\nmove deck.top to b.hand\n"
)
DRAW = "  draw(p): move deck.top to p.hand"


def played(lines):
    game = tiny(DEAL + lines, DRAW)
    doubts = [found for found in game.warnings if "not a copy" in found.message]
    return said(game.start(seed=0)), doubts


def test_a_zone_is_followed_and_its_pieces_are_a_copy():
    lines = 'let mine = a.hand\nlet old = a.hand.pieces\ndraw(a)\nsay "{count(mine)} {count(old)}"'
    assert played(lines)[0] == ["3 2"]


def test_the_hint_turns_a_failed_exchange_of_hands_into_a_real_one():
    lines = (
        "let mine = a.hand\nmove b.hand to a.hand\nmove mine to b.hand\n"
        'say "{count(a.hand)} {count(b.hand)}"'
    )
    told, (warning,) = played(lines)
    assert told == ["0 3"] and "write `a.hand.pieces`" in warning.hint
    assert played(lines.replace("= a.hand", "= a.hand.pieces")) == (["1 2"], [])


@pytest.mark.parametrize(
    "lines",
    [
        'let before = a.hand\ndraw(a)\nif count(a.hand) > count(before): say "more"',
        "let mine = a.hand\nlet theirs = b.hand\nmove theirs to mine\nmove mine to theirs",
        'let mine = a.hand\nfor card in a.hand: move card to discard\nsay "{count(mine)}"',
        'let mine = a.hand\nrepeat 2:\n  say "{count(mine)}"\n  draw(a)',
        'let old = deck\nshuffle deck\nsay "{old.top}"',
        'let old = shelf\nmove deck.top to shelf\nif old.empty: say "it was empty"',
    ],
)
def test_a_zone_that_is_read_after_it_has_changed_under_another_name_is_warned_of(lines):
    assert len(played(lines)[1]) == 1


@pytest.mark.parametrize(
    "lines",
    [
        'let mine = a.hand\nmove deck.top to mine\nsay "{count(mine)}"',
        'let mine = a.hand\nsay "{count(mine)}"\ndraw(a)',
        "let mine = a.hand\ndraw(a)\nmove deck.top to mine\nshuffle mine",
        'let mine = a.hand\nmove deck.top to discard\nsay "{count(mine)}"',
        'let mine = a.hand\nif flag: draw(a)\nelse: say "{count(mine)}"',
    ],
)
def test_a_plain_short_name_for_a_zone_is_not(lines):
    assert played(lines)[1] == []
