"""What the people at a table have settled among themselves, beside the game."""

from collections.abc import Collection
from dataclasses import dataclass


@dataclass(frozen=True)
class TakeBack:
    """A wish to take moves back. It lapses at the next move."""

    seat: int
    kept: int
    """How many moves would stay."""
    made: int
    """How many there were when it was asked."""
    agreed: frozenset[int]


@dataclass(frozen=True)
class Arrangements:
    round: int = 0
    """How many rematches there have been."""
    stand_ins: frozenset[int] = frozenset()
    """The people for whom a bot plays."""
    take_back: TakeBack | None = None

    def open_take_back(self, moves: int) -> TakeBack | None:
        return self.take_back if self.take_back and self.take_back.made == moves else None

    def yet_to_agree(self, people: Collection[int]) -> list[int]:
        agreed = self.take_back.agreed if self.take_back else people
        return [seat for seat in people if seat not in agreed and seat not in self.stand_ins]
