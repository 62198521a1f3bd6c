"""How to get from the value that an author wrote to the one that is needed there."""

import re
from collections.abc import Collection, Sequence

from rulekit.diagnostics import Fix, Hint, Span, listing, rewrite
from rulekit.language.model.box import Box, Kind, Zone
from rulekit.language.model.terms import Const, Local, Term, Values
from rulekit.language.model.types import Sort, Type

_HOW_MANY = "for how many there are, write {}"
_WHAT_LIES = "for what lies there, write {}"


def one_of(span: Span, texts: Sequence[str], wording: str = "write {}") -> Hint:
    """Where there is more than one reading, the author has to choose."""
    if len(texts) == 1:
        return rewrite(span, texts[0], wording)
    return wording.replace("{}", listing(texts)) if texts else None


def towards_sorts(term: Term, sorts: Collection[Sort]) -> Hint:
    found, text, span = term.type.sort, term.span.text, term.span
    if found is Sort.DIE:
        hint = f"for what it last showed, write `{text}.face`; only `roll({text})` rolls it anew"
        return Fix(hint, span, f"{text}.face")
    if found is Sort.MANY and len(sorts) > 4:
        return f"test its items one by one, with `x in {text}`, `any`, `all` or `count`"
    if Sort.PIECE in sorts and found is Sort.SLOT:
        return on_slot(term)
    if Sort.PIECE in sorts and found is Sort.PILE:
        return rewrite(span, f"{text}.top", "for its top piece, write {}")
    if Sort.PIECE in sorts and found is Sort.SYMBOL:
        return f"say from where: `first(x in PILE where x.FIELD == {text})`"
    if Sort.PILE in sorts and found is Sort.BOARD:
        return f"take them one at a time, with `repeat` and `last({text}.pieces)`"
    if Sort.PIECE in sorts and found is Sort.NUMBER:
        return f"for so many from a pile, write `top(PILE, {text})`"
    if Sort.NUMBER in sorts and found in (Sort.MANY, Sort.PILE, Sort.BOARD):
        return counting(term, span)
    if Sort.NUMBER in sorts and found is Sort.SYMBOL:
        return f"for its position in its list, write `index({text})`"
    if Sort.FLAG in sorts and found in (Sort.PILE, Sort.BOARD):
        if span.file.text.endswith("not ", 0, span.start):
            return rewrite(Span(span.file, span.start - 4, span.end), f"{text}.empty")
        return rewrite(span, f"not {text}.empty", "for whether anything lies there, write {}")
    if Sort.FLAG in sorts:
        test = "!= 0" if found is Sort.NUMBER else "!= none"
        is_several = found is Sort.MANY
        return f"write `any({text})`" if is_several else f"compare it, as in `{text} {test}`"
    if Sort.PLAYER in sorts and found is Sort.NUMBER:
        return _seat(term)
    return f"pick one, as in `first({text})`" if term.type.element.sort in sorts else None


def between(a: Term, b: Term, box: Box) -> Hint:
    """For two values that are compared, and are of different sorts."""
    by_sort = {term.type.sort: term for term in (a, b)}
    number, symbol = by_sort.get(Sort.NUMBER), by_sort.get(Sort.SYMBOL)
    other = b if a is (symbol or number) else a
    if Sort.DIE in by_sort:
        return towards_sorts(by_sort[Sort.DIE], ())
    if by_sort.keys() == {Sort.SLOT, Sort.PIECE}:
        return on_slot(by_sort[Sort.SLOT])
    if number and other.type.sort is Sort.PLAYER:
        return _seat(number)
    if number and other.type.sort in (Sort.PILE, Sort.BOARD):
        return counting(other, other.span)
    if (value := symbol or number) and (hint := _through_a_field(other, value.type, box)):
        return hint
    if value and other.type.sort is Sort.PIECE:
        return f"use one of the piece's fields: `{other.span.text}.FIELD`"
    return None


def counting(term: Term, span: Span) -> Fix:
    """`count` of a zone with slots is the number of slots, which is seldom what was meant."""
    pieces = ".pieces" * (term.type.sort is Sort.BOARD)
    return rewrite(span, f"count({term.span.text}{pieces})", _HOW_MANY)


