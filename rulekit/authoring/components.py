"""Says in sentences what a game's dice, pieces, zones and vars are."""

from collections import Counter
from collections.abc import Iterable

from rulekit.authoring.annotated import Annotated
from rulekit.authoring.english import alternatives, joined, sentence
from rulekit.authoring.entry_sentences import EntrySentences
from rulekit.diagnostics import counted
from rulekit.engine.labels import Wording, text_of
from rulekit.language.declarations.sections import fields_of
from rulekit.language.english.phrases import indefinite, plural, singular, titled
from rulekit.language.model.box import SOME, Domain, Kind, Var, Zone
from rulekit.language.model.types import Sort, Type
from rulekit.source.nodes import Mapping, Node, Scalar, Sequence

_MOST_NAMED = 24
_SEEN = {
    "everyone": "",
    "owner": "Only its owner sees what lies there.",
    "others": "Everyone but its owner sees what lies there.",
    "nobody": "What lies there is face down.",
}
_VAR_SEEN = {
    "owner": " Only its owner sees it.",
    "others": " Everyone but its owner sees it.",
    "nobody": " Nobody sees it.",
}


def described(section: str, name: str, node: Node, game: Annotated, told: EntrySentences) -> str:
    box, wording, fields = game.box, game.wording, fields_of(node)
    if section == "enums":
        return sentence(_listed(box.enums[name], wording))
    if section == "zones":
        return _zone(box.zone_named[name], fields, wording, told)
    if section == "vars":
        return _var(box.vars[name], fields, wording, told)
    if name in box.dice:
        return f"A die with the faces {_listed(box.dice[name].faces, wording)}."
    return _pieces(box.kind_named[name], wording, told)


def _some(words: Iterable[str], last: str = "and") -> str:
    named = list(words)
    if len(named) > _MOST_NAMED + 6:
        named[_MOST_NAMED - 1 :] = [f"{len(named) - _MOST_NAMED + 1:,} more"]
    return joined(named, last)


def _listed(domain: Domain, wording: Wording, last: str = "and") -> str:
    if domain.type.sort is Sort.NUMBER and " to " in (run := alternatives(domain.values)):
        return run
    return _some((text_of(wording.value(domain.type, value)) for value in domain.values), last)


def _pieces(kind: Kind, wording: Wording, told: EntrySentences) -> str:
    box = wording.box
    faces = Counter(box.first_face[piece] for piece in kind.pieces)
    fields = {
        name: Domain(field.type, tuple(dict.fromkeys(field.values)))
        for name, field in kind.fields.items()
    }
    rows = Counter(zip(*(field.values for field in kind.fields.values()), strict=True))
    combinations, copies = 1, set(rows.values())
    for field in fields.values():
        combinations *= len(field.values)
    which = ""
    if kind.die_faces:
        which = f", with the faces {_listed(kind.die_faces, wording)}"
    elif len(copies) == 1 and len(rows) == combinations > 1:
        each = [
            "player"
            if field.type.sort is Sort.PLAYER
            else f"{singular(wording.label(name))} ({_listed(field, wording)})"
            for name, field in fields.items()
        ]
        lead = "for each" if each == ["player"] else "of each" + " combination of" * bool(each[1:])
        which = f": {min(copies):,} {lead} {joined(each)}"
    elif fields:
        named = Counter[str]()
        for face, count in faces.items():
            named[wording.face_labels[face]] += count
        which = ": " + _some(f"{n:,} × {label}" if n > 1 else label for label, n in named.items())
    if not kind.pieces:
        return "There are none with these settings."
    zone = box.places[kind.starts[0]].zone
    begin = "They start" if len(kind.pieces) > 1 else "It starts"
    owned = any(key.type.sort is Sort.PLAYER for key in zone.per)
    speaker, count = told.voice.speaker, len(kind.pieces)
    whose = "their own player's" if owned else "their own" if zone.per else "the"
    is_pile = zone.shape == "pile"
    place = speaker.named(
        zone.name, Type(Sort.PILE if is_pile else Sort.BOARD, zones=(zone.index,))
    )
    where = f"{'in' if is_pile or zone.per else 'on'} {whose} {place}"
    things = f"{count:,} {_kind(kind.index, told)}"
    if count == 1:
        things = indefinite(singular(_kind(kind.index, told)))
    return f"{sentence(things + which)} {begin} {where}."


