"""Works out, with rulekit's engine, the figures that `explore` doesn't give."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from math import sqrt

import numpy as np
from scipy.optimize import linprog
from scipy.sparse import dok_array, hstack

import rulekit
from rulekit.engine import tree
from rulekit.engine.playouts import Playouts

COUNTS = {
    "connect-four": (7, 49, 343, 2401, 16807, 117649, 823536),
    "othello": (4, 12, 56, 244, 1396, 8200, 55092, 390216),
    "breakthrough": (22, 484, 11132, 256036),
    "kalah": (6, 35, 185, 942, 4690, 23233, 114430),
}
"""OpenSpiel's numbers of move sequences of length 1, 2, 3 and so on."""
HEARTS_ERROR = 0.003 / 1.96
"""The standard error of OpenSpiel's 6.637 points. A moon adds 13 to a hand's mean."""
BATCH = 100_000


def equilibrium(game):
    """The first seat's value in a zero-sum game of two, by the sequence-form linear program."""
    sequences = [{(): 0}, {(): 0}]
    information_sets = [{}, {}]
    payoffs = defaultdict(Fraction)

    def walk(node, chance, last):
        if node.over:
            payoffs[last] += chance * node.state.payoffs[0]
        elif node.seat is None:
            for outcome in node.outcomes:
                walk(node.after(outcome.id), chance * outcome.probability, last)
        else:
            seat, seen = node.seat, repr(node.events(node.seat))
            own = sequences[seat]
            numbers = [own.setdefault((seen, move), len(own)) for move in node.branches()]
            information_sets[seat][seen] = last[seat], numbers
            for move, number in zip(node.branches(), numbers, strict=True):
                walk(node.after(move), chance, (last[0], number) if seat else (number, last[1]))

    walk(tree.root(game, told=True), Fraction(1), (0, 0))
    plans = [_plans(information_sets[seat].values(), len(sequences[seat])) for seat in (0, 1)]
    matrix = dok_array(tuple(map(len, sequences)))
    for at, payoff in payoffs.items():
        matrix[at] = float(payoff)
    # The unknowns: the first seat's plan, then the value of the game and of the other's sets.
    (own_rows, moves), values = plans[0].shape, plans[1].shape[0]
    solved = linprog(
        [0] * moves + [-1] + [0] * (values - 1),
        A_ub=hstack([-matrix.T, plans[1].T]),
        b_ub=[0] * len(sequences[1]),
        A_eq=hstack([plans[0], dok_array((own_rows, values))]),
        b_eq=[1] + [0] * (own_rows - 1),
        bounds=[(0, None)] * moves + [(None, None)] * values,
    )
    assert solved.success
    return -solved.fun


def _plans(information_sets, sequences):
    """The empty sequence has weight 1, and a set's moves share the weight of the one before."""
    matrix = dok_array((len(information_sets) + 1, sequences))
    matrix[0, 0] = 1
    for row, (before, moves) in enumerate(information_sets, 1):
        matrix[row, before] = -1
        for move in moves:
            matrix[row, move] = 1
    return matrix


def random_pig(target):
    """The first player's odds, and the mean number of decisions, in random play for two.

    The whole game has a million positions. But neither player affects the other, so it is enough
    to follow the first one's turns, while the second always stops.
    """
    game = rulekit.load("pig", options={"target": target})
    start = tree.root(game)
    nodes = {start.state.key(): start}

    def numbered(node):
        nodes.setdefault(node.state.key(), node)
        return node.state.key()

    @cache
    def turn(key):
        """The odds of where the next turn begins (None after a win), and this one's decisions."""
        node, ends, decisions = nodes[key], defaultdict(float), 1.0
        for move in node.branches():
            moved = node.after(move)
            rolled = [(moved.after(o.id), o.probability) for o in moved.outcomes] or [(moved, 1)]
            for child, chance in rolled:
                share = float(chance) / len(node.branches())
                if child.over:
                    ends[None] += share
                elif child.seat == 1:
                    ends[numbered(child.after(game.move("stop").id))] += share
                else:
                    later, more = turn(numbered(child))
                    decisions += share * more
                    for end, odds in later.items():
                        ends[end] += share * odds
        return ends, decisions

    playing, first_wins, decisions = {start.state.key(): 1.0}, 0.0, 0.0
    while (still_in := sum(playing.values())) > 1e-9:
        after, made = defaultdict(float), 0.0
        for key, odds in playing.items():
            ends, more = turn(key)
            made += odds * more
            for end, share in ends.items():
                after[end] += odds * share
        finishes = after.pop(None, 0.0)
        first_wins += finishes * still_in
        decisions += made * still_in + made * (still_in - finishes)
        playing = after
    return first_wins, decisions


def sampled(game, games, *readings):
    """For each reading of a random game's columns: its mean, and that mean's standard error."""
    playouts = Playouts(game, measured=True)
    batches = []
    for first in range(0, games, BATCH):
        cells = np.array(playouts.run(1, first, min(BATCH, games - first)))
        columns = dict(
            zip(playouts.columns, cells.reshape(-1, len(playouts.columns)).T, strict=True)
        )
        batches.append([reading(columns) for reading in readings])
    return [(sample.mean(), sample.std(ddof=1) / sqrt(games)) for sample in np.hstack(batches)]


def random_hearts(games):
    """The points of a player in one hand, and the share of hands with a moon."""

    def points(columns):
        return -sum(columns[f"payoff {seat}"] for seat in range(4)) / 4

    game = rulekit.load("hearts", options={"play_to": 1})
    return sampled(game, games, points, lambda columns: columns["metric moon in the last hand"])


def sampled_pig(games):
    return sampled(
        rulekit.load("pig"),
        games,
        lambda columns: columns["winners"] == 1,
        lambda columns: columns["decisions"],
    )


def agrees(measured, known, known_error=0.0):
    """Within three standard errors of the difference."""
    mean, error = measured
    return abs(mean - known) <= 3 * sqrt(error**2 + known_error**2)
