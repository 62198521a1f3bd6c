"""What went wrong in a game, and how it is told."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from rulekit.diagnostics import Diagnostic, counted, printable
from rulekit.engine import trace
from rulekit.engine.game import Game, Match
from rulekit.engine.labels import player_name
from rulekit.engine.moves import Move

Kind = Literal[
    "setting", "rule error", "dead end", "endless", "invariant", "payoff", "pieces", "secret"
]
_STORY_LINES = 40


@dataclass(frozen=True)
class Breach:
    kind: Kind
    diagnostic: Diagnostic

    def is_like(self, other: "Breach") -> bool:
        return (self.kind, self.diagnostic.span) == (other.kind, other.diagnostic.span)


@dataclass(frozen=True)
class Setting:
    """A number of players, and the options that are not at their defaults."""

    players: int
    options: tuple[tuple[str, int | bool | str], ...] = ()

    @classmethod
    def of(cls, game: Game) -> "Setting":
        options = game.box.options.values()
        return cls(game.players, tuple((o.name, o.value) for o in options if o.value != o.default))

    def __str__(self) -> str:
        options = (
            f"{name}={str(value).lower() if isinstance(value, bool) else value}"
            for name, value in self.options
        )
        return printable(", ".join([counted(self.players, "player"), *options]))


@dataclass(frozen=True)
class Fault:
    """A breach, and a game that leads to it."""

    breach: Breach
    setting: Setting
    seed: int | None
    """None if the rules don't load with this setting."""
    match: Match | None = None
    """Up to the fault. None if it comes before the first decision."""
    failing_move: tuple[int, Move] | None = None
    """The seat and the move that can't be made, because a rule goes wrong in it."""

    @property
    def kind(self) -> Kind:
        return self.breach.kind

    @property
    def diagnostic(self) -> Diagnostic:
        return self.breach.diagnostic

    def with_values(self, game: Game) -> "Fault":
        """`game` has this fault's setting."""
        if self.seed is None or self.kind not in ("rule error", "invariant"):
            return self
        told = trace.with_values(self.diagnostic, game, self.match or self.seed, self.failing_move)
        return replace(self, breach=Breach(self.kind, told))

    @property
    def moves(self) -> tuple[tuple[int, Move], ...]:
        made = self.match.history if self.match else ()
        return (*made, self.failing_move) if self.failing_move else made

    @property
    def heading(self) -> str:
        if self.seed is None:
            return f"With {self.setting}, the rules don't load."
        when = f"after {counted(len(self.moves), 'move')}" if self.moves else "before any move"
        return f"With {self.setting} and seed {self.seed}, it goes wrong {when}."

    @property
    def story(self) -> list[str]:
        """With every secret told. Of a long game, the end."""
        lines = (
            [printable(event["text"]) for event in self.match.full_events()] if self.match else []
        )
        if len(lines) > _STORY_LINES:
            lines[: -_STORY_LINES + 1] = [f"({len(lines) - _STORY_LINES + 1} earlier events)"]
        return lines

    @property
    def last_words(self) -> str:
        """The move that the story can't tell, as it was never made."""
        if self.failing_move is None:
            return ""
        seat, move = self.failing_move
        return printable(f"Then {player_name(seat)} plays `{move}`:")

    @property
    def explanation(self) -> str:
        """What is wrong once the story has been told."""
        return f"{self.last_words}\n{self.diagnostic}".lstrip()

    def __str__(self) -> str:
        return "\n".join([self.heading, *(f"  {line}" for line in self.story), self.explanation])

    def noted_match(self) -> Match | None:
        """The match with the explanation in its notes, where `rulekit replay` finds it."""
        if self.match is None:
            return None
        match = self.match.copy()
        match.notes["fault"] = self.explanation
        return match

    def to_dict(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "diagnostic": self.diagnostic.to_dict(),
            "players": self.setting.players,
            "options": dict(self.setting.options),
            "seed": self.seed,
            "moves": [{"seat": seat, "move": str(move)} for seat, move in self.moves],
            "story": self.story,
        }
