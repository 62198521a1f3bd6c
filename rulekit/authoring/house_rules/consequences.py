"""What can follow "afterwards, also"."""

import textwrap
from collections.abc import Iterator
from functools import partial

from rulekit.authoring.house_rules.at_hand import AtHand, Thing
from rulekit.authoring.house_rules.blanks import Amount, Option, Pick, Words, pick
from rulekit.language.english.phrases import plural, quoted, titled
from rulekit.language.model import terms
from rulekit.language.model.box import Kind, Var
from rulekit.language.model.types import Sort

MISSES_A_TURN = "must_miss_a_turn"
"""A var, which the file gets with the first line that sets it."""


def consequences(hand: AtHand, home: str) -> Iterator[Option]:
    """`home` is the rule that the line will stand in."""
    for player in hand.players if hand.is_in_turn else ():
        who = hand.speaker.phrase(player.term)
        turn = "another turn" if player is hand.players[0] else "the next turn"
        yield Option(who.does("takes", turn), f"up_next = {player.code}")
    yield from _moves(hand)
    yield from _amounts(hand)
    yield from _settings(hand)
    for player in hand.players if hand.game.has_turns else ():
        who = hand.speaker.phrase(player.term)
        yield Option(who.does("misses", "a turn"), f"{player.code}.{MISSES_A_TURN} = true")
    if hand.is_in_turn:
        yield Option("the next player misses a turn", "up_next = up_next.next")
    yield from _rules(hand, home)
    yield from _questions(hand)
    yield from _for_everyone(hand, home)
    if hidden := [
        z for z in hand.zones if hand.box.zones[z.term.type.zones[0]].seen_by == "nobody"
    ]:
        yield Option("shuffle", "shuffle {}".format, (pick("what", hand.options(hidden)),))
    if unseen := [z for z in hand.zones if hand.box.zones[z.term.type.zones[0]].seen_by == "owner"]:
        what = pick("what", hand.options([z for z in unseen if z.sort is Sort.PILE]))
        yield from [Option("show everyone", "show {} to players".format, (what,))] * bool(
            what.options
        )
    for player in hand.players:
        yield Option(hand.speaker.phrase(player.term).does("wins"), f"win {player.code}")
    yield Option("say", "say {}".format, (Words(),))


def under(heading: str, lines: str) -> str:
    """One short statement stays on the heading's line."""
    if "\n" in lines or ":" in lines or len(heading + lines) > 80:
        return f"{heading}:\n{textwrap.indent(lines, '  ')}"
    return f"{heading}: {lines}"


def in_place_of_a_demand(hand: AtHand, player: str, action: str) -> Iterator[Option]:
    """For the line `player must action`."""
    yield Option("one may pass", f"{player} may {action}")

    def code(other: str) -> str:
        only = under(f"if not can({player}, {other})", f"{player} must {action}")
        return f"{only}\n" + under(f"elif not {player} may {action}", f"{player} must {other}")

    if others := [each for each in _actions(hand) if each.code != action]:
        yield Option("one may pass, and must then", code, (pick("which action", others),))


def _for_everyone(hand: AtHand, home: str) -> Iterator[Option]:
    each = hand.for_each_player()
    found = [*_moves(each), *_amounts(each), *_settings(each), *_rules(each, home)]
    what = pick("what happens to each", [*found, *_questions(each)])
    if what.options:
        yield Option(
            "for each player,", partial(under, f"for {hand.free_name} in players"), (what,)
        )


def _moves(hand: AtHand) -> Iterator[Option]:
    for kind in hand.box.kinds:
        zones = [
            z for z in hand.zones if hand.box.zones[z.term.type.zones[0]].holds == (kind.index,)
        ]
        piles = [zone for zone in zones if zone.sort is Sort.PILE]
        targets = piles + [zone for zone in zones if _is_a_rack(hand, zone)]
        if len(zones) < 2 or not targets:
            continue
        # What a player loses is the likelier rule, so a player's own piles come first.
        sources = sorted(zones, key=lambda zone: ("." not in zone.code, zone not in piles))
        things = plural(hand.speaker.of_kind(hand.box.piece((kind.index,))))
        ways = partial(_ways, hand, sources, targets, len(kind.pieces) or 1)
        yield Option(f"move {things}", str, ("from", ways(are_picked=False)))
        if (which := _certain(hand, kind)).options:
            parts = which, "from", ways(are_picked=True)
            yield Option(f"move {things} whose", lambda test, way: way.format(test), parts)


def _is_a_rack(hand: AtHand, thing: Thing) -> bool:
    """A player's own slots, of which a piece takes the first that is free."""
    zone = hand.box.zones[thing.term.type.zones[0]]
    return bool(zone.per) and not (zone.is_heaped or zone.grows or zone.part_of)


def _certain(hand: AtHand, kind: Kind) -> Pick:
    piece, label = hand.speaker.of_kind(hand.box.piece((kind.index,))), hand.speaker.label
    tests = (
        Option(
            f"{'kind' if label(name) == piece else label(name)} is",
            f"{hand.free_name}.{name} == {{}}".format,
            (pick("which one", symbols),),
        )
        for name, field in kind.fields.items()
        if field.type.sort is Sort.SYMBOL and (symbols := hand.symbols(field.type))
    )
    return pick("which of them", tests)


