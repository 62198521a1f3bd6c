"""Says where pieces lie, and how a board's slots lie to each other."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rulekit.language.english.phrases import Phrase, plural, series
from rulekit.language.english.shapes import name_of
from rulekit.language.model.terms import Apply, Const, ListOf, Term
from rulekit.language.model.types import Sort

if TYPE_CHECKING:
    from rulekit.language.english.speaker import Speaker

_NEIGHBOURS = {
    "the directions": "next to {}",
    "the straight directions": "next to {} (but not diagonally)",
    "the diagonal directions": "diagonally next to {}",
}


def placed(say: "Speaker", term: Apply) -> Phrase | None:
    text = _of_pieces(say, term) or _of_slots(say, term)
    return Phrase(text, term.type.sort is Sort.MANY) if text else None


def slot_of(say: "Speaker", board: Term, key: Term) -> Phrase:
    said, zones = say.phrase(board), board.type.zones
    if isinstance(key, Const) and key.type.sort is Sort.NUMBER and len(zones) == 1:
        names = say.box.zones[zones[0]].slot_names
        if 0 <= key.value < len(names):
            label = say.label(names[key.value])
            name = f"the {label} space" if label.isalpha() else f"space {label}"
            return Phrase(label if label[:1].isupper() else f"{name} of {said}")
    return Phrase(f"the space of {said} numbered {say.part(key)}")


def way(say: "Speaker", given: Sequence[Term]) -> str:
    """The open slots, the directions and the cost of a search, which are told by their types."""
    told = ""
    for term in given:
        if term.type.element.sort is Sort.SYMBOL:
            told += f" (going only {_towards(say, term)})"
        elif term.type.sort in (Sort.MANY, Sort.BOARD, Sort.SLOT, Sort.UNKNOWN):
            told += f" through {say.phrase(term)}"
        else:
            told += f" (counting {say.phrase(term)} at each step)"
    return told


def _towards(say: "Speaker", ways: Term) -> str:
    if isinstance(ways, ListOf):
        return series([*map(say.phrase, ways.items)], "or")
    return f"in {say.phrase(ways)}"


def _of_pieces(say: "Speaker", term: Apply) -> str | None:
    match term.builtin.name, term.arguments:
        case "pieces", (_,):
            return f"the {say.of_kind(term.type)} {say.among(term)}"
        case "piece", (slot,):
            return f"the {say.held(slot.type)} on {say.phrase(slot)}"
        case "slot", (piece,):
            return say.phrase(piece).own(say.of_kind(term.type)).text
        case "top" | "bottom" as end, (pile,) | (pile, Const(value=1)):
            return f"the {end} {say.held(pile.type)} of {say.phrase(pile)}"
        case "top", (pile, amount):
            things, whole = plural(say.held(pile.type)), say.phrase(pile)
            if isinstance(amount, Const):
                return f"the top {amount.value} {things} of {whole}"
            if name_of(amount) == "if":
                return f"{things} from the top of {whole} {say.phrase(amount)}"
            return f"as many {things} from the top of {whole} as {say.part(amount)}"
    return None


def _of_slots(say: "Speaker", term: Apply) -> str | None:
    name, given = term.builtin.name, term.arguments
    kind = term.type.element if term.type.sort is Sort.MANY else term.type
    one = say.of_kind(kind) if kind.sort is Sort.SLOT else "space"
    if name in ("step", "neighbours", "between") and given and given[-1].type.sort is Sort.BOARD:
        # Its edges or corners, which need naming only if they are called spaces.
        zone, given = f" of {say.phrase(given[-1])}" * (one == "space"), given[:-1]
    else:
        zone = ""
    spaces = f"the {plural(one)}{zone}"
    match name, given:
        case "step", (slot, *rest) if rest:
            is_a_side = len(given) < len(term.arguments)
            return f"the {one}{zone} {_step(say, say.phrase(slot), rest, is_a_side)}"
        case "neighbours", (slot,):
            return f"{spaces} next to {say.phrase(slot)}"
        case "neighbours", (slot, ListOf() as ways):
            return f"{spaces} just {_towards(say, ways)} of {say.phrase(slot)}"
        case "neighbours", (slot, ways):
            form = _NEIGHBOURS.get(say.phrase(ways).text)
            where = form.format(say.phrase(slot)) if form else f"next to {say.phrase(slot)}"
            return f"{spaces} {where}" + f" {_towards(say, ways)}" * (not form)
        case "between", (first, second):
            return f"{spaces} between {say.phrase(first)} and {say.phrase(second)}"
        case "ray", (slot, towards):
            return f"{spaces} in a line from {say.phrase(slot)} towards {say.phrase(towards)}"
        case "row" | "column", (board, Const() as number):
            return f"{spaces} in {name} {number.value} of {say.phrase(board)}"
        case "row" | "column", (board, number):
            return f"{spaces} in the {name} of {say.phrase(board)} numbered {say.part(number)}"
        case "frontier", (board,):
            return f"the empty spaces beside a piece on {say.phrase(board)}"
        case "in_a_row", (slot, var):
            return f"the longest line of the same {say.phrase(var).bare} through {say.phrase(slot)}"
        case "group", (slot, *rest):
            return f"{spaces} joined to {say.phrase(slot)}{way(say, rest)}"
        case "distance" | "path", (start, end, *rest):
            lead = "the distance" if name == "distance" else f"{spaces} on the shortest way"
            return f"{lead} from {say.phrase(start)} to {say.phrase(end)}{way(say, rest)}"
    return None


def _step(say: "Speaker", start: Phrase, given: Sequence[Term], is_a_side: bool) -> str:
    first, *rest = map(say.part, given)
    if is_a_side:
        return f"on the side of {start} that faces {first}"
    if given[0].type.sort is Sort.NUMBER:
        if rest:
            return f"that is {first} across and {rest[0]} up from {start}"
        if isinstance(given[0], Const):
            count, side = abs(given[0].value), "before" if given[0].value < 0 else "after"
            return f"{f'{count} steps ' * (count != 1)}{side} {start}"
        return f"that is as many steps on from {start} as {first}"
    far = f"{rest[0]} steps" if rest else "one step"
    if isinstance(given[0], Const):
        return f"{f'{far} ' * bool(rest)}{first} of {start}"
    return f"{far} from {start} towards {first}"
