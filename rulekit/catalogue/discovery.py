"""Where Python plugins come from: the caller, rulekit's own folder, and installed packages."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType

from rulekit.bundled import bundled_folder
from rulekit.catalogue import shelf
from rulekit.diagnostics import did_you_mean, printable
from rulekit.errors import BadRequest, RulekitError

ENTRY_POINT_GROUP = "rulekit"
_POINTS = "entry_points.txt"


@dataclass(frozen=True)
class Candidate:
    """A plugin that has not been imported yet. A failure of one that was `asked` for is fatal."""

    name: str
    load: Callable[[], object]
    asked: bool = False
    version: str = ""
    file: Path | None = None


def discover(asked: Iterable[object]) -> list[Candidate]:
    """In order of precedence, so that installing a package can't replace a bundled name."""
    offered = [*_bundled(), *_installed()]
    chosen = [_chosen(plugin, offered) for plugin in asked]
    taken = {candidate.load for candidate in chosen}
    return [*chosen, *(candidate for candidate in offered if candidate.load not in taken)]


def _bundled() -> Iterator[Candidate]:
    yield Candidate("rulekit", lambda: shelf)
    for path in sorted(bundled_folder("plugins").glob("[!_.]*.py")):
        yield Candidate(path.stem.replace("_", "-"), partial(_run_file, path))


def _installed() -> Iterator[Candidate]:
    if not _may_be_installed():
        return
    from importlib import metadata

    for point in sorted(metadata.entry_points(group=ENTRY_POINT_GROUP), key=lambda p: p.name):
        yield Candidate(point.name, point.load, version=point.dist.version if point.dist else "")


def _may_be_installed() -> bool:
    """Mostly no plugin is, and a look at the files shows that in a tenth of importlib's time."""
    finders = (finder for finder in sys.meta_path if hasattr(finder, "find_distributions"))
    if any(finder is not PathFinder for finder in finders):
        return True
    for folder in sys.path:
        try:
            names = os.listdir(folder or ".")
        except FileNotFoundError:
            continue
        except (OSError, TypeError, ValueError):
            # Such as a zip file, into which importlib can look.
            return True
        for name in names:
            if name.lower().endswith(("dist-info", "egg-info")):
                with suppress(OSError), open(os.path.join(folder, name, _POINTS), "rb") as file:
                    if f"[{ENTRY_POINT_GROUP}]".encode() in file.read():
                        return True
    return False


def _chosen(plugin: object, offered: list[Candidate]) -> Candidate:
    if isinstance(plugin, os.PathLike) or (
        isinstance(plugin, str) and plugin.lower().endswith(".py")
    ):
        path = Path(os.path.expanduser(plugin))
        if not os.path.isfile(path):
            raise RulekitError(printable(f"there is no plugin file `{path}`"))
        name = path.absolute().parent.name if path.stem == "__init__" else path.stem
        return Candidate(name, partial(_run_file, path), True, file=path)
    if isinstance(plugin, str):
        for candidate in offered:
            if candidate.name == plugin:
                return Candidate(plugin, candidate.load, True, candidate.version)
        hint = did_you_mean(plugin, (candidate.name for candidate in offered))
        hint = hint or "install its package, or give the path of a `.py` file"
        raise BadRequest(printable(f"no plugin `{plugin}` is installed"), hint)
    return Candidate(getattr(plugin, "__name__", type(plugin).__name__), lambda: plugin, True)


def _run_file(path: Path) -> ModuleType:
    """A fresh module each time, so that two catalogues share nothing and edits take effect."""
    module = ModuleType(f"rulekit_plugin_{os.urandom(16).hex()}")
    module.__file__ = str(path.resolve())
    # A dataclass looks its module up while it is being defined.
    sys.modules[module.__name__] = module
    try:
        exec(compile(path.read_bytes(), str(path), "exec"), module.__dict__)
    finally:
        del sys.modules[module.__name__]
    return module
