"""The numbers of a game that a form can change, for everyone or for one player."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from rulekit.authoring.house_rules import rewrites
from rulekit.authoring.house_rules.blanks import Amount
from rulekit.authoring.rulebook import Item
from rulekit.authoring.service import Draft
from rulekit.authoring.yaml_edits import value_at, with_value
from rulekit.language.english.narrator import Sentence
from rulekit.language.english.phrases import ordinal
from rulekit.language.model.types import Sort
from rulekit.language.syntax.tree import Syntax
from rulekit.source.nodes import Mapping, Scalar


@dataclass(frozen=True)
class Number:
    words: str
    amount: Amount
    changed: Callable[[str], str]
    """From the new number to the new text of the draft."""
    changed_for: Callable[[str, str], str] | None = None
    """The same, for one seat alone. It is given that seat's code first."""


def in_sentence(draft: Draft, told: Sentence) -> Iterator[Number]:
    notes = draft.checked.annotations
    values = [each.value for syntax in told.numbers if (each := notes.constant(syntax))]
    for at, (syntax, value) in enumerate(zip(told.numbers, values, strict=True)):
        which = f"the {ordinal(values[:at].count(value))} " * (values.count(value) > 1)
        origin, words = _origin(draft, syntax), f"{which}{value}"
        if _is_an_option(draft, origin):
            yield _option(draft, origin.word, words)
        elif rewrites.can_be_rewritten(draft, origin.span):
            place = origin if _player_at(draft, origin) else syntax
            is_personal = _player_at(draft, place) and rewrites.can_be_rewritten(draft, place.span)
            for_one = partial(_for_one, draft, [place]) if is_personal else None
            yield Number(words, Amount(value), partial(_literal, draft, origin), for_one)


def of_item(draft: Draft, item: Item) -> Iterator[Number]:
    game = draft.checked
    box, root = game.box, game.assembly.root
    match item.path:
        case ("options", name) if type(box.options[name].value) is int:
            yield _option(draft, name, str(box.options[name].value))
        case ("vars", name) if box.vars[name].type.sort is Sort.NUMBER:
            var = box.vars[name]
            start = _settled(draft, var.start) if var.start else None if var.one_of else 0
            if start is not None:
                is_personal = [key.type.sort for key in var.per] == [Sort.PLAYER]
                amount = Amount(start, var.type.lo, var.type.hi) if var.one_of else Amount(start)
                for_one = partial(_head_start, draft, name) if is_personal else None
                yield Number(
                    f"{start} at first",
                    amount,
                    partial(setting, draft, item.path, "start"),
                    for_one,
                )
        case ("pieces", name):
            copies = root.section("pieces").section(name).scalar("copies")
            if copies and type(copies.value) is int:
                changed = partial(_put, draft, (*item.path, "copies"))
                yield Number(f"{copies.value} of each", Amount(copies.value, 0, 999), changed)
        case ("pieces", name, card):
            kind = box.kind_named[name]
            piece = next((at for at, each in enumerate(kind.prints) if each.word == card), None)
            for field, domain in kind.fields.items() if piece is not None else ():
                value = domain.values[piece or 0]
                if domain.type.sort is Sort.NUMBER and value != domain.type.none:
                    changed = partial(_put, draft, ("pieces", name, "changes", card, field))
                    yield Number(
                        f"{game.wording.plain_label(field)} {value}", Amount(value), changed
                    )


def setting(draft: Draft, path: rewrites.KeyPath, key: str, code: str) -> str:
    """Of an option or a var, in the short form unless the draft has the long one."""
    is_long = isinstance(value_at(draft.text, path), Mapping)
    return _put(draft, (*path, key) if is_long else path, code)


def _put(draft: Draft, path: rewrites.KeyPath, code: str) -> str:
    flags: dict[str, object] = {"true": True, "false": False}
    value = int(code) if code.removeprefix("-").isdecimal() else flags.get(code, code)
    return with_value(draft.text, path, value)


