"""Small rulesets that are mostly a board."""

from textwrap import dedent, indent

import pytest

import rulekit
from rulekit import RulesetError


def game(box, play="end", rules=""):
    lines = indent(dedent(play).strip(), "    ")
    text = f"rulekit: 1\nname: Board\nplayers: 2\n{dedent(box)}\nrules:\n  play: |\n{lines}\n"
    return rulekit.loads(text + indent(dedent(rules), "  "))


def said(match):
    return [event["text"] for event in match.events(None) if event["kind"] == "say"]


def values(box, *expressions, given=""):
    """What each expression gives. A collection is its items, with spaces between them."""
    play = dedent(given) + "".join(f'\nsay "{{{expression}}}"' for expression in expressions)
    return [t.replace(",", "").replace(" and ", " ") for t in said(game(box, play).start(seed=1))]


def refused(box, play="end", rules=""):
    """The first error: the text that it points at, its message and its hint."""
    with pytest.raises(RulesetError) as raised:
        game(box, play, rules)
    first = raised.value.diagnostics[0]
    return first.span.text, first.message, first.hint


def legal(match):
    return sorted(map(str, match.legal(match.to_move[0])))
