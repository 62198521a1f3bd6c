"""Seeded games, many at a time or move by move."""

from random import Random

from rulekit.engine.playouts import Playouts, Policy, why_not_native


def results(game, strategies, count):
    """Each column of `count` games. Without the native back end, a tenth as many are played."""
    playouts = Playouts(game, [Policy(strategy) for strategy in strategies])
    rows = playouts.run(1, 0, count // 10 if why_not_native(game) else count)
    width = len(playouts.columns)
    return {name: rows[at::width] for at, name in enumerate(playouts.columns)}


def random_moves(match, seed):
    """Yields each seat and move before playing it, until the game is over."""
    luck = Random(seed)
    while not match.over:
        seat = luck.choice(match.to_move)
        move = luck.choice(match.legal(seat))
        yield seat, move
        match.play(seat, move)


def zone(view, name):
    return next(found for found in view["zones"] if found["id"] == name)
