"""A number that has grown may no longer fit the var that it goes into, so that grows too."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from rulekit.authoring.annotated import Annotated
from rulekit.authoring.service import Draft
from rulekit.authoring.yaml_edits import with_value
from rulekit.language.model.types import Sort
from rulekit.language.syntax.tree import Mistake, Syntax

_RANGE = re.compile(r"(-?\d+) *\.\. *(\d+)")
_UNBOUNDED = 1_000_000


def with_room(draft: Draft, varied: Draft) -> Draft:
    """`varied` is `draft` with another number, and may have an error for that."""
    if not (game := varied.study.game):
        return varied
    text, before, tops = varied.text, _greatest(draft.checked), dict[str, int]()
    for key, most in _greatest(game).items():
        name, sign, _ = key
        old = before.get(key, most)
        ends = _RANGE.fullmatch(game.assembly.root.section("vars").section(name).text("one_of"))
        if ends and old < most < _UNBOUNDED:
            # A sum grows as what is added to it does.
            top = most if sign == "=" else -(-int(ends[2]) * most // max(old, 1))
            if top > tops.get(name, int(ends[2])):
                tops[name] = top
                text = with_value(text, ("vars", name, "one_of"), f"{ends[1]}..{top}")
    varied = varied if text == varied.text else replace(varied, text=text)
    ends = _RANGE.fullmatch(game.assembly.root.section("payoff").text("range"))
    was, best = _best_result(draft.checked), _best_result(varied.study.game)
    if ends and was is not None and best is not None and was < best < _UNBOUNDED:
        wider = f"{ends[1]}..{int(ends[2]) + best - was}"
        return replace(varied, text=with_value(text, ("payoff", "range"), wider))
    return varied


def _greatest(game: Annotated) -> dict[tuple[str, str, str], int]:
    """The most that any line sets a var to, or adds to it, by two measures.

    A type's bound can be so generous that it hides a number that has grown.
    """
    found: dict[tuple[str, str, str], int] = {}
    for line in game.annotations.names:
        if line.kind == "assign" or (line.kind == "update" and line[1].word == "+="):
            value = game.annotations.terms.get(line[-1])
            if value and value.type.sort is Sort.NUMBER:
                written = max(_numbers(game, line[-1], set()), default=0)
                for measure, most in (("bound", value.type.hi), ("written", written)):
                    key = _var_in(line[0]), "=" if line.kind == "assign" else "+=", measure
                    found[key] = max(found.get(key, most), most)
    return found


def _numbers(game: Annotated, syntax: Syntax, met: set[str]) -> Iterator[int]:
    """Those in a value and in its defines, without those in conditions."""
    constant = game.annotations.constant(syntax)
    if constant and constant.type.sort is Sort.NUMBER:
        yield constant.value
        return
    if syntax.word in game.outline.defines.keys() - met:
        met.add(syntax.word)
        with suppress(Mistake):
            body = game.outline.syntax(game.outline.defines[syntax.word].node, "formula")
            yield from _numbers(game, body, met)
    for part in syntax.parts[:: 2 if syntax.kind == "conditional" else 1]:
        yield from _numbers(game, part, met)


def _var_in(target: Syntax) -> str:
    if target.kind == "index":
        return _var_in(target[0])
    return target[1].word if target.kind == "field" else target.word


def _best_result(game: Annotated | None) -> int | None:
    if game and game.rules and (node := game.assembly.root.section("payoff").scalar("value")):
        value = game.annotations.terms.get(game.outline.syntax(node, "formula"))
        return value.type.hi if value else None
    return None
