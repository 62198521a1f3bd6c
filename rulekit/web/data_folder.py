"""Where tables are kept if no folder is given."""

import os
from pathlib import Path

import platformdirs

from rulekit.web.store import FILE_NAME


def data_folder() -> Path:
    usual, older = platformdirs.user_data_path("rulekit", appauthor=False), _folder_of_0_1()
    is_in_older = os.path.exists(older / FILE_NAME) and not os.path.exists(usual / FILE_NAME)
    return older if is_in_older else usual


def _folder_of_0_1() -> Path:
    """It differs on macOS, and where one system's variable is set on another."""
    given = os.environ.get("XDG_DATA_HOME") or os.environ.get("LOCALAPPDATA")
    return Path(given or os.path.expanduser("~/.local/share")) / "rulekit"
