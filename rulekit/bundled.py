"""Where the rulesets, schemas and plugins that ship with rulekit are."""

from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).parent


def bundled_folder(name: Literal["rulesets", "schemas", "plugins"]) -> Path:
    """The folder inside the package when installed, or beside it in a checkout."""
    installed = _PACKAGE / name
    return installed if installed.is_dir() else _PACKAGE.parent / name
