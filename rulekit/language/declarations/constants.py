"""Works out the sizes, counts and lists of declarations, which are fixed before play."""

import operator
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeAlias

from rulekit import limits
from rulekit.diagnostics import Hint, Span, did_you_mean, rewrite
from rulekit.language.model.types import INT_MAX
from rulekit.language.syntax.parser import canonical, parse
from rulekit.language.syntax.tree import Mistake, Syntax
from rulekit.source.nodes import Node, Scalar, Sequence


@dataclass(frozen=True)
class Seat:
    number: int


Single: TypeAlias = int | bool | str | Seat | None
Constant: TypeAlias = Single | tuple[Single, ...]

_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_RANGE = re.compile(r"(-?[0-9]+) *(?:\.\.+|…|[-–—]|to) *(-?[0-9]+)")
_FIXED = "here you can use numbers, options, enums, `players`, arithmetic, `count`, `min` and `max`"


class Constants:
    """`names` grows as options and enums are declared. A `define` is worked out when first used."""

    def __init__(self, players: int, defines: dict[str, Scalar]) -> None:
        self.names: dict[str, Constant] = {"players": tuple(map(Seat, range(players)))}
        self.options: set[str] = set()
        self.symbols: set[str] = set()
        self.used: set[str] = set()
        self.absent: set[str] = set()
        """The words that other settings would put into a declaration."""
        self._defines = dict(defines)

    def number(self, node: Node, what: str, lo: int, hi: int) -> int:
        value = self.value(node)
        if not isinstance(value, int) or isinstance(value, bool):
            raise Mistake(node.span, f"{what} must be a whole number")
        if not lo <= value <= hi:
            raise Mistake(node.span, f"{what} must be from {lo} to {hi:,}, not {value:,}")
        return value

    def collection(self, node: Node) -> tuple[Single, ...]:
        if isinstance(node, Sequence):
            if len(node.items) == 1 and (ends := _RANGE.fullmatch(node.items[0].span.text)):
                hint: Hint = rewrite(node.span, f"{ends[1]}..{ends[2]}")
                raise Mistake(node.span, "a range stands without square brackets", hint)
            values: Constant = self.items(node.items)
        elif isinstance(node, Scalar) and (ends := re.fullmatch(r"(\d+) to (\d+)", node.text)):
            hint = rewrite(node.span, f"{ends[1]}..{ends[2]}")
            raise Mistake(node.span, "a range has two dots", hint)
        elif isinstance(node, Scalar) and re.fullmatch(r"\w+( *, *\w+)+( and \w+)?", node.text):
            hint = rewrite(node.span, f"[{node.text.replace(' and ', ', ')}]")
            raise Mistake(node.span, "a list needs square brackets", hint)
        else:
            values = self.value(node)
        if not isinstance(values, tuple):
            hint = "write a list such as `[red, blue]`, a range such as `1..6`, or an enum's name"
            if ends := _RANGE.fullmatch(node.span.text):
                hint = rewrite(node.span, f"{ends[1]}..{ends[2]}", "a range has two dots: {}")
            elif type(values) is int and values > 1:
                hint = f"for the numbers up to it, write `1..{node.span.text}`"
                hint += f"; for it alone, `[{node.span.text}]`"
            raise Mistake(node.span, "a collection of values is needed here", hint)
        if not values:
            raise Mistake(node.span, "this collection is empty", "it needs at least one value")
        return values

    def items(self, nodes: Iterable[Node]) -> tuple[Single, ...]:
        """Values that go together: a list, or one field of some pieces. An option gives its value.

        Among symbols, the name of a number or a flag is a symbol too, which is then refused.
        """
        found = [(node, *self._item(node)) for node in nodes]
        has_symbols = any(isinstance(value, str) for _, value, _ in found)
        return tuple(
            literal(node) if is_option and has_symbols and not isinstance(value, str) else value
            for node, value, is_option in found
        )

    def knows(self, name: str) -> bool:
        return name in self.names or name in self._defines

    def _item(self, node: Node) -> tuple[Single, bool]:
        """The value, and whether it is written as the bare name of an option."""
        if isinstance(node, Scalar) and isinstance(node.value, str):
            text = canonical(node.text.strip())
            if text in self.options:
                return self._single(parse(node, "formula")), True
            # A symbol may have signs in it, as `draw+2` has, so it takes more to make a formula.
            if re.search(r"[ (]", text) and any(map(self.knows, re.findall(r"\w+", text))):
                try:
                    return self._single(parse(node, "formula")), False
                except Mistake:
                    if re.search(r" [-+*/%] ", text):
                        raise
        return literal(node), False

    def value(self, node: Node) -> Constant:
        if not isinstance(node, Scalar):
            raise Mistake(node.span, "a single value is needed here")
        if isinstance(node.value, float):
            return literal(node)
        return self._work_out(parse(node, "formula"))

    def _work_out(self, syntax: Syntax) -> Constant:
        parts = syntax.parts
        match syntax.kind:
            case "number":
                return whole_number(syntax)
            case "true" | "false":
                return syntax.kind == "true"
            case "none":
                return None
            case "name":
                return self._named(syntax)
            case "list":
                return tuple(self._single(part) for part in parts)
            case "range":
                lo, hi = map(self._int, parts)
                _require_size(hi - lo + 1, syntax.span)
                return tuple(range(lo, hi + 1))
            case "minus":
                return -self._int(parts[1])
            case "negation":
                return not self._work_out(parts[0])
            case "and" | "or":
                return (all if syntax.kind == "and" else any)(map(self._work_out, parts))
            case "conditional":
                return self._one_of_two(*parts)
            case "member" | "not_member":
                found = self._single(parts[0]) in self._several(parts[1])
                return found == (syntax.kind == "member")
            case "binary":
                return self._binary(syntax)
            case "call" if parts[0].word == "count" and len(parts) == 2:
                return len(self._several(parts[1]))
            case "call" if parts[0].word in ("min", "max") and len(parts) > 2:
                return (min if parts[0].word == "min" else max)(map(self._int, parts[1:]))
        raise Mistake(syntax.span, f"`{syntax.written}` can't be worked out before play", _FIXED)

    def _one_of_two(self, first: Syntax, test: Syntax, second: Syntax) -> Constant:
        taken, other = (first, second) if self._work_out(test) else (second, first)
        value, unused = self._work_out(taken), None
        with suppress(Mistake):
            unused = self._work_out(other)
        ours, theirs = (set(v) if isinstance(v, tuple) else {v} for v in (value, unused))
        self.absent |= {word for word in theirs - ours if isinstance(word, str)}
        return value

    def _named(self, syntax: Syntax) -> Constant:
        name = syntax.word
        self.used.add(name)
        # Taken out first, so that a define which leads back to itself is not found again.
        if name not in self.names and (define := self._defines.pop(name, None)):
            try:
                self.names[name] = self.value(define)
            finally:
                self._defines[name] = define
        if name in self.names:
            return self.names[name]
        if name in self.symbols:
            return name
        hint = did_you_mean(name, [*self.names, *self.symbols, *self._defines]) or _FIXED
        raise Mistake(syntax.span, f"`{name}` is not an option or an enum", hint)

    def _binary(self, syntax: Syntax) -> Constant:
        left, sign, right = syntax.parts
        a, b = self._work_out(left), self._work_out(right)
        if sign.word in ("==", "!="):
            return (a == b) == (sign.word == "==")
        if sign.word == "+" and isinstance(a, tuple) and isinstance(b, tuple):
            _require_size(len(a) + len(b), syntax.span)
            return a + b
        if sign.word in "/%" and b == 0:
            raise Mistake(syntax.span, "this divides by zero")
        result = _ARITHMETIC[sign.word](_as_int(a, left), _as_int(b, right))
        if abs(result) > INT_MAX:
            raise Mistake(syntax.span, f"a number can't be larger than {INT_MAX:,}")
        return result

    def _int(self, syntax: Syntax) -> int:
        return _as_int(self._work_out(syntax), syntax)

    def _single(self, syntax: Syntax) -> Single:
        value = self._work_out(syntax)
        if isinstance(value, tuple):
            raise Mistake(syntax.span, "a single value is needed here")
        return value

    def _several(self, syntax: Syntax) -> tuple[Single, ...]:
        value = self._work_out(syntax)
        if not isinstance(value, tuple):
            raise Mistake(syntax.span, f"`{syntax.written}` is not a collection")
        return value


