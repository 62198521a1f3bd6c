"""All that a line could speak of where it stands: players, zones and values, with their code."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from rulekit.authoring.annotated import Annotated
from rulekit.authoring.house_rules.blanks import Option
from rulekit.engine.labels import player_name
from rulekit.language.check import names
from rulekit.language.english.narrator import Voice
from rulekit.language.english.phrases import Phrase
from rulekit.language.model import terms, types
from rulekit.language.model.box import Var, Zone
from rulekit.language.model.terms import Binding, Local, Term
from rulekit.language.model.types import Sort, Type
from rulekit.language.model.walks import parts_of
from rulekit.language.syntax.parser import is_name


@dataclass(frozen=True)
class Thing:
    code: str
    term: Term

    @property
    def sort(self) -> Sort:
        return self.term.type.sort


class AtHand:
    def __init__(
        self, game: Annotated, voice: Voice, line: str = "", but: str = "", *, in_turn: bool = True
    ) -> None:
        """The names that `line` has come first. `but` is a define that must not be used."""
        self.game, self.box, self.speaker = game, game.box, voice.speaker
        self.is_in_turn = in_turn and game.has_turns
        self._voice, self._span = voice, game.assembly.root.span
        self._private = {each.text for each in game.assembly.root.lines("private")} | {but}
        words = line.replace(".", " ").replace("(", " ").replace(")", " ").replace(",", " ").split()
        named = [Thing(name, Local(b.type, self._span, b)) for name, b in voice.bound.items()]
        named.reverse()
        self.named = sorted(named, key=lambda thing: thing.code not in words)
        self.players = self._players()

    def for_each_player(self) -> "AtHand":
        """Inside a loop whose player is `free_name`, and the only one at hand."""
        binding = Binding(self.free_name, self.box.player)
        voice = self._voice.plus(binding, self.speaker.calling(binding, Phrase("that player")))
        inner = AtHand(self.game, voice, binding.name)
        inner.players = inner.anyone = inner.players[:1]
        return inner

    def words(self, thing: Thing) -> str:
        return self.speaker.phrase(thing.term).text

    def options(self, things: list[Thing]) -> list[Option]:
        return [Option(self.words(thing), thing.code) for thing in things]

    @property
    def seats(self) -> list[Option]:
        """Those that are taken however many play."""
        seats = range(self.box.player_range[0])
        fixed = [Option(player_name(seat), f"players[{seat}]") for seat in seats]
        last = [Option("the last player", "last(players)")] * (len(self.box.player_range) > 1)
        return [*fixed, *last]

    @cached_property
    def anyone(self) -> list[Thing]:
        """The players at hand, and who sits after the first of them."""
        if not self.players or self.box.player_range[-1] < 2:
            return self.players
        first = self.players[0]
        return [*self.players, self._called(f"{first.code}.next", "the next player")]

    @cached_property
    def zones(self) -> list[Thing]:
        return [thing for zone in self.box.zones if zone.holds for thing in self._instances(zone)]

    @cached_property
    def vars(self) -> list[Thing]:
        return [thing for var in self.box.vars.values() for thing in self._instances(var)]

    @cached_property
    def values(self) -> list[Thing]:
        """Numbers, flags and symbols."""
        found = [*self.named, *self._fields(), *self.vars, *self._defines()]
        return [each for each in found if each.sort in (Sort.NUMBER, Sort.FLAG, Sort.SYMBOL)]

    def symbols(self, kind: Type) -> list[Option]:
        words = ((self.speaker.value(kind, each), self.box.symbols[each]) for each in kind.members)
        return [Option(said, code) for said, code in words if is_name(code) or code.isdigit()]

    @cached_property
    def free_name(self) -> str:
        """For a loop over the players."""
        taken = {*self._voice.bound, *self.box.spans, *self.box.symbols}
        return next(name for n in count(1) if (name := f"q{n if n > 1 else ''}") not in taken)

    def lying(self, zone: Thing) -> str:
        """As in "on the track"."""
        return self.speaker.lying(zone.term)

    def is_public(self, name: str) -> bool:
        return name not in self._private

    def _players(self) -> list[Thing]:
        found = [thing for thing in self.named if thing.sort is Sort.PLAYER]
        for slot in self.named if not found else ():
            zones = [self.box.zones[zone] for zone in slot.term.type.zones]
            if slot.sort is Sort.SLOT and all(zone.per and zone.per[0].owners for zone in zones):
                owner = self.speaker.phrase(slot.term).own("owner").text
                found.append(self._called(f"{slot.code}.owner", owner))
        if found:
            return found
        if self.is_in_turn:
            found.append(self._called("active_player", "the current player"))
        return found + [each for each in self._fields() if each.sort is Sort.PLAYER]

    def _called(self, code: str, words: str) -> Thing:
        binding = Binding(code, self.box.player)
        self.speaker = self.speaker.calling(binding, Phrase(words))
        return Thing(code, Local(binding.type, self._span, binding))

    def _instances(self, owner: Var | Zone) -> Iterator[Thing]:
        if not self.is_public(owner.name) or len(owner.per) > 1:
            return
        if not owner.per:
            yield Thing(owner.name, names.keyed(owner, (), self._span))
            return
        wanted = owner.per[0].type
        for key in self.anyone if wanted.sort is Sort.PLAYER else self.named:
            if key.sort is wanted.sort and key.sort in (Sort.PLAYER, Sort.PIECE, Sort.SLOT):
                kind = key.term.type
                if key.sort is Sort.PLAYER or wanted.lo <= kind.lo <= kind.hi <= wanted.hi:
                    yield Thing(
                        f"{key.code}.{owner.name}", names.keyed(owner, (key.term,), self._span)
                    )

    def _fields(self) -> Iterator[Thing]:
        for piece in self.named:
            if piece.sort is Sort.PIECE and len(piece.term.type.members) == 1:
                for name, field in self.box.kinds[piece.term.type.members[0]].fields.items():
                    read = terms.PieceField(field.type, self._span, piece.term, name)
                    yield Thing(f"{piece.code}.{name}", read)

    def _defines(self) -> Iterator[Thing]:
        opaque = terms.Const(types.FLAG, self._span, 0)
        for name, entry in self.game.outline.defines.items():
            parameters, body = self._voice.written.define(entry)
            reads_me = any(isinstance(p, Local) and p.binding.name == "me" for p in parts_of(body))
            if not self.is_public(name) or len(entry.parameters) > 1 or reads_me:
                continue
            if not entry.parameters:
                yield Thing(name, terms.Call(body.type, entry.key.span, name, (), (), opaque))
            for given in (*self.players, *self.named) if entry.parameters else ():
                if given.sort is parameters[0].type.sort and given.sort is not Sort.NUMBER:
                    call = terms.Call(body.type, entry.key.span, name, (), (given.term,), opaque)
                    yield Thing(f"{name}({given.code})", call)
