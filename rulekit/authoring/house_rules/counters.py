"""Vars that count how often a player has chosen an action. A condition that reads one gets it."""

from dataclasses import replace

from rulekit.authoring.annotated import Annotated
from rulekit.authoring.house_rules import rewrites
from rulekit.authoring.house_rules.at_hand import AtHand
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
    for action in countable(game):
        for name in new.intersection((action + THIS_TURN, action + IN_ALL)) - {*game.box.vars}:
            text = with_value(text, ("vars", name), {"per": "player", "start": 0})
            entry = game.outline.actions[action]
            text = rewrites.attached(game, text, "before", "actions", entry, f"me.{name} += 1")
            if name.endswith(THIS_TURN):
                text = _cleared_each_turn(replace(draft, text=text), name)
    return text


def _cleared_each_turn(draft: Draft, name: str) -> str:
    if not (draft.rulebook and draft.study.game and draft.study.game.rules):
        return draft.text
    items = (item for section in draft.rulebook.sections for item in section.items)
    edits = []
    for told in (each for item in items for s in item.sentences for each in s.parts or (s,)):
        if told.kind == "turns" and told.block and told.voice:
            who = AtHand(draft.checked, told.voice).free_name
            place = rewrites.extent(told.block[0])
            cleared = f"for {who} in players: {who}.{name} = 0"
            edits.append((place, f"{cleared}\n{rewrites.text_at(draft, place)}"))
    return rewrites.replaced(draft, edits)
