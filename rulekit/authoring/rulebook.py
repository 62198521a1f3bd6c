"""A game as varied, in sections for people to read. Screens and printers only lay them out."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rulekit.authoring import components
from rulekit.authoring.annotated import Annotated, annotated
from rulekit.authoring.card_list import cards_of
from rulekit.authoring.english import alternatives, for_players, sentence
from rulekit.authoring.entry_sentences import EntrySentences
from rulekit.authoring.formats import Book, BookItem
from rulekit.authoring.marks import Marks
from rulekit.authoring.plain_game import PlainGame
from rulekit.engine.game import Game
from rulekit.identities import frozen_node
from rulekit.language.declarations.sections import fields_of
from rulekit.language.english.narrator import Sentence
from rulekit.language.english.phrases import titled
from rulekit.language.english.shapes import name_of
from rulekit.language.syntax.parser import canonical
from rulekit.source.names import bare_name
from rulekit.source.nodes import Node, Scalar, leaves

_NOT_IN_PLAY = ("strategies", "metrics", "invariants", "scenarios")


@frozen_node
class Item:
    """A mark is like "changed by Short game"."""

    title: str
    path: tuple[str, ...] = ()
    """Its section of the ruleset and its name, as in `("rules", "turn")`."""
    text: str = ""
    """What it is, mostly in its author's words."""
    sentences: tuple[Sentence, ...] = ()
    """What its lines of rules say."""
    marks: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.path[-1] if self.path else ""

    def to_dict(self) -> BookItem:
        return {
            "title": self.title,
            "name": self.name,
            "text": self.text,
            "sentences": [{"text": s.text, "depth": s.depth, "by": s.by} for s in self.sentences],
            "marks": [*self.marks],
        }


@frozen_node
class Section:
    key: str
    title: str
    items: tuple[Item, ...]


@frozen_node
class Rulebook:
    """All its texts are plain, and may be an author's: escape them for where they go."""

    title: str
    about: str
    audience: str
    sections: tuple[Section, ...]

    def to_dict(self) -> Book:
        return {
            "title": self.title,
            "about": self.about,
            "audience": self.audience,
            "sections": [
                {"key": each.key, "title": each.title, "items": [*map(Item.to_dict, each.items)]}
                for each in self.sections
            ],
        }


def rulebook(game: Game) -> Rulebook:
    return rulebook_of(annotated(game.assembly, game.functions, game.players, game.options))


def rulebook_of(game: Annotated) -> Rulebook:
    writer, root, box = _Writer(game), game.assembly.root, game.box
    terms, aids = [*writer.terms("define")], _aids(game)
    sections = (
        ("variants", "Variants in play", writer.variants()),
        ("options", "Options", writer.options()),
        ("box", "In the box", writer.described("dice", "pieces", "enums")),
        ("cards", "Card by card", writer.cards()),
        ("table", "On the table", writer.described("zones", "vars")),
        ("rules", "How the game goes", writer.rules()),
        ("actions", "What a player can do", writer.actions()),
        ("define", "Terms", (item for item in terms if item.name not in aids)),
        ("teams", "Teams, which win together", writer.terms("teams")),
        ("roles", "Roles", writer.terms("roles")),
        ("ending", "The result", writer.ending()),
        ("invariants", "Always true", writer.headings("invariants")),
        ("scenarios", "For example", writer.headings("scenarios")),
        ("aids", "Terms that only bots and checks use", (i for i in terms if i.name in aids)),
    )
    players = f"For {for_players(box.player_range)}."
    if len(box.player_range) > 1:
        players += f" The numbers here are for {box.players}."
    if any(name_of(term) in ("index", "row", "column") for term in game.annotations.terms.values()):
        players += " Rows, columns, seats and positions are counted from 0."
    return Rulebook(
        root.text("name"),
        writer.plain.marked(("about",), root.text("about")),
        players,
        tuple(Section(key, title, found) for key, title, items in sections if (found := (*items,))),
    )


