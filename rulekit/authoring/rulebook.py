"""A game as varied, in sections for people to read. Screens and printers only lay them out."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Any

from rulekit.authoring import components
from rulekit.authoring.card_list import cards_of
from rulekit.authoring.english import alternatives, for_players, joined, sentence, titled, written
from rulekit.engine.game import Game
from rulekit.language.declarations.sections import fields_of
from rulekit.language.syntax.parser import canonical
from rulekit.source.assembly import Change, VariantEntry
from rulekit.source.conditions import conditions_of
from rulekit.source.names import SIGNED_SECTIONS, bare_name
from rulekit.source.nodes import Node, Scalar
from rulekit.source.titles import title_word

_VERBS = {
    "added": "adds",
    "replaced": "changes",
    "before": "extends",
    "after": "extends",
    "removed": "removes",
}
_PARTICIPLES = {"adds": "added", "changes": "changed", "extends": "extended", "removes": "changed"}
_NOUNS = {
    "options": ("option", "options"),
    "actions": ("action", "actions"),
    "rules": ("rule", "rules"),
    "zones": ("zone", "zones"),
    "vars": ("value", "values"),
    "define": ("term", "terms"),
    "teams": ("team", "teams"),
    "roles": ("role", "roles"),
    "enums": ("list", "lists"),
    "dice": ("die", "dice"),
    "pieces": ("pieces", "pieces"),
    "invariants": ("invariant", "invariants"),
}
_SETTINGS = {
    "players": "the number of players",
    "max_turns": "the limit on turns",
    "max_decisions": "the limit on moves",
    "payoff": "the result",
}


@dataclass(frozen=True)
class Passage:
    """Lines of rules, as their author wrote them."""

    label: str
    code: str


@dataclass(frozen=True)
class Item:
    """`name` is as the rules write it, or empty. A mark is like "changed by Short game"."""

    title: str
    name: str = ""
    text: str = ""
    passages: tuple[Passage, ...] = ()
    marks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    items: tuple[Item, ...]


@dataclass(frozen=True)
class Rulebook:
    """All its texts are plain, and may be an author's: escape them for where they go."""

    title: str
    about: str
    audience: str
    sections: tuple[Section, ...]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def rulebook(game: Game) -> Rulebook:
    writer = _Writer(game)
    sections = (
        ("variants", "Variants in play", map(writer.variant, game.assembly.entries)),
        ("options", "Options", writer.options()),
        ("box", "In the box", writer.described("dice", "pieces", "enums")),
        ("cards", "Card by card", writer.cards()),
        ("table", "On the table", writer.described("zones", "vars")),
        ("rules", "How the game goes", writer.rules()),
        ("actions", "What a player can do", writer.actions()),
        ("define", "Terms", writer.terms("define")),
        ("teams", "Teams, which win together", writer.terms("teams")),
        ("roles", "Roles", writer.terms("roles")),
        ("ending", "The result", writer.ending()),
        ("invariants", "Always true", writer.sentences("invariants")),
        ("scenarios", "For example", writer.sentences("scenarios")),
    )
    players = f"For {for_players(game.player_range)}."
    if len(game.player_range) > 1:
        players += f" The numbers here are for {game.players}."
    return Rulebook(
        game.title,
        game.about,
        players,
        tuple(Section(key, title, found) for key, title, items in sections if (found := (*items,))),
    )


