"""Tells lines of rules in sentences. Each sentence knows the line that it came from."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from rulekit.diagnostics import Span
from rulekit.identities import frozen_node
from rulekit.language.english import claims
from rulekit.language.english.nouns import is_telling
from rulekit.language.english.phrases import (
    YOU,
    Phrase,
    indefinite,
    quoted,
    series,
    titled,
    unbracketed,
)
from rulekit.language.english.shapes import name_of, operands
from rulekit.language.english.speaker import Speaker
from rulekit.language.english.written import QUESTIONS, Bound, Written
from rulekit.language.model import terms
from rulekit.language.model.terms import Apply, Binding, Const, Term
from rulekit.language.model.types import Sort
from rulekit.language.syntax.tree import Syntax

_LONGEST_SENTENCE = 32
"""In words. A longer one is laid out as a list, if it can be."""
_WITH_BLOCKS = ("if", "for", "while", "repeat", "turns")


@frozen_node
class Sentence:
    text: str
    kind: str
    """For a statement, its name in grammar.lark. Otherwise the key that it stands under."""
    span: Span
    depth: int = 0
    """It belongs to the last sentence that is less deep."""
    syntax: Syntax | None = None
    numbers: tuple[Syntax, ...] = ()
    """What each number in it was written as."""
    voice: "Voice | None" = None
    """With the names that are in reach of the line."""
    block: Syntax | None = None
    """For a heading, the lines under it."""
    parts: "tuple[Sentence, ...]" = ()
    """A heading and its one statement, where this says both. All else is as for the statement."""
    by: str = ""
    """The title of the variant that it is due to."""


@frozen_node
class Voice:
    """Says expressions where some names are in reach."""

    written: Written
    speaker: Speaker
    bound: Bound
    leaving: str = "skip the rest of this rule"
    """What `return` does here."""

    def plus(self, binding: Binding, speaker: Speaker) -> "Voice":
        return replace(self, speaker=speaker, bound={**self.bound, binding.name: binding})

    def given(self, bindings: Sequence[Binding], phrases: Mapping[str, Phrase]) -> "Voice":
        """With parameters. `phrases` are for those that have words of their own, such as `me`."""
        ends = [b for b in bindings if b.type.sort is Sort.SLOT]
        if len(ends) == 2 and not any(is_telling(b.name) for b in ends):
            origin, target = (b.name for b in ends)
            phrases = {origin: Phrase("the origin"), target: Phrase("the target"), **phrases}
        speaker = self.speaker.meeting_all([b for b in bindings if b.name not in phrases])
        for binding in bindings:
            if binding.name in phrases:
                speaker = speaker.calling(binding, phrases[binding.name])
        return replace(self, speaker=speaker, bound={**self.bound, **{b.name: b for b in bindings}})

    def term(self, syntax: Syntax) -> Term:
        return self.written.term(syntax, self.bound)

    def phrase(self, syntax: Syntax) -> Phrase:
        return self.speaker.phrase(self.term(syntax))

    def clause(self, syntax: Syntax, *, holds: bool = True) -> str:
        return self.speaker.clause(self.term(syntax), holds=holds)

    def sometimes(self, amount: Syntax) -> tuple[Syntax, str]:
        """`2 if c else 0` as the 2, and " if" with its condition."""
        is_open = amount.kind == "conditional" and not self.written.annotations.constant(amount)
        if is_open and amount[2].span.text == "0":
            return amount[0], f" if {self.clause(amount[1])}"
        return amount, ""

    def sentence(self, text: str, kind: str, syntax: Syntax, depth: int = 0) -> Sentence:
        """It takes the numbers that have been said since the last one."""
        numbers, self.written.numbers = (*dict.fromkeys(self.written.numbers),), []
        end = "" if re.search(r"[:.!?]”?$", text) else "."
        return Sentence(titled(text) + end, kind, syntax.span, depth, syntax, numbers, self)


def narrated(block: Syntax, voice: Voice, depth: int = 0, loop: str = "") -> Iterator[Sentence]:
    """`loop` is the kind of the innermost loop around the block."""
    for line in block.parts:
        if line.kind == "if":
            yield from _branches(line, voice, depth, loop)
        elif line.kind in _WITH_BLOCKS:
            yield from _loop(line, voice, depth)
        else:
            text, after = _simple(line, voice, loop)
            yield voice.sentence(text, line.kind, line, depth)
            voice = after


def valued(lead: str, kind: str, syntax: Syntax, voice: Voice) -> Iterator[Sentence]:
    """`lead` and a value, as in "The price is". A value with many cases has a line for each."""
    term, speaker = voice.term(syntax), voice.speaker
    whole = f"{lead} {speaker.whole(term)}"
    is_sum = name_of(term) == "+" and term.type.sort is Sort.NUMBER
    has_cases = syntax.kind == "conditional" and not isinstance(term, Const)
    is_chain = has_cases and syntax[2].kind == "conditional"
    if not (is_chain or ((is_sum or has_cases) and not _is_short(whole))):
        yield voice.sentence(whole, kind, syntax)
        return
    voice.written.numbers.clear()
    yield voice.sentence(f"{lead}{' the total of' * is_sum}:", kind, syntax)
    for part in _added(syntax) if is_sum else ():
        yield voice.sentence(speaker.whole(voice.term(part)).text, "case", part, 1)
    while syntax.kind == "conditional":
        text = f"if {voice.clause(syntax[1])}: {voice.phrase(syntax[0])}"
        yield voice.sentence(text, "case", syntax, 1)
        syntax = syntax[2]
    if has_cases:
        yield voice.sentence(f"otherwise: {voice.phrase(syntax)}", "case", syntax, 1)


def _added(syntax: Syntax) -> list[Syntax]:
    is_sum = syntax.kind == "binary" and syntax[1].word == "+"
    return [*_added(syntax[0]), syntax[2]] if is_sum else [syntax]


def claimed(
    lead: str, kind: str, syntax: Syntax, voice: Voice, depth: int = 0
) -> Iterator[Sentence]:
    """`lead` and a condition, as in "You can do this only if". A long one becomes a list."""
    claim = voice.clause(syntax)
    whole, has_cases = f"{lead} {claim}".lstrip(), syntax.kind == "conditional"
    is_easy = _is_short(whole) and not re.search(r"(?:^|, and |, or )\(", claim)
    if not has_cases and (syntax.kind not in ("and", "or") or is_easy):
        yield voice.sentence(whole, kind, syntax, depth)
        return
    voice.written.numbers.clear()
    extent = {"and": "all of these are true", "or": "at least one of these is true"}
    heading = f"{lead} {extent.get(syntax.kind, '')}".strip(" ,") or "it depends"
    yield voice.sentence(f"{heading}:", kind, syntax, depth)
    for part in () if has_cases else syntax.parts:
        yield from claimed("", "case", part, voice, depth + 1)
    while syntax.kind == "conditional":
        yield from claimed(f"when {voice.clause(syntax[1])},", "case", syntax[0], voice, depth + 1)
        syntax = syntax[2]
    if has_cases:
        yield from claimed("otherwise,", "case", syntax, voice, depth + 1)


def chosen(line: Syntax, voice: Voice) -> tuple[list[Sentence], Voice]:
    """A line under `choose`, and a voice that knows the choice."""
    test = line[2] if line.kind == "filter" else Syntax("absent", line.span)
    clause, _ = voice.written.clause(line[0].word, line[1], test, voice.bound)
    speaker, binding, source = voice.speaker.meeting(clause.binding), clause.binding, clause.source
    noun = speaker.names[binding].bare
    if binding.type.sort is Sort.MANY:
        such = f", so that {speaker.clause(clause.condition)}" if clause.condition else ""
        text = f"choose {speaker.some(source)}{such}"
    elif binding.type.sort is Sort.FLAG:
        text = f"choose yes or no, and call that {speaker.names[binding]}"
    elif isinstance(source, terms.ListOf) and not clause.condition:
        text = f"choose {indefinite(noun)}: {speaker.among(source)}"
    else:
        text = f"choose {indefinite(voice.speaker.item(clause, noun=noun)[1])}"
    after = voice.plus(binding, speaker)
    if not (test and re.search(r" (?:where|for whom) |^choose yes or no", text)):
        return [after.sentence(text, "choose", line)], after
    # A condition that can't be a relative clause reads better by itself.
    voice.written.numbers.clear()
    clause, _ = voice.written.clause(
        line[0].word, line[1], replace(test, kind="absent"), voice.bound
    )
    if binding.type.sort is not Sort.MANY:
        text = f"choose {indefinite(voice.speaker.item(clause, noun=noun)[1])}"
    told = after.sentence(text.partition(", so that")[0], "choose", line)
    return [told, *claimed("you can choose it only if", "choose", test, after)], after


def _is_short(text: str) -> bool:
    return len(text.split()) <= _LONGEST_SENTENCE


def _headed(
    heading: str, link: str, line: Syntax, suite: Syntax, voice: Voice, depth: int, loop: str
) -> Iterator[Sentence]:
    """A heading with its block. One short statement joins it, after `link`."""
    own = replace(voice.sentence(f"{heading}:", line.kind, line, depth), block=suite)
    body = [*narrated(suite, voice, depth + 1, loop)]
    if len(body) == 1 and suite[0].kind not in _WITH_BLOCKS:
        text = f"{titled(heading)}{link} {untitled(body[0].text)}"
        each = re.fullmatch(r"For each ((?:other |living )?player.*), that player (\w+ .*)", text)
        if each and not re.search(r"that player| (?:if|when) ", each[2]):
            text = f"Each {each[1]}{',' * (',' in each[1])} {each[2]}"
        if _is_short(text):
            numbers = own.numbers + body[0].numbers
            yield replace(body[0], text=text, depth=depth, numbers=numbers, parts=(own, body[0]))
            return
    yield own
    yield from body


def untitled(text: str) -> str:
    return text if re.match(r"Player [A-Z]\b", text) else text[:1].lower() + text[1:]


def _branches(line: Syntax, voice: Voice, depth: int, loop: str) -> Iterator[Sentence]:
    for at, (test, suite) in enumerate(zip(line.parts[:-1:2], line.parts[1::2], strict=True)):
        heading = f"{'otherwise, if' if at else 'if'} {voice.clause(test)}"
        yield from _headed(heading, ",", line, suite, voice, depth, loop)
    if len(line.parts) % 2:
        yield from _headed("otherwise", ",", line, line[-1], voice, depth, loop)


def _loop(line: Syntax, voice: Voice, depth: int) -> Iterator[Sentence]:
    written, suite, link = voice.written, line[-1], ","
    match line.kind:
        case "repeat":
            times = voice.term(line[0])
            amount, link = voice.speaker.phrase(times), ":"
            heading = f"do this as many times as {amount}"
            if isinstance(times, Const):
                heading = f"do this { {1: 'once', 2: 'twice'}.get(times.value, f'{amount} times') }"
        case "while" if line[0].kind == "true":
            heading, link = "do this again and again", ":"
        case "while" if [part.span.text for part in suite.parts] == ["continue"]:
            yield voice.sentence(_until_a_pass(line[0], voice), "while", line, depth)
            return
        case "while":
            heading = f"as long as {voice.clause(line[0])}"
        case "turns":
            player = Binding(line[0].word, voice.speaker.box.player)
            start = f", starting with {voice.phrase(line[1])}" if line[1] else ""
            voice = voice.plus(player, voice.speaker.meeting(player))
            who = voice.speaker.names[player]
            role = "" if who.text == "the player" else f", each as {who}"
            heading = f"the players take turns{role}{start}. In each turn"
        case _:
            clause, _ = written.clause(line[0].word, line[1], line[3], voice.bound)
            start = f", starting with {voice.phrase(line[2])}" if line[2] else ""
            speaker, item = voice.speaker.item(clause)
            heading, voice = f"for each {item}{start}", voice.plus(clause.binding, speaker)
    yield from _headed(heading, link, line, suite, voice, depth, line.kind)


def _until_a_pass(test: Syntax, voice: Voice) -> str:
    """For a loop that only asks."""
    *conditions, last = test.parts if test.kind == "and" else (test,)
    if last.kind not in QUESTIONS:
        return f"go on for as long as {voice.clause(test)}"
    held = series([voice.clause(each) for each in conditions])
    return f"{f'as long as {held}, ' * bool(held)}{_asked(last, voice)}, again and again"


def _simple(line: Syntax, voice: Voice, loop: str) -> tuple[str, Voice]:
    """With a voice for the lines that follow."""
    if line.kind != "let":
        return _statement(line, voice, loop), voice
    value = voice.term(line[1])
    binding, said = Binding(line[0].word, value.type), voice.speaker.whole(value)
    speaker = voice.speaker.meeting(binding)
    name = speaker.names[binding]
    if isinstance(value, Apply) and value.builtin.name == "roll":
        text = f"roll {speaker.phrase(value.arguments[0])}, and call the result {name}"
    elif value.type.sort is Sort.FLAG and not isinstance(value, Const):
        text = f"note {said}, and call that {name}"
    elif isinstance(value, Apply) and value.builtin.name == "if":
        text = name.does("is", said)
    elif isinstance(value, Const | terms.Local):
        text = f"at first, {name.does('is', said)}"
    else:
        text = f"{'work out' if value.type.sort is Sort.NUMBER else 'find'} {said}"
        text += f", and call {'them' if value.type.sort is Sort.MANY else 'that'} {name}"
    return text, voice.plus(binding, speaker)


def _statement(line: Syntax, voice: Voice, loop: str) -> str:
    phrase = voice.phrase
    match line.kind:
        case "assign":
            return _assigned(line, voice)
        case "update":
            return _updated(line, voice)
        case "move":
            return _moved(line, voice)
        case "swap":
            return f"swap {phrase(line[0])} with {phrase(line[1])}"
        case "shuffle":
            return f"shuffle {phrase(line[0])}"
        case "show":
            who, what = phrase(line[1]), phrase(line[0])
            manner = " secretly" if line[2] else ""
            if who == YOU:
                return f"look{manner} at {what}"
            return f"show {what}{manner} to {'everyone' if who.text == 'the players' else who}"
        case "say":
            told = _said(line[0], voice)
            return f"tell {phrase(line[1])}: {told}" if line[1] else f"say: {told}"
        case "eliminate":
            who = phrase(line[0])
            return (
                f"take out of the game {who}" if who.is_heavy else who.does("is", "out of the game")
            )
        case "win":
            who = voice.speaker.whole(voice.term(line[0]))
            return f"the game is won by {who}" if who.is_heavy else who.does("wins")
        case "jump":
            return voice.leaving if line[0].word == "return" else _jump(line[0].word, loop)
        case "run":
            return _run(line[0], voice)
    return _asked(line, voice)


def _jump(word: str, loop: str) -> str:
    match word:
        case "again":
            return "you choose again"
        case "break":
            return "stop taking turns" if loop == "turns" else "stop repeating"
        case "continue":
            return f"go on to the next {'turn' if loop == 'turns' else 'one'}"
    return "the game ends in a draw"


def _assigned(line: Syntax, voice: Voice) -> str:
    speaker, target, value = voice.speaker, voice.term(line[0]), voice.term(line[1])
    if isinstance(target, Apply) and target.builtin.name == "up_next":
        if value.span.text == "up_next.next":
            return "the player who is up next misses a turn"
        who = speaker.whole(value)
        return (
            f"the next turn goes to {who}" if who.is_heavy else who.does("takes", "the next turn")
        )
    if value.type.sort is Sort.FLAG:
        if isinstance(value, Const):
            return f"from now on, {speaker.clause(target, holds=bool(value.value))}"
        state, test = speaker.clause(target), speaker.clause(value)
        if test == speaker.clause(target, holds=False):
            return f"switch whether {state}"
        return f"from now on, {state} if {test}, and otherwise not"
    said = speaker.phrase(target)
    is_a_doer = said.text.startswith("the player who")
    if value.type.sort is Sort.NONE:
        return f"{'forget' if is_a_doer else 'clear'} {said}"
    if related := claims.relation(speaker, target, value, True):
        return f"from now on, {related}"
    if is_a_doer:
        return f"from now on, {speaker.phrase(value).does('is', said)}"
    if isinstance(value, Apply) and value.builtin.name == "%":
        total, size = value.arguments
        first, *added = operands(total, "+")
        if len(added) == 1 and first.span.text == target.span.text:
            amount, end = speaker.phrase(added[0]), speaker.phrase(size)
            return f"add {amount} to {said}, going round to 0 at {end}"
    return f"set {said} to {speaker.whole(value)}"


def _updated(line: Syntax, voice: Voice) -> str:
    value, condition = voice.sometimes(line[2])
    amount, target = voice.phrase(value), voice.phrase(line[0])
    pause = "," * ("," in unbracketed(amount.text))
    if line[1].word == "+=":
        return f"add {amount}{pause} to {target}{condition}"
    return f"take {amount}{pause} away from {target}{condition}"


def _moved(line: Syntax, voice: Voice) -> str:
    speaker = voice.speaker
    pieces = speaker.phrase(voice.written.collection(line[0], voice.bound))
    place, outside = voice.term(line[1]), unbracketed(pieces.text)
    pause = "," * bool(re.search(r",| whose | where | to ", outside))
    if isinstance(place, Apply) and place.builtin.name == "under" and place.arguments:
        return f"put {pieces}{pause} under {speaker.phrase(place.arguments[0])}"
    return f"move {pieces}{pause} to {speaker.whole(place)}"


def _said(text: Syntax, voice: Voice) -> str:
    """What stands in braces is a gap to fill in."""
    told = ""
    for part in text.parts:
        gap = None if part.kind == "word" else voice.speaker.whole(voice.term(part))
        if gap is None or gap.text.lstrip("-").isdigit():
            told += gap.text if gap else part.word
        else:
            told += f"({'your name' if gap == YOU else gap.bare.removeprefix('that ')})"
    return quoted(told)


def _run(call: Syntax, voice: Voice) -> str:
    name, written, say = call[0].word, voice.written, voice.speaker.phrase
    if name == "roll" and name not in written.outline.rules:
        return f"roll {series([say(written.collection(p, voice.bound)) for p in call.parts[1:]])}"
    entry = written.outline.rules.get(name)
    given = written.arguments(entry.parameters if entry else (), call, voice.bound)
    whom = [term for _, term in given if term.type.sort is Sort.PLAYER]
    whom = whom or [term for _, term in given[:1] if term.type.sort in (Sort.PIECE, Sort.SLOT)]
    text = f"follow {quoted(titled(voice.speaker.label(name)))}"
    if whom:
        text += f" for {series(['yourself' if say(w) == YOU else say(w) for w in whom])}"
    rest = [pair for pair in given if pair[1] not in whom]
    return f"{text}{',' * bool(whom)} with {say(written.handed(rest))}" if rest else text


def _asked(line: Syntax, voice: Voice) -> str:
    asked = voice.term(line[0])
    who, what = voice.speaker.phrase(asked), voice.written.offered(line[1], voice.bound)
    actions = f"{voice.speaker.phrase(what)}{', in secret' if line[2] else ''}"
    if line.kind == "race":
        return who.does("races", f"to {actions}")
    if line.kind == "may_race":
        return who.does("may", f"race to {actions}")
    if asked.type.sort is not Sort.MANY:
        return who.does(line.kind, actions)
    return f"{who} {line.kind} each {actions}, all at the same time"
