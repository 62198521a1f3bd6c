"""What a rulebook says of each piece that has a title or effects."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from rulekit.authoring.english import joined, sentence, titled
from rulekit.engine.labels import Wording, text_of
from rulekit.language.model.box import Face, Kind
from rulekit.language.model.types import Sort
from rulekit.source.names import WHILE_IN
from rulekit.source.nodes import Mapping, Scalar
from rulekit.source.titles import title_word


@dataclass(frozen=True)
class Card:
    title: str
    name: str
    text: str
    effects: tuple[tuple[str, str], ...]
    """Each with when it happens, and its lines."""


def cards_of(kind: Kind, written: Mapping, wording: Wording) -> Iterator[Card]:
    """After the cards come the effects of tags and of other values."""
    box, section = wording.box, written.section("effects")
    effects = {
        title_word(key.text): _effects(node, section)
        for key, node in section
        if isinstance(node, Mapping)
    }
    copies, unlisted = Counter(kind.prints), dict(effects)
    faces = {
        printed: box.first_face[p] for p, printed in zip(kind.pieces, kind.prints, strict=False)
    }
    for printed, count in copies.items():
        face, word = box.faces[faces[printed]], title_word(printed.title)
        facts = [f"{count:,} copies"] * (count > 1) + [*_facts(face, wording)]
        facts += [wording.symbol(tag).lower() for tag in printed.tags]
        text = f"{sentence(', '.join(facts))} {printed.text}".strip()
        unlisted.pop(word, None)
        yield Card(wording.face_labels[faces[printed]], printed.word, text, effects.get(word, ()))
    tags = {box.symbols[tag] for tag in kind.tags.values} if kind.tags else set()
    titles = {box.symbols[name] for name in kind.fields["name"].type.members} if copies else set()
    for word, own in unlisted.items():
        if word in tags or word not in {*titles, *box.absent}:
            yield Card(titled(wording.symbol(word)), word, "", own)


def _facts(face: Face, wording: Wording) -> Iterator[str]:
    for name, (kind, value) in face.fields.items():
        label = wording.label(name).strip()
        if kind.sort is Sort.FLAG:
            yield from [label] * value
        elif name != "name" and value != kind.none:
            yield f"{label} {text_of(wording.value(kind, value))}"


def _effects(own: Mapping, section: Mapping) -> tuple[tuple[str, str], ...]:
    zones = joined((line.text for line in own.lines(WHILE_IN) or section.lines(WHILE_IN)), "or")
    return tuple(
        (
            f"{WHILE_IN.capitalize()} {zones}, {key.text}"
            if " " in key.text.partition("(")[0].strip()
            else titled(key.text),
            node.text.strip(),
        )
        for key, node in own
        if key.text != WHILE_IN and isinstance(node, Scalar)
    )
