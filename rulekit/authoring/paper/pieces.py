"""Lists what there is to cut out: cards, tiles, tokens, the faces of dice, and markers."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from math import ceil
from random import Random

from rulekit.authoring.paper.painter import Seat, Value
from rulekit.engine.game import Game
from rulekit.engine.state import State
from rulekit.errors import RuleError
from rulekit.language.model.box import Box, Domain, Kind, Print, Var
from rulekit.language.model.types import Sort, Type
from rulekit.look.formats import Look, PieceForm

_FEW_SLOTS = 64
"""On such a board one player may come to hold every slot. On a larger, each gets an even share."""
_TRIAL_GAMES, _TRIAL_MOVES = 3, 150


@dataclass(frozen=True)
class Piece:
    label: str
    fields: Mapping[str, Value] = field(default_factory=dict)
    print: Print | None = None
    owner: Seat | None = None
    name: str = ""
    """As a view has it."""


@dataclass(frozen=True)
class Batch:
    """All the pieces of one kind, each copy by itself."""

    name: str
    form: PieceForm
    pieces: tuple[Piece, ...]
    zones: tuple[str, ...] = ()
    """Where they may lie."""
    has_backs: bool = False
    is_hexagon: bool = False
    is_marker: bool = False
    """It stands for a var."""
    dice: int = 1
    """How many dice its faces are for."""


def batches(game: Game, look: Look) -> list[Batch]:
    box = game.box
    found = [
        *(_of_kind(game, look, kind) for kind in box.kinds),
        *(Batch(die.name, "die", _faces(box, die.faces)) for die in box.dice.values()),
        *(batch for var in box.vars.values() for batch in _markers(game, look, var)),
    ]
    return [batch for batch in found if batch.pieces]


def _of_kind(game: Game, look: Look, kind: Kind) -> Batch:
    box, own = game.box, look["pieces"][kind.name]
    if kind.die_faces:
        return Batch(
            kind.name, "die", _faces(box, kind.die_faces) * len(kind.pieces), dice=len(kind.pieces)
        )
    pieces = []
    for piece, start in zip(kind.pieces, kind.starts, strict=True):
        face, owner = box.faces[box.first_face[piece]], box.places[start].owner
        fields = {name: _value(box, *value) for name, value in face.fields.items()}
        label = game.wording.face_labels[box.first_face[piece]]
        pieces.append(
            Piece(label, fields, face.print, None if owner is None else Seat(owner), face.name)
        )
    zones = [zone for zone in box.zones if kind.index in zone.holds]
    is_hidden = any(zone.seen_by != "everyone" for zone in zones)
    if own["form"] == "card":
        # A board with no `holds` may take any piece, but is seldom meant for the cards.
        written = game.assembly.root.section("zones")
        zones = [zone for zone in zones if written.section(zone.name).get("holds")]
    on_hexagons = any(zone.board and zone.board.form == "hexagon" for zone in zones)
    return Batch(
        kind.name,
        own["form"],
        tuple(pieces),
        tuple(zone.name for zone in zones),
        has_backs=own["form"] == "card" or is_hidden,
        is_hexagon=own["form"] == "tile" and (len(own["facings"]) == 6 or on_hexagons),
    )


def _faces(box: Box, faces: Domain) -> tuple[Piece, ...]:
    return tuple(Piece("", {"face": _value(box, faces.type, value)}) for value in faces.values)


def _markers(game: Game, look: Look, var: Var) -> Iterator[Batch]:
    """Stones for a var that says whose a slot is, and pawns for one that says where they stand."""
    box = game.box
    own, seats = look["vars"][var.name], [*map(Seat, range(box.players))]
    slots = next((key.type for key in var.per if key.type.sort is Sort.SLOT), None)
    if own["style"] == "hidden":
        return
    if slots and var.type.sort is Sort.PLAYER:
        share = var.size if var.size <= _FEW_SLOTS else ceil(var.size / box.players)
        each = _army(game, var) or share
        stones = tuple(Piece("", {"player": seat}) for seat in seats for _ in range(each))
        yield Batch(
            var.name,
            "figure",
            stones,
            tuple(box.zones[z].name for z in slots.zones),
            is_marker=True,
        )
    elif not slots and (var.type.sort is Sort.SLOT or own["style"] == "pawn"):
        owners = [None if seat is None else Seat(seat) for seat in var.owners]
        picture = var.name if var.name in look["art"] else "pawn"
        pawns = [Piece("", {"picture": picture}, owner=seat) for seat in owners]
        if own["offsets"] and not var.has_owner:
            # Where the players choose their colours, there is a pawn of each.
            chosen = [Piece("", {"colour": name}) for name in own["offsets"]]
            seated = [Piece("", {"picture": picture}, owner=seat) for seat in seats]
            pawns = chosen if own["by"] else seated
        zones = [box.zones[z].name for z in var.type.zones] or [*filter(None, [own["on"]])]
        yield Batch(var.name, "figure", tuple(pawns), tuple(zones), is_marker=True)


def _army(game: Game, var: Var) -> int:
    """The most stones that a player starts with, or 0 if in a few random games one gains any."""
    luck, most = Random(0), 0

    def held(state: State) -> Counter[object]:
        slots = (slot for zone in state.full_view()["zones"] for slot in zone.get("slots", ()))
        owners = (slot["vars"].get(var.name) for slot in slots)
        return Counter(str(owner) for owner in owners if owner is not None)

    try:
        for seed in range(_TRIAL_GAMES):
            state = game.start_state(seed)
            last = held(state)
            most = max(most, *last.values(), 0)
            while most and not state.over and state.decisions < _TRIAL_MOVES:
                seat = luck.choice(state.to_move)
                state.play(seat, luck.choice(state.legal_ids(seat)))
                before, last = last, held(state)
                if last - before:
                    return 0
    except RuleError:
        return 0
    return most


def _value(box: Box, kind: Type, value: int) -> Value:
    if kind.sort is Sort.FLAG:
        return bool(value)
    if value == kind.none:
        return None
    if kind.sort is Sort.PLAYER:
        return Seat(value)
    return value if kind.sort is Sort.NUMBER else box.word(kind, value)
