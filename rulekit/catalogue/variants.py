"""A variant that is ready to apply, whether it came as a file or as a plugin's house rule."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from rulekit.catalogue.documents import Document, checked
from rulekit.catalogue.offers import BadOffer
from rulekit.catalogue.plugins import Plugin, broken
from rulekit.diagnostics import Span
from rulekit.errors import RulekitError
from rulekit.hooks import HouseRule
from rulekit.source import nodes
from rulekit.source.assembly import VariantEntry
from rulekit.source.reader import from_data
from rulekit.source.validation import FORMAT


@dataclass(frozen=True)
class Variant:
    """For a house rule, `document` holds only the heading, and `rule` works out the rest."""

    document: Document
    plugin: Plugin | None = None
    rule: HouseRule | None = None

    @classmethod
    def of_house_rule(cls, rule: HouseRule, plugin: Plugin) -> "Variant":
        return cls(_document(rule, {}), plugin, rule)

    @property
    def name(self) -> str:
        return self.document.name

    @property
    def variant_of(self) -> str:
        return self.document.root.text("variant_of")

    @property
    def variant_of_span(self) -> Span:
        return self.document.root.entry("variant_of")[1].span

    @property
    def entry(self) -> VariantEntry:
        root = self.document.root
        return VariantEntry(
            self.name,
            root.text("name") or self.name,
            root.text("about"),
            tuple(line.text for line in root.lines("requires")),
            tuple(line.text for line in root.lines("conflicts")),
            self.plugin.name if self.plugin else "",
        )

    def worked_out(self, game: nodes.Mapping) -> "Variant":
        if self.rule is None:
            return self
        try:
            sections = self.rule.vary(nodes.to_data(game))
            if not isinstance(sections, Mapping):
                raise BadOffer(f"`{self.name}` must return a mapping of sections")
        except RulekitError:
            # A house rule may refuse a game that it doesn't suit.
            raise
        except (Exception, SystemExit) as error:
            raise broken(self.entry.plugin, error) from error
        return replace(self, document=_document(self.rule, sections))


def _document(rule: HouseRule, sections: Mapping[str, object]) -> Document:
    heading = {
        "rulekit": FORMAT,
        "variant_of": rule.variant_of,
        "name": rule.title,
        "about": rule.summary,
        "requires": rule.requires,
        "conflicts": rule.conflicts,
    }
    data = {key: value for key, value in heading.items() if value} | dict(sections)
    return checked(rule.name, from_data(data, f"<{rule.name}>"), None, [], as_variant=True)
