"""Makes a value fit where it stands, or says why it doesn't."""

from dataclasses import replace

from rulekit.diagnostics import Span, listing
from rulekit.language.model import types
from rulekit.language.model.box import Box
from rulekit.language.model.terms import Const, Contents, ListOf, Term, Values
from rulekit.language.model.types import Sort, Type
from rulekit.language.syntax.tree import Mistake, Syntax

SINGLE = (Sort.NUMBER, Sort.FLAG, Sort.SYMBOL, Sort.PLAYER, Sort.PIECE, Sort.SLOT, Sort.PILE)
SINGLE_OR_BOARD = (*SINGLE, Sort.BOARD, Sort.NONE)


def quoted(span: Span) -> str:
    return f"`{Syntax('', span).written}`"


def is_unknown(kind: Type) -> bool:
    return kind.sort is Sort.UNKNOWN or (kind.item is not None and is_unknown(kind.item))


def mismatch(term: Term, wanted: str, hint: str | None = None) -> Mistake:
    if hint is None and term.type.sort is Sort.MANY and term.type.element.sort is Sort.SLOT:
        hint = f"take them one by one, with `for slot in {quoted(term.span)[1:-1]}:`"
    return Mistake(term.span, f"{quoted(term.span)} is {term.type}, but {wanted} is needed", hint)


def expect(term: Term, *sorts: Sort) -> Term:
    if term.type.sort in sorts or is_unknown(term.type):
        return term
    found, text, hint = term.type.sort, quoted(term.span)[1:-1], None
    several = found in (Sort.MANY, Sort.PILE, Sort.BOARD)
    if found is Sort.MANY and len(sorts) > 4:
        hint = f"test its items one by one, with `x in {text}`, `any`, `all` or `count`"
    elif Sort.PIECE in sorts and found is Sort.SLOT:
        hint = f"for what lies there, write `{text}.piece`"
    elif Sort.PIECE in sorts and found is Sort.PILE:
        hint = f"for its top piece, write `{text}.top`"
    elif Sort.PIECE in sorts and found is Sort.NUMBER:
        hint = f"for so many from a pile, write `top(PILE, {text})`"
    elif Sort.NUMBER in sorts and several:
        hint = f"for how many there are, write `count({text})`"
    elif Sort.NUMBER in sorts and found is Sort.DIE:
        hint = f"write `roll({text})`"
    elif Sort.NUMBER in sorts and found is Sort.SYMBOL:
        hint = f"for its position in its list, write `index({text})`"
    elif Sort.FLAG in sorts:
        test = "!= 0" if found is Sort.NUMBER else "!= none"
        hint = f"write `any({text})`" if several else f"compare it, as in `{text} {test}`"
    elif Sort.PLAYER in sorts and found is Sort.NUMBER:
        hint = f"write `players[{text}]`"
    elif term.type.element.sort in sorts:
        hint = f"pick one, as in `first({text})`"
    wanted = "a single value" if len(sorts) > 4 else " or ".join(sort.value for sort in sorts)
    raise mismatch(term, wanted, hint)


def as_collection(term: Term, box: Box) -> Term:
    kind = term.type
    if kind.sort is Sort.MANY or is_unknown(kind):
        return term
    zones = [box.zones[zone] for zone in kind.zones]
    if kind.sort is Sort.BOARD:
        sizes = [zone.size for zone in zones]
        slots = types.many(box.slot(kind), max(sizes), least=min(sizes))
        return Contents(replace(slots, distinct=True, together=True), term.span, term)
    if kind.sort is Sort.PILE:
        capacity = max(map(box.capacity, zones))
        pieces = types.many(piece_in(term, box), capacity, distinct=True, together=True)
        return Contents(pieces, term.span, term)
    hint = f"to count up to it, write `1..{term.span.text}`" if kind.sort is Sort.NUMBER else None
    raise mismatch(term, "a collection", hint)


def as_several(term: Term, sort: Sort, box: Box) -> Term:
    """A collection of players or pieces, where a single one will do too."""
    if term.type.sort is sort:
        kind = types.many(term.type, 1, least=1, distinct=True, together=True)
        return ListOf(kind, term.span, (term,))
    if term.type.sort is Sort.MANY or (sort is Sort.PIECE and term.type.sort is Sort.PILE):
        several = as_collection(term, box)
        if several.type.element.sort is sort or is_unknown(several.type):
            return several
        raise mismatch(term, str(types.many(Type(sort), 0)))
    if sort is Sort.PIECE and term.type.sort is Sort.BOARD:
        raise mismatch(term, "a piece", f"for what lies there, write `{term.span.text}.pieces`")
    return expect(term, sort)


