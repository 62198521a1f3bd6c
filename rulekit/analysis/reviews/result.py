"""What a review has found, and how far it can be trusted."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rulekit.analysis.reviews import findings as limits
from rulekit.analysis.reviews.bench import SLIPS, Bot, skilled_bot
from rulekit.analysis.reviews.estimates import Estimate
from rulekit.analysis.reviews.evidence import RANDOM, THE_CHILD, Evidence
from rulekit.analysis.reviews.findings import Finding, Judge, percent
from rulekit.analysis.reviews.other_tables import PLAIN, Table
from rulekit.analysis.reviews.power import Power
from rulekit.bots.learned import LEARNED
from rulekit.compiler.randomness import game_seed
from rulekit.diagnostics import counted
from rulekit.engine.game import Game, Match
from rulekit.engine.playouts import Playouts
from rulekit.engine.policies import Weights
from rulekit.errors import RuleError
from rulekit.language.english.phrases import series

_FEWEST_LESSONS = 300
_OUTPLAYED = 0.05
_OPEN_ERROR = 0.02
"""A choice's effect with a larger standard error is too rough to go by."""
_MOST_NAMED, _MANY_SHUNNED = 6, 8
_LONGEST_EXAMPLE = 1_000


@dataclass(frozen=True)
class Review:
    evidence: Evidence
    seed: int
    seconds: float
    games: int
    """Those that were measured, not those that the bot learnt from."""
    topics: tuple[str, ...]
    only: str | None
    weights: Weights | None
    payoffs: tuple[int, int] | None
    """Where wins say too little, the range of payoffs that stands in for 0 to 100%."""
    examples: Mapping[str, int]
    by_players: Mapping[int, Table]
    by_variant: Mapping[str, Table]
    left_out: tuple[int | str, ...]
    faults: tuple[str, ...]

    @property
    def game(self) -> Game:
        return self.evidence.game

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        """At most five, the weightiest first."""
        judge = Judge(self.evidence, by_payoffs=bool(self.payoffs), is_trusted=not self.doubts)
        return tuple(each for each in judge.findings() if self._is_asked_for(each))

    def _is_asked_for(self, finding: Finding) -> bool:
        is_of_a_choice = finding.kind in ("dominant", "never-worth-it")
        return self.only in (None, finding.only) or (self.only == "power" and is_of_a_choice)

    @property
    def luck(self) -> float | None:
        """From 0 to 1: how much of the result the deal and the dice decide, when play is equal."""
        return luck.value if (luck := self.evidence.luck) else None

    @property
    def power(self) -> list[Power]:
        """Of the choices that were measured, the greatest effect first."""
        measured = [(p.effect.value, p) for p in self.evidence.powers.all if p.effect]
        return [power for _, power in sorted(measured, key=lambda pair: -pair[0])]

    @property
    def tables(self) -> list[Table]:
        """For each number of players."""
        own = [table] if (table := self.evidence.table) else []
        return sorted([*own, *self.by_players.values()], key=lambda each: each.players)

    @property
    def child(self) -> Estimate | None:
        return self.evidence.share(f"guest {THE_CHILD}")

    @property
    def kindest_variant(self) -> str | None:
        """The one with which a child wins most, if that is surely more than without any."""
        wins = {name: table.wins(0) for name, table in self.by_variant.items()}
        if PLAIN not in wins or not (best := max(wins, key=lambda name: wins[name].value)):
            return None
        return best if wins[best].minus(wins[PLAIN]).interval(0.05 / len(wins))[0] > 0 else None

    @cached_property
    def doubts(self) -> tuple[str, ...]:
        """Why its bots may be too weak at this game to be trusted."""
        return tuple(self._doubts())

    def _upsets(self) -> Iterator[str]:
        ladder, skilled = self.evidence.ladder, self.evidence.skilled
        for name, wins in ladder.items() if skilled in ladder else ():
            is_careless = name == RANDOM or ":" in name
            # A bot that plays for its payoff may do well to give some games up.
            is_by_choice = is_careless and self.evidence.skill_in_payoffs > 0
            least = _OUTPLAYED / 5 if is_careless else _OUTPLAYED
            if wins.minus(ladder[skilled]).interval(0.01)[0] > least and not is_by_choice:
                own = percent(ladder[skilled].value)
                yield f"`{name}` outplays `{skilled}`: it gets {percent(wins.value)} to {own}."

    def _doubts(self) -> Iterator[str]:
        lessons, ladder = self.weights.games if self.weights else 0, self.evidence.ladder
        if lessons < _FEWEST_LESSONS and not self.evidence.strategy:
            yield f"The bot had time to learn from only {counted(lessons, 'game')}."
        if (strategy := self.evidence.strategy) and LEARNED in ladder and "power" in self.topics:
            yield (
                f"`{strategy}` outplays a table of the bot, so it has played for every figure but "
                f"the power of choices. At its table, the bot gets {percent(ladder[LEARNED].value)}"
                f" to its {percent(ladder[strategy].value)}."
            )
        yield from self._upsets()
        powers, risk = self.evidence.powers, self.evidence.risk
        if missed := [f"`{p.subject}`" for p in powers.main if p.is_overlooked(risk, 0.01)]:
            yield f"The bot passes over {series(missed[:_MOST_NAMED], 'and')}, and loses by that."
        families = Counter(powers.family_of(each) for each in powers.shunned if each.subject.choice)
        for family, count in families.items():
            if count >= max(_MANY_SHUNNED, len(family.members) / 2):
                action = family.members[0].subject.action
                shuns = f"The bot shuns {count} of the {len(family.members)} choices of `{action}`"
                yield f"{shuns}, and may know only one way to play."
        if (unfinished := self.evidence.share("unfinished")) and unfinished.value > 1 / 2:
            yield "The bot seldom brings a game to an end, which may be its own fault."

    @property
    def unsettled(self) -> tuple[str, ...]:
        """What there was too little time for."""
        return tuple(self._unsettled())

    def _unsettled(self) -> Iterator[str]:
        evidence, risk, topics = self.evidence, self.evidence.risk, self.topics

        def is_open(figure: Estimate | None, limit: float, least_error: float) -> bool:
            low, high = figure.interval(risk) if figure else (0, 1)
            return not figure or (low < limit < high and figure.error > least_error)

        edges = (evidence.share(f"edge {seat}", (-1, 1)) for seat in range(self.game.players))
        if (
            "seats" in topics
            and self.game.players > 1
            and any(is_open(edge, limits.least_edge(self.game), 0.01) for edge in edges)
        ):
            yield "whether a seat has an edge"
        if "skill" in topics and is_open(evidence.skill, limits.SKILL, 0.01):
            yield "whether skill matters"
        if "skill" in topics and (not evidence.luck or evidence.luck.error > 0.05):
            yield "how much is luck"
        is_flat = (
            (first := evidence.share("apart at 0")) and first.games > 300 and not evidence.settled
        )
        for stage, limit, question in (
            (limits.EARLY, limits.RUNAWAY, "whether a leader runs away"),
            (limits.LATE, limits.DRAGS, "whether the end drags"),
        ):
            if (
                "course" in topics
                and not is_flat
                and is_open(evidence.settled.get(stage), limit, 0.02)
            ):
                yield question
        rough = [
            f"`{power.subject}`"
            for power in evidence.powers.wanted(self.only if self.only != "power" else None)
            if "power" in topics
            if not power.effect or power.effect.error > max(_OPEN_ERROR, power.effect.value / 5)
        ]
        if "power" in topics and not self.tables:
            yield "the power of each choice"
        if rough:
            named = series(rough, "and") if len(rough) <= _MOST_NAMED else f"{len(rough)} choices"
            yield f"the power of {named}"
        if "child" in topics and not self.child:
            yield "how a child fares"
        if counts := [str(key) for key in self.left_out if isinstance(key, int)]:
            yield f"the length for {series(counts, 'and')} players"
        if variants := [f"`{key}`" for key in self.left_out if isinstance(key, str) and key]:
            yield f"whether {series(variants, 'or')} helps a child"

    def example(self, finding: Finding) -> Match | None:
        """A game between skilled bots that shows it, where one helps."""
        number = self.examples.get(finding.example or "")
        if number is None or self.evidence.tally["decisions"].mean > _LONGEST_EXAMPLE:
            return None
        if (
            finding.example == "unfinished"
            and self.evidence.tally["decisions"].highest > _LONGEST_EXAMPLE
        ):
            return None
        strategy = None if finding.kind == "dominant" else self.evidence.strategy
        is_of_the_course = finding.example == "settled"
        bot = Bot(strategy, slips=SLIPS) if is_of_the_course else skilled_bot(self.game, strategy)
        policies = [bot.policy(self.weights)] * self.game.players
        with suppress(RuleError):
            return Playouts(self.game, policies, "python").match(game_seed(self.seed, number))
        return None

    def page(self) -> str:
        """What `report` gives for it."""
        from rulekit.analysis.reviews.page import review_page

        return review_page(self)

    def to_dict(self) -> dict[str, Any]:
        evidence, game = self.evidence, self.game

        def figure(found: Estimate | None, name: str = "value") -> dict[str, object] | None:
            return found.to_dict(name) if found else None

        def groups(names: Any) -> list[dict[str, object]]:
            shares = ((name, evidence.share(f"group {name}")) for name in names)
            return [{"name": name, **wins.to_dict("wins")} for name, wins in shares if wins]

        luck, table = evidence.luck, evidence.table
        return {
            "format": 1,
            "game": game.name,
            "variants": list(game.variants),
            "players": game.players,
            "options": dict(game.options),
            "seed": self.seed,
            "seconds": round(self.seconds, 1),
            "games": self.games,
            "games_learnt": self.weights.games if self.weights else 0,
            "skilled": evidence.skilled,
            "measure": {"payoffs": list(self.payoffs)} if self.payoffs else "wins",
            "findings": [_finding_data(each) for each in self.findings],
            "looked_at": evidence.questions,
            "trusted": not self.doubts,
            "doubts": list(self.doubts),
            "unsettled": list(self.unsettled),
            "faults": list(self.faults),
            "length": [_table_data(each) for each in self.tables],
            "seats": _table_data(table)["seats"] if table else [],
            "teams": groups(game.rules.teams),
            "roles": groups(game.rules.roles),
            "luck": round(luck.value, 4) if luck else None,
            "luck_ci": luck.to_dict()["ci"] if luck else None,
            "skill": figure(evidence.skill),
            "ladder": [
                {"bot": bot, **wins.to_dict("wins")} for bot, wins in evidence.ladder.items()
            ],
            "power": [_power_data(each) for each in self.power],
            "course": [
                {"stage": round(stage, 2), **settled.to_dict("settled")}
                for stage, settled in evidence.settled.items()
            ],
            "forced": None if evidence.forced is None else round(evidence.forced, 4),
            "child": figure(self.child, "wins"),
            "child_variants": [
                {"variant": name or None, "bots": each.bots, **each.wins(0).to_dict("wins")}
                for name, each in self.by_variant.items()
            ],
            "kindest_variant": self.kindest_variant,
        }


def _finding_data(finding: Finding) -> dict[str, Any]:
    return {
        "kind": finding.kind,
        "subject": finding.subject,
        "text": finding.text,
        "figure": round(finding.figure, 4),
        "ci": [round(end, 4) for end in finding.interval],
        "only": finding.only,
    }


def _power_data(power: Power) -> dict[str, Any]:
    assert power.effect
    cost = power.cost_of_taking
    return {
        "action": power.subject.action,
        "choice": power.subject.choice,
        **power.effect.to_dict("effect"),
        "taken": round(power.taken, 4),
        "cost_of_taking": cost.to_dict() if cost else None,
    }


def _table_data(table: Table) -> dict[str, Any]:
    lengths = {
        name: {
            "mean": round(spread.mean, 2),
            **{f"p{share}": spread.percentile(share) for share in (10, 50, 90)},
            "most": spread.highest,
        }
        for name in ("turns", "decisions")
        for spread in [table.tally[name]]
    }
    return {
        "players": table.players,
        "bots": table.bots,
        "games": table.tally["turns"].count,
        **lengths,
        "unfinished": round(table.tally["unfinished"].mean, 4),
        "seats": [{"seat": at, **table.wins(at).to_dict("wins")} for at in range(table.players)],
    }
