"""Measures games: how long and how fair they are, and what a change does to that."""

from rulekit.analysis.exact.explorer import Exploration, explore
from rulekit.analysis.experiments import compare, simulate, sweep
from rulekit.analysis.reports.page import report
from rulekit.analysis.runs.scheduler import Interrupted
from rulekit.analysis.runs.tables import SimulationError
from rulekit.analysis.stats.comparison import Comparison, Difference
from rulekit.analysis.stats.figures import Figure
from rulekit.analysis.stats.simulation import Simulation

__all__ = [
    "Comparison",
    "Difference",
    "Exploration",
    "Figure",
    "Interrupted",
    "Simulation",
    "SimulationError",
    "compare",
    "explore",
    "report",
    "simulate",
    "sweep",
]
