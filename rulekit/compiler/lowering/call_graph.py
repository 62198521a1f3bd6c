"""Which rules can share one procedure, and from how many places each is used.

A rule is checked once for each set of argument types. Where one set takes in another, and the
difference changes nothing in play, the wider version serves both.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import partial

from rulekit.diagnostics import Span
from rulekit.language.model import terms
from rulekit.language.model.terms import Ask, Block, Routine, Rules
from rulekit.language.model.types import Sort, Type

_MOST_COMPARED = 8
"""A rule with more versions that all differ is given constants, and is best left as it is."""


class CallGraph:
    def __init__(self, game: Rules) -> None:
        main = game.main
        widest: dict[Span, list[Routine]] = {}
        rules = [routine for routine in _uses(main, lambda own: own) if not routine.is_action]
        serves = partial(_serves, by_zone=bool(game.secrecy.marks))
        for rule in rules:
            others = widest.setdefault(rule.span, [])
            if not any(serves(other, rule) for other in others):
                others[:] = [*(other for other in others if not serves(rule, other)), rule]
                del others[_MOST_COMPARED:]
        self._shared = {
            rule: next((other for other in widest[rule.span] if serves(other, rule)), rule)
            for rule in rules
        }
        self.uses = _uses(main, self.shared)
        blocks = [main, *(block for routine in self.uses for block in routine.blocks)]
        self.questions = Counter(map(question_key, _questions_in(blocks)))
        """In how many places each is asked."""

    def shared(self, routine: Routine) -> Routine:
        return self._shared.get(routine, routine)


def question_key(ask: Ask) -> Hashable | None:
    """The same for questions that can share their code.

    One with `must` never does, since the fault of having no move must name its own line.
    """
    if ask.manner != "single" or not ask.optional or ask.is_secret or ask.is_veiled:
        return None
    return ask.label, *(offer.effects for offer in ask.offers)


def _questions_in(blocks: list[Block]) -> Iterator[Ask]:
    while blocks:
        for statement in blocks.pop():
            blocks += terms.blocks_in(statement)
            if isinstance(statement, Ask):
                yield statement


def _uses(main: Block, standing_for: Callable[[Routine], Routine]) -> Counter[Routine]:
    uses, pending = Counter[Routine](), [main]
    while pending:
        for statement in pending.pop():
            pending += terms.blocks_in(statement)
            for routine in map(standing_for, terms.routines_in(statement)):
                uses[routine] += 1
                pending += routine.blocks if uses[routine] == 1 else ()
    return uses


def _serves(wide: Routine, narrow: Routine, by_zone: bool) -> bool:
    if len(wide.parameters) != len(narrow.parameters):
        return False
    pairs = zip(wide.parameters, narrow.parameters, strict=True)
    return all(_takes_in(ours.type, theirs.type, by_zone) for ours, theirs in pairs)


def _takes_in(wide: Type, narrow: Type, by_zone: bool) -> bool:
    if wide.item and narrow.item:
        return (
            _takes_in(wide.item, narrow.item, by_zone)
            and wide.least <= narrow.least
            and wide.capacity >= narrow.capacity
            and (wide.distinct, wide.together) == (narrow.distinct, narrow.together)
        )
    if narrow.optional > wide.optional or narrow.lo < wide.lo or narrow.hi > wide.hi:
        return False
    # A piece that is passed on may have moved, so only its marks go by the zone it was taken from.
    is_from_any = wide.sort is Sort.PIECE and wide.zones and narrow.zones and not by_zone
    zones = wide.zones if is_from_any else narrow.zones
    return wide == replace(narrow, lo=wide.lo, hi=wide.hi, optional=wide.optional, zones=zones)
