"""Moves of the bundled games as text, which scenarios, positions and programs hold.

A legal move of each action is recorded once. From then on its game must read and write it so.
"""

from contextlib import suppress
from random import Random

import rulekit
from tests.conformance.shelf import GAMES

_GAMES_TRIED, _LONGEST = 6, 400


def still_read(recorded):
    for game in (entry.fewest() for entry in GAMES):
        for text in _texts_of(game, recorded):
            with suppress(rulekit.IllegalMove):
                yield f"{game.name} {game.move(text)}"


def of_new_actions(recorded):
    for game in (entry.fewest() for entry in GAMES):
        known = {text.split()[0] for text in _texts_of(game, recorded)}
        for move in _legal_in_random_games(game):
            if move.action not in known:
                known.add(move.action)
                yield f"move: {game.name} {move}"


def _texts_of(game, recorded):
    start = f"move: {game.name} "
    return [line.removeprefix(start) for line in recorded if line.startswith(start)]


def _legal_in_random_games(game):
    for seed in range(_GAMES_TRIED):
        state, luck = game.start_state(seed), Random(seed)
        while not state.over and state.decisions < _LONGEST:
            seat = luck.choice(state.to_move)
            yield from (legal := state.legal(seat))
            state.play(seat, luck.choice(legal))
