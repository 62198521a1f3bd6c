"""The words of a sentence that are values, such as a rank or a colour, and can be others."""

from collections.abc import Iterator
from functools import partial

from rulekit.authoring.house_rules import rewrites
from rulekit.authoring.house_rules.at_hand import AtHand
from rulekit.authoring.house_rules.blanks import Option, pick
from rulekit.authoring.service import Draft
from rulekit.language.english.narrator import Sentence
from rulekit.language.model.types import Sort, Type
from rulekit.language.syntax.tree import Syntax


def in_sentence(draft: Draft, told: Sentence) -> Iterator[Option]:
    """Each option's code is the whole new text."""
    game = draft.checked
    hand = AtHand(game, game.voice())
    said = (name for part in told.parts or (told,) for name in _names(_own_syntax(part)))
    for name in filter(partial(_is_a_symbol, draft), said):
        symbol = game.box.symbol_ids[name.word]
        order = min((each for each in game.box.orders if symbol in each), key=len, default=())
        others = tuple(dict.fromkeys(each for each in order if each != symbol))
        if not (words := hand.symbols(Type(Sort.SYMBOL, members=others))):
            continue
        uses = [s for s in game.annotations.terms if s.word == name.word and _is_a_symbol(draft, s)]
        places = [Option("everywhere in the rules", "all")] * (len(uses) > 1)
        where = pick("where", [*places, Option("in this sentence", "")])
        title = hand.speaker.value(Type(Sort.SYMBOL, members=order), symbol)
        changed = partial(_changed, draft, name, uses)
        yield Option(title, changed, ("to", pick("the new word", words), where))


def _changed(draft: Draft, name: Syntax, uses: list[Syntax], word: str, everywhere: str) -> str:
    places = uses if everywhere else [name]
    return rewrites.replaced(draft, [(rewrites.extent(each), word) for each in places])


def _own_syntax(told: Sentence) -> tuple[Syntax, ...]:
    """Without what the sentences under it say."""
    syntax = told.syntax
    if syntax and syntax.kind == "if" and told.block:
        at = syntax.parts.index(told.block)
        return syntax.parts[at - 1 : at] if at % 2 else ()
    if syntax and (told.kind, syntax.kind) == ("case", "conditional"):
        return syntax.parts[:2]
    return (syntax,) if syntax else ()


def _names(parts: tuple[Syntax, ...]) -> Iterator[Syntax]:
    for part in parts:
        yield from [part] if part.kind == "name" else ()
        yield from _names(part.parts) if part.kind != "suite" else ()


def _is_a_symbol(draft: Draft, name: Syntax) -> bool:
    game = draft.checked
    constant = game.annotations.constant(name)
    return (
        constant is not None
        and constant.type.sort is Sort.SYMBOL
        and game.box.symbol_ids.get(name.word) == constant.value
        and rewrites.is_played(draft, name.span)
    )
