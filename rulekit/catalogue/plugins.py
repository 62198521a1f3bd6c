"""One load's Python plugins. Each is called alone, so a broken one can be named and left out."""

import copy
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

import pluggy

from rulekit import hooks
from rulekit.catalogue import offers
from rulekit.catalogue.discovery import Candidate, discover
from rulekit.diagnostics import did_you_mean, printable
from rulekit.errors import RulekitError
from rulekit.source.functions import PluginFunction

_Offer = TypeVar("_Offer")
_HOOKS = tuple(name for name in vars(hooks) if name.startswith("rulekit_"))


@dataclass(frozen=True)
class Skipped:
    """A plugin, or a file that one offers, which was left out."""

    name: str
    reason: str

    def __str__(self) -> str:
        return printable(f"skipped `{self.name}`: {self.reason}")


@dataclass(eq=False)
class Plugin:
    name: str
    version: str
    asked: bool
    file: Path | None
    target: object
    rulesets: dict[str, Path] = field(default_factory=dict)
    functions: dict[str, PluginFunction] = field(default_factory=dict)
    bots: dict[str, Callable[..., Any]] = field(default_factory=dict)


class Plugins:
    def __init__(self, asked: Iterable[object]) -> None:
        self._manager = pluggy.PluginManager("rulekit")
        self._manager.add_hookspecs(hooks)
        self.working: list[Plugin] = []
        self.skipped: list[Skipped] = []
        for candidate in discover(asked):
            with self._blaming(candidate.name, candidate.asked):
                self._add(candidate)

    def first_of_each(
        self, kind: str, offered: Callable[[Plugin], dict[str, _Offer]]
    ) -> dict[str, tuple[Plugin, _Offer]]:
        """By name. Where two plugins offer one name, the earlier keeps it."""
        found: dict[str, tuple[Plugin, _Offer]] = {}
        for plugin in self.working:
            for name, offer in offered(plugin).items():
                owner = found.setdefault(name, (plugin, offer))[0]
                if owner is not plugin and plugin.asked == owner.asked:
                    self.skip(name, f"`{plugin.name}` offers this {kind}, as `{owner.name}` does")
        return found

    def variants(self, game: str) -> Iterator[tuple[Plugin, Path | hooks.HouseRule]]:
        for plugin in self.working:
            found = []
            with self._blaming(plugin.name, plugin.asked):
                for result in self._caller(plugin, "rulekit_variants")(game=game):
                    found += offers.variants(result)
            yield from ((plugin, offer) for offer in found)

    def listener(self) -> Callable[[Mapping[str, Any]], None] | None:
        listening = {id(impl.plugin) for impl in self._manager.hook.rulekit_event.get_hookimpls()}
        callers = {
            plugin: self._caller(plugin, "rulekit_event")
            for plugin in self.working
            if id(plugin.target) in listening
        }

        def tell(event: Mapping[str, Any]) -> None:
            for plugin, caller in list(callers.items()):
                heard = False
                with self._blaming(plugin.name, plugin.asked):
                    caller(event=copy.deepcopy(event))
                    heard = True
                if not heard:
                    callers.pop(plugin, None)

        return tell if callers else None

    def skip(self, name: str, reason: str) -> None:
        if Skipped(name, reason) not in self.skipped:
            self.skipped.append(Skipped(name, reason))

    def _add(self, candidate: Candidate) -> None:
        target = candidate.load()
        if self._manager.is_registered(target):
            return
        version = candidate.version or str(getattr(target, "__version__", ""))
        plugin = Plugin(candidate.name, version, candidate.asked, candidate.file, target)
        # Two plugins may share a name, and pluggy's may not.
        key = f"{candidate.name} {len(self._manager.list_name_plugin())}"
        try:
            self._manager.register(target, key)
            self._check_hooks(target)
            self._collect(plugin)
        except BaseException:
            self._manager.unregister(target, key)
            raise
        self.working.append(plugin)

    def _check_hooks(self, target: object) -> None:
        names = [caller.name for caller in self._manager.get_hookcallers(target) or ()]
        if isinstance(target, type):
            raise offers.BadOffer("it is a class: give an instance of it")
        for name in names:
            if name not in _HOOKS:
                hint = did_you_mean(name, _HOOKS)
                raise offers.BadOffer(f"`{name}` is not a hook" + (f" ({hint})" if hint else ""))
        for name in _HOOKS:
            if name not in names and name in dir(target):
                raise offers.BadOffer(f"`{name}` needs `@hookimpl` above it")
        if not names:
            raise offers.BadOffer("it has no function marked with `@hookimpl`")

    def _collect(self, plugin: Plugin) -> None:
        for result in self._caller(plugin, "rulekit_rulesets")():
            plugin.rulesets |= offers.rulesets(result)
        for result in self._caller(plugin, "rulekit_functions")():
            for name, function in offers.functions(result).items():
                version = plugin.version or function.version
                plugin.functions[name] = replace(function, plugin=plugin.name, version=version)
        for result in self._caller(plugin, "rulekit_bots")():
            plugin.bots |= offers.bots(result)

    def _caller(self, plugin: Plugin, hook: str) -> pluggy.HookCaller:
        others = [
            other for _, other in self._manager.list_name_plugin() if other is not plugin.target
        ]
        return self._manager.subset_hook_caller(hook, others)

    @contextmanager
    def _blaming(self, name: str, asked: bool) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            if asked:
                raise broken(name, error) from error
            self.skip(name, f"the plugin is broken: {_describe(error)}")


def broken(name: str, error: BaseException) -> RulekitError:
    return RulekitError(printable(f"the plugin `{name}` is broken: {_describe(error)}"))


def _describe(error: BaseException) -> str:
    if isinstance(error, offers.BadOffer | pluggy.PluginValidationError):
        return str(error)
    text = f"{type(error).__name__}: {error}"
    ours = (str(Path(__file__).parent), str(Path(pluggy.__file__).parent), "<")
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith(ours)]
    if not theirs or isinstance(error, SyntaxError):
        return text
    return f"{text} ({theirs[-1].filename}:{theirs[-1].lineno})"
