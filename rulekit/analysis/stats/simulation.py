"""What a run of games showed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from math import inf
from typing import Any

from rulekit.analysis.runs.plans import Plan
from rulekit.analysis.runs.spreadsheet import action_names
from rulekit.analysis.stats.figures import Figure, Topic
from rulekit.analysis.stats.intervals import RISK, mean_interval
from rulekit.analysis.stats.spreads import Spread
from rulekit.arguments import explains_arguments
from rulekit.engine.game import Game
from rulekit.engine.labels import player_name
from rulekit.errors import UnknownName
from rulekit.language.model.types import Sort

_ENDINGS = {
    "draw_rate": ("drawn", "Draws"),
    "shared_win_rate": ("shared", "Shared wins"),
    "all_lose_rate": ("lost", "Games that everyone loses"),
    "unfinished_rate": ("unfinished", "Unfinished games"),
}
_GROUPS: tuple[Topic, ...] = ("team", "role")
_FEWEST_FOR_A_VERDICT = 30


@dataclass(frozen=True)
class Simulation:
    """Every game counts in every figure, also one that was cut off unfinished."""

    plan: Plan = field(repr=False)
    name: str
    games: int
    """Fewer than planned after Ctrl-C."""
    seconds: float
    tally: Mapping[str, Spread] = field(repr=False)

    @property
    def game(self) -> Game:
        return self.plan.game

    @property
    def unfinished(self) -> int:
        return self._spread("unfinished").total

    @property
    def bots(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(str, self.plan.seats)))

    @cached_property
    def figures(self) -> Mapping[str, Figure]:
        """By name, in the order in which a designer would ask for them."""
        return {figure.name: figure for figure in self._figures()}

    @explains_arguments()
    def __getitem__(self, name: str) -> Figure:
        if name not in self.figures:
            raise UnknownName.among(self.figures, "figure", name)
        return self.figures[name]

    def on(self, topic: Topic) -> list[Figure]:
        return [figure for figure in self.figures.values() if figure.topic == topic]

    def favoured_seats(self) -> tuple[int, ...] | None:
        """Those that clearly win more than the average seat. None if this run can't tell."""
        players = self.game.players
        is_even = self.plan.rotate or len(self.bots) == 1
        if not is_even or players < 2 or self.games < _FEWEST_FOR_A_VERDICT:
            return None
        risk = RISK / (players if players > 2 else 1)
        edges = [mean_interval(self._spread(f"edge {seat}"), risk) for seat in range(players)]
        return tuple(seat for seat, edge in enumerate(edges) if edge and edge[0] > 0)

    def to_dict(self) -> dict[str, Any]:
        """As JSON data. Only `seconds` and `backend` depend on how the games were played."""
        game, plan = self.game, self.plan
        data: dict[str, Any] = {
            "format": 1,
            "game": game.name,
            "variants": list(game.variants),
            "players": game.players,
            "options": dict(game.options),
            "seed": plan.seed,
            "rotate": plan.rotate,
            "games": self.games,
            "unfinished": self.unfinished,
            "interrupted": self.games < plan.games,
            "backend": plan.backend,
            "seconds": self.seconds,
        }
        for name in ("turns", "decisions", "choices"):
            data[name] = self[f"{name}.mean"].summary()
        for name in _ENDINGS:
            data |= self[name].estimate(name)
        data["seats"] = [
            {"bot": None if plan.rotate and len(self.bots) > 1 else str(seat)}
            | self._results(f"seats.{at}")
            for at, seat in enumerate(plan.seats)
        ]
        data["bots"] = [
            {"bot": bot, "seats": [*map(str, plan.seats)].count(bot)} | self._results(f"bots.{at}")
            for at, bot in enumerate(self.bots if len(self.bots) > 1 else ())
        ]
        for topic in _GROUPS:
            if figures := self.on(topic):
                data[f"{topic}s"] = {
                    each.name.split(".")[1]: each.estimate("win_rate")
                    | {"games": each.spread.count}
                    for each in figures
                }
        data["actions"] = {each.subject: each.estimate("mean") for each in self.on("action")}
        data["metrics"] = {each.subject: each.summary() for each in self.on("metric")}
        return data

    def _results(self, whose: str) -> dict[str, Any]:
        wins, payoffs = (
            self[f"{whose}.{key}"].estimate(key) for key in ("win_rate", "payoff_mean")
        )
        return wins | payoffs

    def _spread(self, name: str) -> Spread:
        return self.tally.get(name, Spread())

    def _figures(self) -> Iterator[Figure]:
        rules, spread = self.game.rules, self._spread
        amount, rate = partial(Figure, bounds=(0, inf)), partial(Figure, is_rate=True)
        payoff = partial(Figure, bounds=(rules.payoff.lo, rules.payoff.hi))
        bots = list(enumerate(self.bots if len(self.bots) > 1 else ()))
        seats = [(seat, player_name(seat)) for seat in range(self.game.players)]
        for name in ("turns", "decisions"):
            yield amount(f"{name}.mean", "length", name, f"{name.title()} a game", spread(name))
        for at, bot in bots:
            wins = spread(f"bot wins {bot}")
            yield rate(f"bots.{at}.win_rate", "bot", bot, f"Wins of {bot}", wins)
        for topic, groups in zip(_GROUPS, (rules.teams, rules.roles), strict=True):
            for name in groups:
                who, wins = self.game.wording.label(name), spread(f"group {name}")
                yield rate(f"{topic}s.{name}.win_rate", topic, who, f"Wins of {who}", wins)
        for at, player in seats:
            wins = spread(f"wins {at}")
            yield rate(f"seats.{at}.win_rate", "seat", player, f"Wins of {player}", wins)
        for name, (key, label) in _ENDINGS.items():
            yield rate(name, "ending", key, label, spread(key))
        for name, term in rules.metrics.items():
            label, is_flag = _opening(self.game.wording.label(name)), term.type.sort is Sort.FLAG
            values = spread(f"metric {name}")
            path = f"metrics.{name}.mean"
            yield Figure(path, "metric", name, label, values, is_flag, term.type.bounds)
        label = "Legal moves a decision"
        yield amount("choices.mean", "choices", "choices", label, spread("choices"))
        for name in action_names(self.plan):
            label = f"Uses of `{name}` a game"
            yield amount(f"actions.{name}.mean", "action", name, label, spread(f"action {name}"))
        for at, bot in bots:
            payoffs = spread(f"bot payoff {bot}")
            yield payoff(f"bots.{at}.payoff_mean", "payoff", bot, f"Payoff of {bot}", payoffs)
        for at, player in seats:
            label, payoffs = f"Payoff of {player}", spread(f"payoff {at}")
            yield payoff(f"seats.{at}.payoff_mean", "payoff", player, label, payoffs)


def _opening(label: str) -> str:
    return label[:1].upper() + label[1:]
