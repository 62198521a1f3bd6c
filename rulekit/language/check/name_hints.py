"""What an author meant by a name that is not there, going by what is in reach of the line."""

import re
from collections.abc import Iterator

from rulekit.diagnostics import (
    Fix,
    Hint,
    Span,
    did_you_mean,
    listing,
    longer_names,
    nearest,
    respell,
    rewrite,
)
from rulekit.language.check import belongings, value_hints
from rulekit.language.check.coercion import quoted
from rulekit.language.check.reach import PERSONS, Reach
from rulekit.language.check.value_hints import one_of
from rulekit.language.declarations.outline import Entry
from rulekit.language.model.box import Box, Var, Zone
from rulekit.language.model.terms import Keyed, Term
from rulekit.language.model.types import Sort
from rulekit.language.syntax.tree import NUMBER_WORDS, Misfit, Mistake, Syntax

_IN_OTHER_WORDS = {
    **{word: word for word in ("true", "false", "none")},
    **dict.fromkeys(("yes", "always"), "true"),
    **dict.fromkeys(("no", "never"), "false"),
    **dict.fromkeys(("null", "nothing"), "none"),
    **dict.fromkeys(("everyone", "everybody", "all_players"), "players"),
    "twice": "2",
    "first_player": "players[0]",
    "last_player": "last(players)",
    **{word: str(number) for word, number in NUMBER_WORDS.items()},
}
_NEIGHBOURS = {
    **dict.fromkeys(("next_player", "next", "neighbour", "neighbor"), "next"),
    **dict.fromkeys(("previous_player", "previous"), "previous"),
    **dict.fromkeys(("others", "other_players", "opponents"), "others"),
}
_THE_ROLL = ("die", "dice", "roll", "rolled", "throw", "face", "die_roll", "dice_roll", "result")
_THE_SUPPLY = ("supply", "pile", "deck", "box", "bank", "stack", "discard", "draw_pile", "middle")
_ENDS = {"top": "last", "last": "last", "bottom": "first", "first": "first"}
_SIZES = ("count", "size", "length", "len", "number", "amount", "total")
_BY_SEAT = "rules know a player only by seat: `players[0]` is the first, `players[1]` the second"
_COMPARED = re.compile(r"([\w.\[\]]+) ([=!])= $")
_OR_MORE = re.compile(r"== (\w+) or $")
_BOUNDS = {
    **dict.fromkeys(("more", "higher", "above", "over"), ">="),
    **dict.fromkeys(("less", "fewer", "lower", "below", "under"), "<="),
}
_SEAT = re.compile(r"([A-X])|(?i:player_?([a-x])|p(?:layer)?_?([1-9][0-9]?))")


def unknown_name(syntax: Syntax, reach: Reach) -> Mistake:
    name, span = syntax.word, syntax.span
    hint = next(filter(None, _readings(name, span, reach)))
    is_zone = isinstance(hint, Fix) and hint.text in reach.box.zone_named
    return Mistake(
        span, f"`{name}` is not a zone" if is_zone else f"nothing is called `{name}`", hint
    )


def _readings(name: str, span: Span, reach: Reach) -> Iterator[Hint]:
    """From the surest to the least sure."""
    box, outline, word = reach.box, reach.context.outline, name.casefold()
    if name in outline.rules:
        yield f"`{name}` is a rule, which gives no value; for that, use `define`"
    if name in outline.labels:
        yield f"`{name}` is an action; to ask for it, write `PLAYER must {name}`"
    if word in _BOUNDS and (test := _OR_MORE.search(span.line_text[: span.column - 1][-80:])):
        whole = Span(span.file, span.start - len(test[0]), span.end)
        yield rewrite(whole, f"{_BOUNDS[word]} {test[1]}", f"for `{whole.text}`, write {{}}")
    yield _seat(name, span, box)
    yield respell(span, name, [known for known in reach.names if known.casefold() == word])
    if span.file.text.endswith(" in ", 0, span.start) and f"{name}s" in reach.names:
        yield respell(span, name, [f"{name}s"])
    if word in _THE_ROLL:
        yield one_of(span, [f"{die}.face" for die in box.dice], "for the last roll, write {}")
    if word in _IN_OTHER_WORDS:
        yield rewrite(span, _IN_OTHER_WORDS[word])
    if word in PERSONS or word in _NEIGHBOURS:
        yield _person(word, span, reach)
    if function := reach.context.library.functions.get(name):
        yield f"write `{function.forms[0]}`"
    if (titled := outline.titles.get(word)) in reach.names:
        yield rewrite(span, str(titled), "in rules it is called {}")
    fields = {near: reach.fields(kind) for near, (_, kind) in reach.scope.names.items() if near}
    yield one_of(span, [f"{near}.{name}" for near, known in fields.items() if name in known])
    yield _one_piece(word, span, reach)
    if word in _THE_SUPPLY:
        piles = dict.fromkeys(filter(None, (value_hints.supply_of(k, box) for k in box.kinds)))
        yield respell(span, name, box.zone_named)
        yield one_of(span, [pile.name for pile in piles], "name the pile, such as {}")
    yield _from_another_rule(name, reach)
    before = _COMPARED.search(span.line_text[: span.column - 1][-80:])
    if before and word in ("empty", "full"):
        whole = Span(span.file, span.start - len(before[0]), span.end)
        yield rewrite(whole, f"{'not ' * (before[2] == '!')}{before[1]}.{word}")
    if before and before[1] in reach.players:
        yield respell(span, name, reach.players) or _BY_SEAT
    if (near := nearest(name, reach.names)) and near in box.symbol_ids and re.search(r"\W", near):
        yield (
            f"a rule can't write `{near}`; give it a plain name where it is declared,"
            f" or for a sheet write `read_as: {{'{near}': {name}}}`"
        )
    yield respell(span, name, reach.names)
    yield "declare it under `vars` or in one of the `enums`, or make it with `let`"


