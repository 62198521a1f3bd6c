"""Who sits at a table, within what a client may ask of a bot."""

import re
import unicodedata
from dataclasses import dataclass, replace

from rulekit.bots.lineup import is_compiled, make_bot
from rulekit.bots.seats import HUMAN, Seat, parse_seats
from rulekit.diagnostics import printable
from rulekit.engine.game import Game
from rulekit.engine.labels import player_name
from rulekit.errors import RulekitError
from rulekit.web.limits import Limits, Refusal
from rulekit.web.requests import Setup

SEARCH = "mcts"
PACE = (0.1, 10)
SEARCH_SETTINGS = {"iterations": (1, 100_000), "seconds": (0.001, 3)}
_SEARCH_SECONDS = 1


@dataclass(frozen=True)
class Seating:
    seats: tuple[Seat, ...]
    names: tuple[str, ...]
    one_device: bool
    clock: int | None = None
    """The seconds that a person has for a move."""

    @property
    def people(self) -> list[int]:
        return [at for at, seat in enumerate(self.seats) if seat.player == HUMAN]


def seating_for(game: Game, setup: Setup, limits: Limits) -> Seating:
    try:
        seats = tuple(_bounded(game, seat) for seat in parse_seats(setup.seats, game.players))
        for seat in seats:
            if seat.player != HUMAN:
                make_bot(game, seat)
    except RulekitError as error:
        raise Refusal(422, str(error).partition("\n")[0]) from None
    if setup.names and len(setup.names) != len(seats):
        raise Refusal(422, f"there are {len(seats)} seats, but {len(setup.names)} names")
    names = tuple(
        _tidy(name, limits) or _usual_name(at, seats[at])
        for at, name in enumerate(setup.names or [""] * len(seats))
    )
    least, most = limits.clock_seconds
    if setup.clock is not None and not least <= setup.clock <= most:
        raise Refusal(422, f"`clock` must be from {least} to {most:,} seconds")
    return Seating(seats, names, setup.one_device, setup.clock)


def stand_in_for(game: Game, speed: float) -> Seat:
    """The bot that plays for a person: the game's first strategy, or else a search."""
    if game.strategies:
        return Seat(game.strategies[0])
    return Seat(SEARCH, parameters={"seconds": _SEARCH_SECONDS / max(speed, 1)})


def _bounded(game: Game, seat: Seat) -> Seat:
    searches = seat.player == SEARCH and not is_compiled(game, seat)
    bounds = {"pace": PACE} | (SEARCH_SETTINGS if searches else {})
    for name, value in {**seat.parameters, "pace": seat.pace}.items():
        if searches and name == "guide":
            continue
        if name not in bounds:
            raise RulekitError(printable(f"at a web table, `{seat.player}` takes no `{name}`"))
        lo, hi = bounds[name]
        if isinstance(value, str) or not lo <= value <= hi:
            raise RulekitError(f"at a web table, `{name}` must be a number from {lo:g} to {hi:g}")
    if searches:
        return replace(seat, parameters={"seconds": _SEARCH_SECONDS, **seat.parameters})
    return seat


def _tidy(name: str, limits: Limits) -> str:
    name = " ".join(name.split())
    if len(name) > limits.name_length:
        raise Refusal(422, f"a name can't have more than {limits.name_length} characters")
    turns_text_round = re.search("[\u202a-\u202e\u2066-\u2069]", name)
    if turns_text_round or any(unicodedata.category(char) == "Cc" for char in name):
        raise Refusal(422, "a name can't have control characters")
    return name


def _usual_name(at: int, seat: Seat) -> str:
    return player_name(at) if seat.player == HUMAN else player_name(at).replace("Player", "Bot")
