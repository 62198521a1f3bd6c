"""An example plugin. Copy this folder to start one of your own."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from rulekit.hooks import PluginFunction, hookimpl


def most_alike(symbols: Sequence[str]) -> int:
    return max(Counter(symbols).values(), default=0)


class Creature:
    """A creature of habit: it plays its favourite action when it can, and otherwise any move."""

    def __init__(self, favourite: str = "pass") -> None:
        self.favourite = favourite

    def choose(self, seat_view: Any) -> Any:
        liked = [move for move in seat_view.legal if move.action == self.favourite]
        # The seat's own stream keeps games with the same seed the same.
        return seat_view.random.choice(liked or seat_view.legal)


@hookimpl
def rulekit_variants() -> list[Path]:
    return [Path(__file__).with_name("twins.yaml")]


@hookimpl
def rulekit_functions() -> list[PluginFunction]:
    doc = "How often the commonest of these symbols occurs."
    return [PluginFunction("most_alike", most_alike, ("symbols",), "int", doc)]


@hookimpl
def rulekit_bots() -> dict[str, Callable[..., Creature]]:
    return {"creature": Creature}
