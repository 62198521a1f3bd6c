"""The little grammar that sentences about rules need."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

_VERBS = {"is": "are", "has": "have", "sees": "see", "knows": "know"}
_NEGATIONS = {"is": "is not", "are": "are not", "can": "can't", "has": "doesn't have"}


@dataclass(frozen=True)
class Phrase:
    """A noun phrase."""

    text: str
    is_plural: bool = False

    def __str__(self) -> str:
        return self.text

    def does(self, verb: str, rest: object = "", *, holds: bool = True) -> str:
        """A clause with this as its subject. `verb` is given as for "it"."""
        plain = _VERBS.get(verb, verb)
        said = plain if self.is_plural else verb
        if not holds:
            said = _NEGATIONS.get(said) or f"{'do' if self.is_plural else 'does'}n't {plain}"
        return f"{self} {said} {rest}".rstrip()

    def own(self, noun: str, *, is_plural: bool = False) -> "Phrase":
        if self == YOU:
            return Phrase(f"your {noun}", is_plural)
        if self.is_plural or self.text.count(" ") > 2:
            return Phrase(f"the {noun} of {self}", is_plural)
        return Phrase(f"{self}'s {noun}", is_plural)


YOU = Phrase("you", is_plural=True)


def looks_plural(noun: str) -> bool:
    """It goes by the word that the others describe: "gold coins", "cards to draw"."""
    head = re.split(r" (?:of|to|in|on|for|at|left|taken|won)\b", noun)[0]
    return bool(re.search(r"([^\Wsui]s|\bdice|\bmen)$", head))


def series(items: Sequence[object], last: str = "and") -> str:
    texts = [*map(str, items)]
    return f" {last} ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


def quoted(label: str) -> str:
    return f"“{label}”"
