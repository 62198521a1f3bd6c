from itertools import permutations

import pytest

import rulekit
from tests.games.playing import random_moves, zone

RANK_OF = {"skip": "queen", "reverse": "ace", "draw-two": "two"}
ORDERS = [order for size in range(4) for order in permutations(RANK_OF, size)]


@pytest.mark.parametrize("variants", ORDERS, ids="+".join)
def test_house_rules_stack_in_any_combination_and_order(variants):
    players, special = 5, {RANK_OF[name] for name in variants}
    game, ranks_played = rulekit.load("crazy-eights", players=players, variants=variants), set()
    for seed in range(3):
        match, due, way, hands = game.start(seed), 0, 1, [5] * players
        for seat, move in random_moves(match, seed):
            if move.action == "name_suit":
                continue
            view = match.view(None)
            assert seat == due
            assert [len(zone(view, f"hand-{letter}")["pieces"]) for letter in "ABCDE"] == hands
            rank = move.words[0].partition("-")[0] if move.action == "play" else None
            ranks_played.add(rank)
            effect = rank if rank in special else None
            hands[seat] += {"play": -1, "draw": 1, "pass": 0}[move.action]
            way = -way if effect == "ace" else way
            if effect == "two":
                hands[(seat + way) % players] += min(2, 51 - sum(hands))
            due = (seat + way * (2 if effect in ("queen", "two") else 1)) % players
            if match.decisions > 150:
                break
    assert ranks_played >= set(RANK_OF.values())
