"""`rulekit list`: the games, variants and options on offer."""

from collections.abc import Iterable
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text

from rulekit.authoring.english import alternatives, for_players, joined, wrapped, written
from rulekit.authoring.game_list import Listing, all_listings, listing
from rulekit.catalogue import Catalogue, VariantEntry
from rulekit.cli import flags
from rulekit.diagnostics import printable
from rulekit.language.model.box import Option
from rulekit.terminal.output import console, note, plain, print_json

Row = tuple[str, str]


def command(
    game: Annotated[
        str | None, typer.Argument(metavar="GAME", help="Show all about this game only.")
    ] = None,
    variants: flags.Variants = None,
    plugins: flags.Plugins = None,
    as_json: flags.Json = False,
) -> None:
    """Show the games, with their variants and options."""
    if variants and game is None:
        raise typer.BadParameter("name the game that it varies", param_hint="--variant")
    catalogue = Catalogue(plugins or ())
    if game is None:
        games, left_out = all_listings(catalogue)
    else:
        games, left_out = [listing(catalogue, game, variants or ())], []
    for line in dict.fromkeys([*map(str, catalogue.skipped), *left_out]):
        note(line)
    if as_json:
        print_json({"format": 1, "games": [each.to_dict() for each in games]})
    elif game is None:
        _show_all(games, console())
    else:
        _show_one(games[0], console())


def _show_all(games: list[Listing], out: Console) -> None:
    general = [v for v in games[0].variants if all(v in g.variants for g in games)] if games else []
    for game in games:
        _heading(game, out)
        own = [variant for variant in game.variants if variant not in general]
        _rows([*map(_variant_row, own), *map(_option_row, game.options)], out)
        out.print()
    if general:
        out.print(Text("For any game", "bold"))
        _rows(map(_variant_row, general), out)
        out.print()
    out.print("Next: `rulekit rules GAME` explains one, and `rulekit play GAME` plays it.")


def _show_one(game: Listing, out: Console) -> None:
    _heading(game, out)
    parts = {
        "Variants": [_variant_row(variant) for variant in game.variants],
        "Options": [_option_row(option) for option in game.options],
        "Its own bots": [(f"--seats {name}", "") for name in game.strategies],
    }
    for title, rows in parts.items():
        if rows:
            out.print(Text(f"\n{title}", "bold"))
            _rows(rows, out)
    out.print(plain(f"\nIts rules are in {game.path}"), soft_wrap=True)


def _heading(game: Listing, out: Console) -> None:
    title = f"{game.title} with {joined(game.applied)}" if game.applied else game.title
    players = for_players(range(game.player_range[0], game.player_range[1] + 1))
    out.print(Text.assemble(plain(game.name, "bold"), plain(f": {title}, for {players}")))
    if game.about:
        out.print(plain("\n".join(wrapped(game.about, out.width, "  "))), soft_wrap=True)


def _variant_row(variant: VariantEntry) -> Row:
    notes = [
        variant.summary or variant.title,
        f"Includes {joined(variant.requires)}." if variant.requires else "",
        f"Not with {joined(variant.conflicts, 'or')}." if variant.conflicts else "",
    ]
    return f"--variant {variant.name}", " ".join(filter(None, notes))


def _option_row(option: Option) -> Row:
    allowed = f"({alternatives(option.one_of)})" if option.one_of else ""
    return f"--set {option.name}={written(option.default)}", f"{option.doc} {allowed}".strip()


def _rows(rows: Iterable[Row], out: Console) -> None:
    rows = [(printable(flag), summary) for flag, summary in rows]
    column = min(max((len(flag) for flag, _ in rows), default=0), out.width // 2)
    for flag, summary in rows:
        text = plain("\n".join(wrapped(summary, out.width, f"  {flag:{column}}  ")))
        text.stylize("cyan", 2, 2 + len(flag))
        out.print(text, soft_wrap=True)
