"""Looks up names, fields and indexes among what the ruleset declares."""

from rulekit.diagnostics import Span, rewrite
from rulekit.language.check import coercion
from rulekit.language.check.context import Context
from rulekit.language.model import types
from rulekit.language.model.box import Box, Domain, Var, Zone
from rulekit.language.model.terms import Const, Keyed, PieceField, Term, Values
from rulekit.language.model.types import Sort, Type
from rulekit.language.syntax.tree import Mistake, Syntax


def values_of(domain: Domain, span: Span) -> Values:
    size = len(domain.values)
    distinct = len(set(domain.values)) == size
    return Values(types.many(domain.type, size, least=size, distinct=distinct), span, domain.values)


def declared(name: str, span: Span, box: Box) -> Term | None:
    owner = owner_named(name, box)
    yields = box.symbol_ids.get(name, 0) < 8 or (name in box.yielding and not (owner and owner.per))
    if name in box.symbol_ids and not (yields and name in box.spans):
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
    if not owner and name[0] == "_" and (title := name[1:]) in box.symbol_ids:
        return Const(box.symbol(title), span, box.symbol_ids[title])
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


def require_no_tag(piece: Term, name: str, span: Span, box: Box) -> None:
    kinds = [box.kinds[k] for k in piece.type.members] if piece.type.sort is Sort.PIECE else []
    tags = [box.symbols[tag] for kind in kinds if kind.tags for tag in kind.tags.values]
    if name in tags:
        fix = rewrite(span, f"{name} in {piece.span.text}.tags")
        raise Mistake(span, f"`{name}` is a tag, not a field", fix)
    if name == "tags" and tags:
        message = "`tags` can only be asked whether they have one"
        raise Mistake(span, message, f"write `{tags[0]} in {span.text}`")
    if name in ("text", "copies", "title") and any(kind.prints for kind in kinds):
        hint = f"compare `{piece.span.text}.name`, or add a column for what the rules need"
        raise Mistake(span, f"rules can't read a piece's `{name}`", hint)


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
