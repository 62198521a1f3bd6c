"""Which statements of the rules a match has run."""

from typing import Any

from rulekit.compiler.ir import features
from rulekit.compiler.ir.values import Site
from rulekit.compiler.layout import HOST, SINK
from rulekit.diagnostics import Span
from rulekit.engine.chance import Dealer
from rulekit.engine.game import Game, Match
from rulekit.engine.history import opening_and_moves
from rulekit.language.model import terms
from rulekit.source.nodes import Mapping

_MODE = frozenset({features.COVERAGE, features.HOSTED})


def all_lines(game: Game) -> set[Span]:
    """Every statement that `setup` and `play` lead to, also under a condition that never holds."""
    found: set[Span] = set()
    met: set[terms.Routine] = set()
    pending = [game.runtime.program.rules.main]
    while pending:
        for statement in pending.pop():
            found.add(statement.span)
            pending += terms.blocks_in(statement)
            for routine in set(terms.routines_in(statement)) - met:
                met.add(routine)
                pending += routine.blocks
    return found - headings(game)


def lines_run(match: Match) -> set[Span]:
    runtime, found = match.game.runtime, set[Span]()
    opening, moves = opening_and_moves(match)
    luck = [*opening, *(pick for played in moves for pick in played.chance)]

    def note(_cells: list[int], site: Site) -> None:
        found.add(site.span)

    work: list[Any] = runtime.layout.work.copy()
    work[HOST], work[SINK] = Dealer(runtime.box, 1, luck), note
    cells = runtime.begin(_MODE, work)
    for played in moves:
        runtime.advance(_MODE, cells, work, played.seat, played.move.id)
    return found - headings(match.game)


def headings(game: Game) -> set[Span]:
    """The runs of `setup`, of `play` and of pieces' effects are the engine's own statements."""
    root = game.assembly.root
    kinds = (kind for _, kind in root.section("pieces") if isinstance(kind, Mapping))
    bearers = (node for kind in kinds for _, node in kind.section("effects"))
    sections = (root.section("rules"), *(node for node in bearers if isinstance(node, Mapping)))
    return {key.span for section in sections for key, _ in section}
