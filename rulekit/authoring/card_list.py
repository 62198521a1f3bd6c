"""What a rulebook says of each piece that has a title or effects."""

from collections import Counter
from collections.abc import Iterator

from rulekit.authoring.annotated import Annotated
from rulekit.authoring.english import sentence
from rulekit.engine.labels import Wording, text_of
from rulekit.identities import frozen_node
from rulekit.language.declarations.effects import Effect
from rulekit.language.declarations.outline import Entry
from rulekit.language.english.phrases import titled
from rulekit.language.model.boards import DIRECTIONS
from rulekit.language.model.box import Face, Kind
from rulekit.language.model.types import Sort
from rulekit.source.nodes import Mapping
from rulekit.source.titles import title_word


@frozen_node
class Card:
    title: str
    name: str
    text: str
    effects: tuple[tuple[Entry, Effect], ...]
    """Each with the rule, the action or the define that it adds to."""


def cards_of(kind: Kind, written: Mapping, game: Annotated) -> Iterator[Card]:
    """After the cards come the effects of tags and of other values."""
    box, wording, outline = game.box, game.wording, game.outline
    entries = (*outline.rules.values(), *outline.actions.values(), *outline.defines.values())
    attached = {id(effect.key): (entry, effect) for entry in entries for effect in entry.effects}
    effects = {
        title_word(key.text): tuple(attached[id(own)] for own, _ in node if id(own) in attached)
        for key, node in written.section("effects")
        if isinstance(node, Mapping)
    }
    copies, unlisted = Counter(kind.prints), dict(effects)
    faces = {
        printed: box.first_face[p] for p, printed in zip(kind.pieces, kind.prints, strict=False)
    }
    for printed, count in copies.items():
        face, word = box.faces[faces[printed]], title_word(printed.title)
        facts = [f"{count:,} copies"] * (count > 1) + [*_facts(face, wording, word)]
        facts += [wording.symbol(tag).lower() for tag in printed.tags]
        text = f"{sentence(', '.join(facts))} {printed.text}".strip()
        unlisted.pop(word, None)
        yield Card(
            titled(wording.face_labels[faces[printed]]), printed.word, text, effects.get(word, ())
        )
    tags = {box.symbols[tag] for tag in kind.tags.values} if kind.tags else set()
    titles = {box.symbols[name] for name in kind.fields["name"].type.members} if copies else set()
    for word, own in unlisted.items():
        if word in tags or word not in {*titles, *box.absent}:
            yield Card(titled(wording.symbol(word)), word, "", own)


def _facts(face: Face, wording: Wording, title: str) -> Iterator[str]:
    """A 0 is worth saying only of the first number, which is mostly a cost."""
    numbers = [name for name, (kind, _) in face.fields.items() if kind.sort is Sort.NUMBER]
    for name, (kind, value) in face.fields.items():
        label = wording.label(name).strip()
        if kind.sort is Sort.FLAG:
            yield from [label] * value
        elif name != "name" and value != kind.none and (value or name not in numbers[1:]):
            said = text_of(wording.value(kind, value))
            if name in DIRECTIONS:
                yield f"{said} to the {label}"
            elif kind.sort is Sort.NUMBER or title_word(said) != title:
                yield f"{label} {said}"
