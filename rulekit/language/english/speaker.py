"""Says a term as a noun phrase, and knows what the names in reach are called."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import field, replace

from rulekit.identities import frozen_node
from rulekit.language.english import claims
from rulekit.language.english.functions import either, worked_out
from rulekit.language.english.lexicon import looks_plural
from rulekit.language.english.nouns import Given, Nouns, is_run, is_telling
from rulekit.language.english.phrases import (
    YOU,
    Phrase,
    indefinite,
    one_of,
    ordinal,
    plain_verb,
    plural,
    quoted,
    series,
    unbracketed,
)
from rulekit.language.english.shapes import is_a_filter, is_arithmetic, is_of_flags, name_of
from rulekit.language.model import terms
from rulekit.language.model.terms import Apply, Binding, Clause, Comprehension, Const, Term
from rulekit.language.model.types import Sort

_SPELT_OUT_DEFINES = 2
_LONGEST_VALUE = 6


@frozen_node
class Speaker(Nouns):
    names: Mapping[Binding, Phrase] = field(default_factory=dict)
    longest_define: int = 24
    """In words. A longer one goes by its name."""
    opaque: Collection[str] = ()
    """The defines that always go by their names."""
    depth: int = 0
    """How many defines are being spelt out."""
    _said: dict[Term, Phrase] = field(default_factory=dict, init=False)
    _inner: dict[Binding, "Speaker"] = field(default_factory=dict, init=False)
    """Wordings look at a term more than once, which would multiply with each level of nesting."""

    def calling(self, binding: Binding, phrase: Phrase) -> "Speaker":
        return replace(self, names={**self.names, binding: phrase})

    def noun(self, binding: Binding) -> str:
        return self.of_binding(binding.name, binding.type)

    def meeting(self, binding: Binding, article: str = "the") -> "Speaker":
        """A speaker who has words for a new name, unlike those for any other."""
        if binding.type.sort is Sort.FLAG and is_telling(binding.name):
            return self.calling(binding, Phrase(quoted(self.label(binding.name))))
        noun, taken = self.noun(binding), {phrase.text for phrase in self.names.values()}
        text, count = f"{article} {noun}", 0
        while text in taken:
            count += 1
            # For an item, "every second card" would mean something else.
            letter = "XYZ"[count - 1 : count] or count
            text = f"the {ordinal(count)} {noun}" if article == "the" else f"{noun} {letter}"
        is_plural = binding.type.sort is Sort.MANY or looks_plural(noun)
        return self.calling(binding, Phrase(text, is_plural))

    def meeting_all(self, bindings: Sequence[Binding]) -> "Speaker":
        """Two of a kind are the first and the second."""
        speaker, nouns = self, [*map(self.noun, bindings)]
        for at, (binding, noun) in enumerate(zip(bindings, nouns, strict=True)):
            if nouns.count(noun) > 1:
                which = ordinal(nouns[:at].count(noun))
                speaker = speaker.calling(binding, Phrase(f"the {which} {noun}"))
            else:
                speaker = speaker.meeting(binding)
        return speaker

    def clause(self, term: Term, *, holds: bool = True) -> str:
        """That a condition holds, or that it doesn't."""
        return claims.clause(self, term, holds)

    def is_understood(self, player: Phrase) -> bool:
        """Whether "the next player" would be taken to mean the one after this one."""
        return player == YOU or (player.text == "the player" and YOU not in self.names.values())

    def whole(self, term: Term) -> Phrase:
        """For the end of a sentence, where a value with two cases needs no brackets."""
        return either(self, term) or self.phrase(term)

    def part(self, term: Term) -> Phrase:
        """For the inside of a phrase, where arithmetic needs brackets."""
        return self.phrase(term).bracketed if is_arithmetic(term) else self.phrase(term)

    def phrase(self, term: Term) -> Phrase:
        if term not in self._said:
            self._said[term] = self._phrase(term)
        return self._said[term]

    def _phrase(self, term: Term) -> Phrase:
        match term:
            case Const():
                return Phrase(self.value(term.type, term.value))
            case terms.Local():
                return self.names.get(term.binding) or Phrase(f"the {self.noun(term.binding)}")
            case terms.Text():
                parts = (p if isinstance(p, str) else self.phrase(p).text for p in term.parts)
                return Phrase("".join(parts))
            case _ if term.type.sort is Sort.FLAG:
                return Phrase(f"whether {self.clause(term)}")
            case terms.Values():
                return Phrase(self.values(term), is_plural=len(term.values) > 1)
            case terms.ListOf():
                said = [*map(self.phrase, term.items)]
                return said[0] if len(said) == 1 else Phrase(series(said) or "nothing", True)
            case terms.Contents():
                return self._contents(term)
            case Comprehension():
                return self._gathered(term)
            case terms.Keyed():
                return self.owned(term.owner.name, term.type, self.typed(term.keys))
            case terms.PieceField():
                return self._printed(term)
            case terms.Call():
                return self._defined_value(term)
            case Apply():
                return worked_out(self, term)
        return Phrase("it")

    def among(self, collection: Term) -> str:
        """What is so of each item: "in your hand", "from 1 to 6"."""
        match collection:
            case terms.Contents():
                is_named_so = self.phrase(collection.zone).bare == self.of_kind(collection.type)
                if not (is_named_so and collection.zone.type.sort is Sort.BOARD):
                    return self.lying(collection.zone)
            case Comprehension(clauses=(Clause(binding=Binding(name="")) as only,)):
                return self.among(only.source)
            case Apply(arguments=(zone,)) if collection.builtin.name == "pieces":
                return self.lying(zone.zone if isinstance(zone, terms.Contents) else zone)
            case Apply() if collection.builtin.name == "..":
                return f"from {self.phrase(collection)}"
            case Apply(arguments=(left, right)) if collection.builtin.name == "+":
                sides = self.among(left), self.among(right)
                if all(side.startswith(("in ", "on ")) for side in sides):
                    return " or ".join(sides)
            case terms.Values() if is_run(collection):
                return f"from {self.phrase(collection)}"
            case terms.Values(values=(_, _)) if collection.type.element.sort is Sort.NUMBER:
                return series(collection.values, "or")
            case terms.ListOf() if collection.items:
                return series([*map(self.phrase, collection.items)], "or")
        said = self.phrase(collection)
        return (
            f"{'one of' if said.is_plural or isinstance(collection, terms.Values) else 'in'} {said}"
        )

    def some(self, sets: Term) -> str:
        """What is picked with `several` or `subsets`: "1 to 3 of the cards in your hand"."""
        said = self.phrase(sets).text
        return (
            said.removeprefix("the sets of ")
            if said.startswith("the sets of ")
            else f"one of {said}"
        )

    def item(
        self,
        clause: Clause,
        also: Term | None = None,
        *,
        holds: bool = True,
        many: bool = False,
        noun: str = "",
    ) -> tuple["Speaker", str]:
        """As in "card in your hand whose suit is hearts", and a speaker who knows that card."""
        binding = clause.binding
        if binding.type.sort is Sort.MANY:
            binding = Binding("set", binding.type)
        if clause.binding not in self._inner:
            that = self.meeting(binding, "that").names[binding]
            self._inner[clause.binding] = self.calling(clause.binding, Phrase(that.text))
        speaker, kind = self._inner[clause.binding], plural(self.noun(binding))
        that = speaker.names[clause.binding]
        tests = [speaker.clause(clause.condition)] if clause.condition else []
        tests += [speaker.clause(also, holds=holds)] if also else []
        letter = "" if that.text.startswith("that ") else f" {that.text.split()[-1]}"
        noun, where = (
            kind + letter if many else noun or self.noun(binding) + letter,
            self._where(clause),
        )
        if same := re.fullmatch(rf"among the (\w+ )?{re.escape(kind)}(?: (?!and )(.*))?", where):
            noun, where = f"{same[1] or ''}{noun}", same[2] or ""
        elif where == f"among the {self.of_kind(clause.source.type)}":
            where *= binding.type.sort in (Sort.PLAYER, Sort.SLOT) and not tests
        is_listed = isinstance(clause.source, terms.ListOf) or name_of(clause.source) == "+"
        many = many or (where.startswith("among ") and not is_listed)
        is_player = binding.type.sort is Sort.PLAYER
        relative = _relative(claims.joined(tests, "and"), that.text, is_player, many)
        link = "and" if relative and claims.RELATIVE.search(unbracketed(f" {where}")) else ""
        return speaker, " ".join(filter(None, [noun, where, link, relative]))

    def lying(self, zone: Term) -> str:
        is_in = zone.type.sort is Sort.PILE or (isinstance(zone, terms.Keyed) and zone.keys)
        return f"{'in' if is_in else 'on'} {self.phrase(zone)}"

    def _printed(self, term: terms.PieceField) -> Phrase:
        piece = self.phrase(term.piece)
        if term.name == "player" and term.type.sort is Sort.PLAYER:
            return piece.own("owner")
        if self.label(term.name) == self.of_kind(term.piece.type):
            return piece.own("kind")
        return self.owned(term.name, term.type, [(piece, Sort.PIECE)])

    def _where(self, clause: Clause) -> str:
        if isinstance(clause.source, terms.ListOf):
            return f"among {self.phrase(clause.source)}"
        return re.sub(r"^one of ", "among ", self.among(clause.source))

    def items(
        self,
        term: Comprehension,
        also: Term | None = None,
        *,
        holds: bool = True,
        many: bool = False,
    ) -> tuple["Speaker", list[str]]:
        speaker, said = self, []
        for clause in term.clauses:
            last = also if clause is term.clauses[-1] else None
            speaker, item = speaker.item(clause, last, holds=holds, many=many)
            said.append(item)
        return speaker, said

    def typed(self, given: Sequence[Term]) -> Given:
        return [(self.part(term), term.type.sort) for term in given]

    def counted(self, collection: Term, *, many: bool = True) -> str:
        """What can follow a number: "cards in your hand"."""
        if isinstance(collection, Comprehension):
            test = collection.element if is_of_flags(collection) else None
            if len(collection.clauses) == 1:
                return self.item(collection.clauses[0], test, many=many)[1]
            picks = map(indefinite, self.items(collection, test)[1])
            return f"{'ways' if many else 'way'} to pick {' and '.join(picks)}"
        said = self.phrase(collection)
        things = said.bare
        if said.owner or not (said.is_plural and said.text.startswith("the ")):
            things = f"{self.of_kind(collection.type)} {'among' if said.is_plural else 'in'} {said}"
        return things if many else one_of(things)

    def holding(self, define: terms.Call, holds: bool) -> str:
        """A short condition is spelt out, and a long one goes by its name."""
        given = [*map(self.part, define.arguments)]
        if inside := self._inside(define, given):
            said = inside.clause(define.body, holds=holds)
            if len(said.split()) <= self.longest_define:
                return said
        return self.tested(define.name, _written(define, given), holds)

    def _defined_value(self, term: terms.Call) -> Phrase:
        given = [*map(self.part, term.arguments)]
        is_plain = isinstance(term.body, Apply) and term.body.builtin.receivers
        if is_plain and (inside := self._inside(term, given)):
            said = inside.phrase(term.body)
            if len(said.text.split()) <= _LONGEST_VALUE:
                return said
        return self.defined(term.name, term.type, _written(term, given))

    def _inside(self, define: terms.Call, given: Sequence[Phrase]) -> "Speaker | None":
        is_opaque = define.name in self.opaque or define.name in self.patterns
        # English is never the shorter, so that need not be tried.
        is_opaque |= len(define.body.span.text.split()) > self.longest_define
        if is_opaque or isinstance(define.body, Const) or self.depth >= _SPELT_OUT_DEFINES:
            return None
        names = {**self.names, **dict(zip(define.parameters, given, strict=False))}
        return replace(self, names=names, depth=self.depth + 1)

    def _contents(self, term: terms.Contents) -> Phrase:
        things, zone = self.of_kind(term.type), self.phrase(term.zone)
        # As for "your cards in play", and "the pits".
        if f" {things} " in f"{zone} " and things != "spaces":
            return replace(zone, is_plural=True)
        return Phrase(f"the {things} {self.lying(term.zone)}", is_plural=True)

    def _gathered(self, term: Comprehension) -> Phrase:
        if is_a_filter(term):
            return Phrase(f"the {self.item(term.clauses[0], many=True)[1]}", is_plural=True)
        speaker, said = self.items(term)
        each = " and each ".join(said)
        return Phrase(f"{speaker.phrase(term.element)}, for each {each}", True).bracketed


