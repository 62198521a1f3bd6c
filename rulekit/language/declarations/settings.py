"""The number of players and the options: what a ruleset allows, and what was chosen."""

import re
from collections.abc import Mapping as MappingOf
from numbers import Integral

from rulekit import limits
from rulekit.diagnostics import Hint, did_you_mean, listing, printable, rewrite
from rulekit.errors import RulekitError
from rulekit.language.declarations.constants import Constants, Seat, literal
from rulekit.language.declarations.lookalikes import flag_or_number
from rulekit.language.model.box import Option
from rulekit.language.model.types import INT_MAX
from rulekit.language.syntax.parser import canonical
from rulekit.language.syntax.tree import NUMBER_WORDS, Mistake
from rulekit.source.nodes import Mapping, Node

Setting = int | bool | str

_PLAYERS = re.compile(r"([0-9]{1,9})(?:\s*(?:[-–—−]|\.\.|to)\s*([0-9]{1,9}))?")


def player_range(root: Mapping) -> range:
    span = (root.get("players") or root).span
    found = _PLAYERS.fullmatch(root.text("players"))
    if not found:
        raise Mistake(span, "`players` is a number or a range", "write `2`, or `2-4`")
    lo, hi = int(found[1]), int(found[2] or found[1])
    if lo > hi:
        raise Mistake(span, "this range runs backwards", f"write `{hi}-{lo}`")
    if lo < 1 or hi > limits.PLAYERS:
        raise Mistake(span, f"a game is for 1 to {limits.PLAYERS} players")
    return range(lo, hi + 1)


def chosen_players(title: str, allowed: range, players: object) -> int:
    if players is None:
        return allowed.start
    players = _plain(players)
    if not isinstance(players, int) or isinstance(players, bool) or players not in allowed:
        counts = f"{allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else str(allowed[0])
        noun = "player" if counts == "1" else "players"
        raise RulekitError(printable(f"{title} is for {counts} {noun}, not {players!r}"))
    return players


def require_known_options(root: Mapping, chosen: MappingOf[str, object]) -> None:
    names = [canonical(key.text) for key, _ in root.section("options")]
    for name in chosen:
        if name not in names:
            hint = did_you_mean(str(name), names) or (
                f"its options are {listing(names, 'and')}" if names else "it has no options"
            )
            raise RulekitError(printable(f"{root.text('name')} has no option `{name}`; {hint}"))


def read_option(
    name: str, node: Node, constants: Constants, chosen: MappingOf[str, object]
) -> Option:
    fields = node if isinstance(node, Mapping) else Mapping((), node.span)
    written = fields.get("default") or node
    default = literal(written)
    if default is None or isinstance(default, Seat):
        raise Mistake(written.span, "an option's default is a number, true, false or a symbol")
    one_of = None
    if allowed := fields.get("one_of"):
        values = constants.collection(allowed)
        one_of = tuple(value for value in values if isinstance(value, Setting))
        fitting = [v for meant in _readings(default) for v in one_of if _same(meant, v)]
        if not fitting:
            message = f"`{name}` can't be {_written(default)}"
            hint: Hint = f"it must be {_choices(default, one_of)}, unless you change its `one_of`"
            if (number := NUMBER_WORDS.get(str(default))) is not None and number in one_of:
                hint = rewrite(written.span, str(number))
            raise Mistake(written.span, message, hint)
        default = fitting[0]
    value = _understood(name, chosen[name], default, one_of) if name in chosen else default
    return Option(name, value, default, one_of, fields.text("doc"))


def _understood(
    name: str, given: object, default: Setting, one_of: tuple[Setting, ...] | None
) -> Setting:
    """The value that was meant, also when it comes as text from a command line."""
    for value in _readings(given):
        if not isinstance(value, Setting):
            continue
        if one_of is not None or isinstance(default, str):
            if any(_same(value, allowed) for allowed in one_of or (default,)):
                return value
        elif type(value) is type(default) and abs(int(value)) <= INT_MAX:
            return value
    message = f"the option `{name}` can't be {_written(given)}"
    raise RulekitError(printable(f"{message}; it must be {_choices(default, one_of)}"))


def _readings(given: object) -> list[object]:
    if isinstance(given, str):
        return [canonical(given.strip()), flag_or_number(given)]
    return [_plain(given)]


def _plain(value: object) -> object:
    """A whole number from an array library, as Python's own."""
    return int(value) if isinstance(value, Integral) and not isinstance(value, bool) else value


def _same(a: object, b: object) -> bool:
    return type(a) is type(b) and a == b


def _written(value: object) -> str:
    return f"`{str(value).lower() if isinstance(value, bool) else value}`"


def _choices(default: Setting, one_of: tuple[Setting, ...] | None) -> str:
    if one_of is None:
        kinds = {bool: "`true` or `false`", int: "a whole number"}
        return kinds.get(type(default), _written(default))
    first = one_of[0]
    if type(first) is int and one_of[2:] and one_of == tuple(range(first, first + len(one_of))):
        return f"from {first} to {one_of[-1]}"
    return listing(_written(value)[1:-1] for value in one_of)
