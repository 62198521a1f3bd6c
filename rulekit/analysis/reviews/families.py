"""Judges a choice beside those that it competes with."""

from collections.abc import Sequence
from functools import cached_property
from statistics import fmean, median

from rulekit.analysis.reviews.power import Power

DOMINANT = 0.05
"""The win rate that a bar must cost."""
NOTHING, NEXT_TO_NOTHING, HARM = 0.005, 0.03, 0.005
_HARDLY, _MOSTLY, _NEARLY_ALWAYS, _CROWDS_OUT = 0.05, 0.4, 0.6, 0.9
"""Shares of the times that a choice is on offer."""
_BESIDE_FEW = 4
"""An action, or one of two choices, must be worth so many times its best rival."""
_HOPELESS = 0.9
"""The share of its wins that a barred seat loses."""
_LATE, _LONG_WAIT = 0.1, 0.2
"""Shares of a game."""
_SELDOM, _IN_THE_END = 0.25, 0.75
"""Uses or offers, beside those of the usual choice."""
_NEEDED = 0.1
"""An action's share of the uses of its whole family."""
_FEWEST_OFFERS, _ODD_ONES = 30, 0.1
_FEW, _ALIKE = 12, 1.3
"""In a larger family, two choices would do a like harm by chance."""


class Family:
    """`usual_wins` are those of a skilled seat among its like."""

    def __init__(self, members: Sequence[Power], usual_wins: float) -> None:
        self.members, self._usual_wins, first = members, usual_wins, members[0].subject
        self._effects = [each.effect.value for each in members if each.effect]
        self._is_large = bool(first.family and first.choice and self._effects[2:])
        self.usual_effect = median(self._effects) if first.family and self._effects[2:] else 0.0
        self._usual_uses = fmean(each.uses for each in members)
        self._usual_uses_if_offered = fmean(each.uses_if_offered for each in members)
        self._usually_taken = median(each.taken for each in members)
        # What is hardly taken is first taken late, by chance, which says nothing of the game.
        waits = (each.waits for each in members if each.taken >= self._usually_taken)
        self._usual_wait = max(0, median(waits)) * self._is_large
        # Where each seat makes every choice once, only their order is chosen.
        is_an_order = self._usual_uses > _IN_THE_END and all(each.uses <= 1 for each in members)
        self._is_judged = first.family and not (first.is_place or (is_an_order and self._is_large))

    def is_judged(self, power: Power) -> bool:
        """Not if the rules often force it, as the last card of a hand: a bar only puts it off."""
        share = _IN_THE_END if power.subject.choice else _NEEDED * len(self.members)
        forced = max(_IN_THE_END * power.uses, share * self._usual_uses)
        return bool(self._is_judged) and power.uses_if_barred <= forced

    @cached_property
    def prize(self) -> Power | None:
        """What comes on offer last, as the dearest card does, is what the game is played for."""
        last = max(self.members, key=lambda each: each.comes_at)
        is_one_of_many = last.uses < _NEARLY_ALWAYS * self._usual_uses * len(self.members)
        return last if last.comes_at > _LATE and is_one_of_many else None

    def is_left_for_later(self, power: Power) -> bool:
        """As points are in a deck builder. In a game of holding cards back, all of them wait."""
        return power.waits > _LONG_WAIT + self._usual_wait

    @cached_property
    def _contenders(self) -> list[Power]:
        return [e for e in self.members if e.effect and e is not self.prize and self.is_judged(e)]

    def least_to_dominate(self, power: Power) -> float:
        """The win rate that a bar on it must cost."""
        least = max(DOMINANT, 2 * self.usual_effect)
        if not self._is_large or power.taken >= _MOSTLY:
            return least
        rivals = (e for e in self._contenders if e is not power and not self.is_left_for_later(e))
        return max([least, *(each.effect.value for each in rivals if each.effect)])

    def is_dominant(self, power: Power, risk: float) -> bool:
        """It is worth far more than its rivals, and skilled play takes it soon."""
        effect, contenders = power.effect, self._contenders
        if not effect or (least := effect.interval(risk)[0]) < DOMINANT:
            return False
        others = [each for each in contenders if each is not power]
        rivals = [each.effect.value for each in others if each.effect]
        if not (rivals and power in contenders) or self.is_left_for_later(power):
            return False
        if not self._is_large:
            # What nobody can win without may be just how points are scored.
            if effect.value >= _HOPELESS * self._usual_wins:
                return power.taken >= _CROWDS_OUT and max(rivals) < DOMINANT
            return power.taken >= _NEARLY_ALWAYS and effect.value >= _BESIDE_FEW * max(rivals)
        # A card with many copies is missed more, just because it comes up more.
        usual_offer = sum(rivals) / sum(each.offers for each in others)
        is_worth_more = least >= self.least_to_dominate(power)
        return is_worth_more and effect.value / power.offers >= 2 * usual_offer

    def is_shunned(self, power: Power) -> bool:
        """What is cheap is always on offer, so its uses must be few as well."""
        return (
            self.is_judged(power)
            and power.offers >= _FEWEST_OFFERS
            and power.taken < max(_HARDLY, self._usually_taken / 3 * self._is_large)
            and power.uses_if_offered <= _SELDOM * self._usual_uses_if_offered
        )

    def is_shunned_for_cause(self, power: Power, risk: float) -> bool:
        """A bot may shun one of two equal choices, so to take it must be seen to do harm."""
        effect, cost = power.effect, power.cost_of_taking
        if not (effect and cost and self.is_shunned(power)):
            return False
        least, most = effect.interval()
        is_little = least <= 0 or effect.value < max(NOTHING / 2, self.usual_effect / 3)
        is_free = is_little and most < NEXT_TO_NOTHING
        costs = (each.cost_of_taking for each in self.stand_ins)
        has_a_twin = any(its and cost.value < _ALIKE * its.value for its in costs)
        return is_free and cost.interval(risk)[0] > HARM and not has_a_twin

    @cached_property
    def stand_ins(self) -> list[Power]:
        """Those that are taken but not missed. A shunned one must do more harm than they do."""
        shunned = [each for each in self.members if self.is_shunned(each)]
        return [
            each
            for each in (self.members if shunned and len(self.members) <= _FEW else ())
            if each.effect and each.effect.value < 2 * NOTHING and each not in shunned
        ]

    def is_dead_weight(self, power: Power, risk: float) -> bool:
        """It is taken, but it alone is not missed. If many aren't, they stand in for each other."""
        effect, usual = power.effect, self.usual_effect
        if not (effect and self._is_large and usual >= 2 * NOTHING and self.is_judged(power)):
            return False
        little = min(usual, NEXT_TO_NOTHING) * 2 / 3
        unmissed = sum(each < little / 2 for each in self._effects)
        return (
            effect.interval(risk)[1] < little
            and unmissed <= max(1, _ODD_ONES * len(self._effects))
            and power.offers > _SELDOM * median(each.offers for each in self.members)
            and not self.is_shunned(power)
        )
