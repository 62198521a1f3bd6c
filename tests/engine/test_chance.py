"""Luck, drawn from a seed or left as an explicit step."""

from collections import Counter
from fractions import Fraction
from math import prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulekit import IllegalMove, RulekitError
from rulekit.compiler.ir import features
from rulekit.compiler.layout import HOST
from rulekit.engine import tree
from rulekit.engine.state import Standing
from tests.engine.inline import game, pile, start

RULES = """
    dice: {die: {faces: [1, 1, 2]}}
    pieces:
      cards: {each: {rank: 1..3}, copies: {1: 2}, start: deck}
    zones:
      deck: {holds: cards, seen_by: nobody}
      aside: {holds: cards, seen_by: nobody}
      table: {holds: cards}
    vars: {n: 0}
    actions:
      wait: {}
    rules:
      play: |
        shuffle deck
        %s
"""
STEPS = [
    "if not deck.empty: move deck.top to table",
    "if not deck.empty: move deck.top to aside",
    "if not deck.empty: move deck.bottom to table",
    "if not deck.empty: move deck.top to under(deck)",
    "if not deck.empty: move random(deck) to table",
    "if not deck.empty: n = n * 4 + deck.top.rank",
    "if count(deck) > 1: n = n * 4 + deck[1].rank",
    "if count(deck) > 1: move top(deck, 2) to table",
    "if not table.empty: move table.top to deck",
    "if not table.empty: move table.top to under(deck)",
    "if not deck.empty: swap deck.top with last(cards)",
    "swap cards[2] with last(cards)",
    "move last(cards) to table",
    "move last(cards) to deck",
    "move c in deck where c.rank == 1 to aside",
    "move deck to aside",
    "move aside to deck",
    "if last(cards) in deck: n = n * 4 + index(last(cards), deck)",
    "if not deck.empty: n = n * 4 + first(deck).rank",
    "if not deck.empty: n = n * 4 + last(best(c.rank % 2 for c in deck)).rank",
    "n = n * 4 + count(leading(c.rank < 3 for c in deck))",
    "for c in deck: n = (n * 4 + c.rank) % 1009",
    "if not deck.empty: deck.top.face_up = true",
    "shuffle aside",
    "players[0] must wait",
]
DEAL_OUT = ["while not deck.empty: move deck.top to table", "move aside to table"]


def rules(*statements):
    return game(RULES % "\n        ".join(statements), 1)


def result(state):
    view = state.full_view()
    return view["vars"]["n"], *pile(view, "table")


def odds_in_the_tree(node, odds=Fraction(1)):
    if node.over:
        return Counter({result(node.state): odds})
    branches = [(outcome.id, outcome.probability) for outcome in node.outcomes]
    return sum(
        (
            odds_in_the_tree(node.after(n), odds * p)
            for n, p in branches or [(node.branches()[0], 1)]
        ),
        Counter(),
    )


def odds_of_whole_shuffles(game):
    """Runs the code that shuffles at once, for every sequence of picks."""
    runtime, mode, found, pending = game.runtime, frozenset({features.HOSTED}), Counter(), [()]
    while pending:
        script, sizes = pending.pop(), []

        def host(_site, among, script=script, sizes=sizes):
            at = len(sizes)
            sizes.append(len(among))
            if at >= len(script):
                zeros = (0,) * (at - len(script))
                pending.extend((*script, *zeros, pick) for pick in range(1, len(among)))
            return script[at] if at < len(script) else 0

        work = runtime.layout.work.copy()
        work[HOST] = host
        cells = runtime.begin(mode, work)
        while runtime.question(cells):
            runtime.advance(mode, cells, work, 0, game.move("wait").id)
        found[result(Standing(runtime, cells))] += Fraction(1, prod(sizes))
    return found


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(STEPS), min_size=1, max_size=4))
def test_a_shuffle_that_is_drawn_card_by_card_has_the_odds_of_a_whole_one(steps):
    played = rules(*steps, *DEAL_OUT)
    assert odds_in_the_tree(tree.root(played)) == odds_of_whole_shuffles(played)


@pytest.mark.parametrize("card", ["first(cards)", "cards[1]"])
def test_alike_pieces_keep_their_own_odds_where_a_rule_singles_one_out(card):
    played = rules("move deck.top to table", f"swap {card} with last(cards)", *DEAL_OUT)
    assert odds_in_the_tree(tree.root(played)) == odds_of_whole_shuffles(played)


def test_equal_outcomes_are_one_with_their_odds_added():
    for statement, odds in [
        ("n = roll(die)", {"1": Fraction(2, 3), "2": Fraction(1, 3)}),
        ("move deck.top to table", {"1": Fraction(1, 2), "2": Fraction(1, 4), "3": Fraction(1, 4)}),
    ]:
        outcomes = tree.root(rules(statement)).outcomes
        assert {outcome.label: outcome.probability for outcome in outcomes} == odds
        assert max(outcome.id for outcome in outcomes) < tree.most_outcomes(rules(statement))


def test_a_shuffle_that_nothing_reads_is_no_step():
    assert tree.root(rules("players[0] must wait")).seat == 0


def test_an_outcome_that_chance_cannot_give_is_refused():
    with pytest.raises(IllegalMove, match="chance can't give 9"):
        tree.root(rules("n = roll(die)")).after(9)


def test_neighbouring_seeds_give_every_order_about_equally_often():
    played = rules(*DEAL_OUT)
    orders = Counter(result(played.start_state(seed)) for seed in range(2400))
    assert len(orders) == 12
    # With 11 degrees of freedom, fair luck is past 31.3 once in a thousand times.
    assert sum((count - 200) ** 2 / 200 for count in orders.values()) < 31.3


@pytest.mark.parametrize("seed", ["7", 1.5, 10**100])
def test_what_is_no_seed_is_refused(seed):
    with pytest.raises(RulekitError, match="a seed is a whole number"):
        start(RULES % "", 1, seed)
