"""Warns of lines that are sound, but seldom mean what they seem to."""

import re

from rulekit.diagnostics import rewrite
from rulekit.language.declarations.outline import Entry
from rulekit.language.model import terms
from rulekit.language.model.box import Box
from rulekit.language.model.terms import Apply, Block, Const, Contents, Term
from rulekit.language.model.types import Sort
from rulekit.language.model.walks import parts_of
from rulekit.language.syntax.tree import Findings
from rulekit.source.nodes import leaves


def warn_of_counted_slots(sides: list[Term], box: Box, findings: Findings) -> None:
    """`count(p.cart) >= 2` is the same all game long."""
    for side, other in (sides, sides[::-1]):
        match side:
            case Apply(builtin=builtin, arguments=(Contents(zone=zone),)) if (
                builtin.name == "count"
                and zone.type.sort is Sort.BOARD
                and other.span.text.isdigit()
                and all(box.zones[index].per for index in zone.type.zones)
            ):
                hint = rewrite(
                    zone.span, f"{zone.span.text}.pieces", "for what lies there, count {}"
                )
                findings.warn(side.span, "this counts the slots, also the empty ones", hint)


def warn_of_a_second_roll(entry: Entry, after: Block, findings: Findings) -> None:
    """After a rule that rolls a die, a test of `roll(die)` was mostly meant for that roll."""
    first = after[0] if after else None
    tests = first.branches[0][0] if isinstance(first, terms.If) else None
    for part in parts_of(tests):
        match part:
            case Apply(builtin=builtin, arguments=(Const() as die,)) if builtin.name == "roll":
                again = re.compile(rf"\broll\({re.escape(die.span.text)}\)")
                if any(again.search(leaf.text) for leaf in leaves(entry.node)):
                    wording = "for that roll, write {}; for a new one, put it in a `let` first"
                    findings.warn(
                        part.span,
                        f"this rolls anew, after `{entry.name}` has rolled",
                        rewrite(part.span, f"{die.span.text}.face", wording),
                    )
