"""What there is to play: games with their variants and options."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rulekit.catalogue import Catalogue, VariantEntry
from rulekit.errors import RulesetError
from rulekit.language.declarations.sections import read_box
from rulekit.language.model.box import Option
from rulekit.language.syntax.tree import Findings


@dataclass(frozen=True)
class Listing:
    """`variants` are all that are on offer, and `applied` those that `options` comes from."""

    name: str
    title: str
    about: str
    player_range: tuple[int, int]
    options: tuple[Option, ...]
    strategies: tuple[str, ...]
    variants: tuple[VariantEntry, ...]
    applied: tuple[str, ...]
    path: str

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "title": self.title,
            "about": self.about,
            "player_range": self.player_range,
            "variants": self.applied,
            "available_variants": [
                {
                    "name": variant.name,
                    "title": variant.title,
                    "about": variant.summary,
                    "requires": variant.requires,
                    "conflicts": variant.conflicts,
                }
                for variant in self.variants
            ],
            "options": {
                option.name: {"default": option.default, "one_of": option.one_of, "doc": option.doc}
                for option in self.options
            },
            "strategies": self.strategies,
            "path": self.path,
        }


def listing(catalogue: Catalogue, game: str, variants: Iterable[str] = ()) -> Listing:
    """Only the declarations are read, so this is quick, and the rules may still have mistakes."""
    assembly = catalogue.assemble(game, variants)
    root = assembly.root
    box, _ = read_box(root, None, {}, Findings())
    return Listing(
        name=assembly.name,
        title=root.text("name"),
        about=root.text("about"),
        player_range=(box.player_range[0], box.player_range[-1]),
        options=tuple(box.options.values()),
        strategies=tuple(key.text for key, _ in root.section("strategies")),
        variants=catalogue.variants(game),
        applied=assembly.variants,
        path=root.span.file.name,
    )


def all_listings(catalogue: Catalogue) -> tuple[list[Listing], list[str]]:
    """Every game, and a line about each that had to be left out."""
    listings, left_out = [], []
    for entry in catalogue.games():
        try:
            listings.append(listing(catalogue, entry.name))
        except RulesetError as error:
            first = error.diagnostics[0]
            left_out.append(f"`{entry.name}` is left out: {first.span}: {first.message}")
    return listings, left_out
