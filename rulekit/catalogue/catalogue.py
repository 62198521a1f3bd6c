"""What is available to one load: games, variants, functions, bots and listeners."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rulekit.catalogue.documents import (
    Document,
    Reference,
    checked,
    find_file,
    is_path,
    open_document,
    refusal,
    stems,
)
from rulekit.catalogue.plugins import Plugins, Skipped
from rulekit.catalogue.variant_stack import Stack, fits, no_file, offer_name, open_offer
from rulekit.catalogue.variants import Variant
from rulekit.diagnostics import Diagnostic, Span, did_you_mean, listing, respell
from rulekit.errors import RulekitError, RulesetError
from rulekit.source.assembly import Assembly, VariantEntry
from rulekit.source.functions import PluginFunction
from rulekit.source.reader import read_text


@dataclass(frozen=True)
class GameEntry:
    """What a list of games says about one. `players` is as its file has it, such as "2-4"."""

    name: str
    title: str
    summary: str
    players: str
    path: Path
    plugin: str


class Catalogue:
    """The bundled and installed plugins, and those asked for.

    Each of `plugins` is an object or a module with hooks, an installed plugin's name, or the
    path of a `.py` file. These take precedence, and a fault in one of them is an error.
    """

    def __init__(self, plugins: Iterable[object] = ()) -> None:
        self._plugins = Plugins([plugins] if isinstance(plugins, str | os.PathLike) else plugins)
        self._games = self._plugins.first_of_each("game", lambda plugin: plugin.rulesets)
        self._functions = self._plugins.first_of_each("function", lambda plugin: plugin.functions)
        self._bots = self._plugins.first_of_each("bot", lambda plugin: plugin.bots)

    @property
    def skipped(self) -> tuple[Skipped, ...]:
        """What has been left out so far. Listing games or variants may add to it."""
        return tuple(self._plugins.skipped)

    def game_names(self) -> list[str]:
        """Without reading their files."""
        return list(self._games)

    def assemble(self, game: Reference, variants: Iterable[Reference] = ()) -> Assembly:
        """A game, by name or path, with its variants. A variant's path stands for its game."""
        return self._assemble(self._open_game(game), variants)

    def assemble_text(
        self, text: str, variants: Iterable[Reference] = (), name: str = "<text>"
    ) -> Assembly:
        """`name` stands in messages. Unless it is like `<text>`, its stem names the game."""
        warnings: list[Diagnostic] = []
        document = checked(Path(name).stem, read_text(text, name, warnings), None, warnings)
        if name.startswith("<"):
            stem = "-".join(re.findall(r"\w+", document.root.text("name").lower()))
            document = Document(stem or "untitled", document.root, None, document.warnings)
        return self._assemble(document, variants)

    def assemble_draft(self, path: Path, text: str, variants: Iterable[Reference] = ()) -> Assembly:
        """As if the file at `path` held `text`."""
        warnings: list[Diagnostic] = []
        root = read_text(text, str(path), warnings)
        return self._assemble(checked(path.stem, root, path, warnings), variants)

    def games(self) -> tuple[GameEntry, ...]:
        entries = []
        for name, (plugin, path) in sorted(self._games.items()):
            try:
                root = open_document(path).root
            except RulekitError as error:
                self._skip_file(name, plugin.asked, error)
            else:
                heading = root.text("name"), root.text("about"), root.text("players")
                entries.append(GameEntry(name, *heading, path, plugin.name))
        return tuple(entries)

    def game_files(self) -> list[Path]:
        """Without reading them."""
        return [path for _, (_, path) in sorted(self._games.items())]

    def variants(self, game: Reference) -> tuple[VariantEntry, ...]:
        """The variants that plugins offer for a game: its own, then those for any game."""
        name = os.fspath(game)
        if not isinstance(game, str) or game not in self._games:
            name = self._base(self._open_game(game)).name
        found: dict[str, Variant] = {}
        for offer in self._plugins.variants(name):
            try:
                if fits(variant := open_offer(offer), name):
                    found.setdefault(variant.name, variant)
            except RulekitError as error:
                self._skip_file(offer_name(offer), offer[0].asked, error)
        ordered = sorted(found.values(), key=lambda each: (each.variant_of == "any", each.name))
        return tuple(variant.entry for variant in ordered)

    def functions(self) -> Mapping[str, PluginFunction]:
        return {name: function for name, (_, function) in self._functions.items()}

    def bots(self) -> Mapping[str, Callable[..., Any]]:
        return {name: factory for name, (_, factory) in self._bots.items()}

    def listener(self) -> Callable[[Mapping[str, Any]], None] | None:
        """What to call with each event, or None if no plugin listens."""
        return self._plugins.listener()

    def _assemble(self, document: Document, variants: Iterable[Reference]) -> Assembly:
        references = [variants] if isinstance(variants, str | os.PathLike) else list(variants)
        game = self._base(document)
        document = game if document.is_signpost else document
        varied = references or document.is_variant
        offers = list(self._plugins.variants(game.name)) if varied else []
        stack = Stack(game, offers, self._game_of)
        if document.is_variant:
            stack.add(Variant(document))
        stack.add_all(references)
        return stack.merge(plugin.file for plugin in self._plugins.working if plugin.file)

    def _open_game(self, game: Reference) -> Document:
        if isinstance(game, str) and game in self._games:
            return open_document(self._games[game][1])
        if path := find_file(game, Path()):
            return open_document(path)
        raise self._no_game(game, Path(), None)

    def _base(self, document: Document, *, follows_signposts: bool = True) -> Document:
        """The game that a document is, or is a variant of. The author's own files come first."""
        if not document.is_variant:
            return document
        variant = Variant(document)
        wanted, span = variant.variant_of, variant.variant_of_span
        if wanted == "any":
            message = f"`{document.name}` fits any game, so it can't be played by itself"
            raise refusal(span, message, "name a game, and give this file as its variant")
        path = find_file(wanted, document.folder, document.path)
        if path is None and wanted not in self._games:
            raise self._no_game(wanted, document.folder, span)
        game = open_document(path or self._games[wanted][1])
        if game.is_variant and not game.is_signpost and wanted in self._games:
            # A house rule that is merely named as a game doesn't hide it.
            game = open_document(self._games[wanted][1])
        if game.is_signpost and follows_signposts:
            return self._base(game, follows_signposts=False)
        if game.is_variant:
            hint = _building_hint(Variant(game).variant_of, wanted)
            raise refusal(span, f"`{wanted}` is itself a variant, not a game", hint)
        return game

    def _no_game(self, game: Reference, folder: Path | None, span: Span | None) -> Exception:
        name = os.fspath(game)
        if is_path(game):
            return no_file(name, folder, span)
        if base := self._game_of(name):
            hint = _building_hint(base, name) if span else f"play `{base}` with that variant"
            return refusal(span, f"`{name}` is a variant of `{base}`, not a game", hint)
        known = [*self._games, *stems(folder)]
        near = respell(span, name, known) if span else did_you_mean(name, known)
        choices = f"choose {listing(sorted(self._games), most=30)}, or give the path of a file"
        return refusal(span, f"there is no game `{name}`", near or choices)

    def _game_of(self, variant: str) -> str | None:
        for game in self._games:
            for offer in self._plugins.variants(game):
                if offer_name(offer) == variant and open_offer(offer).variant_of == game:
                    return game
        return None

    def _skip_file(self, name: str, asked: bool, error: RulekitError) -> None:
        if asked:
            raise error
        first = error.diagnostics[0] if isinstance(error, RulesetError) else None
        self._plugins.skip(name, f"{first.span}: {first.message}" if first else str(error))


def _building_hint(game: str, variant: str) -> str:
    return f"write `variant_of: {game}`, and `requires: [{variant}]` below it"
