"""What the checker knows about a value. In play, every single value is an integer."""

from dataclasses import dataclass, replace
from enum import Enum

from rulekit import limits

INT_MAX = 2**31 - 1
INT_MIN = -INT_MAX
NO_NUMBER = INT_MIN - 1
NO_THING = -1
GROWING_LIST = 500
"""Room for a kept collection whose size is not known before play."""


class Sort(Enum):
    """Each value is how a message calls one of them."""

    NUMBER = "a number"
    FLAG = "true or false"
    SYMBOL = "a symbol"
    PLAYER = "a player"
    PIECE = "a piece"
    SLOT = "a slot"
    PILE = "a pile"
    BOARD = "a zone with slots"
    DIE = "a die"
    VAR = "the name of a var"
    UNDERSIDE = "the underside of a pile"
    MANY = "a collection"
    NONE = "`none`"
    NOTHING = "not a value"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Type:
    sort: Sort
    lo: int = 0
    hi: int = 0
    members: tuple[int, ...] = ()
    """The symbols, or the kinds of piece, that it may be."""
    zones: tuple[int, ...] = ()
    """The zones that a place belongs to, or that a piece was taken from."""
    optional: bool = False
    mine: bool = False
    """It is `me`, or belongs to `me`."""
    fresh: bool = False
    """A piece that can't have left `zones` yet."""
    placed: bool = False
    """A piece that was picked by its position, so onlookers can follow it."""
    item: "Type | None" = None
    capacity: int = 0
    least: int = 0
    distinct: bool = False
    together: bool = False
    """All items are in one pile or on one board."""

    @property
    def none(self) -> int:
        return NO_NUMBER if self.sort is Sort.NUMBER else NO_THING

    @property
    def bounds(self) -> tuple[int, int]:
        return (self.none if self.optional else self.lo), self.hi

    @property
    def most(self) -> int:
        """How many items it may have. A range can have more than any `capacity` says."""
        return self.capacity if self.capacity < limits.COLLECTION else INT_MAX

    @property
    def element(self) -> "Type":
        return self.item or UNKNOWN

    @property
    def present(self) -> "Type":
        return replace(self, optional=False) if self.optional else self

    @property
    def or_none(self) -> "Type":
        return replace(self, optional=True)

    @property
    def kept(self) -> "Type":
        """The type of this value once pieces may have moved."""
        if self.item is not None:
            together = self.together and self.item.sort is not Sort.PIECE
            return replace(self, item=self.item.kept, together=together)
        return replace(self, fresh=False) if self.fresh else self

    @property
    def anyones(self) -> "Type":
        """The type of this value where `me` is someone else."""
        return replace(self, mine=False, item=self.item and self.item.anyones)

    @property
    def sifted(self) -> "Type":
        """The type of some of this collection's items, picked by looking at them."""
        return replace(self, item=replace(self.element, placed=False), least=0)

    def __str__(self) -> str:
        if self.item is None or self.item.sort is Sort.UNKNOWN:
            return self.sort.value
        return f"a collection of {_PLURALS.get(self.item.sort, 'things')}"


_PLURALS = {
    Sort.NUMBER: "numbers",
    Sort.FLAG: "flags",
    Sort.SYMBOL: "symbols",
    Sort.PLAYER: "players",
    Sort.PIECE: "pieces",
    Sort.SLOT: "slots",
    Sort.PILE: "piles",
    Sort.MANY: "collections",
}

UNKNOWN = Type(Sort.UNKNOWN)
NOTHING = Type(Sort.NOTHING)
NONE = Type(Sort.NONE, NO_THING, NO_THING, optional=True)
FLAG = Type(Sort.FLAG, 0, 1)
NUMBER = Type(Sort.NUMBER, INT_MIN, INT_MAX)


def number(lo: int, hi: int) -> Type:
    lo = min(max(lo, INT_MIN), INT_MAX)
    return Type(Sort.NUMBER, lo, max(lo, min(hi, INT_MAX)))


def symbols(members: tuple[int, ...]) -> Type:
    return Type(Sort.SYMBOL, min(members), max(members), members)


def many(
    item: Type, capacity: int, *, least: int = 0, distinct: bool = False, together: bool = False
) -> Type:
    capacity = min(capacity, limits.COLLECTION)
    return Type(
        Sort.MANY,
        item=item,
        capacity=capacity,
        least=min(least, capacity),
        distinct=distinct,
        together=together,
    )


def join(a: Type, b: Type) -> Type | None:
    """The type of a value that may be either, or None if they don't mix."""
    if a == b:
        return a
    if Sort.UNKNOWN in (a.sort, b.sort):
        return UNKNOWN
    if Sort.NONE in (a.sort, b.sort):
        other = b if a.sort is Sort.NONE else a
        return None if other.sort in (Sort.MANY, Sort.FLAG, Sort.NOTHING) else other.or_none
    if a.sort is not b.sort or a.sort in (Sort.DIE, Sort.VAR):
        return None
    item = join(a.item, b.item) if a.item and b.item else None
    if a.item and item is None:
        return None
    return Type(
        a.sort,
        min(a.lo, b.lo),
        max(a.hi, b.hi),
        _union(a.members, b.members),
        _union(a.zones, b.zones),
        a.optional or b.optional,
        a.mine and b.mine,
        a.fresh and b.fresh,
        a.placed and b.placed,
        item,
        max(a.capacity, b.capacity),
        min(a.least, b.least),
        a.distinct and b.distinct,
        a.together and b.together,
    )


def _union(a: tuple[int, ...], b: tuple[int, ...]) -> tuple[int, ...]:
    return b if set(a) < set(b) else tuple(dict.fromkeys(a + b))
