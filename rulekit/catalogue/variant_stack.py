"""Puts the variants that were asked for in order, with those that they require, and merges them."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from rulekit import limits
from rulekit.catalogue.documents import (
    Document,
    Reference,
    find_file,
    is_path,
    open_document,
    refusal,
    same_file,
    stems,
)
from rulekit.catalogue.plugins import Plugin
from rulekit.catalogue.variants import Variant
from rulekit.diagnostics import Diagnostic, Span, did_you_mean, listing
from rulekit.errors import RulesetError
from rulekit.hooks import HouseRule
from rulekit.source.assembly import Assembly
from rulekit.source.merge import Merge
from rulekit.source.sheets.files import Sheets
from rulekit.source.validation import validate

Offer = tuple[Plugin, Path | HouseRule]


def offer_name(offer: Offer) -> str:
    return offer[1].name if isinstance(offer[1], HouseRule) else offer[1].stem


def open_offer(offer: Offer) -> Variant:
    plugin, source = offer
    if isinstance(source, HouseRule):
        return Variant.of_house_rule(source, plugin)
    return Variant(open_document(source, as_variant=True), plugin)


def fits(variant: Variant, game: str) -> bool:
    """A copy of a game under the same name takes that game's variants."""
    wanted = variant.variant_of.replace("\\", "/")
    return wanted in ("any", game) or (is_path(wanted) and Path(wanted).stem == game)


