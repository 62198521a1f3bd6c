"""Exploring gives what a plain walk of every sequence gives, and stops when it should."""

from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from itertools import count
from textwrap import dedent

import pytest

import rulekit
from rulekit.analysis.exact import cycles, explorer
from rulekit.analysis.exact.explorer import explore
from rulekit.engine import tree


def game_of(text, players=2):
    return rulekit.loads(f"rulekit: 1\nname: Test\nplayers: {players}\n{dedent(text)}")


DICE = """
    dice: {die: {faces: [1, 1, 2]}}
    vars: {total: 0}
    actions:
      throw: {during: turn, do: total += roll(die)}
      add: {during: turn, do: total += 1}
    rules:
      play: |
        take turns as p:
          p must turn
          if total >= 5: win p
"""
WAITING = """
    vars: {total: 0}
    actions:
      add: {during: turn, do: total += 1}
      wait: {during: turn}
    rules:
      play: |
        take turns as p:
          p must turn
          if total == 2: win p
"""
SMALL_GAMES = {
    "open dice": DICE,
    "open dice beside a secret": DICE + "    pieces: {cards: {list: [x], start: box}}\n"
    "    zones: {box: {seen_by: nobody}}",
    "a limit on turns": WAITING + "    max_turns: 6",
    "a limit on decisions": WAITING + "    max_decisions: 6",
    "rules that read the turn": WAITING + "          if turns == 6: end",
    "a payoff that reads the turn": DICE + "    payoff: {value: turns, range: 0..9}",
    "a race": """
        vars: {score: {per: player, start: 0}}
        actions:
          grab: {choose: n in 1..2, do: me.score += n}
        rules:
          play: |
            repeat 2: players may race to grab
            win best(p.score for p in players)
    """,
    "sealed choices": """
        vars: {total: 0}
        actions:
          hold_up: {choose: n in 0..2, do: total += n}
        rules:
          play: |
            repeat 2: players must hold_up
            win players[total % 2]
    """,
    "a number that nobody is told": """
        actions:
          guess(secret):
            choose: n in 1..3
            do: |
              if n == secret: win me
        rules:
          play: |
            let secret = random(1..3)
            for p in players: p must guess(secret)
    """,
    "a look that only the story keeps": """
        pieces: {cards: {each: {value: 1..3}, start: deck}}
        zones: {deck: {seen_by: nobody}}
        actions:
          peek: {during: turn, do: show deck.top to me}
          mix: {during: turn, do: shuffle deck}
        rules:
          setup: shuffle deck
          play: |
            repeat 2:
              for p in players: p must turn
            win players[deck.top.value % 2]
    """,
    "a secret that only a var gives away": """
        pieces: {cards: {each: {value: 1..4}, start: deck}}
        zones: {deck: {seen_by: nobody}}
        vars: {odd: false}
        actions:
          ask: {during: turn, do: odd = deck.top.value % 2 == 1}
          wait: {during: turn}
        rules:
          setup: shuffle deck
          play: |
            for p in players: p must turn
            players[0] must turn
    """,
    "no decision at all": """
        dice: {die: {faces: 1..3}}
        rules:
          play: |
            if roll(die) == 1: win nobody
    """,
}


def walked(game):
    """Every sequence by itself, with nothing remembered."""
    sequences, games, odds = Counter(), Counter(), defaultdict(Fraction)
    payoffs, decisions, sets = [0] * game.players, [0], [set() for _ in range(game.players)]

    def walk(node, before, chance, seen):
        if (state := node.state) is not before:
            sequences[state.decisions] += 1
            seen = [(*s, repr((node.events(n), state.view(n)))) for n, s in enumerate(seen)]
        if node.over:
            games[state.outcome, state.winners] += 1
            odds[state.outcome, state.winners] += chance
            decisions[0] += chance * state.decisions
            for seat, payoff in enumerate(state.payoffs):
                payoffs[seat] += chance * payoff
        elif node.seat is None:
            for outcome in node.outcomes:
                walk(node.after(outcome.id), state, chance * outcome.probability, seen)
        else:
            sets[node.seat].add(seen[node.seat])
            for move in node.branches():
                walk(node.after(move), state, chance / len(node.branches()), seen)

    walk(tree.root(game, told=True), None, Fraction(1), [()] * game.players)
    endings = {kind: (games[kind], odds[kind]) for kind in games}
    return dict(sequences), endings, tuple(payoffs), decisions[0], tuple(map(len, sets))


@pytest.mark.parametrize("name", SMALL_GAMES)
def test_exploring_gives_what_a_walk_of_every_sequence_gives(name):
    game = game_of(SMALL_GAMES[name])
    found = explore(game)
    assert (found.stopped, found.unfinished, found.repeats) == (None, 0, False)
    assert walked(game) == (
        {level.depth: level.sequences for level in found.levels},
        {(end.outcome, end.winners): (end.games, end.odds) for end in found.endings},
        found.payoffs,
        found.decisions,
        found.information_sets,
    )


