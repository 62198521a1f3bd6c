"""What is wrong with a game, in plain sentences. Each holds all through its interval."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rulekit.analysis.reviews.estimates import Estimate
from rulekit.analysis.reviews.evidence import RANDOM, Evidence
from rulekit.analysis.reviews.power import Power
from rulekit.engine.game import Game
from rulekit.engine.labels import player_name
from rulekit.engine.probed_playouts import has_chance
from rulekit.language.english.phrases import series

Kind = Literal["seat-edge", "dominant", "never-worth-it", "no-skill", "runaway", "drags"]

MOST_FINDINGS = 5
SEAT_EDGE, EDGE_WITHOUT_CHANCE, TEAM_EDGE, SKILL = 0.035, 0.1, 0.08, 0.05
"""Win rates: above an even share, and of a skilled seat above a random one."""
EARLY, RUNAWAY = 1 / 3, 0.42
"""A stage, and the share of the result that is settled by then. An even race has 22%."""
LATE, DRAGS, DRAGS_LONGER = 4 / 5, 0.92, 0.82
"""The same for the end, where it has 59%, and the share that is too much at any earlier stage."""
_NEVER_ENDS, _IDLE, _MORE_IDLE, _ALL_IDLE = 0.03, 0.5, 0.25, 0.9
_LONG_ENOUGH = 10
"""Decisions. A shorter game has no early lead and no end to speak of."""
_SKILL_IN_PAYOFFS = 0.07
_MOST_OF_A_KIND = 3


@dataclass(frozen=True)
class Finding:
    kind: Kind
    subject: str
    text: str
    figure: float
    interval: tuple[float, float]
    """It is widened for the number of things that were looked at."""
    weight: float
    only: str
    """The topic or the choice that shows it alone."""
    example: str | None = None
    """What a saved game would show, as a harvest names it."""


def least_edge(game: Game) -> float:
    """Without chance, a bot may learn one side better than the other."""
    return SEAT_EDGE if has_chance(game) else EDGE_WITHOUT_CHANCE


def percent(share: float) -> str:
    return f"{share:.1%}" if 0 < min(share, 1 - share) < 0.0995 else f"{share:.0%}"


def points(share: float) -> str:
    return f"{100 * share:.{1 if abs(share) < 0.0995 else 0}f}".replace("-0.0", "0.0")


class Judge:
    def __init__(self, evidence: Evidence, *, by_payoffs: bool, is_trusted: bool) -> None:
        self._evidence, self._game, self._risk = evidence, evidence.game, evidence.risk
        self._is_trusted, self._by_payoffs = is_trusted, by_payoffs
        self._unit = "points of the payoff's range" if by_payoffs else "points of win rate"

    def findings(self) -> list[Finding]:
        """The weightiest first. Each kind gets a place before any gets two."""
        makers = self._edges, self._skill, self._dominant, self._useless, self._runaway, self._drags
        kinds = [sorted(make(), key=lambda each: -each.weight)[:_MOST_OF_A_KIND] for make in makers]
        ranked = sorted(
            ((rank, each) for own in kinds for rank, each in enumerate(own)),
            key=lambda pair: (pair[0], -pair[1].weight),
        )
        return sorted((each for _, each in ranked[:MOST_FINDINGS]), key=lambda each: -each.weight)

    def _share(self, figure: Estimate) -> str:
        low, high = figure.interval(self._risk)
        return f"{percent(figure.value)} ({percent(low)} to {percent(high)})"

    def _points(self, figure: Estimate) -> str:
        low, high = figure.interval(self._risk)
        return f"{points(figure.value)} {self._unit} ({points(low)} to {points(high)})"

    def _finding(
        self, kind: Kind, subject: object, text: str, figure: Estimate, weight: float, only: object
    ) -> Finding:
        interval = figure.interval(self._risk)
        return Finding(kind, str(subject), text, figure.value, interval, weight, str(only))

    def _edges(self) -> Iterator[Finding]:
        evidence, usual = self._evidence, self._evidence.share("skilled")
        seats = range(self._game.players)
        edges = {seat: edge for seat in seats if (edge := evidence.share(f"edge {seat}", (-1, 1)))}
        if usual and len(edges) > 1:
            # Of two seats, the one that is ahead is named.
            seat = max(edges, key=lambda seat: abs(edges[seat].value + 1e-3))
            (low, high), wins = edges[seat].interval(self._risk), evidence.share(f"seat {seat}")
            # A poker player may win more hands and fewer chips.
            gain = evidence.tally[f"payoff of {seat}"].mean - evidence.tally["payoff"].mean
            if wins and max(low, -high) >= least_edge(self._game) and (gain > 0) == (low > 0):
                name, how = player_name(seat), "an edge" if low > 0 else "a handicap"
                gets = "gets" if self._by_payoffs else "wins"
                whole = "of the payoff's range" if self._by_payoffs else "of games"
                text = (
                    f"{name} has {how}: between equal players, that seat {gets} "
                    f"{self._share(wins)} {whole}, "
                    f"where the average seat has {percent(usual.value)}."
                )
                if not has_chance(self._game):
                    text += " With no luck in the game, that may be just how these bots play it."
                weight = 0.3 + 2.5 * abs(edges[seat].value)
                yield self._finding("seat-edge", name, text, wins, weight, "seats")
        teams = {n: wins for n in self._game.rules.teams if (wins := evidence.share(f"group {n}"))}
        if len(teams) > 1:
            even = sum(wins.value for wins in teams.values()) / len(teams)
            name, wins = max(teams.items(), key=lambda team: team[1].value)
            if wins.interval(self._risk)[0] >= even + TEAM_EDGE:
                text = (
                    f"The team `{name}` has an edge: between equal players, it wins "
                    f"{self._share(wins)} of games, where an even share is {percent(even)}."
                )
                yield self._finding(
                    "seat-edge", name, text, wins, 0.3 + 2 * (wins.value - even), "seats"
                )

    def _skill(self) -> Iterator[Finding]:
        evidence, skill = self._evidence, self._evidence.skill
        random, skilled = evidence.share(f"guest {RANDOM}"), evidence.share("skilled")
        if not (skill and random and skilled and self._is_trusted):
            return
        is_small = skill.interval(self._risk)[1] < min(SKILL, skilled.value / 4)
        pays = self._game.rules.payoff.value and evidence.skill_in_payoffs >= _SKILL_IN_PAYOFFS
        if is_small and not pays:
            text = (
                f"Choices hardly matter: a seat that plays at random gets {percent(random.value)} "
                f"where a skilled one gets {percent(skilled.value)}, "
                f"a gap of {self._points(skill)}."
            )
            yield self._finding("no-skill", "choices", text, skill, 0.9, "skill")

    def _judged(self) -> list[Power]:
        """A bot that a strategy outplays may know good cards from bad, but not how to play."""
        evidence = self._evidence
        return [p for p in evidence.powers.main if p.subject.choice or not evidence.strategy]

    def _dominant(self) -> Iterator[Finding]:
        powers = self._evidence.powers
        for power in self._judged():
            if power.effect and powers.family_of(power).is_dominant(power, self._risk):
                subject, usual = power.subject, powers.family_of(power).usual_effect
                beside = f", against {points(usual)} for the usual one of its kind" * (usual > 0)
                text = (
                    f"`{subject}` is dominant: a skilled player who may not choose it loses "
                    f"{self._points(power.effect)}{beside}. It is taken {percent(power.taken)} "
                    "of the times that it is on offer."
                )
                weight = 0.3 + 1.5 * power.effect.value
                found = self._finding("dominant", subject, text, power.effect, weight, subject)
                yield replace(found, example=f"barred {subject}")
            elif (cost := power.cost_of_taking) and power.is_overlooked(self._risk):
                gain, subject = replace(cost, value=-cost.value), power.subject
                text = (
                    f"`{subject}` is stronger than the bot has learnt: a player who takes it once, "
                    f"as soon as possible, gains {self._points(gain)}."
                )
                yield self._finding("dominant", subject, text, gain, 0.25 + gain.value, subject)

    def _useless(self) -> Iterator[Finding]:
        family_of, risk, judged = self._evidence.powers.family_of, self._risk, self._judged()
        shunned = [each for each in judged if family_of(each).is_shunned_for_cause(each, risk)]
        # An action that is never worth it says all that its choices would.
        whole = {power.subject.action for power in shunned if power.subject.choice is None}
        judged = [p for p in judged if p.subject.choice is None or p.subject.action not in whole]
        shunned = [each for each in shunned if each in judged]
        shunned.sort(key=lambda each: -each.cost_of_taking.value if each.cost_of_taking else 0)
        for power in judged:
            if family_of(power).is_dead_weight(power, risk):
                yield self._dead_weight(power)
        is_overshadowed = any(family_of(each).is_dominant(each, risk) for each in judged)
        if len(shunned) > _MOST_OF_A_KIND - is_overshadowed:
            yield self._harmful(shunned)
        else:
            yield from (self._harmful([each]) for each in shunned)

    def _dead_weight(self, power: Power) -> Finding:
        assert power.effect
        usual = self._evidence.powers.family_of(power).usual_effect
        text = (
            f"`{power.subject}` is never worth it: a skilled player does about as well without it. "
            f"It adds {self._points(power.effect)}, where the usual one of its kind "
            f"adds {points(usual)}."
        )
        subject = power.subject
        return self._finding("never-worth-it", subject, text, power.effect, 0.31, subject)

    def _harmful(self, shunned: Sequence[Power]) -> Finding:
        """The worst comes first."""
        names, cost = [str(power.subject) for power in shunned], shunned[0].cost_of_taking
        assert cost
        told = series([f"`{name}`" for name in names], "and")
        text = (
            f"{len(names)} choices are never worth it: {told}. A skilled player does about as well "
            f"without them, and one who takes the first just once loses {self._points(cost)}."
            if names[1:]
            else f"{told} is never worth it: a skilled player does about as well without it, "
            f"and one who takes it just once loses {self._points(cost)}."
        )
        only, weight = "power" if names[1:] else names[0], 0.3 + cost.value / 50
        return self._finding("never-worth-it", ", ".join(names), text, cost, weight, only)

    def _settled_by(self, stage: float, least: float) -> Estimate | None:
        evidence, settled = self._evidence, self._evidence.settled.get(stage)
        is_long = settled and evidence.tally["decisions"].mean >= _LONG_ENOUGH
        return settled if settled and is_long and settled.interval(self._risk)[0] >= least else None

    def _runaway(self) -> Iterator[Finding]:
        settled, same = self._settled_by(EARLY, RUNAWAY), self._evidence.same_winner(EARLY)
        # Idle moves at the end make the real contest seem to be over early.
        idle = self._evidence.share("idle late")
        if settled and same and not (idle and idle.value > _ALL_IDLE):
            text = (
                f"An early leader runs away: a third of the way in, {self._share(settled)} of the "
                "result is settled, where an even race has 22%. Played on twice from there, "
                f"{percent(same.value)} of games end the same way."
            )
            found = self._finding(
                "runaway", "the lead", text, settled, 0.8 * settled.value, "course"
            )
            yield replace(found, example="settled")

    def _drags(self) -> Iterator[Finding]:
        evidence = self._evidence
        unfinished = evidence.share("unfinished")
        if unfinished and unfinished.interval(self._risk)[0] >= _NEVER_ENDS:
            text = f"Games go on and on: {self._share(unfinished)} are stopped unfinished."
            found = self._finding(
                "drags", "unfinished games", text, unfinished, 0.5 + unfinished.value, "length"
            )
            yield replace(found, example="unfinished")
        stages = [
            stage
            for stage in evidence.settled
            if self._settled_by(stage, DRAGS_LONGER if stage < LATE else DRAGS)
        ]
        if stages:
            settled, left = evidence.settled[stages[0]], 1 - stages[0]
            moves = left * evidence.tally["decisions"].mean
            text = (
                f"The end drags: with {percent(left)} of the game to go, some {moves:.0f} moves, "
                f"{self._share(settled)} of the result is already settled."
            )
            found = self._finding("drags", "the end", text, settled, 0.35 + 0.6 * left, "course")
            yield replace(found, example="settled")
        else:
            yield from self._idle_end()

    def _idle_end(self) -> Iterator[Finding]:
        early, late = self._evidence.share("idle early"), self._evidence.share("idle late")
        if not (early and late) or self._evidence.tally["decisions"].mean < _LONG_ENOUGH:
            return
        if late.interval(self._risk)[0] >= max(_IDLE, early.value + _MORE_IDLE):
            text = (
                f"The end drags: in the last third of a game, {self._share(late)} of the moves "
                f"change nothing, against {percent(early.value)} before."
            )
            yield self._finding("drags", "the end", text, late, 0.5 * late.value, "course")
