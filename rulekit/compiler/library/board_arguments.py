"""What the functions about boards check of their arguments."""

from dataclasses import replace

from rulekit.compiler.ir.values import Expr, lookup
from rulekit.compiler.lowering.slot_tables import zones_of
from rulekit.diagnostics import listing
from rulekit.language.check import coercion
from rulekit.language.check.coercion import quoted
from rulekit.language.check.signatures import Use
from rulekit.language.model.boards import COMPASS
from rulekit.language.model.box import Box, Var, Zone
from rulekit.language.model.terms import Keyed, Term, Values
from rulekit.language.model.types import Sort, Type
from rulekit.language.syntax.tree import Mistake

LONGEST_TABLE = 200_000


def check_direction(use: Use, at: int) -> Type:
    kind = use.expect(at, Sort.SYMBOL)
    if not set(kind.members) <= set(use.box.directions):
        own = [use.box.symbols[way] for way in use.box.directions if way not in COMPASS]
        hint = "use `north`, `north_east`, `east` and so on" + f", or {listing(own)}" * bool(own)
        raise coercion.mismatch(use.arguments[at], "a direction", hint)
    return kind


def fixed_directions(use: Use, at: int) -> tuple[int, ...]:
    ways, listed = use.collection(at, Sort.SYMBOL).element.members, use.arguments[at]
    if not isinstance(listed, Values) or not set(ways) <= set(use.box.directions):
        hint = "write `straight`, `diagonals`, or a list such as `[north, east]`"
        raise Mistake(listed.span, "these must be directions, known before play", hint)
    return tuple(listed.values)


def require_one_board(term: Term, zones: list[Zone], others: list[Zone]) -> None:
    """The slots of one board, its edges and its corners touch each other, and no others do."""
    if len({zone.part_of or zone.name for zone in (*zones, *others)}) > 1:
        names = listing((zone.name for zone in zones), "and")
        hint = "only a board's own slots, its `edges` and its `corners` do"
        raise Mistake(term.span, f"{quoted(term.span)} never touches {names}", hint)


def check_touching(use: Use, at: int) -> Type:
    """The type of a slot of the zone that is given, which touches the first argument."""
    zones, others = zones_of(use[0], use.box), zones_of(use[at], use.box)
    require_one_board(use.arguments[at], zones, others)
    if zones[1:] or others[1:]:
        raise Mistake(use.span, "which zones these are must be known before play")
    return replace(use.box.slot(use[at]), mine=use[0].mine)


def var_of_slots(use: Use, at: int, zones: tuple[int, ...]) -> Var:
    """An argument that is the bare name of a var with one value for each slot of one zone."""
    var = use.arguments[at]
    if isinstance(var, Keyed) and isinstance(var.owner, Var) and var.type.sort is Sort.VAR:
        key, *others = (per.type for per in var.owner.per)
        if key.sort is Sort.SLOT and not others and key.zones[0] in zones:
            return var.owner
    hint = "name a var that has `per` and this slot's zone"
    raise Mistake(var.span, "a var with one value for each slot is needed here", hint)


def way_number(box: Box, direction: Expr) -> Expr:
    """Its position among the game's directions."""
    numbers = {way: number for number, way in enumerate(box.directions)}
    return lookup([numbers.get(way, 0) for way in range(direction.hi + 1)], direction)
