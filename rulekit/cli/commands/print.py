"""`rulekit print`: a prototype to cut out."""

from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

from rulekit import extras
from rulekit.cli import flags
from rulekit.diagnostics import printable
from rulekit.errors import RulekitError, cause_of
from rulekit.terminal.output import console, note, plain, print_diagnostics
from rulekit.whole_files import replacement


class Paper(Enum):
    A4 = "a4"
    LETTER = "letter"


def command(
    game: flags.GameName,
    out: Annotated[Path, typer.Option("--out", metavar="FILE.pdf", help="The file to write.")],
    paper: Annotated[
        Paper, typer.Option("--paper", case_sensitive=False, help="The size of the pages.")
    ] = Paper.A4,
    fonts: Annotated[
        list[Path] | None,
        typer.Option("--font", metavar="FILE", help="Try this font first. May be repeated."),
    ] = None,
    players: Annotated[
        int | None, typer.Option("--players", metavar="N", help="For how many. Default: the most.")
    ] = None,
    variants: flags.Variants = None,
    settings: flags.Settings = None,
    plugins: flags.Plugins = None,
) -> None:
    """Make a PDF of a game's cards, tiles, boards, dice and rules, to print and cut out."""
    extras.require("print", "`rulekit print`")
    from rulekit.authoring.paper.prototype import prototype

    if out.suffix.lower() != ".pdf":
        # Or a slip could put a PDF in the place of the rules.
        raise typer.BadParameter("its name must end in .pdf", param_hint="--out")
    loaded = flags.load_game(game, players, variants, settings, plugins)
    if players is None and len(loaded.player_range) > 1:
        loaded = loaded.with_settings(loaded.player_range[-1])
    try:
        with replacement(out) as file:
            made = prototype(loaded, paper.value, fonts or ())
            file.buffer.write(made.pdf)
    except OSError as error:
        raise RulekitError(printable(f"can't write {out}: {cause_of(error)}")) from None
    print_diagnostics(made.crowded, console(errors=True))
    if made.missing_letters:
        note(
            f"warning: no font here has {made.missing_letters}, so each is printed as `?`\n"
            "hint: install a font that has them, such as Noto, or name one with --font FILE"
        )
    lines = [f"Wrote {out}, for {loaded.players}. Print it at its actual size."]
    lines += [f"  {part}" for part in made.parts]
    console().print(plain("\n".join(lines)), soft_wrap=True)
