"""`rulekit train`: lets the bot `learned` practise a game."""

from typing import Annotated

import typer

from rulekit import user_cache
from rulekit.bots.learned import train
from rulekit.bots.weight_cache import kept_weights
from rulekit.cli import flags
from rulekit.cli.slow_back_end import note_a_slow_back_end
from rulekit.diagnostics import counted
from rulekit.errors import RulekitError
from rulekit.terminal.output import console, note, plain, print_json

Seconds = Annotated[
    float | None,
    typer.Option("--seconds", metavar="S", help="How long to train. Default: under a minute."),
]


def command(
    game: flags.GameName,
    seconds: Seconds = None,
    players: flags.Players = None,
    variants: flags.Variants = None,
    settings: flags.Settings = None,
    plugins: flags.Plugins = None,
    as_json: flags.Json = False,
) -> None:
    """Let the bot `learned` teach itself a game, for `--seats learned`."""
    loaded = flags.load_game(game, players, variants, settings, plugins)
    if user_cache.folder() is None:
        raise RulekitError(
            f"nothing could be kept, as there is no cache; set {user_cache.VARIABLE} to a folder"
        )
    note_a_slow_back_end(loaded)
    before = kept_weights(loaded)
    try:
        weights, path = train(loaded, seconds)
    except KeyboardInterrupt:
        kept = kept_weights(loaded)
        if kept and (not before or kept.games > before.games):
            note(f"Stopped. What it learnt from {counted(kept.games, 'game')} is kept.")
        else:
            note("Stopped. Nothing of this training is kept.")
        raise
    if path is None:
        raise RulekitError(
            f"the weights can't be written in {user_cache.folder()}; "
            f"set {user_cache.VARIABLE} to another folder"
        )
    if as_json:
        print_json(
            {
                "format": 1,
                "game": loaded.name,
                "players": loaded.players,
                "games": weights.games,
                "file": str(path),
            }
        )
        return
    table = counted(loaded.players, "player")
    told = f"`learned` has played {counted(weights.games, 'game')} of {loaded.title} for {table}."
    console().print(plain(f"{told}\nIts weights are in {path}"), soft_wrap=True)