class Stack:
    """`game_of` names the game of a variant that is offered for some other one."""

    def __init__(
        self, game: Document, offers: Sequence[Offer], game_of: Callable[[str], str | None]
    ) -> None:
        self._game = game
        self._offers = offers
        self._game_of = game_of
        self._order: dict[str, Variant] = {}
        self._built_on: dict[str, frozenset[str]] = {}

    def add_all(self, references: Iterable[Reference]) -> None:
        errors: list[Diagnostic] = []
        for reference in references:
            try:
                self.add(self._find(reference, None, None))
            except RulesetError as error:
                errors += error.diagnostics
        if errors:
            raise RulesetError(errors)

    def add(self, variant: Variant, waiting: tuple[str, ...] = ()) -> None:
        name = variant.name
        if known := self._order.get(name):
            paths = known.document.path, variant.document.path
            if not same_file(*paths) and (known.rule is None or known.rule != variant.rule):
                places = " and ".join(v.variant_of_span.file.name for v in (known, variant))
                raise refusal(None, f"two variants are named `{name}`: {places}", "rename one")
            return
        if not fits(variant, self._game.name):
            message = f"`{name}` is a variant of `{variant.variant_of}`, not of `{self._game.name}`"
            hint = did_you_mean(variant.variant_of, [self._game.name, "any"])
            raise refusal(variant.variant_of_span, message, hint)
        if len(self._order) + len(waiting) >= limits.VARIANTS:
            raise refusal(None, f"a game can't have more than {limits.VARIANTS} variants at once")
        built_on: set[str] = set()
        chain = (*waiting, name)
        for line in {line.text: line for line in variant.document.root.lines("requires")}.values():
            required = self._find(line.text, variant, line.span)
            if required.name in chain:
                circle = [*chain[chain.index(required.name) :], required.name]
                message = " requires ".join(f"`{step}`" for step in circle)
                raise refusal(line.span, f"variants can't require each other: {message}")
            self.add(required, chain)
            built_on |= {required.name, *self._built_on[required.name]}
        self._order[name], self._built_on[name] = variant, frozenset(built_on)

    def merge(self, plugin_files: Iterable[Path]) -> Assembly:
        self._check_conflicts()
        sheets = Sheets()
        merge, applied = Merge(sheets.put_into(self._game.root, self._game.folder)), []
        for name, variant in self._order.items():
            applied.append(variant.worked_out(merge.root))
            own = applied[-1].document
            root = sheets.put_into(own.root, own.folder, merge.root)
            merge.apply(name, root, self._built_on[name])
        documents = [self._game, *(variant.document for variant in applied)]
        found = merge.diagnostics
        errors = [diagnostic for diagnostic in found if diagnostic.severity == "error"]
        if applied and (errors := errors or validate(merge.root, "ruleset")):
            # A near name often explains why something is missing.
            raise RulesetError([*errors, *found])
        sheets.require_room_in(merge.root)
        return Assembly(
            name=self._game.name,
            root=merge.root,
            variants=tuple(self._order),
            changes=tuple(merge.changes),
            warnings=(
                *(warning for each in documents for warning in each.warnings),
                *sheets.warnings,
                *found,
                *self._misspelt_conflicts(),
            ),
            files=(*(each.path for each in documents if each.path), *plugin_files, *sheets.paths),
            plugins={
                variant.plugin.name: variant.plugin.version
                for variant in applied
                if variant.plugin and variant.plugin.name != "rulekit"
            },
            entries=tuple(variant.entry for variant in applied),
        )

    def _misspelt_conflicts(self) -> Iterator[Diagnostic]:
        """A conflict may name a variant that is not installed, so only a near name is suspect."""
        known = {*map(offer_name, self._offers), *self._order}
        for variant in self._order.values():
            for line in variant.document.root.lines("conflicts"):
                is_known = line.text in known or is_path(line.text)
                if not is_known and (hint := did_you_mean(line.text, known)):
                    yield Diagnostic(
                        line.span, f"there is no variant `{line.text}`", hint, "warning"
                    )

    def _check_conflicts(self) -> None:
        errors = []
        for name, variant in self._order.items():
            for line in variant.document.root.lines("conflicts"):
                other = Path(line.text).stem if is_path(line.text) else line.text
                if other != name and other in self._order:
                    place = self._order[other].variant_of_span.file.name
                    message = f"`{name}` can't be played together with `{other}`"
                    hint = f"play with only one of them (the other is {place})"
                    errors.append(Diagnostic(line.span, message, hint))
        if errors:
            raise RulesetError(errors)

    def _find(self, reference: Reference, asker: Variant | None, span: Span | None) -> Variant:
        """A name is looked for beside the author's file that asks, then among the plugins."""
        text = os.fspath(reference)
        own = asker.document.path if asker else None
        folder = asker.document.folder if asker else Path()
        if is_path(reference):
            if path := find_file(reference, folder):
                return Variant(open_document(path, as_variant=True))
            raise no_file(text, folder, span)
        if asker and text in self._order:
            return self._order[text]
        if asker and not asker.plugin and (path := find_file(text, folder, own)):
            return Variant(open_document(path, as_variant=True))
        for offer in self._offers:
            if offer_name(offer) == text and fits(found := open_offer(offer), self._game.name):
                return found
        beside_game = self._game.folder
        for place in (folder, beside_game and beside_game / self._game.name, beside_game):
            if path := find_file(text, place, self._game.path):
                return Variant(open_document(path, as_variant=True))
        raise refusal(span, f"`{self._game.name}` has no variant `{text}`", self._hint(text, asker))

    def _hint(self, name: str, asker: Variant | None) -> str:
        if game := self._game_of(name):
            return f"`{name}` is a variant of `{game}`"
        offered = list(dict.fromkeys(map(offer_name, self._offers)))
        near = did_you_mean(name, [*offered, *stems(asker.document.folder if asker else Path())])
        return near or f"choose {listing(offered)}, or give the path of a variant's file"


def no_file(text: str, folder: Path | None, span: Span | None) -> Exception:
    if folder is None:
        return refusal(span, f"`{text}` can't be found from rules that are not in a file")
    path = folder / text
    if os.path.isdir(path):
        return refusal(span, f"`{path}` is a folder", "name one of the files in it")
    near = [stem + suffix for stem in stems(path.parent) for suffix in (".yaml", ".yml", ".json")]
    there = [name for name in near if os.path.exists(path.parent / name)]
    return refusal(span, f"there is no file `{path}`", did_you_mean(path.name, there))
