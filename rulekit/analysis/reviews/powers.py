"""All the choices that came on offer: which of them are judged, and which need more games."""

from collections.abc import Hashable, Sequence
from math import inf

from rulekit.analysis.reviews.estimates import Estimate
from rulekit.analysis.reviews.families import HARM, NEXT_TO_NOTHING, NOTHING, Family
from rulekit.analysis.reviews.jobs import Trial
from rulekit.analysis.reviews.power import Power, power_of
from rulekit.analysis.reviews.subjects import Subject
from rulekit.analysis.runs.tallies import Tally

_USUAL_ERROR = 0.006
_BY_FAR = 0.15
"""A choice that is surely worth so much needs no more care."""


class Powers:
    def __init__(self, subjects: Sequence[Subject], tally: Tally, players: int) -> None:
        on_offer = (each for each in subjects if f"offered {each}" in tally)
        self.all = [power_of(subject, tally, players) for subject in on_offer]
        groups: dict[Hashable, list[Power]] = {}
        for power in self.all:
            groups.setdefault(power.subject.family, []).append(power)
        self._families = {key: Family(own, tally["skilled"].mean) for key, own in groups.items()}
        widest = {own[0].subject.kinds: len(own) for own in sorted(groups.values(), key=len)}
        wide = [own for own in groups.values() if len(own) > widest[own[0].subject.kinds] / 2]
        wide.sort(key=lambda own: sum(each.offers for each in own))
        main = {own[0].subject.kinds: own[0].subject.family for own in wide}
        self.main = [
            p for p in self.all if not p.subject.kinds or main[p.subject.kinds] == p.subject.family
        ]
        """A card is judged by the commonest choice among most cards, such as to buy or to play."""
        self.shunned = [each for each in self.main if self.family_of(each).is_shunned(each)]

    def family_of(self, power: Power) -> Family:
        return self._families[power.subject.family]

    def wanted(self, only: str | None) -> list[Power]:
        return [power for power in self.all if str(power.subject) == only] if only else self.main

    def needs(self, among: Sequence[Power], risk: float) -> list[tuple[float, Trial]]:
        """By how many times the error of each trial is too large."""
        found = []
        for power in among:
            effect, cost = power.effect, power.cost_of_taking
            need = effect.error / self._error_wanted(power, effect, risk) if effect else inf
            found.append((need, Trial(power.subject, False, power.is_rare)))
            is_unmissed = not effect or effect.value < NEXT_TO_NOTHING
            family = self.family_of(power)
            if is_unmissed and (family.is_shunned(power) or power in family.stand_ins):
                is_open = cost and cost.interval(risk)[0] < HARM < cost.value
                wanted = _USUAL_ERROR * (1 / 2 if is_open else 1 if family.stand_ins else 4)
                found.append(
                    (cost.error / wanted if cost else inf, Trial(power.subject, True, True))
                )
        return sorted((each for each in found if each[0] > 1), key=lambda each: -each[0])

    def _error_wanted(self, power: Power, effect: Estimate, risk: float) -> float:
        """What may yet be a finding gets the most games."""
        family, (low, high) = self.family_of(power), effect.interval(risk)
        usual = family.usual_effect
        if not family.is_judged(power) or low > _BY_FAR:
            return _USUAL_ERROR * 2
        if low < family.least_to_dominate(power) < effect.value:
            return _USUAL_ERROR / 3
        if usual >= 2 * NOTHING and effect.value < usual / 4 and high > usual * 2 / 3:
            return min(usual, NEXT_TO_NOTHING) / 20
        return _USUAL_ERROR
