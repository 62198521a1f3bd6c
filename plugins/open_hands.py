"""A house rule for any game: what only some players may see, everyone sees."""

from typing import Any

from rulekit.hooks import HouseRule, hookimpl

__version__ = "1"


def open_hands(game: dict[str, Any]) -> dict[str, Any]:
    # What nobody sees, such as a deck, stays face down: it is the game's chance.
    return {
        "zones": {
            name: {"seen_by": "everyone"}
            for name, zone in (game.get("zones") or {}).items()
            if zone and zone.get("seen_by") not in (None, "everyone", "nobody")
        }
    }


@hookimpl
def rulekit_variants() -> list[HouseRule]:
    summary = "Everyone sees every hand, which helps to teach a game. Face-down pieces stay hidden."
    return [HouseRule("open-hands", open_hands, "Open hands", summary)]
