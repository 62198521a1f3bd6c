"""Makes a game from the few lines that a test is about."""

from functools import cache
from random import Random
from textwrap import dedent

import rulekit


def ruleset(body, players=2):
    return f"rulekit: 1\nname: Test\nplayers: {players}\n{dedent(body).lstrip()}"


@cache
def game(body, players=2):
    return rulekit.loads(ruleset(body, players))


def start(body, players=2, seed=0):
    return game(body, players).start(seed)


def play(match, *moves):
    """Each is a move for the first seat that is asked, or a seat and a move."""
    for move in moves:
        match.play(*((match.to_move[0], move) if isinstance(move, str) else move))
    return match


def legal(match, seat):
    return [str(move) for move in match.legal(seat)]


def story(match, seat=None):
    return [event["text"] for event in match.events(seat)]


def var(match, name, seat=None):
    view = match.full_view()
    return (view if seat is None else view["players"][seat])["vars"][name]


def pile(view, zone):
    """The names of its pieces from the bottom up, with None for a hidden one."""
    (found,) = (each for each in view["zones"] if each["id"] == zone)
    return [piece.get("name") for piece in found["pieces"]]


def everything(match):
    """All that anyone could get from a match."""
    seats = range(match.game.players)
    return (
        match.to_dict(),
        match.full_view(),
        [(match.view(seat), match.events(seat)) for seat in (*seats, None)],
        [match.legal_ids(seat) for seat in seats],
    )


def play_out(match, seed=0, most=10_000):
    """At random. It takes a Match or a State."""
    luck = Random(seed)
    for _ in range(most):
        if match.over:
            break
        seat = luck.choice(match.to_move)
        match.play(seat, luck.choice(match.legal_ids(seat)))
    return match
