"""The games that a server offers. Clients name them; only the host gives paths."""

import logging
import threading
from collections import OrderedDict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from weakref import WeakSet

from rulekit.catalogue import Catalogue, VariantEntry
from rulekit.catalogue.documents import find_file, open_document
from rulekit.catalogue.variants import Variant
from rulekit.diagnostics import did_you_mean, listing, printable
from rulekit.engine.game import Game, Match
from rulekit.errors import BadRequest, RulekitError, RulesetError
from rulekit.loading import game_from, resume
from rulekit.look.pictures import pictures_of
from rulekit.source import nodes
from rulekit.source.reader import read_file
from rulekit.web.formats import Heading, ShelfGame
from rulekit.web.limits import Refusal
from rulekit.web.requests import Setup

log = logging.getLogger("rulekit.web")

_READY_GAMES = 32


@dataclass(frozen=True)
class OwnVariant:
    path: Path
    game: str | None
    """None if it fits any game."""


class Shelf:
    """Its methods read files and compile rules, so call them off the event loop."""

    def __init__(self, files: Iterable[str] = (), plugins: Iterable[object] = ()) -> None:
        self._plugins = tuple(plugins)
        self.catalogue = Catalogue(self._plugins)
        self._paths = {entry.name: entry.path for entry in self.catalogue.games()}
        self._own_games: dict[str, Path] = {}
        self._own_variants: dict[str, OwnVariant] = {}
        self._featured: dict[str, list[str]] = {}
        self._headings: dict[Path, tuple[bytes, Heading]] = {}
        self._variants: dict[str, tuple[VariantEntry, ...]] = {}
        self._ready: OrderedDict[object, tuple[list[bytes], Game]] = OrderedDict()
        self._in_use: WeakSet[Game] = WeakSet()
        self._lock = threading.Lock()
        for file in files:
            self._offer(file)

    def games(self) -> list[ShelfGame]:
        """What the host named comes first, with the variants that were named `ticked`."""
        return [
            {
                "name": name,
                "featured": name in self._featured,
                "ticked": self._featured.get(name, []),
                **self._heading(self._paths[name]),
            }
            for name in dict.fromkeys([*self._featured, *self._paths])
        ]

    def variants(self, game: str) -> list[VariantEntry]:
        self._require_game(game)
        with self._lock:
            if game not in self._variants:
                self._variants[game] = self.catalogue.variants(self._own_games.get(game, game))
        own = {name: _entry(path) for name, path in self._own_variants_of(game).items()}
        return [*own.values(), *(each for each in self._variants[game] if each.name not in own)]

    def game(self, setup: Setup) -> Game:
        """Tables with the same settings share one Game, until one of its files is edited."""
        offered = [variant.name for variant in self.variants(setup.game)]
        for name in setup.variants:
            if name not in offered:
                raise _unknown(f"`{setup.game}` has no variant `{name[:60]}`", name, offered)
        key = setup.game, setup.variants, setup.players, repr(sorted(setup.options.items()))
        with self._lock:
            read, game = self._ready.pop(key, ([], None))
            if game is None or read != [*map(_content, game.assembly.files)]:
                read, game = self._load(setup)
            self._ready[key] = read, game
            self._in_use.add(game)
            if len(self._ready) > _READY_GAMES:
                self._ready.popitem(last=False)
        return game

    def resume(self, save: Mapping[str, Any]) -> Match:
        wanted = save["game"], save["variants"], save["rules"], save["players"], save["options"]
        with self._lock:
            same = (
                game
                for game in self._in_use
                if wanted == (game.name, [*game.variants], game.source, game.players, game.options)
            )
            match = resume(save, plugins=self._plugins, game=next(same, None))
            self._in_use.add(match.game)
        return match

    def _offer(self, file: str) -> None:
        path = None if file in self._paths else find_file(file, Path())
        if path and (document := open_document(path)).is_variant:
            if Variant(document).variant_of == "any":
                self._own_variants[document.name] = OwnVariant(path.absolute(), None)
                return
            assembly = self.catalogue.assemble(path)
            self._own_variants[document.name] = OwnVariant(path.absolute(), assembly.name)
            self._featured[assembly.name] = self._featured.get(assembly.name) or [document.name]
        else:
            assembly = self.catalogue.assemble(file)
            self._featured.setdefault(assembly.name, [])
        game_from(self.catalogue, assembly)
        if assembly.files[0] != self._paths.get(assembly.name):
            base = assembly.files[0].absolute()
            self._paths[assembly.name] = self._own_games[assembly.name] = base

    def _load(self, setup: Setup) -> tuple[list[bytes], Game]:
        own = self._own_variants_of(setup.game)
        try:
            assembly = self.catalogue.assemble(
                self._own_games.get(setup.game, setup.game),
                [own.get(name, name) for name in setup.variants],
            )
            read = [*map(_content, assembly.files)]
            return read, game_from(self.catalogue, assembly, setup.players, setup.options)
        except RulekitError as error:
            raise Refusal(422, self._without_folders(error)) from None

    def _without_folders(self, error: RulekitError) -> str:
        """The host's terminal gets the whole message; a client learns no path."""
        if not isinstance(error, RulesetError):
            told = error if isinstance(error, BadRequest) else BadRequest(str(error))
            text = "; ".join(filter(None, (told.message, told.hint)))
            for path in (*self._own_games.values(), *(v.path for v in self._own_variants.values())):
                text = text.replace(str(path), path.name)
            return text
        first = next((d for d in error.diagnostics if d.severity == "error"), error.diagnostics[0])
        place = f"{Path(first.span.file.name).name}, line {first.span.line}"
        if self._own_games or self._own_variants:
            log.warning("%s", error)
        return printable(f"{first.message} ({place})")

    def _require_game(self, game: str) -> None:
        if game not in self._paths:
            raise _unknown(f"there is no game `{game[:60]}`", game, list(self._paths))

    def _own_variants_of(self, game: str) -> dict[str, Path]:
        own = self._own_variants.items()
        return {name: variant.path for name, variant in own if variant.game in (game, None)}

    def _heading(self, path: Path) -> Heading:
        content = _content(path)
        if path not in self._headings or self._headings[path][0] != content:
            self._headings[path] = content, _read_heading(path)
        return self._headings[path][1]


def _read_heading(path: Path) -> Heading:
    """A file that is broken in mid-edit stays listed, so that choosing it shows the fault."""
    try:
        root = read_file(path)
    except RulekitError:
        root = None
    if not isinstance(root, nodes.Mapping):
        return {"title": path.stem, "about": "", "players": "", "pictures": None}
    look = root.section("look")
    has_cover = any(look.section(key).get("cover") for key in ("art", "icons"))
    return {
        "title": root.text("name") or path.stem,
        "about": root.text("about"),
        "players": root.text("players"),
        "pictures": pictures_of(look) if has_cover else None,
    }


def _entry(path: Path) -> VariantEntry:
    try:
        return Variant(open_document(path, as_variant=True)).entry
    except RulekitError:
        return VariantEntry(path.stem, path.stem, "")


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""


def _unknown(message: str, name: str, known: list[str]) -> Refusal:
    hint = did_you_mean(name[:60], known) or f"choose {listing(known, most=30)}"
    return Refusal(422, printable(f"{message}; {hint}"))
