"""Looks up names, fields and indexes among what the ruleset declares."""

from rulekit.diagnostics import Span, did_you_mean, listing
from rulekit.language.check import coercion
from rulekit.language.check.context import Context
from rulekit.language.check.scope import Scope
from rulekit.language.model import types
from rulekit.language.model.box import Box, Domain, Var, Zone
from rulekit.language.model.terms import Const, Keyed, PieceField, Term, Values
from rulekit.language.model.types import Sort, Type
from rulekit.language.syntax.tree import Mistake, Syntax

_STRAYS = {
    "me": "`me` is the player inside an action; a rule takes its player as a parameter",
    "True": "write `true`",
    "False": "write `false`",
    "None": "write `none`",
    "null": "write `none`",
    "everyone": "write `players`",
}


def values_of(domain: Domain, span: Span) -> Values:
    size = len(domain.values)
    distinct = len(set(domain.values)) == size
    return Values(types.many(domain.type, size, least=size, distinct=distinct), span, domain.values)


def declared(name: str, span: Span, box: Box) -> Term | None:
    if name in box.symbol_ids and (box.symbol_ids[name] >= 8 or name not in box.spans):
        return Const(box.symbol(name), span, box.symbol_ids[name])
    if name in box.constants:
        kind, value = box.constants[name]
        return Const(kind, span, value)
    if name in box.enums:
        return values_of(box.enums[name], span)
    if die := box.dice.get(name):
        return Const(Type(Sort.DIE, die.index, die.index), span, die.index)
    if pieces := box.kind_named.get(name):
        return values_of(Domain(box.piece((pieces.index,)), pieces.pieces), span)
    owner = owner_named(name, box)
    return keyed(owner, (), span) if owner else None


def owner_named(name: str, box: Box) -> Var | Zone | None:
    return box.vars.get(name) or box.zone_named.get(name)


def keyed(owner: Var | Zone, keys: tuple[Term, ...], span: Span) -> Keyed:
    if len(keys) < len(owner.per):
        return Keyed(Type(Sort.VAR), span, owner, keys)
    if isinstance(owner, Var):
        return Keyed(owner.type, span, owner, keys)
    player = next((key.type for key in keys if key.type.sort is Sort.PLAYER), types.UNKNOWN)
    sort, last = Sort.PILE if owner.shape == "pile" else Sort.BOARD, owner.places[-owner.size]
    kind = Type(sort, owner.first, last, zones=(owner.index,), mine=player.mine)
    return Keyed(kind, span, owner, keys)


def with_key(partial: Keyed, key: Term, span: Span, box: Box) -> Keyed:
    if partial.lacks_first:
        first = coercion.fitted(key, partial.owner.per[0].type, box)
        return keyed(partial.owner, (first, *partial.keys), span)
    wanted = partial.owner.per[len(partial.keys)].type
    return keyed(partial.owner, (*partial.keys, coercion.fitted(key, wanted, box)), span)


def incomplete(partial: Keyed, scope: Scope, box: Box) -> Mistake:
    name, key = (
        partial.owner.name,
        partial.owner.per[0 if partial.lacks_first else len(partial.keys)],
    )
    each = key.type.sort.value.removeprefix("a ")
    if key.type.sort in (Sort.SYMBOL, Sort.NUMBER) or partial.keys:
        example = "p" if key.type.sort is Sort.PLAYER else box.word(key.type, key.values[0])
        hint = f"say which, as in `{partial.span.text}[{example}]`"
    else:
        at_hand = [word for word, (_, kind) in scope.names.items() if kind.sort is key.type.sort]
        anyone = "players[0]" if key.type.sort is Sort.PLAYER else each
        hint = f"say whose, as in `{(at_hand or [anyone])[0]}.{name}`"
    return Mistake(partial.span, f"there is one `{name}` for each {each}", hint)


def own_field(receiver: Term, name: str, span: Span, context: Context) -> Term | None:
    """A field that the ruleset declares: of a piece, or a var or zone with `per`."""
    box, kind = context.box, receiver.type
    if kind.sort is Sort.PIECE and (field := _piece_field(kind, name, span, box)):
        return PieceField(field, span, receiver, name)
    owner = owner_named(name, box)
    if owner and owner.per and owner.per[0].type.sort is kind.sort:
        context.used.add(name)
        return with_key(keyed(owner, (), span), receiver, span, box)
    if owner and len(owner.per) == 2 and owner.per[1].type.sort is kind.sort:
        context.used.add(name)
        key = coercion.fitted(receiver, owner.per[1].type, box)
        return Keyed(Type(Sort.VAR), span, owner, (key,), lacks_first=True)
    return None


