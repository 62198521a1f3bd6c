import pytest

from rulekit.source.merge import Merge
from rulekit.source.nodes import to_data
from rulekit.source.reader import read_text
from rulekit.source.validation import validate
from rulekit.source.writer import dump

GAME = """
rulekit: 1
name: Game
players: 2
options:
  goal: {default: 4, one_of: 1..9, doc: Points to win.}
  quick: false
pieces:
  cards: {each: {rank: 1..3}, start: box}
zones:
  box:
  track: {holds: cards, ring: 8}
vars:
  score: {per: player, start: 0}
actions:
  draw(n): {doc: Draw., when: [a, b], do: end}
  rest: {do: end}
rules:
  play: end
  check_win(p): win p
after:
  rest: say "Rested."
invariants:
  no more than 1.5 each: true
strategies:
  keen: {draw: 1, rest: -1}
scenarios:
  the game's own: {then: true}
"""


def merge(*variants, stacked=False):
    merging, names = Merge(read_text(GAME, "game.yaml")), "abc"
    for index, text in enumerate(variants):
        root = read_text(f"{text}\nrulekit: 1\nvariant_of: game", f"{names[index]}.yaml")
        assert validate(root, "variant") == []
        merging.apply(names[index], root, frozenset(names[:index] if stacked else ""))
    return merging


def merged(*variants, stacked=False):
    merging = merge(*variants, stacked=stacked)
    assert merging.diagnostics == []
    reloaded = read_text(dump(merging.root))
    assert validate(reloaded, "ruleset") == []
    assert to_data(reloaded) == to_data(merging.root)
    return to_data(reloaded)


def test_a_plain_value_changes_only_what_it_is_short_for():
    game = merged("options: {goal: 3, quick: {doc: Fast.}}\nvars: {score: 5}")
    assert game["options"] == {
        "goal": {"default": 3, "one_of": "1..9", "doc": "Points to win."},
        "quick": {"default": False, "doc": "Fast."},
    }
    assert game["vars"] == {"score": {"per": "player", "start": 5}}


def test_rules_and_actions_match_by_bare_name():
    game = merged("rules: {check_win(who): win who}\nactions: {draw: {when: a and b}}")
    assert game["rules"] == {"play": "end", "check_win(who)": "win who"}
    assert game["actions"]["draw(n)"] == {"doc": "Draw.", "when": "a and b", "do": "end"}


def test_a_rule_named_without_parameters_keeps_them():
    assert merged("rules: {check_win: end}")["rules"]["check_win(p)"] == "end"


def test_a_new_shape_replaces_the_old_one():
    game = merged("zones: {track: {grid: 2x4}, box: {line: 2}}\npieces: {cards: {list: [a]}}")
    assert game["zones"] == {"box": {"line": 2}, "track": {"holds": "cards", "grid": "2x4"}}
    assert game["pieces"]["cards"] == {"start": "box", "list": ["a"]}


def test_an_empty_section_or_zone_changes_nothing():
    assert merged("actions:\nzones: {track: }\nafter:\ndice:") == merged("name: Nothing")


def test_the_game_keeps_its_title():
    assert merged("name: Other\nabout: Else.")["name"] == "Game"


def test_attached_statements_stack_in_order():
    game = merged("after: {rest: one}\nbefore: {play: two}", "after: {actions.rest: three}")
    assert game["after"] == [{"rest": 'say "Rested."'}, {"rest": "one"}, {"actions.rest": "three"}]
    assert game["before"] == [{"play": "two"}]


def test_a_removed_action_takes_its_scores_and_attachments_along():
    game = merged("remove: actions.rest")
    assert list(game["actions"]) == ["draw(n)"]
    assert (game["strategies"], game["after"]) == ({"keen": {"draw": 1}}, {})


def test_a_score_for_a_removed_action_goes_in_either_order():
    variants = ["remove: [actions.rest]", "strategies: {lazy: {rest: 9}}"]
    assert merged(*variants)["strategies"]["lazy"] == {}
    assert merged(*reversed(variants))["strategies"]["lazy"] == {}


def test_remove_reaches_parts_and_names_with_dots():
    game = merged("remove: [actions.draw.when, invariants.no more than 1.5 each, after.rest]")
    assert game["actions"]["draw(n)"] == {"doc": "Draw.", "do": "end"}
    assert game["invariants"] == game["after"] == {}


