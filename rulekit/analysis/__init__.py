"""Measures games: how long and how fair they are, and what a change does to that."""

from rulekit.analysis.comparison import Comparison, Difference
from rulekit.analysis.exploring import Exploration, explore
from rulekit.analysis.figures import Figure
from rulekit.analysis.measuring import compare, simulate, sweep
from rulekit.analysis.page import report
from rulekit.analysis.running import Interrupted
from rulekit.analysis.simulation import Simulation
from rulekit.analysis.tables import SimulationError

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