def _seat(name: str, span: Span, box: Box) -> Hint:
    """The screens call players A and B, and people call them 1 and 2."""
    if not (found := _SEAT.fullmatch(name)):
        return None
    letter = (found[1] or found[2] or "").upper()
    seat = ord(letter) - ord("A") if letter else int(found[3]) - 1
    if seat >= box.player_range[-1]:
        return None
    return rewrite(span, f"players[{seat}]", "rules count the players from 0, so write {}")


def _person(word: str, span: Span, reach: Reach) -> Hint:
    if word in _NEIGHBOURS:
        return one_of(span, [f"{player}.{_NEIGHBOURS[word]}" for player in reach.players])
    if reach.scope.in_action and "me" in reach.players:
        return rewrite(span, "me", "in an action, the player who acts is {}")
    return one_of(span, reach.players, "the player here is {}") or (
        "no player is named here: write `for p in players:` above it, or `players[0]` for the first"
    )


def _one_piece(word: str, span: Span, reach: Reach) -> Hint:
    """For `card`, where there are `cards`."""
    if not (kind := belongings.kind_called(word, reach.context)):
        return None
    near = reach.at_hand(Sort.PIECE) or [f"{slot}.piece" for slot in reach.at_hand(Sort.SLOT)]
    if word.endswith("s"):
        return None
    if not near and (pile := value_hints.supply_of(kind, reach.box)):
        near = [f"{pile.name}.top"]
    return one_of(span, near, f"say which {word}, such as {{}}")


def _from_another_rule(name: str, reach: Reach) -> Hint:
    rules = reach.context.outline.rules.values()
    if not (rule := next((rule for rule in rules if name in rule.parameters), None)):
        return None
    here = listing([near for near in reach.scope.names if near], "and") or "no such value"
    return (
        f"`{rule.heading}` has it, but this line has {here}; "
        f"to use it here, declare a var such as `the_{name}: {{one_of: players}}`, "
        f"and write `the_{name} = {name}` under `before:` for `{rule.heading}`"
    )


def unknown_field(receiver: Term, name: Syntax, whole: Span, reach: Reach) -> Mistake:
    """`whole` is the span of the receiver with its field."""
    message = f"{quoted(receiver.span)} is {receiver.type}, which has no `{name.word}`"
    hint = next(filter(None, _field_readings(receiver, name, whole, reach)), None)
    return Mistake(name.span, message, hint)