def _relative(claim: str, that: str, is_player: bool, many: bool) -> str:
    """A claim about "that card" as "whose suit is hearts" or "that is face up", if it can be."""
    mention = rf"{re.escape(that)}\b"
    opening = rf"(?:^|(?<= and )|(?<= or )){mention}(?:('s)| ([\w']+))"
    strays = re.search(r" (?:and|or) (?:the |it |there |your? |for |every |either |[“(])", claim)
    head = claim.removesuffix(f" {that}")
    if head != claim and not re.search(
        rf"{mention}|[,(“]|\b(and|or|there|from|of|for|as|than|is|are)\b", head
    ):
        return f"{'whom' if is_player else 'that'} {head}"
    if not claim.startswith(that) or strays or len(re.findall(opening, claim)) < claim.count(that):
        return claim and (
            f"for whom {claims.their(claim, that)}" if is_player else f"where {claim}"
        )

    def reworded(found: re.Match[str]) -> str:
        if found[1]:
            return "whose"
        return f"{'who' if is_player else 'that'} {plain_verb(found[2]) if many else found[2]}"

    return re.sub(opening, reworded, claim)


def _written(call: terms.Call, given: Sequence[Phrase]) -> Given:
    """Without the `me` that every define is given unasked."""
    pairs = zip(call.arguments, given, strict=True)
    return [(said, term.type.sort) for term, said in pairs if term.span != call.span]
