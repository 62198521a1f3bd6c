"""Finds every bundled game and variant, so that a new one is tested without being named."""

import os
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import pytest
from hypothesis import HealthCheck, Phase, settings

from rulekit.bundled import bundled_folder
from rulekit.catalogue import Catalogue
from rulekit.loading import game_from

EFFORT = int(os.environ.get("RULEKIT_EFFORT", "1"))
"""Multiplies how many games and rulesets are tried."""

_CATALOGUE = Catalogue()


def examples(count):
    """Shrinking a seed would take long and tell nothing more."""
    return settings(
        max_examples=count * EFFORT,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )


@dataclass(frozen=True)
class Entry:
    name: str
    variants: tuple[str, ...] = ()

    def __str__(self):
        return "+".join((self.name, *self.variants))

    def fewest(self):
        return _loaded(self)

    def most(self):
        """For as many players as it allows."""
        return _crowded(self)


@cache
def _loaded(entry):
    return game_from(_CATALOGUE, _CATALOGUE.assemble(entry.name, entry.variants))


@cache
def _crowded(entry):
    game = _loaded(entry)
    return game if len(game.player_range) == 1 else game.with_settings(game.player_range[-1])


def _variants(game):
    """An installed plugin's variants are not ours to test."""
    files = {path.stem.replace("_", "-") for path in bundled_folder("plugins").glob("*.py")}
    files |= {path.stem for path in (bundled_folder("plugins") / game).glob("*.yaml")}
    return {entry.name: entry for entry in _CATALOGUE.variants(game) if entry.name in files}


def _conflict(one, other, offered):
    brought = {one, other}
    for _ in offered:
        brought |= {name for variant in brought for name in offered[variant].requires}
    return any(brought & set(offered[variant].conflicts) for variant in brought)


GAMES = [Entry(path.stem) for path in sorted(bundled_folder("rulesets").glob("*.yaml"))]
_OFFERED = {game.name: _variants(game.name) for game in GAMES}
_FOR_ANY = set.intersection(*map(set, _OFFERED.values()))

ENTRIES = GAMES + [
    Entry(game, (variant,))
    for game, offered in _OFFERED.items()
    for variant in offered
    if variant not in _FOR_ANY or offered.keys() > _FOR_ANY
]
"""A variant for any game is here with each game that has its own too, and in PAIRS with all."""
PAIRS = [
    Entry(game, pair)
    for game, offered in _OFFERED.items()
    for pair in combinations(offered, 2)
    if not _conflict(*pair, offered)
]

each_entry = pytest.mark.parametrize("entry", ENTRIES, ids=str)