def test_removing_and_adding_a_name_starts_it_afresh():
    game = merged("remove: [actions.draw]\nactions: {draw: {do: win me}}\nafter: {draw: x}")
    assert game["actions"]["draw"] == {"do": "win me"}
    assert game["after"][-1] == {"draw": "x"}


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("actions.drwa", "did you mean `draw`?"),
        ("action.draw", "did you mean `actions`?"),
        ("draw", "name its section too: `actions.draw`"),
        ("rules.play.end", "`rules.play` can only be removed as a whole"),
        ("rules.zzz", "there is `play` and `check_win`"),
    ],
)
def test_removing_what_is_not_there_is_an_error(name, hint):
    (found,) = merge(f"remove: [{name}]").diagnostics
    assert (found.message, found.hint) == (f"there is no `{name}` to remove", hint)
    assert str(found.span) == "a.yaml:1:10"


def test_only_the_last_variant_brings_scenarios():
    own = "scenarios: {mine: {then: true}}"
    assert list(merged("name: First", own)["scenarios"]) == ["mine"]
    assert "scenarios" not in merged(own, "name: Second")


CLASHES = [
    ("options: {goal: 3}", "options: {goal: {default: 5}}", "options.goal.default"),
    ("rules: {check_win(p): end}", "rules: {check_win: win p}", "rules.check_win"),
    ("actions: {new: {do: end}}", "actions: {new: {do: win me}}", "actions.new.do"),
    ("vars: {new: 1}", "vars: {new: {start: 2}}", "vars.new.start"),
    ("max_turns: 5", "max_turns: 6", "max_turns"),
    ("pieces: {cards: {copies: 2}}", "pieces: {cards: {copies: {1: 3}}}", "pieces.cards.copies"),
    ("zones: {track: {line: 3}}", "zones: {track: {ring: 3}}", "zones.track."),
    ("zones: {track: {line: 3}}", "zones: {track: {grid: 3x3}}", "zones.track."),
    ("remove: actions.draw", "actions: {draw: {do: win me}}", "actions.draw"),
    ("remove: rules.check_win", "after: {check_win: end}", "rules.check_win"),
]


@pytest.mark.parametrize("order", [list, reversed])
@pytest.mark.parametrize(("first", "second", "thing"), CLASHES)
def test_two_variants_that_change_one_thing_conflict(first, second, thing, order):
    found = merge(*order([first, second])).diagnostics[0]
    assert found.message.startswith(f"`a` and `b` both change `{thing}")
    assert found.span.file.name == "b.yaml"
    assert "a.yaml:1:" in found.hint


def test_a_variant_may_override_one_that_it_requires():
    game = merged("options: {goal: 3}", "options: {goal: 5}", stacked=True)
    assert game["options"]["goal"]["default"] == 5


def test_nothing_can_be_attached_to_what_a_required_variant_removed():
    (found,) = merge("remove: actions.rest", "before: {rest: end}", stacked=True).diagnostics
    assert found.message == "`actions.rest` has been removed, so nothing can run before it"


@pytest.mark.parametrize(
    "variants",
    [
        ("options: {goal: 3}", "options: {goal: {default: 3, doc: Other.}}"),
        ("remove: actions.rest", "remove: actions.rest"),
        ("dice: {a: {faces: 1..2}}", "dice: {b: {faces: 1..3}}"),
        ("rules: {check_win: end}", "before: {check_win: end}"),
    ],
)
def test_variants_that_agree_or_keep_apart_stack_in_any_order(variants):
    assert merged(*variants) == merged(*reversed(variants))


def test_a_new_name_that_is_nearly_an_old_one_gets_a_warning():
    (found,) = merge("rules: {check_wins(p): end}").diagnostics
    assert (found.severity, found.hint) == ("warning", "did you mean `check_win`?")
    assert merge("rules: {check_wins(p): end, play: check_wins(me)}").diagnostics == []


def test_a_name_in_another_letter_case_is_an_error():
    (found,) = merge("options: {Goal: 3}").diagnostics
    assert found.severity == "error"
    assert found.message == "`Goal` differs from the option `goal` only in letter case"


def test_changes_say_which_variant_did_what():
    first = "remove: actions.rest\noptions: {goal: 3}\ndice: {die: {faces: 1..6}}"
    changes = merge(first, "after: {draw(n): end}").changes
    assert [(change.variant, ".".join(change.path), change.how) for change in changes] == [
        ("a", "actions.rest", "removed"),
        ("a", "options.goal.default", "replaced"),
        ("a", "dice.die", "added"),
        ("b", "actions.draw", "after"),
    ]


def test_a_merged_value_keeps_the_place_of_its_own_file():
    action = merge("actions:\n  draw: {do: win me}").root.section("actions").section("draw(n)")
    assert str(action.get("do").span) == "a.yaml:2:14"
    assert action.get("doc").span.file.name == "game.yaml"
