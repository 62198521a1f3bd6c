"""An author's prose is about the plain game. Where a variant may contradict it, it says so."""

import re

from rulekit.authoring.annotated import Annotated
from rulekit.language.syntax.tree import NUMBER_WORDS
from rulekit.source.nodes import Mapping, Node, Scalar, leaves
from rulekit.source.removal import Finder

LEAD = "In the plain game: "

_RULES = ("options", "pieces", "zones", "vars", "define", "rules", "actions")
_ABOUT_PLAY = ("about", "zones", "vars", "actions")
"""The doc of a piece tells only of that, whatever numbers it has."""
_NO_CODE = re.compile(r'\s*(?:\belse\s*)?"[^"\n]*"|#.*')
_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-Z0-9])")
# "One" is mostly no number.
_SPELT = {word: str(number) for word, number in NUMBER_WORDS.items() if number > 1}


class PlainGame:
    def __init__(self, game: Annotated) -> None:
        self._game, self._root = game, game.assembly.root
        self._rewritten: set[tuple[str, ...]] = set()
        """The entries that have lost a line, and the actions that do something else."""
        self._values: set[str] = set()
        """The numbers and symbols that no longer mean what they did."""
        finder = Finder(self._root)
        for change in game.assembly.changes:
            if change.path[0] not in _RULES or change.path[-1] == "doc" or not change.old:
                continue
            now = _lines(finder.node_at(change.path))
            lost = _lines(change.old) - now
            if lost or change.path[-1] == "do":
                self._rewritten.add(change.path[:2])
                self._values |= self._values_in(lost, now)
        for path in self._rewritten:
            if path[0] == "actions":
                self._values |= {w for w in _mentions(self._doc(path)) if w.isdecimal()}

    def marked(self, path: tuple[str, ...], text: str) -> str:
        """`text` has the doc of the entry at `path`, or for `("about",)` the game's summary."""
        if not self._rewritten or not (doc := self._doc(path)):
            return text
        text = " ".join(text.split())
        if path[0] == "actions" and path in self._rewritten:
            return text.replace(doc, LEAD + doc, 1)
        if path[0] in _ABOUT_PLAY or path in self._rewritten:
            for told in _SENTENCE_END.split(doc):
                if self.doubts(told):
                    text = text.replace(told, LEAD + told, 1)
        return text

    def doubts(self, prose: str) -> bool:
        """Whether it mentions a number or a symbol that a variant has changed."""
        return not self._values.isdisjoint(_mentions(prose))

    def _doc(self, path: tuple[str, ...]) -> str:
        """Unless a variant has given its own."""
        node = Finder(self._root).node_at(path)
        doc = node.get("doc") if isinstance(node, Mapping) else node if len(path) == 1 else None
        is_the_games = isinstance(doc, Scalar) and doc.span.file == self._root.span.file
        return " ".join(doc.text.split()) if isinstance(doc, Scalar) and is_the_games else ""

    def _values_in(self, lost: set[str], now: set[str]) -> set[str]:
        box = self._game.box
        words, kept = ({*re.findall(r"\w+", " ".join(lines))} for lines in (lost, now))
        numbers = {word for word in words if word.isdecimal()}
        options = {str(box.options[word].default) for word in words & box.options.keys()}
        symbols = (words - kept) & {*box.symbols, *box.absent}
        return {_SPELT.get(word, word) for word in (*numbers, *options, *symbols)}


def _lines(node: Node | None) -> set[str]:
    lines = (line for leaf in leaves(node) for line in _NO_CODE.sub("", leaf.text).split("\n"))
    return {" ".join(line.split()) for line in lines} - {""}


def _mentions(prose: str) -> set[str]:
    return {_SPELT.get(word, word) for word in re.findall(r"\w+", prose.lower())}
