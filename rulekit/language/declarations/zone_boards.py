"""Gives each zone that has slots its board."""

from rulekit.diagnostics import respell
from rulekit.identities import frozen_node
from rulekit.language.declarations import shapes
from rulekit.language.declarations.domains import Domains
from rulekit.language.declarations.maps import read_map
from rulekit.language.model import boards
from rulekit.language.model.boards import Board
from rulekit.language.model.box import Shape
from rulekit.language.syntax.parser import canonical
from rulekit.language.syntax.tree import Findings, Mistake
from rulekit.source.names import ONE_OF_THESE
from rulekit.source.nodes import Mapping

_NEEDS = {
    "without": ("grid", "hexagons"),
    "grows": ("grid", "hexagons"),
    "links": ("map",),
    "stack": ONE_OF_THESE["zones"],
}
_PLAIN: tuple[Shape, ...] = ("line", "ring", "grid")


@frozen_node
class Slots:
    board: Board
    shape: Shape = "map"
    fields: tuple[Mapping, ...] = ()
    link_fields: tuple[Mapping, ...] = ()
    part_of: str | None = None
    """The zone whose edges or corners these are."""


def making_key(zone: Mapping) -> str | None:
    return next((key for key in ONE_OF_THESE["zones"] if zone.get(key)), None)


class ZoneBoards:
    """A board is read when it is first needed, as edges may be declared before what has them."""

    def __init__(self, zones: dict[str, Mapping], domains: Domains, findings: Findings) -> None:
        self._zones, self._domains, self._findings = zones, domains, findings
        self._read: dict[str, Slots | None] = {}

    def of(self, name: str) -> Slots | None:
        if name not in self._read:
            self._read[name] = self._slots(self._zones[name])
        return self._read[name]

    def require_link_fields_kept(self) -> None:
        edged = {canonical(zone.text("edges")) for zone in self._zones.values()}
        for name, slots in self._read.items():
            keys = [key for row in slots.link_fields for key, _ in row] if slots else []
            if keys and name not in edged:
                hint = (
                    f"to read it, make the links places: add the zone `routes: {{edges: {name}}}`"
                )
                self._findings.warn(keys[0].span, f"no rule can read `{keys[0].text}`", hint)

    def _slots(self, zone: Mapping) -> Slots | None:
        key, domains = making_key(zone), self._domains
        for extra, keys in _NEEDS.items():
            if zone.get(extra) and key not in keys:
                hint = f"add {' or '.join(f'`{word}`' for word in keys)}, or leave it out"
                raise Mistake(zone.entry(extra)[0].span, f"`{extra}` doesn't fit this zone", hint)
        if key is None:
            return None
        if key in ("edges", "corners"):
            return self._part(zone, key)
        if key == "map":
            found = read_map(zone, domains, self._findings)
            return Slots(found.board, "map", found.slot_fields, found.link_fields)
        written = zone.entry(key)[1]
        if key in ("line", "ring"):
            board = shapes.read_line(written, domains, wraps=key == "ring")
        else:
            board = (shapes.read_grid if key == "grid" else shapes.read_hexagons)(written, domains)
        if holes := zone.lines("without"):
            return Slots(shapes.with_holes(board, holes))
        grows = zone.text("grows").lower() == "true"
        return Slots(board, next((plain for plain in _PLAIN if plain == key and not grows), "map"))

    def _part(self, zone: Mapping, key: str) -> Slots:
        name, span = canonical(zone.text(key)), zone.entry(key)[1].span
        fitting = ("grid", "hexagons", *["map"] * (key == "edges"))
        known = [other for other, node in self._zones.items() if making_key(node) in fitting]
        if name not in known:
            hint = f"name a zone that has {' or '.join(f'`{word}`' for word in fitting)}"
            message = f"`{name}` has no {key}" if name in self._zones else f"`{name}` is not a zone"
            near = None if name in self._zones else respell(span, name, known)
            raise Mistake(span, message, near or hint)
        if per := zone.get("per"):
            message = f"there are {key} for each `{name}` anyway"
            raise Mistake(per.span, message, "leave `per` out here")
        whole = self.of(name)
        assert whole
        if key == "corners":
            return Slots(boards.corners_of(whole.board), part_of=name)
        if not whole.board.offsets and not whole.board.links:
            raise Mistake(span, f"`{name}` has no links, and so no edges", "give it `links`")
        return Slots(boards.edges_of(whole.board), fields=whole.link_fields, part_of=name)
