"""Groups, connection, distance and paths on a board."""

from collections.abc import Callable

from rulekit.compiler.ir import values
from rulekit.compiler.ir.values import Expr
from rulekit.compiler.library.board_arguments import (
    fixed_directions,
    require_one_board,
    var_of_slots,
)
from rulekit.compiler.lowering.frame import Builtin, Frame
from rulekit.compiler.lowering.searches import Route, Search
from rulekit.compiler.lowering.slot_tables import zones_of
from rulekit.compiler.lowering.streams import Generated, Value
from rulekit.diagnostics import listing
from rulekit.language.check import coercion
from rulekit.language.check.coercion import quoted
from rulekit.language.check.signatures import Use
from rulekit.language.model import types
from rulekit.language.model.box import Box, Var
from rulekit.language.model.terms import Apply, Keyed, Term, Values
from rulekit.language.model.types import Sort, Type
from rulekit.language.syntax.tree import Mistake

_AS_A_FILTER = "say which slots may be used, as in `c in board where c.empty`"


def _check_search(use: Use, ends: int, *, takes_cost: bool = False) -> Route:
    """The first arguments are its `ends`. Any others may come in any order."""
    for at in range(ends):
        if use[at].sort is Sort.BOARD:
            use.collection(at)
        use.several(at, Sort.SLOT)
    zones = zones_of(use[0].element, use.box)
    if zones[1:]:
        start, names = use.arguments[0].span, listing(zone.name for zone in zones)
        hint = (
            "limit the zones' `holds`, or pick the slot from one of them,"
            f" as in `first(s in {zones[0].name} where s == ...)`"
        )
        raise Mistake(start, f"a way begins in one zone, but this may be in {names}", hint)
    if ends == 2 and use[1].element.zones != use[0].element.zones:
        message = f"{quoted(use.arguments[1].span)} is not in `{zones[0].name}`, where this begins"
        hint = f"for what it touches there, write `neighbours(SLOT, {zones[0].name})`"
        raise Mistake(use.arguments[1].span, message, hint)
    given = set[Sort]()
    for at, argument in enumerate(use.arguments[ends:], ends):
        if argument.type.sort is Sort.FLAG or argument.type.element.sort is Sort.FLAG:
            raise coercion.mismatch(argument, "a collection of slots", _AS_A_FILTER)
        is_cost = argument.type.sort is Sort.VAR and takes_cost
        sort = Sort.VAR if is_cost else use.collection(at, Sort.SLOT, Sort.SYMBOL).element.sort
        if sort in given:
            raise Mistake(argument.span, "this is one collection too many", "join them with `+`")
        given.add(sort)
        if sort is Sort.SYMBOL:
            fixed_directions(use, at)
        elif sort is Sort.SLOT:
            named = zones_of(use[at].element, use.box)
            require_one_board(argument, zones, named)
            if len({*named, *zones}) > 2:
                raise Mistake(argument.span, "a way can lead through two zones, but not three")
    route = _route(use.arguments, ends, use.box)
    if route.through and route.directions:
        raise Mistake(use.span, "a way through two zones has no directions", "leave them out")
    for at in (at for at in range(ends, len(use)) if use[at].sort is Sort.VAR):
        cost = var_of_slots(use, at, tuple(zone.index for zone in route.zones))
        if cost.type.sort is not Sort.NUMBER:
            raise Mistake(use.arguments[at].span, f"`{cost.name}` is no number, so it is no cost")
    return route


def _route(arguments: list[Term] | tuple[Term, ...], ends: int, box: Box) -> Route:
    zone, rest = box.zones[arguments[0].type.element.zones[0]], arguments[ends:]
    slots = next((term for term in rest if term.type.element.sort is Sort.SLOT), None)
    ways = (t for t in rest if isinstance(t, Values) and t.type.element.sort is Sort.SYMBOL)
    cost = next((t.owner for t in rest if isinstance(t, Keyed) and isinstance(t.owner, Var)), None)
    named = [*(slots.type.element.zones if slots else ())]
    named += [index for key in (cost.per if cost else ()) for index in key.type.zones]
    others = (box.zones[index] for index in named if index != zone.index)
    own = zone.part_of or zone.name
    through = next((other for other in others if (other.part_of or other.name) == own), None)
    return Route(zone, through, slots, next((tuple(term.values) for term in ways), None), cost)


