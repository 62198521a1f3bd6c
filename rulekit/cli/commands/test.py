"""`rulekit test`: runs a game's scenarios."""

import typer

from rulekit.cli import flags
from rulekit.cli.output import console, plain, print_diagnostics
from rulekit.testing.scenarios import run_scenarios


def command(
    game: flags.GameName,
    players: flags.Players = None,
    variant: flags.Variants = None,
    settings: flags.Settings = None,
    plugin: flags.Plugins = None,
) -> None:
    """Run a game's scenarios."""
    out = console()
    results = list(run_scenarios(flags.load_game(game, players, variant, settings, plugin)))
    failed = [result for result in results if not result.passed]
    for result in failed:
        out.print(plain(f"Failed: {result.name}", "bold red"))
        print_diagnostics(result.failures, out)
    out.print(f"{len(results) - len(failed)} of {len(results)} scenarios pass.")
    if failed:
        raise typer.Exit(1)
