"""The forms that suit one sentence of a rulebook, or one of its headings."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from rulekit.authoring.annotated import Annotated
from rulekit.authoring.english import written
from rulekit.authoring.entry_sentences import EntrySentences
from rulekit.authoring.house_rules import numbers, rewrites, symbols
from rulekit.authoring.house_rules.at_hand import AtHand
from rulekit.authoring.house_rules.blanks import Amount, Answer, Form, Option, Part, codes, pick
from rulekit.authoring.house_rules.clauses import Clause, clause_of
from rulekit.authoring.house_rules.conditions import conditions
from rulekit.authoring.house_rules.consequences import consequences, in_place_of_a_demand, under
from rulekit.authoring.house_rules.counters import with_counters
from rulekit.authoring.house_rules.ranges import with_room
from rulekit.authoring.plain_game import PlainGame
from rulekit.authoring.rulebook import Item, rulebook_of
from rulekit.authoring.service import Draft, problems
from rulekit.authoring.yaml_edits import with_value
from rulekit.errors import BadRequest
from rulekit.language.declarations.sections import fields_of
from rulekit.language.english.narrator import Sentence
from rulekit.language.model.types import Sort

_NO_STATEMENTS = ("choose", "when", "afterwards", "seen_by", "define", "payoff", "case", "effect")
_MOST_FACES = 30
_LAST_WORDS = ("win", "jump")


@dataclass(frozen=True)
class Subject:
    path: tuple[str, ...]
    """That of an item of the rulebook."""
    sentence: int | None = None
    """A position among its sentences, or None for the item as a whole."""


@dataclass(frozen=True)
class _Lines:
    """Lines that can be given a condition, and a sequel."""

    hand: AtHand
    only_if: Callable[[str], str] | None
    followed_by: Callable[[str], str] | None
    instead: Callable[[str, str], str] | None = None
    """From other lines, and the condition for them if there is one."""
    rewordings: tuple[Option, ...] = ()
    """Other lines that are made from these."""


def forms_for(draft: Draft, subject: Subject) -> list[Form]:
    item, told = _found(draft, subject)
    found = [*(numbers.in_sentence(draft, told) if told else numbers.of_item(draft, item))]
    lines = _of_sentence(draft, item, told) if told else _of_item(draft, item)
    in_turn = _is_in_turn(draft.checked, item, told)
    clause = clause_of(draft, told, in_turn=in_turn) if told else None
    forms = [*_change(found), *_swap(draft, told), *_choose(draft, item), *_faces(draft, item)]
    if lines and lines.only_if:
        forms += _conditional("only_if", "Only if", lines.hand, lines.only_if)
    elif clause:
        forms += _conditional("only_if", "Only if", clause.hand, clause.and_also)
    if clause:
        forms += _conditional("or_if", "Or also if", clause.hand, clause.or_else)
    if lines:
        forms += _other_lines(lines, item)
    demand = clause if told and told.kind in ("when", "afterwards") else None
    return [*forms, *_except(draft, found, lines, demand), *_leave_out(draft, item, told, demand)]


def filled_in(draft: Draft, subject: Subject, key: str, answers: Sequence[Answer]) -> Draft:
    """The draft with what a form says. It is refused if that would have an error."""
    form = next((each for each in forms_for(draft, subject) if each.key == key), None)
    if form is None:
        raise BadRequest("the rules have changed since this form was opened; open it again")
    text = with_counters(draft, form.write(*codes(form.parts, iter(answers))))
    varied = replace(draft, text=text)
    if key in ("number", "except", "face"):
        varied = with_room(draft, varied)
    if error := next((each for each in problems(varied) if each.severity == "error"), None):
        raise BadRequest(f"that doesn't work here: {error.message}")
    return _without_stale_prompts(varied)


def _without_stale_prompts(draft: Draft) -> Draft:
    """A table would go on telling the game's old number. Its usual prompt tells none."""
    text, plain = draft.text, PlainGame(draft.checked)
    for key, entry in draft.checked.assembly.root.section("look").section("actions"):
        prompt = fields_of(entry).scalar("prompt")
        if prompt and not draft.owns(prompt.span) and plain.doubts(prompt.text):
            text = rewrites.with_item(text, ("remove",), f"look.actions.{key.text}.prompt")
    return draft if text == draft.text else replace(draft, text=text)


def _found(draft: Draft, subject: Subject) -> tuple[Item, Sentence | None]:
    book = rulebook_of(draft.checked)
    for item in (item for section in book.sections for item in section.items):
        if item.path and item.path == subject.path:
            if subject.sentence is None:
                return item, None
            if 0 <= subject.sentence < len(item.sentences):
                return item, item.sentences[subject.sentence]
    raise BadRequest("that sentence is no longer in the rules")


def _change(found: list[numbers.Number]) -> Iterator[Form]:
    if found:
        which = (Option(n.words, n.changed, ("to", n.amount)) for n in found)
        yield Form("number", "Change this number", ("Change", pick("which number", which)), str)