def on_slot(slot: Term, field: str = "", span: Span | None = None) -> Fix:
    """`span` is that of the slot with its `field`."""
    if isinstance(slot, Local) and (board := slot.binding.board):
        wording = f"`{board.text}` gives its slots; for the pieces on them, write {{}}"
        return rewrite(board, f"{board.text}.pieces", wording)
    return rewrite(span or slot.span, f"{slot.span.text}.piece{field}", _WHAT_LIES)


def in_pile(pile: Term, field: str) -> str:
    """No fix: a role is the one piece of its pile, but the top of a hand is seldom meant."""
    text = pile.span.text
    return (
        f"for its top or only piece, write `{text}.top.{field}`; "
        f"for all of them, put `x.{field} for x in {text}` inside `any`, `sum` or `count`"
    )


def as_place(term: Term, kinds: Collection[int], box: Box) -> Hint:
    """For a player, or the name of a kind of piece, where a place for such pieces is needed."""
    if term.type.sort is Sort.PLAYER:
        places = [f"{term.span.text}.{zone.name}" for zone in own_zones(kinds, box, term.span)]
        hint = one_of(term.span, places, "name one of their zones, such as {}")
        return hint or f"name one of their zones: `{term.span.text}.ZONE`"
    kind = box.kind_named.get(term.span.text) if isinstance(term, Values) else None
    if isinstance(term, Values) and len(kinds) == 1:
        kind = box.kinds[min(kinds)]
    pile = kind and supply_of(kind, box)
    return rewrite(term.span, pile.name, "name the pile that they lie in: {}") if pile else None


def own_zones(kinds: Collection[int], box: Box, span: Span) -> list[Zone]:
    """Where a player keeps such pieces. What is won, lost or counted is in a pile, if any is."""
    zones = [
        zone
        for zone in box.zones
        if [key.type.sort for key in zone.per] == [Sort.PLAYER] and set(zone.holds) & set(kinds)
    ]
    if re.search(
        r"\b(shuffle|show|swap|for)\b", span.line_text[: span.column - 1].rpartition(":")[2]
    ):
        return zones
    return [zone for zone in zones if zone.shape == "pile"] or zones


def supply_of(kind: Kind, box: Box) -> Zone | None:
    zone = box.places[kind.starts[0]].zone if kind.starts else None
    return zone if zone and zone.shape == "pile" and not zone.per else None


def _seat(number: Term) -> Hint:
    """People count players from 1."""
    if not isinstance(number, Const) or not number.span.text.isdigit() or number.value < 1:
        return rewrite(number.span, f"players[{number.span.text}]")
    wording = f"positions count from 0, so for player {number.value} write {{}}"
    return rewrite(number.span, f"players[{number.value - 1}]", wording)


def _through_a_field(owner: Term, value: Type, box: Box) -> Hint:
    printed, kept = fields_for(owner.type, value, box)
    is_slot = owner.type.sort is Sort.SLOT
    if is_slot and printed and not kept:
        return on_slot(owner, f".{printed[0]}")
    if owner.type.sort is Sort.PILE and printed:
        return in_pile(owner, printed[0])
    names = kept if is_slot else [*printed, *kept]
    return one_of(owner.span, [f"{owner.span.text}.{name}" for name in names])


def fields_for(kind: Type, value: Type, box: Box) -> tuple[list[str], list[str]]:
    """The fields and the vars of a piece, slot or player that could be such a value."""

    def fits(held: Type) -> bool:
        is_number = value.sort is Sort.NUMBER
        return held.sort is value.sort and (is_number or bool({*held.members} & {*value.members}))

    piece = box.piece_in(kind) if kind.sort in (Sort.SLOT, Sort.PILE) else kind
    printed = {
        name: None
        for index in (piece.members if piece and piece.sort is Sort.PIECE else ())
        for name, field in box.kinds[index].fields.items()
        if fits(field.type)
    }
    kept = [
        var.name
        for var in box.vars.values()
        if [key.type.sort for key in var.per] == [kind.sort] and fits(var.type)
        if kind.sort is not Sort.SLOT or set(var.per[0].type.zones) & set(kind.zones)
    ]
    return list(printed), kept
