"""A sheet on which a pencil keeps the values that no piece shows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from rulekit.authoring.paper.document import INK, Document
from rulekit.authoring.paper.painter import Painter, Seat
from rulekit.authoring.paper.pen import Area, Paint, Pen
from rulekit.authoring.paper.pieces import Batch
from rulekit.engine.game import Game
from rulekit.engine.labels import text_of
from rulekit.language.english.phrases import titled
from rulekit.language.model.box import Var
from rulekit.language.model.types import Sort
from rulekit.language.syntax.parser import canonical

_MARGIN, _NAMES, _HEADING = 15, 45, 12
_LOWEST_ROW, _HIGHEST_ROW = 12, 45
_MOST_ROWS_OF_A_VAR = 20


@dataclass(frozen=True)
class _Row:
    title: str
    is_shared: bool


def left_over(
    game: Game, painter: Painter, cut_outs: Sequence[Batch]
) -> tuple[list[Var], list[Var]]:
    """The vars that nothing printed shows: those for the sheet, and the rest."""
    shown = {batch.name for batch in cut_outs if batch.is_marker}
    written = {canonical(key.text) for key, _ in game.assembly.root.section("vars")}
    found = [
        var
        for name, var in game.box.vars.items()
        if name in written - shown
        and painter.look["vars"][name]["style"] not in ("hidden", "ground")
    ]
    fitting = [*filter(_fits_a_sheet, found)]
    # A flag or a suit alone is not worth a page.
    fitting *= any(var.type.sort is Sort.NUMBER for var in fitting)
    return fitting, [var for var in found if var not in fitting]


def _fits_a_sheet(var: Var) -> bool:
    """Everyone reads it, and it has one column for each player."""
    sorts = [key.type.sort for key in var.per]
    keys = [key for key in var.per if key.type.sort is not Sort.PLAYER]
    is_listed = all(key.type.sort in (Sort.SYMBOL, Sort.NUMBER) for key in keys)
    is_short = len(keys) < 2 and all(len(key.values) <= _MOST_ROWS_OF_A_VAR for key in keys)
    return is_listed and is_short and sorts.count(Sort.PLAYER) < 2 and not var.is_secret


def _rows(game: Game, kept: Sequence[Var]) -> Iterator[_Row]:
    wording = game.wording
    for var in sorted(kept, key=lambda var: not var.has_owner):
        keys = [key for key in var.per if key.type.sort is not Sort.PLAYER]
        words = ([text_of(wording.value(key.type, each)) for each in key.values] for key in keys)
        for said in product(*words):
            title = ": ".join([wording.plain_label(var.name), *said])
            yield _Row(titled(title), is_shared=len(keys) == len(var.per))


def add_score_sheet(
    document: Document, painter: Painter, title: str, game: Game, kept: Sequence[Var]
) -> None:
    players, rows = game.players, [*_rows(game, kept)]
    across, down = (side - 2 * _MARGIN for side in document.size)
    column, room = (across - _NAMES) / players, down - _HEADING
    height = min(max(room / len(rows), _LOWEST_ROW), _HIGHEST_ROW)
    most, frame = int(room / height + 1e-6), Paint(None, INK, 0.2)
    for first in range(0, len(rows), most):
        document.new_page(f"{title}: score sheet")
        pen = Pen(document).at(_MARGIN, _MARGIN)
        for seat in range(players):
            left, colour = _NAMES + seat * column, painter.colour(Seat(seat))
            pen.rectangle(Area(left, _HEADING - 2.5, column, 2.5), Paint(colour, INK, 0.2))
            pen.lettering(painter.words(Seat(seat)), (left + column / 2, 5), 4, column - 2)
        for at, row in enumerate(rows[first : first + most]):
            top, cells = _HEADING + at * height, 1 if row.is_shared else players
            pen.paragraph(row.title, Area(0, top + 1, _NAMES - 2, height - 2), 3.6, INK, "bold")
            width = (across - _NAMES) / cells
            for cell in range(cells):
                pen.rectangle(Area(_NAMES + cell * width, top, width, height), frame)
