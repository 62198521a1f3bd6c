"""The options that are varied, each with the values that it may take."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from rulekit.diagnostics import did_you_mean, listing, printable
from rulekit.engine.game import Game
from rulekit.errors import RulekitError
from rulekit.language.model.box import Option
from rulekit.language.model.types import INT_MAX

Value = int | bool | str
Wanted = Iterable[Value] | str | None
"""The values; or `LOW..HIGH` or `A,B,C` as text; or None for all that the option allows."""

_RANGE = re.compile(r"\s*(-?\d{1,10})\s*\.\.\s*(-?\d{1,10})\s*")
_MOST_LISTED = 100_000


def ranges_of(game: Game, vary: Mapping[str, Wanted]) -> dict[str, Sequence[Value]]:
    options = game.box.options
    known = f"its options are {listing(options, 'and')}" if options else "it has no options"
    if not vary.keys():
        raise RulekitError(printable(f"say which option of {game.title} to vary; {known}"))
    for name in vary:
        if name not in options:
            hint = did_you_mean(str(name), options) or known
            raise RulekitError(printable(f"{game.title} has no option `{name}`; {hint}"))
    return {name: _values(options[name], wanted) for name, wanted in vary.items()}


def could_go_beyond(option: Option, values: Sequence[Value], value: Value) -> bool:
    """Whether that is the first or the last of some numbers, and the option allows the next."""
    if type(value) is not int or len(values) < 2 or value not in (values[0], values[-1]):
        return False
    beyond = value + (1 if value == values[-1] else -1)
    return beyond in option.one_of if option.one_of else beyond >= 0 or value < 0


def word(value: Value) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _values(option: Option, wanted: Wanted) -> Sequence[Value]:
    def refusal(reason: str) -> RulekitError:
        return RulekitError(printable(f"`{option.name}` {reason}"))

    allowed = option.one_of or ((False, True) if isinstance(option.default, bool) else None)
    if wanted is None:
        if allowed is None:
            raise refusal(f"has no `one_of`, so give it a range, as in {option.name}=1..9")
        wanted = allowed
    if isinstance(wanted, str):
        ends = _RANGE.fullmatch(wanted)
        wanted = range(int(ends[1]), int(ends[2]) + 1) if ends else wanted.split(",")
    if not isinstance(wanted, Iterable):
        raise refusal(f"needs several values to choose among, not {wanted!r:.40}")
    is_number = type(option.default) is int
    if isinstance(wanted, range) and wanted and is_number and allowed is None:
        if max(abs(wanted[0]), abs(wanted[-1])) > INT_MAX:
            raise refusal(f"can't go beyond ±{INT_MAX:,}")
        return wanted if wanted.step > 0 else wanted[::-1]
    by_word, found = {word(value): value for value in allowed or ()}, dict[Value, None]()
    for text in (word(each).strip() for each in islice(wanted, _MOST_LISTED)):
        if text in by_word:
            found[by_word[text]] = None
        elif allowed is None and is_number and re.fullmatch(r"-?\d{1,9}", text):
            found[int(text)] = None
        else:
            raise refusal(f"can't be `{text:.40}`; {_choices(option, allowed)}")
    if not found:
        raise refusal("has no values to try; a range goes upwards, as in 1..9")
    return sorted(found) if all(type(value) is int for value in found) else list(found)


def _choices(option: Option, allowed: Sequence[Value] | None) -> str:
    if allowed is None:
        is_number = type(option.default) is int
        return "write whole numbers, like 1..9 or 2,4,8" if is_number else "give it a `one_of`"
    first, last = allowed[0], allowed[-1]
    if type(first) is int and type(last) is int and tuple(allowed) == tuple(range(first, last + 1)):
        return f"the rules allow {first}..{last}"
    return f"the rules allow {listing(map(word, allowed))}"
