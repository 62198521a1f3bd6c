"""What can follow "only if"."""

import re
from collections.abc import Callable, Iterable, Iterator

from rulekit.authoring.house_rules import counters
from rulekit.authoring.house_rules.at_hand import AtHand, Thing
from rulekit.authoring.house_rules.blanks import Amount, Option, Pick, pick
from rulekit.language.english.phrases import Phrase, plural, quoted
from rulekit.language.model.terms import Keyed
from rulekit.language.model.types import Sort

_SIGNS = {"==": "exactly", ">=": "at least", "<=": "at most", "!=": "anything but"}


def conditions(hand: AtHand) -> Iterator[Option]:
    yield from _dice(hand)
    for thing in hand.values:
        if thing.sort is Sort.FLAG:
            yield Option(hand.speaker.clause(thing.term), thing.code)
            yield Option(hand.speaker.clause(thing.term, holds=False), f"not {thing.code}")
        elif not thing.term.type.optional or thing.sort is Sort.SYMBOL:
            lead = hand.speaker.phrase(thing.term).does("is")
            yield from _compared(hand, lead, thing)
    yield from (_counted(hand, zone) for zone in hand.zones)
    for player in hand.players:
        whom = pick("which player", hand.seats)
        for sign, holds in (("==", True), ("!=", False)):
            lead = hand.speaker.phrase(player.term).does("is", holds=holds)
            yield Option(lead, _after(f"{player.code} {sign}"), (whom,))
    yield from _times(hand)
    if hand.game.has_turns:
        yield _number("the number of turns so far is", "turns", 3)
    if len(hand.box.player_range) > 1:
        yield _number("the number of players is", "count(players)", hand.box.players)


def _after(start: str) -> Callable[..., str]:
    return lambda *codes: " ".join([start, *codes])


def _signs(*signs: str) -> Pick:
    return pick("how it compares", (Option(_SIGNS[sign], sign) for sign in signs or _SIGNS))


def _number(lead: str, code: str, usual: int, more: Iterable[Option] = ()) -> Option:
    return Option(lead, _after(code), (_amounts(usual, more),))


def _amounts(usual: int, more: Iterable[Option] = ()) -> Pick:
    signs = (Option(_SIGNS[s], _after(s), (Amount(usual),)) for s in (">=", "<=", "==", "!="))
    return pick("how it compares", (*signs, *more))


def _ranks(hand: AtHand, code: str) -> Iterator[Option]:
    """For what each player has, so that a rule can help whoever is behind."""
    owner = next((p.code for p in hand.players if re.search(_owned_by(p.code), code)), None)
    if owner and hand.box.player_range[0] > 1:
        anyones = re.sub(_owned_by(owner), hand.free_name, code)
        others = f"({anyones} for {hand.free_name} in {owner}.others)"
        yield Option("lower than everyone else's", f"< min{others}")
        yield Option("higher than everyone else's", f"> max{others}")


def _owned_by(player: str) -> str:
    return rf"(?<![\w.]){re.escape(player)}(?=\.\w+(\.pieces)?\)?$)"


def _times(hand: AtHand) -> Iterator[Option]:
    actions = [Option(quoted(hand.speaker.label(a)), a) for a in counters.countable(hand.game)]
    spans = [Option("so far in this turn", counters.THIS_TURN)] * hand.game.has_turns
    spans.append(Option("so far in this game", counters.IN_ALL))
    parts = pick("which action", actions), pick("since when", spans), "is", _amounts(1)
    for player in hand.players if actions else ():
        lead = f"how often {hand.speaker.phrase(player.term).does('has', 'chosen')}"
        yield Option(lead, f"{player.code}.{{}}{{}} {{}}".format, parts)


def _compared(hand: AtHand, lead: str, thing: Thing) -> Iterator[Option]:
    code, kind = thing.code, thing.term.type
    if kind.sort is Sort.NUMBER:
        ranks = _ranks(hand, code) if isinstance(thing.term, Keyed) else ()
        yield _number(lead, code, min(max(kind.lo, 1), kind.hi), ranks)
    elif symbols := hand.symbols(kind):
        yield Option(lead, _after(code), (_signs("==", "!="), pick("which one", symbols)))


def _dice(hand: AtHand) -> Iterator[Option]:
    for name, die in hand.box.dice.items():
        lead = Phrase(f"the {hand.speaker.label(name)}").does("shows")
        faces = hand.symbols(die.faces.type)
        if die.faces.type.sort is Sort.NUMBER:
            faces = [Option(str(face), str(face)) for face in sorted(set(die.faces.values))[:100]]
        if faces:
            # Until it is first rolled a die shows `none`, which can't be ordered.
            signs = _signs() if die.faces.type.sort is Sort.NUMBER else _signs("==", "!=")
            yield Option(lead, _face(name), (signs, pick("which face", faces)))


def _face(die: str) -> Callable[[str, str], str]:
    def code(sign: str, face: str) -> str:
        rolled = f"{die}.face != none and " * (sign in ("<=", ">="))
        return f"{rolled}{die}.face {sign} {face}"

    return code


def _counted(hand: AtHand, zone: Thing) -> Option:
    things = plural(hand.speaker.held(zone.term.type))
    code = f"count({zone.code}{'.pieces' * (zone.sort is Sort.BOARD)})"
    return _number(f"the number of {things} {hand.lying(zone)} is", code, 1, _ranks(hand, code))
