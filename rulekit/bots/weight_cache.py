"""Keeps learned weights in the user's cache, as JSON, under the rules that they were learnt for."""

import json
import pkgutil
from functools import cache
from pathlib import Path

from rulekit.compiler import players
from rulekit.compiler.players.scales import TABLE
from rulekit.engine.game import Game
from rulekit.engine.policies import Weights
from rulekit.source import nodes
from rulekit.source.writer import dump
from rulekit.user_cache import Cache, Key

_CACHE = Cache("weights")
_FORMAT = 1
_NOT_RULES = ("name", "about", "look", "strategies", "scenarios", "invariants", "metrics")
_HEAVIEST = 2**24


def kept_weights(game: Game, purpose: str = "") -> Weights | None:
    """None if there are none, or they are damaged. Those with a `purpose` are kept apart."""
    try:
        data = json.loads(_CACHE.get(_key(game, purpose)) or "null")
        weights = Weights(
            tuple(data["cues"]), tuple(data["amounts"]), data["tries_moves"], data["games"]
        )
        pairs = zip(weights.cues, weights.amounts, strict=True)
        is_sound = data["format"] == _FORMAT and all(
            type(cue) is type(amount) is int and 0 <= cue < TABLE and abs(amount) <= _HEAVIEST
            for cue, amount in pairs
        )
    except (ValueError, TypeError, KeyError):
        return None
    return weights if is_sound else None


def keep_weights(game: Game, weights: Weights, purpose: str = "") -> Path | None:
    """Where they are now, or None if the cache is off or can't be written."""
    data = {"format": _FORMAT, "game": game.name, "games": weights.games}
    data |= {"tries_moves": weights.tries_moves, "cues": weights.cues, "amounts": weights.amounts}
    return _CACHE.put(_key(game, purpose), json.dumps(data, separators=(",", ":")).encode())


def _key(game: Game, purpose: str) -> Key:
    root = game.assembly.root
    rules = nodes.Mapping(tuple(e for e in root if e[0].text not in _NOT_RULES), root.span)
    settings = [game.players, dict(game.options), dict(game.plugins), game.box.symbols]
    return *_cue_makers(), dump(rules), json.dumps(settings), purpose


@cache
def _cue_makers() -> tuple[bytes, ...]:
    """A weight means something only to the code that made its cue."""
    found = (
        each.module_finder.find_spec(each.name, None)
        for each in pkgutil.iter_modules(players.__path__)
    )
    return tuple(spec.loader.get_data(spec.origin) for spec in found)  # type: ignore[union-attr]
