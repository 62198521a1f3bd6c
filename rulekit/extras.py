"""Says how to install what an optional part needs."""

from importlib.util import find_spec

from rulekit.errors import RulekitError

_MODULES = {
    "fast": ("llvmlite",),
    "web": ("starlette", "uvicorn", "websockets", "segno", "ifaddr", "orjson"),
    "report": ("matplotlib",),
    "cluster": ("distributed",),
    "rl": ("pettingzoo", "pyspiel"),
}


class MissingExtra(RulekitError, ImportError):
    """An optional part is not installed."""


def missing(extra: str, *modules: str) -> str | None:
    """What an extra, or the named part of it, lacks and how to get that; None if nothing."""
    for module in modules or _MODULES[extra]:
        if find_spec(module) is None:
            return f"{module} is not installed; run: pip install 'rulekit-games[{extra}]'"
    return None


def require(extra: str, purpose: str, *modules: str) -> None:
    if reason := missing(extra, *modules):
        raise MissingExtra(f"{purpose} needs the extra `{extra}`: {reason}")
