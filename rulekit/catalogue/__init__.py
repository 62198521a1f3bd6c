"""Finds games, variants and plugins by name or path, and assembles a game from them."""

from rulekit.catalogue.catalogue import Catalogue, GameEntry
from rulekit.catalogue.plugins import Skipped
from rulekit.source.assembly import VariantEntry

__all__ = ["Catalogue", "GameEntry", "Skipped", "VariantEntry"]
