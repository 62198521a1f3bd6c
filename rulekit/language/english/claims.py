"""Says that a condition holds, or that it doesn't.

A denial is carried down to the simple claims, so that no "not" has a doubtful reach. Where "and"
and "or" mix, a comma parts the outer ones, "either" opens an inner "or", and brackets do the rest.
"""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rulekit.language.english import library, places
from rulekit.language.english.lexicon import is_stuff
from rulekit.language.english.nouns import is_telling
from rulekit.language.english.phrases import Phrase, indefinite, one_of, quoted, series, unbracketed
from rulekit.language.english.shapes import is_a_name, is_negative, is_of_flags, name_of, operands
from rulekit.language.model import terms
from rulekit.language.model.box import tag_field
from rulekit.language.model.terms import Apply, Comprehension, Const, Term
from rulekit.language.model.types import Sort, Type

if TYPE_CHECKING:
    from rulekit.language.english.speaker import Speaker

RELATIVE = re.compile(r" (?:who|whom|whose|where|that (?:is|are|has|have)) ")


class _Joined(str):
    """Claims with `word` between them."""

    word: str


def clause(say: "Speaker", term: Term, holds: bool) -> str:
    match term:
        case Apply():
            return _applied(say, term, holds)
        case terms.Call():
            return say.holding(term, holds)
        case terms.Can():
            actions = series([quoted(say.label(each.name)) for each, _ in term.offers], "or")
            return say.phrase(term.player).does("can", actions, holds=holds)
        case Const():
            return f"this game's settings {'allow' if term.value == holds else 'rule out'} it"
        case terms.PieceField() if term.name.startswith(tag_field("")):
            tag = quoted(say.label(term.name.removeprefix(tag_field(""))))
            return say.phrase(term.piece).does("is", f"marked {tag}", holds=holds)
        case terms.PieceField():
            return say.flagged(term.name, [say.phrase(term.piece)], holds)
        case terms.Keyed():
            return say.flagged(term.owner.name, [*map(say.phrase, term.keys)], holds)
        case terms.Local() if is_telling(term.binding.name):
            return Phrase(quoted(say.label(term.binding.name))).does("is", "true", holds=holds)
    return say.phrase(term).does("is", "yes" if holds else "no")


def joined(claims: Sequence[str], word: str) -> str:
    if len(claims) < 2:
        return claims[0] if claims else ""
    said = [_inside(claim, word) for claim in claims]
    has_parts = any(re.search(r" and | or |,| when ", unbracketed(each)) for each in said)
    has_pauses = has_parts or any(RELATIVE.search(unbracketed(each)) for each in said[:-1])
    whole = _Joined(f"{',' * has_pauses} {word} ".join(said))
    whole.word = word
    return whole


def _inside(claim: str, word: str) -> str:
    own = claim.word if isinstance(claim, _Joined) else ""
    if own == word:
        return claim
    if re.search(r", (?:and|or|exactly) ", unbracketed(claim)) or (own and "when" in own + word):
        return f"({claim})"
    return f"either {claim}" if own == "or" else claim


def their(claim: str, player: str) -> str:
    """With "their" for "that player's", unless someone else could be meant."""
    shorter = claim.replace(f"{player}'s", "their")
    return claim if "player" in shorter or player in shorter else shorter


def relation(say: "Speaker", left: Term, right: Term, holds: bool) -> str | None:
    """That a var or a field has a value, where a verb says it better than "is"."""
    match left:
        case terms.Keyed(keys=(owner,)) | terms.PieceField(piece=owner) | Apply(arguments=(owner,)):
            name, subject, value = name_of(left), say.phrase(owner), say.phrase(right)
        case _:
            return None
    is_a_player = left.type.sort is Sort.PLAYER
    if name == name_of(right):
        return None
    if is_a_player and name in ("player", "owner", "owner_of"):
        return subject.does("belongs", f"to {value}", holds=holds)
    if not is_a_name(left):
        return None
    if verb := say.verb_of(name, left.type):
        return subject.does(verb, value, holds=holds)
    if deed := say.deed_of(name, left.type):
        return subject.does("is", f"{deed} by {value}", holds=holds)
    if is_a_player and owner.type.sort is Sort.SLOT and not value.owner:
        return subject.does("has", value.own(say.named(name, left.type)), holds=holds)
    return None


