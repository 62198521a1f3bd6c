"""Hints for `wood in p` and `p.cards`: people say that a player has what lies in their zones."""

from dataclasses import dataclass

from rulekit.diagnostics import Hint, Span
from rulekit.language.check.coercion import quoted
from rulekit.language.check.context import Context
from rulekit.language.check.value_hints import one_of, own_zones
from rulekit.language.model.box import Kind
from rulekit.language.model.terms import Term
from rulekit.language.model.types import Sort
from rulekit.language.syntax.tree import Mistake, Syntax


@dataclass(frozen=True)
class Noun:
    """A word for some pieces: all of a kind, or those `x` that pass a test."""

    kind: Kind
    test: str = ""


def kind_called(word: str, context: Context) -> Kind | None:
    """By its name or its label, for one or for several."""
    names = (word, f"{word}s", *map(context.outline.titles.get, (word, f"{word}s")))
    return next(filter(None, (context.box.kind_named.get(name or "") for name in names)), None)


def noun(word: str, context: Context) -> Noun | None:
    box = context.box
    if kind := kind_called(word, context):
        return Noun(kind)
    for name in (word, word.removesuffix("s")):
        for kind in box.kinds if name in box.symbol_ids else ():
            for title, field in kind.fields.items():
                if field.type.sort is Sort.SYMBOL and box.symbol_ids[name] in field.type.members:
                    return Noun(kind, f"x.{title} == {name}")
    return None


def as_field(holder: Term, word: str, whole: Span, context: Context) -> Hint:
    if not (pieces := noun(word, context)):
        return None
    zones = _zones(holder, pieces, context)
    if pieces.test:
        return one_of(whole, [f"(x in {listed} where {pieces.test})" for _, listed in zones])
    return one_of(whole, [zone for zone, _ in zones], "name the zone that they lie in: {}")


def require_no_noun(test: Syntax, pieces: Noun, holder: Term, context: Context) -> None:
    """`test` is an `in` or a `not in`."""
    zones, has = _zones(holder, pieces, context), test.kind == "member"
    if not zones:
        return
    texts = [
        f"{'not ' * (not has)}any({pieces.test} for x in {listed})"
        if pieces.test
        else f"{'not ' * has}{zone}.empty"
        for zone, listed in zones
    ]
    message = f"`{test[0].word}` is not one piece, so it is never in {quoted(holder.span)}"
    raise Mistake(test.span, message, one_of(test.span, texts))


def _zones(holder: Term, pieces: Noun, context: Context) -> list[tuple[str, str]]:
    """Each zone that could be meant, and how to write the pieces in it."""
    text, sort = holder.span.text, holder.type.sort
    if sort is Sort.PLAYER:
        zones = own_zones([pieces.kind.index], context.box, holder.span)
        found = [(f"{text}.{zone.name}", zone.shape != "pile") for zone in zones]
    else:
        found = [(text, sort is Sort.BOARD)] if sort in (Sort.PILE, Sort.BOARD) else []
    return [(zone, zone + ".pieces" * has_slots) for zone, has_slots in found]
