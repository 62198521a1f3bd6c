"""Says why a move is not legal, from the same conditions that list the legal ones."""

from rulekit.compiler.moves import PASS, PieceKeys
from rulekit.diagnostics import listing, printable
from rulekit.engine.labels import player_name, text_of
from rulekit.engine.moves import Move
from rulekit.engine.observation.events import sentence
from rulekit.engine.observation.records import values_at
from rulekit.engine.observation.sight import Sight
from rulekit.engine.observation.views import said_to_move
from rulekit.engine.runtime import Runtime
from rulekit.errors import IllegalMove


def not_asked(runtime: Runtime, cells: list[int], seat: int) -> IllegalMove:
    question, waiting = runtime.question(cells), said_to_move(runtime, cells, seat)
    if question is None:
        return IllegalMove("the game is over")
    if cells[runtime.layout.sealed.start + seat] >= 0:
        return IllegalMove(f"{player_name(seat)} has already chosen")
    names = " and ".join(map(player_name, waiting))
    return IllegalMove(f"it is not {player_name(seat)}'s move; the game is waiting for {names}")


def refusal(runtime: Runtime, cells: list[int], seat: int, move: Move) -> IllegalMove:
    question, moves = runtime.question(cells), runtime.program.moves.action_of(move.id)
    offered = question.actions if question else ()
    if all(moves is not other for other in offered):
        names = listing(other.action.name for other in offered)
        return IllegalMove(printable(f"you can't `{move.action}` now; the choice is {names}"))
    if move.id == PASS:
        where = " in this race" if question and question.manner == "race" else ""
        return IllegalMove(f"you can't pass{where} while you have a move")
    site, shown = runtime.explain(cells, seat, move.id)[0]
    if site.kind == "absent":
        keys, key = moves.keys[shown[0]], moves.digits(move.id)[shown[0]]
        if isinstance(keys, PieceKeys) and keys.seen != keys.unseen and key not in keys.positional:
            reason = f"you see no `{move.words[shown[0]]}` in {site.parts[0]}"
            return IllegalMove(
                printable(f"{reason}; a hidden piece is chosen by position, as `#1`")
            )
        return IllegalMove(printable(f"`{move.words[shown[0]]}` is not in {site.parts[0]}"))
    parts = sentence(
        site, values_at(runtime.layout, cells, site, shown), Sight(runtime.wording, seat)
    )
    return IllegalMove(printable(text_of(parts)))