def _applied(say: "Speaker", term: Apply, holds: bool) -> str:
    name, given = term.builtin.name, term.arguments
    if name in library.OPPOSITES:
        name, holds = library.OPPOSITES[name], not holds
    if name in library.DENIALS and not holds:
        name, holds = library.DENIALS[name], True
    match name, given:
        case "not", (inner,):
            return clause(say, inner, not holds)
        case "and" | "or", _:
            word = "and" if (name == "and") == holds else "or"
            return joined([clause(say, part, holds) for part in operands(term, name)], word)
        case "if", (then, test, otherwise):
            first, second = (clause(say, each, holds) for each in (then, otherwise))
            return f"(if {clause(say, test, True)}, then {first}, and otherwise {second})"
        case "any" | "all", (Comprehension() as over,) if is_of_flags(over):
            if name == "all" and holds and not is_negative(over.element):
                return _for_every(say, over)
            # "Not all" is "any" of the opposite.
            first, *rest = say.items(over, over.element, holds=name == "any")[1]
            if holds == (name == "any"):
                return f"there is {' and '.join(map(indefinite, [first, *rest]))}"
            return f"there is no {' with '.join([first, *map(indefinite, rest)])}"
        case "any", (collection,):
            return _has_items(say, collection, holds)
        case "empty", (collection,) if collection.type.sort is Sort.MANY:
            return _has_items(say, collection, not holds)
        case "in", (item, collection):
            return say.phrase(item).does("is", say.among(collection), holds=holds)
        case "==", (value, Const(type=Type(sort=Sort.NONE))):
            return _is_missing(say, value, holds)
        case "==", (flag, Const() as value) if flag.type.sort is Sort.FLAG:
            return clause(say, flag, holds == bool(value.value))
        case "==", (flag, other) if flag.type.sort is Sort.FLAG:
            return joined([clause(say, flag, True), clause(say, other, holds)], "exactly when")
        case _, (left, right) if name in library.AMOUNTS:
            if compared := _compared(say, name, left, right, holds):
                return compared
        case "over", ():
            return Phrase("the game").does("is", "over", holds=holds)
        case "connected", (start, end, *rest):
            way = f"a way from {say.phrase(start)} to {say.phrase(end)}{places.way(say, rest)}"
            return f"there is {way if holds else 'no' + way[1:]}"
        case "may", (asked, offer) if asked.type.sort is Sort.MANY:
            who = f"{'any' if holds else 'none'} of {say.phrase(asked)}"
            return f"{who} chooses to {say.phrase(offer)}"
    if claim := library.CLAIMS.get((name, len(given))):
        said = [*map(say.phrase, given)]
        return said[0].does(claim[0], claim[1].format(*said), holds=holds)
    if term.builtin.receivers:
        return say.flagged(name, [*map(say.phrase, given)], holds)
    return say.tested(name, say.typed(given), holds)


def _compared(say: "Speaker", sign: str, left: Term, right: Term, holds: bool) -> str | None:
    """Where something is better than "this is more than that"."""
    is_equal, is_fixed = sign == "==", isinstance(right, Const)
    match left, right:
        case Apply(arguments=(number, Const(value=size))), Const(value=0) if (
            name_of(left) == "%" and is_equal
        ):
            if size == 2:
                return say.phrase(number).does("is", "even" if holds else "odd")
            return say.phrase(number).does("is", f"a multiple of {size}", holds=holds)
        case Apply(arguments=(die,)) | terms.PieceField(piece=die), _ if name_of(left) == "face":
            amount = library.AMOUNTS[sign].replace("fewer", "less") + " "
            amount = "the same as " * (name_of(right) == "face") if is_equal else amount
            return say.phrase(die).does("shows", f"{amount}{say.phrase(right)}", holds=holds)
        case terms.PieceField(name="name", type=Type(sort=Sort.SYMBOL)), Const() if is_equal:
            return say.phrase(left.piece).does("is", say.phrase(right), holds=holds)
        case _, Const(type=Type(sort=Sort.NUMBER)):
            return _has_amount(say, sign, left, right.value, holds)
    if is_equal and (related := relation(say, left, right, holds)):
        return related
    is_alike = right.type.sort is Sort.NUMBER or name_of(left) == name_of(right) != ""
    if is_equal and is_alike and not is_fixed:
        return say.phrase(left).does("is", f"the same as {say.phrase(right)}", holds=holds)
    if not is_equal and left.type.sort is Sort.SYMBOL:
        return say.phrase(left).does("is", f"{library.ORDERS[sign]} {say.phrase(right)}")
    return None


