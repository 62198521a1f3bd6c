"""What the rules do with each hidden zone and each var of pieces, wherever they do it."""

from dataclasses import dataclass

from rulekit.language.model import terms
from rulekit.language.model.box import Box, Var, Zone
from rulekit.language.model.terms import Apply, Rules, Term
from rulekit.language.model.types import Sort, Type
from rulekit.language.model.walks import parts_of, uses


@dataclass(frozen=True)
class Survey:
    box: Box
    kinds_in: tuple[frozenset[int], ...]
    """For each zone, the kinds of piece that can get there. It may `hold` more."""
    roles: frozenset[int]
    """Players' hidden zones and vars that no action draws on or changes: they say who one is."""
    marks: frozenset[str]

    def hideout(self, number: int) -> Zone | Var:
        """Where a secret is hidden: a zone's index, or a var's `hideout_of`."""
        return _hideouts(self.box)[number]

    def zones_for(self, pieces: Type) -> frozenset[int]:
        kinds = (pieces.item or pieces).members
        return frozenset(at for at, own in enumerate(self.kinds_in) if not own.isdisjoint(kinds))


def survey(rules: Rules) -> Survey:
    parts = list(parts_of(rules.main))
    moves = [p for p in parts if isinstance(p, Apply) and p.builtin.name == "move"]
    return Survey(
        rules.box, _kinds_in(rules.box, moves), _roles(rules.box, parts), _marks(rules, parts)
    )


def _hideouts(box: Box) -> tuple[Zone | Var, ...]:
    return (*box.zones, *box.vars.values())


def hideout_of(var: Var, box: Box) -> int:
    return len(box.zones) + var.index


def innermost(kind: Type) -> Type:
    return innermost(kind.item) if kind.item else kind


def _kinds_in(box: Box, moves: list[Apply]) -> tuple[frozenset[int], ...]:
    found = [set[int]() for _ in box.zones]
    for kind in box.kinds:
        for place in set(kind.starts):
            found[box.places[place].zone.index].add(kind.index)
    size = 0
    while size < (size := sum(map(len, found))):
        for pieces, target in (move.arguments for move in moves):
            piece = pieces.type.element
            kinds = {k for zone in piece.zones for k in found[zone]} if piece.zones else None
            for zone in target.type.zones:
                found[zone].update(k for k in piece.members if kinds is None or k in kinds)
    return tuple(map(frozenset, found))


def _roles(box: Box, parts: list[object]) -> frozenset[int]:
    choices = (part.source for part in parts if isinstance(part, terms.Choice))
    effects = [part.effects for part in parts if isinstance(part, terms.Offer)]
    filled = (move.arguments[1] for move in uses(effects, "move"))
    busy = {zone for term in (*choices, *filled) for zone in innermost(term.type).zones}
    targets = (part.target for part in parts_of(effects) if isinstance(part, terms.Assign))
    busy |= {hideout_of(var, box) for var in map(terms.secret_var_of, targets) if var}
    return frozenset(
        number
        for number, each in enumerate(_hideouts(box))
        if each.seen_by != "everyone"
        and number not in busy
        and any(key.type.sort is Sort.PLAYER for key in each.per)
    )


def _marks(rules: Rules, parts: list[object]) -> frozenset[str]:
    """A var of pieces is a mark, unless its values go by what the pieces are."""
    marks = {
        var.name
        for var in rules.box.vars.values()
        if sum(key.type.sort is Sort.PIECE for key in var.per) == 1
    }
    for var, cells, _ in rules.starts:
        if len(cells) < var.size:
            marks.discard(var.name)
    for part in parts:
        if isinstance(part, terms.Assign) and isinstance(target := part.target, terms.Keyed):
            by_name = any(k.type.sort is Sort.PIECE and not k.type.zones for k in target.keys)
            if by_name or _is_printed(part.value):
                marks.discard(target.owner.name)
    return frozenset(marks)


def _is_printed(value: Term) -> bool:
    if isinstance(value, Apply) and value.builtin.name in ("+", "-", "*", "index"):
        return any(map(_is_printed, value.arguments))
    if isinstance(value, terms.Call):
        return _is_printed(value.body)
    return isinstance(value, terms.PieceField)
