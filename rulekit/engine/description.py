"""The type of what `Game.describe` gives."""

from typing import Any, TypedDict


class OptionFacts(TypedDict):
    value: int | bool | str
    default: int | bool | str
    one_of: list[int | bool | str] | None
    doc: str


class ActionFacts(TypedDict):
    label: str
    doc: str
    seconds: float
    choices: list[str]


class GameFacts(TypedDict):
    name: str
    title: str
    about: str
    variants: list[str]
    players: int
    player_range: list[int]
    """The fewest and the most."""
    actions: dict[str, ActionFacts]
    strategies: list[str]


class Description(GameFacts):
    options: dict[str, OptionFacts]
    look: dict[str, Any]
    """As it is written."""