def _field_readings(receiver: Term, name: Syntax, whole: Span, reach: Reach) -> Iterator[Hint]:
    box, context, kind, word = reach.box, reach.context, receiver.type, name.word
    text, known = receiver.span.text, reach.fields(kind)
    printed = [field for pieces in box.kinds for field in pieces.fields]
    if (owner := box.vars.get(word) or box.zone_named.get(word)) and not owner.per:
        yield _one_for_each(owner, receiver, whole)
    if word in _SIZES and kind.sort in (Sort.PILE, Sort.BOARD, Sort.MANY):
        yield value_hints.counting(receiver, whole)
    if kind.sort is Sort.MANY and word in ("top", "bottom"):
        end = rewrite(whole, f"{_ENDS[word]}({text})")
        yield value_hints.as_place(receiver, (), box) or end
    if kind.sort is Sort.BOARD and word == "full":
        yield rewrite(whole, f"count({text}.pieces) == count({text})")
    if kind.sort is Sort.BOARD and word in _ENDS:
        yield rewrite(whole, f"{_ENDS[word]}({text}.pieces)")
    if kind.sort is Sort.PIECE and word not in printed:
        yield one_of(name.span, longer_names(word, known))
    if kind.sort is Sort.MANY and word in reach.fields(kind.element):
        each = f"for each, `x.{word} for x in {text}`"
        yield f"for the first of them, write `first({text}).{word}`; {each}"
    function, define = context.library.functions.get(word), context.outline.defines.get(word)
    if (function and function.arity[0] == 1) or (define and _can_stand_for(define, whole)):
        yield rewrite(whole, f"{word}({text})")
    if kind.sort is Sort.DIE:
        yield rewrite(name.span, "face", "for what it showed, write {}")
    if (titled := context.outline.titles.get(word.casefold())) in known:
        yield rewrite(name.span, str(titled), "in rules it is called {}")
    yield belongings.as_field(receiver, word, whole, context)
    if word not in printed:
        yield respell(name.span, word, known)
    if kind.sort is Sort.SLOT and (field := word if word in printed else nearest(word, printed)):
        yield value_hints.on_slot(receiver, f".{field}", whole)
    if kind.sort is Sort.PILE and word in printed:
        yield value_hints.in_pile(receiver, word)
    yield respell(name.span, word, known)
    if kind.sort is Sort.PLAYER and word in ("hand", *_THE_SUPPLY):
        yield value_hints.one_of(
            name.span, [z for z in known if z in box.zone_named], "name one of their zones: {}"
        )
    after = re.match(
        r" (?:[=!]= |(?:not )?in \[)(\w+)", whole.file.text[whole.end : whole.end + 80]
    )
    if after and after[1] in box.symbol_ids:
        fitting = value_hints.fields_for(kind, box.symbol(after[1]), box)
        yield one_of(name.span, [*fitting[0], *fitting[1]] * (kind.sort is not Sort.SLOT))
    hint = f"it has {listing(known, 'and')}" if known else None
    if kind.sort is Sort.PLAYER and word in ("name", "age", "number", "seat"):
        hint = _BY_SEAT
    elif kind.sort is Sort.PLAYER:
        hint = f"{hint}; for a new number, put `{word}: {{per: player}}` under `vars`"
    yield hint


def _can_stand_for(define: Entry, field: Span) -> bool:
    """Not inside itself, since a define can't use itself."""
    body = define.node.span
    return not (body.file == field.file and body.start <= field.start < body.end)


def _one_for_each(owner: Var | Zone, receiver: Term, whole: Span) -> Hint:
    hint = f"there is only one `{owner.name}`: write it alone, or declare it with `per`"
    if not isinstance(owner, Var) or receiver.type.sort is not Sort.PLAYER:
        return hint
    key, start = owner.span, owner.start
    if start is None or key.file != whole.file or key.file.text[key.end : start.span.start] != ": ":
        return hint
    return rewrite(
        Span(key.file, key.start, start.span.end),
        f"{owner.name}: {{per: player, start: {start.span.text}}}",
        f"there is only one `{owner.name}`; to give each player one, declare it as {{}}",
    )


def incomplete(partial: Keyed, reach: Reach) -> Mistake:
    """For a var or a zone with `per`, which lacks a key."""
    name, span = partial.owner.name, partial.span
    key = partial.owner.per[0 if partial.lacks_first else len(partial.keys)]
    each, is_player = key.type.sort.value.removeprefix("a "), key.type.sort is Sort.PLAYER
    hint: Hint
    if key.values and (key.type.sort in (Sort.SYMBOL, Sort.NUMBER) or partial.keys):
        example = "p" if is_player else reach.box.word(key.type, key.values[0])
        hint = f"say which, as in `{span.text}[{example}]`"
    else:
        owners = reach.players if is_player else reach.at_hand(key.type.sort)
        hint = one_of(span, [f"{owner}.{name}" for owner in owners], "say whose, as in {}")
        hint = hint or f"say whose, as in `{'players[0]' if is_player else each}.{name}`"
    return Mistake(span, f"there is one `{name}` for each {each}", hint)


def unknown_function(syntax: Syntax, reach: Reach) -> Mistake:
    name, span, context = syntax[0].word, syntax[0].span, reach.context
    known = [*context.outline.defines, *context.library.functions, "can"]
    hint: Hint = rewrite(span, "count") if name in _SIZES else respell(span, name, known)
    if name in context.outline.rules:
        hint = f"`{name}` is a rule, which gives no value; for that, use `define`"
    elif name in context.library.fields and len(syntax.parts) == 2:
        hint = rewrite(syntax.span, f"{syntax[1].span.text}.{name}")
    return Mistake(span, f"there is no function `{name}`", hint)


def unknown_slot(board: Term, index: Syntax, box: Box) -> Mistake:
    zone = box.zones[board.type.zones[0]]
    slots = zone.slot_names
    hint = did_you_mean(index.word, slots) or f"its slots are {listing(slots, 'and')}"
    is_lattice = zone.shape in ("grid", "map") and bool(zone.slots.offsets)
    if is_lattice or slots[0].isdigit():
        hint = f"its slots go from `{slots[0]}` to `{slots[-1]}`"
    is_off_the_grid = is_lattice and re.fullmatch("[a-z]{1,2}[0-9]+", index.word)
    message = f"{quoted(board.span)} has no slot `{index.word}`"
    return (Misfit if is_off_the_grid else Mistake)(index.span, message, hint)