def _settled(draft: Draft, node: object) -> int | None:
    game = draft.checked
    if not isinstance(node, Scalar):
        return None
    constant = game.annotations.constant(game.outline.syntax(node, "formula"))
    return constant.value if constant and constant.type.sort is Sort.NUMBER else None


def _origin(draft: Draft, syntax: Syntax) -> Syntax:
    """A define that is only a name for a number leads on to that."""
    game = draft.checked
    name = syntax[0].word if syntax.kind in ("name", "call") else ""
    if entry := game.outline.defines.get(name):
        body = game.outline.syntax(entry.node, "formula")
        if game.annotations.constant(body):
            return _origin(draft, body)
    return syntax


def _is_an_option(draft: Draft, syntax: Syntax) -> bool:
    game = draft.checked
    return syntax.word in game.box.options and syntax.word not in game.annotations.names[syntax]


def _option(draft: Draft, name: str, words: str) -> Number:
    game = draft.checked
    option, root = game.box.options[name], game.assembly.root
    allowed = [each for each in option.one_of or () if type(each) is int]
    value = int(option.value)
    uses = [
        syntax
        for syntax in game.annotations.terms
        if syntax.word == name and _is_an_option(draft, syntax) and _player_at(draft, syntax)
        if rewrites.is_played(draft, syntax.span)
    ]

    def for_one(seat: str, number: str) -> str:
        if number == str(value):
            return draft.text
        text = _for_one(draft, uses, seat, number)
        # The table would show one goal for all.
        if root.section("look").section("score").text("goal") == name and not draft.owns(root.span):
            return rewrites.with_item(text, ("remove",), "look.score.goal")
        return text

    amount = Amount(value, min(allowed), max(allowed)) if allowed else Amount(value)
    changed = partial(setting, draft, ("options", name), "default")
    return Number(words, amount, changed, for_one if uses else None)


def _player_at(draft: Draft, syntax: Syntax) -> str | None:
    """Whom a line is about: the player that it names, or else the one named last before it."""
    names = draft.checked.annotations.names.get(syntax, {})
    players = [name for name, (_, kind) in names.items() if name and kind.sort is Sort.PLAYER]
    line = syntax.span.line_text
    words = "".join(char if char.isalnum() or char == "_" else " " for char in line).split()
    named = [name for name in players if name in words]
    home = rewrites.home_of(draft.checked.assembly.root, syntax.span)
    # A define is given `me` unasked, but only where there is one.
    unnamed = [name for name in players if name != "me" or not home or home[0][0] != "define"]
    return next(reversed(named or unnamed), None)


def _literal(draft: Draft, syntax: Syntax, number: str) -> str:
    return rewrites.replaced(draft, [(rewrites.extent(syntax), number)])


def _for_one(draft: Draft, places: list[Syntax], seat: str, number: str) -> str:
    def exception(syntax: Syntax) -> rewrites.Replacement:
        code = f"{number} if {_player_at(draft, syntax)} == {seat} else {syntax.span.text}"
        home = rewrites.home_of(draft.checked.assembly.root, syntax.span)
        is_whole = home and isinstance(home[1], Scalar) and home[1].text.strip() == syntax.span.text
        is_last = syntax.span.line_text.endswith(f" else {syntax.span.text}")
        return rewrites.extent(syntax), code if is_whole or is_last else f"({code})"

    if all(syntax.span.text == number for syntax in places):
        return draft.text
    return rewrites.replaced(draft, map(exception, places))


def _head_start(draft: Draft, var: str, seat: str, number: str) -> str:
    old = value_at(draft.text, ("after", "setup"))
    earlier = old.text.rstrip("\n") + "\n" if isinstance(old, Scalar) and old.text else ""
    return with_value(draft.text, ("after", "setup"), f"{earlier}{seat}.{var} = {number}\n")
