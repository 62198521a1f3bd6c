"""Variants that were written for Hearts as it was first released, and its private names."""

import pytest

import rulekit
from tests.games.playing import random_moves

USUAL = "1 if {0}.suit == hearts else 13 if {0}.suit == spades and {0}.rank == queen else 0"
# All that named `cost` in the first release, with another way to say it.
RESTATED = """
remove:
  - actions.follow.when
  - invariants.points match the cards taken
  - metrics.moon in the last hand
  - strategies.ducker
  {removed}
define:
  {define}
actions:
  follow:
    when: not first_trick(me) or {card} == 0 or all({c} > 0 for c in me.hand)
rules:
  take_trick(taker): |
    taker.points += sum({top} for p in players)
    for p in players: move p.trick.top to taker.taken
    led = none
"""
PRIVATE = ["usual_penalty", "penalty_in_pack", "penalty_taken", "points_for_a_moon", "its_cost"]
PRIVATE += ["house_rule_points", "house_rule_moon"]


def variant(text):
    return rulekit.loads(f"rulekit: 1\nvariant_of: hearts\n{text}")


def assert_plays_as_hearts(game):
    assert all("never" in warning.message for warning in game.warnings)
    ours, theirs = game.start_state(1), rulekit.load("hearts").start_state(1)
    for _, (seat, move) in zip(range(140), random_moves(theirs, 1), strict=False):
        assert [*map(str, ours.legal(seat))] == [*map(str, theirs.legal(seat))]
        assert ours.broken_invariants() == ()
        for own, usual in zip(ours.view(0)["players"], theirs.view(0)["players"], strict=True):
            assert own["vars"]["score"] == usual["vars"]["score"]
        ours.play(seat, str(move))


@pytest.mark.parametrize(
    ("call", "removed"),
    [("worth({})", "- define.cost"), ("usual_penalty({})", "- define.cost"), ("cost({}, 1)", "")],
)
def test_a_variant_may_remove_cost_or_give_it_other_parameters(call, removed):
    heading = call.format("card").replace("1", "times")
    text = RESTATED.format(
        removed=removed,
        define=f"{heading}: ({USUAL.format('card')}){' * times' * ('times' in heading)}",
        card=call.format("card"),
        c=call.format("c"),
        top=call.format("p.trick.top"),
    )
    assert_plays_as_hearts(variant(text))


@pytest.mark.parametrize(
    "own",
    [
        "define:\n  usual_penalty(card): 5\nafter:\n  deal: say '{usual_penalty(cards[0])}'",
        "define:\n" + "".join(f"  {name}: 7\n" for name in [*PRIVATE, "own_usual_penalty"]),
        "vars:\n" + "".join(f"  {name}: 7\n" for name in PRIVATE),
        "after:\n  deal: |\n    let penalty_taken = 3\n    say 'Now {penalty_taken}.'",
    ],
)
def test_a_variants_own_name_leaves_the_games_private_one_alone(own):
    game = variant(own.replace("say '", 'say "').replace("'", '"'))
    assert_plays_as_hearts(game)
    assert_plays_as_hearts(rulekit.loads(game.source))


def test_a_variant_cant_read_a_private_name():
    with pytest.raises(rulekit.RulesetError, match="points_for_a_moon"):
        variant("after:\n  deal: players[0].score = points_for_a_moon")
