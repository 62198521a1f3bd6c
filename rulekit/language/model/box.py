"""What is in the box, for one number of players and one choice of options.

Symbols, pieces, faces and places are each numbered from 0. A place is a slot or a pile. Slots
for one piece come first, then slots that hold a stack, which are kept as piles are, and then piles.
A zone with slots is known by the number of its first slot.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from math import prod
from typing import Literal

from rulekit.diagnostics import Span
from rulekit.language.model.boards import COMPASS, DIRECTIONS, Board
from rulekit.language.model.types import Sort, Type, symbols
from rulekit.source.nodes import Node

Shape = Literal["pile", "line", "ring", "grid", "map"]
"""A map is any board that is not one of the plain three."""
SOME = "some"
"""The `seen_by` of a zone or a var for which a condition says who sees it."""


def seat_letter(seat: int) -> str:
    return chr(ord("A") + seat)


@dataclass(frozen=True)
class Domain:
    """Values that are known before play, in the order declared."""

    type: Type
    values: tuple[int, ...] | range
    slot_owners: tuple[int, ...] = ()
    """For the slots of a zone that each player has, whose each is."""

    @property
    def owners(self) -> tuple[int, ...] | range:
        return self.values if self.type.sort is Sort.PLAYER else self.slot_owners


@dataclass(frozen=True)
class Option:
    name: str
    value: int | bool | str
    default: int | bool | str
    one_of: tuple[int | bool | str, ...] | None
    doc: str


@dataclass(frozen=True)
class Die:
    """A die that lies on the table for all to see."""

    name: str
    index: int
    faces: Domain


@dataclass(frozen=True)
class Print:
    """What a piece with a title bears beside its fields."""

    word: str
    """How a move names it. Only its copies share that."""
    title: str
    text: str
    tags: tuple[str, ...]


@dataclass(frozen=True)
class Kind:
    """A kind of piece. Each of `fields` has one value for each piece."""

    name: str
    index: int
    pieces: range
    fields: Mapping[str, Domain]
    die_faces: Domain | None
    starts: tuple[int, ...] = ()
    """The place in which each piece starts."""
    turns: str | None = None
    """For tiles that turn, the var that says by how many steps."""
    prints: tuple[Print, ...] = ()
    """One for each piece, if they have titles."""
    tags: Domain | None = None

    @cached_property
    def facings(self) -> tuple[int, ...]:
        """The directions that are fields of a tile, clockwise."""
        return tuple(way for way, name in enumerate(DIRECTIONS) if name in self.fields)

    @cached_property
    def sides(self) -> tuple[int, ...]:
        """The different values that a die can show."""
        return tuple(dict.fromkeys(self.die_faces.values)) if self.die_faces else ()


@dataclass(frozen=True)
class Face:
    """What a piece looks like. Pieces with the same face can't be told apart."""

    name: str
    """No other face of its kind has it."""
    kind: int
    fields: Mapping[str, tuple[Type, int]]
    short_name: str
    """Its values alone. Nearly always this is its name."""
    spelt_out: frozenset[str] = frozenset()
    """The fields that are named with their values, since the values alone fit another face too."""
    print: Print | None = None

    def value(self, field: str, absent: int) -> int:
        """Of a field, or of one that `tag_field` names."""
        if field.startswith(tag_field("")):
            return bool(self.print and field.removeprefix(tag_field("")) in self.print.tags)
        return self.fields[field][1] if field in self.fields else absent


def tag_field(tag: str) -> str:
    """Checked rules read a tag as a flag, under a name that no field can have."""
    return f"tags.{tag}"


@dataclass(frozen=True)
class Zone:
    name: str
    index: int
    shape: Shape
    holds: tuple[int, ...]
    per: tuple[Domain, ...]
    seen_by: str
    first: int
    board: Board | None = None
    stack: int = 0
    """How many pieces a slot holds, if that is more than one."""
    grows: bool = False
    part_of: str | None = None
    """The zone whose edges or corners these are."""

    @property
    def slots(self) -> Board:
        assert self.board
        return self.board

    @property
    def slot_names(self) -> tuple[str, ...]:
        return self.board.names if self.board else ()

    @property
    def columns(self) -> int:
        return self.board.columns if self.board else 1

    @property
    def rows(self) -> int:
        return self.board.rows if self.board else 1

    @property
    def size(self) -> int:
        """The places in one instance."""
        return len(self.board.names) if self.board else 1

    @property
    def is_heaped(self) -> bool:
        """Whether each of its places holds several pieces."""
        return self.board is None or self.stack > 0

    @property
    def instances(self) -> int:
        return prod(len(key.values) for key in self.per)

    @property
    def places(self) -> range:
        return range(self.first, self.first + self.size * self.instances)


