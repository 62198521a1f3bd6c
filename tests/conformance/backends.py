"""Holds the Python back end, the native one and Match to the same games."""

from rulekit.compiler.layout import OUTCOMES, seats_in
from rulekit.compiler.randomness import game_seed
from rulekit.engine.playouts import PlayoutError, Playouts, Policy
from rulekit.errors import RuleError
from rulekit.language.model.types import NO_NUMBER


def limited(game):
    """Every strategy somewhere at the table, each seat with other human limits."""
    names = game.strategies or [None]
    return [
        Policy(names[seat % len(names)], pace=1 + seat, memory=1 - 0.3 * (seat % 3), slips=0.1)
        for seat in range(game.players)
    ]


def _result(playouts, seed, number):
    try:
        return dict(zip(playouts.columns, playouts.run(seed, number, 1), strict=True))
    except PlayoutError as error:
        return error.diagnostic


def assert_same_games(game, policies, count, *, told=None, seed=7, breadth=False):
    """The first `told` games are also played as a Match. Gives a row or a fault for each game."""
    python, native = (
        Playouts(game, policies, backend, measured=True, breadth=breadth)
        for backend in ("python", "native")
    )
    assert (python.backend, native.backend) == ("python", "native")
    assert len(set(python.columns)) == len(python.columns)
    results = [_result(python, seed, number) for number in range(count)]
    assert [_result(native, seed, number) for number in range(count)] == results
    if all(isinstance(result, dict) for result in results):
        # In one batch, nothing may be left over from the game before.
        singly = [value for number in range(count) for value in native.run(seed, number, 1)]
        assert list(native.run(seed, 0, count)) == singly
    for number, result in enumerate(results[:told]):
        _assert_match_agrees(game, python, game_seed(seed, number), result)
    return results


def _assert_match_agrees(game, playouts, seed, result):
    try:
        match = playouts.match(seed)
    except RuleError as error:
        assert error.diagnostic == result
        return
    if not isinstance(result, dict):
        assert _faults_next(match, result), result
        return
    assert (match.outcome, match.winners, match.turns, match.decisions) == (
        OUTCOMES[result["outcome"]],
        seats_in(result["winners"]),
        result["turns"],
        result["decisions"],
    )
    assert match.payoffs == tuple(result[f"payoff {seat}"] for seat in range(game.players))
    for name, value in match.metrics().items():
        assert result[f"metric {name}"] == (NO_NUMBER if value is None else value)


def _faults_next(match, diagnostic):
    """Whether a move from here has a fault, or a metric has this one.

    It need not be the playout's: a Match lists all moves, and so may meet another one sooner.
    """
    try:
        match.metrics() if match.over else None
    except RuleError as error:
        return error.diagnostic == diagnostic
    for seat in match.to_move:
        for move in match.legal_ids(seat):
            try:
                match.state().play(seat, move)
            except RuleError:
                return True
    return False
