"""Checks that a ruleset works: its scenarios, and properties of random games."""

from rulekit.testing.examination import assert_sound, examine
from rulekit.testing.faults import Fault
from rulekit.testing.report import Report
from rulekit.testing.scenarios import ScenarioResult, run_scenario, run_scenarios
from rulekit.testing.strategies import games, matches
from rulekit.testing.trials import fault_in

__all__ = [
    "Fault",
    "Report",
    "ScenarioResult",
    "assert_sound",
    "examine",
    "fault_in",
    "games",
    "matches",
    "run_scenario",
    "run_scenarios",
]
