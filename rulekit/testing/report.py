"""All that testing a game has found, for people and for programs."""

from dataclasses import dataclass
from typing import Any

from rulekit.diagnostics import Span, counted, listing, printable
from rulekit.engine.game import Game
from rulekit.testing.faults import Fault, Setting
from rulekit.testing.scenarios import ScenarioResult

FORMAT = 1


@dataclass(frozen=True)
class Report:
    game: Game
    seed: int
    scenarios: tuple[ScenarioResult, ...]
    settings: tuple[Setting, ...]
    """Those that were played."""
    games: int
    moves: int
    unfinished: int
    """Games that were stopped, though the rules can end from where they stood."""
    fault: Fault | None
    """The search stops at the first."""
    unused_actions: tuple[str, ...]
    unused_lines: tuple[Span, ...]
    line_count: int

    @property
    def passed(self) -> bool:
        return self.fault is None and all(result.passed for result in self.scenarios)

    @property
    def scenario_summary(self) -> str:
        passed = sum(result.passed for result in self.scenarios)
        if not self.scenarios:
            return "There are no scenarios."
        return f"Scenarios: {passed} of {len(self.scenarios)} pass."

    @property
    def play_summary(self) -> str:
        counts = sorted({setting.players for setting in self.settings})
        players = f"{counts[0]} to {counts[-1]} players" if len(counts) > 1 else ""
        varied = dict.fromkeys(name for setting in self.settings for name, _ in setting.options)
        parts = [counted(self.games, "game"), counted(self.moves, "move")]
        parts += [players or counted(count, "player") for count in counts[:1]]
        parts += [f"with {listing(varied, 'and')} set"] if varied else []
        parts += [f"{self.unfinished:,} too long to follow to the end"] if self.unfinished else []
        return printable(f"Play: {', '.join(parts)}: {'a' if self.fault else 'no'} fault.")

    @property
    def coverage_summary(self) -> list[str]:
        if not self.unused_actions and not self.unused_lines:
            return ["Every action was played, and every rule line ran."]
        lines = []
        if self.unused_actions:
            lines.append(f"Never played: {listing(self.unused_actions, 'and', most=100)}.")
        if self.unused_lines:
            lines.append(f"Never ran: {len(self.unused_lines)} of {self.line_count} rule lines.")
        lines += [f"  {span}: {_first_line(span)}" for span in self.unused_lines]
        return [printable(line) for line in lines]

    def __str__(self) -> str:
        lines = [self.scenario_summary]
        for result in (result for result in self.scenarios if not result.passed):
            lines += [printable(f"Failed: {result.name}"), *map(str, result.failures)]
        ending = [str(self.fault)] if self.fault else self.coverage_summary
        return "\n".join([*lines, self.play_summary, *ending])

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "game": self.game.name,
            "variants": list(self.game.variants),
            "seed": self.seed,
            "passed": self.passed,
            "warnings": [warning.to_dict() for warning in self.game.warnings],
            "scenarios": [
                {
                    "name": result.name,
                    "passed": result.passed,
                    "failures": [failure.to_dict() for failure in result.failures],
                }
                for result in self.scenarios
            ],
            "settings": [{"players": s.players, "options": dict(s.options)} for s in self.settings],
            "games": self.games,
            "moves": self.moves,
            "unfinished": self.unfinished,
            "fault": self.fault.to_dict() if self.fault else None,
            "unused_actions": list(self.unused_actions),
            "unused_lines": [
                {
                    "file": at.file.name,
                    "line": at.line,
                    "column": at.column,
                    "text": _first_line(at),
                }
                for at in self.unused_lines
            ],
        }


def _first_line(span: Span) -> str:
    return span.line_text[span.column - 1 :].strip()
