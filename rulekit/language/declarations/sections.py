"""Reads the sections of a ruleset that say what is in the box."""

import re
from collections import Counter
from collections.abc import Iterator
from collections.abc import Mapping as MappingOf
from dataclasses import replace
from itertools import product

from rulekit import limits
from rulekit.diagnostics import Span, did_you_mean
from rulekit.language.declarations import piece_kinds, settings
from rulekit.language.declarations.cells import Cells
from rulekit.language.declarations.constants import Constants
from rulekit.language.declarations.domains import Domains
from rulekit.language.declarations.faces import with_faces
from rulekit.language.declarations.lookalikes import lookalike_warnings
from rulekit.language.declarations.maps import fields_as_vars
from rulekit.language.declarations.seen_by import read_seen_by
from rulekit.language.declarations.shapes import require_distinct
from rulekit.language.declarations.titled_pieces import TitledPieces, fields_read
from rulekit.language.declarations.zone_boards import Slots, ZoneBoards, making_key
from rulekit.language.model import types
from rulekit.language.model.box import Box, Die, Domain, Kind, Option, Var, Zone
from rulekit.language.model.types import Sort, Type
from rulekit.language.syntax.parser import canonical, require_name
from rulekit.language.syntax.tree import Findings, Mistake
from rulekit.source.names import bare_name
from rulekit.source.nodes import Mapping, Node, Scalar, Sequence, leaves


def read_box(
    root: Mapping, players: object, options: MappingOf[str, object], findings: Findings
) -> tuple[Box, set[str]]:
    """The box, and the names that its declarations use."""
    allowed = range(0)
    with findings.catching():
        allowed = settings.player_range(root)
    findings.raise_errors()
    settings.require_known_options(root, options)
    count = settings.chosen_players(root.text("name"), allowed, players)
    findings.warnings += lookalike_warnings(root) + piece_kinds.uncounted_rows(root)
    reader = _Reader(root, count, findings)
    return reader.read(allowed, options), reader.constants.used


def fields_of(node: Node) -> Mapping:
    return node if isinstance(node, Mapping) else Mapping((), node.span)


