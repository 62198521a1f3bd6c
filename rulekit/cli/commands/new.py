"""`rulekit new`: a ruleset, a variant or a plugin to start from."""

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from rulekit.authoring import starter_files
from rulekit.catalogue import Catalogue
from rulekit.cli import flags
from rulekit.diagnostics import listing, printable
from rulekit.shell import as_argument, command_line
from rulekit.terminal.output import console, plain


class Kind(StrEnum):
    RULESET = "ruleset"
    VARIANT = "variant"
    PLUGIN = "plugin"


def command(
    kind: Annotated[Kind, typer.Argument(help="A whole game, a house rule, or Python hooks.")],
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="The new file's name or path.")
    ] = None,
    game: Annotated[
        str | None,
        typer.Option("--of", metavar="GAME", help="The game that a variant changes."),
    ] = None,
    plugins: flags.Plugins = None,
) -> None:
    """Write a small commented file that already plays. It never replaces a file."""
    if game and kind is not Kind.VARIANT:
        raise typer.BadParameter("only a variant is of a game", param_hint="--of")
    if kind is Kind.PLUGIN:
        path = _path(name or "my_plugin", ".py")
        text, own = starter_files.plugin_text(path), starter_files.plugin_name(path)
        used = f"GAME --plugin {_typed(path)} --variant {own}"
        steps = [f"rulekit check {used}", f"rulekit play {used} --seats human,{own}-bot"]
    else:
        if kind is Kind.VARIANT:
            path, text = _variant(flags.open_catalogue(plugins), name, game)
        else:
            path = _path(name or "my-game", ".yaml", ".yml")
            text = starter_files.ruleset_text(path)
        steps = [f"rulekit {verb} {_typed(path)}" for verb in ("check", "play")]
    starter_files.write_new(path, text)
    told = [f"Wrote {printable(str(path))}. Change it in any text editor, and try:", *steps]
    console().print(plain("\n  ".join(told)), soft_wrap=True)


def _variant(catalogue: Catalogue, name: str | None, game: str | None) -> tuple[Path, str]:
    games = {entry.name: entry.path for entry in catalogue.games()}
    if game is None and name in games:
        name, game = None, name
    if game is None:
        message = f"say which game it changes: {listing(games, most=30)}, or the path of a ruleset"
        raise typer.BadParameter(printable(message), param_hint="--of")
    path, assembly = _path(name or "my-variant", ".yaml", ".yml"), catalogue.assemble(game)
    return path, starter_files.variant_text(path, assembly, assembly.files[0] not in games.values())


def _path(name: str, *suffixes: str) -> Path:
    if os.path.basename(name).strip() in ("", ".", "..", *suffixes):
        raise typer.BadParameter("end it with a name for the file", param_hint="NAME")
    return Path(name if name.lower().endswith(suffixes) else name + suffixes[0])


def _typed(path: Path) -> str:
    return command_line([printable(as_argument(path))])