@dataclass(frozen=True)
class Place:
    zone: Zone
    keys: tuple[int, ...]
    owner: int | None
    index: int
    """Which slot of its zone it is."""
    seers: int
    """The seats that always see what lies here, as a mask."""


@dataclass(frozen=True)
class Var:
    name: str
    index: int
    type: Type
    per: tuple[Domain, ...]
    one_of: Domain | None
    start: Node | None
    span: Span
    seen_by: str = "everyone"

    @property
    def size(self) -> int:
        return prod(len(key.values) for key in self.per)

    @property
    def is_secret(self) -> bool:
        return self.seen_by != "everyone"

    @property
    def has_owner(self) -> bool:
        return any(key.owners for key in self.per)

    @property
    def owners(self) -> list[int | None]:
        """For each of its values, the player whose it is."""
        each = (key.owners or [None] * len(key.values) for key in self.per)
        return [next((o for o in owners if o is not None), None) for owners in product(*each)]


@dataclass(frozen=True)
class Box:
    players: int
    player_range: range
    symbols: tuple[str, ...]
    orders: tuple[tuple[int, ...], ...]
    """Every list of symbols that was declared, which says how they compare."""
    options: Mapping[str, Option]
    constants: Mapping[str, tuple[Type, int]]
    enums: Mapping[str, Domain]
    dice: Mapping[str, Die]
    kinds: tuple[Kind, ...]
    zones: tuple[Zone, ...]
    vars: Mapping[str, Var]
    faces: tuple[Face, ...] = ()
    first_face: tuple[int, ...] = ()
    """Each piece's face; for a die, the face of its first side."""
    spans: Mapping[str, Span] = field(default_factory=dict)
    """Where each name was declared."""
    absent: frozenset[str] = frozenset()
    """The symbols and names that a variant or an option has left out of the game, or of a list."""
    titles: Mapping[str, str] = field(default_factory=dict)
    """How each symbol of some `rows` was typed."""
    yielding: frozenset[str] = frozenset()
    """The symbols that only `rows` have. Any other name wins over one of these."""

    @property
    def everyone(self) -> int:
        return (1 << self.players) - 1

    @property
    def player(self) -> Type:
        return Type(Sort.PLAYER, 0, self.players - 1)

    @cached_property
    def symbol_ids(self) -> Mapping[str, int]:
        return {name: number for number, name in enumerate(self.symbols)}

    @cached_property
    def zone_named(self) -> Mapping[str, Zone]:
        return {zone.name: zone for zone in self.zones}

    @cached_property
    def kind_named(self) -> Mapping[str, Kind]:
        return {kind.name: kind for kind in self.kinds}

    @cached_property
    def kind_of(self) -> tuple[Kind, ...]:
        return tuple(kind for kind in self.kinds for _ in kind.pieces)

    @cached_property
    def slot_count(self) -> int:
        """Of the slots that hold one piece at most."""
        return sum(len(zone.places) for zone in self.zones if not zone.is_heaped)

    @cached_property
    def first_pile(self) -> int:
        return sum(len(zone.places) for zone in self.zones if zone.board)

    @cached_property
    def directions(self) -> tuple[int, ...]:
        """Those of the compass, and those that maps have of their own."""
        links = (link for zone in self.zones if zone.board for link in zone.board.links)
        return tuple(sorted({*COMPASS, *(link.direction or 0 for link in links)}))

    @cached_property
    def places(self) -> tuple[Place, ...]:
        return tuple(place for zone in self.zones for place in self._places_of(zone))

    @cached_property
    def has_secrets(self) -> bool:
        hides_pieces = any(zone.seen_by != "everyone" and zone.holds for zone in self.zones)
        return hides_pieces or any(var.is_secret for var in self.vars.values())

    def sure_seers(self, seen_by: str, owner: int | None) -> int:
        own = 0 if owner is None else 1 << owner
        seers = {"everyone": self.everyone, "owner": own, "others": self.everyone & ~own}
        return seers.get(seen_by, 0)

    def _places_of(self, zone: Zone) -> list[Place]:
        places = []
        for keys in product(*(key.values for key in zone.per)):
            typed = zip(zone.per, keys, strict=True)
            owner = next((key for per, key in typed if per.type.sort is Sort.PLAYER), None)
            mask = self.sure_seers(zone.seen_by, owner)
            places += [Place(zone, keys, owner, index, mask) for index in range(zone.size)]
        return places

    def capacity(self, zone: Zone) -> int:
        """Of one pile, or of one stack."""
        pieces = sum(len(self.kinds[kind].pieces) for kind in zone.holds)
        return min(pieces, zone.stack or pieces)

    def piece(self, kinds: tuple[int, ...]) -> Type:
        lo = min(self.kinds[kind].pieces.start for kind in kinds)
        hi = max(self.kinds[kind].pieces.stop for kind in kinds) - 1
        return Type(Sort.PIECE, lo, max(lo, hi), kinds)

    def piece_in(self, place: Type) -> Type | None:
        """The type of a piece that lies in such a place; None if no piece can."""
        kinds = tuple(dict.fromkeys(k for zone in place.zones for k in self.zones[zone].holds))
        if not kinds:
            return None
        return replace(
            self.piece(kinds), zones=place.zones, mine=place.mine, fresh=True, placed=True
        )

    def slot(self, board: Type) -> Type:
        hi = max(self.zones[zone].places.stop for zone in board.zones) - 1
        lo = min(self.zones[zone].first for zone in board.zones)
        return Type(Sort.SLOT, lo, hi, zones=board.zones, mine=board.mine)

    def zones_of(self, piece: Type) -> tuple[Zone, ...]:
        """Where such a piece may lie."""
        if piece.fresh:
            return tuple(self.zones[zone] for zone in piece.zones)
        return tuple(zone for zone in self.zones if set(zone.holds) & set(piece.members))

    def order_of(self, kind: Type) -> tuple[int, ...] | None:
        """The declared list that puts all these symbols in order."""
        if len(kind.members) > 1 and kind.members in self.orders:
            return kind.members
        return next((order for order in self.orders if set(kind.members) <= set(order)), None)

    def symbol(self, name: str) -> Type:
        return symbols((self.symbol_ids[name],))

    def word(self, kind: Type, value: int) -> str:
        """A value as a move's text writes it."""
        if value == kind.none and kind.sort is not Sort.FLAG:
            return "none"
        match kind.sort:
            case Sort.FLAG:
                return "true" if value else "false"
            case Sort.SYMBOL:
                return "_".join(self.symbols[value].split())
            case Sort.PLAYER:
                return seat_letter(value)
            case Sort.PIECE:
                return self.piece_names[value]
            case Sort.SLOT | Sort.PILE:
                return self.place_names[value]
            case Sort.BOARD:
                return self.zone_name(self.places[value])
        return str(int(value))

    def zone_name(self, place: Place) -> str:
        """Names one instance of a zone: `hand-A`."""
        known = place.zone.index, place.keys
        if known not in self._zone_names:
            keys = zip(place.zone.per, place.keys, strict=True)
            words = [place.zone.name, *(self._key_word(per.type, key) for per, key in keys)]
            self._zone_names[known] = "-".join(words)
        return self._zone_names[known]

    @cached_property
    def _zone_names(self) -> dict[tuple[int, tuple[int, ...]], str]:
        return {}

    def _key_word(self, kind: Type, key: int) -> str:
        return (
            self._place_name(self.places[key]) if kind.sort is Sort.SLOT else self.word(kind, key)
        )

    def _place_name(self, place: Place) -> str:
        return "-".join([self.zone_name(place), *place.zone.slot_names[place.index :][:1]])

    @cached_property
    def place_names(self) -> tuple[str, ...]:
        return tuple(map(self._place_name, self.places))

    @cached_property
    def piece_names(self) -> tuple[str, ...]:
        """A name for every single piece, which no view ever shows: `red`, `red/2`, `red/3`."""
        seen: dict[str, int] = {}
        names = []
        for kind, face in zip(self.kind_of, self.first_face, strict=True):
            name = kind.name if kind.sides else self.faces[face].short_name
            seen[name] = seen.get(name, 0) + 1
            names.append(name if seen[name] == 1 else f"{name}/{seen[name]}")
        return tuple(names)

    @cached_property
    def piece_named(self) -> Mapping[str, int]:
        return {name: piece for piece, name in enumerate(self.piece_names)}


def may_be_hidden(zone: Zone, mine: bool) -> bool:
    """Whether `me` may be unable to see into a zone; `mine` when it is surely their own."""
    return zone.seen_by != "everyone" and not (mine and zone.seen_by == "owner")
