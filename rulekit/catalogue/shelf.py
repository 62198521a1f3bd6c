"""The plugin that offers the files which ship with rulekit, through the public hooks."""

from pathlib import Path

from rulekit.bundled import bundled_folder
from rulekit.hooks import hookimpl

SUFFIXES = (".yaml", ".yml", ".json")


@hookimpl
def rulekit_rulesets() -> list[Path]:
    return _files(bundled_folder("rulesets"))


@hookimpl
def rulekit_variants(game: str) -> list[Path]:
    # The game's name is compared, never joined to a path: it may come from anywhere.
    folders = sorted(bundled_folder("plugins").iterdir())
    return [path for folder in folders if folder.name in (game, "any") for path in _files(folder)]


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("[!.]*") if path.suffix in SUFFIXES)