def _swap(draft: Draft, told: Sentence | None) -> Iterator[Form]:
    which = pick("which word", symbols.in_sentence(draft, told) if told else ())
    if which.options:
        yield Form("word", "Change this word", ("Change", which), str)


def _conditional(key: str, title: str, hand: AtHand, write: Callable[[str], str]) -> Iterator[Form]:
    condition = pick("the condition", conditions(hand))
    if condition.options:
        yield Form(key, title, (title, condition), write)


def _choose(draft: Draft, item: Item) -> Iterator[Form]:
    game = draft.checked
    option = game.box.options[item.name] if item.path[0] == "options" else None
    if option and type(option.value) is not int:
        values = option.one_of or ((True, False) if isinstance(option.value, bool) else ())
        words = {"true": "on", "false": "off"}
        codes = map(written, sorted(values, key=lambda value: value == option.value))
        options = [Option(words.get(code) or game.wording.symbol(code), code) for code in codes]
        write = partial(numbers.setting, draft, item.path, "default")
        yield from [
            Form("setting", "Change this setting", ("Make it", pick("which", options)), write)
        ] * bool(options)


def _faces(draft: Draft, item: Item) -> Iterator[Form]:
    game = draft.checked
    if item.path[0] != "dice" or item.name not in game.box.dice:
        return
    hand, domain = AtHand(game, game.voice()), game.box.dice[item.name].faces
    faces = [game.box.word(domain.type, value) for value in domain.values]
    is_numbered = domain.type.sort is Sort.NUMBER

    def changed(at: int, new: str) -> str:
        listed = [int(f) if is_numbered else f for f in (*faces[:at], new, *faces[at + 1 :])]
        return with_value(draft.text, (*item.path, "faces"), listed)

    def option(at: int, value: int) -> Option:
        new = Amount(value) if is_numbered else pick("the new face", hand.symbols(domain.type))
        return Option(hand.speaker.value(domain.type, value), partial(changed, at), ("to", new))

    if len(faces) <= _MOST_FACES and (is_numbered or hand.symbols(domain.type)):
        which = pick("which face", (option(*each) for each in enumerate(domain.values)))
        yield Form("face", "Change a face", ("Change one face from", which), str)


def _leave_out(
    draft: Draft, item: Item, told: Sentence | None, demand: Clause | None
) -> Iterator[Form]:
    outline, title = draft.checked.outline, "Leave this out"
    if demand:
        yield Form("leave_out", title, ("This doesn't have to hold any more.",), demand.lifted)
    elif told is None and item.path[0] == "actions":
        path = ("actions", outline.actions[item.name].heading, "and_when")
        write = partial(with_value, draft.text, path, False)
        yield Form("leave_out", title, ("Nobody can do this any more.",), write)
    elif told is None and item.path[0] == "rules" and item.name not in ("setup", "play"):
        write = partial(
            with_value, draft.text, ("rules", outline.rules[item.name].heading), "return"
        )
        yield Form("leave_out", title, ("None of this happens any more.",), write)
    elif told and told.kind not in (*_NO_STATEMENTS, "let", "turns"):
        whole = (told.parts[0] if told.parts else told).syntax
        has_others = whole and whole.kind == "if" and len(whole.parts) > 2
        is_alone = any(each.block and each.block.parts == (whole,) for each in item.sentences)
        if whole and not (has_others or is_alone) and rewrites.can_be_rewritten(draft, whole.span):
            write = partial(rewrites.replaced, draft, [(rewrites.extent(whole), "")])
            yield Form("leave_out", title, ("This doesn't happen any more.",), write)


def _other_lines(lines: _Lines, item: Item) -> Iterator[Form]:
    sometimes = (pick("the condition", conditions(lines.hand)),)
    options = [
        Option("every time", ""),
        *[Option("only if", str, sometimes)] * bool(sometimes[0].options),
    ]
    happenings, when = [*consequences(lines.hand, item.name)], pick("when", options)
    if followed_by := lines.followed_by:

        def write(sequel: str, condition: str) -> str:
            return followed_by(rewrites.guarded(condition, sequel))

        parts = "Afterwards,", pick("what happens", happenings), when
        yield Form("afterwards", "Afterwards, also", parts, write)
    if lines.instead:
        parts = "Instead,", pick("what happens", [*lines.rewordings, *happenings]), when
        yield Form("instead", "Instead", parts, lines.instead)


