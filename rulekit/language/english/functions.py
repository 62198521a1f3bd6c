"""Says what a function, a field or a sign of the library gives, as a noun phrase."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from rulekit.language.english import claims, library, places
from rulekit.language.english.lexicon import is_stuff, looks_plural
from rulekit.language.english.phrases import Phrase, ordinal, plural, series, unbracketed
from rulekit.language.english.shapes import (
    ends_in_a_number,
    is_a_filter,
    is_a_name,
    is_arithmetic,
    is_of_flags,
    name_of,
    operands,
)
from rulekit.language.model.terms import Apply, Clause, Comprehension, Const, ListOf, Local, Term
from rulekit.language.model.types import Sort

if TYPE_CHECKING:
    from rulekit.language.english.speaker import Speaker


def worked_out(say: "Speaker", term: Apply) -> Phrase:
    name, given, is_many = term.builtin.name, term.arguments, term.type.sort is Sort.MANY
    if cases := either(say, term):
        return cases.bracketed
    if is_arithmetic(term):
        return Phrase(_arithmetic(say, term))
    if said := _of_a_collection(say, term) or _of_players(say, term) or places.placed(say, term):
        return said
    match name, given:
        case "abs", (Apply(arguments=(left, right)) as inner,) if name_of(inner) == "-":
            return Phrase(f"the difference between {say.part(left)} and {say.part(right)}")
        case "+", _:
            return Phrase(series([*map(say.phrase, operands(term, "+"))]), is_plural=True)
        case "[]", (whole, key):
            return _indexed(say, whole, key)
        case "repetitions", (_, _, *_):
            is_own = given[-1].type.sort is Sort.PLAYER
            turns = say.phrase(given[-1]).own("turns") if is_own else "turns"
            things = series([*map(say.phrase, given[: len(given) - is_own])])
            return Phrase(f"the number of {turns} that have begun with {things} just as now")
    entry = "subsets" if name == "several" else name, len(given)
    forms = (library.SEVERAL, library.ONE) if is_many else (library.ONE, library.SEVERAL)
    if form := forms[0].get(entry) or forms[1].get(entry):
        return Phrase(form.format(*map(say.part, given)), is_many and name != "nobody")
    if term.builtin.receivers:
        return say.owned(name, term.type, say.typed(given))
    of = f" of {series([*map(say.part, given)])}" if given else ""
    return Phrase(f"the {say.label(name)}{of}", is_many)


def either(say: "Speaker", term: Term) -> Phrase | None:
    """A value with cases, without the brackets that it needs inside a sentence."""
    if not isinstance(term, Apply) or name_of(term) != "if" or term.type.sort is Sort.FLAG:
        return None
    then, test, otherwise = term.arguments
    first, rest = say.phrase(then), say.whole(otherwise)
    first = first.bracketed if ", plus" in first.text or ", minus" in first.text else first
    match test:
        case Apply(arguments=(Local(), Const() as seat)) if isinstance(then, Const) and (
            name_of(test) == "==" and seat.type.sort is Sort.PLAYER and " if " not in rest.text
        ):
            others = rest if name_of(otherwise) == "if" else f"and {rest} for anyone else"
            return Phrase(f"{first} for {say.phrase(seat)}, {others}")
    link = "," if name_of(otherwise) == "if" else ", or else"
    return Phrase(f"{first} if {say.clause(test)}{link} {rest}", term.type.sort is Sort.MANY)


def _arithmetic(say: "Speaker", term: Apply) -> str:
    """Commas part what is added, and brackets hold all else that must be worked out first."""
    sign, (left, right) = term.builtin.name, term.arguments
    if sign == "-" and isinstance(left, Const) and left.value == 0:
        return f"minus {say.part(right)}"
    if sign in "+-":
        first = say.part(left) if name_of(left) == "%" else say.phrase(left)
        is_enclosed = name_of(right) in ("+", "-", "%")
        second = say.part(right) if is_enclosed else say.phrase(right)
        last = (
            left.arguments[1] if isinstance(left, Apply) and name_of(left) in ("+", "-") else left
        )
        has_pause = ends_in_a_number(last) or (is_arithmetic(right) and not is_enclosed)
        return library.ONE[sign, 2].format(f"{first}{',' * has_pause}", second)
    first = say.phrase(left).bracketed if ends_in_a_number(left) else say.part(left)
    return library.ONE[sign, 2].format(first, say.part(right))


def _of_players(say: "Speaker", term: Apply) -> Phrase | None:
    name = term.builtin.name
    if len(term.arguments) != 1 or term.arguments[0].type.sort is not Sort.PLAYER:
        return None
    match name, term.arguments[0]:
        case "index", player:
            return say.phrase(player).own("seat number")
        case "next", Apply(arguments=(player,)) as inner if name_of(inner) == name:
            return Phrase(f"the second player after {say.phrase(player)}")
        case "next" | "previous", player if say.is_understood(say.phrase(player)):
            return Phrase(f"the {'other' if max(say.box.player_range) == 2 else name} player")
        case "others", player if say.is_understood(say.phrase(player)):
            return Phrase("the other players", is_plural=True)
    return None


def _of_a_collection(say: "Speaker", term: Apply) -> Phrase | None:
    name = term.builtin.name
    match name, term.arguments:
        case "count", (collection,):
            is_owned = is_a_name(collection) and (said := say.phrase(collection)).owner
            things = said if is_owned and said.is_plural else say.counted(collection)
            return Phrase(f"the number of {things}")
        case "first" | "last" | "random", (collection,):
            return _one_of(say, name, collection)
        case _, (Comprehension() as over,) if name in library.OVER_ITEMS:
            return Phrase(_over_items(say, name, over), term.type.sort is Sort.MANY)
    return None


def _one_of(say: "Speaker", which: str, collection: Term) -> Phrase:
    lead = "a random" if which == "random" else f"the {which}"
    if which == "first" and name_of(collection) in ("between", "ray"):
        lead = "the nearest"
    if isinstance(collection, Comprehension) and is_a_filter(collection):
        clause = collection.clauses[0]
        return Phrase(f"{lead} {say.item(clause, noun=say.noun(clause.binding))[1]}")
    said, things = say.phrase(collection), say.of_kind(collection.type)
    rest = said.text.removeprefix(f"the {things}")
    if rest != said.text and name_of(collection) != "+" and not re.search(r"\b(that|who)\b", rest):
        return Phrase(f"{lead} {say.of_kind(collection.type.element)}{rest}")
    return Phrase(library.ONE[which, 1].format(said))


def _over_items(say: "Speaker", name: str, over: Comprehension) -> str:
    """As in "the highest score of the players"."""
    first, element = over.clauses[0], over.element
    if name in library.EXTREMES and first.condition and len(over.clauses) == 1:
        plain = replace(over, clauses=(Clause(first.binding, first.source, None),))
        only = say.item(first, many=True)[1]
        return f"{_over_items(say, name, plain)} (counting only the {only})"
    by_field, by_value = library.OVER_ITEMS[name]
    speaker, each = say.items(over)
    that = speaker.names[over.clauses[-1].binding]
    items = " and ".join(say.items(over, many=True)[1])
    if name == "distinct" and isinstance(element, Local) and speaker.phrase(element) == that:
        *outer, last = say.items(over, many=True)[1]
        return f"the different {last}" + f" (for any {' and any '.join(each[:-1])})" * bool(outer)
    if name == "sorted" and isinstance(element, Apply) and name_of(element) == "-":
        zero, inner = element.arguments
        if isinstance(zero, Const) and zero.value == 0:
            said = _over_items(say, name, replace(over, element=inner))
            return said.replace("(in order of", "(in falling order of")
    value = Phrase(speaker.clause(element)) if is_of_flags(over) else speaker.part(element)
    is_a_field = value.owner == that and len(each) == 1
    is_players = first.binding.type.sort is Sort.PLAYER
    text = claims.their(value.text, that.text) if is_players else value.text
    if name in library.EXTREMES:
        things = value.noun if is_a_field else text.removeprefix("the number of ")
        is_counted = looks_plural(things) if is_a_field else things != text
        if (is_counted or is_stuff(things)) and that.text not in things:
            things = things.removeprefix("their ")
            return f"the {items} with the {library.EXTREMES[name][not is_counted]} {things}"
        by_value = by_value.replace("for which", "for whom") if is_players else by_value
    if is_a_field and by_field:
        return by_field.format(value=value.noun, values=plural(value.noun), items=items)
    text = text if name in library.EXTREMES else value.text
    is_long = name not in library.EXTREMES and "," in unbracketed(text)
    return by_value.format(
        value=f"({text})" if is_long else text,
        items=items,
        item=" and each ".join(each),
        verb="are" if value.is_plural else "is",
    )


def _indexed(say: "Speaker", whole: Term, key: Term) -> Phrase:
    said, kind = say.phrase(whole), whole.type.element
    match key:
        case Apply(arguments=(Const() as then, test, Const() as other)) if (
            name_of(key) == "if" and kind.sort is Sort.PLAYER
        ):
            first, second = (_indexed(say, whole, each) for each in (then, other))
            return Phrase(f"({first} if {say.clause(test)}, or else {second})")
        case Apply(arguments=(total, _)) if name_of(key) == "%":
            match operands(total, "+"):
                case [Apply(arguments=(last,)) as at, Const(value=1)] if name_of(at) == "index":
                    return Phrase(f"the next of {said} after {say.phrase(last)}, going round")
            if said.text == "the players" and _is_everyone(say, key.arguments[1]):
                return Phrase(f"{_indexed(say, whole, total)} (going round)")
        case Apply(arguments=(symbol,)) if (
            name_of(key) == "index" and kind.sort is not Sort.UNKNOWN
        ):
            return _looked_up(say, whole, symbol)
    if whole.type.sort is Sort.BOARD:
        return places.slot_of(say, whole, key)
    if said.text == "the players":
        seat = Const(kind, key.span, key.value) if isinstance(key, Const) else None
        return (
            say.phrase(seat) if seat else Phrase(f"the player whose seat number is {say.part(key)}")
        )
    if isinstance(key, Const) and key.type.sort is Sort.NUMBER and 0 <= key.value < 8:
        return Phrase(f"the {ordinal(key.value)} of {said}")
    return Phrase(library.ONE["[]", 2].format(said, say.part(key)))


def _is_everyone(say: "Speaker", number: Term) -> bool:
    is_counted = say.phrase(number).text == "the number of players"
    return is_counted or (isinstance(number, Const) and number.value == say.box.players)


def _looked_up(say: "Speaker", table: Term, symbol: Term) -> Phrase:
    """`[5, 4][index(ship)]` is "5 for carrier and 4 for cruiser"."""
    members = {*symbol.type.members} if symbol.type.sort is Sort.SYMBOL else set()
    lists = [each.values for each in say.box.enums.values() if members <= {*each.values}]
    if members and isinstance(table, ListOf) and [*map(len, lists)] == [len(table.items)]:
        pairs = zip(table.items, lists[0], strict=True)
        rows = [f"{say.phrase(value)} for {say.value(symbol.type, key)}" for value, key in pairs]
        return Phrase(f"the value that goes with {say.phrase(symbol)} ({series(rows)})")
    return Phrase(f"whichever of {say.phrase(table)} goes with {say.phrase(symbol)}")
