"""An action's conditions: how a variant adds to them, and which ones it drops."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rulekit.diagnostics import Diagnostic
from rulekit.source.nodes import Mapping, Node, Scalar, Sequence, leaves

_REASON = re.compile(r'\s*\belse\s*"[^"]*"')
_WHERE = re.compile(r"\bwhere\b")


def conditions_of(action: Mapping) -> tuple[Scalar, ...]:
    return action.lines("when") + action.lines("and_when")


def with_conditions_joined(actions: Mapping) -> Mapping:
    """The section, with all of each action's conditions under its `when`."""

    def joined(action: Node) -> Node:
        if not isinstance(action, Mapping) or not action.get("and_when"):
            return action
        key, added = action.entry("and_when")
        when = replace(key, value="when", text="when"), Sequence(conditions_of(action), added.span)
        others = (entry for entry in action if entry[0].text not in ("when", "and_when"))
        return Mapping((*others, when), action.span)

    return Mapping(tuple((key, joined(action)) for key, action in actions), actions.span)


def with_more(old: Node | None, new: Node) -> Node:
    return Sequence((*leaves(old), *leaves(new)), new.span) if old else new


def dropped(action: str, key: Scalar, old: Node, new: Node) -> Diagnostic | None:
    """A warning if a variant's conditions or `choose` leave out one that the old ones had."""
    is_lifted = isinstance(new, Scalar) and new.value is True
    if key.text not in ("when", "choose", "afterwards") or is_lifted:
        return None
    written = " ; ".join(_tokens(leaf.text) for leaf in leaves(new))
    lost = [test for test in _tests(key.text, old) if f" {_tokens(test)} " not in f" {written} "]
    if not lost:
        return None
    first = lost[0] if len(lost[0]) <= 80 else lost[0][:77] + "..."
    more = f" and {len(lost) - 1} more" if lost[1:] else ""
    message = f"this replaces the `{key.text}` of `{action}`, and so drops `{first}`{more}"
    how = "list it beside the old one" if key.text == "afterwards" else "write it under `and_when`"
    hint = (
        f"to add a condition, {how}; "
        f"if the old one is meant to go, say `remove: [actions.{action}.{key.text}]` too"
    )
    return Diagnostic(key.span, message, hint, "warning")


def _tests(key: str, node: Node) -> Iterator[str]:
    for leaf in leaves(node):
        for line in leaf.text.splitlines() if leaf.value is not True else ():
            test = _REASON.sub("", line).partition("#")[0]
            if key == "choose":
                test = "".join(_WHERE.split(test, maxsplit=1)[1:])
            yield from filter(None, [test.strip()])


def _tokens(text: str) -> str:
    return " ".join(re.findall(r"\w+|\S", _REASON.sub("", text)))