def _has_amount(say: "Speaker", sign: str, left: Term, number: int, holds: bool) -> str | None:
    """As in "you have at least 3 coins", or "there is no card in your hand"."""
    counted = left.arguments[0] if isinstance(left, Apply) and name_of(left) == "count" else None
    said = say.phrase(counted or left) if is_a_name(counted or left) else Phrase("")
    is_had = said.owner and (said.is_plural or is_stuff(said.noun))
    if not (counted or is_had or said.is_plural) or number < 0:
        return None
    amount = f"{library.AMOUNTS[sign]} {number}"
    if number == 0 and (sign in ("==", ">") if holds else bool(counted)):
        amount, holds = "no" if sign == "==" and holds else "some", True
    elif number == 0 and not counted:
        return None
    if said.owner and is_had:
        things = one_of(said.noun) if number == 1 else said.noun
        return said.owner.does("has", f"{amount} {things}", holds=holds)
    if counted:
        things = say.counted(counted, many=number != 1)
    else:
        things = one_of(said.bare) if number == 1 else said.bare
    return Phrase("there", number != 1).does("is", f"{amount} {things}", holds=holds)


def _for_every(say: "Speaker", over: Comprehension) -> str:
    speaker, said = say.items(over)
    claim, that = speaker.clause(over.element), speaker.names[over.clauses[-1].binding].text
    is_simple = not isinstance(claim, _Joined) and not re.search(r"n't | not ", claim)
    if len(said) == 1 and is_simple and claim.startswith(that) and claim.count(that) == 1:
        rest = claim.removeprefix(that)
        if rest.startswith(" ") or " " not in said[0]:
            return f"every {said[0]}{rest}"
        field = re.fullmatch(r"'s (.+?)( (?:is|are) .*)", rest)
        if field and not RELATIVE.search(said[0]):
            return f"the {field[1]} of every {said[0]}{field[2]}"
    claim = f"({claim})" if "," in unbracketed(claim) else claim
    return f"for every {' and every '.join(said)}, {claim}"


def _has_items(say: "Speaker", collection: Term, holds: bool) -> str:
    if isinstance(collection, terms.Contents) and collection.zone.type.sort is Sort.PILE:
        return say.phrase(collection.zone).does("is", "empty", holds=not holds)
    if is_a_name(collection) and (said := say.phrase(collection)).owner and said.is_plural:
        return said.owner.does("has", f"{'some' if holds else 'no'} {said.noun}")
    return f"there are {'' if holds else 'no '}{say.counted(collection)}"


def _is_missing(say: "Speaker", value: Term, holds: bool) -> str:
    said = say.phrase(value)
    if isinstance(value, terms.Keyed) and (deed := say.deed_of(value.owner.name, value.type)):
        done = f"has {deed} {series([*map(say.phrase, value.keys)])}".rstrip()
        return f"{'nobody' if holds else 'somebody'} {done}"
    if said.owner and " for " not in said.noun and not said.is_plural:
        return said.owner.does("has", f"no {said.noun}" if holds else indefinite(said.noun))
    if said.text.startswith("the ") and not (said.is_plural or said.owner):
        thing = re.sub(r"^distance from", "way from", said.bare)
        thing = thing.removeprefix("first ") if name_of(value) == "first" else thing
        return f"there is {f'no {thing}' if holds else indefinite(thing)}"
    return said.does("is", "blank", holds=holds)
