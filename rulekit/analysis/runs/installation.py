"""What must be the same on two machines for their games to be added up."""

import hashlib
import inspect
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from importlib import metadata
from pathlib import Path

import rulekit
from rulekit.catalogue.plugins import Plugin, Plugins
from rulekit.errors import RulekitError

Installation = tuple[tuple[str, str], ...]
"""The name and the build of rulekit and of each plugin. Plain data, which any version can read."""

_PACKAGE = Path(rulekit.__file__).parent


class OtherInstallation(RulekitError):
    """Its text says how this machine differs."""


def installation(plugins: Sequence[str]) -> Installation:
    found = [(f"the plugin `{each.name}`", _build(each)) for each in Plugins(plugins).working]
    return (("rulekit", _own_build()), *sorted(found))


@lru_cache(maxsize=16)
def require_same(call: str, wanted: Installation, plugins: tuple[str, ...]) -> None:
    """Runs on a worker, once for each `call`, since a plugin's file may be edited between them."""
    try:
        own = installation(plugins)
    except RulekitError as error:
        raise OtherInstallation(str(error).partition("\n")[0]) from None
    if own == wanted:
        return
    here, there = dict(wanted), dict(own)
    if here["rulekit"] != there["rulekit"]:
        raise OtherInstallation(f"it has rulekit {there['rulekit']}, not {here['rulekit']}")
    faults = [f"it lacks {name}" for name in here if name not in there]
    for name, build in (entry for entry in own if entry not in wanted):
        faults.append(
            f"it has {name} {build}, not {here[name]}" if name in here else f"only it has {name}"
        )
    raise OtherInstallation("; ".join(faults) or "it has other plugins")


@cache
def _own_build() -> str:
    """Two checkouts may have one version number, so the code itself is compared too."""
    files = [*_PACKAGE.rglob("*.py"), *_PACKAGE.rglob("*.lark")]
    # A wheel has the bundled plugins inside the package, and a checkout beside it.
    own = (file for file in files if not file.is_relative_to(_PACKAGE / "plugins"))
    try:
        version = metadata.version("rulekit-games")
    except metadata.PackageNotFoundError:
        version = ""
    return _described(version, own)


def _build(plugin: Plugin) -> str:
    target = plugin.target
    module = target if inspect.ismodule(target) else inspect.getmodule(type(target))
    file = Path(getattr(module, "__file__", None) or "")
    is_package = file.name == "__init__.py" and not plugin.file
    return _described(plugin.version, file.parent.rglob("*.py") if is_package else [file])


def _described(version: str, files: Iterable[Path]) -> str:
    # Git on Windows changes line ends.
    texts = (file.read_bytes().replace(b"\r\n", b"\n") for file in files if file.is_file())
    digests = sorted(hashlib.sha256(text).digest() for text in texts)
    return f"{version} (code {hashlib.sha256(b''.join(digests)).hexdigest()[:8]})".lstrip()
