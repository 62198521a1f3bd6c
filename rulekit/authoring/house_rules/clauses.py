"""The condition that a sentence states, which a form can loosen, tighten or lift."""

from dataclasses import dataclass, replace

from rulekit.authoring.house_rules import rewrites
from rulekit.authoring.house_rules.at_hand import AtHand
from rulekit.authoring.service import Draft
from rulekit.language.english.narrator import Sentence
from rulekit.language.model.types import Sort
from rulekit.language.syntax.tree import Syntax
from rulekit.source.names import bare_name

_STATED = ("when", "afterwards", "choose", "define", "case")


@dataclass(frozen=True)
class Clause:
    draft: Draft
    hand: AtHand
    test: Syntax
    is_a_part: bool
    """Of a longer condition."""

    def or_else(self, condition: str) -> str:
        return self._joined("or", condition, ("conditional",))

    def and_also(self, condition: str) -> str:
        return self._joined("and", condition, ("conditional", "or"))

    def lifted(self) -> str:
        return rewrites.replaced(self.draft, [(rewrites.extent(self.test), "true")])

    def _joined(self, word: str, condition: str, looser: tuple[str, ...]) -> str:
        place = rewrites.extent(self.test)
        own = rewrites.text_at(self.draft, place)
        both = f"{f'({own})' if self.test.kind in looser else own} {word} {condition}"
        if own in ("true", "false"):
            both = condition if (own == "true") == (word == "and") else own
        return rewrites.replaced(self.draft, [(place, f"({both})" if self.is_a_part else both)])


def clause_of(draft: Draft, told: Sentence, *, in_turn: bool) -> Clause | None:
    told = told.parts[0] if told.parts else told
    test, voice = _test(told), told.voice
    if not (test and voice and rewrites.can_be_rewritten(draft, test.span)):
        return None
    if voice.term(test).type.sort is not Sort.FLAG:
        return None
    home = rewrites.home_of(draft.checked.assembly.root, test.span)
    if home and home[0][0] == "define" and "me" not in rewrites.words_in(home[1].span.text):
        # A define may be used where there is no `me`.
        voice = replace(voice, bound={k: v for k, v in voice.bound.items() if k != "me"})
    itself = bare_name(home[0][1]) if home and home[0][0] == "define" else ""
    hand = AtHand(draft.checked, voice, test.span.text, itself, in_turn=in_turn)
    return Clause(draft, hand, test, told.kind == "case")


def _test(told: Sentence) -> Syntax | None:
    syntax = told.syntax
    if syntax and syntax.kind == "if" and told.block:
        at = syntax.parts.index(told.block)
        return syntax[at - 1] if at % 2 else None
    if not syntax or told.kind not in _STATED:
        return None
    if told.kind == "choose" and syntax.kind in ("member", "filter"):
        return syntax[2] if syntax.kind == "filter" else None
    return None if (told.kind, syntax.kind) == ("case", "conditional") else syntax