def _ways(
    hand: AtHand, sources: list[Thing], targets: list[Thing], most: int, *, are_picked: bool
) -> Pick:
    """If pieces `are_picked`, the code has `{0}` for their test."""
    name = hand.free_name

    def way(source: Thing) -> Option:
        # What is a player's mostly goes to what is nobody's, and the other way round.
        others = [zone for zone in targets if zone is not source]
        others.sort(key=lambda zone: ("." in zone.code) == ("." in source.code))
        to = pick("to where", (option for zone in others for option in _targets(hand, zone)))
        racks = {zone.code for zone in others if zone.sort is not Sort.PILE}
        pieces = source.code + ".pieces" * (source.sort is not Sort.PILE)
        piece = f"{source.code}.top" if source.sort is Sort.PILE else f"last({pieces})"
        is_there = f"not {source.code}.empty"
        if are_picked:
            piece = f"last({name} in {pieces} where {{0}})"
            is_there = f"any({{0}} for {name} in {pieces})"

        def code(target: str, count: str) -> str:
            has_room = f" and any({name}.empty for {name} in {target})" * (target in racks)
            once = under(f"if {is_there}{has_room}", f"move {piece} to {target}")
            return once if count == "1" else under(f"repeat {count}", once)

        return Option(hand.words(source), code, ("to", to, "so many:", Amount(1, 1, most)))

    return pick("from where", (way(source) for source in sources if targets != [source]))


def _targets(hand: AtHand, zone: Thing) -> Iterator[Option]:
    words = hand.words(zone)
    if zone.sort is Sort.PILE and hand.box.zones[zone.term.type.zones[0]].seen_by == "nobody":
        yield Option(f"{words}, and shuffle it", f"{zone.code}\nshuffle {zone.code}")
        yield Option(f"the bottom of {words}", f"under({zone.code})")
    yield Option(words, zone.code)


def _amounts(hand: AtHand) -> Iterator[Option]:
    numbers = {v.code: v for v in hand.vars if v.sort is Sort.NUMBER and not v.term.type.optional}
    if not numbers:
        return

    def bounds(code: str) -> tuple[int | None, int | None]:
        term = numbers[code].term
        assert isinstance(term, terms.Keyed) and isinstance(term.owner, Var)
        return (term.type.lo, term.type.hi) if term.owner.one_of else (None, None)

    def added(amount: str, var: str) -> str:
        most = bounds(var)[1]
        return f"{var} += {amount}" if most is None else f"{var} = min({var} + {amount}, {most})"

    def taken(amount: str, var: str) -> str:
        return f"{var} = max({var} - {amount}, {bounds(var)[0] or 0})"

    def halved(var: str) -> str:
        least = bounds(var)[0]
        return f"{var} = max({var} / 2, {least})" if least else f"{var} = {var} / 2"

    which = pick(
        "which number", hand.options(sorted(numbers.values(), key=lambda v: "." not in v.code))
    )
    yield Option("add", added, (Amount(1, 1), "to", which))
    yield Option("take", taken, (Amount(1, 1), "away from", which))
    yield Option("set", "{} = {}".format, (which, "to", Amount(0)))
    yield Option("halve", halved, (which,))
    yield Option("double", lambda var: added(var, var), (which,))
    known = [v for v in hand.values if v.sort is Sort.NUMBER and not v.term.type.optional]
    amount = pick("how much", hand.options(known))
    yield Option("add as much as", added, (amount, "to", which))
    yield Option("take as much as", taken, (amount, "away from", which))


def _settings(hand: AtHand) -> Iterator[Option]:
    for var in hand.vars:
        if var.sort is Sort.FLAG:
            for value in (True, False):
                said = f"from now on, {hand.speaker.clause(var.term, holds=value)}"
                yield Option(said, f"{var.code} = {str(value).lower()}")
        elif var.sort is Sort.SYMBOL and (symbols := hand.symbols(var.term.type)):
            code = f"{var.code} = {{}}".format
            yield Option(f"set {hand.words(var)} to", code, (pick("which one", symbols),))


def _rules(hand: AtHand, home: str) -> Iterator[Option]:
    routines = (each for each in hand.game.routines if not each.is_action)
    sorts = {each.name: [p.type.sort for p in each.parameters] for each in routines}
    for name in hand.game.outline.rules:
        if name in ("setup", "play", home) or not hand.is_public(name):
            continue
        said = f"follow {quoted(titled(hand.speaker.label(name)))}"
        if sorts.get(name) == []:
            yield Option(said, f"{name}()")
        elif sorts.get(name) == [Sort.PLAYER] and hand.anyone:
            whom = pick("for whom", hand.options(hand.anyone))
            yield Option(f"{said} for", f"{name}({{}})".format, (whom,))


def _actions(hand: AtHand) -> list[Option]:
    return [
        Option(quoted(hand.speaker.label(name)), name)
        for name, entry in hand.game.outline.actions.items()
        if not entry.parameters and name != "pass" and hand.is_public(name)
    ]


def _questions(hand: AtHand) -> Iterator[Option]:
    actions = _actions(hand)
    for player in hand.anyone if actions else ():
        who, what = hand.words(player), (pick("which action", actions),)
        yield Option(f"{who} may", f"{player.code} may {{}}".format, what)
        yield Option(
            f"{who} must", f"if can({player.code}, {{0}}): {player.code} must {{0}}".format, what
        )
