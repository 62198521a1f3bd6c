"""A house rule for any game: it stops after a number of turns that the players choose."""

from typing import Any

from rulekit.hooks import HouseRule, hookimpl

__version__ = "1"

DEFAULT_TURNS = 50
MOST_TURNS = 10_000


def turn_limit(game: dict[str, Any]) -> dict[str, Any]:
    own_limit = game.get("max_turns")
    # The house rule never makes a game longer unless the players ask for that.
    turns = min(own_limit, DEFAULT_TURNS) if isinstance(own_limit, int) else DEFAULT_TURNS
    option = {"default": turns, "one_of": f"1..{MOST_TURNS}", "doc": "Turns until the game stops."}
    return {"options": {"turn_limit": option}, "max_turns": "turn_limit"}


@hookimpl
def rulekit_variants() -> list[HouseRule]:
    summary = "The game stops without a winner after as many turns as the option turn_limit says."
    return [HouseRule("turn-limit", turn_limit, "Turn limit", summary)]
