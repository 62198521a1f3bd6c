"""Puts records into words for one seat. schemas/event.schema.json describes the result."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rulekit.compiler.ir.values import Site
from rulekit.compiler.layout import OUTCOMES, seats_in
from rulekit.compiler.moves import Keys, PieceKeys, SubsetKeys
from rulekit.engine.labels import Part, filled, joined, text_of, words
from rulekit.engine.observation.records import Record
from rulekit.engine.observation.sight import Glimpse, Noted, Sight
from rulekit.engine.runtime import Runtime

Told = tuple[str, list[Part], dict[str, Any]]


def sentence(site: Site, values: tuple[Noted, ...], sight: Sight) -> list[Part]:
    remaining = iter(values)
    return [
        part
        for written in site.parts
        for part in (
            words(written) if isinstance(written, str) else sight.parts(written, next(remaining))
        )
    ]


class Narrator:
    def __init__(self, runtime: Runtime, sight: Sight) -> None:
        self._runtime, self._box, self._wording, self._sight = (
            runtime,
            runtime.box,
            runtime.wording,
            sight,
        )

    def events(self, heard: Sequence[Record], since: int) -> list[dict[str, Any]]:
        return [self.event(heard[index], index) for index in range(len(heard))[since:]]

    def event(self, record: Record, index: int) -> dict[str, Any]:
        kind, parts, details = getattr(self, f"_{record.site.kind}")(record)
        if parts and kind != "say":
            parts[0] = parts[0] | {"text": parts[0]["text"][:1].upper() + parts[0]["text"][1:]}
        is_news = kind == "toss" or (
            kind == "moved"
            and record.site.subject != "chosen"
            and any(self._sight.is_among(piece.seers) for piece, _ in record.pieces)
        )
        if record.after in self._wording.tell and not is_news:
            details["detail"] = True
        return {"index": index, "kind": kind, "text": text_of(parts), "parts": parts, **details}

    def _seats(self, mask: int) -> list[Part]:
        return joined([self._wording.seat(seat) for seat in seats_in(mask)], "nobody")

    def _turn(self, record: Record) -> Told:
        seat, number = record.numbers
        parts = words("It is ") + self._wording.seat(seat) + words("'s turn.")
        return "turn", parts, {"seat": seat, "number": number}

    def _move(self, record: Record) -> Told:
        sight, (seat, number) = self._sight, record.numbers
        moves, kinds = self._runtime.program.moves.action_of(number), record.site.types
        names = [name for name, _ in moves.action.choices]
        noted = list(zip([*names, *moves.action.parameters], kinds, record.values, strict=True))
        chosen = noted[: len(names)]
        told = {name: sight.parts(kind, value) for name, kind, value in chosen}
        public = map(self._word, moves.keys, moves.digits(number), record.values)
        written = self._runtime.moves[number].words if sight.seat == seat else public
        name = moves.action.name
        if template := self._wording.tell.get(name):
            given = {name: sight.parts(kind, value) for name, kind, value in noted[len(names) :]}
            parts = filled(template, (given | told | {"me": self._wording.seat(seat)}).get)
        else:
            doing = " passes" if name == "pass" else f" chooses to {self._wording.label(name)}"
            parts = self._wording.seat(seat) + words(doing)
            for at, choice in enumerate(told.values()):
                parts += words(", " if at else ": ") + choice
            parts += words(".")
        choices = {choice: sight.data(kind, value) for choice, kind, value in chosen}
        return (
            "move",
            parts,
            {"seat": seat, "action": name, "move": " ".join([name, *written]), "choices": choices},
        )

    def _word(self, keys: Keys, key: int, value: Noted) -> str:
        """A choice as an onlooker can tell it."""
        if isinstance(keys, SubsetKeys) and isinstance(value, tuple):
            own = keys.item_keys(key)
            if all(self._is_public(keys.items, k, item) for k in own for item in value):
                return keys.word(key)
            return ",".join("?" * len(own))
        return keys.word(key) if self._is_public(keys, key, value) else "?"

    def _is_public(self, keys: Keys, key: int, value: Noted) -> bool:
        is_position = isinstance(keys, PieceKeys) and key in keys.positional
        return not isinstance(value, Glimpse) or is_position or self._sight.is_among(value.seers)

    def _said(self, record: Record) -> Told:
        return "say", sentence(record.site, record.values, self._sight), {}

    def _rolled(self, record: Record) -> Told:
        kind, face, die = record.site.types[0], record.numbers[0], record.site.subject
        parts = (
            words(f"The {self._wording.label(die)} shows ")
            + self._sight.parts(kind, face)
            + words(".")
        )
        return "roll", parts, {"die": die, "face": self._sight.data(kind, face)}

    def _where(self, places: list[int]) -> list[Part]:
        if len(places) == 1:
            return self._wording.place(places[0])
        return self._wording.zone(self._box.places[places[0]])

    def _listed(self, record: Record) -> list[dict[str, Any]]:
        names = self._box.place_names
        return [
            {
                "piece": self._sight.piece(piece),
                "place": names[piece.place],
                "position": at if at >= 0 else None,
            }
            for piece, at in record.pieces
        ]

    def _tossed(self, record: Record) -> Told:
        dice = [die for die, _ in record.pieces]
        parts = words("A roll in ") + self._where([die.place for die in dice])
        if all(self._sight.is_among(die.seers) for die in dice):
            labels = self._wording.face_labels
            parts += words(" gives ") + joined(
                [[{"text": labels[d.face], "piece": self._sight.piece(d)}] for d in dice]
            )
        else:
            parts += words(" stays hidden")
        return "toss", parts + words("."), {"pieces": self._listed(record)}

    def _moved(self, record: Record) -> Told:
        pieces, sources = map(list, zip(*record.pieces, strict=True))
        parts = self._sight.pieces(pieces) + words(
            " goes from " if len(pieces) == 1 else " go from "
        )
        parts += (
            self._where(sources) + words(" to ") + self._where([piece.place for piece in pieces])
        )
        names = self._box.place_names
        listed = [
            {"piece": self._sight.piece(p), "from": names[at], "to": names[p.place]}
            for p, at in record.pieces
        ]
        return "moved", parts + words("."), {"pieces": listed}

    def _shown(self, record: Record) -> Told:
        """The sentence never names what was seen, or the story would remember it for the player."""
        seats, pieces = record.numbers[0], [piece for piece, _ in record.pieces]
        is_public = seats == self._box.everyone and self._box.players > 1
        who = words("Everyone") if is_public else self._seats(seats)
        parts = who + words(
            " gets a look at " if is_public or seats.bit_count() < 2 else " get a look at "
        )
        unnamed = [replace(piece, seers=0) for piece in pieces]
        parts += (
            Sight(self._wording, None).pieces(unnamed)
            + words(" in ")
            + self._where([p.place for p in pieces])
        )
        return (
            "look",
            parts + words("."),
            {"seats": list(seats_in(seats)), "pieces": self._listed(record)},
        )

    def _turned(self, record: Record) -> Told:
        pieces, is_up = [piece for piece, _ in record.pieces], bool(record.numbers[0])
        parts = (
            self._sight.pieces(pieces)
            + words(" in ")
            + self._where([piece.place for piece in pieces])
        )
        parts += words(
            f" {'is' if len(pieces) == 1 else 'are'} turned face {'up' if is_up else 'down'}."
        )
        # Like a look, what is turned over in a zone that nobody sees stays out of the story.
        if self._box.places[pieces[0].place].zone.seen_by == "nobody":
            unnamed = Sight(self._wording, None).pieces(
                [replace(piece, seers=0) for piece in pieces]
            )
            parts[: len(self._sight.pieces(pieces))] = unnamed
        return "flip", parts, {"face_up": is_up, "pieces": self._listed(record)}

    def _shuffled(self, record: Record) -> Told:
        place = self._box.places[record.numbers[0]]
        return (
            "shuffle",
            self._wording.zone(place) + words(" is shuffled."),
            {"place": self._box.zone_name(place)},
        )

    def _eliminated(self, record: Record) -> Told:
        seats = seats_in(record.numbers[0])
        parts = self._seats(record.numbers[0]) + words(
            " is out." if len(seats) == 1 else " are out."
        )
        return "out", parts, {"seats": list(seats)}

    def _ended(self, record: Record) -> Told:
        outcome, winners = OUTCOMES[record.numbers[0]], seats_in(record.numbers[1])
        parts = self._seats(record.numbers[1]) + words(
            " win!" if len(winners) > 1 else " wins!" if winners else " wins."
        )
        if outcome != "won":
            parts = words(
                "The game is a draw." if outcome == "drawn" else "The game is stopped unfinished."
            )
        return "end", parts, {"outcome": outcome, "winners": list(winners)}