class _Writer:
    def __init__(self, game: Game) -> None:
        self.game, self.root = game, game.assembly.root
        self.titles = {entry.name: entry.title for entry in game.assembly.entries}
        self.changes: dict[tuple[str, ...], list[Change]] = {}
        for change in game.assembly.changes:
            whole = change.path[:1] if change.path[0] in _SETTINGS else change.path[:2]
            self.changes.setdefault(whole, []).append(change)
        self.attached: dict[tuple[str, str], list[tuple[Scalar, Node]]] = {}
        for when in ("before", "after"):
            for key, node in (e for layer in self.root.several(when) for e in fields_of(layer)):
                name = bare_name(key.text.rpartition(".")[2])
                self.attached.setdefault((when, name), []).append((key, node))

    def variant(self, entry: VariantEntry) -> Item:
        done: dict[tuple[str, str], list[str]] = {}
        for path, changes in self.changes.items():
            own = [change for change in changes if change.variant == entry.name]
            if own and path[0] in (*_SETTINGS, *_NOUNS):
                verb = "changes" if path[0] in _SETTINGS else _verb(own)
                done.setdefault((verb, path[0]), []).extend(path[1:])
        told = [f"It {verb} {_things(section, names)}." for (verb, section), names in done.items()]
        return Item(entry.title, entry.name, " ".join([sentence(entry.summary), *told]).strip())

    def options(self) -> Iterator[Item]:
        for key, _ in self.root.section("options"):
            option = self.game.box.options[canonical(key.text)]
            text = f"{sentence(option.doc)} It is {written(option.value)}"
            if option.value != option.default:
                text += f", in place of {written(option.default)}"
            text += f"; it may be {alternatives(option.one_of)}." if option.one_of else "."
            yield self._item("options", key, text)

    def described(self, *sections: str) -> Iterator[Item]:
        for section in sections:
            for key, node in self.root.section(section):
                facts = components.describe(self.game, section, canonical(key.text), node)
                yield self._item(section, key, f"{sentence(fields_of(node).text('doc'))} {facts}")

    def cards(self) -> Iterator[Item]:
        for key, node in self.root.section("pieces"):
            kind = self.game.box.kind_named[canonical(key.text)]
            changes = self.changes.get(("pieces", key.text), ())
            for card in cards_of(kind, fields_of(node), self.game.wording):
                by = (
                    c.variant for c in changes if c.path[3:] and title_word(c.path[3]) == card.name
                )
                marks = tuple(f"changed by {self.titles[name]}" for name in dict.fromkeys(by))
                passages = tuple(Passage(*effect) for effect in card.effects)
                yield Item(card.title, card.name, card.text, passages, marks)

    def rules(self) -> Iterator[Item]:
        first = {"setup": 0, "play": 1}
        for key, node in sorted(self.root.section("rules"), key=lambda e: first.get(e[0].text, 2)):
            prose, code = _prose_and_code(node)
            yield self._item("rules", key, prose, self._attaching("rules", key, "", code))

    def actions(self) -> Iterator[Item]:
        for key, node in self.root.section("actions"):
            fields = fields_of(node)
            parts = {
                "During": fields.lines("during"),
                "Choose": fields.lines("choose"),
                "Only if": conditions_of(fields),
                "Only if, once it is done": fields.lines("afterwards"),
                "Seen by": fields.lines("seen_by"),
            }
            passages = [
                Passage(label, "\n".join(line.text.strip() for line in lines))
                for label, lines in parts.items()
            ]
            passages += self._attaching("actions", key, "Then", _code(fields.get("do")))
            yield self._item("actions", key, sentence(fields.text("doc")), passages)

    def terms(self, section: str) -> Iterator[Item]:
        for key, node in self.root.section(section):
            yield self._item(section, key, "", [Passage("", _code(node))])

    def ending(self) -> Iterator[Item]:
        rules, payoff = self.game.rules, self.root.section("payoff")
        if payoff.entries:
            value = (Passage("Each player gets", _code(payoff.get("value"))),)
            yield Item(
                "Score", "payoff", sentence(payoff.text("doc")), value, self._marks("payoff")
            )
        limits = (
            ("max_turns", "turns", rules.max_turns),
            ("max_decisions", "moves", rules.max_decisions),
        )
        for key, noun, most in limits:
            if self.root.get(key):
                text = f"After {most:,} {noun} the game stops, with no winner."
                yield Item(f"Limit on {noun}", key, text, (), self._marks(key))

    def sentences(self, section: str) -> Iterator[Item]:
        for key, node in self.root.section(section):
            text = f"{sentence(key.text)} {sentence(fields_of(node).text('doc'))}".strip()
            yield Item("", "", text, (), self._marks(section, key.text))

    def _item(self, section: str, key: Scalar, text: str, passages: Iterable[Passage] = ()) -> Item:
        name = bare_name(key.text) if section in SIGNED_SECTIONS else key.text
        label = self.game.wording.label(canonical(name))
        return Item(
            titled(name.replace("_", " ") if "{" in label else label),
            key.text,
            text.strip(),
            tuple(passage for passage in passages if passage.code),
            self._marks(section, name),
        )

    def _marks(self, *path: str) -> tuple[str, ...]:
        by_variant: dict[str, list[Change]] = {}
        for change in self.changes.get(path, ()):
            by_variant.setdefault(change.variant, []).append(change)
        return tuple(
            f"{_PARTICIPLES[_verb(own)]} by {self.titles[name]}" for name, own in by_variant.items()
        )

    def _attaching(self, section: str, key: Scalar, label: str, code: str) -> list[Passage]:
        """A rule's or an action's own lines, between those that run before and after them."""
        name = bare_name(key.text)
        authors = {c.span: self.titles[c.variant] for c in self.changes.get((section, name), ())}

        def passages(when: str, heading: str) -> list[Passage]:
            return [
                Passage(
                    heading + (f", by {authors[k.span]}" if k.span in authors else ""), _code(n)
                )
                for k, n in self.attached.get((when, name), ())
                if k.text.rpartition(".")[0] in ("", section)
            ]

        before = passages("before", "First")
        own = Passage("Then" if before else label, code)
        return [*before, own, *passages("after", "Afterwards")]


def _things(section: str, names: list[str]) -> str:
    if section in _SETTINGS:
        return _SETTINGS[section]
    one, several = _NOUNS[section]
    quoted = joined(f'"{name}"' if " " in name else name for name in names)
    return f"the {several if names[1:] else one} {quoted}" if names else f"all the {several}"


def _verb(changes: list[Change]) -> str:
    """What one variant's changes to one entry come to."""
    verbs = {_VERBS[change.how] if len(change.path) <= 2 else "changes" for change in changes}
    if {"adds", "removes"} <= verbs:
        return "changes"
    return next(verb for verb in ("adds", "removes", "changes", "extends") if verb in verbs)


def _code(node: Node | None) -> str:
    return node.text.strip() if isinstance(node, Scalar) else ""


def _prose_and_code(node: Node) -> tuple[str, str]:
    """The comments that open a rule say what it is for."""
    lines = _code(node).split("\n")
    count = next((at for at, line in enumerate(lines) if not line.startswith("#")), len(lines))
    prose = " ".join(line.lstrip("#").strip() for line in lines[:count])
    return prose, "\n".join(lines[count:]).strip("\n")
