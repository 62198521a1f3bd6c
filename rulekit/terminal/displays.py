"""The flags that `play` and `replay` share, and the choice of a display."""

import math
import os
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Annotated

import typer

from rulekit.bots.seats import HUMAN
from rulekit.diagnostics import listing, printable
from rulekit.engine.game import Game, Match
from rulekit.language.model.box import seat_letter
from rulekit.terminal.draw.look import Look
from rulekit.terminal.lines import Lines
from rulekit.terminal.output import console
from rulekit.terminal.scene import Display
from rulekit.terminal.spectator import Viewpoint


def _positive(speed: float) -> float:
    if math.isnan(speed) or speed < 0.01:
        raise typer.BadParameter("it must be 0.01 or more")
    return speed


Speed = Annotated[
    float,
    typer.Option(
        "--speed", metavar="X", callback=_positive, help="2 halves the pauses between moves."
    ),
]
As = Annotated[
    str | None, typer.Option("--as", metavar="PLAYER", help="Watch as one player: A, B and so on.")
]
FaceUp = Annotated[bool, typer.Option("--face-up", help="Watch with every piece face up.")]


def viewpoint_of(game: Game, player: str | None, face_up: bool) -> Viewpoint:
    if player is None:
        return Viewpoint(face_up=face_up)
    if face_up:
        raise typer.BadParameter("give --as or --face-up, but not both")
    letters = [seat_letter(seat) for seat in range(game.players)]
    if player.upper() not in letters:
        message = printable(f"there is no player `{player}`; choose {listing(letters)}")
        raise typer.BadParameter(message, param_hint="--as")
    return Viewpoint(letters.index(player.upper()))


def noted_seats(match: Match) -> list[str] | None:
    """Any program may have written a save's notes."""
    seats = match.notes.get("seats")
    is_fit = isinstance(seats, list) and len(seats) == match.game.players
    return seats if seats and is_fit and all(isinstance(seat, str) for seat in seats) else None


def seat_names(seats: Sequence[str], alone: str = "") -> list[str]:
    """`alone` is what to call the only person."""
    players = [seat.partition(":")[0] for seat in seats]
    person = alone if players.count(HUMAN) == 1 else ""
    return [person if player == HUMAN else player for player in players]


def look_of(game: Game) -> Look:
    painter = console()
    return Look(game, has_colour=bool(painter.color_system) and not painter.no_color)


def best_display(
    game: Game, look: Look, names: Sequence[str], lines: Lines
) -> AbstractContextManager[Display]:
    is_terminal = sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()
    if not is_terminal or os.environ.get("TERM", "").lower() in ("dumb", "unknown"):
        return nullcontext(lines)
    from rulekit.terminal.screen import Screen

    return Screen(game, look, names)
