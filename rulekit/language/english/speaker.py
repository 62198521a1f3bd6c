"""Says a term: a condition as a clause, and any other value as a noun phrase."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from rulekit.language.english import library
from rulekit.language.english.phrases import Phrase, looks_plural, quoted, series
from rulekit.language.model import terms
from rulekit.language.model.boards import DIRECTIONS
from rulekit.language.model.box import Box, tag_field
from rulekit.language.model.terms import Apply, Binding, Comprehension, Term
from rulekit.language.model.types import Sort, Type

_SPELT_OUT_DEFINES = 2
_LONGEST_DEFINE = 24
"""In words. A longer one goes by its name."""
_LONGEST_LIST = 8
_NOUNS = {Sort.SLOT: "space", Sort.BOARD: "board", Sort.SYMBOL: "choice", Sort.MANY: "group"}
_NO_NOUNS = ("here", "there", "some", "kept", "chosen", "each", "other", "one")
_FLAG_VERBS = ("is", "has", "can")


@dataclass(frozen=True)
class Speaker:
    box: Box
    label: Callable[[str], str]
    """What players call a name of the ruleset."""
    constant: Callable[[Type, int], str]
    names: Mapping[Binding, Phrase] = field(default_factory=dict)
    depth: int = 0
    """How many defines are being spelt out."""

    def calling(self, binding: Binding, phrase: Phrase) -> "Speaker":
        return replace(self, names={**self.names, binding: phrase})

    def noun(self, binding: Binding) -> str:
        """A name such as `p` means nothing to a player, and gives way to the kind of thing."""
        if len(binding.name) > 2 and binding.name not in _NO_NOUNS:
            return self.label(binding.name)
        return self._kind_noun(binding.type)

    def clause(self, term: Term, *, holds: bool = True) -> str:
        """That a condition holds, or that it doesn't."""
        match term:
            case Apply():
                return self._applied(term, holds)
            case terms.Call():
                return self._defined(term, holds)
            case terms.Can():
                actions = series([quoted(self.label(each.name)) for each, _ in term.offers], "or")
                return self.phrase(term.player).does("can", f"choose {actions}", holds=holds)
            case terms.Const():
                return f"this game's settings {'allow' if term.value == holds else 'rule out'} it"
            case terms.PieceField() if term.name.startswith(tag_field("")):
                tag = quoted(self.label(term.name.removeprefix(tag_field(""))))
                return self.phrase(term.piece).does("is", f"marked {tag}", holds=holds)
            case terms.PieceField():
                return self._flag(term.name, [term.piece], holds)
            case terms.Keyed():
                return self._flag(term.owner.name, term.keys, holds)
        return self.phrase(term).does("is", "true", holds=holds)

    def phrase(self, term: Term) -> Phrase:
        match term:
            case terms.Const():
                return Phrase(self._constant(term.type, term.value))
            case terms.Local():
                return self.names.get(term.binding) or Phrase(f"the {self.noun(term.binding)}")
            case _ if term.type.sort is Sort.FLAG:
                return Phrase(f"whether {self.clause(term)}")
            case terms.Values():
                return Phrase(self._values(term), is_plural=True)
            case terms.ListOf():
                return Phrase(series([*map(self.phrase, term.items)]) or "nothing", is_plural=True)
            case terms.Contents():
                things = f"{self._kind_noun(term.type.element)}s"
                return Phrase(f"the {things} {self.among(term)}", is_plural=True)
            case Comprehension():
                return self._gathered(term)
            case terms.Keyed():
                return self._owned(term.owner.name, term.keys)
            case terms.PieceField():
                return self._owned(term.name, [term.piece])
            case terms.Call():
                return self._defined_value(term)
            case Apply():
                return self._worked_out(term)
        return Phrase("it")

    def among(self, collection: Term) -> str:
        """What is so of each item: "in your hand", "from 1 to 6"."""
        match collection:
            case terms.Contents():
                is_pile = collection.zone.type.sort is Sort.PILE
                return f"{'in' if is_pile else 'on'} {self.phrase(collection.zone)}"
            case Comprehension(clauses=(terms.Clause(binding=Binding(name="")) as only,)):
                return self.among(only.source)
            case Apply() if collection.builtin.name in ("subsets", "several"):
                return self.phrase(collection).text
            case Apply() if collection.builtin.name == "..":
                return f"from {self.phrase(collection)}"
            case terms.Values() if _is_run(collection):
                return f"from {self.phrase(collection)}"
            case terms.Values(values=(_, _)) if collection.type.element.sort is Sort.NUMBER:
                return series(collection.values, "or")
            case terms.ListOf() if collection.items:
                return series([*map(self.phrase, collection.items)], "or")
        return f"one of {self.phrase(collection)}"

    def _applied(self, term: Apply, holds: bool) -> str:
        name, given = term.builtin.name, term.arguments
        if name in library.OPPOSITES:
            name, holds = library.OPPOSITES[name], not holds
        if name in library.DENIALS and not holds:
            name, holds = library.DENIALS[name], True
        match name, given:
            case "not", (inner,):
                return self.clause(inner, holds=not holds)
            case "and" | "or", _:
                return self._joined(term, holds)
            case "if", (then, test, otherwise):
                first, second = (self.clause(each, holds=holds) for each in (then, otherwise))
                return f"{first} when {self.clause(test)}, and otherwise {second}"
            case "any" | "all", (Comprehension() as over,) if over.element.type.sort is Sort.FLAG:
                inner_speaker, items = self._items(over)
                # "Not all" and "not any" are each the other, of the opposite.
                extent = "every" if (name == "all") == holds else "some"
                return f"for {extent} {items}, {inner_speaker.clause(over.element, holds=holds)}"
            case "any", (collection,):
                return self._has_items(collection, holds)
            case "empty", (collection,) if collection.type.sort is Sort.MANY:
                return self._has_items(collection, not holds)
            case "in", (item, collection):
                return self.phrase(item).does("is", self.among(collection), holds=holds)
            case "==", (value, terms.Const(type=Type(sort=Sort.NONE))):
                return self._is_missing(value, holds)
            case "==", (first_flag, second_flag) if first_flag.type.sort is Sort.FLAG:
                if isinstance(second_flag, terms.Const):
                    return self.clause(first_flag, holds=holds == bool(second_flag.value))
                same = self.clause(second_flag, holds=holds)
                return f"{self.clause(first_flag)} exactly when {same}"
            case "over", ():
                return Phrase("the game").does("is", "over", holds=holds)
        if claim := library.CLAIMS.get((name, len(given))):
            said = [*map(self.phrase, given)]
            return said[0].does(claim[0], claim[1].format(*said), holds=holds)
        if term.builtin.receivers:
            return self._flag(name, given, holds)
        return self._named_test(name, given, holds)

    def _joined(self, term: Apply, holds: bool) -> str:
        parts = _operands(term, term.builtin.name)
        word = "and" if (term.builtin.name == "and") == holds else "or"
        said = [self.clause(part, holds=holds) for part in parts]
        # Commas show what belongs together where the parts have parts of their own.
        is_nested = any(sign in each for each in said for sign in (" and ", " or ", ","))
        return f"{',' * is_nested} {word} ".join(said)

    def _has_items(self, collection: Term, holds: bool) -> str:
        if isinstance(collection, terms.Contents) and collection.zone.type.sort is Sort.PILE:
            return self.phrase(collection.zone).does("is", "empty", holds=not holds)
        said = self.phrase(collection)
        if not said.text.startswith("the "):
            return said.does("is", "empty", holds=not holds)
        things = said.text.removeprefix("the ")
        return f"there are {'' if holds else 'no '}{things}"

    def _is_missing(self, value: Term, holds: bool) -> str:
        if isinstance(value, terms.Keyed) and len(value.keys) == 1:
            owner, noun = self.phrase(value.keys[0]), self.label(value.owner.name)
            return owner.does("has", f"{'no' if holds else 'some'} {noun}")
        return self.phrase(value).does("is", "there", holds=not holds)

    def _flag(self, name: str, owners: Sequence[Term], holds: bool) -> str:
        label = self.label(name)
        verb, _, rest = label.partition(" ")
        if verb not in _FLAG_VERBS or not rest:
            if not owners:
                return f"{quoted(label)} is {'on' if holds else 'off'}"
            verb, rest = "is", label
        subject, *others = [*map(self.phrase, owners)] or [Phrase("it")]
        return subject.does(verb, f"{rest} for {series(others)}" if others else rest, holds=holds)

    def _named_test(self, name: str, given: Sequence[Term], holds: bool) -> str:
        if len(given) < 2 and self.label(name).partition(" ")[0] in _FLAG_VERBS:
            return self._flag(name, given, holds)
        about = f"for {series([*map(self.phrase, given)])}" if given else ""
        return Phrase(f"the rule {quoted(self.label(name))}").does(
            "is", f"met {about}", holds=holds
        )

    def _defined(self, term: terms.Call, holds: bool) -> str:
        if inside := self._inside(term):
            said = inside.clause(term.body, holds=holds)
            if len(said.split()) <= _LONGEST_DEFINE:
                return said
        return self._named_test(term.name, _written_arguments(term), holds)

    def _defined_value(self, term: terms.Call) -> Phrase:
        given = _written_arguments(term)
        if len(given) > 1:
            name, of = quoted(self.label(term.name)), series([*map(self.phrase, given)])
            return Phrase(f"what {name} gives for {of}")
        return self._owned(term.name, given)

    def _inside(self, define: terms.Call) -> "Speaker | None":
        if self.depth >= _SPELT_OUT_DEFINES:
            return None
        names = dict(zip(define.parameters, map(self.phrase, define.arguments), strict=True))
        return replace(self, names=names, depth=self.depth + 1)

    def _worked_out(self, term: Apply) -> Phrase:
        name, given, is_many = term.builtin.name, term.arguments, term.type.sort is Sort.MANY
        match name, given:
            case "if", (then, test, otherwise):
                first, second = self.phrase(then), self.phrase(otherwise)
                return Phrase(f"{first} if {self.clause(test)}, or else {second}", is_many)
            case "count", (Comprehension() as over,) if over.element.type.sort is Sort.FLAG:
                speaker, items = self._items(over, "s")
                return Phrase(f"the number of {items} for which {speaker.clause(over.element)}")
            case "count", (collection,):
                things = self.phrase(collection).text.removeprefix("the ")
                return Phrase(f"the number of {things}")
            case "pieces", (terms.Contents() as zone,):
                return Phrase(f"the pieces {self.among(zone)}", is_plural=True)
            case "-", (terms.Const(value=0), number):
                return Phrase(f"minus {self.phrase(number)}")
            case "-" | "*" | "/" | "%", (left, right):
                first = self._operand(left, "" if name == "-" else "+-")
                second = self._operand(right, "+-" if name == "-" else "+-*/")
                return Phrase(library.ONE[name, 2].format(first, second))
            case "[]", (zone, key) if key.type.sort is Sort.SYMBOL:
                return Phrase(f"{self.phrase(key)} in {self.phrase(zone)}")
        if form := (library.SEVERAL if is_many else library.ONE).get((name, len(given))):
            return Phrase(form.format(*map(self.phrase, given)), is_many)
        if term.builtin.receivers:
            return replace(self._owned(name, given), is_plural=is_many)
        of = f" of {series([*map(self.phrase, given)])}" if given else ""
        return Phrase(f"the {self.label(name)}{of}", is_many)

    def _operand(self, term: Term, bracketed: str) -> Phrase:
        if isinstance(term, Apply) and term.builtin.name in [*bracketed]:
            form = library.BRACKETED[term.builtin.name]
            return Phrase(form.format(*map(self.phrase, term.arguments)))
        return self.phrase(term)

    def _owned(self, name: str, owners: Sequence[Term]) -> Phrase:
        noun = self.label(name).removesuffix(" of")
        is_plural = looks_plural(noun)
        whole, rest = Phrase(f"the {noun}", is_plural), [*map(self.phrase, owners)]
        if owners and owners[0].type.sort not in (Sort.SYMBOL, Sort.NUMBER, Sort.MANY):
            whole = rest.pop(0).own(noun, is_plural=is_plural)
        return replace(whole, text=f"{whole} for {series(rest)}") if rest else whole

    def _gathered(self, term: Comprehension) -> Phrase:
        element = term.element
        if isinstance(element, terms.Local) and element.binding is term.clauses[0].binding:
            return Phrase(f"the {self._items(term, 's')[1]}", is_plural=True)
        speaker, items = self._items(term)
        return Phrase(f"{speaker.phrase(element)} for each {items}", is_plural=True)

    def _items(self, term: Comprehension, ending: str = "") -> tuple["Speaker", str]:
        """What is gone through, as in "card in your hand", and a speaker who knows it."""
        speaker, said = self, []
        for clause in term.clauses:
            noun = speaker.noun(clause.binding)
            if Phrase(f"that {noun}") in speaker.names.values():
                noun = f"second {noun}"
            where = speaker.among(clause.source).replace("one of", "among", 1)
            where = "" if where == f"among the {noun}s" else f" {where}"
            speaker = speaker.calling(clause.binding, Phrase(f"that {noun}"))
            test = f" where {speaker.clause(clause.condition)}" if clause.condition else ""
            said.append(f"{noun}{ending}{where}{test}")
        return speaker, series(said)

    def _values(self, term: terms.Values) -> str:
        kind, values = term.type.element, term.values
        if _is_run(term):
            return f"{values[0]} to {values[-1]}"
        if kind.sort is Sort.SYMBOL:
            if [*values] == [*range(len(DIRECTIONS))]:
                return "the directions"
            for name, domain in self.box.enums.items():
                if tuple(domain.values) == tuple(values):
                    return f"the {self.label(name)}"
        is_everyone = kind.sort is Sort.PLAYER and len(values) == self.box.players
        if is_everyone or kind.sort is Sort.PIECE or len(values) > _LONGEST_LIST:
            return f"the {self._kind_noun(kind)}s"
        return series([self._constant(kind, value) for value in values]) or "nothing"

    def _constant(self, kind: Type, value: int) -> str:
        if kind.sort is Sort.DIE:
            return f"the {self.label([*self.box.dice][value])}"
        if kind.sort is Sort.VAR:
            return "value"
        return self.constant(kind, value)

    def _kind_noun(self, kind: Type) -> str:
        if kind.sort is Sort.PIECE and len(kind.members) == 1:
            name = self.box.kinds[kind.members[0]].name.replace("_", " ")
            return name[:-1] if name.endswith("s") and looks_plural(name) else "piece"
        return _NOUNS.get(kind.sort) or kind.sort.name.lower()


def _operands(term: Term, connective: str) -> list[Term]:
    if isinstance(term, Apply) and term.builtin.name == connective:
        return [each for argument in term.arguments for each in _operands(argument, connective)]
    return [term]


def _written_arguments(call: terms.Call) -> list[Term]:
    """Without the `me` that every define is given unasked."""
    return [argument for argument in call.arguments if argument.span != call.span]


def _is_run(term: terms.Values) -> bool:
    values = term.values
    is_numbers = term.type.element.sort is Sort.NUMBER and len(values) > 2
    return is_numbers and values[-1] - values[0] == len(values) - 1
