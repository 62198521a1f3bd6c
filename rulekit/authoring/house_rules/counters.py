"""Vars for how often a player has chosen an action, and for who must miss a turn.

A file gets one, with the lines that keep it, when a form first names it.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rulekit.authoring.annotated import Annotated
from rulekit.authoring.house_rules import rewrites
from rulekit.authoring.house_rules.at_hand import AtHand
from rulekit.authoring.house_rules.consequences import MISSES_A_TURN, under
from rulekit.authoring.service import Draft
from rulekit.authoring.yaml_edits import with_value

THIS_TURN, IN_ALL = "_count_this_turn", "_count"


def countable(game: Annotated) -> list[str]:
    """Everyone sees a counter, so a secret action has none."""
    private = {each.text for each in game.assembly.root.lines("private")}
    return [
        name
        for name, entry in game.outline.actions.items()
        if name not in private and name != "pass" and not entry.fields.get("seen_by")
    ]


def with_counters(draft: Draft, text: str) -> str:
    """`text` is what a form has made of the draft."""
    game, new = draft.checked, rewrites.words_in(text) - rewrites.words_in(draft.text)
    new -= {*game.box.vars}
    if MISSES_A_TURN in new:
        text = with_value(text, ("vars", MISSES_A_TURN), {"per": "player", "start": False})
    for action in countable(game):
        for name in new.intersection((action + THIS_TURN, action + IN_ALL)):
            text = with_value(text, ("vars", name), {"per": "player", "start": 0})
            entry = game.outline.actions[action]
            text = rewrites.attached(game, text, "before", "actions", entry, f"me.{name} += 1")
            if name.endswith(THIS_TURN):
                text = _before_each_turn(replace(draft, text=text), partial(_cleared, name))
    return _before_each_turn(replace(draft, text=text), _missed) if MISSES_A_TURN in new else text


def _cleared(counter: str, _player: str, anyone: str) -> str:
    return f"for {anyone} in players: {anyone}.{counter} = 0"


def _missed(player: str, _anyone: str) -> str:
    flag = f"{player}.{MISSES_A_TURN}"
    return under(f"if {flag}", f'{flag} = false\nsay "{{{player}}} misses this turn."\ncontinue')


def _before_each_turn(draft: Draft, lines: Callable[[str, str], str]) -> str:
    """`lines` is given the name of the turn's player, and one that is free."""
    if not (draft.rulebook and draft.study.game and draft.study.game.rules):
        return draft.text
    items = (item for section in draft.rulebook.sections for item in section.items)
    edits = []
    for told in (each for item in items for s in item.sentences for each in s.parts or (s,)):
        if told.kind == "turns" and told.block and told.syntax and told.voice:
            first = lines(told.syntax[0].word, AtHand(draft.checked, told.voice).free_name)
            place = rewrites.extent(told.block[0])
            edits.append((place, f"{first}\n{rewrites.text_at(draft, place)}"))
    return rewrites.replaced(draft, edits)
