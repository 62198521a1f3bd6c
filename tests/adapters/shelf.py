"""Every bundled game, alone and with each variant."""

from functools import cache

import pytest

import rulekit
from rulekit.catalogue import Catalogue


def _settings():
    """The variants for any game are applied together."""
    catalogue = Catalogue()
    offered = {g.name: [v.name for v in catalogue.variants(g.name)] for g in catalogue.games()}
    for_any = set.intersection(*map(set, offered.values()))
    for name, variants in offered.items():
        yield name, ()
        yield from ((name, (variant,)) for variant in variants if variant not in for_any)
        yield name, tuple(sorted(for_any))


SETTINGS = list(_settings())
every_setting = pytest.mark.parametrize("setting", SETTINGS, ids=lambda s: "+".join((s[0], *s[1])))
every_game = pytest.mark.parametrize("name", [name for name, variants in SETTINGS if not variants])


@cache
def loaded(name, variants=()):
    """A plain game has its fewest players, and a varied one its most."""
    players = loaded(name).player_range[-1] if variants else None
    return rulekit.load(name, variants=variants, players=players)