def _except(
    draft: Draft, found: list[numbers.Number], lines: _Lines | None, demand: Clause | None
) -> Iterator[Form]:
    """Each answer is the whole new text."""
    game = draft.checked

    def for_seat(seat: Option) -> Option:
        assert isinstance(seat.code, str)
        ways = [
            Option(f"in place of {n.words}, it is", partial(n.changed_for, seat.code), (n.amount,))
            for n in found
            if n.changed_for
        ]
        if demand:
            lifted = partial(demand.or_else, f"me == {seat.code}")
            ways.append(Option("this doesn't have to hold", lifted))
        elif lines and lines.only_if:
            for player in lines.hand.players:
                role = "" if player is lines.hand.players[0] else f" as {lines.hand.words(player)}"
                left_out = partial(lines.only_if, f"{player.code} != {seat.code}")
                ways.append(Option(f"this is left out{role and ','}{role}", left_out))
        parts: tuple[Part, ...] = (pick("what is different", ways),)
        return Option(seat.words, str, parts * bool(ways))

    seats = [for_seat(seat) for seat in AtHand(game, game.voice()).seats]
    if seats[0].parts:
        yield Form("except", "Except for this player", ("For", pick("which player", seats)), str)


def _of_item(draft: Draft, item: Item) -> _Lines | None:
    """Lines go before or after it, so the variant has no copy of its own lines."""
    game, section = draft.checked, item.path[0]
    if section not in ("rules", "actions") or item.path == ("rules", "play"):
        return None
    told, attached = EntrySentences(game), partial(rewrites.attached, game, draft.text)
    in_turn = _is_in_turn(game, item, None)
    if section == "actions":
        entry = game.outline.actions[item.name]
        voice = told.choices(entry)[1]
        only_if = partial(rewrites.with_item, draft.text, ("actions", entry.heading, "and_when"))
        after = partial(attached, "after", section, entry)
        return _Lines(AtHand(game, voice, "me", in_turn=in_turn), only_if, after)
    entry = game.outline.rules[item.name]
    block = told.parsed(entry.node, "block")

    def unless(condition: str) -> str:
        return attached("before", section, entry, f"if {_denied(condition)}: return")

    after = partial(attached, "after", section, entry)
    hand = AtHand(game, told.inside(block, entry.parameters), in_turn=in_turn)
    return _Lines(hand, unless if item.name != "setup" else None, after)


def _of_sentence(draft: Draft, item: Item, told: Sentence) -> _Lines | None:
    if told.kind in _NO_STATEMENTS or not (told.syntax and told.voice):
        return _of_item(draft, item)
    # A heading stands for the lines under it.
    first, last = (told.block[0], told.block[-1]) if told.block else (told.syntax, told.syntax)
    if not rewrites.can_be_rewritten(draft, first.span):
        return _of_item(draft, item)
    span = rewrites.extent(first, last)
    own, whole = rewrites.text_at(draft, span), _of_item(draft, item)
    in_turn = _is_in_turn(draft.checked, item, told)
    hand = AtHand(draft.checked, told.voice, told.span.line_text, in_turn=in_turn)

    def only_if(condition: str) -> str:
        return rewrites.replaced(draft, [(span, rewrites.guarded(condition, own))])

    def followed_by(lines: str) -> str:
        if whole and whole.followed_by and _is_always_last(item, told):
            lets = {each.code for each in hand.named} - {each.code for each in whole.hand.named}
            if lets.isdisjoint(re.findall(r"\w+", lines)):
                return whole.followed_by(lines)
        return rewrites.replaced(draft, [(span, f"{own}\n{lines}")])

    def instead(lines: str, condition: str) -> str:
        otherwise = f"\n{under('else', own)}" * bool(condition)
        return rewrites.replaced(draft, [(span, rewrites.guarded(condition, lines) + otherwise)])

    if told.kind == "let":
        return _Lines(hand, None, followed_by)
    rewordings: tuple[Option, ...] = ()
    is_a_demand = first is last and first.kind == "must" and not first[2]
    if is_a_demand and told.voice.term(first[0]).type.sort is Sort.PLAYER:
        player, _, action = own.partition(" must ")
        rewordings = (*in_place_of_a_demand(hand, player, action),)
    sequel = None if last.kind in _LAST_WORDS else followed_by
    return _Lines(hand, only_if, sequel, instead, rewordings)


def _is_in_turn(game: Annotated, item: Item, told: Sentence | None) -> bool:
    """False for lines that run only when it is nobody's turn, as those of the setup do."""
    if item.path[0] not in ("rules", "actions") or item.path in game.run_in_turns:
        return True
    depth = told.depth + 1 if told else 0
    for each in reversed(item.sentences[: item.sentences.index(told) + 1] if told else ()):
        if each.depth < depth and (each.parts[0] if each.parts else each).kind == "turns":
            return True
        depth = min(depth, each.depth)
    return False


def _is_always_last(item: Item, told: Sentence) -> bool:
    may_leave_early = any(each.kind == "jump" for each in item.sentences)
    return told is item.sentences[-1] and not (told.depth or told.parts or may_leave_early)


def _denied(condition: str) -> str:
    if " and " in condition:
        return f"not ({condition})"
    opposites = {"==": "!=", "!=": "==", ">=": "<", "<=": ">", "<": ">=", ">": "<="}
    for sign, opposite in opposites.items():
        if f" {sign} " in condition:
            return condition.replace(f" {sign} ", f" {opposite} ")
    return condition.removeprefix("not ") if condition.startswith("not ") else f"not {condition}"
