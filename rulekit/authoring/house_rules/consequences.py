"""What can follow "afterwards, also"."""

import textwrap
from collections.abc import Iterator

from rulekit.authoring.house_rules.at_hand import AtHand, Thing
from rulekit.authoring.house_rules.blanks import Amount, Option, Words, pick
from rulekit.language.english.phrases import plural, quoted, titled
from rulekit.language.model import terms
from rulekit.language.model.box import Var
from rulekit.language.model.types import Sort
from rulekit.language.model.walks import parts_of


def consequences(hand: AtHand, home: str) -> Iterator[Option]:
    """`home` is the rule that the line will stand in."""
    for player in hand.players if hand.has_turns else ():
        who = hand.speaker.phrase(player.term)
        turn = "another turn" if player is hand.players[0] else "the next turn"
        yield Option(who.does("takes", turn), f"up_next = {player.code}")
    yield from _moves(hand)
    yield from _amounts(hand)
    yield from _settings(hand)
    if hand.has_turns:
        yield Option("the next player misses a turn", "up_next = up_next.next")
    yield from _rules(hand, home)
    yield from _questions(hand)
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


def _moves(hand: AtHand) -> Iterator[Option]:
    for kind in hand.box.kinds:
        zones = [
            z for z in hand.zones if hand.box.zones[z.term.type.zones[0]].holds == (kind.index,)
        ]
        piles = [zone for zone in zones if zone.sort is Sort.PILE]
        if len(zones) < 2 or not piles:
            continue
        # What a player loses is the likelier rule, so a player's own piles come first.
        sources = sorted(zones, key=lambda zone: ("." not in zone.code, zone not in piles))
        things = plural(hand.speaker.of_kind(hand.box.piece((kind.index,))))
        ways = [
            _from(hand, zone, piles, len(kind.pieces) or 1) for zone in sources if piles != [zone]
        ]
        yield Option(f"move {things}", str, ("from", pick("from where", ways)))


def _from(hand: AtHand, source: Thing, piles: list[Thing], most: int) -> Option:
    """What is a player's mostly goes to what is nobody's, and the other way round."""
    others = [pile for pile in piles if pile is not source]
    others.sort(key=lambda pile: ("." in pile.code) == ("." in source.code))
    targets = pick("to where", (option for pile in others for option in _targets(hand, pile)))
    piece = f"{source.code}.top" if source.sort is Sort.PILE else f"last({source.code}.pieces)"

    def code(target: str, count: str) -> str:
        once = under(f"if not {source.code}.empty", f"move {piece} to {target}")
        return once if count == "1" else under(f"repeat {count}", once)

    return Option(hand.words(source), code, ("to", targets, "so many:", Amount(1, 1, most)))


def _targets(hand: AtHand, pile: Thing) -> Iterator[Option]:
    words = hand.words(pile)
    if hand.box.zones[pile.term.type.zones[0]].seen_by == "nobody":
        yield Option(f"{words}, and shuffle it", f"{pile.code}\nshuffle {pile.code}")
        yield Option(f"the bottom of {words}", f"under({pile.code})")
    yield Option(words, pile.code)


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
    main = hand.game.rules.main if hand.game.rules else ()
    routines = [p for p in parts_of(main) if isinstance(p, terms.Routine) and not p.is_action]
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


def _questions(hand: AtHand) -> Iterator[Option]:
    actions = [
        Option(quoted(hand.speaker.label(name)), name)
        for name, entry in hand.game.outline.actions.items()
        if not entry.parameters and name != "pass" and hand.is_public(name)
    ]
    for player in hand.anyone if actions else ():
        who, what = hand.words(player), (pick("which action", actions),)
        yield Option(f"{who} may", f"{player.code} may {{}}".format, what)
        yield Option(
            f"{who} must", f"if can({player.code}, {{0}}): {player.code} must {{0}}".format, what
        )