class _Writer:
    def __init__(self, game: Annotated) -> None:
        self._game, self._root, self._outline = game, game.assembly.root, game.outline
        self._marks, self._told = Marks(game), EntrySentences(game)
        self.plain = PlainGame(game)

    def variants(self) -> Iterator[Item]:
        for entry in self._game.assembly.entries:
            yield Item(
                entry.title,
                ("variants", entry.name),
                self._without_code(self._marks.summary(entry)),
            )

    def options(self) -> Iterator[Item]:
        def said(value: object) -> str:
            if isinstance(value, bool):
                return "on" if value else "off"
            return self._game.wording.symbol(value) if isinstance(value, str) else str(value)

        for name, option in self._game.box.options.items():
            text = f"{sentence(option.doc)} It is {said(option.value)}"
            if option.value != option.default:
                text += f", in place of {said(option.default)}"
            if option.one_of and not isinstance(option.value, bool):
                text += f"; it may be {alternatives(option.one_of, said)}"
            yield self._item("options", name, f"{text}.")

    def described(self, *sections: str) -> Iterator[Item]:
        for section in sections:
            for key, node in self._root.section(section):
                name = canonical(key.text)
                facts = components.described(section, name, node, self._game, self._told)
                item = self._item(section, name, f"{sentence(fields_of(node).text('doc'))} {facts}")
                yield replace(item, marks=item.marks or self._marks.of_sizes(fields_of(node)))

    def cards(self) -> Iterator[Item]:
        for key, node in self._root.section("pieces"):
            kind = self._game.box.kind_named[canonical(key.text)]
            for card in cards_of(kind, fields_of(node), self._game):
                path = ("pieces", kind.name, card.name)
                marks = self._marks.of_card(*path)
                told = (each for pair in card.effects for each in self._told.effect(*pair))
                yield Item(
                    card.title, path, card.text, (*self._marks.attributed(path, told),), marks
                )

    def rules(self) -> Iterator[Item]:
        first = {"setup": 0, "play": 1}
        for entry in sorted(self._outline.rules.values(), key=lambda e: first.get(e.name, 2)):
            told, given = [*self._told.rule(entry)], self._told.given(entry)
            text = _opening_comments(entry.node)
            if any(not effect.timing.value for effect in entry.effects):
                text += " A card may have an effect of its own here."
            yield self._item("rules", entry.name, f"{text} For {given}:" if given else text, told)

    def actions(self) -> Iterator[Item]:
        for name, entry in self._outline.actions.items():
            told, text = [*self._told.action(entry)], sentence(entry.fields.text("doc"))
            if entry.parameters:
                text += f" It comes with {self._told.given(entry)}."
            yield self._item("actions", name, text, told)

    def terms(self, section: str) -> Iterator[Item]:
        for key, _ in self._root.section(section):
            if entry := self._outline.defines.get(canonical(bare_name(key.text))):
                yield self._item(section, entry.name, "", self._told.term(entry))

    def ending(self) -> Iterator[Item]:
        rules, payoff = self._game.rules, self._root.section("payoff")
        text, told = sentence(payoff.text("doc")), (*self._told.payoff(payoff.get("value")),)
        if text or told:
            yield Item("Score", ("payoff",), text, told, self._marks.of("payoff"))
        for key, noun in (("max_turns", "turns"), ("max_decisions", "moves")):
            if rules and self._root.get(key):
                most = rules.max_turns if noun == "turns" else rules.max_decisions
                text = f"After {most:,} {noun} the game stops, with no winner."
                yield Item(f"Limit on {noun}", (key,), text, (), self._marks.of(key))

    def headings(self, section: str) -> Iterator[Item]:
        for key, node in self._root.section(section):
            text = f"{sentence(key.text)} {sentence(fields_of(node).text('doc'))}".strip()
            yield Item("", (), text, (), self._marks.of(section, key.text))

    def _without_code(self, text: str) -> str:
        """An author's own words may name things as the rules do."""
        known, label = self._game.box.spans, self._game.wording.plain_label
        text = re.sub(
            r"\w+_\w+", lambda name: label(name[0]) if name[0] in known else name[0], text
        )
        return re.sub(r"`([^`]*)`", r"“\1”", " ".join(text.split()))

    def _item(self, section: str, name: str, text: str, told: Iterable[Sentence] = ()) -> Item:
        path, title = (section, name), titled(self._game.label(name))
        text = self._without_code(self.plain.marked(path, text))
        return Item(
            title, path, text, (*self._marks.attributed(path, told),), self._marks.of(*path)
        )


def _aids(game: Annotated) -> set[str]:
    """The defines that strategies, metrics or checks use, and play doesn't."""
    defines, root = game.outline.defines, game.assembly.root

    def used_by(nodes: Iterable[Node]) -> set[str]:
        found, waiting = set[str](), [*nodes]
        while waiting:
            text = " ".join(leaf.text for leaf in leaves(waiting.pop()))
            new = (defines.keys() & re.findall(r"\w+", text)) - found
            found |= new
            waiting += [defines[name].node for name in new]
        return found

    apart = (*_NOT_IN_PLAY, "define", "look", "private", "about")
    played = used_by(node for key, node in root if key.text not in apart)
    return used_by(map(root.section, _NOT_IN_PLAY)) - played


def _opening_comments(node: Node) -> str:
    """They say what a rule is for."""
    lines = node.text.strip().split("\n") if isinstance(node, Scalar) else []
    count = next((at for at, line in enumerate(lines) if not line.startswith("#")), len(lines))
    return " ".join(line.lstrip("#").strip() for line in lines[:count])
