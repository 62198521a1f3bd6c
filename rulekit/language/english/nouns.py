"""What the things of one ruleset are called, from its names, its labels and their types."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import field, replace

from rulekit.identities import frozen_node
from rulekit.language.english.lexicon import (
    HELPERS,
    SINGULARS,
    is_a_state,
    is_adjective,
    is_participle,
    is_particle,
    is_preposition,
    is_stuff,
    looks_like_a_verb,
    looks_plural,
)
from rulekit.language.english.phrases import (
    YOU,
    Phrase,
    indefinite,
    plural,
    quoted,
    series,
    singular,
)
from rulekit.language.model import terms
from rulekit.language.model.boards import DIRECTIONS
from rulekit.language.model.box import Box
from rulekit.language.model.types import Sort, Type

_LONGEST_LIST = 8
_NOUNS = {
    Sort.SLOT: "space",
    Sort.BOARD: "board",
    Sort.FLAG: "answer",
    Sort.NONE: "thing",
    Sort.UNKNOWN: "thing",
}
_DIRECTIONS = {
    (*range(len(DIRECTIONS)),): "the directions",
    (*range(0, len(DIRECTIONS), 2),): "the straight directions",
    (*range(1, len(DIRECTIONS), 2),): "the diagonal directions",
}
_NO_NOUNS = re.compile(
    r"..?|its_.*|t?here|some|kept|chosen|each|other|one|two|few|but|most|least|mine|yours|theirs"
    r"|who|whom|what|which|where|this|that|these|those|them|back|idx|num|val|tmp"
)

Given = Sequence[tuple[Phrase, Sort]]


@frozen_node
class Nouns:
    box: Box
    label: Callable[[str], str]
    """What players call a name of the ruleset."""
    constant: Callable[[Type, int], str]
    patterns: Mapping[str, str] = field(default_factory=dict)
    """An author's own words for a define, in which `{0}` is its first argument."""

    def of_kind(self, kind: Type) -> str:
        """As in "card" or, for a collection, "cards"."""
        match kind.sort:
            case Sort.MANY if kind.element.sort is Sort.MANY:
                return "sets"
            case Sort.MANY:
                return plural(self.of_kind(kind.element))
            case Sort.PIECE if len(kind.members) == 1:
                return self._of_pieces(kind.members[0])
            case Sort.SLOT if len(kind.zones) == 1:
                # A slot of the `pits` is a pit, but one of the `tiles` is where a tile lies.
                name = self.label(self.box.zones[kind.zones[0]].name)
                pieces = map(self._of_pieces, range(len(self.box.kinds)))
                if looks_plural(name.partition(" ")[0]) and singular(name) not in (name, *pieces):
                    return singular(name)
            case Sort.SYMBOL:
                return self._of_symbols(kind)
        return _NOUNS.get(kind.sort) or kind.sort.name.lower()

    def held(self, place: Type) -> str:
        """What one of the pieces that lie in such a place is."""
        piece = self.box.piece_in(place) if place.zones else None
        return self.of_kind(piece) if piece else "piece"

    def of_binding(self, name: str, kind: Type) -> str:
        """A name such as `p` means nothing to a player, and gives way to the kind of thing."""
        if kind.sort is Sort.SLOT and self.label(name) == self.held(kind):
            return self.of_kind(kind)
        if not is_telling(name):
            return "chosen " * (kind.sort is Sort.MANY) + self.of_kind(kind)
        noun = self.named(name, kind)
        return f"number of {noun}" if kind.sort is Sort.NUMBER and noun == "steps" else noun

    def named(self, name: str, kind: Type) -> str:
        """A name that is no noun is given one: `at_stake` is the amount at stake."""
        label = self.label(name).removesuffix(" of").removeprefix("the ")
        if label.startswith(("this ", "your ", "my ")):
            label = name.replace("_", " ")
        first, *rest = label.split() or [""]
        head, is_number = self.of_kind(kind), kind.sort is Sort.NUMBER
        is_many = kind.sort in (Sort.MANY, Sort.PILE)
        if kind.sort in (Sort.UNKNOWN, Sort.VAR, Sort.FLAG) or first == "next":
            return label
        if re.fullmatch(r"[a-z]|[hvxam]p", label):
            return label.upper() if label[1:] else f"{head} {label.upper()}"
        if rest[-1:] == ["by"]:
            return quoted(label)
        if not rest and is_preposition(first):
            return head
        if kind.sort is Sort.PILE and is_participle(first) and all(map(is_particle, rest)):
            return f"{label} pile"
        is_placed = is_many and rest and is_particle(rest[-1]) and not looks_plural(first)
        if is_placed or is_preposition(first):
            head = plural(self.held(kind)) if kind.sort is Sort.PILE else head
            return f"{'amount' if is_number else head} {label}"
        if not rest and is_participle(first):
            return f"{head} {label}" if is_number else f"{label} {head}"
        is_a_quality = is_adjective(label) or (kind.sort is Sort.MANY and label.endswith("ing"))
        return f"{label} {head}" if is_a_quality else label

    def verb_of(self, name: str, kind: Type) -> str | None:
        """One symbol or player can't be a plural, so a name such as `takes` is a verb."""
        label, is_one = self.label(name), kind.sort in (Sort.SYMBOL, Sort.PLAYER)
        return label if is_one and looks_like_a_verb(label) and label != "pos" else None

    def deed_of(self, name: str, kind: Type) -> str | None:
        """What the player in a var such as `drawn_by` has done."""
        found = re.fullmatch(r"(\w+) by", self.label(name))
        return found[1] if found and kind.sort is Sort.PLAYER else None

    def owned(self, name: str, kind: Type, owners: Given) -> Phrase:
        """A var, a zone, a field or a define, with its keys or its arguments."""
        said = [phrase for phrase, _ in owners]
        if (verb := self.verb_of(name, kind)) and len(said) == 1:
            head = "the player whom" if kind.sort is Sort.PLAYER else "what"
            return Phrase(f"{head} {said[0].does(verb)}")
        if len(said) == 1 and re.fullmatch(r"\w+ing (at|in|on)", self.label(name)):
            return Phrase(f"the {self.of_kind(kind)} that {said[0].does('is', self.label(name))}")
        if deed := self.deed_of(name, kind):
            return Phrase(f"the player who has {deed} {series(said)}".rstrip())
        noun = self.named(name, kind)
        is_plural = looks_plural(noun)
        whole = Phrase(f"the {noun}", is_plural)
        is_owned = owners and owners[0][1] not in (Sort.SYMBOL, Sort.NUMBER, Sort.MANY)
        if is_owned and not noun.startswith("number "):
            whole = said.pop(0).own(noun, is_plural=is_plural)
        keys = f" {_about(owners[len(owners) - len(said) :], 'for')}".rstrip()
        return replace(whole, text=whole.text + keys, noun=noun + keys)

    def defined(self, name: str, kind: Type, given: Given) -> Phrase:
        """As `owned`, but `beside(p)` is the space beside a player."""
        label, said = self.label(name), [phrase for phrase, _ in given]
        words, is_many = label.split() or [""], kind.sort is Sort.MANY
        if pattern := self.patterns.get(name):
            return Phrase(
                _filled(pattern, said),
                looks_plural(re.sub(r"^(the|\S+'s) |(?= that| just).*", "", pattern)),
            )
        if not (said and (is_preposition(words[0]) or words[0] == "following")):
            return self.owned(name, kind, given)
        head = "distance" if kind.sort is Sort.NUMBER and not words[1:] else self.of_kind(kind)
        if len(words) == len(said) and all(map(is_preposition, words[1:])):
            rest = " ".join(f"{word} {each}" for word, each in zip(words, said, strict=True))
        elif head == "distance":
            rest = f"{label} {_about(given, 'between')}"
        else:
            rest = f"{label} {'of' if is_many and words[1:] else 'for'} {series(said)}"
        return Phrase(f"the {head} {rest}", is_many)

    def flagged(self, name: str, owners: Sequence[Phrase], holds: bool) -> str:
        """That a var or a field is set."""
        label = self.label(name)
        verb, _, rest = label.partition(" ")
        if not owners and (verb not in HELPERS or not rest):
            return _as_a_clause(label, holds) or f"{quoted(label)} is {'on' if holds else 'off'}"
        if verb not in HELPERS or not rest:
            is_a_deed = is_participle(verb) and rest and not is_particle(rest)
            verb = "has" if label[:1].isupper() or is_a_deed else "is"
            rest = label if verb == "has" or is_a_state(label) else f"marked {quoted(label)}"
        subject, *others = owners or [Phrase("it")]
        rest = _object(verb, rest)
        link = " " if is_participle(rest) and verb == "has" else " for "
        return subject.does(verb, rest + (link + series(others)) * bool(others), holds=holds)

    def tested(self, name: str, given: Given, holds: bool) -> str:
        """That a define or a plugin's function holds, by its name alone."""
        label, said = self.label(name), [phrase for phrase, _ in given]
        verb, _, rest = label.partition(" ")
        if pattern := self.patterns.get(name):
            found = re.fullmatch(r"\{(\d+)\} (\S+) ?(.*)", pattern)
            if found and looks_like_a_verb(found[2]) and int(found[1]) < len(said):
                return said[int(found[1])].does(found[2], _filled(found[3], said), holds=holds)
            return "it is not true that " * (not holds) + _filled(pattern, said)
        if not given and (name in self.box.options or verb in HELPERS):
            return self.flagged(name, said, holds)
        if not given and (whole := _as_a_clause(label, holds)):
            return whole
        if label == "alike" and said[1:]:
            return Phrase(series(said), is_plural=True).does("is", label, holds=holds)
        if is_a_state(label) and not looks_like_a_verb(verb):
            verb, rest = "is", label
        has_subject = given and (
            given[0][1] not in (Sort.NUMBER, Sort.SYMBOL) or (verb == "is" and not said[1:])
        )
        if has_subject and looks_like_a_verb(verb) and (rest or said[1:] or verb not in HELPERS):
            is_open = not rest or is_preposition(rest.split()[-1]) or rest == "be"
            is_placed = said[1:] and given[1][1] is Sort.SLOT
            link = "" if is_open else "for" if not is_placed else "on" if verb == "has" else "at"
            words = filter(None, [_object(verb, rest), _about(given[1:], link)])
            return said[0].does(verb, " ".join(words), holds=holds)
        return Phrase(quoted(label)).does(
            "is", f"true{' for ' * bool(said)}{series(said)}", holds=holds
        )

    def value(self, kind: Type, value: int) -> str:
        if kind.sort is Sort.DIE:
            return f"the {self.label([*self.box.dice][value])}"
        if kind.sort is Sort.FLAG:
            return "yes" if value else "no"
        return "value" if kind.sort is Sort.VAR else self.constant(kind, value)

    def values(self, term: terms.Values) -> str:
        kind, values = term.type.element, term.values
        if is_run(term):
            return f"{values[0]} to {values[-1]}"
        if kind.sort is Sort.SYMBOL:
            if ways := _DIRECTIONS.get(tuple(values[: len(DIRECTIONS) + 1])):
                return ways
            for name, domain in self.box.enums.items():
                if tuple(domain.values) == tuple(values):
                    return f"the {self.label(name)}"
        is_everyone = kind.sort is Sort.PLAYER and len(values) == self.box.players
        if is_everyone or kind.sort is Sort.PIECE or len(values) > _LONGEST_LIST:
            return f"the {self.of_kind(term.type)}"
        nothing = "nobody" if kind.sort is Sort.PLAYER else "nothing"
        return series([self.value(kind, value) for value in values]) or nothing

    def _of_pieces(self, index: int) -> str:
        kind = self.box.kinds[index]
        name = self.label(kind.name)
        if looks_plural(name) or name in SINGULARS:
            return singular(name)
        return f"{name} {'card' if kind.prints else 'piece'}"

    def _of_symbols(self, kind: Type) -> str:
        members = set(kind.members)
        if members and max(members) < len(DIRECTIONS):
            return "direction"
        lists = (name for name, known in self.box.enums.items() if members <= set(known.values))
        return singular(self.label(next(lists, "kind")))


