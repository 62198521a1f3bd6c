"""Writes a tree as readable YAML that loads back to the same tree."""

import collections.abc
import math
import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal

import yaml

from rulekit import limits
from rulekit.diagnostics import SourceFile, Span, printable
from rulekit.errors import RulekitError
from rulekit.source.nodes import Mapping, Node, Scalar, Sequence
from rulekit.source.scalars import plain_value

_WIDTH = 100
_LONGEST_SIMPLE_KEY = 200
_NOWHERE = Span(SourceFile("", ""), 0, 0)
_RESOLVER = yaml.resolver.Resolver()
_NEEDS_QUOTES = re.compile(r"^\W|: | #|[ :]$|^$")
_SPECIAL_IN_BRACKETS = re.compile(r"[][{},:?()\"]")
_ESCAPES = {"\n": "\\n", '"': '\\"', "\\": "\\\\"}


def dump(node: Node) -> str:
    if isinstance(node, Mapping) and node.entries:
        return "".join(_sections(node))
    return "".join(_after("---", node, "  ", False))


def dump_data(data: object, name: str) -> str:
    """Plain Python data as YAML. `name` says whose it is, if it is not plain."""
    values = 0

    def convert(value: object, depth: int) -> Node:
        nonlocal values
        values += 1
        if depth > limits.FILE_NESTING or values > limits.FILE_VALUES:
            raise RulekitError(printable(f"{name}: the data is too large, or contains itself"))
        if isinstance(value, collections.abc.Mapping):
            pairs = ((_scalar(key, name), convert(item, depth + 1)) for key, item in value.items())
            return Mapping(tuple(pairs), _NOWHERE)
        if isinstance(value, list | tuple):
            return Sequence(tuple(convert(item, depth + 1) for item in value), _NOWHERE)
        return _scalar(value, name)

    return dump(convert(data, 0))


def _scalar(value: object, name: str) -> Scalar:
    if isinstance(value, str):
        return Scalar(value, value, _NOWHERE)
    if value is None or isinstance(value, bool):
        return Scalar(value, "null" if value is None else str(value).lower(), _NOWHERE)
    if isinstance(value, int) or (isinstance(value, float) and math.isfinite(value)):
        # With no exponent, which the reader would take for text.
        number = Decimal(str(value) if isinstance(value, float) else value)
        return Scalar(value, format(number, "f"), _NOWHERE)
    kind = type(value).__name__
    raise RulekitError(printable(f"{name}: a value of type `{kind}` can't stand in a ruleset"))


def _sections(root: Mapping) -> Iterator[str]:
    spaced = False
    for index, (key, value) in enumerate(root):
        lines = "".join(_entry(key, value, "", "", False))
        several = lines.count("\n") > 1
        # A blank line after `|+` would become part of its text, so that style is never used.
        yield "\n" + lines if index and (several or spaced) else lines
        spaced = several


def _entry(key: Scalar, value: Node, lead: str, indent: str, compact: bool) -> Iterator[str]:
    name = _inline(key, in_brackets=False, is_key=True)
    if len(name) > _LONGEST_SIMPLE_KEY:
        name = f"? {name}\n{indent}"
    return _after(f"{lead}{name}:", value, indent + "  ", compact)


def _after(head: str, node: Node, indent: str, compact: bool) -> Iterator[str]:
    """The lines of a node that follows `head`. If `compact`, a mapping may go in braces."""
    if isinstance(node, Scalar):
        if _suits_block(node.text):
            yield f"{head} {'|' if node.text.endswith(chr(10)) else '|-'}\n"
            for line in node.text.removesuffix("\n").split("\n"):
                yield f"{indent}{line}\n" if line else "\n"
        else:
            yield f"{head} {_inline(node, in_brackets=False)}".rstrip(" ") + "\n"
    elif (short := _bracketed(node, compact)) and (len(head + short) < _WIDTH or len(short) == 2):
        yield f"{head} {short}\n"
    elif isinstance(node, Sequence):
        yield f"{head}\n"
        for item in node.items:
            yield from _after(f"{indent}-", item, indent + "  ", True)
    else:
        is_item = head == f"{indent[:-2]}-"
        if not is_item:
            yield f"{head}\n"
        for index, (key, value) in enumerate(node):
            lead = f"{head} " if is_item and not index else indent
            yield from _entry(key, value, lead, indent, True)


def _bracketed(node: Node, compact: bool) -> str | None:
    """The node on one line, if it holds only short words."""
    if isinstance(node, Scalar):
        text = _inline(node, in_brackets=True)
        return text if text == node.text and text.count(" ") < 2 else None
    if isinstance(node, Sequence):
        items = [_bracketed(item, True) for item in node.items]
        return f"[{', '.join(map(str, items))}]" if all(items) else None
    pairs = [(_bracketed(key, True), _bracketed(value, True)) for key, value in node]
    if pairs and not (compact and all(map(all, pairs))):
        return None
    return "{" + ", ".join(f"{key}: {value}" for key, value in pairs) + "}"


def _is_verbatim(line: str) -> bool:
    """Whether the reader takes these characters as they are, and a terminal only shows them."""
    return line.isprintable() and unicodedata.is_normalized("NFC", line)


def _suits_block(text: str) -> bool:
    if "\n" not in text or text[0] in " \n" or text.endswith("\n\n"):
        return False
    return all(_is_verbatim(line) and not line.endswith(" ") for line in text.split("\n"))


def _inline(scalar: Scalar, in_brackets: bool, is_key: bool = False) -> str:
    text = scalar.text
    if not isinstance(scalar.value, str) and (text or not is_key):
        return text
    if not _is_verbatim(text):
        return '"' + "".join(map(_escape, text)) + '"'
    special = _NEEDS_QUOTES.search(text) or (in_brackets and _SPECIAL_IN_BRACKETS.search(text))
    if special or text.count('"') % 2 or not _stays_text(text):
        return "'" + text.replace("'", "''") + "'"
    return text


def _stays_text(text: str) -> bool:
    """Also to other YAML readers, such as an editor's, for which `no` may be false."""
    tag = _RESOLVER.resolve(yaml.ScalarNode, text, (True, False))  # type: ignore[no-untyped-call]
    return tag == _RESOLVER.DEFAULT_SCALAR_TAG and plain_value(text) == text


def _escape(char: str) -> str:
    if char in _ESCAPES:
        return _ESCAPES[char]
    if char.isascii() and char.isprintable():
        return char
    return f"\\u{ord(char):04x}" if ord(char) < 0x10000 else f"\\U{ord(char):08x}"
