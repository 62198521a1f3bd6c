"""What one choice is worth, and how skilled play uses it."""

from dataclasses import dataclass, replace

from rulekit.analysis.reviews.estimates import Estimate
from rulekit.analysis.reviews.subjects import Subject
from rulekit.analysis.runs.tallies import Tally

_RARE = 0.02
"""Uses in a game."""
_MOST_GAMES, _OVERLOOKED = 0.8, 0.08


@dataclass(frozen=True)
class Power:
    subject: Subject
    effect: Estimate | None
    """The win rate that a skilled seat loses when it alone is barred from it."""
    cost_of_taking: Estimate | None
    """What it loses when it must take it once, as soon as it can. Only tried if not missed."""
    taken: float
    """The share of the times that skilled play takes it, where there is another move."""
    offers: int
    uses: float
    """By one seat in a game, where there is another move."""
    uses_if_offered: float
    """The same, of the games in which it comes up."""
    uses_if_barred: float
    """A bar holds only while there is another move."""
    is_rare: bool
    comes_at: float
    """The share of a game that is over when it is first on offer. 0 unless it nearly always is."""
    waits: float
    """The share of a game for which it is passed over, before anybody takes it."""

    def is_overlooked(self, risk: float, least: float = _OVERLOOKED) -> bool:
        """The bot shuns it, and yet gains by being made to take it."""
        return bool(self.cost_of_taking and self.cost_of_taking.interval(risk)[1] < -least)


def power_of(subject: Subject, tally: Tally, players: int) -> Power:
    offered, decisions = tally[f"offered {subject}"], tally["moves of learned"]
    barred, urged, made, times = (
        tally.get(f"{how} {subject}") for how in ("barred", "urged", "made anyway", "chosen")
    )
    effect, cost = (Estimate.of(lost, (-1, 1)) if lost else None for lost in (barred, urged))
    chosen = times.total if times else 0
    comes_at, taken_at = (
        first.mean / decisions.mean if (first := tally.get(f"first {how} {subject}")) else 1
        for how in ("offered", "chosen")
    )
    is_rare = chosen < _RARE * decisions.count - 1
    if effect and is_rare:
        # A bar changes only the games in which it is taken, which were counted in far more games.
        effect = replace(effect, error=min(effect.error, (chosen + 1) / decisions.count))
    return Power(
        subject,
        effect,
        cost,
        taken=chosen / offered.total,
        offers=offered.total,
        uses=chosen / decisions.count / players,
        uses_if_offered=chosen / offered.count / players,
        uses_if_barred=made.mean if made else 0.0,
        is_rare=is_rare,
        comes_at=comes_at * (offered.count > _MOST_GAMES * decisions.count),
        waits=taken_at - comes_at,
    )
