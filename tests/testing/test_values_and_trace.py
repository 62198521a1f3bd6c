"""A failure shows the values involved, and a trace each line with what it changed."""

import json

import pytest

import rulekit
from rulekit import RuleError
from rulekit.analysis import SimulationError, simulate
from rulekit.authoring.trial_games import try_out
from rulekit.testing import examine, run_scenarios
from tests.authoring.running import run

RULES = """\
rulekit: 1
name: Throws
players: 2
dice: {die: {faces: [4]}}
pieces: {cards: {each: {rank: 1..4}, start: deck}}
zones: {deck: {seen_by: nobody}, hand: {per: player, seen_by: owner}}
vars: {score: {per: player, start: 0}, pot: {one_of: 0..9, start: 0}}
define: {worth(p): sum(c.rank for c in p.hand)}
actions:
  throw: {do: advance(me)}
rules:
  play: |
    take turns as p: p must throw
  advance(p): |
    let pips = roll(die)
    p.score += pips
    move deck.top to p.hand
    pot = pot + p.score
"""
OVERFLOW = ("`pot` is 8", "`p` is Player A", "`p.score` is 8", "`pot + p.score` is 16")


def failure(scenario):
    (result,) = run_scenarios(rulekit.loads(f"{RULES}scenarios:\n  it: {scenario}"))
    return result.failures[0]


def test_an_expectation_that_fails_shows_what_it_read():
    found = failure(
        "{moves: [throw], then: 'pot == 4 and players[0].hand.top.rank == count(deck)'}"
    )
    assert {"`pot` is 4", "`players[0].hand.top.rank` is 4", "`count(deck)` is 3"} <= {
        *found.values
    }
    assert "\nhere: `pot` is 4; " in str(found) and found.to_dict()["values"] == [*found.values]


def test_a_rule_that_fails_shows_them_in_a_scenario_a_test_a_check_and_a_simulation():
    game = rulekit.loads(RULES)
    with pytest.raises(SimulationError) as simulated:
        simulate(game, 3, seed=1, jobs=1, backend="python")
    faults = failure("{moves: [throw, throw, throw]}"), examine(game).fault.diagnostic
    faults += (*try_out(game).diagnostics, simulated.value.diagnostic)
    assert [fault.values for fault in faults] == [OVERFLOW] * 4


def test_a_fault_before_the_first_move_shows_them_too():
    assert "`count(deck)` is 4" in failure("{given: 'pot = 3 * count(deck) + pot'}").values


def test_an_invariant_shows_the_round_that_failed_and_nothing_of_earlier_ones():
    invariant = "all(p.score != 4 and pot < 20 or worth(p) == 4 for p in players)"
    game = rulekit.loads(f"{RULES}invariants:\n  it: {invariant}")
    values = ("`p` is Player B", "`p.score` is 4", "`worth(p)` is 3")
    assert (examine(game).fault.diagnostic.values, try_out(game).diagnostics[0].values) == (
        values,
    ) * 2


def test_a_player_is_not_shown_the_values():
    match = rulekit.loads(RULES).start()
    with pytest.raises(RuleError) as raised:
        for seat in (0, 1, 0):
            match.play(seat, "throw")
    assert "here:" not in str(raised.value)


def test_a_trace_tells_each_line_and_what_it_changed(tmp_path):
    match, save = rulekit.loads(RULES).start(), tmp_path / "game.json"
    match.play(0, "throw")
    match.save(save)
    assert run("replay", save, "--trace").out.splitlines() == [
        *("The start", "  play: take turns as p", "  play: p must throw"),
        *("Player A plays `throw`", "  throw: advance(me)"),
        *("  advance: let pips = roll(die)", "      pips: 4", "      die: 4"),
        *("  advance: p.score += pips", "      score[A]: 0 -> 4"),
        *("  advance: move deck.top to p.hand", "      4: deck -> hand-A"),
        *("  advance: pot = pot + p.score", "      pot: 0 -> 4", "  play: p must throw"),
    ]
    stage = json.loads(run("replay", save, "--trace", "--json").out)["trace"][1]
    assert (stage["seat"], stage["lines"][2]["changes"]) == (0, ["score[A]: 0 -> 4"])
    assert run("replay", save, "--trace", "--as", "A").code == 2


@pytest.mark.parametrize("name", ["market-town", "werewolf", "backgammon", "slapjack"])
def test_a_trace_follows_a_real_game(name, tmp_path):
    match = rulekit.load(name).start(seed=1)
    while match.decisions < 30 and not match.over:
        match.play(match.to_move[0], match.legal(match.to_move[0])[-1])
    match.save(tmp_path / "game.json")
    trace = json.loads(run("replay", tmp_path / "game.json", "--trace", "--json").out)["trace"]
    assert [stage["move"] for stage in trace[1:]] == [str(move) for _, move in match.history]
    assert all(line["in"] for stage in trace for line in stage["lines"])
