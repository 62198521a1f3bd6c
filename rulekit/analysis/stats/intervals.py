"""How far an estimate may be off. `risk` is the chance that an interval misses the truth."""

from functools import lru_cache
from math import cos, hypot, pi, sin, sqrt, tan
from statistics import NormalDist

from rulekit.analysis.stats.spreads import Spread

Interval = tuple[float, float]
RISK = 0.05


def normal_reach(risk: float) -> float:
    return NormalDist().inv_cdf(1 - risk / 2)


@lru_cache(maxsize=256)
def student_reach(risk: float, freedom: int) -> float:
    """How many standard errors a two-sided interval spans on each side."""
    if freedom > 100:
        z = normal_reach(risk)
        terms = (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96
        return z + terms[0] / freedom + terms[1] / freedom**2
    low, high = 0.0, pi / 2
    for _ in range(50):
        angle = (low + high) / 2
        low, high = (angle, high) if _student_within(angle, freedom) < 1 - risk else (low, angle)
    return sqrt(freedom) * tan(low)


def _student_within(angle: float, freedom: int) -> float:
    """The chance that |t| is below sqrt(freedom) * tan(angle), by its finite series."""
    is_odd = freedom % 2
    term, series = cos(angle) if is_odd else 1.0, 0.0
    for power in range(is_odd, freedom - 1, 2):
        series += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    return 2 / pi * (angle + sin(angle) * series) if is_odd else sin(angle) * series


def mean_interval(spread: Spread, risk: float = RISK) -> Interval | None:
    """Student's interval. One game has none."""
    if spread.count < 2:
        return None
    reach = student_reach(risk, spread.count - 1) * sqrt(spread.variance / spread.count)
    return spread.mean - reach, spread.mean + reach


def rate_interval(spread: Spread, risk: float = RISK) -> Interval:
    """Wilson's interval, which stays honest near 0 and 1."""
    rate, z, trials = spread.mean, normal_reach(risk), float(spread.count)
    if spread.scale > 1 and spread.variance:
        # A share of several seats varies less than one seat's wins, as if from more games.
        trials *= max(1.0, rate * (1 - rate) / spread.variance)
    centre = (rate + z * z / (2 * trials)) / (1 + z * z / trials)
    reach = z * sqrt(rate * (1 - rate) / trials + (z / trials / 2) ** 2) / (1 + z * z / trials)
    return centre - reach if rate > 0 else 0.0, centre + reach if rate < 1 else 1.0


def rate_change_interval(base: Spread, changed: Spread, risk: float) -> Interval:
    """Newcombe's interval, made of the two Wilson intervals."""
    (base_low, base_high), (low, high) = rate_interval(base, risk), rate_interval(changed, risk)
    change = changed.mean - base.mean
    return (
        change - hypot(changed.mean - low, base_high - base.mean),
        change + hypot(high - changed.mean, base.mean - base_low),
    )


def mean_change_interval(base: Spread, changed: Spread, risk: float) -> Interval:
    """Welch's interval. Each side needs two games."""
    # Games that all agree prove little: allow at least that one of them might be off by one.
    sides = [
        (max(side.variance, 1 / (side.count * side.scale**2)) / side.count, side.count - 1)
        for side in (base, changed)
    ]
    variance = sum(part for part, _ in sides)
    freedom = variance**2 / sum(part**2 / own for part, own in sides)
    reach = student_reach(risk, max(1, int(freedom))) * sqrt(variance)
    return changed.mean - base.mean - reach, changed.mean - base.mean + reach
