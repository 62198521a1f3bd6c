"""Beacons offers the same moves as OpenSpiel's `hanabi`, and keeps the same counts and score."""

import re
from random import Random

import pyspiel
import pytest

import rulekit

COLOURS = {"R": "red", "Y": "yellow", "G": "green", "W": "white", "B": "blue"}


def slots(view, seat):
    (hand,) = (zone for zone in view["zones"] if (zone["name"], zone["owner"]) == ("hand", seat))
    return hand["slots"]


class Pair:
    """Their hands close up, and a new card comes last. Ours takes the slot that was emptied."""

    def __init__(self, game, seed):
        self.ours, self.players = game.start_state(seed), game.players
        tokens = {
            "max_information_tokens": game.options["most_hints"],
            "max_life_tokens": game.options["most_mistakes"],
        }
        self.lives = tokens["max_life_tokens"]
        peer = pyspiel.load_game("hanabi", {"players": game.players, **tokens})
        self.theirs = peer.new_initial_state()
        self.orders = [[] for _ in range(game.players)]
        for seat in range(game.players):
            for slot in range(len(slots(self.ours.full_view(), seat))):
                self.deal(seat, slot)

    def deal(self, seat, slot):
        card = slots(self.ours.full_view(), seat)[slot]["piece"]["fields"]
        outcome = 5 * [*COLOURS.values()].index(card["colour"]) + card["height"] - 1
        assert self.theirs.is_chance_node() and outcome in self.theirs.legal_actions()
        self.theirs.apply_action(outcome)
        self.orders[seat].append(slot)

    def text(self, seat, action):
        match self.theirs.action_to_string(action).strip("()").split():
            case verb, at:
                return f"{'light' if verb == 'Play' else 'burn'} {self.orders[seat][int(at)]}"
            case _, _, offset, kind, value:
                friend = "ABCDE"[(seat + int(offset)) % self.players]
                action = "hint_colour" if kind == "color" else "hint_height"
                return f"{action} {friend} {COLOURS.get(value, value)}"

    def step(self, choose):
        seat = self.theirs.current_player()
        offered = {self.text(seat, action): action for action in self.theirs.legal_actions()}
        assert self.ours.to_move == (seat,)
        assert sorted(map(str, self.ours.legal(seat))) == sorted(offered)
        move = choose(self.ours, seat)
        self.ours.play(seat, move)
        self.theirs.apply_action(offered[str(move)])
        if move.action in ("light", "burn"):
            self.orders[seat].remove(int(move.words[0]))
            if self.theirs.is_chance_node():
                self.deal(seat, int(move.words[0]))
        assert self.ours.over == self.theirs.is_terminal()
        self.compare(seat)

    def compare(self, seat):
        view, told = self.ours.view(seat), str(self.theirs)
        lives, hints = map(int, re.findall(r"tokens: (\d+)", told))
        heights = map(int, re.findall(r"\d", re.search("Fireworks: (.*)", told)[1]))
        assert (view["vars"]["mistakes"], view["vars"]["hints"]) == (self.lives - lives, hints)
        assert [len(z["pieces"]) for z in view["zones"] if z["name"] == "beacon"] == [*heights]
        marks = [
            (own["told_colour"], own["told_height"])
            for other, order in enumerate(self.orders)
            for own in (slots(view, other)[slot]["vars"] for slot in order)
        ]
        hinted = re.findall(r"\|\| (.)(.)\|", told)
        assert self.ours.over or marks == [
            (COLOURS.get(colour), None if height == "X" else int(height))
            for colour, height in hinted
        ]


def payoff_in_lock_step(game, seed):
    """Random play soon loses, so most moves are by the strategy, or by a peek at one's own hand."""
    pair, luck = Pair(game, seed), Random(seed)

    def choose(state, seat):
        if luck.random() < (1, 0.1, 0, 0)[seed % 4]:
            return luck.choice(state.legal(seat))
        for move in state.legal(seat) if seed % 4 == 3 else ():
            (after := state.copy()).play(seat, move)
            if move.action == "light" and after.view(0)["vars"]["mistakes"] == 0:
                return move
        return luck.choice(state.preferred(seat, "careful"))

    while not pair.ours.over:
        pair.step(choose)
    assert list(pair.ours.payoffs) == pair.theirs.returns()
    return pair.ours.payoffs[0]


@pytest.mark.parametrize(
    ("players", "options"), [(2, {}), (3, {"most_hints": 3}), (4, {"most_mistakes": 1}), (5, {})]
)
def test_games_match_openspiel_at_every_step(players, options):
    game = rulekit.load("beacons", players=players, options=options)
    payoffs = [payoff_in_lock_step(game, seed) for seed in range(8)]
    assert min(payoffs) == 0 and max(payoffs) > 20


@pytest.mark.parametrize(
    ("rule", "slip"),
    [("card.height == 5:", "card.height == 4:"), ("last_turns == 0", "last_turns == 1")],
)
def test_a_slip_in_the_rules_is_noticed(rule, slip):
    source = rulekit.load("beacons").source
    assert rule in source
    game = rulekit.loads(source.replace(rule, slip))
    with pytest.raises(AssertionError):
        for seed in range(20):
            payoff_in_lock_step(game, seed)
