"""Works out the different faces that pieces can show, and gives each a name of its own."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace

from rulekit.language.model.box import Box, Face, Kind, Print
from rulekit.language.model.homonyms import told_apart
from rulekit.language.model.types import Sort, Type

Fields = Mapping[str, tuple[Type, int]]
_Look = tuple[Fields, int | None, Print | None]
"""With the number of the copy, where copies must be told apart."""


def with_faces(box: Box, marked: Collection[int]) -> Box:
    """Pieces of the `marked` kinds carry vars or zones, so each needs a face of its own."""
    faces: list[Face] = []
    first_face: list[int] = []
    for kind in box.kinds:
        rows = [tuple(f.values[n] for f in kind.fields.values()) for n in range(len(kind.pieces))]
        pieces = list(zip(rows, kind.prints or [None] * len(rows), strict=True))
        copies, numbered, known = Counter(pieces), Counter[object](), dict[object, int]()
        looks: list[_Look] = []
        for piece in pieces:
            numbered[piece] += 1
            copy = numbered[piece] if kind.index in marked and copies[piece] > 1 else None
            if (piece, copy) not in known:
                known[piece, copy] = len(faces) + len(looks)
                looks += [(side, copy, piece[1]) for side in _sides(kind, piece[0])]
            first_face.append(known[piece, copy])
        faces += _named(looks, kind, box)
    return replace(box, faces=tuple(faces), first_face=tuple(first_face))


def _sides(kind: Kind, row: tuple[int, ...]) -> list[Fields]:
    typed = zip(kind.fields.items(), row, strict=True)
    fields = {name: (field.type, value) for (name, field), value in typed}
    die = kind.die_faces
    return [fields | {"face": (die.type, side)} for side in kind.sides] if die else [fields]


def _named(looks: list[_Look], kind: Kind, box: Box) -> list[Face]:
    short = [_name(look, (), kind, box) for look in looks]
    namesakes: dict[str, list[Fields]] = {}
    for name, (fields, _, _) in zip(short, looks, strict=True):
        namesakes.setdefault(name, []).append(fields)
    differing = {
        name: frozenset(f for f in first if any(other[f] != first[f] for other in others))
        for name, (first, *others) in namesakes.items()
    }
    longer = [_name(look, differing[n], kind, box) for n, look in zip(short, looks, strict=True)]
    return [
        Face(name, kind.index, fields, short_name, differing[short_name], printed)
        for name, short_name, (fields, _, printed) in zip(
            told_apart(short, longer), short, looks, strict=True
        )
    ]


def _name(look: _Look, spelt_out: Collection[str], kind: Kind, box: Box) -> str:
    fields, copy, printed = look
    words = [printed.word] if printed else []
    for field, (type_, value) in () if printed else fields.items():
        if type_.sort is Sort.FLAG:
            words += [field] * value
        elif value != type_.none:
            words += [field] * (field in spelt_out) + [box.word(type_, value)]
    name = "-".join(words) or kind.name
    return f"{name}.{copy}" if copy else name