def _kind(index: int, told: EntrySentences) -> str:
    speaker = told.voice.speaker
    return plural(speaker.of_kind(speaker.box.piece((index,))))


def _per(keys: tuple[Domain, ...], told: EntrySentences) -> str:
    each = [_one_of(key.type, told) for key in keys]
    if len(each) == 2 and each[0] == each[1]:
        return f" for each pair of {plural(each[0])}"
    return " for each " + " and each ".join(each) if each else ""


def _one_of(kind: Type, told: EntrySentences) -> str:
    speaker = told.voice.speaker
    noun, zones = speaker.of_kind(kind), [speaker.box.zones[zone].name for zone in kind.zones]
    if kind.sort is Sort.SLOT and noun == "space":
        return f"space of the {joined(map(speaker.label, zones), 'or')}"
    return noun


def _zone(zone: Zone, fields: Mapping, wording: Wording, told: EntrySentences) -> str:
    spaces = counted(zone.size, "space")
    is_named = zone.shape in ("line", "ring") or (zone.board and zone.board.form == "point")
    if is_named and not zone.slot_names[0].isdigit():
        spaces += f" ({_some(map(wording.label, zone.slot_names))})"
    shapes = {
        "pile": "A pile",
        "line": f"A row of {spaces}",
        "ring": f"A ring of {spaces}",
        "grid": f"A grid of {zone.columns} by {zone.rows} spaces",
        "map": _board(zone, spaces, wording) if zone.board else "",
    }
    held = joined(_kind(kind, told) for kind in zone.holds)
    most = f", up to {zone.stack} on a space" if zone.stack else ""
    holds = f"It holds {held}{most}." if held else ""
    seen = _SEEN[zone.seen_by] if zone.seen_by in _SEEN else told.seers(fields.entry("seen_by")[1])
    per = () if zone.part_of else zone.per
    shape = f"{shapes[zone.shape]}{_per(per, told)}."
    return " ".join(filter(None, [shape, holds, seen]))


def _board(zone: Zone, spaces: str, wording: Wording) -> str:
    form = zone.slots.form
    if zone.part_of:
        return f"The {counted(zone.size, form)} of the {wording.label(zone.part_of)}"
    if form == "point":
        return f"A map of {spaces}, with {counted(len(zone.slots.links), 'link')}"
    return f"A {'table that grows to' if zone.grows else 'board of'} {counted(zone.size, form)}"


def _var(var: Var, fields: Mapping, wording: Wording, told: EntrySentences) -> str:
    what = "Yes or no" if var.type.sort is Sort.FLAG else "A number"
    if var.one_of and var.type.sort in (Sort.NUMBER, Sort.SYMBOL):
        values = _listed(var.one_of, wording, "or")
        what = f"One of {values}" if var.type.sort is Sort.SYMBOL else f"A number ({values})"
        what += "," if var.per and var.type.sort is Sort.SYMBOL else ""
    elif var.one_of and var.type.sort is not Sort.FLAG:
        what = titled(indefinite(_one_of(var.type, told))) + "," * bool(var.per)
    start = _start(var.start, wording, told) if var.start else "none" if var.one_of else "0"
    seen = _VAR_SEEN.get(var.seen_by, "")
    if var.seen_by == SOME:
        seen = f" {told.seers(fields.entry('seen_by')[1])}"
    return f"{what}{_per(var.per, told)}. At first: {start}.{seen}"


def _start(node: Node, wording: Wording, told: EntrySentences) -> str:
    if isinstance(node, Scalar):
        return told.value(node) or wording.symbol(node.text.strip())
    if isinstance(node, Sequence):
        return _some(_start(item, wording, told) for item in node.items)
    return _some(f"{_start(v, wording, told)} for {wording.symbol(key.text)}" for key, v in node)