def _piece_field(piece: Type, name: str, span: Span, box: Box) -> Type | None:
    found = None
    lacking = False
    for kind in (box.kinds[index] for index in piece.members):
        field = kind.fields.get(name) or (kind.die_faces if name == "face" else None)
        if field is None:
            lacking = True
        elif (found := types.join(found or field.type, field.type)) is None:
            message = f"`{name}` is a different sort of value for each kind of piece here"
            raise Mistake(span, message, "say what each zone `holds`, or rename one field")
    return found.or_none if found and lacking and found.sort is not Sort.FLAG else found


def slot_named(board: Term, index: Syntax, box: Box) -> Term | None:
    """The `b2` of `board[b2]`, as its number."""
    zones = board.type.zones
    if board.type.sort is not Sort.BOARD or index.kind != "name" or len(zones) != 1:
        return None
    names = box.zones[zones[0]].slot_names
    if index.word not in names:
        return None
    at = names.index(index.word)
    return Const(types.number(at, at), index.span, at)


def known_names(scope: Scope, context: Context) -> list[str]:
    box, defines = context.box, context.outline.defines
    return [*scope.names, *box.spans, *box.symbols, *defines, *context.library.values]


def unknown_slot(board: Term, index: Syntax, box: Box) -> Mistake:
    zone = box.zones[board.type.zones[0]]
    slots = zone.slot_names
    hint = did_you_mean(index.word, slots) or f"its slots are {listing(slots, 'and')}"
    if zone.shape == "grid" or slots[0].isdigit():
        hint = f"its slots go from `{slots[0]}` to `{slots[-1]}`"
    return Mistake(index.span, f"{coercion.quoted(board.span)} has no slot `{index.word}`", hint)


def unknown_name(syntax: Syntax, scope: Scope, context: Context, sort: Sort | None) -> Mistake:
    box, name, outline = context.box, syntax.word, context.outline
    hint = _STRAYS.get(name) or did_you_mean(name, known_names(scope, context))
    if name in outline.rules:
        hint = f"`{name}` is a rule, which gives no value; for that, use `define`"
    elif name in outline.labels:
        hint = f"`{name}` is an action; to ask for it, write `PLAYER must {name}`"
    elif function := context.library.functions.get(name):
        hint = f"write `{function.forms[0]}`"
    elif "me" in scope.names and name in ("p", "player", "I", "my"):
        hint = "in an action, the player who acts is `me`"
    near = (hint or "").removeprefix("did you mean `").removesuffix("`?")
    if near in box.zone_named or sort is Sort.PILE:
        return Mistake(syntax.span, f"`{name}` is not a zone", hint or "declare it under `zones`")
    hint = hint or "declare it under `vars` or in one of the `enums`, or make it with `let`"
    return Mistake(syntax.span, f"nothing is called `{name}`", hint)


def unknown_field(receiver: Term, name: Syntax, context: Context) -> Mistake:
    box, kind = context.box, receiver.type
    owners: list[Var | Zone] = [*box.vars.values(), *box.zones]
    known = [owner.name for owner in owners if owner.per and owner.per[0].type.sort is kind.sort]
    if kind.sort is Sort.PIECE:
        known += dict.fromkeys(field for k in kind.members for field in box.kinds[k].fields)
    known += [
        word for word, field in context.library.fields.items() if kind.sort in field.receivers
    ]
    hint = did_you_mean(name.word, known) or (f"it has {listing(known, 'and')}" if known else None)
    owner = owner_named(name.word, box)
    if owner and not owner.per:
        hint = f"there is only one `{name.word}`: write it alone, or declare it with `per`"
    elif name.word in context.library.functions or name.word in context.outline.defines:
        hint = f"write `{name.word}({receiver.span.text})`"
    elif kind.sort is Sort.SLOT and any(name.word in pieces.fields for pieces in box.kinds):
        hint = f"for what lies there, write `{receiver.span.text}.piece.{name.word}`"
    message = f"{coercion.quoted(receiver.span)} is {kind}, which has no `{name.word}`"
    return Mistake(name.span, message, hint)
