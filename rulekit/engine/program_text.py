"""A game's compiled program, for people to read."""

from collections.abc import Collection

from rulekit.compiler.ir import features
from rulekit.compiler.ir.printer import Printer
from rulekit.diagnostics import did_you_mean, listing, printable
from rulekit.engine.game import Game
from rulekit.errors import BadRequest


def program_text(game: Game, chosen: Collection[str] = ()) -> str:
    """With no features, it is just what starts the game and what makes a move."""
    program = game.runtime.program
    for name in chosen:
        if name not in features.ALL:
            hint = did_you_mean(name, features.ALL) or f"there are {listing(features.ALL, 'and')}"
            raise BadRequest(f"there is no feature `{printable(name)}`", hint)
    if features.STRATEGIES in chosen:
        chosen = {*chosen, *map(features.strategy, game.strategies)}
    regions = program.layout.names() | {program.stack.top: "top", program.stack.stack: "stack"}
    stretches = {asked.resume: f"question{n}" for n, asked in program.questions.items()}
    printer = Printer(regions, {program.start: "start", **stretches})
    return printer.program(program.specialised(chosen)) + "\n"
