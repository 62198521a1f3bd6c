"""Reads a `look` as it is written. It takes any shape, since the lobby reads unchecked files."""

from rulekit.language.syntax.parser import canonical
from rulekit.source import nodes


def texts(section: nodes.Mapping) -> dict[str, str]:
    return {
        canonical(key.text): node.text.strip()
        for key, node in section
        if isinstance(node, nodes.Scalar) and node.value is not None
    }


def entries(section: nodes.Mapping) -> dict[str, nodes.Mapping]:
    return {canonical(key.text): node for key, node in section if isinstance(node, nodes.Mapping)}


def name(entry: nodes.Mapping, key: str) -> str | None:
    return canonical(entry.text(key)) or None


def names(entry: nodes.Mapping, key: str) -> list[str]:
    return [canonical(item.text.strip()) for item in entry.lines(key)]


def number(entry: nodes.Mapping, key: str) -> float | None:
    value = node.value if (node := entry.scalar(key)) else None
    return value if isinstance(value, int | float) and abs(value) < 10**9 else None


def whole_numbers(entry: nodes.Mapping, key: str) -> list[int]:
    return [int(item.value) for item in entry.lines(key) if isinstance(item.value, int | float)]
