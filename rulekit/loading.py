"""From a name, a path, a text or a save to a game."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from rulekit.catalogue import Catalogue
from rulekit.diagnostics import listing, printable
from rulekit.engine import saves
from rulekit.engine.game import Game
from rulekit.engine.match import Match, replayed
from rulekit.errors import RulekitError, SaveError
from rulekit.source.assembly import Assembly

Reference = str | os.PathLike[str]


def load(
    game: Reference,
    *,
    players: int | None = None,
    variants: Iterable[Reference] = (),
    options: Mapping[str, object] | None = None,
    plugins: Iterable[object] = (),
) -> Game:
    """A game by its name or its path. A variant's path stands for its game with that variant.

    Without `players`, it is for the fewest that it allows.
    """
    catalogue = Catalogue(plugins)
    return game_from(catalogue, catalogue.assemble(game, variants), players, options)


def loads(
    text: str,
    *,
    players: int | None = None,
    variants: Iterable[Reference] = (),
    options: Mapping[str, object] | None = None,
    plugins: Iterable[object] = (),
) -> Game:
    """As `load`, from the text of a ruleset or a variant."""
    catalogue = Catalogue(plugins)
    return game_from(catalogue, catalogue.assemble_text(text, variants), players, options)


def game_from(
    catalogue: Catalogue,
    assembly: Assembly,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
) -> Game:
    return Game(
        assembly,
        players,
        options,
        functions=catalogue.functions(),
        bots=catalogue.bots(),
        listener=catalogue.listener(),
    )


def resume(
    save: Reference | Mapping[str, Any], *, plugins: Iterable[object] = (), game: Game | None = None
) -> Match:
    """The match in a save file, or in what `to_dict` gave. It plays by the rules saved with it.

    If those are the rules of `game`, that is used, which spares loading them again.
    """
    is_file = isinstance(save, str | os.PathLike)
    try:
        data = saves.validated(
            saves.read_file(save) if isinstance(save, str | os.PathLike) else save
        )
        settings = data["rules"], data["players"], data["options"]
        if game is None or settings != (game.source, game.players, dict(game.options)):
            game = _saved_game(data, Catalogue(plugins))
        match = replayed(game, data)
        saves.require_whole(data)
    except SaveError as error:
        raise SaveError(
            f"can't open {printable(str(save)) if is_file else 'the save'}: {error}"
        ) from None
    return match


def _saved_game(save: Mapping[str, Any], catalogue: Catalogue) -> Game:
    try:
        assembly = catalogue.assemble_text(save["rules"], (), "<saved rules>")
        named = replace(
            assembly, name=save["game"], variants=tuple(save["variants"]), plugins=save["plugins"]
        )
        return game_from(catalogue, named, save["players"], save["options"])
    except RulekitError as error:
        saves.require_whole(save)
        needed = (
            f"; they were saved with {listing(save['plugins'], 'and')}" if save["plugins"] else ""
        )
        raise SaveError(f"its rules don't load{printable(needed)}\n{error}") from None
