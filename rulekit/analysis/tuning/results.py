"""What a search found: as figures, as sentences, and as a variant."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from rulekit.analysis.runs.plans import Plan
from rulekit.analysis.stats.simulation import Simulation
from rulekit.analysis.tuning import variants
from rulekit.analysis.tuning.aims import FAIR, Aim, Reading
from rulekit.analysis.tuning.ranges import Value, word
from rulekit.analysis.tuning.trials import Trial
from rulekit.arguments import explains_arguments
from rulekit.diagnostics import counted
from rulekit.errors import RuleError, RulesetError
from rulekit.loading import Reference

_FEWEST_TO_SETTLE = 30


@dataclass(frozen=True)
class Tuning:
    """`simulation` is of the `values`, on fresh seeds unless the search was interrupted."""

    start: Plan = field(repr=False)
    values: Mapping[str, Value]
    simulation: Simulation = field(repr=False)
    aims: Sequence[Aim] = field(repr=False)
    trials: Sequence[Trial] = field(repr=False)
    """The best first."""
    broken: Sequence[Trial] = field(repr=False)
    settings: int
    """How many there are in all."""
    cramped: Sequence[str] = field(repr=False)
    """The options whose value is at an end of the range that was searched."""
    ran_out: bool
    """The search ended for lack of time."""
    interrupted: bool
    seconds: float

    @cached_property
    def readings(self) -> tuple[Reading, ...]:
        return tuple(aim.read(self.simulation) for aim in self.aims)

    @property
    def reached(self) -> bool:
        return all(reading.miss <= 1 for reading in self.readings)

    @property
    def settled(self) -> bool:
        """Whether more games are unlikely to change `reached`."""
        if self.simulation.games < _FEWEST_TO_SETTLE:
            return False
        is_clear_miss = any(reading.miss - reading.doubt > 1 for reading in self.readings)
        return is_clear_miss or all(each.miss + each.doubt <= 1 for each in self.readings)

    @property
    def figures(self) -> dict[str, float | None]:
        """Those of the aims, as they were written, and then every one that `simulate` names."""
        own = {aim.name: each.value for aim, each in zip(self.aims, self.readings, strict=True)}
        measured = {name: figure.value for name, figure in self.simulation.figures.items()}
        return own | {name: value for name, value in measured.items() if value is not None}

    def to_dict(self) -> dict[str, Any]:
        game = self.start.game
        return {
            "format": 1,
            "game": game.name,
            "variants": list(game.variants),
            "players": game.players,
            "seats": [*map(str, self.start.seats)],
            "seed": self.start.seed,
            "values": dict(self.values),
            "figures": self.figures,
            "reached": self.reached,
            "settled": self.settled,
            "interrupted": self.interrupted,
            "games": self.simulation.games,
            "seconds": self.seconds,
            "aims": [
                {
                    "name": aim.name,
                    "low": aim.low,
                    "high": aim.high,
                    "value": reading.value,
                    "ci": reading.interval and list(reading.interval),
                    "reached": reading.miss <= 1,
                }
                for aim, reading in zip(self.aims, self.readings, strict=True)
            ],
            "settings": self.settings,
            "trials": [
                {
                    "values": dict(trial.values),
                    "games": trial.games,
                    "figures": {
                        a.name: r.value for a, r in zip(self.aims, trial.readings, strict=True)
                    },
                }
                for trial in self.trials
            ],
            "broken": [{"values": dict(t.values), "error": str(t.error)} for t in self.broken],
        }

    @explains_arguments()
    def write(self, path: str | os.PathLike[str], *, plugins: Sequence[Reference] = ()) -> None:
        """Saves the answer as a variant. `plugins` are those that the game was loaded with."""
        aims = " and ".join(aim_text(aim) for aim in self.aims)
        about = f"{'Tuned for' if self.reached else 'The nearest setting to'} {aims}"
        seats = ",".join(map(str, self.start.seats))
        variants.write(self.simulation.game, path, f"{about}, with the seats {seats}.", plugins)

    def verdict(self) -> str:
        setting, aims = setting_text(self.values), "the aims" if self.aims[1:] else "the aim"
        if self.interrupted:
            return f"The best so far is {setting}. It has not been tried on fresh seeds."
        if self.reached:
            return f"{setting} {'reaches' if self.settled else 'seems to reach'} {aims}."
        which = "" if len(self.trials) + len(self.broken) == self.settings else " that was tried"
        verb = "reaches" if self.settled else "seems to reach"
        return f"No setting{which} {verb} {aims}. The nearest is {setting}."

    def findings(self) -> Iterator[str]:
        for aim, reading in zip(self.aims, self.readings, strict=True):
            if reading.value is None:
                why = "nobody won a game" if aim.figure == FAIR else "no game gave it a value"
                yield f"{aim.label} can't be told: {why}."
                continue
            ends = " to ".join(figure_text(aim, end) for end in reading.interval or ())
            value = figure_text(aim, reading.value) + f" ({ends})" * bool(ends)
            yield f"{aim.label}: {value}. The aim is {_span(aim)}."
            if aim.figure == FAIR:
                rivals = self.simulation.on("team") or self.simulation.on("seat")
                yield ", ".join(f"{each.subject} wins {each.value_text}" for each in rivals) + "."
                shared = self.simulation.figures.get("shared_win_rate")
                if shared and shared.spread.mean > 0.5 and not self.simulation.on("team"):
                    yield f"{shared.value_text} of games have several winners, and count for each."
        if own := self._needs_no_change():
            yield f"The game as it is, with {setting_text(own.values)}, is already on target."
        if not self.settled and not self.interrupted:
            yield "That is too close to call from these games."
        if self.ran_out and not self.reached and not self.interrupted:
            yield "The search ran out of time. With more, it may find a better setting."
        for name in () if self.reached or self.interrupted else self.cramped:
            yield f"`{name}` is at the end of its range, so a wider one may do better."
        if self.simulation.unfinished:
            share = self.simulation["unfinished_rate"].value_text
            yield f"{share} of the games were stopped unfinished."
        if self.broken:
            first, count = self.broken[0], counted(len(self.broken), "setting")
            yield f"The rules fail in {count}. With {setting_text(first.values)}: {_cause(first)}"

    def _needs_no_change(self) -> Trial | None:
        """The game's own setting, if the answer is another and this surely reaches the aims."""
        own = {name: self.start.game.options[name] for name in self.values}
        if self.interrupted or not self.reached or own == self.values:
            return None
        tried = (trial for trial in self.trials if trial.values == own)
        return next((t for t in tried if all(r.miss + r.doubt <= 1 for r in t.readings)), None)

    def method(self) -> str:
        tried = f"{len(self.trials) + len(self.broken):,} of {counted(self.settings, 'setting')}"
        games = counted(self.simulation.games, "game")
        figures = f"{games} of the search" if self.interrupted else f"{games} with fresh seeds"
        seats = ",".join(map(str, self.start.seats))
        how = f"--seats {seats}{' --rotate' * self.start.rotate} --seed {self.start.seed}"
        return f"Tried {tried} with {how}. The figures are from {figures}."


class TuningInterrupted(KeyboardInterrupt):
    """Ctrl-C during a search. `tuning` has the best so far, or is None if nothing was played."""

    def __init__(self, tuning: Tuning | None) -> None:
        super().__init__()
        self.tuning = tuning

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.tuning,)


def setting_text(values: Mapping[str, Value]) -> str:
    return " ".join(f"{name}={word(value)}" for name, value in values.items())


def aim_text(aim: Aim) -> str:
    return "a fair game" if aim.figure == FAIR else f"{aim.name} of {_span(aim)}"


def figure_text(aim: Aim, value: float | None) -> str:
    return "-" if value is None else f"{value:z.1%}" if aim.is_rate else f"{value:z,.2f}"


def _span(aim: Aim) -> str:
    low, high = (max(aim.low, 0), min(aim.high, 1)) if aim.is_rate else (aim.low, aim.high)
    ends = (f"{end * 100:.4g}%" if aim.is_rate else f"{end:.6g}" for end in (low, high))
    return " to ".join(ends)


def _cause(trial: Trial) -> str:
    match trial.error:
        case RuleError(diagnostic=found) | RulesetError(diagnostics=(found, *_)):
            return f"{found.span}: {found.message}"
    return str(trial.error)
