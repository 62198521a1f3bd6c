"""Refuses rules that are too long before any time is spent on parsing them."""

import re
from collections.abc import Iterator

from rulekit import limits
from rulekit.diagnostics import Diagnostic
from rulekit.language.syntax.tree import TooLarge
from rulekit.source.nodes import Mapping, Node, Scalar, Sequence

_PROSE = ("name", "about", "look", "scenarios")
_WORD = re.compile(r'(#.*)|"[^"{\n]*"|\w+|\S')


def require_few_words(root: Mapping, scenario: Mapping | None) -> None:
    sections = [node for key, node in root if key.text not in _PROSE]
    words = 0
    for scalar in _scalars(Sequence((*sections, *filter(None, [scenario])), root.span)):
        # A lone word is mostly an item of a list, which is never parsed.
        for at, word in enumerate(_WORD.finditer(scalar.text)):
            words += at > 0 and not word[1]
            if words > limits.RULE_WORDS:
                most = f"{limits.RULE_WORDS:,} words and signs"
                message = f"these rules are too long: they have over {most}"
                hint = "use loops in place of repeated lines"
                raise TooLarge([Diagnostic(scalar.span_of(*word.span()), message, hint)])


def _scalars(node: Node) -> Iterator[Scalar]:
    if isinstance(node, Scalar):
        yield node
        return
    children = (
        node.items if isinstance(node, Sequence) else (v for k, v in node if not _is_text(k, v))
    )
    for child in children:
        yield from _scalars(child)


def _is_text(key: Scalar, value: Node) -> bool:
    are_rows = key.text in ("rows", "and_rows") and isinstance(value, Sequence)
    return are_rows or key.text == "doc"
