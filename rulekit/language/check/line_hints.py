"""What an author meant by a line whose names exist, but are used in the wrong way."""

import re

from rulekit.diagnostics import Hint, Span, listing, respell, rewrite
from rulekit.language.check import value_hints
from rulekit.language.check.coercion import quoted
from rulekit.language.check.reach import PERSONS, Reach
from rulekit.language.check.value_hints import one_of
from rulekit.language.declarations.outline import Entry
from rulekit.language.model.box import Box
from rulekit.language.model.terms import Term
from rulekit.language.syntax.tree import Mistake, Syntax

_IDLE = ("pass", "nothing", "skip", "stop", "do_nothing")
_JUMPS = ("again", "break", "continue", "return", "end")
_SHORT_CHOICE = re.compile(
    r"(?<![\w.])((?:[\w.]|\([\w.]*\)|\[\w+\])++) ([=!]=) "
    r"(\w++(?: (?:or|and) \w++(?= (?:and|or|if|else) |\)|$))+)"
)


def unknown_action(label: str, asked: Syntax, line: Span | None, reach: Reach) -> Mistake:
    """`line` is the whole of `PLAYER must ACTION`."""
    outline = reach.context.outline
    hint: Hint = respell(asked.span, label, outline.labels) or "declare it under `actions`"
    if (titled := outline.titles.get(label.casefold())) in outline.labels:
        hint = rewrite(asked.span, str(titled), "in rules it is called {}")
    if label == "roll":
        hint = "nobody is asked to roll: write `roll(DIE)`, or for another turn `up_next = PLAYER`"
    if rule := outline.rules.get(label):
        hint = f"`{label}` is a rule; to run it, write it on a line of its own"
        if line and asked.kind == "name" and len(rule.parameters) == 1:
            call = f"{label}({line.text.split()[0]})"
            hint = rewrite(line, call, f"`{label}` is a rule; to run it, write {{}}")
    return Mistake(asked.span, f"there is no action `{label}`", hint)


def not_a_rule(syntax: Syntax, reach: Reach) -> Mistake:
    """For a line that is only a value, and names no rule."""
    outline, library, span = reach.context.outline, reach.context.library, syntax.span
    name = syntax[0].word if syntax.kind in ("name", "call") else ""
    given = [part.span.text for part in syntax.parts[1:]]
    hint: Hint
    if name in outline.labels:
        is_given_a_player = len(given) == 1 and given[0] in (*reach.players, "players")
        who, action = (given, name) if is_given_a_player else (reach.players, span.text)
        hint = one_of(span, [f"{p} must {action}" for p in who], "ask a player for it: {}")
        hint = hint or f"ask a player for it: `PLAYER must {name}`"
        return Mistake(span, f"`{name}` is an action, not a rule", hint)
    if name in library.operators:
        form = library.operators[name].forms[0]
        words = form.split()
        hint = f"write `{form}`"
        if name != "say" and len(words) == 2 * len(given):
            words[1::2] = given
            hint = rewrite(span, " ".join(words))
        return Mistake(span, f"this `{name}` is not complete", hint)
    if not name or name in outline.defines or name in library.functions:
        hint = "use its value in a `let`, an `if` or an assignment"
        if syntax.kind == "field" and (syntax[1].word in outline.rules):
            hint = rewrite(span, f"{syntax[1].word}({syntax[0].span.text})")
        return Mistake(span, "this line gives a value, but does nothing", hint)
    hint = respell(syntax[0].span, name, [*outline.rules, *_JUMPS]) or (
        f"the rules are {listing(outline.rules, 'and')}; a new one is declared under `rules`"
    )
    has_titles = any(kind.prints for kind in reach.context.box.kinds)
    if has_titles and len(given) == 2 and isinstance(hint, str):
        hint = f"if it is an effect that no card has yet, add `{name}(card, p): ''` under `rules`"
    if name.casefold() in _IDLE:
        hint = rewrite(span, "return", "to do nothing, write {} or delete the line")
    return Mistake(syntax[0].span, f"there is no rule `{name}`", hint)


def wrong_arguments(entry: Entry, given: int, span: Span, reach: Reach | None) -> Mistake:
    count = len(entry.parameters)
    wanted = {0: "no values", 1: "one value"}.get(count, f"{count} values")
    message = f"`{entry.name}` takes {wanted}, but is given {given or 'none'}"
    hint: Hint = f"it is declared as `{entry.heading}`, at {entry.key.span}"
    if reach and count > given:
        values = [
            [name] if name in reach.scope.names else reach.players if name in PERSONS else []
            for name in entry.parameters[: count - given]
        ]
        # What is left out is mostly the player, who comes first.
        rest = span.text.partition("(")[2].removesuffix(")")
        values += [[rest] * (rest not in reach.players)] * bool(given)
        if all(len(fitting) == 1 for fitting in values):
            hint = rewrite(span, f"{entry.name}({', '.join(fitting[0] for fitting in values)})")
    return Mistake(span, message, hint)


def pieces_as_a_number(line: Syntax, zone: Term, box: Box) -> Mistake:
    """For `+=` or `-=` on a zone."""
    piece, amount = box.piece_in(zone.type), line[-1].span.text
    pile = piece and value_hints.supply_of(box.kinds[piece.members[0]], box)
    hint: Hint = "write `move PIECES to PLACE`"
    if pile and amount.isdigit():
        source, target = (pile.name, zone.span.text)[:: 1 if line[1].word == "+=" else -1]
        some = f"{source}.top" if amount == "1" else f"top({source}, {amount})"
        hint = rewrite(line.span, f"move {some} to {target}")
    return Mistake(zone.span, f"{quoted(zone.span)} holds pieces, not a number", hint)


def another_turn(span: Span, reach: Reach) -> Mistake:
    turns = [f"up_next = {player}" for player in reach.players]
    hint = one_of(span, turns, "for another turn, write {}") or "for another turn, set `up_next`"
    return Mistake(span, "`again` can only stand in an action's own `do`", hint)


def short_comparison(syntax: Syntax, box: Box) -> Mistake | None:
    """`x == red or blue` reads well, but asks whether `blue` is true."""
    span = syntax.span
    for found in _SHORT_CHOICE.finditer(span.text[:400]):
        values = re.split(" or | and ", found[3])
        is_value = (word.isdigit() or word in box.symbol_ids for word in values[1:])
        if all(is_value) and (found[2] == "!=" or " and " not in found[3]):
            where = Span(span.file, span.start + found.start(), span.start + found.end())
            among = f"{found[1]} {'in' if found[2] == '==' else 'not in'} [{', '.join(values)}]"
            message = f"`{values[1]}` is compared with nothing"
            return Mistake(where, message, rewrite(where, among))
    return None