def is_telling(name: str) -> bool:
    """Whether a parameter's name means something to a player."""
    return not _NO_NOUNS.fullmatch(name) or (not name.isascii() and len(name) > 1)


def _about(given: Given, link: str) -> str:
    """The arguments that follow a name. Two spaces are taken for the ends of a move."""
    said, sorts = [phrase for phrase, _ in given], [sort for _, sort in given]
    if sorts == [Sort.SLOT, Sort.SLOT]:
        return f"from {said[0]} to {said[1]}"
    if not link and said[1:]:
        return f"{said[0]} with {series(said[1:])}"
    return f"{link} {series(said)}".strip() if said else ""


def _filled(pattern: str, said: Sequence[Phrase]) -> str:
    def gap(found: re.Match[str]) -> str:
        phrase = said[int(found[1])] if int(found[1]) < len(said) else Phrase("it")
        after = found[2] or ""
        if after == "'s" and phrase == YOU:
            return "your"
        return phrase.does(after[1:]) if looks_like_a_verb(after[1:]) else f"{phrase}{after}"

    return re.sub(r"\{(\d+)\}('s| [a-z]+)?", gap, pattern)


def _as_a_clause(label: str, holds: bool) -> str | None:
    """For a name that says it all, as `game_is_over` does."""
    subject, verb, rest = (*label.split(" ", 2), "", "")[:3]
    if verb not in HELPERS or not rest:
        return None
    if re.match(r"nobody|\w+(one|body|thing)$|all$|both$", subject):
        return "it is not true that " * (not holds) + label
    subject = subject if looks_plural(subject) else f"the {subject}"
    return Phrase(subject, verb in ("are", "have")).does(
        {"are": "is", "have": "has"}.get(verb, verb), rest, holds=holds
    )


def _object(verb: str, rest: str) -> str:
    """`has_key` is "has a key"."""
    is_one_thing = re.fullmatch(r"[a-z]+", rest) and not (looks_plural(rest) or is_participle(rest))
    is_one_thing = is_one_thing and not is_stuff(rest)
    needs_article = verb == "has" and is_one_thing and not re.search(r"ly$|^room$", rest)
    return indefinite(rest) if needs_article else rest


def is_run(term: terms.Values) -> bool:
    values = term.values
    is_numbers = term.type.element.sort is Sort.NUMBER and len(values) > 2
    return is_numbers and values[-1] - values[0] == len(values) - 1