def whole_number(syntax: Syntax) -> int:
    digits = syntax[0].word.lstrip("0") or "0"
    if len(digits) > len(str(INT_MAX)) or int(digits) > INT_MAX:
        raise Mistake(syntax.span, f"a number can't be larger than {INT_MAX:,}")
    return int(digits)


def literal(node: Node) -> Single:
    """An item of a YAML list: a number, a flag, or else a symbol."""
    if not isinstance(node, Scalar):
        raise Mistake(node.span, "a single value is needed here")
    if isinstance(node.value, float) and node.value.is_integer():
        # Programs that write JSON or export a sheet turn 3 into 3.0.
        return literal(replace(node, value=int(node.value)))
    if isinstance(node.value, float):
        raise Mistake(node.span, "numbers in rules are whole", "count in a smaller unit")
    if isinstance(node.value, int) and abs(node.value) > INT_MAX:
        raise Mistake(node.span, f"a number can't be larger than {INT_MAX:,}")
    if not isinstance(node.value, str):
        return node.value
    word = canonical(node.value.strip())
    if len(word.split()) != 1 or not word.isprintable():
        hint = f"put commas between symbols, or join the words: `{'_'.join(word.split())}`"
        raise Mistake(node.span, "a symbol is a single word", hint)
    if ".." in word:
        hint = "write the range by itself, or list each of its values"
        raise Mistake(node.span, "a range can't be one item of a list", hint)
    return None if word == "none" else word


def _as_int(value: Constant, syntax: Syntax) -> int:
    if not isinstance(value, int) or isinstance(value, bool):
        hint = f"write `count({syntax.written})`" if isinstance(value, tuple) else None
        raise Mistake(syntax.span, f"`{syntax.written}` is not a number", hint)
    return value


def _require_size(size: int, span: Span) -> None:
    if size > limits.COLLECTION:
        raise Mistake(span, f"a collection can't hold more than {limits.COLLECTION:,} values")