class _Reader:
    def __init__(self, root: Mapping, players: int, findings: Findings) -> None:
        self.root, self.players, self.findings = root, players, findings
        defines = {canonical(k.text): v for k, v in root.section("define") if isinstance(v, Scalar)}
        self.constants = Constants(players, defines)
        self.constants.absent |= {line.text.rpartition(".")[2] for line in root.lines("absent")}
        self.domains = Domains(players, self.constants)
        self.spans: dict[str, Span] = {}
        self.options: dict[str, Option] = {}
        self.settings: dict[str, tuple[Type, int]] = {}
        self.enums: dict[str, Domain] = {}
        self.dice: dict[str, Die] = {}
        self.kinds: list[Kind] = []
        self.starts: list[Scalar] = []
        self._kind_nodes: list[Mapping] = []
        self.zones: list[Zone] = []
        self._zone_nodes: dict[str, Mapping] = {}
        self._boards = ZoneBoards(self._zone_nodes, self.domains, findings)
        self.vars: dict[str, Var] = {}
        self.titles: dict[str, str] = {}
        self.yielding: set[str] = set()
        self.things: dict[str, Domain] = {}
        """The pieces of each kind and the slots of each zone."""

    def read(self, allowed: range, chosen: MappingOf[str, object]) -> Box:
        self._options_and_enums(chosen)
        self.findings.raise_errors()
        for section in ("dice", "pieces"):
            for name, node in self._declared(section):
                with self.findings.catching():
                    self._kind_or_die(name, fields_of(node), section == "dice")
        self.findings.raise_errors()
        self._zones()
        self.findings.raise_errors()
        implied = Mapping(tuple(self._implied_vars()), self.root.span)
        self.constants.used |= {canonical(key.text) for key, _ in implied}
        for name, node in (*self._declared("vars"), *self._named(implied)):
            with self.findings.catching():
                self._var(name, node)
        box = self._box(allowed)
        self.findings.raise_errors()
        return box

    def _declared(self, section: str) -> Iterator[tuple[str, Node]]:
        return self._named(self.root.section(section))

    def _named(self, entries: Mapping) -> Iterator[tuple[str, Node]]:
        for key, node in entries:
            name = None
            with self.findings.catching():
                if earlier := self.spans.get(canonical(key.text)):
                    message = f"the name `{key.text}` is already taken, at {earlier}"
                    raise Mistake(key.span, message, "rename one of them")
                name = require_name(key.text, key.span)
            if name:
                self.spans[name] = key.span
                yield name, node

    def _options_and_enums(self, chosen: MappingOf[str, object]) -> None:
        enums = list(self._declared("enums"))
        options = {canonical(key.text) for key, _ in self.root.section("options")}
        # Plain lists come first, so that an option can be one of them.
        plain = {name for name, node in enums if _is_plain_list(node, options)}
        for name, node in enums:
            if name in plain:
                self._enum(name, node)
        for name, node in self._declared("options"):
            with self.findings.catching():
                option = settings.read_option(name, node, self.constants, chosen)
                self.options[name], self.constants.names[name] = option, option.value
                self.constants.options.add(name)
                domain = self.domains.of((*(option.one_of or ()), option.value), node.span)
                value = domain.values[-1]
                is_number = domain.type.sort is Sort.NUMBER
                self.settings[name] = (
                    types.number(value, value) if is_number else domain.type,
                    value,
                )
        self.findings.raise_errors()
        for name, node in enums:
            if name not in plain:
                self._enum(name, node)

    def _enum(self, name: str, node: Node) -> None:
        with self.findings.catching():
            values = self.constants.names[name] = self.constants.collection(node)
            self.enums[name] = self.domains.of(values, node.span)
            require_distinct(values, node.span)

    def _kind_or_die(self, name: str, node: Mapping, is_die: bool) -> None:
        start = node.scalar("start")
        if is_die and not start and not node.get("copies"):
            faces = self.domains.read(node.get("faces") or node)
            self.dice[name] = Die(name, len(self.dice), faces)
            return
        if not start:
            hint = "add `start:` with the name of a zone"
            raise Mistake(self.spans[name], f"`{name}` have nowhere to start", hint)
        zones = {canonical(key.text): zone for key, zone in self.root.section("zones")}
        if (zone := zones.get(canonical(start.text))) is None:
            hint = did_you_mean(start.text, zones) or "declare it under `zones`"
            raise Mistake(start.span, f"`{start.text}` is not a zone", hint)
        sets = piece_kinds.sets_needed(node, fields_of(zone), self.domains)
        if node.get("rows"):
            kind = self._titled_kind(name, node, sets)
        else:
            kind = piece_kinds.read_kind(name, node, self.kinds, sets, self.domains)
        self.kinds.append(replace(kind, turns=canonical(node.text("turns")) or None))
        self._kind_nodes.append(node)
        self.starts.append(start)
        first, copies = kind.pieces.start, node.scalar("copies")
        if copies and copies.value == 0 and copies.span.file == self.root.span.file:
            hint = "give them at least one copy"
            self.findings.warn(copies.span, f"there are no `{name}` at all", hint)
        piece = Type(Sort.PIECE, first, max(first, kind.pieces.stop - 1), (kind.index,))
        self.things[name] = Domain(piece, kind.pieces)

    def _titled_kind(self, name: str, node: Mapping, sets: int) -> Kind:
        symbols, known = self.constants.symbols, set(self.domains.symbol_ids)
        cells = Cells(self.constants, self.findings, symbols - self.yielding, self.titles)
        pieces = TitledPieces(node, fields_read(self.root), self.domains, cells)
        kind = pieces.kind(name, self.kinds, sets)
        self.yielding |= symbols - known
        return kind

    def _zones(self) -> None:
        """In the order in which places are numbered."""
        self._zone_nodes.update((name, fields_of(node)) for name, node in self._declared("zones"))
        ranks = {}
        for name, node in self._zone_nodes.items():
            with self.findings.catching():
                ranks[name] = (not making_key(node), self._stack(node) > 0)
        for name in sorted(ranks, key=ranks.__getitem__):
            with self.findings.catching():
                self._zone(name, self._zone_nodes[name])
        self._boards.require_link_fields_kept()
        self.constants.used |= {zone.part_of for zone in self.zones if zone.part_of}

    def _zone(self, name: str, node: Mapping) -> None:
        slots = self._boards.of(name)
        per = self._per(self._zone_nodes[slots.part_of] if slots and slots.part_of else node)
        seen_by = read_seen_by(self.root, name, node, has_owner=self.domains.players in per)
        kinds = {kind.name: kind.index for kind in self.kinds}
        listed = node.lines("holds")
        gone = self.constants.absent - kinds.keys()
        for held in listed:
            if held.text not in gone and canonical(held.text) not in kinds:
                hint = did_you_mean(held.text, kinds) or "declare it under `pieces`"
                raise Mistake(held.span, f"`{held.text}` is not a kind of piece", hint)
        holds = [kinds[canonical(k.text)] for k in listed if k.text not in gone]
        # Or the slot of each piece on a board might be one of its edges, and no path could begin.
        if not listed and not (slots and slots.part_of):
            holds = [*kinds.values()]
        first = self.zones[-1].places.stop if self.zones else 0
        zone = Zone(name, len(self.zones), "pile", tuple(sorted({*holds})), per, seen_by, first)
        if slots:
            zone = self._with_slots(zone, node, slots)
        if zone.places.stop > limits.PLACES:
            message = f"a game can't have more than {limits.PLACES:,} slots and piles"
            raise Mistake(self.spans[name], message)
        self.zones.append(zone)
        sort = Sort.SLOT if slots else Sort.PILE
        place = Type(sort, zone.places[0], zone.places[-1], zones=(zone.index,))
        if slots or per:
            at = per.index(self.domains.players) if self.domains.players in per else None
            every = product(*(key.values for key in per))
            owners = [keys[at] for keys in every for _ in range(zone.size) if at is not None]
            self.things[name] = Domain(place, zone.places, tuple(owners))

    def _with_slots(self, zone: Zone, node: Mapping, slots: Slots) -> Zone:
        return replace(
            zone,
            shape=slots.shape,
            board=slots.board,
            stack=self._stack(node),
            grows=node.text("grows").lower() == "true",
            part_of=slots.part_of,
        )

    def _stack(self, zone: Mapping) -> int:
        written = zone.get("stack")
        most = self.constants.number(written, "`stack`", 1, limits.PIECES) if written else 1
        return most if most > 1 else 0

    def _implied_vars(self) -> Iterator[tuple[Scalar, Mapping]]:
        """The fields of a map's slots and links, and how tiles are turned."""
        for zone in self.zones:
            if slots := self._boards.of(zone.name):
                yield from fields_as_vars(slots.fields, zone.name)
        for kind, node in zip(self.kinds, self._kind_nodes, strict=True):
            if name := node.scalar("turns"):
                with self.findings.catching():
                    yield name, piece_kinds.rotation_var(kind, name)

    def _per(self, node: Mapping) -> tuple[Domain, ...]:
        things = {name: d for name, d in self.things.items() if d.type.sort is not Sort.PILE}
        known = dict.fromkeys(("player", "players"), self.domains.players) | self.enums | things
        for key in node.lines("per"):
            self.constants.used.add(canonical(key.text))
            if canonical(key.text) not in known:
                raise Mistake(
                    key.span,
                    f"there can't be one for each `{key.text}`",
                    did_you_mean(key.text, known)
                    or "`per` takes `player`, an enum, a kind of piece or a zone with slots",
                )
        return tuple(known[canonical(key.text)] for key in node.lines("per"))

    def _var(self, name: str, node: Node) -> None:
        fields = fields_of(node)
        start = fields.get("start") if node is fields else node
        if isinstance(start, Scalar) and start.value is None:
            start = None
        one_of = None
        if allowed := fields.get("one_of"):
            named = canonical(fields.text("one_of"))
            self.constants.used.add(named)
            one_of = self.things.get(named) or self.domains.read(allowed)
            starts = [value.text for value in leaves(start)]
            has_gaps = not starts or "none" in starts or isinstance(start, Mapping)
            kind = one_of.type
            if kind.sort is not Sort.FLAG and (kind.sort is not Sort.NUMBER or has_gaps):
                kind = kind.or_none
        else:
            kind = self._plain_type(leaves(start))
        per = self._per(fields)
        seen_by = read_seen_by(self.root, name, fields, has_owner=any(k.owners for k in per))
        var = Var(name, len(self.vars), kind, per, one_of, start, self.spans[name], seen_by)
        if var.is_secret and any(key.type.sort is Sort.PIECE for key in per):
            hint = "delete `seen_by`, and keep the piece in a zone that is hidden"
            raise Mistake(var.span, "a piece's own var is seen with the piece", hint)
        if sum(other.size for other in self.vars.values()) + var.size > limits.STATE_CELLS:
            raise Mistake(var.span, f"a game can't keep more than {limits.STATE_CELLS:,} values")
        self.vars[name] = var

    def _plain_type(self, starts: list[Scalar]) -> Type:
        if not starts:
            return types.NUMBER
        text = canonical(starts[0].text)
        is_symbol = text in self.constants.symbols and not self.constants.knows(text)
        if text == "none" or (is_symbol and not text.lstrip("-").isdigit()):
            hint = "add `one_of`, with the values that it may take"
            raise Mistake(starts[0].span, "a var with no `one_of` is a number or a flag", hint)
        is_flag = isinstance(starts[0].value, bool) or type(self.constants.names.get(text)) is bool
        return types.FLAG if is_flag else types.NUMBER

    def _absent(self) -> frozenset[str]:
        """An absent symbol is a symbol still, though no list has it."""
        for option in self.options.values():
            if option.name in self.constants.used:
                others = {*(option.one_of or ())} - {option.value}
                self.constants.absent |= {word for word in others if isinstance(word, str)}
        names = {
            line.text.rpartition(".")[2] for line in self.root.lines("absent") if "." in line.text
        }
        names |= {*self.spans, *(bare_name(key.text) for key, _ in self.root.section("define"))}
        symbols = self.domains.symbol_ids
        for word in sorted(self.constants.absent - names):
            symbols.setdefault(word, len(symbols))
        return frozenset(self.constants.absent)

    def _box(self, allowed: range) -> Box:
        absent = self._absent()
        box = Box(
            self.players,
            allowed,
            tuple(self.domains.symbol_ids),
            (*self.domains.orders, tuple(range(8))),
            self.options,
            self.settings,
            self.enums,
            self.dice,
            tuple(self.kinds),
            tuple(self.zones),
            self.vars,
            spans=self.spans,
            absent=absent,
            titles=self.titles,
            yielding=frozenset(self.yielding),
        )
        self._require_unambiguous(box)
        keys = [key.type for var in self.vars.values() for key in var.per]
        keys += [key.type for zone in self.zones for key in zone.per]
        box = with_faces(box, {key.members[0] for key in keys if key.sort is Sort.PIECE})
        kinds, taken = [], Counter[int]()
        for kind, start in zip(self.kinds, self.starts, strict=True):
            with self.findings.catching():
                zone = box.zone_named[canonical(start.text)]
                self.constants.used.add(zone.name)
                kinds.append(piece_kinds.with_starts(kind, zone, start, box, taken))
        return replace(box, kinds=tuple(kinds))

    def _require_unambiguous(self, box: Box) -> None:
        for name, span in self.spans.items():
            owner = box.vars.get(name) or box.zone_named.get(name)
            with self.findings.catching():
                is_symbol = name in self.constants.symbols and name not in box.yielding
                if is_symbol and not (owner and owner.per):
                    raise Mistake(span, f"`{name}` is also a symbol", "rename one of them")


def _is_plain_list(node: Node, options: set[str]) -> bool:
    """Whether it can be read before the options are, since it isn't made of them."""
    words = [canonical(item.text) for item in leaves(node) if isinstance(item.value, str)]
    is_of_options = words and all(
        word in options or (re.search(r"[ (]", word) and options & set(re.findall(r"\w+", word)))
        for word in words
    )
    return isinstance(node, Sequence) and not is_of_options
