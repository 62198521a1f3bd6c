"""The little grammar that sentences about rules need."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rulekit.language.english.lexicon import PLAIN_VERBS, SINGULARS, is_participle, looks_plural

_NEGATIONS = {
    "can": "can't",
    **{verb: f"{verb} not" for verb in ("is", "are", "was", "were", "may", "might")},
    "must": "need not",
}
_PLURALS = {one: several for several, one in SINGULARS.items()}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


@dataclass(frozen=True)
class Phrase:
    """A noun phrase."""

    text: str
    is_plural: bool = False
    owner: "Phrase | None" = None
    noun: str = ""
    """With `owner`, the two halves of "your coins", which can become "you have no coins"."""

    def __str__(self) -> str:
        return self.text

    @property
    def bare(self) -> str:
        return self.text.removeprefix("the ")

    def does(self, verb: str, rest: object = "", *, holds: bool = True) -> str:
        """A clause with this as its subject. `verb` is given as for "it"."""
        said = plain_verb(verb) if self.is_plural else verb
        if not holds and verb == "has" and is_participle(str(rest).partition(" ")[0]):
            said += "n't"
        elif not holds:
            denial = f"{'do' if self.is_plural else 'does'}n't {plain_verb(verb)}"
            said = _NEGATIONS.get(said, denial)
        return f"{self} {said} {rest}".rstrip()

    def own(self, noun: str, *, is_plural: bool = False) -> "Phrase":
        text = f"your {noun}" if self == YOU else f"{self}'s {noun}"
        is_long = self.text.count(" ") > 2 or self.owner or "'s " in self.text
        if self != YOU and (self.is_plural or is_long):
            text = f"the {noun} of {self}"
        return Phrase(text, is_plural, self, noun)

    @property
    def bracketed(self) -> "Phrase":
        return Phrase(f"({self.text.replace(' (rounded down)', ', rounded down')})", self.is_plural)

    @property
    def is_heavy(self) -> bool:
        """Too long to stand before its verb."""
        return self.text.count(" ") > 7


YOU = Phrase("you", is_plural=True)


def plain_verb(verb: str) -> str:
    """The form that goes with "they"."""
    return PLAIN_VERBS.get(verb) or _without_s(verb)


def singular(noun: str) -> str:
    first, space, last = noun.rpartition(" ")
    return first + space + (SINGULARS.get(last) or _without_s(last))


def one_of(things: str) -> str:
    """As `singular`, for "masked players who are left"."""
    words = things.replace(",", " ,", 1).split(" ")
    at = next((at for at, word in enumerate(words) if looks_plural(word)), 0)
    rest = re.sub(r"^((?:who|that) )are ", r"\1is ", " ".join(words[at + 1 :]))
    return " ".join([*words[:at], singular(words[at]), rest]).rstrip().replace(" ,", ",")


def plural(noun: str) -> str:
    first, space, last = noun.rpartition(" ")
    if last in _PLURALS or looks_plural(last):
        return first + space + _PLURALS.get(last, last)
    if re.search(r"[^aeiou]y$", last):
        return f"{noun[:-1]}ies"
    return noun + ("es" if re.search(r"(s|x|ch|sh)$", last) else "s")


def _without_s(word: str) -> str:
    if re.search(r"\w{2}ies$", word):
        return f"{word[:-3]}y"
    return re.sub(r"(?:(?<=ss)|(?<=ch)|(?<=sh)|(?<=x))es$|(?<=[^sui])s$", "", word)


def indefinite(noun: str) -> str:
    if noun.startswith("other "):
        return f"an{noun}"
    is_vowel = re.match(r"(?i)(?!one\b|eu)[aeio]|u(?!ni|[st][aeiu])|hour|hono|heir", noun)
    return f"{'an' if is_vowel else 'a'} {noun}"


def ordinal(position: int) -> str:
    """From 0."""
    return _ORDINALS[position] if 0 <= position < len(_ORDINALS) else f"number {position + 1}"


def series(items: Sequence[object], last: str = "and") -> str:
    texts = [*map(str, items)]
    return f" {last} ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


def unbracketed(text: str) -> str:
    """Without all that stands in brackets."""
    while (shorter := re.sub(r"\([^()]*\)", "", text)) != text:
        text = shorter
    return text


def quoted(label: str) -> str:
    return f"“{label}”"


def titled(text: str) -> str:
    return text[:1].upper() + text[1:]
