"""What could be typed at a place."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rulekit.authoring.service import glossary
from rulekit.authoring.service.cursors import NAME, Cursor, bound_names, cursor_at
from rulekit.authoring.service.drafts import Draft, Position, Range
from rulekit.authoring.service.glossary import Kind, Meaning
from rulekit.authoring.service.key_schemas import keys_under
from rulekit.catalogue.documents import stems
from rulekit.compiler.library import standard_library
from rulekit.errors import RulekitError
from rulekit.language.model.box import Var, Zone
from rulekit.language.model.types import Sort, Type
from rulekit.language.syntax.parser import is_name

_OPENERS = {
    "let": "let NAME = VALUE",
    "if": "if CONDITION:",
    "elif": "elif CONDITION:",
    "else": "else:",
    "for": "for NAME in COLLECTION:",
    "while": "while CONDITION:",
    "repeat": "repeat NUMBER:",
    "take turns as": "take turns as NAME:",
    **{word: word for word in ("again", "break", "continue", "return", "end")},
}
_JOINERS = ("and", "or", "not", "in", "if", "else", "for", "where", "from", "to", "must", "may")
_WORDS_OF_A_KEY = {"seen_by": ("everyone", "owner", "others", "nobody"), "per": ("player",)}
_SECTIONS_OF_A_KEY = {
    "holds": ("pieces", "dice"),
    "while in": ("zones",),
    "per": ("zones", "enums", "pieces"),
}


@dataclass(frozen=True)
class Completion:
    """`text` goes in place of `range`. Those that fit best come first."""

    text: str
    kind: Kind
    detail: str
    doc: str
    range: Range


def completions(draft: Draft, at: Position) -> list[Completion]:
    """All that fits the place, whatever has been typed of the word: editors narrow it down."""
    cursor = cursor_at(draft, at)
    if cursor.is_in_prose:
        return []
    place = cursor.range
    if cursor.is_at_a_key:
        found = _keys(draft, cursor)
    elif cursor.path in (("variant_of",), ("requires",), ("conflicts",)):
        found = _files(draft, cursor)
        typed = len(re.split(r"[^\w-]", cursor.before)[-1])
        place = Range(Position(place.start.line, place.start.column - typed), place.end)
    elif cursor.before.endswith(".") and not cursor.before.endswith(".."):
        found = _fields(draft, cursor)
    else:
        found = _names(draft, cursor)
    unique = {each.name: each for each in reversed([*found])}
    return [Completion(m.name, m.kind, m.detail, m.doc, place) for m in reversed(unique.values())]


def _is_variant(draft: Draft) -> bool:
    return any(line.startswith("variant_of:") for line in draft.lines)


def _keys(draft: Draft, cursor: Cursor) -> Iterator[Meaning]:
    line = draft.lines[cursor.range.start.line]
    colon = "" if re.match(r"(\(.*\))?:", line[cursor.range.end.column :]) else ": "
    for key, doc in keys_under(cursor.path, is_variant=_is_variant(draft)).items():
        yield Meaning(key + colon, "key", "", doc)
    if cursor.path == () and not _is_variant(draft):
        yield Meaning(f"variant_of{colon}", "key", "", "The game that this file changes.")
    is_about_lines = cursor.path in (("before",), ("after",), ("replace",))
    sections = ("rules", "actions") if is_about_lines else cursor.path
    if len(cursor.path) == 1 and (_is_variant(draft) or sections != cursor.path):
        for known in glossary.declared(draft.with_line(cursor.range.start.line, "")):
            if known.section in sections and known.detail != "a label":
                heading = known.detail.rpartition(", ")[0] if colon else ""
                yield Meaning((heading or known.name) + colon, known.kind, known.detail, known.doc)


def _files(draft: Draft, cursor: Cursor) -> Iterator[Meaning]:
    own = (name for name in stems(draft.path.parent) if name != draft.path.stem)
    yield from (Meaning(name, "symbol", "a file beside this one") for name in sorted(own))
    if cursor.path == ("variant_of",):
        yield from (Meaning(g.name, "symbol", g.title, g.summary) for g in draft.catalogue.games())
    elif assembly := draft.with_line(cursor.range.start.line, "").study.assembly:
        try:
            variants = draft.catalogue.variants(assembly.files[0])
        except RulekitError:
            return
        yield from (Meaning(v.name, "symbol", v.title, v.summary) for v in variants)


def _names(draft: Draft, cursor: Cursor) -> Iterator[Meaning]:
    known = [*glossary.declared(draft.understood_around(cursor.range.start.line))]
    key, before = cursor.path[-1] if cursor.path else "", cursor.before
    if cursor.path[:1] in (("zones",), ("vars",), ("pieces",), ("dice",)):
        yield from (Meaning(word, "keyword", "") for word in _WORDS_OF_A_KEY.get(key, ()))
        is_a_zone = key == "start" and cursor.path[0] != "vars"
        if sections := ("zones",) if is_a_zone else _SECTIONS_OF_A_KEY.get(key):
            yield from (each for each in known if each.section in sections)
            return
    if re.search(r"\b(must|may|race to) +$|\bcan\([^(),]*, *$", before) or key == "during":
        yield from (each for each in known if each.kind == "action")
        return
    yield from (
        Meaning(name, "variable", "a name of this rule") for name in bound_names(draft, cursor)
    )
    if cursor.path[:1] != ("rules",):
        yield Meaning("me", "variable", "the player who acts")
    if cursor.path[2:3] == ("effects",):
        yield Meaning("this", "variable", "the piece that has this effect")
    opens = cursor.holds_statements and (not before.strip() or before.rstrip().endswith(":"))
    if opens:
        yield from (each for each in known if each.kind == "rule")
        yield from glossary.of_the_library(draft, "statements")
        yield from (Meaning(word, "keyword", form) for word, form in _OPENERS.items())
    yield from (each for each in known if each.kind in ("variable", "function"))
    yield from glossary.of_the_library(draft, "names")
    if not opens:
        yield from (each for each in known if each.kind == "symbol" and is_name(each.name))
        yield from (Meaning(word, "keyword", "") for word in (*_JOINERS, "true", "false", "none"))


def _fields(draft: Draft, cursor: Cursor) -> Iterator[Meaning]:
    """Those of what stands before the dot, or all if its type can't be told."""
    probe, kind = _receiver(draft, cursor)
    probe = probe if probe.study.game else draft.understood_around(cursor.range.start.line)
    library = standard_library().fields
    if game := probe.study.game:
        owners: list[Var | Zone] = [*game.box.vars.values(), *game.box.zones]
        fitting = {
            owner.name
            for owner in owners
            if any(kind is None or key.type.sort is kind.sort for key in owner.per)
        }
        yield from (
            each
            for each in glossary.declared(probe)
            if each.name in fitting and each.section in ("vars", "zones")
        )
        is_a_piece = kind is None or kind.sort is Sort.PIECE
        kinds = [
            k.name for k in game.box.kinds if is_a_piece and (not kind or k.index in kind.members)
        ]
        yield from (each for each in glossary.printed_fields(probe) if each.section in kinds)
    for each in glossary.of_the_library(draft, "fields"):
        if kind is None or kind.sort in library[each.name].receivers:
            yield each