def _slots_of(route: Route, use: Use) -> Type:
    return types.many(use[0].element.present, len(route.zone.places), distinct=True)


class Group(Builtin):
    """The slots among `OPEN` that can be reached from a slot, or from several, without leaving
    `OPEN`. The nearest come first. See [groups and paths](boards.md#groups-and-paths)."""

    name, forms, arity = "group", ("group(SLOTS, OPEN)", "group(SLOTS, OPEN, DIRECTIONS)"), (2, 3)

    def check(self, use: Use) -> Type:
        return _slots_of(_check_search(use, 1), use)

    def lower(self, frame: Frame, term: Apply) -> Value:
        def visit(body: Callable[[Value], None]) -> None:
            with frame.out.paid_by(term.span):
                search = Search(frame, term, _route(term.arguments, 1, frame.box))
                search.run(term.arguments[0], body)

        return Generated(visit)


def _arrival(frame: Frame, term: Apply, *, measures: bool) -> tuple[Search, Expr]:
    """The first of the goals that is reached, or -1."""
    out, route = frame.out, _route(term.arguments, 2, frame.box)
    search = Search(frame, term, route)
    is_goal, found = search.among(term.arguments[1]), out.local(-1, -1, route.zone.places[-1])

    def test(slot: Expr) -> None:
        with out.if_(is_goal(slot)):
            out.set(found, slot)
            out.exit(done)

    with out.block() as done:
        search.run(term.arguments[0], test, measures=measures)
    return search, found


class Connected(Builtin):
    """Whether one group of `OPEN` slots has one of the first slots and one of the second."""

    name, arity = "connected", (2, 4)
    forms = ("connected(SLOTS, SLOTS, OPEN)", "connected(SLOTS, SLOTS, OPEN, DIRECTIONS)")

    def check(self, use: Use) -> Type:
        _check_search(use, 2)
        return types.FLAG

    def lower(self, frame: Frame, term: Apply) -> Value:
        return _arrival(frame, term, measures=False)[1] >= 0


class Distance(Builtin):
    """The fewest steps from a slot to another, each onto an `OPEN` slot; `none` if there is no
    way. Either end may be several slots. With `COST`, a var of slots, the least sum of that."""

    name, arity, takes_names = "distance", (2, 5), (2, 3, 4)
    forms = ("distance(SLOTS, SLOTS)", "distance(SLOTS, SLOTS, OPEN, DIRECTIONS, COST)")

    def check(self, use: Use) -> Type:
        route = _check_search(use, 2, takes_cost=True)
        most = sum(len(zone.places) for zone in route.zones) if route.cost else route.zone.size - 1
        return types.number(0, most * (route.cost.type.hi if route.cost else 1)).or_none

    def lower(self, frame: Frame, term: Apply) -> Value:
        search, found = _arrival(frame, term, measures=True)
        length = values.within(search.length(values.within(found, 0, found.hi)), 0, term.type.hi)
        return frame.out.hold(values.select(found >= 0, length, types.NO_NUMBER))


class Path(Builtin):
    """The slots of the way that `distance` measures, without the one at which it begins. There
    are none if there is no way."""

    name, arity, takes_names = "path", (2, 5), (2, 3, 4)
    forms = ("path(SLOTS, SLOTS)", "path(SLOTS, SLOTS, OPEN, DIRECTIONS, COST)")

    def check(self, use: Use) -> Type:
        return _slots_of(_check_search(use, 2, takes_cost=True), use)

    def lower(self, frame: Frame, term: Apply) -> Value:
        search, found = _arrival(frame, term, measures=True)
        return search.way_to(found, term.type)


FUNCTIONS = (Group(), Connected(), Distance(), Path())
