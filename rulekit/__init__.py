"""A tabletop rules engine: games are YAML, run by one generic engine."""

from rulekit.compiler.collector import lasting_objects

with lasting_objects():
    from rulekit.diagnostics import Diagnostic
    from rulekit.engine.game import Game, Match
    from rulekit.engine.moves import Move
    from rulekit.engine.observation.formats import Choice, Event, View
    from rulekit.engine.state import State
    from rulekit.errors import (
        ArgumentError,
        IllegalMove,
        RuleError,
        RulekitError,
        RulesetError,
        SaveError,
        TooLate,
        UndoError,
    )
    from rulekit.loading import load, loads, resume

__all__ = [
    "ArgumentError",
    "Choice",
    "Diagnostic",
    "Event",
    "Game",
    "IllegalMove",
    "Match",
    "Move",
    "RuleError",
    "RulekitError",
    "RulesetError",
    "SaveError",
    "State",
    "TooLate",
    "UndoError",
    "View",
    "load",
    "loads",
    "resume",
]