def _receiver(draft: Draft, cursor: Cursor) -> tuple[Draft, Type | None]:
    """The line is finished in some way, so that the checker gets to what is before the dot."""
    number, dot = cursor.range.start.line, cursor.range.start.column - 1
    line = draft.lines[number]
    rest = line[cursor.range.end.column :]
    probe = draft.with_line(
        number, line[:dot] + (rest if rest.strip(" )]") else _ending(draft, cursor))
    )
    game, end = probe.study.game, Position(number, dot)
    found = [
        (syntax.span.start, term.type)
        for syntax, term in (game.annotations.terms.items() if game else ())
        if syntax.kind in ("name", "field", "index", "call")
        and probe.owns(syntax.span)
        and syntax.span.line == number + 1
        and probe.range_of(syntax.span).end == end
        and term.type.sort is not Sort.UNKNOWN
    ]
    return probe, min(found, key=lambda each: each[0])[1] if found else None


def _ending(draft: Draft, cursor: Cursor) -> str:
    code, closers = cursor.before[:-1], ""
    for sign in re.sub(r'"[^"]*"', "", code):
        closers = {"(": ")", "[": "]"}.get(sign, "") + (closers[1:] if sign in ")]" else closers)
    if not cursor.holds_statements:
        return closers
    last = re.split(r"^(?:if|elif|else|for|while|repeat|take)\b[^:]*: *", code)[-1]
    if re.match(r"(if|elif|for|while|repeat|take)\b", last):
        number = cursor.range.start.line
        below = next((line for line in draft.lines[number + 1 :] if line.strip()), "")
        indents = [len(line) - len(line.lstrip()) for line in (draft.lines[number], below)]
        return closers + (":" if indents[1] > indents[0] else ": return")
    if re.match(r"(move|show)\b(?!.* to )", last):
        return f"{closers} to none"
    if re.match(r"swap\b(?!.* with )", last):
        return f"{closers} with none"
    return closers + " = 0" * bool(re.fullmatch(rf"{NAME}[\w.\[\]]*", last))
