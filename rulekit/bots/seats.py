"""Who sits where, as written in `--seats human,searcher:pace=2,mcts:iterations=1000`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rulekit.diagnostics import printable
from rulekit.errors import RulekitError

HUMAN = "human"
_LIMITS = {"pace": (0.001, 1000.0), "memory": (0.0, 1.0), "slips": (0.0, 1.0)}


@dataclass(frozen=True)
class Seat:
    """`player` is `human`, `random`, `mcts`, a strategy of the ruleset, or a plugin's bot."""

    player: str
    pace: float = 1.0
    """How quick it is in a race, against the others."""
    memory: float = 1.0
    """The chance that it keeps a remembered piece from one turn to the next."""
    slips: float = 0.0
    """The share of its moves that are random."""
    parameters: Mapping[str, int | float | str] = field(default_factory=dict)

    def __str__(self) -> str:
        limits = {
            name: getattr(self, name)
            for name in _LIMITS
            if getattr(self, name) != getattr(Seat, name)
        }
        written = (
            f"{name}={value:g}" if isinstance(value, float) else f"{name}={value}"
            for name, value in {**self.parameters, **limits}.items()
        )
        return ":".join([self.player, *written])


def parse_seats(written: str | Sequence[str], players: int) -> tuple[Seat, ...]:
    """One entry fills every seat."""
    seats = tuple(map(parse_seat, written.split(",") if isinstance(written, str) else written))
    if len(seats) not in (1, players):
        raise RulekitError(f"there are {players} players, but {len(seats)} seats are named")
    return seats * (players // len(seats))


def parse_seat(written: str) -> Seat:
    player, *settings = (part.strip() for part in written.split(":"))
    if not player or "=" in player:
        raise RulekitError(
            printable(
                f"`{written}` is not a seat; write it like `random` or `mcts:iterations=500:pace=2`"
            )
        )
    limits: dict[str, float] = {}
    parameters: dict[str, int | float | str] = {}
    for setting in settings:
        name, equals, text = (part.strip() for part in setting.partition("="))
        if not (name and equals and text):
            raise RulekitError(
                printable(f"in the seat `{written}`, write `{name or 'NAME'}=VALUE`")
            )
        if name in limits or name in parameters:
            raise RulekitError(printable(f"in the seat `{written}`, `{name}` is given twice"))
        value = _number_or_text(text)
        if name not in _LIMITS:
            parameters[name] = value
        elif not isinstance(value, str) and _LIMITS[name][0] <= value <= _LIMITS[name][1]:
            limits[name] = float(value)
        else:
            lo, hi = _LIMITS[name]
            raise RulekitError(
                printable(
                    f"in the seat `{written}`, `{name}` must be a number from {lo:g} to {hi:g}"
                )
            )
    return Seat(player, parameters=parameters, **limits)


def _number_or_text(text: str) -> int | float | str:
    for read in (int, float):
        try:
            return read(text)
        except ValueError:
            continue
    return text