def piece_in(place: Term, box: Box) -> Type:
    piece = box.piece_in(place.type)
    if piece is None:
        hint = "declare some under `pieces`, or keep marks in a var with `per`"
        raise Mistake(place.span, "this game has no pieces that could lie here", hint)
    return piece


def towards(term: Term, kind: Type, box: Box) -> Term:
    """The term as a `kind`, if it is `none` or a number that is written among symbols."""
    if term.type.sort is Sort.NONE and kind.sort in (*SINGLE, Sort.BOARD):
        return term if kind.sort is Sort.FLAG else Const(kind.or_none, term.span, kind.none)
    if kind.sort is Sort.SYMBOL and term.type.sort is Sort.NUMBER:
        word = str(term.type.lo)
        if term.type.lo == term.type.hi and word in box.symbol_ids:
            return Const(box.symbol(word), term.span, box.symbol_ids[word])
    numbers_as_symbols = (term.type.element.sort, kind.element.sort) == (Sort.NUMBER, Sort.SYMBOL)
    if isinstance(term, Values) and numbers_as_symbols:
        ids = tuple(box.symbol_ids.get(str(value), -1) for value in term.values)
        if ids and -1 not in ids:
            return Values(replace(term.type, item=types.symbols(ids)), term.span, ids)
    return term


def unify(terms: list[Term], box: Box) -> tuple[Type, list[Term]]:
    """The one type of values that may stand in each other's place."""
    if any(term.type.sort is Sort.MANY for term in terms):
        terms = [as_collection(term, box) for term in terms]
    model = min(terms, key=lambda term: _vagueness(term.type))
    terms = [towards(term, model.type, box) for term in terms]
    joined = model.type
    for term in terms:
        if (wider := types.join(joined, term.type)) is None:
            raise Mistake(
                term.span,
                f"{quoted(term.span)} is {term.type}, but {quoted(model.span)} is {model.type}",
                _bridge(term, model),
            )
        joined = wider
    return joined, terms


def _vagueness(kind: Type) -> int:
    return {Sort.NONE: 2, Sort.NUMBER: 1}.get((kind.item or kind).sort, 0)


def _bridge(a: Term, b: Term) -> str | None:
    by_sort = {term.type.sort: quoted(term.span)[1:-1] for term in (a, b)}
    if by_sort.keys() == {Sort.SLOT, Sort.PIECE}:
        return f"for what lies there, write `{by_sort[Sort.SLOT]}.piece`"
    if by_sort.keys() == {Sort.PLAYER, Sort.NUMBER}:
        return f"write `players[{by_sort[Sort.NUMBER]}]`"
    if Sort.PIECE in by_sort and by_sort.keys() & {Sort.SYMBOL, Sort.NUMBER}:
        return f"use one of the piece's fields: `{by_sort[Sort.PIECE]}.FIELD`"
    if Sort.NUMBER in by_sort and (pile := by_sort.get(Sort.PILE)):
        return f"for how many there are, write `count({pile})`"
    return None


def require_overlap(term: Term, other: Type, box: Box) -> None:
    """Refuse a symbol from a list that has nothing to do with the other one."""
    if term.type.sort is not Sort.SYMBOL or other.sort is not Sort.SYMBOL:
        return
    ours, theirs = set(term.type.members), set(other.members)
    if ours.isdisjoint(theirs) and (len(theirs) > 1 or not _share_a_list(ours, theirs, box)):
        names = listing(box.symbols[member] for member in other.members)
        raise Mistake(term.span, f"{quoted(term.span)} can never fit here", f"it must be {names}")


def _share_a_list(ours: set[int], theirs: set[int], box: Box) -> bool:
    return any(ours & set(order) and theirs & set(order) for order in box.orders)


def fitted(term: Term, kind: Type, box: Box) -> Term:
    """A value to store in a `kind`. What can't be settled here is checked in play."""
    if is_unknown(term.type):
        return term
    if term.type.sort is Sort.NONE and not kind.optional:
        hint = "a var that can be `none` needs a `one_of`, and no `start`"
        raise mismatch(term, str(kind), hint if kind.sort is Sort.NUMBER else None)
    term = expect(towards(term, kind, box), kind.sort)
    require_overlap(term, kind, box)
    if kind.sort is Sort.NUMBER and (term.type.lo > kind.hi or term.type.hi < kind.lo):
        hint = f"it must be from {kind.lo} to {kind.hi}"
        raise Mistake(term.span, f"{quoted(term.span)} can never fit here", hint)
    return term