def test_a_position_that_is_reached_at_several_depths_counts_once():
    found = explore(game_of(DICE))
    # Totals 0 and 2 to 4 for the first player and 1 to 4 for the second; either wins with 5 or 6.
    assert found.positions == 4 + 4 + 4 < sum(level.positions for level in found.levels)


def test_a_depth_leaves_the_longer_games_unfinished():
    found = explore(game_of(WAITING), depth=3)
    assert (found.stopped, found.games, len(found.levels)) == ("depth", 3, 4)
    assert (found.wins, found.unfinished) == ((Fraction(1, 4), Fraction(1, 4)), Fraction(1, 2))


def test_a_depth_that_every_game_ends_within_is_no_stop():
    assert explore(game_of(DICE), depth=5) == explore(game_of(DICE))


def test_a_game_that_goes_round_in_circles_is_solved_exactly():
    found = explore(game_of(WAITING))
    assert (found.stopped, found.repeats, found.games) == (None, True, None)
    assert (found.wins, found.decisions) == ((Fraction(4, 9), Fraction(5, 9)), 4)
    assert (found.unfinished, found.information_sets) == (0, None)


def test_a_trap_that_play_never_leaves_is_unfinished():
    found = explore(
        game_of(WAITING.replace("total += 1", "total = 3 if total == 3 else random(2..3)"))
    )
    assert (found.unfinished, sum(found.wins)) == (Fraction(1, 2), Fraction(1, 2))


@pytest.mark.parametrize(("most", "kind"), [(100, Fraction), (0, float)])
def test_a_random_walk_has_the_gamblers_odds(most, kind, monkeypatch):
    monkeypatch.setattr(cycles, "MOST_FOR_FRACTIONS", most)
    rules = """
        vars: {chips: 7}
        actions:
          bet: {choose: "gain in [-1, 1]", do: chips += gain}
        rules:
          play: |
            while chips in 1..19: players[0] must bet
            if chips == 20: win players[0]
    """
    found = explore(game_of(rules, players=1))
    assert isinstance(found.wins[0], kind)
    assert (found.wins[0], found.draws, found.decisions) == pytest.approx((0.35, 0.65, 7 * 13))


def _as_stopped_by_depth(game, found):
    return explore(game, found.levels[-1].depth).to_dict() | {"stopped": found.stopped}


def test_a_budget_of_positions_leaves_the_whole_depths_before_it():
    game = rulekit.load("tic-tac-toe")
    found = explore(game, positions=2_500)
    assert (found.stopped, found.positions, found.games) == ("positions", 2_350, 1_440)
    assert found.to_dict() == _as_stopped_by_depth(game, found)


@pytest.mark.parametrize("ticks", [30, 100, 200])
def test_ctrl_c_leaves_the_whole_depths_before_it(ticks, monkeypatch):
    monkeypatch.setattr(explorer, "_REPORT_EVERY", 0)
    game, calls = rulekit.load("leduc-poker"), count(-100)

    def interrupt(depth, positions):
        if next(calls) == ticks:
            raise KeyboardInterrupt

    found = explore(game, progress=interrupt)
    assert found.stopped == "interrupt"
    assert found.to_dict() == _as_stopped_by_depth(game, found)


def test_chance_that_need_never_end_is_stopped_by_the_clock():
    rules = """
        dice: {die: {faces: 1..2}}
        rules:
          play: |
            while roll(die) == 1: say "Again."
    """
    found = explore(game_of(rules), seconds=0.2)
    assert (found.stopped, found.levels, found.unfinished) == ("seconds", (), 1)


def test_too_many_information_sets_are_dropped_and_the_rest_is_counted(monkeypatch):
    game = game_of(SMALL_GAMES["sealed choices"])
    monkeypatch.setattr(explorer, "MOST_HISTORIES", 10)
    found = explore(game)
    assert (found.information_sets, found.games) == (None, 81)
    assert found == explore(game, information_sets=False)


def test_a_fault_in_the_rules_comes_with_the_shortest_way_to_it():
    game = game_of(DICE.replace("if total >= 5", "if 9 / (4 - total) == 0"))
    with pytest.raises(rulekit.RuleError, match=r"after: throw, \(2\), throw, \(2\)$"):
        explore(game)


def test_a_fraction_of_thousands_of_digits_is_written_in_full():
    found = replace(explore(game_of(DICE)), unfinished=Fraction(1, 10**5000))
    assert found.to_dict()["unfinished"] == {"fraction": f"1/1{'0' * 5000}", "value": 0.0}


@pytest.mark.parametrize(
    "budget", [{"depth": -1}, {"depth": 1.5}, {"seconds": float("nan")}, {"positions": "many"}]
)
def test_a_budget_that_makes_no_sense_is_refused(budget):
    with pytest.raises(rulekit.RulekitError, match=f"`{next(iter(budget))}` must be"):
        explore(game_of(DICE), **budget)
