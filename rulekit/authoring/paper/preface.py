"""What the printed rules say first, to someone who has only the paper."""

from collections.abc import Iterator, Sequence

from rulekit.authoring.english import joined
from rulekit.authoring.paper.boards import Board
from rulekit.authoring.paper.pieces import Batch
from rulekit.authoring.rulebook import Item, Section
from rulekit.engine.game import Game
from rulekit.language.english.phrases import quoted
from rulekit.language.model.box import Var


def preface(
    game: Game,
    contents: Sequence[str],
    cut_outs: Sequence[Batch],
    drawn: Sequence[Board],
    unprinted: Sequence[Var],
) -> Section:
    """`contents` says which pages are which, and `unprinted` vars have no piece and no row."""
    notes = [f"{line}." for line in contents] + [*_advice(game, cut_outs, drawn, unprinted)]
    return Section("preface", "Before you play", tuple(Item("", (), note) for note in notes))


def _advice(
    game: Game, cut_outs: Sequence[Batch], drawn: Sequence[Board], unprinted: Sequence[Var]
) -> Iterator[str]:
    if any(batch.form == "die" for batch in cut_outs):
        yield "Stick each die's faces on a blank die, or draw one of them from a cup for each roll."
    small = {batch.name for batch in cut_outs if batch.form in ("token", "figure")}
    laid = (
        spot.pieces[-1]
        for board in drawn
        for spot in board.spots
        if spot.pieces and not spot.values
    )
    if any(kind in small for kind, _ in laid):
        yield "The small pieces that are printed on a board show how it is set up."
    for is_secret, how in (
        (False, "with counters, beans or a pencil"),
        (True, "on slips of paper that the others can't see"),
    ):
        kept = [var.name for var in unprinted if var.is_secret == is_secret]
        if names := [quoted(game.wording.plain_label(name)) for name in kept]:
            yield f"Keep track of {joined(dict.fromkeys(names))} {how}."
