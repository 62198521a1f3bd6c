"""A whole game from a few drawn values, since a draw for every move would overrun Hypothesis."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from rulekit.engine.game import Match
from rulekit.engine.moves import Move

Mover = Callable[[Match], tuple[int, Move] | None]
"""Gives the next seat and its move, or None to stop."""

LONGEST = 2_000
"""A game is followed for no more moves than this."""
_SLIPS = 0.1


@dataclass(frozen=True)
class Plan:
    """Each of `prefix` picks among all the legal moves of all seats. The seed decides the rest."""

    seed: int
    prefix: tuple[int, ...] = ()
    strategy: str | None = None

    def mover(self) -> Mover:
        luck, prefix = Random(self.seed), iter(self.prefix)

        def next_move(match: Match) -> tuple[int, Move]:
            if (pick := next(prefix, None)) is not None:
                moves = [(seat, move) for seat in match.to_move for move in match.legal_ids(seat)]
                seat, number = moves[pick % len(moves)]
                return seat, match.game.move(number)
            seat = luck.choice(match.to_move)
            if self.strategy is not None and luck.random() >= _SLIPS:
                return seat, luck.choice(match.preferred(seat, self.strategy))
            return seat, match.game.move(luck.choice(match.legal_ids(seat)))

        return next_move


def following(script: Sequence[tuple[int, Move]]) -> Mover:
    """Makes each move for whoever can. Where nobody can, one of the same action, or the first."""
    remaining = iter(script)

    def next_move(match: Match) -> tuple[int, Move] | None:
        wanted = next(remaining, None)
        if wanted is None:
            return None
        seat, move = wanted
        return max(
            ((asked, legal) for asked in match.to_move for legal in match.legal(asked)),
            key=lambda at: (at[1].action == move.action, at[1].words == move.words, at[0] == seat),
        )

    return next_move
