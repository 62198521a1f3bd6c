"""Runs the examples that a ruleset carries."""

from collections.abc import Iterator
from dataclasses import dataclass

from rulekit.arguments import explains_arguments
from rulekit.diagnostics import Diagnostic, listing
from rulekit.engine.game import Game, Match
from rulekit.engine.history import unused_rolls
from rulekit.engine.trace import with_values
from rulekit.engine.worlds import World
from rulekit.errors import IllegalMove, RuleError, RulekitError, RulesetError, UnknownName
from rulekit.language.declarations.sections import fields_of
from rulekit.language.model.box import seat_letter
from rulekit.language.syntax.tree import Mistake
from rulekit.source.nodes import Mapping, Node, Scalar, to_data


@dataclass(frozen=True)
class ScenarioResult:
    name: str
    failures: tuple[Diagnostic, ...]
    match: Match | None
    """As far as it got."""

    @property
    def passed(self) -> bool:
        return not self.failures


def scenarios_of(game: Game) -> dict[str, Mapping]:
    return {key.text: fields_of(node) for key, node in game.assembly.root.section("scenarios")}


def scenario_game(game: Game, scenario: Mapping) -> Game:
    """The game as a scenario sets it up, whatever players and options it was loaded with."""
    players = scenario.scalar("players")
    defaults = {name: option.default for name, option in game.box.options.items()}
    try:
        return game.with_settings(
            to_data(players) if players else game.player_range[0],
            defaults | to_data(scenario.section("options")),
            scenario=scenario,
        )
    except RulesetError:
        raise
    except RulekitError as error:
        raise RulesetError([Diagnostic(scenario.span, str(error))]) from None


@explains_arguments()
def run_scenarios(game: Game) -> Iterator[ScenarioResult]:
    return (run_scenario(game, name) for name in scenarios_of(game))


@explains_arguments()
def run_scenario(game: Game, name: str) -> ScenarioResult:
    if name not in (scenarios := scenarios_of(game)):
        raise UnknownName.among(scenarios, "scenario", name)
    scenario, match = scenarios[name], None
    try:
        seed, rolls = scenario.scalar("seed"), [roll.text for roll in scenario.lines("rolls")]
        match = _begun(scenario_game(game, scenario), to_data(seed) if seed else 0, rolls)
        for node in scenario.several("moves"):
            _play(match, node)
        failures = [*_unmet(match, scenario)]
        for node in scenario.several("refused"):
            _refuse(match, node)
    except RulesetError as error:
        failures = list(error.diagnostics)
    except (RuleError, Mistake) as error:
        failures = [error.diagnostic]
    return ScenarioResult(name, tuple(failures), match)


def _begun(game: Game, seed: int, rolls: list[str]) -> Match:
    try:
        return Match(game, seed, rolls=rolls)
    except RuleError as error:
        raise RuleError(with_values(error.diagnostic, game, seed, rolls=rolls)) from None


def _seat_and_move(match: Match, node: Node) -> tuple[int, Scalar]:
    seat, move = None, node
    if isinstance(node, Mapping):
        seat, move = (
            (node.scalar("seat"), node.get("move") or node) if node.get("move") else node.entries[0]
        )
    assert isinstance(move, Scalar)
    if seat is None:
        return next(iter(match.to_move), 0), move
    for number in range(match.game.players):
        if seat.text in (str(number), seat_letter(number)):
            return number, move
    raise Mistake(seat.span, f"there is no seat {seat.text}", "seats count from 0")


def _play(match: Match, node: Node) -> None:
    seat, move = _seat_and_move(match, node)
    if not match.to_move and not match.over:
        raise Mistake(move.span, "this move comes after `start` has run to its end")
    try:
        match.play(seat, move.text)
    except RuleError as error:
        made = seat, match.game.move(move.text)
        raise RuleError(with_values(error.diagnostic, match.game, match, made)) from None
    except IllegalMove as error:
        legal = listing(map(str, match.legal(seat)), "and")
        raise Mistake(
            move.span, f"this move is refused: {error.reason}", legal and f"legal now: {legal}"
        ) from None


def _refuse(match: Match, node: Node) -> None:
    seat, move = _seat_and_move(match, node)
    try:
        match.game.move(move.text)
    except IllegalMove as error:
        # A misspelt move would always be refused, and so would prove nothing.
        raise Mistake(move.span, f"this is not a move of the game: {error.reason}") from None
    try:
        match.copy().play(seat, move.text)
    except IllegalMove as error:
        because = fields_of(node).scalar("because")
        if because and because.text not in f"{error.reason}\n{error.as_written}":
            raise Mistake(
                because.span, f"the move is refused for another reason: {error.reason}"
            ) from None
    else:
        raise Mistake(move.span, "this move should be refused, but it is legal")


def _unmet(match: Match, scenario: Mapping) -> Iterator[Diagnostic]:
    if left := unused_rolls(match):
        span = scenario.lines("rolls")[-len(left)].span
        yield Diagnostic(
            span, "this roll is never made", "delete it, or add the moves that lead to it"
        )
    try:
        spans = World.of(match.game, match).unmet_expectations()
        unmet = [Diagnostic(at, "this does not hold at the end of the scenario") for at in spans]
    except RuleError as error:
        unmet = [error.diagnostic]
    yield from (with_values(failure, match.game, match) for failure in unmet)
