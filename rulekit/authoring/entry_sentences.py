"""The sentences of a rule, an action, a term or a card's effect."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from rulekit.authoring.annotated import Annotated
from rulekit.language.declarations.effects import Effect, Timing
from rulekit.language.declarations.outline import Entry
from rulekit.language.english.lexicon import is_participle, is_stuff
from rulekit.language.english.narrator import (
    Sentence,
    Voice,
    chosen,
    claimed,
    narrated,
    untitled,
    valued,
)
from rulekit.language.english.phrases import (
    YOU,
    Phrase,
    indefinite,
    quoted,
    series,
    titled,
)
from rulekit.language.model.terms import Binding
from rulekit.language.model.types import Sort
from rulekit.language.syntax.parser import Start
from rulekit.language.syntax.tree import Mistake, Syntax
from rulekit.source.nodes import Node, Scalar

_ME = {"me": YOU}
_SEERS = {"viewer": Phrase("the onlooker"), "owner": Phrase("its owner")}


class EntrySentences:
    def __init__(self, game: Annotated) -> None:
        self._game, self._outline, self.voice = game, game.outline, game.voice()

    def rule(self, entry: Entry) -> Iterator[Sentence]:
        for part in (*entry.before, entry, *entry.after):
            if block := self.parsed(part.node, "block"):
                yield from narrated(block, self.inside(block, part.parameters))

    def choices(self, entry: Entry) -> tuple[list[Sentence], Voice]:
        """Those of an action, and a voice that knows them."""
        fields = entry.fields
        choices = [line[0] for line in self._conditions(fields.lines("choose"))]
        choices = [line for line in choices if line.kind in ("member", "filter")]
        tests = self._conditions((*fields.lines("when"), *fields.lines("afterwards")))
        places = (*(line[1] for line in choices), *tests, self.parsed(fields.get("do"), "block"))
        found, voice = [], self.inside(places[0], entry.parameters, _ME)
        for line in choices:
            told, voice = chosen(line, voice)
            found += told
        return found, voice

    def action(self, entry: Entry) -> Iterator[Sentence]:
        fields = entry.fields
        conditions, afterwards = (self._conditions(fields.lines(k)) for k in ("when", "afterwards"))
        body, (told, voice) = self.parsed(fields.get("do"), "block"), self.choices(entry)
        yield from told
        for line in conditions:
            if line[0].kind == "false":
                yield voice.sentence("you can never do this", "when", line[0])
            elif line[0].kind != "true":
                yield from claimed("you can do this only if", "when", line[0], voice)
        for line in afterwards:
            lead = "you can do this only if, once it is done,"
            yield from claimed(lead, "afterwards", line[0], voice)
        if (seen_by := fields.scalar("seen_by")) and seen_by.text.strip() != "everyone":
            yield from self._secret(seen_by, voice)
        for part in (*entry.before, entry, *entry.after):
            if block := body if part is entry else self.parsed(part.node, "block"):
                own = zip(part.parameters, entry.parameters, strict=False)
                bound = {**voice.bound, **{name: voice.bound[known] for name, known in own}}
                yield from narrated(block, replace(voice, bound=bound))

    def term(self, entry: Entry) -> Iterator[Sentence]:
        if not (syntax := self.parsed(entry.node, "formula")):
            return
        is_mine = not entry.parameters or re.search(r"\bme\b", syntax.span.text)
        voice = self.inside(syntax, entry.parameters, _ME if is_mine else None)
        speaker, bindings = voice.speaker, [voice.bound[name] for name in entry.parameters]
        given = [(speaker.names[binding], binding.type.sort) for binding in bindings]
        kind = voice.term(syntax).type
        voice.written.numbers.clear()
        if kind.sort is not Sort.FLAG:
            lead = speaker.defined(entry.name, kind, given).does("is")
            yield from valued(lead, "define", syntax, voice)
        elif syntax.kind in ("true", "false"):
            said = speaker.tested(entry.name, given, syntax.kind == "true")
            unless = ", unless a card says otherwise" * bool(entry.effects)
            yield voice.sentence(f"in the plain rules, {said}{unless}", "define", syntax)
        else:
            lead = speaker.tested(entry.name, given, True)
            yield from claimed(f"{lead} if", "define", syntax, voice)

    def given(self, entry: Entry) -> str:
        """What a rule or an action is given, as in "a player and a number"."""
        if not entry.parameters:
            return ""
        if self._outline.actions.get(entry.name) is entry:
            voice = self.choices(entry)[1]
        elif block := self.parsed(entry.node, "block"):
            voice = self.inside(block, entry.parameters)
        else:
            return ""
        nouns = []
        for binding in (voice.bound[name] for name in entry.parameters if name != "me"):
            said = voice.speaker.names[binding]
            if not said.text.startswith("the "):
                nouns.append(f"{said} (yes or no)")
            elif said.is_plural or is_stuff(said.bare):
                nouns.append(f"some {said.bare}")
            else:
                nouns.append(indefinite(said.bare))
        return series(nouns)

    def payoff(self, node: Node | None) -> Iterator[Sentence]:
        if syntax := self.parsed(node, "formula"):
            yield from valued("your result is", "payoff", syntax, self.inside(syntax, (), _ME))

    def effect(self, entry: Entry, effect: Effect) -> Iterator[Sentence]:
        start: Start = "formula" if effect.timing is Timing.ADDED else "block"
        if not (syntax := self.parsed(effect.node, start)):
            return
        noun = self.voice.speaker.of_kind(self._game.box.piece((effect.kind.index,)))
        known = {"this": Phrase(f"this {noun}"), "me": YOU}
        in_reach = self._names_in(syntax)
        voice = self.inside(syntax, [name for name in in_reach if name not in known], known)
        label, heading = voice.speaker.label, self._moment(entry, effect, voice)
        if effect.zones and effect.timing is not Timing.OWN:
            zones = (f"{'your' if zone.per else 'the'} {label(zone.name)}" for zone in effect.zones)
            heading = f"while it is in {series([*zones], 'or')}, {heading}"
        if effect.timing is Timing.BEFORE:
            voice = replace(voice, leaving=f"{quoted(titled(label(entry.name)))} doesn't happen")
        if effect.timing is not Timing.ADDED:
            told = [*narrated(syntax, voice, 1)]
            if len(told) == 1:
                link = ":" if "," in heading + told[0].text else ","
                text = f"{titled(heading)}{link} {untitled(told[0].text)}"
                yield replace(told[0], text=text, depth=0)
            else:
                yield Sentence(f"{titled(heading)}:", "effect", effect.key.span)
                yield from told
        elif voice.term(syntax).type.sort is Sort.FLAG:
            yield from claimed(f"{heading} if", "define", syntax, voice)
        else:
            voice.written.numbers.clear()
            amount, condition = voice.sometimes(syntax)
            change = f"up by {voice.phrase(amount)}".replace("up by -", "down by ")
            yield voice.sentence(f"{heading} {change}{condition}", "define", syntax)

    def seers(self, node: Node) -> str:
        """Who sees a zone or a var whose `seen_by` is a condition."""
        if not (syntax := self.parsed(node, "formula")):
            return ""
        voice = self.inside(syntax, (), _SEERS)
        if voice.term(syntax).type.sort is Sort.FLAG:
            return f"An onlooker sees it if {voice.clause(syntax)}."
        return f"Only {voice.phrase(syntax)} can see it."

    def value(self, node: Node) -> str | None:
        """A formula that stands by itself, if the checker has read it as one."""
        syntax = self.parsed(node, "formula")
        if syntax is None or syntax not in self._game.annotations.terms:
            return None
        return self.voice.phrase(syntax).text

    def inside(
        self,
        syntax: Syntax | None,
        names: Sequence[str],
        phrases: Mapping[str, Phrase] | None = None,
    ) -> Voice:
        """A voice for a place where these parameters are in reach."""
        voice, phrases = self.voice, phrases or {}
        voice.written.numbers.clear()
        bindings = [
            voice.written.binding(name, syntax) for name in dict.fromkeys((*names, *phrases))
        ]
        player = self._game.box.player
        bindings = [Binding(b.name, player) if b.name == "me" else b for b in bindings]
        return voice.given(bindings, phrases)

    def parsed(self, node: Node | None, start: Start) -> Syntax | None:
        """None where there is nothing, or a mistake that a line out of reach was spared."""
        try:
            syntax = self._outline.syntax(node, start) if node else None
        except Mistake:
            return None
        return syntax if syntax and (syntax.parts or start != "block") else None

    def _names_in(self, syntax: Syntax) -> list[str]:
        first = syntax[0] if syntax.kind == "block" else syntax
        return [name for name in self._game.annotations.names.get(first, ()) if name]

    def _conditions(self, nodes: tuple[Scalar, ...]) -> Iterable[Syntax]:
        return filter(None, (self.parsed(n, "condition") for n in self._outline.conditions(nodes)))

    def _secret(self, seen_by: Scalar, voice: Voice) -> Iterator[Sentence]:
        if not (syntax := self.parsed(seen_by, "formula")):
            return
        viewer = Binding("viewer", self._game.box.player)
        voice = voice.plus(viewer, voice.speaker.calling(viewer, Phrase("that player")))
        voice = replace(voice, bound={"owner": voice.bound["me"], **voice.bound})
        if syntax.word in ("nobody", "owner"):
            told = "nobody else is told"
        elif voice.term(syntax).type.sort is Sort.FLAG:
            told = f"another player is told only if {voice.clause(syntax)}"
        else:
            who = voice.phrase(syntax)
            told = f"only {who.does('is', 'told')}"
        yield voice.sentence(f"you do this in secret: {told}", "seen_by", syntax)

    def _moment(self, entry: Entry, effect: Effect, voice: Voice) -> str:
        speaker, label = voice.speaker, self._game.wording.plain_label(entry.name)
        bindings = [voice.bound[name] for name in effect.parameters if name in voice.bound]
        given = [
            (speaker.names[each], each.type.sort)
            for each in bindings
            if each.name not in ("me", "this")
        ]
        if effect.timing is Timing.ADDED:
            kind = voice.written.define(entry)[1].type
            if kind.sort is Sort.FLAG:
                return speaker.tested(entry.name, given, True)
            return speaker.defined(entry.name, kind, given).does("goes")
        if effect.timing is Timing.OWN:
            if is_participle(label):
                return f"when it is {label}"
            return f"when {quoted(titled(label))} is followed for it"
        when = effect.timing.value
        if self._outline.actions.get(entry.name) is entry:
            actor = given[0][0].bare if given and effect.parameters[0] != "me" else "player"
            return f"{when} {indefinite(actor)} chooses to {quoted(label)}"
        about = f" for {series([indefinite(phrase.bare) for phrase, _ in given])}" * bool(given)
        about = about or f" for any {speaker.names[voice.bound['this']].text[5:]}" * (
            "this" in effect.parameters
        )
        return f"{when} {quoted(titled(label))} is followed{about}"
